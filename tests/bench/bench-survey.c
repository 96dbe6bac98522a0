/* Structural EM, model averaging and mixtures of trees. Times are of the processor, on one thread.
 */
#include "bench.h"
#include "formats/formats.h"
#include "model/compare.h"
#include "model/gaps.h"
#include "model/sample.h"
#include "study/complete.h"
#include "support/files.h"
#include "support/learning.h"
#include "support/planted.h"

#include <time.h>

static const char peer_script[] = "library(bnlearn); a <- commandArgs(TRUE);"
                                  "d <- read.csv(a[1], colClasses = 'factor', na.strings = '?');"
                                  "t <- system.time(g <- structural.em(d))[['user.self']];"
                                  "cat('seconds', t, 'shd', shd(g, bn.net(read.bif(a[2]))))";

static double
seconds_since (clock_t began)
{
  return (double) (clock () - began) / CLOCKS_PER_SEC;
}

static CsRun *
timed_learn (CsDataset *dataset, const char *options, double *seconds)
{
  clock_t began = clock ();
  CsRun *run = test_learn (dataset, options, NULL, 1);

  *seconds = seconds_since (began);
  return run;
}

static void
race_bnlearn (const char *title, CsNetwork *network, CsDataset *dataset, double seconds)
{
  g_autofree char *data = bench_write (dataset, "gaps.csv");
  g_autofree char *control = test_scratch_path ("control.bif", NULL);

  g_assert_true (cs_network_write (network, control, NULL, NULL));

  g_auto (BenchProcess) peer = bench_peer ("RSCRIPT", "-e", peer_script, data, control, NULL);
  bench_ratio (title, seconds, "bnlearn structural.em", bench_number (&peer, "seconds"), 20);
  if (peer.output)
    bench_report (title, "bnlearn: SHD %.0f", bench_number (&peer, "shd"));
}

static void
bench_em (const char *name, gsize n_rows, double share, gboolean race)
{
  g_autofree char *title =
      g_strdup_printf ("structural-em %s, %zu rows, %.0f%% missing", name, n_rows, 100 * share);
  g_autoptr (CsNetwork) network = bench_wants (title) ? bench_network (name) : NULL;

  if (!network)
    return;

  g_autoptr (CsDataset) sample = cs_network_sample (network, n_rows, 1, NULL, NULL);
  g_autoptr (CsDataset) dataset = cs_dataset_with_gaps (sample, share, 1);
  double seconds;
  g_autoptr (CsRun) run = timed_learn (dataset, "method=structural-em", &seconds);
  g_autoptr (CsGraph) learned = cs_run_graph (run);
  g_autoptr (CsGraph) truth = cs_network_graph (network);
  g_autoptr (CsComparison) comparison =
      cs_compare_graphs (learned, dataset->domain, truth, network->domain, TRUE);

  clock_t began = clock ();
  g_autoptr (CsCompletion) completion = cs_run_complete (run, NULL, NULL);
  double completing = seconds_since (began);
  double n_wrong = 0;
  for (int v = 0; v < sample->domain->n_variables; v++)
    for (gsize row = 0; row < n_rows; row++)
      n_wrong += completion->dataset->columns[v][row] != sample->columns[v][row];
  bench_report (title, "%.2f s, SHD %d; completed in %.3f s, %.1f%% right", seconds,
                comparison->distance, completing,
                100 - 100 * n_wrong / (double) completion->n_values);
  if (race)
    race_bnlearn (title, network, dataset, seconds);
}

static void
bench_mcmc (const char *name, gsize n_rows)
{
  g_autofree char *title = g_strdup_printf ("mcmc %s, %zu rows", name, n_rows);
  g_autoptr (CsNetwork) network = bench_wants (title) ? bench_network (name) : NULL;

  if (!network)
    return;

  g_autoptr (CsDataset) sample = cs_network_sample (network, n_rows, 1, NULL, NULL);
  double seconds;
  g_autoptr (CsRun) run = timed_learn (sample, "method=mcmc", &seconds);
  g_autoptr (CsGraph) links = cs_run_graph (run);
  g_autoptr (CsGraph) truth = cs_network_graph (network);
  g_autofree CsEdge *edges = cs_graph_edges (links);
  int n_true = 0;
  for (int i = 0; i < links->n_edges; i++)
    n_true += cs_graph_adjacent (truth, edges[i].a, edges[i].b);
  bench_report (title, "%.2f s, %d of %d links and %d extra, chains %s", seconds, n_true,
                truth->n_edges, links->n_edges - n_true,
                cs_run_get_result (run)->notices->len ? "disagree" : "agree");
}

static void
bench_mixture (int n_variables, int n_states, gsize n_rows, int n_seeds)
{
  g_autofree char *title = g_strdup_printf ("tree-mixture, %d variables of %d states, %zu rows",
                                            n_variables, n_states, n_rows);
  double total = 0;
  int n_recovered = 0;

  if (!bench_wants (title))
    return;
  for (int seed = 100; seed < 100 + n_seeds; seed++) {
    g_autoptr (CsComponents) planted =
        test_plant_trees (n_variables, n_states, (double[]){ 0.5, 0.3, 0.2 }, 3, seed);
    g_autoptr (CsDataset) sample = test_sample_trees (planted, n_rows, seed);
    double seconds;
    g_autoptr (CsRun) run = timed_learn (sample, "method=tree-mixture", &seconds);

    total += seconds;
    n_recovered += test_trees_recovered (run, planted, 0.03);
  }
  bench_report (title, "%.2f s; three trees recovered in %d of %d", total / n_seeds, n_recovered,
                n_seeds);
}

int
main (int argc, char **argv)
{
  bench_init (&argc, &argv);

  int n_seeds = bench_quick () ? 2 : 20;
  bench_em ("asia", 1000, 0.1, FALSE);
  bench_em ("alarm", 5000, 0.1, !bench_quick ());
  bench_mcmc ("asia", 1000);
  bench_mcmc ("alarm", 10000);
  bench_mixture (8, 2, 10000, n_seeds);
  bench_mixture (12, 2, 5000, n_seeds);
  bench_mixture (10, 3, 5000, n_seeds);
  if (bench_quick ())
    return 0;
  bench_em ("alarm", 5000, 0.4, FALSE);
  bench_em ("alarm", 200000, 0.1, FALSE);
  bench_em ("andes", 5000, 0.1, FALSE);
  bench_mcmc ("hepar2", 10000);
  bench_mcmc ("andes", 10000);
  bench_mixture (30, 4, 5000, 3);
  bench_mixture (100, 2, 100000, 1);
  return 0;
}
