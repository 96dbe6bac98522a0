#include "data/notices.h"

#include "data/bins.h"
#include "data/text.h"

#include <glib/gi18n.h>

#define MAX_LISTED 6

static void G_GNUC_PRINTF (2, 3) say (GPtrArray *notices, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (notices, g_strdup_vprintf (format, args));
  va_end (args);
}

/* The first few of some names, and how many there are. */
typedef struct {
  GString *text;
  int n;
} List;

static void
list_add (List *list, const char *name)
{
  if (!list->text)
    list->text = g_string_new (NULL);
  if (++list->n > MAX_LISTED)
    return;

  g_autofree char *excerpt = cs_text_excerpt (name);
  if (list->n > 1)
    g_string_append (list->text, ", ");
  /* Translators: a name in a list of names. */
  g_string_append_printf (list->text, _ ("“%s”"), excerpt);
}

static const char *
list_finish (List *list)
{
  int n_more = list->n - MAX_LISTED;

  if (n_more > 0)
    /* Translators: the end of a list of names. */
    g_string_append_printf (list->text, ngettext (" and %'d more", " and %'d more", n_more),
                            n_more);
  return list->text->str;
}

static void
list_clear (List *list)
{
  if (list->text)
    g_string_free (list->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (List, list_clear)

static void
describe_layout (GPtrArray *notices, const CsTable *table, const CsImport *import)
{
  const CsReading *reading = &table->reading;
  int n = reading->sheets ? (int) g_strv_length (reading->sheets) : 0;

  if (n > 1 && !import->sheet)
    say (notices,
         ngettext ("The workbook has %d sheet, and “%s” was read.",
                   "The workbook has %d sheets, and “%s” was read.", n),
         n, reading->sheets[reading->sheet]);
  if (reading->delimiter == ' ' && !import->delimiter)
    say (notices, "%s", _ ("The columns were taken to be separated by spaces."));
  if (table->n_columns == 1 && reading->format == CS_TABLE_TEXT && !import->delimiter)
    say (notices, "%s", _ ("No separator was found, so the table has a single column."));
  if ((n = reading->n_title_lines) > 0)
    say (notices,
         ngettext (
             "The table starts on line %d: %d line of title or comment above it was skipped.",
             "The table starts on line %d: %d lines of title or comment above it were skipped.", n),
         reading->first_line, n);
  if (!reading->has_header && !import->header)
    say (
        notices, "%s",
        _ ("The first row looks like data rather than a header, so the columns are named V1, V2 and so on."));
  if (reading->has_subheader)
    say (notices, "%s", _ ("Units or labels below the header were not taken as data."));
  if (reading->header_in_doubt)
    say (notices, "%s", _ ("The first row was taken as the header, though it could be data."));
}

static void
describe_skips (GPtrArray *notices, const CsReading *reading)
{
  int n = 0;

  if ((n = reading->n_empty_rows) > 0)
    say (notices, ngettext ("%'d empty row was skipped.", "%'d empty rows were skipped.", n), n);
  if ((n = reading->n_empty_columns) > 0)
    say (notices, ngettext ("%'d empty column was skipped.", "%'d empty columns were skipped.", n),
         n);
  if ((n = reading->n_comment_rows) > 0)
    say (notices,
         ngettext ("%'d comment line among the rows was skipped.",
                   "%'d comment lines among the rows were skipped.", n),
         n);
  if ((n = reading->n_repeated_headers) > 0)
    say (notices,
         ngettext ("%'d row that repeats the header was skipped.",
                   "%'d rows that repeat the header were skipped.", n),
         n);
  if ((n = reading->n_footer_rows) > 0)
    say (notices,
         ngettext ("%d row of totals or notes below the table was skipped.",
                   "%d rows of totals or notes below the table were skipped.", n),
         n);
  if ((n = reading->n_margin_rows) > 0)
    say (notices,
         ngettext ("%'d row that adds up the counts of other rows was skipped.",
                   "%'d rows that add up the counts of other rows were skipped.", n),
         n);
  if ((n = reading->n_renamed_columns) > 0)
    say (notices,
         ngettext (
             "%'d column has the name of an earlier one, so its number was added to it.",
             "%'d columns have the names of earlier ones, so their numbers were added to them.", n),
         n);
}

const char *
cs_reason_describe (CsReason reason)
{
  static const char *const phrases[] = {
    [CS_REASON_EMPTY] = N_ ("It has no values"),
    [CS_REASON_ROW_NAMES] = N_ ("It names the rows"),
    [CS_REASON_IDENTIFIER] = N_ ("It differs in every row, like an identifier"),
    [CS_REASON_FREE_TEXT] = N_ ("It has too many different values, like free text"),
    [CS_REASON_MANY_NUMBERS] = N_ ("It has many different numbers"),
    [CS_REASON_SHARE] = N_ ("It follows from the counts"),
    [CS_REASON_COUNT_TABLE] = N_ ("It gives the number of cases in each row"),
  };

  return phrases[reason] ? _ (phrases[reason]) : NULL;
}

static void
describe_reason (GPtrArray *notices, CsReason reason, List *names, const CsImport *import,
                 const CsDataset *dataset)
{
  const char *list = list_finish (names);

  if (reason == CS_REASON_EMPTY)
    say (notices, _ ("Set aside for having no values: %s."), list);
  else if (reason == CS_REASON_ROW_NAMES)
    say (notices, _ ("Set aside as the names of the rows: the first column, %s."), list);
  else if (reason == CS_REASON_IDENTIFIER)
    say (notices,
         ngettext ("Set aside as an identifier, different in every row: %s.",
                   "Set aside as identifiers, different in every row: %s.", names->n),
         list);
  else if (reason == CS_REASON_FREE_TEXT)
    say (notices, _ ("Set aside as free text, with too many different values: %s."), list);
  else if (reason == CS_REASON_MANY_NUMBERS && import->all.binning == CS_BINNING_WIDTH)
    say (notices, _ ("Put in bins of equal width, for having many different numbers: %s."), list);
  else if (reason == CS_REASON_MANY_NUMBERS)
    say (notices, _ ("Put in bins of equal frequency, for having many different numbers: %s."),
         list);
  else if (reason == CS_REASON_SHARE)
    say (notices, _ ("Set aside as shares or running sums of the counts: %s."), list);
  else if (reason == CS_REASON_COUNT_TABLE)
    say (notices, _ ("%s is read as the number of cases in each row, %'.0f in all."), list,
         (double) dataset->n_cases);
}

static void
describe_plans (GPtrArray *notices, const CsTable *table, const CsImport *import,
                const CsPlan *plans, const CsDataset *dataset)
{
  g_auto (List) points = { 0 };
  g_auto (List) commas = { 0 };

  for (CsReason reason = CS_REASON_EMPTY; reason <= CS_REASON_COUNT_TABLE; reason++) {
    g_auto (List) names = { 0 };

    for (int c = 0; c < table->n_columns; c++)
      if (plans[c].reason == reason)
        list_add (&names, table->columns[c].name);
    if (names.n > 0)
      describe_reason (notices, reason, &names, import, dataset);
  }

  for (int c = 0; c < table->n_columns; c++) {
    if (plans[c].like_counts && cs_plan_makes_variable (&plans[c]))
      say (
          notices,
          _ ("“%s” is read as a variable, not as a number of cases, since the rows are unlike those of a count table."),
          table->columns[c].name);
    if (plans[c].mark_in_doubt && plans[c].role != CS_ROLE_STATES &&
        plans[c].role != CS_ROLE_IGNORED)
      list_add (plans[c].mark == '.' ? &points : &commas, table->columns[c].name);
  }
  if (points.n > 0)
    say (notices,
         _ ("A point was taken as the decimal mark, and a comma as grouping thousands, in %s."),
         list_finish (&points));
  if (commas.n > 0)
    say (notices,
         _ ("A comma was taken as the decimal mark, and a point as grouping thousands, in %s."),
         list_finish (&commas));
}

/* The first state of a binned variable that is a text rather than a range, or NULL. */
static const char *
find_word (const CsVariable *variable, const CsCuts *cuts)
{
  int s = 0;

  for (int bin = 0; bin <= cuts->n && s < variable->n_states; bin++) {
    g_autofree char *name = cs_bins_name (cuts, bin);

    s += g_str_equal (variable->states[s], name);
  }
  return s == variable->missing ? NULL : variable->states[s];
}

static void
describe_words (GPtrArray *notices, const CsTable *table, const CsPlan *plans,
                const CsDomain *domain)
{
  const CsVariable *variable = domain->variables;
  g_auto (List) names = { 0 };
  g_autofree char *example = NULL;

  for (const CsPlan *plan = plans; plan < plans + table->n_columns; plan++) {
    const char *word = plan->role == CS_ROLE_BINS ? find_word (variable, &plan->cuts) : NULL;

    if (word)
      list_add (&names, variable->name);
    if (word && !example)
      example = cs_text_excerpt (word);
    variable += cs_plan_makes_variable (plan);
  }
  if (example)
    say (notices, _ ("Texts that are not numbers, such as “%s”, are states beside the bins in %s."),
         example, list_finish (&names));
}

/* Finds the first two states that `make_key` does not tell apart. */
static gboolean
find_twins (const CsVariable *variable, char *(*make_key) (const char *), int *a, int *b)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (*b = 0; *b < variable->n_states; ++*b) {
    g_autofree char *key = make_key (variable->states[*b]);

    *a = GPOINTER_TO_INT (g_hash_table_lookup (seen, key)) - 1;
    if (*a >= 0)
      return TRUE;
    g_hash_table_insert (seen, g_steal_pointer (&key), GINT_TO_POINTER (*b + 1));
  }
  return FALSE;
}

static char *
fold_case (const char *text)
{
  return g_utf8_casefold (text, -1);
}

/* Leaves out how a number is spelled, the width of letters, and a full stop at the end. */
static char *
fold_spelling (const char *text)
{
  gsize length = strlen (text);
  double number = 0;

  if (length > 1 &&
      (cs_text_to_number (text, '.', &number) || cs_text_to_number (text, ',', &number)))
    return cs_number_to_text (number);
  if (length > 1 && text[length - 1] == '.')
    length--;
  return g_str_is_ascii (text) ? g_strndup (text, length)
                               : g_utf8_normalize (text, (gssize) length, G_NORMALIZE_NFKC);
}

gboolean
cs_variable_find_case_twins (const CsVariable *variable, int *a, int *b)
{
  return find_twins (variable, fold_case, a, b);
}

/* Variables with two states that may be meant as one, and the first such pair. */
typedef struct {
  List names;
  const char *a;
  const char *b;
} Twins;

static Twins
gather_twins (const CsDomain *domain, char *(*make_key) (const char *) )
{
  Twins twins = { 0 };

  for (int v = 0; v < domain->n_variables; v++) {
    const CsVariable *variable = &domain->variables[v];
    int a = 0;
    int b = 0;

    if (!find_twins (variable, make_key, &a, &b))
      continue;
    list_add (&twins.names, variable->name);
    if (!twins.a) {
      twins.a = variable->states[a];
      twins.b = variable->states[b];
    }
  }
  return twins;
}

static const char *
find_missing_lookalike (const CsVariable *variable)
{
  for (int s = 0; s < variable->n_states; s++)
    if (cs_text_looks_missing (variable->states[s]))
      return variable->states[s];
  return NULL;
}

static void
describe_states (GPtrArray *notices, const CsDomain *domain, const CsImport *import)
{
  Twins cases = gather_twins (domain, fold_case);
  Twins spellings = gather_twins (domain, fold_spelling);
  g_auto (List) names = { 0 };
  const char *example = NULL;

  if (cases.a)
    say (
        notices,
        _ ("States that differ only in letter case, such as “%s” and “%s”, are kept apart in %s. They can be merged."),
        cases.a, cases.b, list_finish (&cases.names));
  if (spellings.a)
    say (
        notices,
        _ ("States that look like one spelled in two ways, such as “%s” and “%s”, are kept apart in %s."),
        spellings.a, spellings.b, list_finish (&spellings.names));
  list_clear (&cases.names);
  list_clear (&spellings.names);

  for (int v = 0; v < domain->n_variables && !import->missing; v++) {
    const char *lookalike = find_missing_lookalike (&domain->variables[v]);

    if (lookalike)
      list_add (&names, domain->variables[v].name);
    example = example ? example : lookalike;
  }
  if (example)
    say (notices,
         _ ("A text that often means missing, such as “%s”, is read as an ordinary state in %s."),
         example, list_finish (&names));
}

char *
cs_notice_on_gaps (const CsImport *import, const CsDataset *dataset, const CsGaps *gaps)
{
  if (gaps->n_values == 0)
    return NULL;
  if (import->policy == CS_MISSING_ESTIMATE)
    return g_strdup_printf (
        ngettext (
            "%'.0f value is missing, in %'.0f of %'.0f cases. The search counts missing as a state of its own, and the network’s tables are then fitted by EM.",
            "%'.0f values are missing, in %'.0f of %'.0f cases. The search counts missing as a state of its own, and the network’s tables are then fitted by EM.",
            gaps->n_values),
        (double) gaps->n_values, (double) gaps->n_cases, (double) dataset->n_cases);
  if (import->policy == CS_MISSING_DROP)
    return g_strdup_printf (ngettext ("%'.0f of %'.0f cases has a missing value and is left out.",
                                      "%'.0f of %'.0f cases have a missing value and are left out.",
                                      gaps->n_cases),
                            (double) gaps->n_cases, (double) (gaps->n_cases + dataset->n_cases));
  return g_strdup_printf (
      ngettext (
          "%'.0f value is missing, in %'.0f of %'.0f cases and %'d of %'d variables. No case is left out: missing counts as a state of its own, except in structural EM.",
          "%'.0f values are missing, in %'.0f of %'.0f cases and %'d of %'d variables. No case is left out: missing counts as a state of its own, except in structural EM.",
          gaps->n_values),
      (double) gaps->n_values, (double) gaps->n_cases, (double) dataset->n_cases, gaps->n_variables,
      dataset->domain->n_variables);
}

GStrv
cs_notices_make (const CsTable *table, const CsImport *import, const CsPlan *plans,
                 const CsDataset *dataset, const CsGaps *gaps)
{
  GPtrArray *notices = g_ptr_array_new ();
  char *on_gaps = cs_notice_on_gaps (import, dataset, gaps);

  if (table->reading.format != CS_TABLE_MADE) {
    describe_layout (notices, table, import);
    describe_skips (notices, &table->reading);
    describe_plans (notices, table, import, plans, dataset);
    describe_words (notices, table, plans, dataset->domain);
    describe_states (notices, dataset->domain, import);
  }
  if (on_gaps)
    g_ptr_array_add (notices, on_gaps);
  g_ptr_array_add (notices, NULL);
  return (GStrv) g_ptr_array_free (notices, FALSE);
}
