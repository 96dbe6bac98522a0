#include "study/study-file-data.h"

#include "data/import-options.h"
#include "data/source-parts.h"
#include "learn/graph-json.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_WEIGHT_VALUES ((guint64) CS_MAX_CASES + 1)
/* In a dictionary that is still growing. */
#define BYTES_PER_TEXT 56

/* These are indexed by CsTableFormat, CsRole and CsReason. */
static const char *const format_words[] = { "text", "arff", "workbook", "made", NULL };
static const char *const role_words[] = { "guess", "states", "bins", "counts", "ignored", NULL };
static const char *const reason_words[] = { "none",        "chosen",    "empty",        "row-names",
                                            "identifier",  "free-text", "many-numbers", "share",
                                            "count-table", NULL };

static const struct {
  const char *key;
  gsize offset; /* of an int in CsReading */
} reading_numbers[] = {
  { "header", offsetof (CsReading, has_header) },
  { "header_in_doubt", offsetof (CsReading, header_in_doubt) },
  { "subheader", offsetof (CsReading, has_subheader) },
  { "first_line", offsetof (CsReading, first_line) },
  { "title_lines", offsetof (CsReading, n_title_lines) },
  { "empty_rows", offsetof (CsReading, n_empty_rows) },
  { "comment_rows", offsetof (CsReading, n_comment_rows) },
  { "repeated_headers", offsetof (CsReading, n_repeated_headers) },
  { "footer_rows", offsetof (CsReading, n_footer_rows) },
  { "margin_rows", offsetof (CsReading, n_margin_rows) },
  { "empty_columns", offsetof (CsReading, n_empty_columns) },
  { "renamed_columns", offsetof (CsReading, n_renamed_columns) },
  { "sheet", offsetof (CsReading, sheet) },
};

static void
add_reading (JsonBuilder *builder, const CsReading *reading)
{
  cs_json_begin_object (builder, "reading");
  cs_json_string (builder, "format", format_words[reading->format]);
  cs_json_string (builder, "delimiter", (const char[]){ reading->delimiter, '\0' });
  cs_json_strings (builder, "sheets", (const char *const *) reading->sheets);
  for (gsize i = 0; i < G_N_ELEMENTS (reading_numbers); i++)
    cs_json_int (builder, reading_numbers[i].key,
                 G_STRUCT_MEMBER (const int, reading, reading_numbers[i].offset));
  json_builder_end_object (builder);
}

static void
add_flag (JsonBuilder *builder, const char *key, gboolean value)
{
  if (value)
    cs_json_bool (builder, key, TRUE);
}

static void
add_column (JsonBuilder *builder, const CsColumn *column, const CsPlan *plan)
{
  g_autofree char *cuts = cs_cuts_to_text (&plan->cuts);

  cs_json_begin_object (builder, NULL);
  cs_json_string (builder, "name", column->name);
  cs_json_string (builder, "role", role_words[plan->role]);
  cs_json_string (builder, "reason", reason_words[plan->reason]);
  if (*cuts)
    cs_json_string (builder, "cuts", cuts);
  add_flag (builder, "unnamed", column->unnamed);
  add_flag (builder, "categorical", column->categorical);
  add_flag (builder, "like_counts", plan->like_counts);
  add_flag (builder, "decimal_comma", plan->mark == ',');
  add_flag (builder, "mark_in_doubt", plan->mark_in_doubt);
  json_builder_end_object (builder);
}

static gboolean
write_cells (const CsColumn *column, gsize n_rows, GOutputStream *parts, GError **error)
{
  g_autoptr (GString) texts = g_string_new (NULL);

  for (guint32 i = 0; i < column->texts.n_texts; i++)
    g_string_append_c (g_string_append (texts, cs_dictionary_text (&column->texts, i)), '\0');
  return cs_parts_write (parts, "texts", texts->str, texts->len, error) &&
         cs_parts_write_codes (parts, "cells", column->codes, column->width, n_rows,
                               column->texts.n_texts, error);
}

