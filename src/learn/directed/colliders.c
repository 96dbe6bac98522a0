#include "learn/directed/colliders.h"

#include "count/graph-fit.h"
#include "graph/dag.h"
#include "learn/directed/dag-passes.h"

#include <glib/gi18n.h>

/* So many can still be directed once the job is stopped. */
#define FEW_LINKS 2000

/* The pass from `shown` to `graph`, after which `shown` is that graph. NULL if nothing changed. */
static CsPass *
catch_up (const CsSearch *search, CsGraph *shown, const CsGraph *graph)
{
  if (cs_graph_equal (shown, graph))
    return NULL;

  double before = cs_run_entropy_at (search->run, cs_run_n_passes (search->run));
  double after = cs_job_stopped (search->job) ? before : cs_graph_entropy (search->counter, graph);
  CsMove move = cs_move_between (shown, graph);

  cs_move_apply (&move, shown);
  move.decrement = before - after;
  return cs_dag_pass (CS_PASS_ORIENT, 1, move, cs_search_unscored (search, after), search->n_cases);
}

static void
record (CsSearch *search, CsGraph *shown, const CsGraph *graph, const char *note)
{
  CsPass *pass = catch_up (search, shown, graph);

  if (pass)
    pass->note = g_strdup (note);
  cs_search_append (search, pass);
}

static gboolean
may_point (const CsGraph *graph, int from, int to)
{
  return cs_graph_has_arc (graph, from, to) || !cs_dag_reaches (graph, to, from);
}

static int
compare_colliders (gconstpointer a, gconstpointer b)
{
  double one = ((const CsCollider *) a)->weight;
  double other = ((const CsCollider *) b)->weight;

  return (one < other) - (one > other);
}

static void
record_collider (CsSearch *search, CsGraph *shown, const CsGraph *graph, const CsCollider *collider,
                 double log_hurdle)
{
  const CsVariable *variables = search->dataset->domain->variables;
  CsPass *pass = catch_up (search, shown, graph);

  if (!pass)
    return;
  cs_move_set_test (&pass->move, collider->test, log_hurdle);
  cs_nodes_clear (&pass->region);
  pass->region = cs_nodes_new ((int[]){ collider->a, collider->middle, collider->b }, 3);
  pass->note = g_strdup_printf (
      _ ("%s and %s look independent as long as %s is left out, so both arcs point to it."),
      variables[collider->a].name, variables[collider->b].name, variables[collider->middle].name);
  cs_search_append (search, pass);
}

/* Conflicting tests can leave a pattern that no DAG has, in which the rules could close a cycle. */
static void
propagate (CsGraph *graph)
{
  g_autoptr (CsGraph) forced = cs_graph_copy (graph);

  cs_graph_propagate_directions (forced);
  for (int to = 0; to < graph->n_nodes; to++)
    CS_BITS_FOREACH (from, cs_graph_parents (forced, to), graph->n_words)
      if (may_point (graph, from, to))
        cs_graph_add_arc (graph, from, to);
}

void
cs_search_direct (CsSearch *search, CsGraph *graph, GArray *colliders, double log_hurdle)
{
  if (cs_job_stopped (search->job) && graph->n_edges > FEW_LINKS)
    return;

  g_autoptr (CsGraph) shown = cs_graph_copy (graph);
  cs_dag_direct_known (graph, search->knowledge);
  record (search, shown, graph, _ ("Prior knowledge allows these links only one direction."));

  if (colliders)
    g_array_sort (colliders, compare_colliders);
  for (guint i = 0; colliders && i < colliders->len; i++) {
    const CsCollider *collider = &g_array_index (colliders, CsCollider, i);

    if (cs_job_stopped (search->job))
      return;
    if (!may_point (graph, collider->a, collider->middle) ||
        !may_point (graph, collider->b, collider->middle))
      continue;
    cs_graph_add_arc (graph, collider->a, collider->middle);
    cs_graph_add_arc (graph, collider->b, collider->middle);
    if (colliders->len <= CS_MAX_SEPARATE_PASSES)
      record_collider (search, shown, graph, collider, log_hurdle);
  }
  record (search, shown, graph,
          _ ("Where two variables look independent as long as their common neighbour is left out, "
             "both arcs point to that neighbour."));

  propagate (graph);
  record (search, shown, graph,
          _ ("The other way round, these arcs would close a cycle or make a meeting of arcs that "
             "the tests did not find."));
}
