/* The paper's experiments, the bootstrap and network files. */
#include "bench/bench.h"
#include "formats/formats.h"
#include "model/sample.h"
#include "support/files.h"

#define PAPER_SECONDS 360.0
#define RESAMPLES 200
/* The peer's time grows in step with its resamples, so fewer are timed and scaled up. */
#define QUICK_PEER_RESAMPLES 10

static void
bench_presets (void)
{
  static const char *const names[] = { "figure-7", "figure-8", "figure-9", "k2", "race" };

  if (bench_wants ("table-4")) {
    g_auto (BenchProcess) ours = bench_cli ("experiment", "table-4", NULL);

    bench_ratio ("table-4, whole process", ours.seconds, "the paper (1997)", PAPER_SECONDS,
                 PAPER_SECONDS);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (bench_wants (names[i])) {
      g_auto (BenchProcess) ours = bench_cli ("experiment", names[i], NULL);

      bench_report (names[i], "%.3f s", ours.seconds);
    }
}

static void
bench_bootstrap (CsNetwork *network)
{
  int n_peer = bench_quick () ? QUICK_PEER_RESAMPLES : RESAMPLES;
  g_autoptr (CsDataset) sample = cs_network_sample (network, 10000, 1, NULL, NULL);
  g_autofree char *path = bench_write (sample, "alarm.csv");
  g_autofree char *script = g_strdup_printf (
      "library(bnlearn); d <- read.csv(commandArgs(TRUE)[1], colClasses = 'factor');"
      "cat('seconds', system.time(boot.strength(d, R = %d, algorithm = 'hc'))[['elapsed']])",
      n_peer);
  g_autofree char *peer = g_strdup_printf ("bnlearn boot.strength, %d timed", n_peer);
  g_auto (BenchProcess) theirs = bench_peer ("RSCRIPT", "-e", script, path, NULL);
  double their_seconds = bench_number (&theirs, "seconds") * RESAMPLES / n_peer;
  g_auto (BenchProcess) one =
      bench_cli ("bootstrap", path, "--method", "hill-climb", "--threads", "1", NULL);
  g_auto (BenchProcess) all = bench_cli ("bootstrap", path, "--method", "hill-climb", NULL);
  g_auto (BenchProcess) lookahead = bench_cli ("bootstrap", path, NULL);

  bench_ratio ("bootstrap alarm, hill-climb, 1 thread", one.seconds, peer, their_seconds, 30);
  bench_ratio ("bootstrap alarm, hill-climb", all.seconds, peer, their_seconds, 30);
  bench_report ("bootstrap alarm, lookahead", "%.3f s", lookahead.seconds);
}

static void
read_network (gpointer file)
{
  cs_network_unref (cs_network_read (file, NULL, NULL));
}

static void
bench_reading (CsNetwork *network)
{
  g_autofree char *path = test_scratch_path ("pigs.bif", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_assert_true (cs_network_write (network, path, NULL, NULL));

  g_auto (BenchProcess) theirs = bench_peer (
      "RSCRIPT", "-e",
      "library(bnlearn); cat('seconds', system.time(read.bif(commandArgs(TRUE)[1]))[['elapsed']])",
      path, NULL);
  bench_ratio ("read pigs.bif", bench_time (read_network, file), "bnlearn read.bif",
               bench_number (&theirs, "seconds"), 0);
}

int
main (int argc, char **argv)
{
  bench_init (&argc, &argv);

  g_autoptr (CsNetwork) alarm = bench_wants ("bootstrap") ? bench_network ("alarm") : NULL;
  g_autoptr (CsNetwork) pigs = bench_wants ("read") ? bench_network ("pigs") : NULL;
  bench_presets ();
  if (alarm)
    bench_bootstrap (alarm);
  if (pigs)
    bench_reading (pigs);
  return 0;
}
