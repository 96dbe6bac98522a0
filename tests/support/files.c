#include "support/files.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/wait.h>

static char *scratch_folder;

char *
test_source_path (const char *relative)
{
  return g_build_filename (CS_SOURCE_ROOT, relative, NULL);
}

char *
test_build_path (const char *relative)
{
  return g_build_filename (CS_BUILD_ROOT, relative, NULL);
}

char *
test_corpus_folder (void)
{
  const char *corpus = g_getenv ("CLIQUESCOPE_CORPUS");

  return g_strdup (corpus ? corpus : CS_SOURCE_ROOT "/../shared/corpus");
}

char *
test_corpus_path (const char *relative)
{
  g_autofree char *folder = test_corpus_folder ();
  g_autofree char *path = g_build_filename (folder, relative, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_test_skip ("the corpus is absent");
  return NULL;
}

static int
remove_entry (const char *path, const struct stat *info, int type, struct FTW *walk)
{
  return remove (path);
}

static void
remove_scratch_folder (void)
{
  nftw (scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  g_clear_pointer (&scratch_folder, g_free);
}

char *
test_scratch_path (const char *name, const char *contents)
{
  if (!scratch_folder) {
    scratch_folder = g_dir_make_tmp ("cliquescope-test-XXXXXX", NULL);
    g_assert_nonnull (scratch_folder);
    atexit (remove_scratch_folder);
  }

  char *path = g_build_filename (scratch_folder, name, NULL);
  if (contents)
    g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return path;
}

static int
run_cli (const char *const *first, va_list args, char **out, char **err)
{
  g_autofree char *program = test_build_path ("src/cliquescope-cli");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *unused_out = NULL;
  g_autofree char *unused_err = NULL;
  g_autoptr (GError) error = NULL;
  int status;

  g_strv_builder_add (builder, program);
  for (; *first; first++)
    g_strv_builder_add (builder, *first);
  for (const char *argument; (argument = va_arg (args, const char *));)
    g_strv_builder_add (builder, argument);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_spawn_sync (NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, out ? out : &unused_out,
                err ? err : &unused_err, &status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (status) || strstr (err ? *err : unused_err, "Sanitizer"))
    g_error ("cliquescope-cli crashed: %s", err ? *err : unused_err);
  return WEXITSTATUS (status);
}

int
test_cli (char **out, char **err, ...)
{
  va_list args;

  va_start (args, err);
  int status = run_cli ((const char *[]){ NULL }, args, out, err);
  va_end (args);
  return status;
}

JsonObject *
test_cli_json (const char *command, ...)
{
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  g_autoptr (GError) error = NULL;
  va_list args;

  va_start (args, command);
  int status = run_cli ((const char *[]){ command, "--json", NULL }, args, &out, &err);
  va_end (args);
  if (status != 0)
    g_error ("%s exited with %d: %s", command, status, err);

  g_autoptr (JsonNode) root = json_from_string (out, &error);
  g_assert_no_error (error);
  return json_node_dup_object (root);
}
