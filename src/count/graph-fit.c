#include "count/graph-fit.h"

#include "graph/chordal.h"
#include "graph/dag.h"

#include <math.h>

/* A DAG that stands for `graph`, so that every measure here is a sum over families. */
static CsGraph *
as_dag (const CsGraph *graph)
{
  if (cs_graph_has_arcs (graph))
    return cs_graph_extend_to_dag (graph);

  g_autoptr (CsGraph) chordal = cs_graph_copy (graph);
  cs_graph_triangulate (chordal, NULL, NULL);
  return cs_graph_extend_to_dag (chordal);
}

/* Writes the parents of `node` and then the node, and returns the number of parents. */
static int
list_family (const CsGraph *dag, int node, int *family)
{
  int n_parents = 0;

  CS_BITS_FOREACH (parent, cs_graph_parents (dag, node), dag->n_words)
    family[n_parents++] = parent;
  family[n_parents] = node;
  return n_parents;
}

double
cs_graph_entropy (CsCounter *counter, const CsGraph *graph)
{
  g_autoptr (CsGraph) dag = as_dag (graph);
  g_autofree int *family = g_new (int, dag->n_nodes + 1);
  __int128 total = 0;

  for (int node = 0; node < dag->n_nodes; node++) {
    int n_parents = list_family (dag, node, family);

    total += cs_counter_sum (counter, family, n_parents) -
             cs_counter_sum (counter, family, n_parents + 1);
  }
  return (double) total * cs_counter_nats (counter, 1);
}

/* Node i of `dag` is variable vars[i], or variable i when `vars` is NULL. */
static double
dag_parameters (const CsCounter *counter, const CsGraph *dag, const int *vars)
{
  double total = 0;

  for (int node = 0; node < dag->n_nodes; node++) {
    double parameters = cs_counter_states (counter, vars ? vars[node] : node) - 1;

    CS_BITS_FOREACH (parent, cs_graph_parents (dag, node), dag->n_words)
      parameters *= cs_counter_states (counter, vars ? vars[parent] : parent);
    total += parameters;
  }
  return total;
}

double
cs_graph_parameters (const CsCounter *counter, const CsGraph *graph)
{
  g_autoptr (CsGraph) dag = as_dag (graph);

  return dag_parameters (counter, dag, NULL);
}

/* Fills `expected` with what `dag`, whose nodes are the places in `vars`, predicts for `cells`. */
static void
predict (const CsCounter *counter, const CsGraph *dag, const int *vars, const CsCells *cells,
         double *expected)
{
  const CsDataset *dataset = cs_counter_get_dataset (counter);
  g_autofree int *family = g_new (int, dag->n_nodes + 1);
  g_autofree guint32 *above = g_new (guint32, cells->n_cells + 1);
  g_autofree guint32 *below = g_new (guint32, cells->n_cells + 1);

  for (gsize cell = 0; cell < cells->n_cells; cell++)
    expected[cell] = (double) dataset->n_cases;
  for (int node = 0; node < dag->n_nodes; node++) {
    int n_parents = list_family (dag, node, family);

    cs_cells_margin (cells, dataset->domain, vars, family, n_parents + 1, above);
    cs_cells_margin (cells, dataset->domain, vars, family, n_parents, below);
    for (gsize cell = 0; cell < cells->n_cells; cell++)
      expected[cell] *= above[cell] ? (double) above[cell] / below[cell] : 0;
  }
}

double
cs_graph_pearson (const CsCounter *counter, const CsGraph *graph, const int *vars, int n_vars,
                  double *df)
{
  g_autoptr (CsGraph) subgraph = cs_graph_induce (graph, vars, n_vars);
  g_autoptr (CsGraph) dag = cs_graph_extend_to_dag (subgraph);
  g_autoptr (CsCells) cells = cs_counter_occupied (counter, vars, n_vars);
  g_autofree double *expected = g_new (double, cells->n_cells + 1);
  double sum = 0;

  /* Σ (O - E)²/E = Σ O²/E - n, so empty cells need no visit. */
  predict (counter, dag, vars, cells, expected);
  for (gsize cell = 0; cell < cells->n_cells; cell++)
    sum += cells->counts[cell] * (cells->counts[cell] / expected[cell] - 1);
  *df = cs_counter_cells (counter, vars, n_vars) - 1 - dag_parameters (counter, dag, vars);
  return fmax (sum, 0);
}

void
cs_graph_expected (const CsCounter *counter, const CsGraph *graph, const int *vars, int n_vars,
                   double *expected)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  g_autoptr (CsGraph) subgraph = cs_graph_induce (graph, vars, n_vars);
  g_autoptr (CsGraph) dag = as_dag (subgraph);
  gsize n_cells = (gsize) cs_domain_cells (domain, vars, n_vars);
  g_autofree guint8 *states = g_new (guint8, n_cells * n_vars + 1);
  g_autofree guint32 *counts = g_new (guint32, n_cells);

  cs_counter_table (counter, vars, n_vars, counts);
  for (gsize cell = 0; cell < n_cells; cell++)
    for (gsize i = n_vars, digits = cell; i-- > 0; digits /= domain->variables[vars[i]].n_states)
      states[cell * n_vars + i] = digits % domain->variables[vars[i]].n_states;
  predict (counter, dag, vars, &(CsCells){ n_vars, n_cells, states, counts }, expected);
}

double *
cs_graph_strengths (CsCounter *counter, const CsGraph *graph)
{
  g_autofree CsEdge *edges = cs_graph_edges (graph);
  g_autofree int *given = g_new (int, graph->n_nodes + 1);
  double *strengths = g_new (double, graph->n_edges + 1);

  for (int i = 0; i < graph->n_edges; i++) {
    int n_given = 0;

    if (edges[i].directed) {
      CS_BITS_FOREACH (parent, cs_graph_parents (graph, edges[i].b), graph->n_words)
        if (parent != edges[i].a)
          given[n_given++] = parent;
    } else {
      n_given = cs_graph_common_neighbours (graph, edges[i].a, edges[i].b, given, graph->n_nodes);
    }
    strengths[i] = cs_counter_information (counter, edges[i].a, edges[i].b, given, n_given);
  }
  return strengths;
}
