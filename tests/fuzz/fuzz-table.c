#include "data/source-parts.h"
#include "fuzz/fuzz.h"
#include "support/datasets.h"

void
fuzz_one (GBytes *input)
{
  gsize size = g_bytes_get_size (input);
  g_autoptr (CsImport) import = cs_import_new ();
  g_autoptr (GError) error = NULL;

  /* The length picks the choices, so that every input is also an ordinary file. */
  import->policy = size % 3;
  import->all.merge_case = size % 2 == 0;
  import->all.binning = size % 5 == 0 ? CS_BINNING_WIDTH : CS_BINNING_DEFAULT;
  import->header = size % 7 < 3 ? size % 7 : CS_HEADER_GUESS;
  import->first_line = size % 11 == 0 ? 2 : 0;
  import->encoding = size % 13 == 0 ? g_strdup ("windows-1252") : NULL;

  g_autoptr (CsSource) source = cs_source_read_bytes (input, "input", import, NULL, &error);
  fuzz_check_outcome (source, error);
  if (!source)
    return;
  test_assert_dataset_sound (source->dataset);
  for (GStrv notice = source->notices; *notice; notice++)
    g_assert_true (g_utf8_validate (*notice, -1, NULL));
}
