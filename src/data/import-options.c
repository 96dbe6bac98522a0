#include "data/import-options.h"

#include "base/error.h"
#include "base/names.h"
#include "data/source.h"
#include "data/text.h"

#include <glib/gi18n.h>

#define MAX_FIRST_LINE 100000

typedef enum {
  ENCODING,
  SHEET,
  DELIMITER,
  HEADER,
  FIRST_LINE,
  DECIMAL_MARK,
  MISSING,
  NO_MISSING,
  DROP_MISSING,
  ESTIMATE_MISSING,
  AS_STATES,
  AS_BINS,
  COUNTS,
  IGNORE,
  NO_COUNTS,
  BINS,
  BINNING,
  CUTS,
  MERGE_CASE,
  MERGE_CASE_IN,
  N_OPTIONS,
} Option;

/* clang-format off */
const CsImportOption cs_import_options[N_OPTIONS + 1] = {
  [ENCODING] = { "encoding", N_("NAME"), N_("Encoding of the text, such as windows-1252 (default UTF-8)") },
  [SHEET] = { "sheet", N_("NAME"), N_("Sheet of a workbook, by name or number") },
  [DELIMITER] = { "delimiter", N_("MARK"), N_("What separates columns: comma, semicolon, tab, space or one character") },
  [HEADER] = { "header", "yes|no", N_("Whether the first row names the columns") },
  [FIRST_LINE] = { "first-line", "N", N_("Line on which the table starts") },
  [DECIMAL_MARK] = { "decimal-mark", "point|comma", N_("Decimal mark of numbers") },
  [MISSING] = { "missing", N_("TEXT,…"), N_("Texts that mean missing, in place of empty, ? and NA") },
  [NO_MISSING] = { "no-missing", NULL, N_("Read every text as a state") },
  [DROP_MISSING] = { "drop-missing", NULL, N_("Leave out each row with a missing value") },
  [ESTIMATE_MISSING] = { "estimate-missing", NULL, N_("Estimate missing values by EM when fitting a network") },
  [AS_STATES] = { "as-states", N_("COLUMN,…"), N_("Make each text of these columns a state") },
  [AS_BINS] = { "as-bins", N_("COLUMN,…"), N_("Put the numbers of these columns in bins") },
  [COUNTS] = { "counts", N_("COLUMN"), N_("Column that gives the number of cases in each row") },
  [IGNORE] = { "ignore", N_("COLUMN,…"), N_("Set these columns aside") },
  [NO_COUNTS] = { "no-counts", NULL, N_("Take each row as one case, whatever the columns are named") },
  [BINS] = { "bins", N_("[COLUMN=]N"), N_("Number of bins (default 3)") },
  [BINNING] = { "binning", N_("[COLUMN=]RULE"), N_("Bins of equal frequency (the default) or width") },
  [CUTS] = { "cuts", N_("COLUMN=X,…"), N_("Numbers at which new bins start") },
  [MERGE_CASE] = { "merge-case", NULL, N_("Merge states that differ only in letter case") },
  [MERGE_CASE_IN] = { "merge-case-in", N_("COLUMN,…"), N_("Merge them in these columns only") },
};
/* clang-format on */

typedef struct {
  const char *word;
  int value;
} Word;

static const Word delimiters[] = { { "comma", ',' }, { "semicolon", ';' }, { "tab", '\t' },
                                   { "space", ' ' }, { "\\t", '\t' },      { NULL } };
static const Word headers[] = { { "yes", CS_HEADER_PRESENT },
                                { "no", CS_HEADER_ABSENT },
                                { NULL } };
static const Word marks[] = {
  { "point", '.' }, { "comma", ',' }, { ".", '.' }, { ",", ',' }, { NULL }
};
static const Word binnings[] = { { "frequency", CS_BINNING_FREQUENCY },
                                 { "width", CS_BINNING_WIDTH },
                                 { NULL } };

/* Returns 0 for an unknown word. */
static int
value_of (const Word *words, const char *word)
{
  while (words->word && !g_str_equal (words->word, word))
    words++;
  return words->value;
}

static const char *
word_for (const Word *words, int value)
{
  while (words->word && words->value != value)
    words++;
  return words->word;
}

static int
whole_number (const char *text, int least, int greatest)
{
  guint64 number = 0;

  g_ascii_string_to_unsigned (text, 10, least, greatest, &number, NULL);
  return (int) number;
}

