/* Loading tables beside R's read.csv, how that grows with the input, and saving and opening. */
#include "bench/bench.h"
#include "model/generate.h"
#include "model/sample.h"
#include "support/files.h"

#include <glib/gstdio.h>

#define MEMORY_TARGET_MIB 150

static const char read_script[] =
    "cat('seconds', system.time(read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE))[3])";

/* Caller frees the path. */
static char *
write_sample (CsNetwork *network, gsize n_rows)
{
  g_autoptr (CsDataset) dataset = cs_network_sample (network, n_rows, 1, NULL, NULL);

  return bench_write (dataset, "table.csv");
}

static void
time_beside_r (const char *name, const char *path, double target)
{
  g_auto (BenchProcess) ours = bench_cli ("inspect", path, NULL);
  g_auto (BenchProcess) peer = bench_peer ("RSCRIPT", "-e", read_script, path, NULL);

  bench_ratio (name, ours.seconds, "R read.csv", bench_number (&peer, "seconds"), target);
  bench_report ("  peak memory", "%.0f MiB; R %.0f MiB", ours.peak_mib, peer.peak_mib);
  if (target > 0)
    bench_report ("  memory target", "%d MiB: %s", MEMORY_TARGET_MIB,
                  ours.peak_mib < MEMORY_TARGET_MIB ? "met" : "MISSED");
}

static void
time_study (const char *table)
{
  g_autofree char *path = test_scratch_path ("work.cliquescope", NULL);
  g_auto (BenchProcess) saving = bench_cli ("inspect", table, "-o", path, NULL);
  g_auto (BenchProcess) opening = bench_cli ("inspect", path, NULL);
  GStatBuf sizes[2] = { 0 };

  g_stat (table, &sizes[0]);
  g_stat (path, &sizes[1]);
  bench_report ("  as a study", "load and save %.2f s, open %.2f s, %.1f MB from %.0f MB",
                saving.seconds, opening.seconds, (double) sizes[1].st_size / 1e6,
                (double) sizes[0].st_size / 1e6);
}

static BenchProcess
load_sample (CsNetwork *network, gsize n_rows)
{
  g_autofree char *path = write_sample (network, n_rows);
  BenchProcess process = bench_cli ("inspect", path, NULL);

  g_unlink (path);
  return process;
}

static void
report_growth (const char *name, BenchProcess usual, BenchProcess tenfold)
{
  bench_report (name, "%.2f s, %.0f MiB: %.1f times the time, %.1f times the memory",
                tenfold.seconds, tenfold.peak_mib, tenfold.seconds / usual.seconds,
                tenfold.peak_mib / usual.peak_mib);
  bench_process_clear (&usual);
  bench_process_clear (&tenfold);
}

static BenchProcess
load_columns (int n_columns, gsize n_rows)
{
  CsGenerateOptions options = CS_GENERATE_OPTIONS_INIT;

  options.n_variables = n_columns;
  options.n_links = 0;

  g_autoptr (CsNetwork) network = cs_network_generate (&options, NULL, NULL, NULL);
  return load_sample (network, n_rows);
}

/* The hardest kind of table: nearly every cell is a new text. */
static char *
write_measurements (gsize n_rows)
{
  g_autoptr (GString) text = g_string_new ("id,share,error,count,group\n");
  CsRandom random = cs_random_init (1, 0);

  for (gsize row = 0; row < n_rows; row++)
    g_string_append_printf (
        text, "%zu,0.%06d,%d.%03d,%d,%c\n", row, (int) cs_random_below (&random, 1000000),
        (int) cs_random_below (&random, 600) - 300, (int) cs_random_below (&random, 1000),
        (int) cs_random_below (&random, 5000), 'a' + (int) cs_random_below (&random, 3));
  return test_scratch_path ("measurements.csv", text->str);
}

int
main (int argc, char **argv)
{
  bench_init (&argc, &argv);

  gsize n_rows = bench_quick () ? 100000 : 1000000;
  g_autoptr (CsNetwork) alarm = bench_network ("alarm");

  if (alarm && bench_wants ("load: alarm")) {
    g_autofree char *path = write_sample (alarm, n_rows);

    time_beside_r ("load: alarm", path, 5);
    time_study (path);
  }
  if (bench_wants ("load: measurements")) {
    g_autofree char *path = write_measurements (n_rows);

    time_beside_r ("load: measurements", path, 0);
  }
  if (bench_wants ("growth: ten times the columns")) {
    BenchProcess usual = load_columns (2000, n_rows / 100);

    report_growth ("growth: ten times the columns", usual, load_columns (20000, n_rows / 100));
  }
  if (alarm && bench_wants ("growth: ten times the rows")) {
    BenchProcess usual = load_sample (alarm, n_rows);

    report_growth ("growth: ten times the rows", usual, load_sample (alarm, 10 * n_rows));
  }
  return 0;
}
