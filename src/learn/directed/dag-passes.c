#include "learn/directed/dag-passes.h"

#include "graph/dag.h"

#include <glib/gi18n.h>

gboolean
cs_dag_reaches (const CsGraph *graph, int from, int to)
{
  g_autofree guint64 *seen = g_new0 (guint64, graph->n_words);
  g_autofree int *stack = g_new (int, graph->n_nodes + 1);
  int n = 0;

  for (stack[n++] = to; n > 0;) {
    int node = stack[--n];

    if (node == from)
      return TRUE;
    CS_BITS_FOREACH (parent, cs_graph_parents (graph, node), graph->n_words) {
      if (!cs_bits_has (seen, parent))
        stack[n++] = parent;
      cs_bits_add (seen, parent);
    }
  }
  return FALSE;
}

void
cs_dag_impose_order (CsKnowledge *knowledge, const int *order, int n)
{
  CsGraph *forbidden = knowledge->forbidden;

  for (int late = 1; late < n; late++) {
    for (int early = 0; early < late; early++) {
      if (!cs_graph_adjacent (forbidden, order[late], order[early]))
        cs_graph_add_arc (forbidden, order[late], order[early]);
      else if (cs_graph_has_arc (forbidden, order[early], order[late]))
        cs_graph_add_link (forbidden, order[late], order[early]);
    }
  }
}

typedef struct {
  const CsKnowledge *knowledge;
  int max_parents;
  int *by_name;
  CsGraph *dag;
} Builder;

static int
count_parents (const CsGraph *dag, int node)
{
  return cs_bits_count (cs_graph_parents (dag, node), dag->n_words);
}

static gboolean
try_arc (const Builder *builder, int from, int to)
{
  if (cs_graph_adjacent (builder->dag, from, to) ||
      !cs_knowledge_allows_arc (builder->knowledge, from, to) ||
      count_parents (builder->dag, to) >= builder->max_parents ||
      cs_dag_reaches (builder->dag, to, from))
    return FALSE;
  cs_graph_add_arc (builder->dag, from, to);
  return TRUE;
}

/* The arcs of `graph` first, and the links that may go only one way; then the other links, directed
 * so as to make no new v-structure where that can be done. */
static void
place_edges (const Builder *builder, const CsGraph *graph)
{
  if (graph->n_edges == 0)
    return;

  const int *by_name = builder->by_name;
  g_autoptr (CsGraph) named = cs_graph_induce (graph, by_name, graph->n_nodes);
  g_autofree CsEdge *edges = cs_graph_edges (named);

  for (int i = 0; i < named->n_edges; i++) {
    CsEdge edge = edges[i];

    if (!edge.directed &&
        !cs_knowledge_allows_arc (builder->knowledge, by_name[edge.a], by_name[edge.b]))
      edge = (CsEdge){ edge.b, edge.a, TRUE };
    if (edge.directed ||
        !cs_knowledge_allows_arc (builder->knowledge, by_name[edge.b], by_name[edge.a]))
      if (try_arc (builder, by_name[edge.a], by_name[edge.b]))
        cs_graph_add_arc (named, edge.a, edge.b);
  }

  g_autoptr (CsGraph) directed = cs_graph_extend_to_dag (named);
  for (int i = 0; i < named->n_edges; i++) {
    gboolean forward = cs_graph_has_arc (directed, edges[i].a, edges[i].b);
    int from = by_name[forward ? edges[i].a : edges[i].b];
    int to = by_name[forward ? edges[i].b : edges[i].a];

    if (!edges[i].directed && !try_arc (builder, from, to))
      try_arc (builder, to, from);
  }
}

CsGraph *
cs_dag_initial (const CsKnowledge *knowledge, int max_parents, gboolean *complete)
{
  g_autofree int *by_name = cs_domain_order_by_name (knowledge->domain);
  Builder builder = { knowledge, max_parents, by_name,
                      cs_graph_new (knowledge->domain->n_variables) };

  place_edges (&builder, knowledge->required);
  if (complete)
    *complete = builder.dag->n_edges == knowledge->required->n_edges;
  if (knowledge->start)
    place_edges (&builder, knowledge->start);
  return builder.dag;
}