static GStrv
split_tidily (const char *list, char separator, guint max_parts)
{
  GStrv parts = cs_names_split (list, separator, max_parts);

  for (GStrv part = parts; *part; part++) {
    char *composed = g_utf8_normalize (*part, -1, G_NORMALIZE_NFC);

    g_free (*part);
    *part = g_strstrip (composed);
  }
  return parts;
}

GStrv
cs_import_split_list (const char *list)
{
  return split_tidily (list, ',', 0);
}

char *
cs_import_join_list (const char *const *texts)
{
  GString *list = g_string_new (NULL);

  for (int i = 0; texts[i]; i++) {
    g_autofree char *escaped = cs_names_escape (texts[i]);

    g_string_append_printf (list, "%s%s", i ? "," : "", escaped);
  }
  return g_string_free (list, FALSE);
}

gboolean
cs_cuts_parse (CsCuts *cuts, const char *list, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (list, ",", -1);
  CsCuts parsed = { 0 };

  for (GStrv part = parts; *part; part++, parsed.n++)
    if (parsed.n == CS_MAX_BINS - 1 ||
        !cs_text_to_number (g_strstrip (*part), '.', &parsed.at[parsed.n]) ||
        (parsed.n > 0 && parsed.at[parsed.n] <= parsed.at[parsed.n - 1]))
      return cs_fail (
          error, CS_ERROR_USAGE,
          _ ("Cut points are up to %d rising numbers with commas between, such as 1.5,4"),
          CS_MAX_BINS - 1);
  *cuts = parsed;
  return TRUE;
}

char *
cs_cuts_to_text (const CsCuts *cuts)
{
  GString *list = g_string_new (NULL);

  for (int i = 0; i < cuts->n; i++) {
    g_autofree char *number = cs_number_to_text (cuts->at[i]);

    g_string_append_printf (list, "%s%s", i ? "," : "", number);
  }
  return g_string_free (list, FALSE);
}

static void
apply_to_columns (CsImport *import, Option option, const char *list)
{
  g_auto (GStrv) names = cs_import_split_list (list);

  for (GStrv name = names; *name; name++) {
    CsColumnChoice *choice = cs_import_edit_column (import, *name);

    if (option == MERGE_CASE_IN)
      choice->merge_case = TRUE;
    else
      choice->role = CS_ROLE_STATES + (option - AS_STATES);
  }
}

static gboolean
apply_to_bins (CsImport *import, Option option, const char *text)
{
  g_auto (GStrv) parts = split_tidily (text, '=', 2);
  CsColumnChoice *choice = parts[1] ? cs_import_edit_column (import, parts[0]) : &import->all;
  const char *value = parts[1] ? parts[1] : parts[0];

  if (parts[1])
    choice->role = CS_ROLE_BINS;
  if (option == BINS)
    return (choice->n_bins = whole_number (value, 2, CS_MAX_BINS)) != 0;
  if (option == BINNING)
    return (choice->binning = value_of (binnings, value)) != 0;
  choice->binning = CS_BINNING_CUTS;
  return parts[1] && cs_cuts_parse (&choice->cuts, value, NULL);
}

static gboolean
apply (CsImport *import, Option option, const char *value)
{
  switch (option) {
  case ENCODING:
    g_free (import->encoding);
    return *(import->encoding = g_strdup (value)) != '\0';
  case SHEET:
    g_free (import->sheet);
    return *(import->sheet = g_utf8_normalize (value, -1, G_NORMALIZE_NFC)) != '\0';
  case DELIMITER:
    import->delimiter = strlen (value) == 1 ? *value : value_of (delimiters, value);
    return !strchr ("\"\r\n.", import->delimiter) && !g_ascii_isalnum (import->delimiter);
  case HEADER:
    return (import->header = value_of (headers, value)) != 0;
  case FIRST_LINE:
    return (import->first_line = whole_number (value, 1, MAX_FIRST_LINE)) != 0;
  case DECIMAL_MARK:
    return (import->decimal_mark = value_of (marks, value)) != 0;
  case MISSING:
  case NO_MISSING:
    g_strfreev (import->missing);
    import->missing = value ? cs_import_split_list (value) : g_new0 (char *, 1);
    return TRUE;
  case DROP_MISSING:
  case ESTIMATE_MISSING:
    import->policy = option == DROP_MISSING ? CS_MISSING_DROP : CS_MISSING_ESTIMATE;
    return TRUE;
  case NO_COUNTS:
    import->no_counts = TRUE;
    return TRUE;
  case MERGE_CASE:
    import->all.merge_case = TRUE;
    return TRUE;
  case BINS:
  case BINNING:
  case CUTS:
    return apply_to_bins (import, option, value);
  default:
    apply_to_columns (import, option, value);
    return TRUE;
  }
}

