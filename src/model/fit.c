#include "model/fit.h"

#include "graph/chordal.h"
#include "graph/dag.h"

void
cs_factor_estimate (CsFactor *factor, const CsDomain *domain, double prior)
{
  for (gsize cell = 0; cell < factor->n_cells; cell++)
    factor->values[cell] += prior / factor->n_cells;
  cs_factor_normalise (factor, domain->variables[factor->vars[factor->n_vars - 1]].n_states);
}

static CsFactor *
fit_family (const CsCounter *counter, const CsGraph *dag, int child, double prior, GError **error)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  const guint64 *parents = cs_graph_parents (dag, child);
  g_autofree int *family = g_new (int, cs_bits_count (parents, dag->n_words) + 1);
  int n = 0;

  CS_BITS_FOREACH (parent, parents, dag->n_words)
    family[n++] = parent;
  family[n++] = child;

  CsFactor *factor = cs_factor_new (domain, family, n, error);
  if (!factor)
    return NULL;

  g_autofree guint32 *counts = g_new (guint32, factor->n_cells);
  cs_counter_table (counter, family, n, counts);
  for (gsize cell = 0; cell < factor->n_cells; cell++)
    factor->values[cell] = counts[cell];
  cs_factor_estimate (factor, domain, prior);
  return factor;
}

CsGraph *
cs_graph_fitted_dag (const CsGraph *graph, const CsDomain *domain)
{
  if (cs_graph_has_arcs (graph))
    return cs_graph_extend_to_dag (graph);

  g_autoptr (CsJunctionForest) forest = cs_graph_cliques (graph, domain);
  CsGraph *dag = cs_graph_new (graph->n_nodes);
  for (int c = 0; c < forest->n_cliques; c++) {
    const CsClique *clique = &forest->cliques[c];

    for (int i = 0; i < clique->members.n; i++) {
      int child = clique->members.nodes[i];

      if (cs_nodes_contain (clique->sepset, child))
        continue;
      for (int j = 0; j < clique->members.n; j++)
        if (j < i || cs_nodes_contain (clique->sepset, clique->members.nodes[j]))
          cs_graph_add_arc (dag, clique->members.nodes[j], child);
    }
  }
  return dag;
}

CsNetwork *
cs_network_fit (const CsCounter *counter, const CsGraph *graph, double prior, GError **error)
{
  CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  g_autoptr (CsGraph) dag = cs_graph_fitted_dag (graph, domain);
  g_autoptr (CsNetwork) network = cs_network_new (CS_NETWORK_BAYES, NULL, domain);

  for (int v = 0; v < domain->n_variables; v++) {
    CsFactor *factor = fit_family (counter, dag, v, prior, error);

    if (!factor)
      return NULL;
    g_ptr_array_add (network->factors, factor);
  }
  return g_steal_pointer (&network);
}
