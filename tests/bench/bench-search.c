/* The lookahead search against its peers, its own oracle and the bare hardware. */
#include "bench/bench.h"
#include "count/kernel.h"
#include "learn/lookahead/lookahead.h"
#include "model/sample.h"
#include "support/files.h"
#include "support/learning.h"
#include "support/plain-search.h"

#include "data/source.h"
#include <math.h>

typedef struct {
  CsDataset *dataset;
  const char *options;
  int n_threads;
} Search;

static void
search_cb (gpointer data)
{
  const Search *search = data;

  cs_run_unref (test_learn (search->dataset, search->options, NULL, search->n_threads));
}

static CsDataset *
sample (const char *name, gsize n_rows)
{
  g_autoptr (CsNetwork) network = bench_network (name);

  return network ? cs_network_sample (network, n_rows, 1, NULL, NULL) : NULL;
}

static void
against_chordalysis (const char *network, gsize n_rows, gboolean large)
{
  g_autofree char *name = g_strdup_printf ("chordalysis: %s, %zu rows", network, n_rows);
  g_autoptr (CsDataset) dataset = bench_wants (name) ? sample (network, n_rows) : NULL;
  if (!dataset)
    return;

  g_autofree char *path = bench_write (dataset, network);
  g_auto (BenchProcess) peer = bench_peer ("CHORDALYSIS", path, "bic", NULL);
  g_auto (BenchProcess) shallow = bench_cli ("learn", path, "--json", "--depth=1", NULL);
  g_auto (BenchProcess) deep = bench_cli ("learn", path, "--json", "--depth=3", NULL);

  bench_report (name, "%.0f MiB at depth 3; Chordalysis %.0f MiB", deep.peak_mib, peer.peak_mib);
  bench_ratio ("  depth 1, learning", bench_number (&shallow, "\"learn\""), "Chordalysis",
               bench_number (&peer, "learn"), large ? 20 : 0);
  bench_ratio ("  depth 1, whole process", shallow.seconds, "Chordalysis", peer.seconds,
               large ? 0 : 20);
  bench_ratio ("  depth 3, whole process", deep.seconds, "Chordalysis at depth 1", peer.seconds,
               large ? 2 : 0);
}

static CsDataset *
open_table (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CsSource) source = cs_source_open (file, NULL, NULL, NULL);

  return cs_dataset_ref (cs_source_get_dataset (source));
}

static void
against_algorithm_1 (void)
{
  const char *name = "literal: depth 3 on alarm.csv";
  g_autofree char *path = bench_wants (name) ? bench_corpus ("datasets/alarm.csv") : NULL;
  if (!path)
    return;

  g_autoptr (CsDataset) dataset = open_table (path);
  double ours = bench_time (search_cb, &(Search){ dataset, "rules=paper", 0 });
  double began = bench_now ();
  g_autoptr (GArray) passes =
      plain_search (dataset, &(PlainOptions){ TRUE, 3, 8, 0.001, .seconds = 1200 * ours });

  bench_ratio (name, ours, passes ? "Algorithm 1" : "Algorithm 1, cut short after",
               bench_now () - began, 1000);
}

static void
infeasible_case (void)
{
  const char *name = "infeasible: 48 variables, η = 5, depth 10";
  g_autoptr (GArray) planted = NULL;
  int n_found = 0;

  if (!bench_wants (name))
    return;

  g_autoptr (CsDataset) dataset =
      test_planted (48, (int[]){ 3, 4, 5, 0 }, 10000, 2, NULL, &planted);
  g_autoptr (CsRun) run = test_learn (dataset, "depth=10 max-clique=5", NULL, 0);
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  for (guint i = 0; i < planted->len; i++)
    n_found += cs_graph_is_complete (graph, g_array_index (planted, CsNodes, i).nodes,
                                     g_array_index (planted, CsNodes, i).n);
  bench_report (name, "%.2f s (target 5 s); %d of 3 groups found", cs_run_get_result (run)->seconds,
                n_found);
}

/* Fiuncho goes by the extension, and tests each pair of columns against the last. It gets them five
 * times over, so that starting up counts for little. */
static void
against_fiuncho (void)
{
  const char *name = "fiuncho: triples of 1,001 variables";
  g_autofree char *path =
      bench_wants (name) ? bench_corpus ("datasets/gametes-2way-1000atts-h0.4.tsv") : NULL;
  g_autofree char *text = NULL;
  if (!path || !g_file_get_contents (path, &text, NULL, NULL))
    return;

  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_autoptr (GString) wider = g_string_new (NULL);
  for (char **line = lines; *line; line++) {
    for (int i = 0; i < 4; i++)
      g_string_append_len (wider, *line, strrchr (*line, '\t') + 1 - *line);
    g_string_append_printf (wider, "%s\n", *line);
  }

  g_autofree char *raw = test_scratch_path ("gametes.raw", wider->str);
  g_autofree char *ranking = test_scratch_path ("ranking.txt", NULL);
  g_auto (BenchProcess) peer = bench_peer ("FIUNCHO", "-t", "1", "-o", "2", raw, ranking, NULL);
  g_auto (BenchProcess) one = bench_cli ("learn", path, "--json", "--threads=1", NULL);
  g_auto (BenchProcess) two = bench_cli ("learn", path, "--json", "--threads=2", NULL);
  gboolean found =
      two.output && strstr (two.output, "[\"P1\",\"P2\"],[\"P1\",\"target\"],[\"P2\",\"target\"]");

  bench_report (name, "%.2f s on two threads; %.0f MiB (target 300); group %s", two.seconds,
                two.peak_mib, found ? "found" : "MISSED");
  bench_ratio ("  one table on one core", one.seconds / (1001.0 * 1000 * 999 / 6), "Fiuncho",
               peer.seconds / (5000.0 * 4999 / 2), 2);
  bench_ratio ("  two threads", two.seconds, "one thread", one.seconds, 1.8);
}

