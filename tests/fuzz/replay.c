/* Gives a fuzz target each file of the folder that is named as the argument. */
#include "fuzz/fuzz.h"

static void
test_input (gconstpointer path)
{
  g_autoptr (GError) error = NULL;
  char *contents = NULL;
  gsize size = 0;

  g_file_get_contents (path, &contents, &size, &error);
  g_assert_no_error (error);

  g_autoptr (GBytes) input = g_bytes_new_take (contents, size);
  fuzz_one (input);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);

  g_autoptr (GDir) folder = g_dir_open (argv[1], 0, NULL);
  g_assert_nonnull (folder);
  for (const char *name; (name = g_dir_read_name (folder));) {
    g_autofree char *test = g_strconcat ("/replay/", name, NULL);

    g_test_add_data_func_full (test, g_build_filename (argv[1], name, NULL), test_input, g_free);
  }
  return g_test_run ();
}
