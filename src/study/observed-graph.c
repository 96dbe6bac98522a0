#include "study/observed-graph.h"

#include "model/compare.h"

CsGraph *
cs_run_observed_graph (const CsRun *run, CsGraph *graph)
{
  const CsDomain *observed = cs_run_get_dataset (run)->domain;
  g_autoptr (CsGraph) whole = graph;
  g_autofree int *nodes = cs_domain_match (observed, cs_run_get_start (run)->domain);

  return cs_graph_induce (whole, nodes, observed->n_variables);
}
