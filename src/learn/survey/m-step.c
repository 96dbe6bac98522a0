/* An expected count costs far more than a count of complete rows. So the broad search runs on a few
 * random completions of the table, and only proposes a structure. Exact expected counts then climb
 * on from there, and decide whether to take the result. */
#include "learn/survey/m-step.h"

#include "count/memo.h"
#include "learn/directed/climb.h"
#include "model/fit.h"

#include <math.h>

/* Cases are copied up to about this many rows. */
#define DRAWN_ROWS 16384
#define MAX_COPIES 8
#define COPIES_PER_SHARE 16
/* A table of counts that stands for this many times more cases is not written out. */
#define MAX_CASES_PER_ROW 16
/* An arc whose drawn gain in fit is below this share of its penalty, less the margin in nats, is
 * not worth counting exactly. */
#define PROMISING_SHARE 0.75
#define PROMISING_MARGIN 1.0

typedef struct {
  const CsExpectation *expectation;
  const CsDomain *domain;
  CsMemo *memo;
  CsScorer exact;
  CsScorer drawn;
  CsScorer counted; /* of the drawn rows as they are */
  int n_copies;
} Step;

/* The memo holds a family's fit and its penalty, each under a key of its own. */
typedef union {
  double real;
  gint64 bits;
} Remembered;

static double
count_cells (const CsDomain *domain, const CsFamily *family)
{
  return cs_domain_cells (domain, family->parents, family->n_parents) *
         domain->variables[family->child].n_states;
}

static CsScore
score_exact (const CsScorer *scorer, const CsFamily *family)
{
  const Step *step = scorer->data;
  int n_states = step->domain->variables[family->child].n_states;
  double cells = count_cells (step->domain, family);
  CsKey key = cs_key_add ((CsKey){ 0 }, CS_MAX_VARIABLES + family->child);
  int vars[CS_MAX_PARENTS + 1];

  if (cells > CS_MAX_EM_FAMILY_CELLS)
    return (CsScore){ .penalty = INFINITY };
  for (int i = 0; i < family->n_parents; i++)
    key = cs_key_add (key, vars[i] = family->parents[i]);
  vars[family->n_parents] = family->child;

  CsKey penalty_key = cs_key_add (key, family->child);
  Remembered fit;
  Remembered penalty;
  if (cs_memo_find (step->memo, key, &fit.bits) &&
      cs_memo_find (step->memo, penalty_key, &penalty.bits))
    return (CsScore){ fit.real, penalty.real, cells / n_states * (n_states - 1) };

  gsize n_cells = (gsize) cells;
  g_autofree double *counts = g_new (double, n_cells);
  cs_expectation_count (step->expectation, vars, family->n_parents + 1, counts);
  for (gsize cell = 0; cell < n_cells; cell++)
    counts[cell] += CS_DEFAULT_PRIOR / cells;

  CsScore score =
      cs_score_table (&scorer->rule, counts, n_cells / n_states, n_states, family->n_parents);
  cs_memo_store (step->memo, key, (Remembered){ score.fit }.bits);
  cs_memo_store (step->memo, penalty_key, (Remembered){ score.penalty }.bits);
  return score;
}

/* From the fit to all the copies, the score of a table of `cells` for one. */
static CsScore
scale_down (const Step *step, double fit, double cells, int child)
{
  int n_states = step->domain->variables[child].n_states;
  double parameters = cells / n_states * (n_states - 1);

  return (CsScore){ fit / step->n_copies,
                    cells > CS_MAX_EM_FAMILY_CELLS
                        ? INFINITY
                        : parameters * log (MAX (step->exact.rule.n_cases, 1)) / 2,
                    parameters };
}

static CsScore
score_drawn (const CsScorer *scorer, const CsFamily *family)
{
  const Step *step = scorer->data;

  return scale_down (step, step->counted.score (&step->counted, family).fit,
                     count_cells (step->domain, family), family->child);
}

