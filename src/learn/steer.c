#include "learn/steer.h"

#include "base/error.h"
#include "count/graph-fit.h"
#include "graph/chordal.h"
#include "graph/dag.h"
#include "learn/describe.h"
#include "learn/lookahead/lookahead.h"
#include "learn/pass-copy.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
needs_chords (const CsSettings *settings)
{
  return settings->learner == &cs_learner_lookahead;
}

/* `graph` in the form that a learner can start from. */
static CsGraph *
adapt_graph (const CsGraph *graph, const CsSettings *settings)
{
  CsGraph *adapted =
      settings->learner->directed ? cs_graph_copy (graph) : cs_graph_moralise (graph);

  if (needs_chords (settings))
    cs_graph_triangulate (adapted, NULL, NULL);
  return adapted;
}

static void
finish_by_hand (CsRun *run)
{
  CsResult *result = cs_result_new (CS_STOP_INTERRUPTED);

  g_ptr_array_add (
      result->notices,
      g_strdup (_ ("This run was steered by hand. A search can go on from its graph.")));
  cs_run_finish (run, result);
}

CsRun *
cs_steer_begin (const CsSettings *settings, const CsKnowledge *knowledge, CsCounter *counter,
                const CsGraph *graph)
{
  g_autoptr (CsGraph) start = adapt_graph (graph ? graph : knowledge->required, settings);
  CsRun *run = cs_run_new_unchecked (settings, cs_counter_get_dataset (counter), knowledge,
                                     settings->learner->version);

  cs_run_begin (run, &(CsStart){ NULL, start, cs_graph_entropy (counter, start), NAN, NAN });
  finish_by_hand (run);
  return run;
}

static gboolean
breaks_knowledge (const CsMove *move, const CsKnowledge *knowledge, const CsGraph *after)
{
  for (const CsEdge *edge = move->removed; edge < move->removed + move->n_removed; edge++)
    if (cs_graph_adjacent (knowledge->required, edge->a, edge->b) &&
        !cs_graph_adjacent (after, edge->a, edge->b))
      return TRUE;
  for (const CsEdge *edge = move->added; edge < move->added + move->n_added; edge++)
    if (edge->directed ? !cs_knowledge_allows_arc (knowledge, edge->a, edge->b)
                       : cs_graph_has_link (knowledge->forbidden, edge->a, edge->b))
      return TRUE;
  return FALSE;
}

/* Checks that any move is legal, and measures it on the whole graph. Takes `move`. */
static CsPass *
weigh (const CsRun *run, CsCounter *counter, const CsGraph *graph, CsPassKind kind, CsMove move)
{
  g_autoptr (CsGraph) after = cs_graph_copy (graph);
  CsPass *pass = cs_pass_new (kind, MAX (move.n_added - move.n_fill, 1), move);

  cs_move_apply (&pass->move, after);
  if (needs_chords (cs_run_get_settings (run)))
    pass->path = cs_graph_chordless_cycle (after);
  if (pass->path.n > 0)
    pass->move.verdict = CS_VERDICT_CHORDLESS;
  else if (breaks_knowledge (&pass->move, cs_run_get_knowledge (run), after))
    pass->move.verdict = CS_VERDICT_FORBIDDEN;
  if (cs_steer_is_legal (pass)) {
    pass->region = cs_move_ends (&pass->move);
    pass->move.decrement = cs_graph_entropy (counter, graph) - cs_graph_entropy (counter, after);
  }
  return pass;
}

/* The lookahead search would remove a link that it would not put back. */
static CsPass *
try_removal (const CsRun *run, CsCounter *counter, const CsGraph *graph, const int *ends)
{
  CsMove move = cs_move_init ();

  cs_move_remove (&move, cs_graph_edge (graph, ends[0], ends[1]));
  CsPass *pass = weigh (run, counter, graph, CS_PASS_PRUNE, move);
  if (!cs_steer_is_legal (pass) || !needs_chords (cs_run_get_settings (run)))
    return pass;

  g_autoptr (CsGraph) without = cs_graph_copy (graph);
  cs_move_apply (&pass->move, without);
  g_autoptr (CsPass) back = cs_lookahead_try (run, counter, without, ends, 2);
  pass->move.statistic = back->move.statistic;
  pass->move.df = back->move.df;
  pass->move.log_p = back->move.log_p;
  pass->move.log_hurdle = back->move.log_hurdle;
  pass->move.verdict = cs_pass_accepted (back) ? CS_VERDICT_WEAK : CS_VERDICT_ADOPTED;
  return pass;
}

static CsPass *
try_edges (const CsRun *run, CsCounter *counter, const CsGraph *graph, const int *nodes,
           int n_nodes, GError **error)
{
  gboolean directed = cs_run_get_settings (run)->learner->directed;
  g_autoptr (CsGraph) after = cs_graph_copy (graph);

  for (int i = 0; i < n_nodes; i++)
    for (int j = i + 1; j < n_nodes; j++)
      if (!cs_graph_adjacent (graph, nodes[i], nodes[j]))
        cs_graph_add (after, (CsEdge){ nodes[i], nodes[j], directed });

  g_autofree int *order = cs_graph_topological_order (after);
  if (order)
    return weigh (run, counter, graph, CS_PASS_ADD, cs_move_between (graph, after));
  cs_fail (error, CS_ERROR_USAGE, _ ("The arcs would form a cycle"));
  return NULL;
}

