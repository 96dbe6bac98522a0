#include "bench/bench.h"

#include "data/table-writer.h"
#include "formats/formats.h"
#include "support/files.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* Timings are repeated until they have taken this long together. */
#define ENOUGH_SECONDS 0.5
#define MAX_REPEATS 5

static gboolean quick;
static char *only;

void
bench_init (int *argc, char ***argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;
  const GOptionEntry entries[] = {
    { "quick", 0, 0, G_OPTION_ARG_NONE, &quick, "Use smaller inputs", NULL },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Run the rows whose name holds TEXT", "TEXT" },
    { NULL },
  };

  setlocale (LC_CTYPE, "C.UTF-8");
  setvbuf (stdout, NULL, _IOLBF, 0);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, argc, argv, &error)) {
    g_printerr ("%s\n", error->message);
    exit (2);
  }
}

gboolean
bench_quick (void)
{
  return quick;
}
gboolean
bench_wants (const char *name)
{
  return !only || strstr (name, only);
}
double
bench_now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

double
bench_time (void (*func) (gpointer data), gpointer data)
{
  double first = bench_now ();
  double least = INFINITY;

  for (int i = 0; i < MAX_REPEATS && bench_now () - first < ENOUGH_SECONDS; i++) {
    double began = bench_now ();

    func (data);
    least = fmin (least, bench_now () - began);
  }
  return least;
}

void
bench_process_clear (BenchProcess *process)
{
  g_clear_pointer (&process->output, g_free);
}

static BenchProcess
run_once (GStrv argv)
{
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  double began = bench_now ();
  struct rusage usage;
  char buffer[1 << 16];
  int status, out;
  GPid pid;

  if (!g_spawn_async_with_pipes (NULL, argv, NULL,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                     G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_STDERR_TO_DEV_NULL,
                                 NULL, NULL, &pid, NULL, &out, NULL, &error)) {
    printf ("# %s\n", error->message);
    return (BenchProcess){ NAN, NAN, NULL };
  }
  for (gssize n; (n = read (out, buffer, sizeof buffer)) > 0;)
    g_string_append_len (output, buffer, n);
  close (out);
  if (wait4 (pid, &status, 0, &usage) != pid || status != 0) {
    printf ("# %s failed\n", argv[0]);
    return (BenchProcess){ NAN, NAN, NULL };
  }
  return (BenchProcess){ bench_now () - began, (double) usage.ru_maxrss / 1024,
                         g_string_free (g_steal_pointer (&output), FALSE) };
}

static BenchProcess
run_best (const char *const *command, const char *argument, va_list args)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  double first = bench_now ();

  g_strv_builder_addv (builder, (const char **) command);
  for (; argument; argument = va_arg (args, const char *))
    g_strv_builder_add (builder, argument);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  BenchProcess best = run_once (argv);
  for (int i = 1; best.output && i < MAX_REPEATS && bench_now () - first < ENOUGH_SECONDS; i++) {
    g_auto (BenchProcess) again = run_once (argv);

    if (again.seconds < best.seconds) {
      bench_process_clear (&best);
      best = again;
      again.output = NULL;
    }
  }
  return best;
}

BenchProcess
bench_cli (const char *argument, ...)
{
  g_autofree char *program = test_build_path ("src/cliquescope-cli");
  va_list args;

  va_start (args, argument);
  BenchProcess process = run_best ((const char *[]){ program, NULL }, argument, args);
  va_end (args);
  return process;
}

BenchProcess
bench_peer (const char *name, const char *argument, ...)
{
  g_autofree char *variable = g_strconcat ("CLIQUESCOPE_PEER_", name, NULL);
  const char *line = g_getenv (variable);
  g_auto (GStrv) command = NULL;
  va_list args;

  if (!line || !g_shell_parse_argv (line, NULL, &command, NULL)) {
    printf ("# The peer is absent: set %s\n", variable);
    return (BenchProcess){ NAN, NAN, NULL };
  }
  va_start (args, argument);
  BenchProcess process = run_best ((const char *const *) command, argument, args);
  va_end (args);
  return process;
}

double
bench_number (const BenchProcess *process, const char *key)
{
  const char *text = process->output ? strstr (process->output, key) : NULL;
  char *end;

  if (!text)
    return NAN;
  text += strlen (key);
  text += strspn (text, "\": ");
  double value = g_ascii_strtod (text, &end);
  return end == text ? NAN : value;
}

char *
bench_corpus (const char *relative)
{
  g_autofree char *folder = test_corpus_folder ();
  g_autofree char *path = g_build_filename (folder, relative, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  printf ("# The input is absent: %s\n", relative);
  return NULL;
}

CsNetwork *
bench_network (const char *name)
{
  const char *folder = g_getenv ("CLIQUESCOPE_NETWORKS");
  g_autofree char *own = folder ? g_strdup_printf ("%s/%s.bif", folder, name) : NULL;
  g_autofree char *relative = g_strdup_printf ("networks/%s.bif", name);
  g_autofree char *path = own && g_file_test (own, G_FILE_TEST_EXISTS) ? g_steal_pointer (&own)
                                                                       : bench_corpus (relative);
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;
  g_autoptr (GError) error = NULL;
  CsNetwork *network = file ? cs_network_read (file, NULL, &error) : NULL;

  g_assert_no_error (error);
  return network;
}

char *
bench_write (CsDataset *dataset, const char *name)
{
  g_autofree char *file =
      g_str_has_suffix (name, ".csv") ? g_strdup (name) : g_strconcat (name, ".csv", NULL);
  char *path = test_scratch_path (file, NULL);
  g_autoptr (GError) error = NULL;

  cs_dataset_write (dataset, path, NULL, &error);
  g_assert_no_error (error);
  return path;
}

void
bench_ratio (const char *name, double ours, const char *peer, double theirs, double target)
{
  g_autofree char *aim = target > 0 ? g_strdup_printf (" (target %g×%s)", target,
                                                       theirs / ours < target ? ", MISSED" : "")
                                    : g_strdup ("");

  if (isnan (theirs))
    bench_report (name, "%.3g s; %s absent", ours, peer);
  else
    bench_report (name, "%.3g s; %s %.3g s; %.1f×%s", ours, peer, theirs, theirs / ours, aim);
}

void
bench_report (const char *name, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  printf ("%-52s %s\n", name, text);
}