#define N_BINARY 200
#define N_BINARY_WORDS 1568 /* 100,352 rows */

/* One AND and popcount sweep for each triple, with the first two members combined beforehand. */
static void
bare_loop_cb (gpointer data)
{
  const guint64 *bits = data;
  const CsKernel *kernel = cs_kernel_choose ();
  const guint64 *columns[N_BINARY];
  _Alignas(64) guint64 mask[CS_KERNEL_BLOCK];
  guint32 counts[N_BINARY] = { 0 };

  for (gsize v = 0; v < N_BINARY; v++)
    columns[v] = bits + v * N_BINARY_WORDS;
  for (int a = 0; a < N_BINARY; a++)
    for (int b = a + 1; b < N_BINARY; b++)
      for (int offset = 0; offset < N_BINARY_WORDS; offset += CS_KERNEL_BLOCK) {
        int n_words = MIN (CS_KERNEL_BLOCK, N_BINARY_WORDS - offset);

        kernel->intersect (columns[a] + offset, columns[b] + offset, n_words, mask);
        kernel->cross ((const guint64 *[]){ mask }, 1, columns + b + 1, N_BINARY - b - 1, offset,
                       n_words, (guint32 *[]){ counts });
      }
}

static void
against_hardware (void)
{
  const char *name = "hardware: binary triples, 100,000 rows";
  CsRandom random = cs_random_init (1, 0);

  if (!bench_wants (name))
    return;

  g_autoptr (CsDataset) dataset = test_noise (&random, N_BINARY, 2, 100000);
  guint64 *bits = g_aligned_alloc ((gsize) N_BINARY * N_BINARY_WORDS, sizeof *bits, 64);
  for (gsize w = 0; w < (gsize) N_BINARY * N_BINARY_WORDS; w++)
    bits[w] = cs_random_next (&random);
  bench_ratio (name, bench_time (search_cb, &(Search){ dataset, "", 1 }), "bare AND+popcount",
               bench_time (bare_loop_cb, bits), 0.5);
  g_aligned_free (bits);
}

static void
check_estimate (const char *network, gsize n_rows, const char *options)
{
  g_autofree char *name =
      g_strdup_printf ("estimate: %s, %zu rows, %s", network ? network : "noise", n_rows, options);
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) dataset = !bench_wants (name) ? NULL
                                  : network           ? sample (network, n_rows)
                                                      : test_noise (&random, 60, 3, n_rows);
  if (!dataset)
    return;

  g_autoptr (CsSettings) settings = test_settings (options);
  double estimate = cs_lookahead_estimate (settings, dataset, NULL).seconds;
  double seconds = bench_time (search_cb, &(Search){ dataset, options, 0 });
  bench_report (name, "%.3g s; estimated %.3g s; %.2f×%s", seconds, estimate, estimate / seconds,
                fabs (log (estimate / seconds)) > log (3) ? " (MISSED)" : "");
}

int
main (int argc, char **argv)
{
  static const char *const networks[] = { "alarm",      "hepar2", "win95pts",
                                          "hailfinder", "andes",  "pigs" };

  bench_init (&argc, &argv);
  bench_report ("kernel", "%s, %u processors", cs_kernel_choose ()->name, g_get_num_processors ());
  against_chordalysis ("alarm", 10000, FALSE);
  against_chordalysis ("andes", 10000, TRUE);
  against_chordalysis ("pigs", 10000, TRUE);
  infeasible_case ();
  against_hardware ();
  for (gsize i = 0; i < G_N_ELEMENTS (networks); i++) {
    check_estimate (networks[i], 10000, "depth=1");
    check_estimate (networks[i], 10000, "depth=3");
  }
  check_estimate ("alarm", 10000, "depth=6");
  check_estimate ("insurance", 50000, "depth=6");
  check_estimate ("child", 5000, "depth=10");
  check_estimate ("water", 3000, "depth=10");
  check_estimate ("andes", 1000, "depth=3");
  check_estimate ("hepar2", 1000, "depth=6");
  check_estimate ("alarm", 300000, "depth=3");
  check_estimate (NULL, 2000, "depth=3");
  check_estimate (NULL, 2000, "depth=6");
  if (!bench_quick ()) {
    against_algorithm_1 ();
    against_fiuncho ();
    against_chordalysis ("alarm", 1000000, FALSE);
  }
  return 0;
}
