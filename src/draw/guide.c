#include "draw/guide.h"

#include "model/compare.h"

#define MAX_EDGES_PER_NODE 15

CsGraph *
cs_guide_from_run (const CsRun *run)
{
  g_autoptr (CsGraph) graph = cs_run_graph (run);

  if (graph->n_edges > MAX_EDGES_PER_NODE * graph->n_nodes)
    return cs_graph_new (graph->n_nodes);
  return g_steal_pointer (&graph);
}

CsGraph *
cs_guide_from_control (const CsNetwork *control, const CsDomain *domain)
{
  g_auto (CsNodes) shared = cs_domain_shared (domain, control->domain);

  return 10 * shared.n >= 9 * domain->n_variables ? cs_network_graph_over (control, domain, TRUE)
                                                  : NULL;
}

gboolean
cs_guide_serves (const CsGraph *guide, const CsGraph *graph)
{
  int n_unforeseen = 0;

  if (guide->n_nodes != graph->n_nodes)
    return FALSE;
  for (int v = 0; v < graph->n_nodes; v++)
    CS_NEIGHBOURS_FOREACH (other, graph, v) {
      if (cs_bits_count (cs_graph_neighbours (guide, v), guide->n_words) == 0)
        return FALSE;
      n_unforeseen += v < other && !cs_graph_adjacent (guide, v, other);
    }
  return 3 * n_unforeseen <= graph->n_edges;
}
