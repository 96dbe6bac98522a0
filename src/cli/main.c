/* cliquescope-cli: picks the command, and turns its outcome into output and an exit status. */
#include "base/error.h"
#include "base/random.h"
#include "cli/cli.h"
#include "config.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>

enum {
  EXIT_BAD_INPUT = 1,
  EXIT_BAD_USAGE = 2,
  EXIT_INTERRUPTED = 130
};

static const CsCommand *const commands[] = {
  &cs_command_learn,      &cs_command_inspect,   &cs_command_scan,     &cs_command_generate,
  &cs_command_sample,     &cs_command_compare,   &cs_command_query,    &cs_command_convert,
  &cs_command_experiment, &cs_command_bootstrap, &cs_command_validate, &cs_command_complete,
  &cs_command_lab,        &cs_command_lesson,    &cs_command_example,
};

static void
print_usage (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: cliquescope-cli COMMAND [OPTION…]"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-11s %s\n", commands[i]->name, _ (commands[i]->summary));
  fprintf (stream, "\n%s\n", _ ("“cliquescope-cli COMMAND --help” lists a command’s options."));
}

static void
print_json (JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (builder));
  g_autofree char *text = json_to_string (root, FALSE);

  puts (text);
}

static int
run_command (const CsCommand *command, int argc, char **argv)
{
  g_autofree char *program = g_strconcat ("cliquescope-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (command->arguments));
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_autoptr (GError) error = NULL;
  CsCli cli = { .command = command,
                .argc = argc,
                .argv = argv,
                .context = context,
                .seed = CS_DEFAULT_SEED,
                .builder = json_builder_begin_object (builder) };

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (command->summary));
  gboolean done = command->run (&cli, &error);
  gboolean interrupted = cs_job_stopped (cli.job);
  cs_cli_clear (&cli);

  if (done && cli.json)
    print_json (builder);
  else if (interrupted && cli.json)
    puts ("{\"stopped\":\"interrupted\"}");
  if (done && (fflush (stdout) != 0 || ferror (stdout)))
    done =
        cs_fail (&error, CS_ERROR_INPUT, _ ("The result could not be written to standard output"));
  if (!done)
    cs_cli_notice ("%s: %s", program, error->message);
  if (interrupted)
    return EXIT_INTERRUPTED;
  if (done)
    return EXIT_SUCCESS;
  return error->domain == G_OPTION_ERROR || g_error_matches (error, CS_ERROR, CS_ERROR_USAGE)
             ? EXIT_BAD_USAGE
             : EXIT_BAD_INPUT;
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  /* Names are UTF-8 even where no locale is set, as in cron jobs and containers. */
  if (!g_str_equal (nl_langinfo (CODESET), "UTF-8"))
    setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, CS_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  const char *name = argc > 1 ? argv[1] : "";
  if (g_str_equal (name, "--help") || g_str_equal (name, "-h") || g_str_equal (name, "help")) {
    print_usage (stdout);
    return EXIT_SUCCESS;
  }
  if (g_str_equal (name, "--version")) {
    puts ("cliquescope-cli " CS_VERSION);
    return EXIT_SUCCESS;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i]->name, name))
      return run_command (commands[i], argc - 1, argv + 1);

  if (*name)
    cs_cli_notice (_ ("cliquescope-cli: There is no command “%s”"), name);
  print_usage (stderr);
  return EXIT_BAD_USAGE;
}
