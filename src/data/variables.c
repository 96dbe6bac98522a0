#include "data/variables.h"

#include "base/error.h"
#include "data/bins.h"
#include "data/text.h"

#include <glib/gi18n.h>

#define MAX_NAMED_STATES (CS_MAX_STATES - 1)

typedef struct {
  const CsColumn *column;
  const CsPlan *plan;
  guint8 *is_missing; /* for each text; NULL if no cell is missing */
  CsVariable variable;
  guint8 *states; /* for each row; NULL where the column's codes are the states */
  gboolean overflowed;
} Conversion;

typedef struct {
  const CsTable *table;
  const CsImport *import;
  Conversion *conversions;
  const guint8 *dropped; /* for each row; NULL if all are kept */
  gsize n_kept;
  CsJob *job;
} Converter;

/* The texts of a column that become states of their own. */
typedef struct {
  const char *text;
  guint32 number;
  guint32 count;
} Word;

static void
find_missing (gsize v, int worker, gpointer data)
{
  const Converter *converter = data;
  Conversion *conversion = &converter->conversions[v];
  const CsDictionary *texts = &conversion->column->texts;
  const char *const *markers = cs_import_get_missing (converter->import);

  for (guint32 i = 0; i < texts->n_texts; i++) {
    if (texts->counts[i] == 0 || !g_strv_contains (markers, cs_dictionary_text (texts, i)))
      continue;
    if (!conversion->is_missing)
      conversion->is_missing = g_new0 (guint8, texts->n_texts);
    conversion->is_missing[i] = TRUE;
  }
}

/* Returns whether each row has a missing value, or NULL if none has. */
static guint8 *
measure_gaps (const Converter *converter, int n_variables, const guint32 *weights, CsGaps *gaps)
{
  gsize n_rows = converter->table->n_rows;
  guint8 *incomplete = NULL;

  *gaps = (CsGaps){ 0 };
  for (int v = 0; v < n_variables; v++) {
    const CsColumn column = *converter->conversions[v].column;
    const guint8 *is_missing = converter->conversions[v].is_missing;
    guint64 n_values = 0;

    if (!is_missing)
      continue;
    if (!incomplete)
      incomplete = g_new0 (guint8, n_rows);
    for (gsize row = 0; row < n_rows; row++) {
      guint8 missing = is_missing[cs_column_code (&column, row)];

      incomplete[row] |= missing;
      n_values += missing * (guint64) (weights ? weights[row] : 1);
    }
    gaps->n_values += n_values;
    gaps->n_variables++;
  }
  for (gsize row = 0; incomplete && row < n_rows; row++)
    gaps->n_cases += incomplete[row] * (guint64) (weights ? weights[row] : 1);
  return incomplete;
}

static guint32 *
count_kept (const Converter *converter, const CsColumn *column)
{
  guint32 *counts = g_memdup2 (column->texts.counts, column->texts.n_texts * sizeof *counts);

  for (gsize row = 0; converter->dropped && row < converter->table->n_rows; row++)
    counts[cs_column_code (column, row)] -= converter->dropped[row];
  return counts;
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  return cs_text_compare (((const Word *) a)->text, ((const Word *) b)->text);
}

/* Gives each word the commonest spelling among those that differ from it only in letter case. */
static void
merge_case (GArray *words)
{
  g_autoptr (GHashTable) commonest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < words->len; i++) {
      Word *word = &g_array_index (words, Word, i);
      g_autofree char *folded = g_utf8_casefold (word->text, -1);
      const Word *best = g_hash_table_lookup (commonest, folded);

      if (pass == 1)
        word->text = best->text;
      else if (!best || word->count > best->count ||
               (word->count == best->count && strcmp (word->text, best->text) > 0))
        g_hash_table_insert (commonest, g_steal_pointer (&folded), word);
    }
}

/* The state called `name`, which is added if it is new. */
static guint32
state_for (CsDictionary *states, const char *name)
{
  return cs_dictionary_add (states, name, strlen (name), 0);
}

