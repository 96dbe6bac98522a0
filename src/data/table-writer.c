#include "data/table-writer.h"

#include "base/error.h"
#include "data/output.h"
#include "data/table.h"
#include "data/text.h"

#include <glib/gi18n.h>

#define FLUSH_SIZE (256 << 10)
#define SHORT_FIELD 16

typedef struct {
  const CsCodedColumn *columns;
  int n_columns;
  gsize n_rows;
  const guint32 *weights;
  char delimiter;
  gboolean compressed;
  CsJob *job;
} Request;

/* A text as it is written, with its delimiter, within a shared text. */
typedef struct {
  gsize start;
  gsize length;
} Field;

void
cs_csv_append_field (GString *line, const char *text, char delimiter)
{
  gboolean guarded = cs_text_is_formula (text);

  /* Every delimiter is quoted, since a spreadsheet may split on any of them. */
  if (!guarded && *text != '#' && !strpbrk (text, "\",;\t\r\n") && !strchr (text, delimiter)) {
    g_string_append (line, text);
    return;
  }
  g_string_append (line, guarded ? "\"'" : "\"");
  for (const char *c = text; *c; c++) {
    if (*c == '"')
      g_string_append_c (line, '"');
    g_string_append_c (line, *c);
  }
  g_string_append_c (line, '"');
}

static gboolean
write_header (const Request *request, GOutputStream *stream, GError **error)
{

  g_autoptr (GString) line = g_string_new (NULL);

  for (int v = 0; v < request->n_columns; v++) {
    if (v > 0)
      g_string_append_c (line, request->delimiter);
    cs_csv_append_field (line, request->columns[v].name, request->delimiter);
  }
  if (request->weights)
    g_string_append_printf (line, "%cFreq", request->delimiter);
  g_string_append_c (line, '\n');
  return g_output_stream_write_all (stream, line->str, line->len, NULL, NULL, error);
}

static gboolean
write_rows (const Request *request, GOutputStream *stream, GError **error)
{
  const CsCodedColumn *columns = request->columns;
  int n_columns = request->n_columns;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (Field));
  g_autofree guint *first_field = g_new (guint, n_columns + 1);

  for (int v = 0; v < n_columns; v++) {
    first_field[v] = fields->len;
    for (const char *const *cell = columns[v].texts; *cell; cell++) {
      Field field = { .start = text->len };

      cs_csv_append_field (text, *cell, request->delimiter);
      g_string_append_c (text, request->delimiter);
      field.length = text->len - field.start;
      g_array_append_val (fields, field);
    }
  }
  g_string_set_size (text, text->len + SHORT_FIELD);

  g_autofree char *buffer = g_malloc (FLUSH_SIZE + text->len + SHORT_FIELD);
  const Field *all_fields = (const Field *) fields->data;
  const char *all_text = text->str;
  char *out = buffer;
  for (gsize row = 0, written = 0; row < request->n_rows; row++) {
    for (int v = 0; v < n_columns; v++) {
      Field field =
          all_fields[first_field[v] + cs_codes_get (columns[v].codes, columns[v].width, row)];

      if (field.length <= SHORT_FIELD)
        memcpy (out, all_text + field.start, SHORT_FIELD);
      else
        memcpy (out, all_text + field.start, field.length);
      out += field.length;
    }
    if (request->weights)
      out += g_snprintf (out, SHORT_FIELD, "%u,", request->weights[row]);
    out[-1] = '\n';

    if (out - buffer >= FLUSH_SIZE || row + 1 == request->n_rows) {
      if (!cs_job_check (request->job, error) ||
          !g_output_stream_write_all (stream, buffer, out - buffer, NULL, NULL, error))
        return FALSE;
      cs_job_advance (request->job, row + 1 - written);
      written = row + 1;
      out = buffer;
    }
  }
  return TRUE;
}

static gboolean
write_table (GOutputStream *stream, gpointer data, GError **error)
{
  const Request *request = data;

  if (!request->compressed)
    return write_header (request, stream, error) && write_rows (request, stream, error);

  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 3);
  g_autoptr (GOutputStream) packed = g_converter_output_stream_new (stream, G_CONVERTER (gzip));
  g_filter_output_stream_set_close_base_stream (G_FILTER_OUTPUT_STREAM (packed), FALSE);
  return write_header (request, packed, error) && write_rows (request, packed, error) &&
         g_output_stream_close (packed, NULL, error);
}

gboolean
cs_columns_write (const CsCodedColumn *columns, int n_columns, gsize n_rows, const guint32 *weights,
                  const char *path, CsJob *job, GError **error)
{
  Request request = { columns, n_columns, n_rows,
                      weights, '\t',      cs_path_has_extension (path, ".gz"),
                      job };
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *plain = g_strndup (path, strlen (path) - (request.compressed ? 3 : 0));

  g_return_val_if_fail (n_columns > 0, FALSE);

  if (cs_path_has_extension (plain, ".csv"))
    request.delimiter = ',';
  else if (!cs_path_has_extension (plain, ".tsv") && !cs_path_has_extension (plain, ".tab") &&
           !cs_path_has_extension (plain, ".txt"))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("“%s” is no name for a table: end it in .csv or .tsv"), name);
  cs_job_begin (job, _ ("Writing the table"), n_rows);
  return cs_output_write (path, write_table, &request, error);
}

gboolean
cs_dataset_write (const CsDataset *dataset, const char *path, CsJob *job, GError **error)
{
  int n_variables = dataset->domain->n_variables;
  g_autofree CsCodedColumn *columns = g_new (CsCodedColumn, n_variables);

  for (int v = 0; v < n_variables; v++) {
    const CsVariable *variable = &dataset->domain->variables[v];

    columns[v] = (CsCodedColumn){ variable->name, (const char *const *) variable->states,
                                  dataset->columns[v], 1 };
  }
  return cs_columns_write (columns, n_variables, dataset->n_rows, dataset->weights, path, job,
                           error);
}
