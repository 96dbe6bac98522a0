#include "study/command-line.h"

#include "learn/knowledge-file.h"

static void
append_word (GString *line, const char *word)
{
  gsize n_plain = strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:@");
  g_autofree char *quoted = *word && !word[n_plain] ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (line, " %s", quoted);
}

char *
cs_command_line (const CsRun *run, const CsSource *source)
{
  GFile *file = cs_source_get_file (source);
  const char *path = file ? g_file_peek_path (file) : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  GString *line = g_string_new ("cliquescope-cli learn");

  g_strv_builder_add (builder, path ? path : CS_STAND_IN_TABLE);
  if (path) {
    g_auto (GStrv) choices = cs_import_to_arguments (cs_source_get_import (source));

    g_strv_builder_addv (builder, (const char **) choices);
  }
  cs_settings_to_arguments (cs_run_get_settings (run), builder);
  cs_knowledge_to_arguments (cs_run_get_knowledge (run), builder);

  g_auto (GStrv) words = g_strv_builder_end (builder);
  for (char **word = words; *word; word++)
    append_word (line, *word);
  return g_string_free (line, FALSE);
}