/* Makes a state of each bin that holds a number, and leaves the other texts in `words`. */
static void
bin_numbers (const CsPlan *plan, GArray *words, CsDictionary *states, guint8 *state_of)
{
  gboolean used[CS_MAX_BINS] = { 0 };
  guint8 state_of_bin[CS_MAX_BINS] = { 0 };
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_words = 0;

  for (guint i = 0; i < words->len; i++) {
    Word word = g_array_index (words, Word, i);
    double number = 0;

    if (cs_text_to_number (word.text, plan->mark, &number)) {
      state_of[word.number] = cs_bins_find (&plan->cuts, number);
      used[state_of[word.number]] = TRUE;
      g_array_append_val (numbers, word.number);
    } else {
      g_array_index (words, Word, n_words++) = word;
    }
  }
  g_array_set_size (words, n_words);

  for (int bin = 0; bin <= plan->cuts.n; bin++)
    if (used[bin]) {
      g_autofree char *name = cs_bins_name (&plan->cuts, bin);

      state_of_bin[bin] = state_for (states, name);
    }
  for (guint i = 0; i < numbers->len; i++) {
    guint32 number = g_array_index (numbers, guint32, i);

    state_of[number] = state_of_bin[state_of[number]];
  }
}

static void
add_missing_state (Conversion *conversion, CsDictionary *states, guint8 *state_of)
{
  g_autoptr (GString) name = g_string_new ("?");
  guint32 missing = states->n_texts;

  while (state_for (states, name->str) != missing)
    g_string_append_c (name, '?');
  conversion->variable.missing = (int) missing;
  for (guint32 i = 0; i < conversion->column->texts.n_texts; i++)
    if (conversion->is_missing[i])
      state_of[i] = missing;
}

/* Fills `states`, and `state_of` for each text. Fails where there are too many. */
static gboolean
name_states (const Converter *converter, Conversion *conversion, CsDictionary *states,
             guint8 *state_of)
{
  const CsColumn *column = conversion->column;
  gboolean as_made = converter->table->reading.format == CS_TABLE_MADE;
  g_autofree guint32 *counts = count_kept (converter, column);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (Word));

  for (guint32 i = 0; i < column->texts.n_texts; i++) {
    Word word = { cs_dictionary_text (&column->texts, i), i, counts[i] };

    if ((word.count > 0 || as_made) && !(conversion->is_missing && conversion->is_missing[i]))
      g_array_append_val (words, word);
  }
  if (conversion->plan->role == CS_ROLE_BINS)
    bin_numbers (conversion->plan, words, states, state_of);
  if (words->len > 8 * CS_MAX_STATES)
    return FALSE;
  if (cs_import_get_column (converter->import, column->name).merge_case)
    merge_case (words);
  if (!as_made)
    g_array_sort (words, compare_words);
  for (guint i = 0; i < words->len; i++) {
    const Word *word = &g_array_index (words, Word, i);

    state_of[word->number] = state_for (states, word->text);
  }

  if (states->n_texts > (as_made && !conversion->is_missing ? CS_MAX_STATES : MAX_NAMED_STATES))
    return FALSE;
  if (conversion->is_missing && !converter->dropped)
    add_missing_state (conversion, states, state_of);
  return TRUE;
}

static guint8 *
code_rows (const Converter *converter, const CsColumn *shared_column, const guint8 *state_of)
{
  const CsColumn column = *shared_column;
  const guint8 *dropped = converter->dropped;
  gboolean same = column.width == 1 && !dropped;

  for (guint32 i = 0; same && i < column.texts.n_texts; i++)
    same = state_of[i] == i;
  if (same)
    return NULL;

  guint8 *states = g_new (guint8, converter->n_kept + 1);
  for (gsize row = 0, n_rows = converter->table->n_rows, next = 0; row < n_rows; row++) {
    states[next] = state_of[cs_column_code (&column, row)];
    next += !dropped || !dropped[row];
  }
  return states;
}

static void
convert_column (gsize v, int worker, gpointer data)
{
  const Converter *converter = data;
  Conversion *conversion = &converter->conversions[v];
  CsVariable *variable = &conversion->variable;
  g_autofree guint8 *state_of = g_new0 (guint8, conversion->column->texts.n_texts);
  CsDictionary states = { 0 };

  *variable = (CsVariable){ .name = conversion->column->name, .missing = -1 };
  conversion->overflowed = !name_states (converter, conversion, &states, state_of);
  if (!conversion->overflowed) {
    variable->n_states = (int) states.n_texts;
    variable->states = g_new0 (char *, states.n_texts + 1);
    for (guint32 s = 0; s < states.n_texts; s++)
      variable->states[s] = g_strdup (cs_dictionary_text (&states, s));
    conversion->states = code_rows (converter, conversion->column, state_of);
  }
  cs_dictionary_clear (&states);
  cs_job_advance (converter->job, 1);
}

