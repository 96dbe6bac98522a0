#include "model/eliminate.h"

#include "graph/dag.h"

#include <math.h>

#define MAX_CELLS (1 << 20)

/* The factors that matter. In a Bayesian network those are the tables of the kept variables and
 * their ancestors, since all others sum to 1. */
static gboolean *
find_relevant (const CsNetwork *network, const int *match)
{
  gboolean *relevant = g_new (gboolean, network->factors->len);

  for (guint f = 0; f < network->factors->len; f++)
    relevant[f] = network->kind == CS_NETWORK_MARKOV || match[f] >= 0;
  if (network->kind == CS_NETWORK_MARKOV)
    return relevant;

  g_autoptr (CsGraph) dag = cs_network_graph (network);
  g_autofree int *order = cs_graph_topological_order (dag);
  for (int i = dag->n_nodes - 1; i >= 0; i--) {
    const CsFactor *factor = cs_network_factor (network, order[i]);

    for (int j = 0; relevant[order[i]] && j < factor->n_vars; j++)
      relevant[factor->vars[j]] = TRUE;
  }
  return relevant;
}

static double
cells_around (const CsGraph *graph, const CsDomain *domain, int v)
{
  double cells = domain->variables[v].n_states;

  CS_NEIGHBOURS_FOREACH (other, graph, v)
    cells *= domain->variables[other].n_states;
  return cells;
}

static void
sum_out (GPtrArray *factors, CsGraph *graph, const CsDomain *domain, int v)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_auto (CsNodes) rest = cs_nodes_from_bits (cs_graph_neighbours (graph, v), graph->n_words);

  for (int f = (int) factors->len - 1; f >= 0; f--)
    if (cs_factor_find (factors->pdata[f], v) >= 0)
      g_ptr_array_add (taken, g_ptr_array_steal_index_fast (factors, f));
  g_ptr_array_add (factors, cs_factor_combine (domain, (const CsFactor *const *) taken->pdata,
                                               taken->len, rest.nodes, rest.n, NULL));
  cs_graph_complete (graph, rest.nodes, rest.n);
  for (int i = 0; i < rest.n; i++)
    cs_graph_remove (graph, v, rest.nodes[i]);
}

GPtrArray *
cs_network_eliminate (const CsNetwork *network, const int *match)
{
  const CsDomain *domain = network->domain;
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autoptr (CsGraph) graph = cs_graph_new (domain->n_variables);
  g_autofree gboolean *relevant = find_relevant (network, match);
  g_autofree gboolean *left = g_new0 (gboolean, domain->n_variables);

  for (guint f = 0; f < network->factors->len; f++)
    if (relevant[f]) {
      const CsFactor *factor = cs_network_factor (network, f);

      g_ptr_array_add (factors, cs_factor_copy (factor));
      cs_graph_complete (graph, factor->vars, factor->n_vars);
      for (int i = 0; i < factor->n_vars; i++)
        left[factor->vars[i]] = TRUE;
    }

  for (;;) {
    double least = INFINITY;
    int next = -1;

    for (int v = 0; v < domain->n_variables; v++)
      if (left[v] && match[v] < 0 && (next < 0 || cells_around (graph, domain, v) < least)) {
        least = cells_around (graph, domain, v);
        next = v;
      }
    if (next < 0)
      return g_steal_pointer (&factors);
    if (least > MAX_CELLS)
      return NULL;
    sum_out (factors, graph, domain, next);
    left[next] = FALSE;
  }
}
