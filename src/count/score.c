#include "count/score.h"

#include "count/chi-square.h"

#include <math.h>

#define DENSE_CELLS 4096
#define ROWS_AT_ONCE (1 << 22)

static gboolean
is_bayesian (const CsScoreRule *rule)
{
  return rule->kind == CS_SCORE_BDEU || rule->kind == CS_SCORE_K2;
}

double
cs_score_parameter_cost (const CsScoreRule *rule)
{
  return rule->kind == CS_SCORE_BIC || rule->kind == CS_SCORE_MDL ? log (MAX (rule->n_cases, 1)) / 2
                                                                  : 0;
}

double
cs_score_parent_cost (const CsScoreRule *rule)
{
  return rule->kind == CS_SCORE_MDL ? log (rule->n_variables) : 0;
}

/* `counts` may hold more slots than the `n_states` that occur. */
static CsScore
score_slots (const CsScoreRule *rule, const double *counts, int n_slots, int n_states, double share)
{
  double prior = rule->kind == CS_SCORE_K2 ? 1 : rule->prior_cases * share / n_states;
  CsScore score = { .parameters = n_states - 1 };
  double total = 0;
  double marginal = 0;
  int n_occupied = 0;

  for (int k = 0; k < n_slots; k++) {
    if (counts[k] <= 0)
      continue;
    total += counts[k];
    n_occupied++;
    score.fit += counts[k] * log (counts[k]);
    if (is_bayesian (rule))
      marginal += cs_log_gamma (prior + counts[k]);
  }
  if (n_occupied > 0)
    score.fit -= total * log (total);

  if (!is_bayesian (rule))
    score.penalty = score.parameters * cs_score_parameter_cost (rule);
  else if (n_occupied > 0)
    score.penalty = score.fit - marginal + n_occupied * cs_log_gamma (prior) -
                    cs_log_gamma (prior * n_states) + cs_log_gamma (prior * n_states + total);
  return score;
}

CsScore
cs_score_row (const CsScoreRule *rule, const double *counts, int n_states, double share)
{
  return score_slots (rule, counts, n_states, n_states, share);
}

CsScore
cs_score_table (const CsScoreRule *rule, const double *counts, gsize n_rows, int n_states,
                int n_parents)
{
  CsScore score = { .penalty = n_parents * cs_score_parent_cost (rule) };

  for (gsize row = 0; row < n_rows; row++)
    score = cs_score_plus (
        score, cs_score_row (rule, counts + row * n_states, n_states, 1 / (double) n_rows));
  return score;
}

/* `vars` is the parents and then the child. */
static CsScore
bayesian_family (const CsScoreRule *rule, const CsCounter *counter, const int *vars, int n_parents)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  int n_slots = domain->variables[vars[n_parents]].n_states;
  int n_states = cs_counter_states (counter, vars[n_parents]);
  double n_rows = cs_counter_cells (counter, vars, n_parents);
  double n_cells = cs_domain_cells (domain, vars, n_parents + 1);
  double row[CS_MAX_STATES];
  CsScore score = { 0 };

  if (n_cells <= DENSE_CELLS) {
    guint32 counts[DENSE_CELLS];

    cs_counter_table (counter, vars, n_parents + 1, counts);
    for (int cell = 0; cell < n_cells; cell += n_slots) {
      for (int k = 0; k < n_slots; k++)
        row[k] = counts[cell + k];
      score = cs_score_plus (score, score_slots (rule, row, n_slots, n_states, 1 / n_rows));
    }
  } else {
    g_autoptr (CsCells) cells = cs_counter_occupied (counter, vars, n_parents + 1);
    int filled = 0;

    for (gsize cell = 0; cell < cells->n_cells; cell++) {
      const guint8 *states = cells->states + cell * cells->n_vars;

      row[filled++] = cells->counts[cell];
      if (cell + 1 == cells->n_cells || memcmp (states, states + cells->n_vars, n_parents) != 0) {
        score = cs_score_plus (score, score_slots (rule, row, filled, n_states, 1 / n_rows));
        filled = 0;
      }
    }
  }
  score.parameters = n_rows * (n_states - 1);
  return score;
}

/* The parents, `n_spare` places for the caller to fill, and the child. */
static int *
family_vars (int child, const int *parents, int n_parents, int n_spare)
{
  int *vars = g_new (int, n_parents + n_spare + 1);

  for (int i = 0; i < n_parents; i++)
    vars[i] = parents[i];
  vars[n_parents + n_spare] = child;
  return vars;
}

static double
count_parameters (const CsCounter *counter, int child, const int *parents, int n_parents)
{
  return cs_counter_cells (counter, parents, n_parents) * (cs_counter_states (counter, child) - 1);
}

CsScore
cs_score_family (const CsScoreRule *rule, CsCounter *counter, int child, const int *parents,
                 int n_parents)
{
  g_autofree int *vars = family_vars (child, parents, n_parents, 0);

  if (is_bayesian (rule))
    return bayesian_family (rule, counter, vars, n_parents);

  double parameters = count_parameters (counter, child, parents, n_parents);
  CsFixed fit =
      cs_counter_sum (counter, vars, n_parents + 1) - cs_counter_sum (counter, vars, n_parents);

  return (CsScore){ cs_counter_real (counter, fit),
                    parameters * cs_score_parameter_cost (rule) + n_parents * cs_score_parent_cost (rule),
                    parameters };
}

void
cs_score_extensions (const CsScoreRule *rule, CsCounter *counter, int child, const int *parents,
                     int n_parents, const int *others, int n_others, CsScore *scores)
{
  g_autofree int *vars = family_vars (child, parents, n_parents, is_bayesian (rule));

  if (is_bayesian (rule)) {
    for (int i = 0; i < n_others; i++) {
      vars[n_parents] = others[i];
      scores[i] = bayesian_family (rule, counter, vars, n_parents + 1);
    }
    return;
  }

  double before = count_parameters (counter, child, parents, n_parents);
  double each = cs_score_parameter_cost (rule);
  double naming = (n_parents + 1) * cs_score_parent_cost (rule);

  for (int first = 0; first < n_others; first += CS_SCORE_MAX_BATCH) {
    int n = MIN (CS_SCORE_MAX_BATCH, n_others - first);
    CsFixed fits[CS_SCORE_MAX_BATCH];

    cs_counter_fits (counter, vars, n_parents + 1, others + first, n, fits);
    for (int i = 0; i < n; i++) {
      double parameters = before * cs_counter_states (counter, others[first + i]);

      scores[first + i] =
          (CsScore){ cs_counter_real (counter, fits[i]), parameters * each + naming, parameters };
    }
  }
}

int
cs_score_batch (const CsCounter *counter)
{
  gsize batch = ROWS_AT_ONCE / (cs_counter_get_dataset (counter)->n_rows + 1);

  return (int) CLAMP (batch, 1, CS_SCORE_MAX_BATCH);
}