static void
extend_drawn (const CsScorer *scorer, const CsFamily *family, const int *others, int n_others,
              CsScore *scores)
{
  const Step *step = scorer->data;
  double cells = count_cells (step->domain, family);

  step->counted.extend (&step->counted, family, others, n_others, scores);
  for (int i = 0; i < n_others; i++)
    scores[i] = scale_down (step, scores[i].fit,
                            cells * step->domain->variables[others[i]].n_states, family->child);
}

/* An unpromising family keeps its drawn gain, which is negative, so that no climb takes it. */
static void
extend_screened (const CsScorer *scorer, const CsFamily *family, const int *others, int n_others,
                 CsScore *scores)
{
  const Step *step = scorer->data;
  CsScore drawn = score_drawn (&step->drawn, family);
  CsScore exact = score_exact (scorer, family);

  extend_drawn (&step->drawn, family, others, n_others, scores);
  for (int i = 0; i < n_others; i++) {
    CsScore change = cs_score_minus (scores[i], drawn);
    CsFamily larger = cs_family_with (family, others[i]);

    scores[i] = change.fit < PROMISING_SHARE * change.penalty - PROMISING_MARGIN
                    ? cs_score_plus (exact, change)
                    : score_exact (scorer, &larger);
  }
}

static int
choose_copies (const CsCases *cases)
{
  double n_cases = (double) cases->rows->n_cases;

  if (n_cases > (double) cases->rows->n_rows * MAX_CASES_PER_ROW + DRAWN_ROWS)
    return 0;

  /* The noise of the draws grows with the share of a column that is drawn. */
  double share = 0;
  for (guint v = 0; v < cases->gaps->len; v++)
    share =
        MAX (share, ((const GArray *) cases->gaps->pdata[v])->len / (double) cases->rows->n_rows);
  return (int) MAX (round (MIN (DRAWN_ROWS / n_cases, MIN (COPIES_PER_SHARE * share, MAX_COPIES))),
                    1);
}

static void
take_if_better (const CsScorer *scorer, const CsGraph *proposal, CsGraph *dag, CsJob *job)
{
  double gain = 0;

  for (int child = 0; child < dag->n_nodes && !cs_job_stopped (job); child++) {
    CsFamily old = cs_family_of (dag, child);
    CsFamily new = cs_family_of (proposal, child);

    if (!cs_family_equal (&old, &new))
      gain += cs_score_value (scorer->score (scorer, &new)) -
              cs_score_value (scorer->score (scorer, &old));
  }

  g_auto (CsMove) move = cs_move_between (dag, proposal);
  if (gain > cs_scorer_tolerance (scorer) && !cs_job_stopped (job))
    cs_move_apply (&move, dag);
}

void
cs_maximise_structure (const CsExpectation *expectation, const CsCases *cases,
                       const CsProposal *options, CsGraph *dag, CsJob *job)
{
  CsScoreRule rule = { CS_SCORE_BIC, (double) cases->rows->n_cases, cases->domain->n_variables };
  Step step = { expectation,
                cases->domain,
                cs_memo_new (),
                { rule, score_exact, .data = &step },
                .n_copies = choose_copies (cases) };
  g_autoptr (CsDataset) draws =
      step.n_copies > 0 ? cs_expectation_draw (expectation, step.n_copies, options->seed, job)
                        : NULL;
  g_autoptr (CsCounter) counter =
      draws && !cs_job_stopped (job) ? cs_counter_new (draws, job) : NULL;
  g_autoptr (CsGraph) proposal = cs_graph_copy (dag);

  if (counter) {
    step.counted = cs_scorer_for_counter (rule, counter);
    step.drawn = (CsScorer){ rule, score_drawn, extend_drawn, step.counted.batch, &step };
    step.exact.extend = extend_screened;
    step.exact.batch = MIN (step.counted.batch, 16);
  }
  if (!cs_job_stopped (job)) {
    cs_propose_dag (counter ? &step.drawn : &step.exact, options, proposal, job);
    cs_climb (&step.exact, options->knowledge,
              &(CsClimbOptions){ options->max_parents, .depth = 1 }, proposal, job);
    take_if_better (&step.exact, proposal, dag, job);
  }
  cs_memo_free (step.memo);
}