static gboolean
write_table (const CsSource *source, GOutputStream *parts, CsJob *job, GError **error)
{
  const CsTable *table = source->table;
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());
  g_auto (GStrv) options = cs_import_to_arguments (source->import);

  cs_json_string (builder, "title", source->title);
  cs_json_strings (builder, "options", (const char *const *) options);
  add_reading (builder, &table->reading);
  cs_json_int (builder, "rows", (gint64) table->n_rows);
  cs_json_begin_array (builder, "columns");
  for (int c = 0; c < table->n_columns; c++)
    add_column (builder, &table->columns[c], &source->plans[c]);
  json_builder_end_array (builder);
  if (!cs_parts_write_json (parts, "table", builder, error))
    return FALSE;

  for (int c = 0; c < table->n_columns; c++, cs_job_advance (job, 1))
    if (!cs_job_check (job, error) ||
        !write_cells (&table->columns[c], table->n_rows, parts, error))
      return FALSE;
  return TRUE;
}

static gboolean
write_dataset (const CsSource *source, GOutputStream *parts, CsJob *job, GError **error)
{
  const CsDataset *dataset = source->dataset;
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());

  cs_json_int (builder, "rows", (gint64) dataset->n_rows);
  cs_json_int (builder, "missing_values", (gint64) source->gaps.n_values);
  cs_json_int (builder, "incomplete_cases", (gint64) source->gaps.n_cases);
  cs_json_int (builder, "incomplete_variables", source->gaps.n_variables);
  add_flag (builder, "estimate_missing", dataset->estimate_missing);
  add_flag (builder, "weighted", dataset->weights != NULL);
  cs_json_begin_array (builder, "variables");
  for (int c = 0, v = 0; c < source->table->n_columns; c++) {
    if (!cs_plan_makes_variable (&source->plans[c]))
      continue;

    const CsVariable *variable = &dataset->domain->variables[v];
    const guint8 *states = dataset->columns[v++];
    gboolean recoded = states != source->table->columns[c].codes;
    if (!cs_job_check (job, error) ||
        (recoded && !cs_parts_write_codes (parts, "states", states, 1, dataset->n_rows,
                                           variable->n_states, error)))
      return FALSE;
    cs_json_begin_object (builder, NULL);
    cs_json_strings (builder, "states", (const char *const *) variable->states);
    if (variable->missing >= 0)
      cs_json_int (builder, "missing", variable->missing);
    add_flag (builder, "recoded", recoded);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
  return cs_parts_write_json (parts, "dataset", builder, error) &&
         (!dataset->weights ||
          cs_parts_write_codes (parts, "weights", dataset->weights, sizeof *dataset->weights,
                                dataset->n_rows, N_WEIGHT_VALUES, error));
}

gboolean
cs_source_write_parts (const CsSource *source, GOutputStream *parts, CsJob *job, GError **error)
{
  cs_job_begin (job, _ ("Saving the data"), source->table->n_columns);
  return write_table (source, parts, job, error) && write_dataset (source, parts, job, error);
}

static gboolean
get_flag (JsonNode *object, const char *key)
{
  return cs_json_is_true (cs_json_member (object, key));
}

/* NULL unless every element is a string. Caller frees. */
static GStrv
get_strings (JsonNode *object, const char *key)
{
  JsonNode *array = cs_json_member (object, key);
  g_auto (GStrv) strings = g_new0 (char *, cs_json_length (array) + 1);

  for (guint i = 0; i < cs_json_length (array); i++)
    if (!(strings[i] = g_strdup (cs_json_as_string (cs_json_element (array, i)))))
      return NULL;
  return g_steal_pointer (&strings);
}

static gboolean
read_reading (JsonNode *node, CsReading *reading, GError **error)
{
  const char *delimiter = cs_json_as_string (cs_json_member (node, "delimiter"));
  int format = cs_json_get_word (node, "format", format_words, error);
  g_auto (GStrv) sheets = get_strings (node, "sheets");

  if (format < 0)
    return FALSE;
  reading->format = format;
  reading->delimiter = delimiter ? *delimiter : '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (reading_numbers); i++)
    G_STRUCT_MEMBER (int, reading, reading_numbers[i].offset) =
        (int) cs_json_get_count (node, reading_numbers[i].key, G_MAXINT);
  if (sheets && (guint) reading->sheet < g_strv_length (sheets))
    reading->sheets = g_steal_pointer (&sheets);
  return TRUE;
}

