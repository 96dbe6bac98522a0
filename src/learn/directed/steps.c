#include "learn/directed/steps.h"

#include "count/chi-square.h"
#include "graph/dag.h"
#include "learn/directed/dag-passes.h"

#include <math.h>

/* Gains are rounded to this, so that the two directions of an arc tie exactly. */
#define GRAIN 0x1p-20
/* G² overstates the evidence in a table with fewer cases than this for each parameter. */
#define CASES_PER_PARAMETER 10
#define MIN_SLICE 64

static guint64 *
ancestors_of (const CsSteps *steps, int node)
{
  return steps->ancestors + (gsize) node * steps->dag->n_words;
}

static double *
gains_of (const CsSteps *steps, int node)
{
  return steps->gains + (gsize) node * steps->dag->n_nodes;
}

static void
inherit (const CsSteps *steps, int node, int ancestor)
{
  guint64 *into = ancestors_of (steps, node);
  const guint64 *from = ancestors_of (steps, ancestor);

  for (int w = 0; w < steps->dag->n_words; w++)
    into[w] |= from[w];
  cs_bits_add (into, ancestor);
}

static void
find_ancestors (CsSteps *steps)
{
  const CsGraph *dag = steps->dag;
  g_autofree int *order = cs_graph_topological_order (dag);

  for (int i = 0; i < dag->n_nodes; i++) {
    memset (ancestors_of (steps, order[i]), 0, dag->n_words * sizeof (guint64));
    CS_BITS_FOREACH (parent, cs_graph_parents (dag, order[i]), dag->n_words)
      inherit (steps, order[i], parent);
    steps->bounds[i] = INFINITY;
  }
}

static void
read_family (CsSteps *steps, int child)
{
  CsFamily *family = &steps->families[child];

  *family = cs_family_of (steps->dag, child);
  family->score = steps->scorer->score (steps->scorer, family);
  steps->stale[child] = TRUE;
}

CsSteps *
cs_steps_new (const CsScorer *scorer, const CsKnowledge *knowledge, const CsClimbOptions *options,
              const CsGraph *dag, CsJob *job)
{
  CsSteps *steps = g_new (CsSteps, 1);
  gsize n = dag->n_nodes;

  *steps = (CsSteps){
    .scorer = scorer,
    .knowledge = knowledge,
    .options = options,
    .job = job,
    .tolerance = cs_scorer_tolerance (scorer),
    .dag = cs_graph_copy (dag),
    .families = g_new (CsFamily, n),
    .ancestors = g_new (guint64, n * dag->n_words),
    .gains = g_new (double, n *n),
    .bounds = g_new (double, n),
    .stale = g_new (gboolean, n),
  };
  for (int child = 0; child < dag->n_nodes; child++) {
    read_family (steps, child);
    CS_BITS_FOREACH (parent, cs_graph_parents (dag, child), dag->n_words)
      steps->hash ^= cs_arc_hash (parent, child);
  }
  find_ancestors (steps);
  return steps;
}

void
cs_steps_free (CsSteps *steps)
{
  cs_graph_free (steps->dag);
  g_free (steps->families);
  g_free (steps->ancestors);
  g_free (steps->gains);
  g_free (steps->bounds);
  g_free (steps->stale);
  g_free (steps);
}

void
cs_steps_apply (CsSteps *steps, const CsMove *move)
{
  cs_move_apply (move, steps->dag);
  for (int i = 0; i < move->n_removed + move->n_added; i++) {
    CsEdge arc = i < move->n_added ? move->added[i] : move->removed[i - move->n_added];

    steps->hash ^= cs_arc_hash (arc.a, arc.b);
    read_family (steps, arc.b);
  }

  if (move->n_removed > 0 || move->n_added > 1) {
    find_ancestors (steps);
  } else if (move->n_added == 1) {
    CsEdge arc = move->added[0];

    for (int node = 0; node < steps->dag->n_nodes; node++)
      if (node == arc.b || cs_bits_has (ancestors_of (steps, node), arc.b))
        inherit (steps, node, arc.a);
  }
}

CsScore
cs_steps_total (const CsSteps *steps)
{
  CsScore total = { 0 };

  for (int child = 0; child < steps->dag->n_nodes; child++)
    total = cs_score_plus (total, steps->families[child].score);
  return total;
}

static gboolean
is_thin (const CsSteps *steps, CsScore family)
{
  return family.parameters * CASES_PER_PARAMETER > steps->scorer->rule.n_cases;
}

