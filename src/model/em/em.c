#include "model/em/em.h"

#include "model/em/solver.h"
#include "model/fit.h"

#include <math.h>

/* Expected counts are summed in fixed point, so that the order of the sum does not matter. */
#define UNIT 0x1p31
#define STRIDE_GROWTH 1.4
#define MAX_OVERSHOOT 4.0

CsNetwork *
cs_network_new_blank (CsDomain *domain, const CsGraph *dag, GError **error)
{
  g_autoptr (CsNetwork) network = cs_network_new (CS_NETWORK_BAYES, NULL, domain);
  g_autofree int *family = g_new (int, dag->n_nodes);

  for (int child = 0; child < dag->n_nodes; child++) {
    int n = 0;

    CS_BITS_FOREACH (parent, cs_graph_parents (dag, child), dag->n_words)
      family[n++] = parent;
    family[n++] = child;

    CsFactor *factor = cs_factor_new (domain, family, n, error);
    if (!factor)
      return NULL;
    g_ptr_array_add (network->factors, factor);
  }
  return g_steal_pointer (&network);
}

void
cs_network_fit_available (CsNetwork *network, const CsCases *cases)
{
  for (guint f = 0; f < network->factors->len; f++) {
    CsFactor *factor = network->factors->pdata[f];

    cs_cases_count (cases, factor->vars, factor->n_vars, factor->values);
    cs_factor_estimate (factor, network->domain, CS_DEFAULT_PRIOR);
  }
}

double
cs_em_tolerance (const CsCases *cases)
{
  return MAX (0.01, 1e-5 * (double) cases->rows->n_cases);
}

/* The tables of all the factors lie end to end in each array of counts. */
typedef struct {
  const CsCases *cases;
  CsNetwork *network;
  gsize *starts;
  gsize n_cells;
  double *observed; /* the counts of the cases with no gap in the family */
  int n_workers;
  gint64 *expected;    /* the counts of the others, a set for each worker */
  double *log_weights; /* for each block */
  double *plain;
} Em;

static void
add_from_tree (const CsSolver *solver, int f, gint64 *counts)
{
  gsize n_cells = cs_network_factor (solver->network, f)->n_cells;
  g_autofree double *table = g_new0 (double, n_cells);

  cs_inference_add_family (solver->inference, f, solver->block->weight * UNIT, table);
  for (gsize cell = 0; cell < n_cells; cell++)
    counts[cell] += (gint64) (table[cell] + 0.5);
}

static void
expect_block (CsSolver *solver, gsize index, int worker, gpointer data)
{
  const Em *em = data;
  gint64 *expected = em->expected + worker * em->n_cells;
  double weight = solver->block->weight * UNIT;
  gsize n = solver->n_outcomes;

  em->log_weights[index] = solver->block->weight * solver->log_weight;
  for (int f = solver->n_factors - 1; f >= 0; f--) {
    gint64 *counts = expected + em->starts[solver->factors[f]];
    const guint32 *offsets = solver->offsets + f * solver->n_outcomes;

    if (solver->method == CS_SOLVE_TREE) {
      add_from_tree (solver, solver->factors[f], counts);
      continue;
    }
    counts += solver->bases[f];
    n = cs_table_fold (solver->probabilities, n, solver->periods[f]);
    for (gsize k = 0; k < n; k++)
      counts[offsets[k]] += (gint64) (weight * solver->probabilities[k] + 0.5);
  }
}

static CsScore
score_network (const Em *em, const CsBlocks *blocks)
{
  const CsDomain *domain = em->network->domain;
  CsScoreRule rule = { CS_SCORE_BIC, (double) em->cases->rows->n_cases };
  CsScore score = { 0 };

  for (guint b = 0; b < blocks->blocks->len; b++)
    score.fit += em->log_weights[b];
  for (int f = 0; f < domain->n_variables; f++) {
    const CsFactor *factor = cs_network_factor (em->network, f);
    const double *observed = em->observed + em->starts[f];
    int n_states = domain->variables[f].n_states;
    CsScore cost =
        cs_score_table (&rule, observed, factor->n_cells / n_states, n_states, factor->n_vars - 1);

    score.parameters += cost.parameters;
    score.penalty += cost.penalty;
    for (gsize cell = 0; cell < factor->n_cells; cell++) {
      double log_p = log (factor->values[cell]);

      score.fit += observed[cell] * log_p;
      score.penalty -= CS_DEFAULT_PRIOR / (double) factor->n_cells * log_p;
    }
  }
  return score;
}