gboolean
cs_import_apply_argument (CsImport *import, const char *argument, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (argument, "=", 2);

  for (Option i = 0; i < N_OPTIONS && g_str_has_prefix (argument, "--"); i++) {
    const CsImportOption *option = &cs_import_options[i];

    if (!g_str_equal (parts[0] + 2, option->name) || !parts[1] != !option->argument)
      continue;
    if (g_utf8_validate (argument, -1, NULL) && apply (import, i, parts[1]))
      return TRUE;
    if (i == BINS)
      return cs_fail (error, CS_ERROR_USAGE, _ ("--%s takes a whole number from %d to %d"),
                      option->name, 2, CS_MAX_BINS);
    return cs_fail (error, CS_ERROR_USAGE, _ ("“%s” does not suit --%s=%s: %s"), parts[1],
                    option->name, _ (option->argument), _ (option->description));
  }
  return cs_fail (error, CS_ERROR_USAGE, _ ("There is no import option “%s”"), argument);
}

/* Adds nothing where `value` is NULL. `column` is escaped, or NULL. */
static void
add_argument (GStrvBuilder *builder, Option option, const char *column, const char *value)
{
  if (!value)
    return;

  g_autofree char *argument = g_strconcat ("--", cs_import_options[option].name,
                                           cs_import_options[option].argument ? "=" : "",
                                           column ? column : "", column ? "=" : "", value, NULL);
  g_strv_builder_add (builder, argument);
}

static void
add_number (GStrvBuilder *builder, Option option, const char *column, int number)
{
  g_autofree char *text = number ? g_strdup_printf ("%d", number) : NULL;

  add_argument (builder, option, column, text);
}

static void
add_column (GStrvBuilder *builder, const char *name, const CsColumnChoice *choice)
{
  g_autofree char *column = cs_names_escape (name);

  if (choice->role == CS_ROLE_BINS) {
    g_autofree char *cuts =
        choice->binning == CS_BINNING_CUTS ? cs_cuts_to_text (&choice->cuts) : NULL;

    add_number (builder, BINS, column, choice->n_bins);
    add_argument (builder, BINNING, column, word_for (binnings, choice->binning));
    add_argument (builder, CUTS, column, cuts);
  }
  if (choice->role && (choice->role != CS_ROLE_BINS || (!choice->n_bins && !choice->binning)))
    add_argument (builder, AS_STATES + (choice->role - CS_ROLE_STATES), NULL, column);
  add_argument (builder, MERGE_CASE_IN, NULL, choice->merge_case ? column : NULL);
}

GStrv
cs_import_to_arguments (const CsImport *import)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (import->columns), (GCompareFunc) strcmp);
  g_autofree char *missing =
      import->missing ? cs_import_join_list (cs_import_get_missing (import)) : NULL;
  const char *delimiter = word_for (delimiters, import->delimiter);
  const char mark[] = { import->delimiter, '\0' };

  add_argument (builder, ENCODING, NULL, import->encoding);
  add_argument (builder, SHEET, NULL, import->sheet);
  add_argument (builder, DELIMITER, NULL, delimiter || !*mark ? delimiter : mark);
  add_argument (builder, HEADER, NULL, word_for (headers, import->header));
  add_number (builder, FIRST_LINE, NULL, import->first_line);
  add_argument (builder, DECIMAL_MARK, NULL, word_for (marks, import->decimal_mark));
  add_argument (builder, missing && *import->missing ? MISSING : NO_MISSING, NULL, missing);
  add_argument (builder, DROP_MISSING, NULL, import->policy == CS_MISSING_DROP ? "" : NULL);
  add_argument (builder, ESTIMATE_MISSING, NULL, import->policy == CS_MISSING_ESTIMATE ? "" : NULL);
  add_argument (builder, NO_COUNTS, NULL, import->no_counts ? "" : NULL);
  add_number (builder, BINS, NULL, import->all.n_bins);
  add_argument (builder, BINNING, NULL, word_for (binnings, import->all.binning));
  add_argument (builder, MERGE_CASE, NULL, import->all.merge_case ? "" : NULL);
  for (const GList *name = names; name; name = name->next)
    add_column (builder, name->data, g_hash_table_lookup (import->columns, name->data));
  return g_strv_builder_end (builder);
}