void
cs_move_set_change (CsMove *move, CsScore change, double n_cases)
{
  move->decrement = change.fit / MAX (n_cases, 1);
  move->gain = cs_score_value (change);
}

void
cs_move_set_test (CsMove *move, CsTest test, double log_hurdle)
{
  move->statistic = test.statistic;
  move->df = test.df;
  move->log_p = test.log_p;
  move->log_hurdle = log_hurdle;
}

CsPass *
cs_dag_pass (CsPassKind kind, int level, CsMove move, CsScore after, double n_cases)
{
  CsPass *pass = cs_pass_new (kind, level, move);

  pass->region = cs_move_ends (&pass->move);
  pass->entropy = (0 - after.fit) / MAX (n_cases, 1);
  pass->fit = after.fit;
  pass->penalty = after.penalty;
  return pass;
}

CsPass *
cs_dag_jump (CsPassKind kind, int level, const CsGraph *from, CsScore before, const CsGraph *to,
             CsScore after, double n_cases)
{
  CsMove move = cs_move_between (from, to);

  cs_move_set_change (&move, cs_score_minus (after, before), n_cases);
  return cs_dag_pass (kind, level, move, after, n_cases);
}

void
cs_pass_widen_to_family (CsPass *pass, const CsFamily *family)
{
  CsNodes *region = &pass->region;

  region->nodes = g_renew (int, region->nodes, region->n + family->n_parents + 1);
  for (int i = -1; i < family->n_parents; i++) {
    int node = i < 0 ? family->child : family->parents[i];

    if (!cs_nodes_contain (*region, node))
      region->nodes[region->n++] = node;
    cs_sort_nodes (region->nodes, region->n);
  }
}

void
cs_pass_add_outranked (CsPass *pass, const CsMove *rivals, int n_rivals)
{
  for (int i = 0; i < n_rivals; i++) {
    CsMove rival = rivals[i];

    if (rival.verdict == CS_VERDICT_ADOPTED)
      rival.verdict = CS_VERDICT_OUTRANKED;
    cs_pass_add_rival (pass, rival);
  }
}

void
cs_dag_direct_known (CsGraph *graph, const CsKnowledge *knowledge)
{
  for (int required = TRUE; required >= FALSE; required--)
    for (int a = 0; a < graph->n_nodes; a++)
      CS_NEIGHBOURS_FOREACH (b, graph, a) {
        if (!cs_graph_has_link (graph, a, b) || cs_knowledge_allows_arc (knowledge, b, a) ||
            cs_graph_adjacent (knowledge->required, a, b) != required)
          continue;
        if (cs_dag_reaches (graph, b, a))
          cs_graph_remove (graph, a, b);
        else
          cs_graph_add_arc (graph, a, b);
      }
}

CsGraph *
cs_dag_class (const CsGraph *dag, const CsKnowledge *knowledge)
{
  CsGraph *open = cs_graph_equivalence_class (dag);

  cs_dag_direct_known (open, knowledge);
  cs_graph_propagate_directions (open);
  return open;
}

CsPass *
cs_dag_open_directions (const CsGraph *dag, const CsKnowledge *knowledge, CsScore score,
                        double n_cases)
{
  g_autoptr (CsGraph) open = cs_dag_class (dag, knowledge);

  if (cs_graph_equal (open, dag))
    return NULL;

  CsPass *pass = cs_dag_jump (CS_PASS_ORIENT, 1, dag, score, open, score, n_cases);
  int n = pass->move.n_added;

  cs_nodes_clear (&pass->region);
  pass->note = g_strdup_printf (
      ngettext ("%d arc fits the data as well the other way round, so its direction is left open.",
                "%d arcs fit the data as well the other way round, so their directions are left "
                "open.",
                n),
      n);
  return pass;
}