CsPass *
cs_steer_try_group (const CsRun *run, int position, CsCounter *counter, const int *nodes,
                    int n_nodes, GError **error)
{
  g_autoptr (CsGraph) graph = cs_run_graph_at (run, position);

  if (n_nodes < 2 || n_nodes > CS_STEER_MAX_GROUP) {
    cs_fail (error, CS_ERROR_USAGE, _ ("Select 2 to %d variables to try as a group"),
             CS_STEER_MAX_GROUP);
    return NULL;
  }
  if (cs_graph_is_complete (graph, nodes, n_nodes)) {
    if (n_nodes == 2)
      return try_removal (run, counter, graph, nodes);
    cs_fail (error, CS_ERROR_USAGE, _ ("These variables are all linked already"));
    return NULL;
  }
  if (needs_chords (cs_run_get_settings (run)))
    return cs_lookahead_try (run, counter, graph, nodes, n_nodes);
  return try_edges (run, counter, graph, nodes, n_nodes, error);
}

CsPass *
cs_steer_try_rival (const CsRun *run, int position, CsCounter *counter, int rival)
{
  const CsMove *move = &cs_run_get_pass (run, position)->rivals[rival];
  g_autoptr (CsGraph) graph = cs_run_graph_at (run, position);
  CsPassKind kind = move->n_fill > 0 ? CS_PASS_BRIDGE : CS_PASS_ADD;

  if (move->n_removed > 0)
    kind = move->n_added > 0 ? CS_PASS_REVERSE : CS_PASS_PRUNE;
  return weigh (run, counter, graph, kind, cs_move_copy (move));
}

gboolean
cs_steer_is_legal (const CsPass *trial)
{
  CsVerdict verdict = trial->move.verdict;

  return verdict != CS_VERDICT_CHORDLESS && verdict != CS_VERDICT_TOO_LARGE &&
         verdict != CS_VERDICT_FORBIDDEN;
}

static char *
describe_cycle (const CsDomain *domain, CsNodes cycle)
{
  g_autofree char *ring = cs_domain_join (domain, cycle.nodes, cycle.n, "–");

  return g_strdup_printf (
      _ ("Illegal: the cycle %1$s–%2$s would have no chord, that is, no link across it."), ring,
      domain->variables[cycle.nodes[0]].name);
}

char *
cs_steer_describe (const CsRun *run, const CsPass *trial)
{
  gboolean removal = trial->kind == CS_PASS_PRUNE;

  switch (trial->move.verdict) {
  case CS_VERDICT_CHORDLESS:
    return describe_cycle (cs_run_get_dataset (run)->domain, trial->path);
  case CS_VERDICT_TOO_LARGE:
    return g_strdup (_ ("Illegal: it would make a clique larger than the settings allow."));
  case CS_VERDICT_FORBIDDEN:
    return g_strdup (_ ("Illegal: your prior knowledge rules it out."));
  case CS_VERDICT_THIN:
    return g_strdup (
        _ ("The search would refuse it: there are too few cases for so large a table."));
  case CS_VERDICT_WEAK:
    return g_strdup (removal
                         ? _ ("The search would keep it: the data needs it.")
                         : _ ("The search would refuse it: chance could explain so small a gain."));
  case CS_VERDICT_OUTRANKED:
    return g_strdup (_ ("Good enough, but the search found a better move."));
  default:
    if (isnan (trial->move.log_p))
      return g_strdup (_ ("A legal move."));
    return g_strdup (removal ? _ ("The data can do without it.")
                             : _ ("It passes the test: chance cannot explain so large a gain."));
  }
}

/* An unfinished run of the passes up to `position`. */
static CsRun *
branch_off (const CsRun *run, int position)
{
  CsRun *branch = cs_run_new_unchecked (cs_run_get_settings (run), cs_run_get_dataset (run),
                                        cs_run_get_knowledge (run), cs_run_get_version (run));

  cs_run_begin (branch, cs_run_get_start (run));
  for (int i = 0; i < position; i++)
    cs_run_append (branch, cs_pass_copy (cs_run_get_pass (run, i)));
  return branch;
}

CsRun *
cs_steer_cut (const CsRun *run, int position)
{
  CsRun *branch = branch_off (run, position);

  cs_run_finish (branch, cs_result_new (CS_STOP_INTERRUPTED));
  return branch;
}

CsRun *
cs_steer_apply (const CsRun *run, int position, const CsPass *trial)
{
  CsRun *branch = branch_off (run, position);
  CsPass *pass = cs_pass_copy (trial);

  g_free (pass->note);
  pass->note =
      g_strdup (trial->move.verdict == CS_VERDICT_WEAK || trial->move.verdict == CS_VERDICT_THIN
                    ? _ ("You made this move by hand; the search would have refused it.")
                    : _ ("You made this move by hand."));
  pass->move.verdict = CS_VERDICT_ADOPTED;
  pass->entropy = cs_run_entropy_at (run, position) - pass->move.decrement;
  cs_run_append (branch, pass);
  finish_by_hand (branch);
  return branch;
}

CsRun *
cs_steer_go_on (const CsRun *run, int position, const CsSettings *settings,
                const CsKnowledge *knowledge, GError **error)
{
  CsDataset *dataset = cs_run_get_dataset (run);
  g_autoptr (CsKnowledge) with_start = cs_knowledge_copy_for (knowledge, dataset->domain);
  g_autoptr (CsGraph) graph = cs_run_graph_at (run, position);

  g_clear_pointer (&with_start->start, cs_graph_free);
  with_start->start = adapt_graph (graph, settings);
  return cs_run_new (settings, dataset, with_start, error);
}
