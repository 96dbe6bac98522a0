#include "graph/dag.h"

int *
cs_graph_topological_order (const CsGraph *graph)
{
  g_autofree int *order = g_new (int, graph->n_nodes + 1);
  g_autofree int *waiting = g_new (int, graph->n_nodes + 1);
  int n = 0;

  for (int node = 0; node < graph->n_nodes; node++) {
    waiting[node] = cs_bits_count (cs_graph_parents (graph, node), graph->n_words);
    if (waiting[node] == 0)
      order[n++] = node;
  }
  for (int i = 0; i < n; i++)
    CS_NEIGHBOURS_FOREACH (child, graph, order[i])
      if (cs_graph_has_arc (graph, order[i], child) && --waiting[child] == 0)
        order[n++] = child;
  return n == graph->n_nodes ? g_steal_pointer (&order) : NULL;
}

static CsGraph *
skeleton (const CsGraph *graph)
{
  CsGraph *copy = cs_graph_copy (graph);

  memset (copy->parents, 0, (gsize) copy->n_nodes * copy->n_words * sizeof *copy->parents);
  return copy;
}

CsGraph *
cs_graph_moralise (const CsGraph *graph)
{
  CsGraph *moral = skeleton (graph);

  for (int node = 0; node < graph->n_nodes; node++) {
    g_auto (CsNodes) parents = cs_nodes_from_bits (cs_graph_parents (graph, node), graph->n_words);

    cs_graph_complete (moral, parents.nodes, parents.n);
  }
  return moral;
}

/* Whether the link between a and b can only run from a to b. */
static gboolean
direction_forced (const CsGraph *graph, int a, int b)
{
  CS_BITS_FOREACH (c, cs_graph_parents (graph, a), graph->n_words)
    if (!cs_graph_adjacent (graph, c, b))
      return TRUE;
  CS_BITS_FOREACH (c, cs_graph_parents (graph, b), graph->n_words) {
    if (cs_graph_has_arc (graph, a, c))
      return TRUE;
    if (!cs_graph_has_link (graph, a, c))
      continue;
    CS_BITS_FOREACH (d, cs_graph_parents (graph, b), graph->n_words)
      if (d > c && cs_graph_has_link (graph, a, d) && !cs_graph_adjacent (graph, c, d))
        return TRUE;
    CS_BITS_FOREACH (d, cs_graph_parents (graph, c), graph->n_words)
      if (cs_graph_adjacent (graph, a, d) && !cs_graph_adjacent (graph, b, d))
        return TRUE;
  }
  return FALSE;
}

void
cs_graph_propagate_directions (CsGraph *graph)
{
  for (gboolean changed = TRUE; changed;) {
    changed = FALSE;
    for (int a = 0; a < graph->n_nodes; a++)
      CS_NEIGHBOURS_FOREACH (b, graph, a)
        if (cs_graph_has_link (graph, a, b) && direction_forced (graph, a, b)) {
          cs_graph_add_arc (graph, a, b);
          changed = TRUE;
        }
  }
}

CsGraph *
cs_graph_equivalence_class (const CsGraph *dag)
{
  CsGraph *pattern = skeleton (dag);

  for (int child = 0; child < dag->n_nodes; child++)
    CS_BITS_FOREACH (a, cs_graph_parents (dag, child), dag->n_words)
      CS_BITS_FOREACH (b, cs_graph_parents (dag, child), dag->n_words)
        if (a != b && !cs_graph_adjacent (dag, a, b))
          cs_graph_add_arc (pattern, a, child);
  cs_graph_propagate_directions (pattern);
  return pattern;
}

/* The harm in making `node` a sink: 0 for none, 1 for a new v-structure, 2 for a reversed arc. */
static int
sink_harm (const CsGraph *graph, int node)
{
  int harm = 0;

  CS_NEIGHBOURS_FOREACH (a, graph, node) {
    if (cs_graph_has_arc (graph, node, a))
      return 2;
    if (harm > 0 || cs_graph_has_arc (graph, a, node))
      continue;
    CS_NEIGHBOURS_FOREACH (b, graph, node)
      if (a != b && !cs_graph_adjacent (graph, a, b))
        harm = 1;
  }
  return harm;
}

CsGraph *
cs_graph_extend_to_dag (const CsGraph *graph)
{
  g_autoptr (CsGraph) rest = cs_graph_copy (graph);
  g_autofree int *harm = g_new (int, graph->n_nodes + 1);
  CsGraph *dag = cs_graph_new (graph->n_nodes);

  for (int node = 0; node < graph->n_nodes; node++)
    harm[node] = sink_harm (rest, node);
  for (int step = 0; step < graph->n_nodes; step++) {
    int sink = graph->n_nodes - 1;

    for (int node = sink - 1; node >= 0 && harm[sink] > 0; node--)
      if (harm[node] < harm[sink])
        sink = node;
    harm[sink] = G_MAXINT;
    CS_NEIGHBOURS_FOREACH (other, rest, sink) {
      cs_graph_add_arc (dag, other, sink);
      cs_graph_remove (rest, other, sink);
      harm[other] = sink_harm (rest, other);
    }
  }
  return dag;
}