static gboolean
read_column (JsonNode *node, CsColumn *column, CsPlan *plan, GError **error)
{
  const char *cuts = cs_json_as_string (cs_json_member (node, "cuts"));
  int role = cs_json_get_word (node, "role", role_words, NULL);

  column->name = g_strdup (cs_json_as_string (cs_json_member (node, "name")));
  column->unnamed = get_flag (node, "unnamed");
  column->categorical = get_flag (node, "categorical");
  *plan = (CsPlan){ .role = MAX (role, CS_ROLE_GUESS),
                    .like_counts = get_flag (node, "like_counts"),
                    .mark = get_flag (node, "decimal_comma") ? ',' : '.',
                    .mark_in_doubt = get_flag (node, "mark_in_doubt") };
  /* A reason only explains, so one that a later version added is no obstacle. */
  int reason = cs_json_get_word (node, "reason", reason_words, NULL);
  plan->reason = MAX (reason, CS_REASON_NONE);
  return (column->name && *column->name && plan->role != CS_ROLE_GUESS &&
          (!cuts || cs_cuts_parse (&plan->cuts, cuts, NULL))) ||
         cs_json_fail (error, "columns");
}

static gboolean
read_cells (CsParts *parts, CsColumn *column, gsize n_rows, GError **error)
{
  g_autoptr (GBytes) bytes = cs_parts_take (parts, "texts", error);
  CsDictionary *texts = &column->texts;
  gsize size = 0;

  if (!bytes)
    return FALSE;

  const char *start = g_bytes_get_data (bytes, &size);
  gsize n_texts = 0;
  for (gsize at = 0; at < size; at++)
    n_texts += start[at] == '\0';
  if (n_texts > n_rows + CS_MAX_STATES)
    return cs_json_fail (error, "texts");
  if (!cs_parts_claim_memory (parts, BYTES_PER_TEXT * n_texts + size, error))
    return FALSE;

  cs_dictionary_reserve (texts, n_texts);
  for (gsize at = 0, length = 0; at < size; at += length + 1) {
    guint32 number = texts->n_texts;

    length = strnlen (start + at, size - at);
    if (!g_utf8_validate_len (start + at, length, NULL) ||
        cs_dictionary_add (texts, start + at, length, 0) != number)
      return cs_json_fail (error, "texts");
  }
  cs_dictionary_freeze (texts);

  column->width = cs_code_width (texts->n_texts);
  column->codes = cs_parts_take_codes (parts, "cells", n_rows, texts->n_texts, error);
  if (column->codes)
    cs_column_count_texts (column, n_rows);
  return column->codes != NULL;
}

static gboolean
read_options (JsonNode *node, CsImport *import, GError **error)
{
  g_auto (GStrv) options = get_strings (node, "options");

  /* An option of a later version is passed over: the dataset already shows its effect. */
  for (GStrv option = options; option && *option; option++) {
    g_autoptr (CsImport) trial = cs_import_new ();

    if (cs_import_apply_argument (trial, *option, NULL))
      cs_import_apply_argument (import, *option, NULL);
  }
  return options || cs_json_fail (error, "options");
}

static gboolean
read_table (CsParts *parts, CsSource *source, CsJob *job, GError **error)
{
  g_autoptr (JsonNode) node = cs_parts_take_json (parts, "table", error);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  JsonNode *columns = cs_json_member (node, "columns");
  guint n_columns = cs_json_length (columns);
  gsize n_rows = cs_json_get_count (node, "rows", CS_MAX_CASES);

  if (!node)
    return FALSE;
  source->title = g_strdup (cs_json_as_string (cs_json_member (node, "title")));
  if (!source->title || n_rows == 0 || n_columns == 0 || n_columns > CS_MAX_VARIABLES + 1)
    return cs_json_fail (error, "table");
  source->import = cs_import_new ();
  source->table = cs_table_new ((int) n_columns, n_rows);
  source->plans = g_new0 (CsPlan, n_columns);
  if (!read_options (node, source->import, error) ||
      !read_reading (cs_json_member (node, "reading"), &source->table->reading, error))
    return FALSE;

  cs_job_begin (job, _ ("Unpacking the data"), n_columns);
  for (guint c = 0; c < n_columns; c++, cs_job_advance (job, 1)) {
    CsColumn *column = &source->table->columns[c];

    if (!cs_job_check (job, error) ||
        !read_column (cs_json_element (columns, c), column, &source->plans[c], error) ||
        !read_cells (parts, column, n_rows, error))
      return FALSE;
    if (!g_hash_table_add (names, column->name))
      return cs_json_fail (error, "columns");
  }
  return TRUE;
}