/* One step of plain EM, to the tables in `plain`. */
static void
maximise (const Em *em)
{
  for (guint f = 0; f < em->network->factors->len; f++) {
    CsFactor table = *cs_network_factor (em->network, f);

    table.values = em->plain + em->starts[f];
    for (gsize cell = 0, at = em->starts[f]; cell < table.n_cells; cell++, at++) {
      gint64 sum = 0;

      for (int worker = 0; worker < em->n_workers; worker++)
        sum += em->expected[worker * em->n_cells + at];
      table.values[cell] = em->observed[at] + (double) sum / UNIT;
    }
    cs_factor_estimate (&table, em->network->domain, CS_DEFAULT_PRIOR);
  }
}

/* Takes that step `stride` times over, on the scale of logarithms. */
static void
advance (const Em *em, double stride)
{
  for (guint f = 0; f < em->network->factors->len; f++) {
    CsFactor *factor = em->network->factors->pdata[f];
    const double *plain = em->plain + em->starts[f];

    for (gsize cell = 0; cell < factor->n_cells; cell++) {
      double further = stride == 1 ? 1 : pow (plain[cell] / factor->values[cell], stride - 1);

      factor->values[cell] = plain[cell] * CLAMP (further, 1 / MAX_OVERSHOOT, MAX_OVERSHOOT);
    }
    cs_factor_normalise (factor, em->network->domain->variables[f].n_states);
  }
}

static gboolean
expect (const Em *em, CsEstimate *estimate, guint64 seed, CsJob *job)
{
  memset (em->expected, 0, em->n_workers * em->n_cells * sizeof *em->expected);
  if (!cs_blocks_solve (estimate->blocks, em->network, seed, expect_block, (gpointer) em, job))
    return FALSE;
  estimate->score = score_network (em, estimate->blocks);
  return TRUE;
}

/* Steps grow longer while they gain, and one that loses is taken again as a plain step
 * (Salakhutdinov and Roweis 2003). */
static gboolean
iterate (const Em *em, CsEstimate *estimate, int max_steps, guint64 seed, CsJob *job)
{
  double stride = 1;

  if (!expect (em, estimate, seed, job))
    return FALSE;
  for (int step = 0; step < max_steps; step++) {
    double before = cs_score_value (estimate->score);

    maximise (em);
    advance (em, stride);
    if (!expect (em, estimate, seed, job))
      return FALSE;
    if (stride > 1 && cs_score_value (estimate->score) < before) {
      advance (em, stride = 1);
      if (!expect (em, estimate, seed, job))
        return FALSE;
    }
    if (cs_score_value (estimate->score) >= before + cs_em_tolerance (em->cases))
      stride *= STRIDE_GROWTH;
    else if (stride > 1)
      stride = 1;
    else
      break;
  }
  return TRUE;
}

static void
count_observed (gsize f, int worker, gpointer data)
{
  const Em *em = data;
  const CsFactor *factor = cs_network_factor (em->network, f);

  cs_cases_count (em->cases, factor->vars, factor->n_vars, em->observed + em->starts[f]);
}

CsEstimate *
cs_em (const CsCases *cases, CsNetwork *network, int max_steps, guint64 seed, CsJob *job)
{
  g_autoptr (CsEstimate) estimate = g_new (CsEstimate, 1);

  *estimate = (CsEstimate){ cs_network_ref (network), cs_blocks_new (cases, network, job) };
  if (!estimate->blocks)
    return NULL;

  g_autofree gsize *starts = g_new0 (gsize, network->factors->len + 1);
  for (guint f = 0; f < network->factors->len; f++)
    starts[f + 1] = starts[f] + cs_network_factor (network, f)->n_cells;

  gsize n_cells = starts[network->factors->len];
  int n_workers = cs_job_get_threads (job);
  g_autofree double *observed = g_new (double, n_cells);
  g_autofree gint64 *expected = g_new (gint64, n_workers * n_cells);
  g_autofree double *log_weights = g_new (double, estimate->blocks->blocks->len);
  g_autofree double *plain = g_new (double, n_cells);
  Em em = { cases, network, starts, n_cells, observed, n_workers, expected, log_weights, plain };

  cs_job_parallel (job, network->factors->len, count_observed, &em);
  return iterate (&em, estimate, max_steps, seed, job) ? g_steal_pointer (&estimate) : NULL;
}

void
cs_estimate_free (CsEstimate *estimate)
{
  cs_network_unref (estimate->network);
  g_clear_pointer (&estimate->blocks, cs_blocks_free);
  g_free (estimate);
}
