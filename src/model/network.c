#include "model/network.h"

#include "graph/dag.h"

#include <math.h>

#define ROW_TOLERANCE 1e-9

CsNetwork *
cs_network_new (CsNetworkKind kind, const char *name, CsDomain *domain)
{
  CsNetwork *network = g_atomic_rc_box_new0 (CsNetwork);

  network->kind = kind;
  network->name = g_strdup (name ? name : "");
  network->domain = cs_domain_ref (domain);
  network->factors = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  return network;
}

CsNetwork *
cs_network_ref (CsNetwork *network)
{
  return g_atomic_rc_box_acquire (network);
}

static void
network_clear (gpointer data)
{
  CsNetwork *network = data;

  g_free (network->name);
  cs_domain_unref (network->domain);
  g_ptr_array_unref (network->factors);
}

void
cs_network_unref (CsNetwork *network)
{
  g_atomic_rc_box_release_full (network, network_clear);
}

CsGraph *
cs_network_moral_graph (const CsNetwork *network)
{
  CsGraph *graph = cs_graph_new (network->domain->n_variables);

  for (guint f = 0; f < network->factors->len; f++)
    cs_graph_complete (graph, cs_network_factor (network, f)->vars,
                       cs_network_factor (network, f)->n_vars);
  return graph;
}

/* An arc to the last variable of each factor from each of its others. */
static CsGraph *
family_graph (const CsNetwork *network, int *n_arcs)
{
  CsGraph *graph = cs_graph_new (network->domain->n_variables);

  *n_arcs = 0;
  for (guint f = 0; f < network->factors->len; f++) {
    const CsFactor *factor = cs_network_factor (network, f);

    for (int i = 0; i < factor->n_vars - 1; i++, ++*n_arcs)
      cs_graph_add_arc (graph, factor->vars[i], factor->vars[factor->n_vars - 1]);
  }
  return graph;
}

CsGraph *
cs_network_graph (const CsNetwork *network)
{
  int n_arcs;

  if (network->kind == CS_NETWORK_MARKOV)
    return cs_network_moral_graph (network);
  return family_graph (network, &n_arcs);
}

CsJunctionForest *
cs_graph_cliques (const CsGraph *graph, const CsDomain *domain)
{
  CsJunctionForest *forest = cs_junction_forest_new (graph);

  if (forest)
    return forest;

  g_autoptr (CsGraph) chordal = cs_graph_copy (graph);
  g_autofree int *n_states = g_new (int, graph->n_nodes);
  for (int v = 0; v < graph->n_nodes; v++)
    n_states[v] = domain->variables[v].n_states;
  cs_graph_triangulate (chordal, n_states, NULL);
  return cs_junction_forest_new (chordal);
}

static gboolean
rows_sum_to_one (const CsFactor *factor, int n_states)
{
  for (gsize row = 0; row < factor->n_cells; row += n_states) {
    double sum = 0;

    for (int s = 0; s < n_states; s++)
      sum += factor->values[row + s];
    if (!(fabs (sum - 1) <= ROW_TOLERANCE))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_network_is_conditional (const CsNetwork *network)
{
  const CsDomain *domain = network->domain;
  int n_arcs;

  if ((int) network->factors->len != domain->n_variables)
    return FALSE;
  for (int v = 0; v < domain->n_variables; v++) {
    const CsFactor *factor = cs_network_factor (network, v);

    if (factor->n_vars == 0 || factor->vars[factor->n_vars - 1] != v ||
        !rows_sum_to_one (factor, domain->variables[v].n_states))
      return FALSE;
  }

  /* Two opposite arcs take one place in a graph, so they show as a shortfall. */
  g_autoptr (CsGraph) graph = family_graph (network, &n_arcs);
  g_autofree int *order = cs_graph_topological_order (graph);
  return order && graph->n_edges == n_arcs;
}
