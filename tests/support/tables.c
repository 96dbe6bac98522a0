#include "support/tables.h"

#include "data/import-options.h"

CsImport *
test_import (const char *options)
{
  g_auto (GStrv) arguments = g_strsplit (options ? options : "", " ", -1);
  CsImport *import = cs_import_new ();

  for (GStrv argument = arguments; *argument; argument++)
    g_assert_true (cs_import_apply_argument (import, *argument, NULL));
  return import;
}

CsSource *
test_read_bytes (GBytes *bytes, const char *options, GError **error)
{
  g_autoptr (GBytes) owned = bytes;
  g_autoptr (CsImport) import = test_import (options);
  g_autoptr (CsJob) job = cs_job_new (3);

  return cs_source_read_bytes (owned, "table", import, job, error);
}

CsSource *
test_read_table (const char *text, const char *options)
{
  g_autoptr (GError) error = NULL;
  CsSource *source = test_read_bytes (g_bytes_new (text, strlen (text)), options, &error);

  g_assert_no_error (error);
  return source;
}

char *
test_summarise (const CsDataset *dataset)
{
  GString *text = g_string_new (NULL);

  for (int v = 0; v < dataset->domain->n_variables; v++) {
    const CsVariable *variable = &dataset->domain->variables[v];
    guint counts[CS_MAX_STATES] = { 0 };

    for (gsize row = 0; row < dataset->n_rows; row++)
      counts[dataset->columns[v][row]] += cs_dataset_weight (dataset, row);
    g_string_append_printf (text, "%s%s:", v > 0 ? " | " : "", variable->name);
    for (int s = 0; s < variable->n_states; s++)
      g_string_append_printf (text, " %s=%u", variable->states[s], counts[s]);
  }
  return g_string_free (text, FALSE);
}

GBytes *
test_gzip (GBytes *bytes)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));
  gsize size = 0;
  g_autofree void *data = g_bytes_unref_to_data (bytes, &size);

  g_assert_true (g_output_stream_write_all (stream, data, size, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}