/* Under a test, an arc that fails it ranks by how far it falls short. */
static double
gain_of_change (const CsSteps *steps, CsScore before, CsScore after, gboolean removal)
{
  CsScore change = cs_score_minus (after, before);
  double gain = rint (cs_score_value (change) / GRAIN) * GRAIN;

  /* An arc that changes nothing, as at a constant, is never wanted. */
  if (change.parameters == 0 && fabs (change.fit) < GRAIN && fabs (gain) < GRAIN)
    return removal ? 2 * steps->tolerance : -INFINITY;

  if (steps->options->alpha > 0 && isfinite (gain)) {
    double margin = log (steps->options->alpha) -
                    cs_chi_square_log_p (MAX (2 * change.fit, 0), change.parameters);

    if (margin < 0 || is_thin (steps, after))
      return MIN (margin, 0);
  }
  return gain;
}

typedef struct {
  CsSteps *steps;
  const int *children;
  int n_slices;
} Rescoring;

static void
rescore_slice (gsize item, int worker, gpointer data)
{
  const Rescoring *rescoring = data;
  const CsSteps *steps = rescoring->steps;
  const CsFamily *family = &steps->families[rescoring->children[item / rescoring->n_slices]];
  int slice = (int) (item % rescoring->n_slices);
  int first = steps->dag->n_nodes * slice / rescoring->n_slices;
  int end = steps->dag->n_nodes * (slice + 1) / rescoring->n_slices;
  double *gains = gains_of (steps, family->child);
  g_autofree int *others = g_new (int, end - first);
  g_autofree CsScore *scores = g_new (CsScore, end - first);
  int n = 0;

  for (int node = first; node < end; node++) {
    gains[node] = -INFINITY;
    if (cs_graph_has_arc (steps->dag, node, family->child)) {
      CsFamily smaller = cs_family_without (family, node);

      gains[node] = gain_of_change (steps, family->score,
                                    steps->scorer->score (steps->scorer, &smaller), TRUE);
    } else if (node != family->child && family->n_parents < steps->options->max_parents &&
               cs_knowledge_allows_arc (steps->knowledge, node, family->child)) {
      others[n++] = node;
    }
  }
  if (cs_scorer_extend (steps->scorer, family, others, n, scores, steps->job))
    for (int i = 0; i < n; i++)
      gains[others[i]] = gain_of_change (steps, family->score, scores[i], FALSE);
}

static void
rescore (CsSteps *steps)
{
  int n_nodes = steps->dag->n_nodes;
  g_autofree int *children = g_new (int, n_nodes);
  int n = 0;

  for (int child = 0; child < n_nodes; child++) {
    if (steps->stale[child]) {
      children[n++] = child;
      steps->bounds[child] = INFINITY;
    }
    steps->stale[child] = FALSE;
  }

  int n_slices = MIN (cs_job_get_threads (steps->job) / MAX (n, 1), n_nodes / MIN_SLICE);
  Rescoring rescoring = { steps, children, MAX (n_slices, 1) };
  cs_job_parallel (steps->job, (gsize) n * rescoring.n_slices, rescore_slice, &rescoring);
}

static gboolean
may_join (const CsSteps *steps, int from, int to)
{
  return !cs_graph_has_arc (steps->dag, from, to) && !cs_bits_has (ancestors_of (steps, from), to);
}

gboolean
cs_steps_may_add (const CsSteps *steps, int from, int to)
{
  return from != to && may_join (steps, from, to) &&
         cs_knowledge_allows_arc (steps->knowledge, from, to);
}

static gboolean
may_reverse (const CsSteps *steps, int from, int to)
{
  const CsFamily *family = &steps->families[to];

  for (int i = 0; i < family->n_parents; i++)
    if (cs_bits_has (ancestors_of (steps, family->parents[i]), from))
      return FALSE;
  return TRUE;
}

typedef struct {
  const CsSteps *steps;
  CsStepFilter filter;
  CsStep *best;
  int n;
  int n_wanted;
  double floor; /* what a step must beat to enter the list */
} Ranking;

