#include "data/table-reader.h"

#include "base/error.h"
#include "data/arff.h"
#include "data/count-table.h"
#include "data/limits.h"
#include "data/rows.h"
#include "data/text.h"
#include "data/workbook.h"

#include <glib/gi18n.h>

#define HEAD_SIZE (32 << 10)
#define HEAD_LINES 24
#define MAX_FOOTER_ROWS 10

static gboolean
head_suffices (const GString *head, const CsImport *import)
{
  g_autoptr (GString) lines = g_string_new_len (head->str, (gssize) cs_whole_lines (head));
  guint32 n_lines = 0;

  if (cs_arff_detect (lines))
    return cs_arff_has_data (lines);
  for (gsize at = 0; at < lines->len;) {
    CsSpan line = cs_next_line (lines, &at);

    n_lines += n_lines < (guint32) import->first_line ||
               (!cs_span_is_blank (line, ',') && !strchr ("#%", *line.start));
  }
  return n_lines >= HEAD_LINES + (guint32) import->first_line;
}

/* Reads enough whole lines to tell the format and the dialect by. */
static gboolean
read_head (CsInput *input, const CsImport *import, GString *head, GError **error)
{
  gsize bad_offset = 0;

  do {
    if (!cs_input_read (input, head, MAX (head->len, HEAD_SIZE), error))
      return FALSE;
    while (g_str_has_prefix (head->str, "\ufeff"))
      g_string_erase (head, 0, strlen ("\ufeff"));
  } while (!cs_input_at_end (input) && head->len < CS_MAX_LINE_BYTES &&
           strlen (head->str) == head->len && !head_suffices (head, import));

  if (cs_input_at_end (input))
    g_string_append_c (head, '\n');
  gsize end = cs_whole_lines (head);
  if (!cs_check_utf8 (head, strlen (head->str) < head->len ? head->len : end, &bad_offset, error))
    return cs_fail_at_line (error, cs_count_lines (head, bad_offset) + 1);
  if (end == 0)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("The first line is longer than the limit of %d MiB"),
                    CS_MAX_LINE_BYTES >> 20);
  cs_input_unread (input, head->str + end, head->len - end);
  g_string_truncate (head, end);
  return TRUE;
}

/* A note or a line of totals: it starts with words that no other row has there, and has nothing
 * else, or only the sums. */
static gboolean
is_footer (const CsTable *table, gsize row)
{
  const char *label = NULL;
  int n_numbers = 0;

  for (int c = 0; c < table->n_columns; c++) {
    const CsColumn *column = &table->columns[c];
    const char *text = cs_column_cell (column, row);

    if (!*text)
      continue;
    gboolean is_number = cs_text_is_number (text);
    if (label ? !is_number : is_number || column->texts.counts[cs_column_code (column, row)] > 1)
      return FALSE;
    n_numbers += is_number;
    label = label ? label : text;
  }
  return label &&
         (cs_text_is_total (label) ? table->n_columns > 1
                                   : n_numbers == 0 && table->n_columns > 2 && strchr (label, ' '));
}

static void
drop_footer (CsTable *table)
{
  while (table->n_rows > 2 && table->reading.n_footer_rows < MAX_FOOTER_ROWS &&
         is_footer (table, table->n_rows - 1)) {
    table->n_rows--;
    table->reading.n_footer_rows++;
    for (CsColumn *column = table->columns; column < table->columns + table->n_columns; column++)
      column->texts.counts[cs_column_code (column, table->n_rows)]--;
  }
}

/* A grand total is the evidence for subtotals with empty cells, and a note below hides them all. */
static void
drop_summaries (CsTable *table)
{
  table->reading.n_margin_rows = cs_table_drop_margins (table);
  drop_footer (table);
  if (table->reading.n_footer_rows > 0 && table->reading.n_margin_rows == 0)
    table->reading.n_margin_rows = cs_table_drop_margins (table);
}

static CsTable *
read_text (CsInput *input, const CsImport *import, CsJob *job, GError **error)
{
  g_autoptr (GString) head = g_string_new (NULL);
  g_auto (CsDialect) dialect = { 0 };
  g_autoptr (CsArff) arff = NULL;

  if (!read_head (input, import, head, error))
    return NULL;
  if (cs_arff_detect (head) ? !(arff = cs_arff_read_header (&dialect, head, error))
                            : !cs_dialect_guess (&dialect, head, import, error))
    return NULL;
  if (dialect.names->len > CS_MAX_VARIABLES) {
    cs_fail (error, CS_ERROR_LIMIT, _ ("It has more than the limit of %'d columns"),
             CS_MAX_VARIABLES);
    return NULL;
  }

  cs_input_unread (input, head->str + dialect.body, head->len - dialect.body);
  g_autoptr (CsTable) table =
      cs_rows_read (input, &dialect, cs_count_lines (head, dialect.body), job, error);
  if (!table)
    return NULL;
  if (arff)
    cs_arff_mark_nominal (arff, table);
  else
    drop_summaries (table);
  cs_table_settle_names (table);
  if (table->n_rows == 0 || table->n_columns == 0) {
    cs_fail (error, CS_ERROR_INPUT, _ ("It has no rows of data"));
    return NULL;
  }
  return g_steal_pointer (&table);
}

/* A sheet is read as the CSV that it would be saved as, so both get the same guesses. */
static CsTable *
read_workbook (CsInput *input, const CsImport *import, CsJob *job, GError **error)
{
  g_auto (CsSheet) sheet = { 0 };
  CsImport as_text = *import;

  if (!cs_workbook_read (input, import->sheet, &sheet, job, error))
    return NULL;

  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (sheet.csv);
  g_autoptr (CsInput) text = cs_input_new (stream, job, error);
  as_text.delimiter = ',';
  CsTable *table = text ? read_text (text, &as_text, job, error) : NULL;
  if (!table) {
    g_prefix_error (error, _ ("Sheet “%s”: "), sheet.names[sheet.index]);
    return NULL;
  }
  table->reading.format = CS_TABLE_WORKBOOK;
  table->reading.sheets = g_steal_pointer (&sheet.names);
  table->reading.sheet = sheet.index;
  return table;
}

static gboolean
refuse_foreign (CsInput *input, GError **error)
{
  static const struct {
    const char *magic;
    const char *message;
  } formats[] = {
    { "\xd0\xcf\x11\xe0",
      N_ ("It is an old .xls workbook, or one with a password: save it as .xlsx or CSV") },
    { "\xfd\x37zXZ", N_ ("It is compressed with xz: unpack it first, or use gzip") },
    { "BZh91AY", N_ ("It is compressed with bzip2: unpack it first, or use gzip") },
    { "%PDF-", N_ ("It is a PDF document, not a table") },
    { "<?xml", N_ ("It is an XML document, not a table") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (cs_input_starts_with (input, formats[i].magic))
      return cs_fail (error, CS_ERROR_INPUT, "%s", _ (formats[i].message));
  return TRUE;
}

CsTable *
cs_table_read (GInputStream *stream, const CsImport *import, CsJob *job, GError **error)
{
  g_autoptr (CsInput) input = cs_input_new (stream, job, error);

  if (!input || !refuse_foreign (input, error))
    return NULL;
  if (cs_input_starts_with (input, "PK\3\4"))
    return read_workbook (input, import, job, error);
  if (import->sheet) {
    cs_fail (error, CS_ERROR_INPUT, _ ("It is not a workbook, so it has no sheet to choose"));
    return NULL;
  }
  if (import->encoding && !cs_input_decode (input, import->encoding, error))
    return NULL;
  return read_text (input, import, job, error);
}
