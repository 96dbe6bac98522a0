#include "model/eliminate.h"

#include "graph/dag.h"

#include <math.h>

#define MAX_CELLS (1 << 20)

/* The kept variables and their ancestors: the tables of all others sum to 1. */
static gboolean *
find_relevant (const CsNetwork *bayes, const int *match)
{
  g_autoptr (CsGraph) dag = cs_network_graph (bayes);
  g_autofree int *order = cs_graph_topological_order (dag);
  gboolean *relevant = g_new0 (gboolean, dag->n_nodes);

  for (int i = dag->n_nodes - 1; i >= 0; i--) {
    const CsFactor *factor = cs_network_factor (bayes, order[i]);

    if (relevant[order[i]] || match[order[i]] >= 0)
      for (int j = 0; j < factor->n_vars; j++)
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
cs_network_eliminate (const CsNetwork *bayes, const int *match)
{
  const CsDomain *domain = bayes->domain;
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autoptr (CsGraph) graph = cs_graph_new (domain->n_variables);
  g_autofree gboolean *left = find_relevant (bayes, match);

  for (int v = 0; v < domain->n_variables; v++)
    if (left[v]) {
      const CsFactor *factor = cs_network_factor (bayes, v);

      g_ptr_array_add (factors, cs_factor_copy (factor));
      cs_graph_complete (graph, factor->vars, factor->n_vars);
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
