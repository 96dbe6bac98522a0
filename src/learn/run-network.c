#include "learn/run-network.h"

#include "model/compare.h"
#include "model/em/refit.h"
#include "model/fit.h"
#include "model/mixture.h"

/* With any missing value as a state. */
static CsNetwork *
network_at (const CsRun *run, int position, const CsCounter *counter, CsJob *job, GError **error)
{
  const CsResult *result = cs_run_get_result (run);
  CsDataset *dataset = cs_run_get_dataset (run);

  if (result && position == cs_run_n_passes (run) && result->networks->len > 0)
    return cs_network_mix (result->networks, result->weights, error);

  g_autoptr (CsCounter) own_counter = counter ? NULL : cs_counter_new (dataset, job);
  if (!cs_job_check (job, error))
    return NULL;

  g_autoptr (CsGraph) whole = cs_run_graph_at (run, position);
  g_auto (CsNodes) columns = cs_domain_shared (cs_run_get_start (run)->domain, dataset->domain);
  g_autoptr (CsGraph) graph = cs_graph_induce (whole, columns.nodes, columns.n);
  gboolean directed = cs_run_get_settings (run)->learner->directed;
  CsNetwork *network =
      cs_network_fit (counter ? counter : own_counter, graph, CS_DEFAULT_PRIOR, error);

  if (network && !directed && !cs_graph_has_arcs (graph)) {
    network->kind = CS_NETWORK_MARKOV;
    network->normalised = TRUE;
  }
  return network;
}

CsNetwork *
cs_run_network_at (const CsRun *run, int position, const CsCounter *counter, CsJob *job,
                   GError **error)
{
  CsDataset *dataset = cs_run_get_dataset (run);
  g_autoptr (CsNetwork) network = network_at (run, position, counter, job, error);

  if (network && dataset->estimate_missing)
    return cs_network_refit_by_em (network, dataset, job, error);
  return g_steal_pointer (&network);
}

CsGraph *
cs_run_network_graph_at (const CsRun *run, int position)
{
  const CsResult *result = cs_run_get_result (run);

  if (result && position == cs_run_n_passes (run) && result->link_probabilities &&
      result->networks->len == 1)
    return cs_network_graph (result->networks->pdata[0]);
  return cs_run_graph_at (run, position);
}
