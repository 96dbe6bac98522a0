/* What the lookahead search finds on standard networks: their moral graphs, and planted groups. */
#include "bench/bench.h"
#include "learn/scan.h"
#include "model/compare.h"
#include "model/sample.h"
#include "support/learning.h"

#include <math.h>

#define N_ROWS 10000

static double
f1 (const CsGraph *graph, CsNetwork *network)
{
  g_autoptr (CsGraph) moral = cs_network_moral_graph (network);
  g_autoptr (CsComparison) comparison =
      cs_compare_graphs (graph, network->domain, moral, network->domain, FALSE);

  return 2 / (1 / comparison->precision + 1 / comparison->recall);
}

static double
our_f1 (CsDataset *dataset, const char *options, CsNetwork *network)
{
  g_autoptr (CsRun) run = test_learn (dataset, options, NULL, 0);
  g_autoptr (CsGraph) graph = cs_run_graph (run);

  return f1 (graph, network);
}

static double
peer_f1 (const char *path, const char *variant, CsNetwork *network)
{
  g_auto (BenchProcess) peer = bench_peer ("CHORDALYSIS", path, variant, NULL);
  g_auto (GStrv) words = g_strsplit_set (peer.output ? peer.output : "", " \n", -1);
  g_autoptr (CsGraph) graph = cs_graph_new (network->domain->n_variables);

  for (char **word = words; word[0] && word[1] && word[2]; word++)
    if (g_str_equal (*word, "link"))
      cs_graph_add_link (graph, cs_domain_find (network->domain, word[1]),
                         cs_domain_find (network->domain, word[2]));
  return peer.output ? f1 (graph, network) : NAN;
}

static void
measure_links (const char *title, CsNetwork *network, gboolean with_peer)
{
  static const char *const options[] = { "depth=1", "bridge=no", "" };
  static const char *const variants[] = { "bic", "smt", "qnml" };
  g_autofree char *name = g_strconcat ("links: ", title, NULL);
  int n_samples = bench_quick () ? 1 : 5;
  double ours[3] = { 0 };
  double theirs[3] = { 0 };

  if (!bench_wants (name))
    return;
  for (int seed = 1; seed <= n_samples; seed++) {
    g_autoptr (CsDataset) dataset = cs_network_sample (network, N_ROWS, seed, NULL, NULL);
    g_autofree char *path = with_peer ? bench_write (dataset, title) : NULL;

    for (int i = 0; i < 3; i++) {
      ours[i] += our_f1 (dataset, options[i], network) / n_samples;
      theirs[i] +=
          path && !isnan (theirs[0]) ? peer_f1 (path, variants[i], network) / n_samples : NAN;
    }
  }
  bench_report (name, "F1 %.3f at depth 1, %.3f at depth 3 (%.3f unbridged); Chordalysis %.3f",
                ours[0], ours[2], ours[1], fmax (theirs[0], fmax (theirs[1], theirs[2])));
}

static gboolean
is_linked (CsDataset *dataset, const char *options, const int *group)
{
  g_autoptr (CsRun) run = test_learn (dataset, options, NULL, 0);
  g_autoptr (CsGraph) graph = cs_run_graph (run);

  return cs_graph_is_complete (graph, group, 3);
}

static void
measure_parities (const char *title, CsNetwork *network)
{
  g_autofree char *name = g_strconcat ("parities: ", title, NULL);
  int n_planted = 0, n_ranked = 0, n_bridged = 0, n_plain = 0;

  if (!bench_wants (name))
    return;
  for (int seed = 1; seed <= (bench_quick () ? 5 : 30); seed++) {
    CsRandom random = cs_random_init (seed, 0);
    g_autoptr (CsDataset) sample = cs_network_sample (network, N_ROWS, seed, NULL, NULL);
    int group[3];
    g_autoptr (CsDataset) dataset = test_add_parity_child (sample, &random, group);
    if (!dataset)
      continue;

    g_autoptr (GArray) groups =
        cs_scan (dataset, &(CsScanOptions){ .order = 3, .alpha = 0.05, .with = group[2] }, NULL);
    for (guint i = 0; i < MIN (groups->len, 3); i++)
      n_ranked +=
          cs_nodes_compare (g_array_index (groups, CsGroup, i).members, (CsNodes){ 3, group }) == 0;
    n_planted++;
    n_bridged += is_linked (dataset, "", group);
    n_plain += is_linked (dataset, "bridge=no", group);
  }
  bench_report (name, "of %d: %d in the scan's first three, %d linked, %d without bridging",
                n_planted, n_ranked, n_bridged, n_plain);
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "alarm", "insurance",  "hepar2", "win95pts",
                                       "child", "hailfinder", "andes",  "pigs" };

  bench_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (CsNetwork) network = bench_network (names[i]);

    if (network)
      measure_links (names[i], network, i < 4);
    if (network && network->domain->n_variables < 300)
      measure_parities (names[i], network);
  }
  return 0;
}
