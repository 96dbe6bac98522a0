/* ln P and ln Q are sums over factors, so their expectations need only the control's marginal over
 * each factor's variables. */
#include "model/cross-entropy.h"

#include "base/error.h"
#include "model/compare.h"
#include "model/eliminate.h"
#include "model/infer.h"
#include "model/likelihood.h"

#include <glib/gi18n.h>
#include <math.h>

/* The offset of a state that the factor lacks: no sum of others brings it back to 0. */
#define NO_CELL (-((gint64) 1 << 40))

/* For each cell of the control's `joint`, the cell of `factor` with the same states by name. */
static gint64 *
match_cells (const CsFactor *joint, const CsDomain *control, const CsFactor *factor,
             const CsDomain *domain)
{
  gint64 *cells = g_new0 (gint64, joint->n_cells);
  gsize n = 1;

  for (int i = joint->n_vars - 1; i >= 0; i--) {
    const CsVariable *variable = &control->variables[joint->vars[i]];
    int v = cs_domain_find (domain, variable->name);
    g_autofree int *states = cs_variable_match (variable, &domain->variables[v]);
    gint64 stride = (gint64) cs_factor_stride (factor, domain, v);

    for (int s = variable->n_states - 1; s >= 0; s--)
      for (gsize cell = 0; cell < n; cell++)
        cells[s * n + cell] = cells[cell] + (states[s] < 0 ? NO_CELL : states[s] * stride);
    n *= variable->n_states;
  }
  return cells;
}

/* The control's expectation of ln `factor`, or NAN. */
static double
expect_factor (CsReference *reference, const CsFactor *factor, const CsDomain *domain)
{
  const CsDomain *control = cs_reference_get_control (reference)->domain;
  g_autofree int *vars = g_new (int, factor->n_vars);

  for (int i = 0; i < factor->n_vars; i++)
    vars[i] = cs_domain_find (control, domain->variables[factor->vars[i]].name);

  const CsFactor *joint =
      cs_marginals_get (cs_reference_get_marginals (reference), vars, factor->n_vars);
  if (!joint)
    return NAN;

  g_autofree gint64 *cells = match_cells (joint, control, factor, domain);
  double sum = 0;
  for (gsize cell = 0; cell < joint->n_cells; cell++)
    if (joint->values[cell] > 0)
      sum += joint->values[cell] * log (cells[cell] < 0 ? 0 : factor->values[cells[cell]]);
  return sum;
}

/* The control's expectation of the logarithm of the network's marginal over the variables that it
 * shares with `other`. NAN where some table is too large, or once the job is stopped. */
static double
expect_network (CsReference *reference, CsNetwork *network, const CsDomain *other, CsJob *job)
{
  g_auto (CsNodes) shared = cs_domain_shared (network->domain, other);
  g_autoptr (CsNetwork) normalised = cs_network_normalise (network, NULL);
  g_autoptr (GPtrArray) factors =
      normalised ? cs_network_eliminate (normalised, shared.nodes, shared.n) : NULL;
  double sum = factors ? 0 : NAN;

  for (guint f = 0; !isnan (sum) && f < factors->len; f++)
    sum +=
        cs_job_stopped (job) ? NAN : expect_factor (reference, factors->pdata[f], network->domain);
  return sum;
}

static gboolean
estimate (CsReference *reference, CsNetwork *learned, CsJob *job, CsCrossEntropy *result,
          GError **error)
{
  CsDataset *sample = cs_reference_get_sample (reference, error);

  if (!sample)
    return FALSE;

  g_auto (CsNodes) columns = cs_domain_shared (sample->domain, learned->domain);
  g_autoptr (CsDataset) rows = cs_dataset_select (sample, columns.nodes, columns.n);
  g_autofree double *log_p =
      cs_network_log_likelihoods (cs_reference_get_control (reference), rows, job, error);
  g_autofree double *log_q = log_p ? cs_network_log_likelihoods (learned, rows, job, error) : NULL;
  if (!log_q)
    return FALSE;

  CsMean mean = { 0 };
  for (gsize row = 0; row < rows->n_rows; row++)
    cs_mean_add (&mean, log_p[row] - log_q[row], 1);
  /* One case that Q rules out settles the matter. */
  *result = isinf (mean.mean) ? (CsCrossEntropy){ INFINITY }
                              : (CsCrossEntropy){ mean.mean, TRUE, cs_mean_error (&mean) };
  return TRUE;
}

gboolean
cs_reference_cross_entropy (CsReference *reference, CsNetwork *learned, CsJob *job,
                            CsCrossEntropy *result, GError **error)
{
  CsNetwork *control = cs_reference_get_control (reference);
  g_auto (CsNodes) shared = cs_domain_shared (control->domain, learned->domain);

  if (shared.n == 0)
    return cs_fail (error, CS_ERROR_INPUT, _ ("The two networks have no variable name in common"));

  double value = expect_network (reference, control, learned->domain, job);
  if (!isnan (value))
    value -= expect_network (reference, learned, control->domain, job);
  if (isnan (value))
    return cs_job_check (job, error) && estimate (reference, learned, job, result, error);
  /* Rounding in the two sums is not a difference between the networks. */
  *result = (CsCrossEntropy){ value < 1e-12 ? 0 : value };
  return TRUE;
}
