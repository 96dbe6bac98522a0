#include "learn/directed/climb.h"

#include "base/random.h"
#include "learn/directed/dag-passes.h"
#include "learn/directed/joint-parents.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_SHOWN (1 + CS_DAG_RIVALS)

typedef struct {
  const CsClimbOptions *options;
  CsSteps *steps;
  GPtrArray *joints; /* of CsJointParents, for 2, 3... parents */
  gboolean recording;
  GPtrArray *pending; /* passes since the best DAG, recorded only if they lead to a better one */
  CsScore best_score;
} Climb;

/* Takes the contents of `moves`: the move and its rivals. */
static CsPass *
make_pass (const CsSteps *steps, CsPassKind kind, int level, CsMove *moves, int n_moves)
{
  CsPass *pass =
      cs_dag_pass (kind, level, moves[0], cs_steps_total (steps), steps->scorer->rule.n_cases);

  if (moves->n_added > 0)
    cs_pass_widen_to_family (pass, &steps->families[moves->added->b]);
  if (moves->n_removed > 0)
    cs_pass_widen_to_family (pass, &steps->families[moves->removed->b]);
  cs_pass_add_outranked (pass, moves + 1, n_moves - 1);
  return pass;
}

static void
take_step (Climb *climb, const CsStep *ranked, int n)
{
  CsMove moves[N_SHOWN];

  if (!climb->recording) {
    g_auto (CsMove) move = cs_step_move (ranked[0]);

    cs_steps_apply (climb->steps, &move);
    return;
  }

  for (int i = 0; i < n; i++)
    moves[i] = cs_steps_judge (climb->steps, ranked[i]);
  cs_steps_apply (climb->steps, &moves[0]);

  CsPass *pass = make_pass (climb->steps, ranked[0].kind, 1, moves, n);
  if (!cs_pass_accepted (pass))
    pass->note = g_strdup (_ ("This step does not raise the score. Tabu search takes it because it "
                              "leads on to a better network."));
  else if (ranked[0].kind == CS_PASS_PRUNE && pass->move.gain < climb->steps->tolerance)
    pass->note = g_strdup (_ ("This arc makes no difference to the network, so it goes."));
  pass->move.verdict = CS_VERDICT_ADOPTED;
  g_ptr_array_add (climb->pending, pass);
}

/* The best move of `level` parents at once, made if it raises the score. NULL if there is none. */
static CsPass *
try_joint_parents (Climb *climb, int level)
{
  CsMove moves[N_SHOWN];

  cs_job_set_level (climb->steps->job, level);
  int n = cs_joint_parents_best (climb->joints->pdata[level - 2], moves, N_SHOWN);
  if (n == 0)
    return NULL;
  if (moves[0].verdict == CS_VERDICT_ADOPTED)
    cs_steps_apply (climb->steps, &moves[0]);
  return make_pass (climb->steps, CS_PASS_ADD, level, moves, n);
}

static void
announce (CsJob *job)
{
  cs_job_set_level (job, 1);
  cs_job_begin (job, _ ("Trying single arcs"), 0);
}

static gboolean
look_ahead (Climb *climb)
{
  for (int level = 2; level <= climb->options->depth; level++) {
    g_autoptr (CsPass) pass = try_joint_parents (climb, level);

    if (pass && cs_pass_accepted (pass)) {
      pass->note = g_strdup (_ ("No single arc raised the score, but these parents do together."));
      g_ptr_array_add (climb->pending, g_steal_pointer (&pass));
      announce (climb->steps->job);
      return TRUE;
    }
  }
  return FALSE;
}

/* Records the pending passes. `astray` says that the search has left its best DAG, and then they
 * must have led to a better one. */
static gboolean
keep_if_best (Climb *climb, gboolean astray)
{
  const CsSteps *steps = climb->steps;
  CsScore score = cs_steps_total (steps);

  if (astray && cs_score_value (score) <= cs_score_value (climb->best_score) + steps->tolerance / 2)
    return FALSE;
  for (guint i = 0; climb->recording && i < climb->pending->len; i++)
    climb->options->record (g_steal_pointer (&climb->pending->pdata[i]), climb->options->data);
  g_ptr_array_set_size (climb->pending, 0);
  climb->best_score = score;
  return TRUE;
}

static void
go_to (CsSteps *steps, const CsGraph *dag)
{
  g_auto (CsMove) move = cs_move_between (steps->dag, dag);

  cs_steps_apply (steps, &move);
}

/* Climbs from the current DAG, and ends on the best one that it met. */
static void
ascend (Climb *climb)
{
  CsSteps *steps = climb->steps;
  int tabu = climb->options->tabu;
  g_autofree guint64 *recent = g_new (guint64, tabu + 1);
  g_autoptr (CsGraph) summit = NULL; /* the best DAG, while the search is away from it */
  CsStep ranked[N_SHOWN];
  int n_idle = 0;

  climb->best_score = cs_steps_total (steps);
  for (int n_taken = 0;; n_taken++) {
    CsStepFilter filter = { climb->options->alpha > 0, NULL, recent, MIN (n_taken + 1, tabu) };

    if (tabu > 0)
      recent[n_taken % tabu] = steps->hash;

    int n = cs_steps_best (steps, filter, ranked, climb->recording ? N_SHOWN : 1);
    if (n > 0 && ranked[0].gain > steps->tolerance && (!summit || n_idle < tabu)) {
      take_step (climb, ranked, n);
    } else if (summit || !look_ahead (climb)) {
      if (n == 0 || n_idle >= tabu)
        break;
      if (!summit)
        summit = cs_graph_copy (steps->dag);
      take_step (climb, ranked, n);
    }

    n_idle = keep_if_best (climb, summit != NULL) ? 0 : n_idle + 1;
    if (n_idle == 0)
      g_clear_pointer (&summit, cs_graph_free);
  }
  g_ptr_array_set_size (climb->pending, 0);
  if (summit)
    go_to (steps, summit);
}