static CsDataset *
assemble (const Converter *converter, CsTable *table, int n_variables, GError **error)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int v = 0; v < n_variables; v++) {
    const Conversion *conversion = &converter->conversions[v];

    if (conversion->overflowed) {
      cs_fail (error, CS_ERROR_LIMIT, _ ("The column “%s” has more than the limit of %d states"),
               conversion->column->name, MAX_NAMED_STATES);
      return NULL;
    }
    cs_domain_add_copy (domain, &conversion->variable);
  }

  CsDataset *dataset = cs_table_new_dataset (table, domain, converter->n_kept);
  for (int v = 0; v < n_variables; v++) {
    Conversion *conversion = &converter->conversions[v];

    cs_table_dataset_set (dataset, v, conversion->column, g_steal_pointer (&conversion->states));
  }
  return dataset;
}

/* Closes up `weights` (nullable) as well, and returns the cases that are left. */
static guint64
drop_rows (Converter *converter, const guint8 *dropped, guint32 *weights)
{
  guint64 n_cases = 0;

  converter->dropped = dropped;
  converter->n_kept = dropped || weights ? 0 : converter->table->n_rows;
  if (!dropped && !weights)
    return converter->n_kept;
  for (gsize row = 0; row < converter->table->n_rows; row++) {
    if (dropped && dropped[row])
      continue;
    n_cases += weights ? weights[row] : 1;
    if (weights)
      weights[converter->n_kept] = weights[row];
    converter->n_kept++;
  }
  return n_cases;
}

static CsDataset *
convert (Converter *converter, CsTable *table, const CsPlan *plans, int n_variables, CsGaps *gaps,
         GError **error)
{
  CsMissingPolicy policy = converter->import->policy;
  g_autofree guint32 *weights = NULL;

  if (!cs_plans_read_weights (table, plans, &weights, error))
    return NULL;
  cs_job_begin (converter->job, _ ("Making the variables"), n_variables);
  cs_job_parallel (converter->job, n_variables, find_missing, converter);

  g_autofree guint8 *incomplete = measure_gaps (converter, n_variables, weights, gaps);
  if (drop_rows (converter, policy == CS_MISSING_DROP ? incomplete : NULL, weights) == 0) {
    cs_fail (error, CS_ERROR_INPUT, "%s",
             converter->dropped ? _ ("Every case has a missing value, so none would be left")
                                : _ ("It has no cases: every count is 0"));
    return NULL;
  }
  cs_job_parallel (converter->job, n_variables, convert_column, converter);
  if (!cs_job_check (converter->job, error))
    return NULL;

  CsDataset *dataset = assemble (converter, table, n_variables, error);
  if (!dataset)
    return NULL;
  cs_dataset_take_weights (dataset, g_steal_pointer (&weights));
  dataset->estimate_missing = policy == CS_MISSING_ESTIMATE && incomplete;
  return dataset;
}

CsDataset *
cs_variables_make (CsTable *table, const CsImport *import, const CsPlan *plans, CsGaps *gaps,
                   CsJob *job, GError **error)
{
  g_autofree Conversion *conversions = g_new0 (Conversion, table->n_columns);
  Converter converter = { table, import, conversions, .job = job };
  int n_variables = 0;

  for (int c = 0; c < table->n_columns; c++)
    if (cs_plan_makes_variable (&plans[c]))
      conversions[n_variables++] = (Conversion){ &table->columns[c], &plans[c] };
  if (n_variables == 0) {
    cs_fail (
        error, CS_ERROR_INPUT,
        _ ("No column is left to be a variable: each is empty, an identifier, free text or set aside"));
    return NULL;
  }

  CsDataset *dataset = convert (&converter, table, plans, n_variables, gaps, error);
  for (int v = 0; v < n_variables; v++) {
    g_free (conversions[v].is_missing);
    g_strfreev (conversions[v].variable.states);
    g_free (conversions[v].states);
  }
  return dataset;
}
