#include "learn/lookahead/search.h"

#include "count/graph-fit.h"
#include "graph/chordal.h"
#include "graph/dag.h"
#include "learn/frame.h"
#include "learn/lookahead/bridge.h"
#include "learn/lookahead/level.h"
#include "learn/lookahead/prune.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  CsRun *run;
  CsJob *job;
  const CsFrame *frame;
  const CsRules *rules;
  CsBoard *board;
  CsMoves *moves;
  GPtrArray *levels; /* made when first reached */
  CsPruner *pruner;
  CsBridger *bridger;

  double entropy;
  guint64 n_scored;        /* since the last pass recorded */
  guint64 n_recorded;      /* before it */
  const CsPass **refusals; /* the last recorded at each level, and at 0 of a bridge */
  gboolean any_move;       /* since the last change */
} Search;

static void
drop_forbidden (CsGraph *graph, const CsGraph *forbidden)
{
  for (int a = 0; a < graph->n_nodes; a++)
    CS_NEIGHBOURS_FOREACH (b, forbidden, a)
      if (cs_graph_has_link (forbidden, a, b))
        cs_graph_remove (graph, a, b);
}

CsGraph *
cs_lookahead_first_graph (const CsKnowledge *knowledge)
{
  const CsDomain *domain = knowledge->domain;
  g_autoptr (CsGraph) graph =
      knowledge->start ? cs_graph_moralise (knowledge->start) : cs_graph_new (domain->n_variables);
  g_autofree int *n_states = g_new (int, domain->n_variables);

  drop_forbidden (graph, knowledge->forbidden);
  for (int a = 0; a < graph->n_nodes; a++) {
    n_states[a] = domain->variables[a].n_states;
    CS_NEIGHBOURS_FOREACH (b, knowledge->required, a)
      cs_graph_add_link (graph, a, b);
  }
  return graph->n_edges == 0 || cs_graph_triangulate (graph, n_states, knowledge->forbidden)
             ? g_steal_pointer (&graph)
             : NULL;
}

static gboolean
same_move (const CsMove *a, const CsMove *b)
{
  return a->n_added == b->n_added &&
         memcmp (a->added, b->added, a->n_added * sizeof *a->added) == 0 &&
         a->verdict == b->verdict && !(fabs (a->log_p - b->log_p) > 0);
}

/* Takes `pass` (nullable), makes its move if that is adopted, and says whether it was. A level that
 * is tried again and refuses the very same move has nothing new to show, and is not recorded. */
static gboolean
record (Search *search, CsPass *pass)
{
  if (!pass)
    return FALSE;

  gboolean accepted = cs_pass_accepted (pass);
  search->any_move = !accepted;
  if (accepted) {
    if (pass->kind == CS_PASS_PRUNE)
      cs_board_remove (search->board, pass->move.removed[0]);
    else
      cs_board_add (search->board, pass->move.added, pass->move.n_added);
    cs_pruner_note (search->pruner, &pass->move);
    search->entropy -= pass->move.decrement;
  }

  cs_frame_export_pass (search->frame, pass);
  if (!accepted) {
    const CsPass **last = &search->refusals[pass->kind == CS_PASS_BRIDGE ? 0 : pass->level];

    if (*last && same_move (&(*last)->move, &pass->move)) {
      cs_pass_free (pass);
      return FALSE;
    }
    *last = pass;
  }
  pass->entropy = search->entropy;
  pass->n_scored = search->n_scored - search->n_recorded;
  search->n_recorded = search->n_scored;
  cs_run_append (search->run, pass);
  return accepted;
}

static gboolean
try_level (Search *search, int n_links)
{
  if ((int) search->levels->len < n_links)
    g_ptr_array_add (search->levels, cs_level_new (n_links, search->rules, search->board,
                                                   search->moves, search->job));
  cs_job_set_level (search->job, n_links);
  return record (search, cs_level_choose (search->levels->pdata[n_links - 1], &search->n_scored));
}

/* Algorithm 1 of the paper: each level in turn, for as long as its best move passes the test. */
static void
follow_paper_rules (Search *search)
{
  for (int level = 1; level <= search->rules->depth; level++)
    while (try_level (search, level))
      continue;
}

/* Makes the simplest change that the rules accept. */
static gboolean
standard_step (Search *search)
{
  if (try_level (search, 1) || record (search, cs_pruner_choose (search->pruner, search->job)))
    return TRUE;
  for (int level = 2; level <= search->rules->depth; level++)
    if (try_level (search, level))
      return TRUE;
  return search->rules->bridge && search->rules->depth >= 3 && !cs_job_stopped (search->job) &&
         record (search, cs_bridger_choose (search->bridger, &search->n_scored));
}

void
cs_lookahead_search (CsRun *run, CsJob *job)
{
  cs_job_begin (job, _ ("Counting"), 0);

  g_autoptr (CsFrame) frame =
      cs_frame_new (cs_run_get_dataset (run), cs_run_get_knowledge (run), job);
  g_autoptr (CsRules) rules =
      cs_rules_new (cs_run_get_settings (run), frame->counter, frame->knowledge);
  g_autoptr (CsGraph) first = cs_lookahead_first_graph (frame->knowledge);
  g_autoptr (CsGraph) exported = cs_frame_export_graph (frame, first);
  g_autoptr (CsBoard) board = cs_board_new (first, cs_job_get_threads (job));
  g_autoptr (CsMoves) moves = cs_moves_new (rules, board, job);
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_level_free);
  g_autoptr (CsPruner) pruner = cs_pruner_new (rules, board, frame->knowledge->required);
  g_autoptr (CsBridger) bridger = cs_bridger_new (rules, board, job);
  g_autofree const CsPass **refusals = g_new0 (const CsPass *, rules->depth + 1);
  Search search = { run,   job,    frame,  rules,   board,
                    moves, levels, pruner, bridger, .refusals = refusals };

  search.entropy = cs_graph_entropy (frame->counter, first);
  cs_run_begin (
      run, &(CsStart){ .graph = exported, .entropy = search.entropy, .fit = NAN, .penalty = NAN });
  if (rules->paper)
    follow_paper_rules (&search);
  else
    while (standard_step (&search))
      continue;

  CsResult *result = cs_result_new (search.any_move ? CS_STOP_CONVERGED : CS_STOP_COMPLETE);
  if (cs_job_stopped (job))
    result->stop = CS_STOP_INTERRUPTED;
  else
    cs_bridger_report (bridger, result->notices);
  result->n_scored = search.n_scored;
  cs_run_finish (run, result);
}