static void
ascend_in_turns (Climb *climb)
{
  CsSteps *steps = climb->steps;
  CsStep ranked[N_SHOWN];

  climb->best_score = cs_steps_total (steps);
  for (int turn = 0; turn < steps->dag->n_nodes;) {
    CsStepFilter filter = { .only_additions = TRUE, .child = &climb->options->turns[turn] };
    int n = cs_steps_best (steps, filter, ranked, N_SHOWN);

    if (n > 0 && ranked[0].gain > steps->tolerance) {
      take_step (climb, ranked, n);
      keep_if_best (climb, FALSE);
    } else {
      turn++;
    }
  }
}

static gboolean
may_add (const CsSteps *steps, const CsGraph *dag, int from, int to)
{
  return cs_knowledge_allows_arc (steps->knowledge, from, to) &&
         cs_family_of (dag, to).n_parents < steps->options->max_parents &&
         !cs_dag_reaches (dag, to, from);
}

/* Random steps: a few, and more in a larger network. */
static void
perturb (CsSteps *steps, CsRandom *random)
{
  const CsGraph *required = steps->knowledge->required;
  g_autoptr (CsGraph) dag = cs_graph_copy (steps->dag);

  for (int n_left = 4 + dag->n_nodes / 8; n_left > 0; n_left--) {
    int to = (int) cs_random_below (random, dag->n_nodes);
    CsFamily family = cs_family_of (dag, to);
    guint64 choice = cs_random_below (random, 4);

    if (choice == 0 || family.n_parents == 0) {
      int from = (int) cs_random_below (random, dag->n_nodes);

      if (may_add (steps, dag, from, to))
        cs_graph_add_arc (dag, from, to);
      continue;
    }

    int from = family.parents[cs_random_below (random, family.n_parents)];
    if (cs_graph_has_arc (required, from, to))
      continue;
    cs_graph_remove (dag, from, to);
    if (choice > 1 && may_add (steps, dag, to, from))
      cs_graph_add_arc (dag, to, from);
    else if (cs_graph_adjacent (required, from, to))
      cs_graph_add_arc (dag, from, to);
  }
  go_to (steps, dag);
}

static void
restart (Climb *climb, int round)
{
  const CsClimbOptions *options = climb->options;
  CsSteps *steps = climb->steps;
  g_autoptr (CsGraph) from = cs_graph_copy (steps->dag);
  CsScore before = climb->best_score;
  CsRandom random = cs_random_init (options->seed, round);

  perturb (steps, &random);
  ascend (climb);
  if (cs_score_value (climb->best_score) <= cs_score_value (before) + steps->tolerance) {
    go_to (steps, from);
    climb->best_score = before;
  } else if (options->record) {
    CsPass *pass = cs_dag_jump (CS_PASS_REORDER, 1, from, before, steps->dag, climb->best_score,
                                steps->scorer->rule.n_cases);

    pass->note = g_strdup_printf (
        _ ("Restart %d changed some arcs at random and climbed from there to a better network."),
        round);
    options->record (pass, options->data);
  }
}

static void
record_refusals (Climb *climb)
{
  const CsClimbOptions *options = climb->options;
  CsStep ranked[N_SHOWN];
  CsMove moves[N_SHOWN];
  int n = cs_steps_best (climb->steps, (CsStepFilter){ .only_additions = TRUE }, ranked, N_SHOWN);

  for (int i = 0; i < n; i++)
    moves[i] = cs_steps_judge (climb->steps, ranked[i]);
  if (n > 0) {
    CsPass *pass = make_pass (climb->steps, CS_PASS_ADD, 1, moves, n);

    if (cs_pass_accepted (pass))
      pass->move.verdict = CS_VERDICT_WEAK;
    options->record (pass, options->data);
  }
  for (int level = 2; level <= options->depth; level++) {
    CsPass *pass = try_joint_parents (climb, level);

    if (pass)
      options->record (pass, options->data);
  }
}

static void
free_pass (gpointer pass)
{
  if (pass)
    cs_pass_free (pass);
}

CsScore
cs_climb (const CsScorer *scorer, const CsKnowledge *knowledge, const CsClimbOptions *options,
          CsGraph *dag, CsJob *job)
{
  g_autoptr (CsSteps) steps = cs_steps_new (scorer, knowledge, options, dag, job);
  g_autoptr (GPtrArray) joints =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cs_joint_parents_free);
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func (free_pass);
  Climb climb = { options, steps, joints, options->record != NULL, pending };

  for (int level = 2; level <= options->depth; level++)
    g_ptr_array_add (joints, cs_joint_parents_new (steps, level));
  if (options->record)
    announce (job);
  if (options->turns)
    ascend_in_turns (&climb);
  else
    ascend (&climb);

  climb.recording = FALSE;
  if (options->restarts > 0)
    cs_job_begin (job, _ ("Restarting"), options->restarts);
  for (int round = 1; round <= options->restarts && !cs_job_stopped (job); round++) {
    restart (&climb, round);
    cs_job_advance (job, 1);
  }
  if (options->record)
    record_refusals (&climb);

  g_auto (CsMove) move = cs_move_between (dag, steps->dag);
  cs_move_apply (&move, dag);
  return cs_steps_total (steps);
}