static CsDomain *
read_domain (JsonNode *variables, const CsSource *source, GError **error)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();
  gboolean sound = cs_json_length (variables) > 0;

  for (int c = 0; c < source->table->n_columns && sound; c++) {
    if (!cs_plan_makes_variable (&source->plans[c]))
      continue;

    JsonNode *node = cs_json_element (variables, domain->n_variables);
    g_auto (GStrv) states = get_strings (node, "states");
    CsVariable variable = { source->table->columns[c].name,
                            states ? (int) g_strv_length (states) : 0, states, -1 };
    if (cs_json_member (node, "missing"))
      variable.missing = (int) cs_json_get_count (node, "missing", CS_MAX_STATES);
    sound = variable.n_states > 0 && variable.n_states <= CS_MAX_STATES &&
            variable.missing < variable.n_states;
    cs_domain_add_copy (domain, &variable);
  }
  if (sound && (guint) domain->n_variables == cs_json_length (variables))
    return g_steal_pointer (&domain);
  cs_json_fail (error, "variables");
  return NULL;
}

static gboolean
read_states (CsParts *parts, JsonNode *variables, const CsSource *source, GError **error)
{
  CsDataset *dataset = source->dataset;

  for (int c = 0, v = 0; c < source->table->n_columns; c++) {
    const CsColumn *column = &source->table->columns[c];

    if (!cs_plan_makes_variable (&source->plans[c]))
      continue;

    guint32 n_states = dataset->domain->variables[v].n_states;
    guint8 *recoded = NULL;
    if (get_flag (cs_json_element (variables, v), "recoded")) {
      recoded = cs_parts_take_codes (parts, "states", dataset->n_rows, n_states, error);
      if (!recoded)
        return FALSE;
    } else if (column->texts.n_texts > n_states || dataset->n_rows != source->table->n_rows) {
      return cs_json_fail (error, "recoded");
    }
    cs_table_dataset_set (dataset, v++, column, recoded);
  }
  return TRUE;
}

static gboolean
read_dataset (CsParts *parts, CsSource *source, GError **error)
{
  g_autoptr (JsonNode) node = cs_parts_take_json (parts, "dataset", error);
  JsonNode *variables = cs_json_member (node, "variables");
  g_autoptr (CsDomain) domain = node ? read_domain (variables, source, error) : NULL;
  gsize n_rows = cs_json_get_count (node, "rows", (double) source->table->n_rows);

  if (!domain)
    return FALSE;
  source->gaps = (CsGaps){ cs_json_get_count (node, "missing_values", 0x1p62),
                           cs_json_get_count (node, "incomplete_cases", CS_MAX_CASES),
                           (int) cs_json_get_count (node, "incomplete_variables", G_MAXINT) };
  source->dataset = cs_table_new_dataset (source->table, domain, n_rows);
  source->dataset->estimate_missing = get_flag (node, "estimate_missing");
  if (!read_states (parts, variables, source, error))
    return FALSE;
  if (get_flag (node, "weighted")) {
    cs_dataset_take_weights (
        source->dataset, cs_parts_take_codes (parts, "weights", n_rows, N_WEIGHT_VALUES, error));
    if (!source->dataset->weights)
      return FALSE;
  }
  return (source->dataset->n_cases > 0 && source->dataset->n_cases <= CS_MAX_CASES) ||
         cs_json_fail (error, "rows");
}

CsSource *
cs_source_read_parts (CsParts *parts, CsJob *job, GError **error)
{
  CsSource source = { 0 };

  if (read_table (parts, &source, job, error) && read_dataset (parts, &source, error))
    return cs_source_new_from_parts (&source);
  cs_source_clear (&source);
  return NULL;
}