static void
offer (Ranking *ranking, CsStep step)
{
  if (!(step.gain > ranking->floor))
    return;

  guint64 hash = ranking->steps->hash ^ cs_arc_hash (step.from, step.to) ^
                 (step.kind == CS_PASS_REVERSE ? cs_arc_hash (step.to, step.from) : 0);
  for (int i = 0; i < ranking->filter.n_tabu; i++)
    if (ranking->filter.tabu[i] == hash)
      return;

  int place = ranking->n < ranking->n_wanted ? ranking->n++ : ranking->n - 1;
  for (; place > 0 && ranking->best[place - 1].gain < step.gain; place--)
    ranking->best[place] = ranking->best[place - 1];
  ranking->best[place] = step;
  if (ranking->n == ranking->n_wanted)
    ranking->floor = ranking->best[ranking->n - 1].gain;
}

/* Adding arcs only takes legality away, so a bound holds until an arc goes. */
static void
offer_additions (CsSteps *steps, Ranking *ranking, int to)
{
  const double *gains = gains_of (steps, to);
  double bound = -INFINITY;

  for (int from = 0; from < steps->dag->n_nodes; from++) {
    if (gains[from] > MIN (bound, ranking->floor) && may_join (steps, from, to)) {
      bound = MAX (bound, gains[from]);
      offer (ranking, (CsStep){ CS_PASS_ADD, from, to, gains[from] });
    }
  }
  steps->bounds[to] = bound;
}

static void
offer_changes (const CsSteps *steps, Ranking *ranking, int from, int to)
{
  double removal = gains_of (steps, to)[from];
  double reversal = removal + gains_of (steps, from)[to];

  if (removal > ranking->floor && !cs_graph_adjacent (steps->knowledge->required, from, to))
    offer (ranking, (CsStep){ CS_PASS_PRUNE, from, to, removal });
  if (fabs (reversal) < steps->tolerance)
    reversal = ranking->filter.n_tabu > 0 ? 0 : -INFINITY;
  if (reversal > ranking->floor && may_reverse (steps, from, to))
    offer (ranking, (CsStep){ CS_PASS_REVERSE, from, to, reversal });
}

int
cs_steps_best (CsSteps *steps, CsStepFilter filter, CsStep *best, int n_wanted)
{
  Ranking ranking = { steps, filter, best, 0, n_wanted, -INFINITY };

  rescore (steps);
  if (cs_job_stopped (steps->job))
    return 0;
  for (int to = 0; to < steps->dag->n_nodes; to++)
    if (steps->bounds[to] > ranking.floor && (!filter.child || *filter.child == to))
      offer_additions (steps, &ranking, to);
  for (int to = 0; to < steps->dag->n_nodes && !filter.only_additions; to++)
    for (int i = 0; i < steps->families[to].n_parents; i++)
      offer_changes (steps, &ranking, steps->families[to].parents[i], to);
  return ranking.n;
}

CsMove
cs_step_move (CsStep step)
{
  CsMove move = cs_move_init ();

  if (step.kind == CS_PASS_ADD)
    cs_move_add (&move, (CsEdge){ step.from, step.to, TRUE });
  else
    cs_move_remove (&move, (CsEdge){ step.from, step.to, TRUE });
  if (step.kind == CS_PASS_REVERSE)
    cs_move_add (&move, (CsEdge){ step.to, step.from, TRUE });
  return move;
}

static CsScore
toggle_parent (const CsSteps *steps, int parent, int child)
{
  const CsFamily *family = &steps->families[child];
  CsFamily changed = cs_family_has (family, parent) ? cs_family_without (family, parent)
                                                    : cs_family_with (family, parent);

  return cs_score_minus (steps->scorer->score (steps->scorer, &changed), family->score);
}

CsMove
cs_steps_judge (const CsSteps *steps, CsStep step)
{
  CsMove move = cs_step_move (step);
  CsScore change = toggle_parent (steps, step.from, step.to);

  if (step.kind == CS_PASS_REVERSE)
    change = cs_score_plus (change, toggle_parent (steps, step.to, step.from));
  cs_move_set_change (&move, change, steps->scorer->rule.n_cases);
  if (step.gain <= steps->tolerance)
    move.verdict = CS_VERDICT_WEAK;

  if (steps->options->alpha > 0) {
    move.gain = NAN;
    move.statistic = MAX (2 * change.fit, 0);
    move.df = change.parameters;
    move.log_p = cs_chi_square_log_p (move.statistic, move.df);
    move.log_hurdle = log (steps->options->alpha);
    if (is_thin (steps, cs_score_plus (steps->families[step.to].score, change)))
      move.verdict = CS_VERDICT_THIN;
  }
  return move;
}
