/* An input is the parts of a study before they are compressed, since no mutation would get past the
 * checksum. It is also tried as a whole file. */
#include "data/source-parts.h"
#include "fuzz/fuzz.h"
#include "learn/describe.h"
#include "study/study-file-parts.h"
#include "study/study-file.h"
#include "support/datasets.h"

static GBytes *
pack (GBytes *input)
{
  g_autoptr (GOutputStream) file = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) parts = cs_parts_begin (file, NULL);
  gsize size = 0;
  const void *bytes = g_bytes_get_data (input, &size);

  g_assert_true (size == 0 || g_output_stream_write_all (parts, bytes, size, NULL, NULL, NULL));
  g_output_stream_close (parts, NULL, NULL);
  g_output_stream_close (file, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (file));
}

/* What the window does first with a study that it has opened. */
static void
use (const CsStudy *study)
{
  g_autoptr (CsSource) again =
      cs_source_rechoose (study->source, study->source->import, NULL, NULL);

  test_assert_values_sound (cs_study_dataset (study));
  for (guint i = 0; i < study->runs->len; i++) {
    const CsRun *run = study->runs->pdata[i];

    g_free (cs_describe_settings (cs_run_get_settings (run)));
    for (int position = 0; position <= cs_run_n_passes (run); position++)
      cs_graph_free (cs_run_graph_at (run, position));
  }
}

static void
try_file (GBytes *file)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsStudy) study = cs_study_read (stream, NULL, &error);

  fuzz_check_outcome (study, error);
  if (study)
    use (study);
}

void
fuzz_one (GBytes *input)
{
  g_autoptr (GBytes) packed = pack (input);

  try_file (input);
  try_file (packed);
}
