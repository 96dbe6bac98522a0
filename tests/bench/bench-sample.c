/* Sampling, cross entropy and inference on known networks, beside bnlearn and pyAgrum. */
#include "bench.h"
#include "formats/formats.h"
#include "model/cross-entropy.h"
#include "model/fit.h"
#include "model/query.h"
#include "model/sample.h"
#include "support/files.h"

/* Each script takes its files as arguments, and prints its own time without that of loading. */
static const char rbn_script[] =
    "a <- commandArgs(TRUE); n <- bnlearn::read.bif(a[1]); rows <- as.integer(a[2]);"
    "cat('seconds', min(replicate(3, system.time(bnlearn::rbn(n, rows))[['elapsed']])))";
static const char query_script[] = "import sys, time, pyagrum\n"
                                   "n = pyagrum.loadBN(sys.argv[1])\n"
                                   "start = time.perf_counter()\n"
                                   "engine = pyagrum.LazyPropagation(n)\n"
                                   "for v in n.nodes(): engine.posterior(v)\n"
                                   "print('seconds', time.perf_counter() - start)";

typedef struct {
  CsNetwork *network;
  CsNetwork *fitted;
  gsize n_rows;
  CsCrossEntropy cross_entropy;
} Work;

static char *
write_network (CsNetwork *network, const char *name)
{
  char *path = test_scratch_path (name, NULL);

  g_assert_true (cs_network_write (network, path, NULL, NULL));
  return path;
}

static void
sample (gpointer data)
{
  const Work *work = data;

  cs_dataset_unref (cs_network_sample (work->network, work->n_rows, 1, NULL, NULL));
}

static void
time_sampling (const char *name, CsNetwork *network)
{
  Work work = { network,
                .n_rows = bench_quick () || network->domain->n_variables > 100 ? 100000 : 1000000 };
  g_autofree char *path = write_network (network, "control.bif");
  g_autofree char *rows = g_strdup_printf ("%zu", work.n_rows);
  g_autofree char *title = g_strdup_printf ("%s, %s rows, one thread", name, rows);
  g_auto (BenchProcess) peer = bench_peer ("RSCRIPT", "-e", rbn_script, path, rows, NULL);

  bench_ratio (title, bench_time (sample, &work), "bnlearn rbn", bench_number (&peer, "seconds"),
               3);
}

static void
compare (gpointer data)
{
  Work *work = data;
  g_autoptr (CsReference) reference = cs_reference_new (work->network);

  g_assert_true (
      cs_reference_cross_entropy (reference, work->fitted, NULL, &work->cross_entropy, NULL));
}

/* Against the network's own graph, fitted to 10,000 cases. */
static void
time_cross_entropy (const char *name, CsNetwork *network)
{
  g_autoptr (CsDataset) dataset =
      cs_network_sample (network, CS_DEFAULT_SAMPLE_ROWS, 1, NULL, NULL);
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  g_autoptr (CsGraph) graph = cs_network_graph (network);
  g_autoptr (CsNetwork) fitted = cs_network_fit (counter, graph, CS_DEFAULT_PRIOR, NULL);
  Work work = { network, fitted };
  double seconds = bench_time (compare, &work);

  bench_report (name, "%.3g s for %.6f nats, %s", seconds, work.cross_entropy.value,
                work.cross_entropy.estimated ? "estimated" : "exact");
}

static void
query (gpointer network)
{
  g_autoptr (CsEvidence) evidence = cs_evidence_new ();
  g_autoptr (CsPosterior) posterior = cs_network_query (network, evidence, NULL);

  g_assert_nonnull (posterior);
}

static void
time_query (const char *name, CsNetwork *network)
{
  g_autofree char *path = write_network (network, "control.bif");
  g_auto (BenchProcess) peer = bench_peer ("PYTHON", "-c", query_script, path, NULL);

  bench_ratio (name, bench_time (query, network), "pyAgrum", bench_number (&peer, "seconds"), 0);
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *title;
    void (*time) (const char *name, CsNetwork *network);
  } topics[] = { { "sample", time_sampling },
                 { "cross entropy", time_cross_entropy },
                 { "every marginal", time_query } };
  static const char *const networks[] = { "alarm", "hepar2", "andes", "pigs", "link" };

  bench_init (&argc, &argv);
  for (gsize t = 0; t < G_N_ELEMENTS (topics); t++)
    for (gsize n = 0; n < G_N_ELEMENTS (networks); n++) {
      g_autofree char *name = g_strdup_printf ("%s: %s", topics[t].title, networks[n]);
      g_autoptr (CsNetwork) network = bench_wants (name) ? bench_network (networks[n]) : NULL;

      if (network)
        topics[t].time (name, network);
    }
  return 0;
}
