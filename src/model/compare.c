#include "model/compare.h"

#include "graph/dag.h"
#include "model/fit.h"
#include "model/separation.h"

#include <math.h>

int *
cs_domain_match (const CsDomain *domain, const CsDomain *other)
{
  int *match = g_new (int, domain->n_variables + 1);

  for (int v = 0; v < domain->n_variables; v++) {
    int found = cs_domain_find (other, domain->variables[v].name);

    match[v] =
        found < 0 || domain->variables[v].hidden || other->variables[found].hidden ? -1 : found;
  }
  return match;
}

CsNodes
cs_domain_shared (const CsDomain *domain, const CsDomain *other)
{
  CsNodes shared = { 0, cs_domain_match (domain, other) };

  for (int v = 0; v < domain->n_variables; v++)
    if (shared.nodes[v] >= 0)
      shared.nodes[shared.n++] = v;
  return shared;
}

int *
cs_variable_match (const CsVariable *variable, const CsVariable *other)
{
  int *match = g_new (int, variable->n_states);

  for (int s = 0; s < variable->n_states; s++)
    match[s] = s < other->n_states && g_str_equal (variable->states[s], other->states[s])
                   ? s
                   : cs_variable_find_state (other, variable->states[s]);
  return match;
}

CsGraph *
cs_network_graph_over (const CsNetwork *network, const CsDomain *domain, gboolean moral)
{
  g_autoptr (CsGraph) graph = moral ? cs_network_moral_graph (network) : cs_network_graph (network);
  g_autofree int *match = cs_domain_match (domain, network->domain);

  return cs_graph_induce (graph, match, domain->n_variables);
}

CsGraph *
cs_network_plain_graph (const CsNetwork *network)
{
  g_autoptr (CsGraph) graph = cs_network_graph (network);
  g_autoptr (CsGraph) moral = cs_network_moral_graph (network);

  return moral->n_edges == graph->n_edges ? g_steal_pointer (&moral) : g_steal_pointer (&graph);
}

CsGraph *
cs_graph_settle (const CsGraph *graph, gboolean directed)
{
  if (directed || cs_graph_has_arcs (graph))
    return cs_graph_extend_to_dag (graph);
  return cs_graph_copy (graph);
}

static CsGraph *
as_compared (const CsGraph *settled, const int *nodes, int n, gboolean directed)
{
  g_autoptr (CsGraph) whole =
      directed ? cs_graph_equivalence_class (settled) : cs_graph_moralise (settled);

  return cs_graph_induce (whole, nodes, n);
}

/* Whether the control separates each variable from the others given its neighbours or, in a DAG,
 * from those before it given its parents. Those statements imply all that the graph makes. */
static gboolean
is_i_map (const CsGraph *learned, const CsGraph *control, const int *match)
{
  gboolean directed = cs_graph_has_arcs (learned);
  g_autofree int *order = cs_graph_topological_order (learned);
  g_autofree int *given = g_new (int, learned->n_nodes);
  g_autoptr (CsSeparation) separation = cs_separation_new (control);

  for (int i = 0; i < learned->n_nodes; i++) {
    int v = order[i];
    int n_given = 0;

    if (match[v] < 0)
      continue;
    CS_NEIGHBOURS_FOREACH (other, learned, v)
      if (match[other] >= 0 && !cs_graph_has_arc (learned, v, other))
        given[n_given++] = match[other];

    const guint64 *reached = cs_separation_reach (separation, match[v], given, n_given);
    for (int j = 0; j < (directed ? i : learned->n_nodes); j++)
      if (match[order[j]] >= 0 && cs_bits_has (reached, match[order[j]]))
        return FALSE;
  }
  return TRUE;
}

static void
list_differences (CsComparison *comparison)
{
  const CsGraph *learned = comparison->learned;
  const CsGraph *control = comparison->control;
  g_autofree CsEdge *learned_edges = cs_graph_edges (learned);
  g_autofree CsEdge *control_edges = cs_graph_edges (control);

  for (const CsEdge *edge = learned_edges; edge != learned_edges + learned->n_edges; edge++)
    if (!cs_graph_adjacent (control, edge->a, edge->b))
      g_array_append_val (comparison->extra, *edge);
    else if (!cs_graph_has_edge (control, *edge))
      g_array_append_val (comparison->misdirected, *edge);
  for (int e = 0; e < control->n_edges; e++)
    if (!cs_graph_adjacent (learned, control_edges[e].a, control_edges[e].b))
      g_array_append_val (comparison->missing, control_edges[e]);
}

CsComparison *
cs_compare_graphs (const CsGraph *learned, const CsDomain *learned_domain, const CsGraph *control,
                   const CsDomain *control_domain, gboolean directed)
{
  int n = learned_domain->n_variables;
  g_autofree int *match = cs_domain_match (learned_domain, control_domain);
  g_autofree int *shared = g_new (int, n + 1);
  g_autoptr (CsGraph) ours = cs_graph_settle (learned, directed);
  g_autoptr (CsGraph) theirs = cs_graph_settle (control, directed);
  CsComparison *comparison = g_new0 (CsComparison, 1);

  for (int v = 0; v < n; v++)
    shared[v] = match[v] < 0 ? -1 : v;
  comparison->directed = directed;
  comparison->learned = as_compared (ours, shared, n, directed);
  comparison->control = as_compared (theirs, match, n, directed);
  comparison->missing = g_array_new (FALSE, FALSE, sizeof (CsEdge));
  comparison->extra = g_array_new (FALSE, FALSE, sizeof (CsEdge));
  comparison->misdirected = g_array_new (FALSE, FALSE, sizeof (CsEdge));
  list_differences (comparison);

  double n_right = comparison->learned->n_edges - comparison->extra->len;
  comparison->precision =
      comparison->learned->n_edges ? n_right / comparison->learned->n_edges : NAN;
  comparison->recall = comparison->control->n_edges ? n_right / comparison->control->n_edges : NAN;
  comparison->distance =
      (int) (comparison->missing->len + comparison->extra->len + comparison->misdirected->len);
  comparison->i_map = is_i_map (ours, theirs, match);
  return comparison;
}

void
cs_comparison_free (CsComparison *comparison)
{
  if (!comparison)
    return;
  cs_graph_free (comparison->learned);
  cs_graph_free (comparison->control);
  g_array_unref (comparison->missing);
  g_array_unref (comparison->extra);
  g_array_unref (comparison->misdirected);
  g_free (comparison);
}

CsComplexity
cs_graph_complexity (const CsGraph *graph, const CsDomain *domain)
{
  g_autoptr (CsGraph) dag = cs_graph_fitted_dag (graph, domain);
  g_autoptr (CsGraph) moral = cs_graph_moralise (dag);
  g_autoptr (CsJunctionForest) forest = cs_graph_cliques (moral, domain);
  CsComplexity complexity = { graph->n_edges, cs_junction_forest_largest_clique (forest), 0 };

  for (int v = 0; v < dag->n_nodes; v++) {
    g_auto (CsNodes) parents = cs_nodes_from_bits (cs_graph_parents (dag, v), dag->n_words);

    complexity.parameters +=
        (domain->variables[v].n_states - 1) * cs_domain_cells (domain, parents.nodes, parents.n);
  }
  return complexity;
}
