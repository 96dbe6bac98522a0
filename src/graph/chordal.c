#include "graph/chordal.h"

/* The maximum cardinality search of Tarjan and Yannakakis (1984), which yields the cliques in an
 * order with the running intersection property (Blair and Peyton 1993). O(n²). */
CsJunctionForest *
cs_junction_forest_new (const CsGraph *graph)
{
  int n = graph->n_nodes;
  g_autoptr (CsJunctionForest) forest = g_new0 (CsJunctionForest, 1);
  g_autofree int *weight = g_new0 (int, n + 1); /* visited neighbours, or -1 once visited */
  g_autofree int *clique_of = g_new (int, n + 1);
  g_autofree int *earlier = g_new (int, n + 1);

  forest->cliques = g_new0 (CsClique, n + 1);
  for (int step = 0, previous = 0; step < n; step++) {
    int node = 0;
    int n_earlier = 0;
    int parent = -1;

    for (int other = 1; other < n; other++)
      if (weight[other] > weight[node])
        node = other;
    weight[node] = -1;
    CS_NEIGHBOURS_FOREACH (other, graph, node) {
      if (weight[other] >= 0) {
        weight[other]++;
      } else {
        earlier[n_earlier++] = other;
        parent = MAX (parent, clique_of[other]);
      }
    }
    if (!cs_graph_is_complete (graph, earlier, n_earlier))
      return NULL;

    if (n_earlier <= previous)
      forest->cliques[forest->n_cliques++] =
          (CsClique){ .sepset = cs_nodes_new (earlier, n_earlier), .parent = parent };
    previous = n_earlier;
    clique_of[node] = forest->n_cliques - 1;
    earlier[n_earlier++] = node;
    cs_sort_nodes (earlier, n_earlier);
    cs_nodes_clear (&forest->cliques[clique_of[node]].members);
    forest->cliques[clique_of[node]].members = cs_nodes_new (earlier, n_earlier);
  }
  return g_steal_pointer (&forest);
}

void
cs_junction_forest_free (CsJunctionForest *forest)
{
  if (!forest)
    return;
  for (int i = 0; i < forest->n_cliques; i++) {
    cs_nodes_clear (&forest->cliques[i].members);
    cs_nodes_clear (&forest->cliques[i].sepset);
  }
  g_free (forest->cliques);
  g_free (forest);
}

int
cs_junction_forest_largest_clique (const CsJunctionForest *forest)
{
  int largest = 0;

  for (int i = 0; i < forest->n_cliques; i++)
    largest = MAX (largest, forest->cliques[i].members.n);
  return largest;
}

gboolean
cs_graph_is_chordal (const CsGraph *graph)
{
  g_autoptr (CsJunctionForest) forest = cs_junction_forest_new (graph);

  return forest != NULL;
}

/* Such a cycle is a node, two of its neighbours that are not adjacent, and a shortest path between
 * those two that keeps away from the node's other neighbours. */
CsNodes
cs_graph_chordless_cycle (const CsGraph *graph)
{
  g_autofree guint64 *avoid = g_new (guint64, graph->n_words + 1);

  if (cs_graph_is_chordal (graph))
    return (CsNodes){ 0 };
  for (int node = 0; node < graph->n_nodes; node++) {
    memcpy (avoid, cs_graph_neighbours (graph, node), graph->n_words * sizeof *avoid);
    cs_bits_add (avoid, node);
    CS_NEIGHBOURS_FOREACH (a, graph, node)
      CS_NEIGHBOURS_FOREACH (b, graph, node) {
        if (a >= b || cs_graph_adjacent (graph, a, b))
          continue;
        CsNodes cycle = cs_graph_path (graph, a, b, avoid);
        if (cycle.n > 0) {
          cycle.nodes = g_renew (int, cycle.nodes, cycle.n + 1);
          cycle.nodes[cycle.n++] = node;
          return cycle;
        }
      }
  }
  g_return_val_if_reached ((CsNodes){ 0 });
}

typedef struct {
  int fill; /* G_MAXINT when a link of the fill-in is forbidden */
  double cells;
  gboolean known;
  gboolean eliminated;
} Cost;

/* Lists the neighbours of `node` that are not yet eliminated. */
static int
live_neighbours (const CsGraph *graph, const Cost *costs, int node, int *nodes)
{
  int n = 0;

  CS_NEIGHBOURS_FOREACH (other, graph, node)
    if (!costs[other].eliminated)
      nodes[n++] = other;
  return n;
}

static Cost
elimination_cost (const CsGraph *graph, int node, const int *around, int n_around,
                  const int *n_states, const CsGraph *forbidden)
{
  Cost cost = { .cells = n_states ? n_states[node] : 2, .known = TRUE };

  for (int i = 0; i < n_around; i++) {
    cost.cells *= n_states ? n_states[around[i]] : 2;
    for (int j = 0; j < i; j++) {
      if (cs_graph_adjacent (graph, around[i], around[j]))
        continue;
      if (forbidden && cs_graph_has_link (forbidden, around[i], around[j]))
        return (Cost){ .fill = G_MAXINT, .known = TRUE };
      cost.fill++;
    }
  }
  return cost;
}

gboolean
cs_graph_triangulate (CsGraph *graph, const int *n_states, const CsGraph *forbidden)
{
  g_autofree Cost *costs = g_new0 (Cost, graph->n_nodes + 1);
  g_autofree int *around = g_new (int, graph->n_nodes + 1);

  for (int step = 0; step < graph->n_nodes; step++) {
    int best = -1;

    /* Nodes that need no fill-in may go in any order, so the first one will do. */
    for (int node = 0; node < graph->n_nodes && (best < 0 || costs[best].fill > 0); node++) {
      Cost *cost = &costs[node];

      if (cost->eliminated)
        continue;
      if (!cost->known)
        *cost = elimination_cost (graph, node, around, live_neighbours (graph, costs, node, around),
                                  n_states, forbidden);
      if (best < 0 || cost->fill < costs[best].fill ||
          (cost->fill == costs[best].fill && cost->cells < costs[best].cells))
        best = node;
    }
    if (costs[best].fill == G_MAXINT)
      return FALSE;

    int n_around = live_neighbours (graph, costs, best, around);
    costs[best].eliminated = TRUE;
    for (int i = 0; i < n_around; i++) {
      costs[around[i]].known = FALSE;
      if (costs[best].fill == 0)
        continue;
      for (int j = 0; j < i; j++)
        if (!cs_graph_adjacent (graph, around[i], around[j]))
          cs_graph_add_link (graph, around[i], around[j]);
      CS_NEIGHBOURS_FOREACH (other, graph, around[i])
        costs[other].known = FALSE;
    }
  }
  return TRUE;
}
