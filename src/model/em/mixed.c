#include "model/em/mixed.h"

#include "model/em/em.h"
#include "model/fit.h"

#include <math.h>

static void
read_row (const CsCases *cases, gsize row, int *evidence)
{
  for (int v = 0; v < cases->domain->n_variables; v++)
    evidence[v] = cs_cases_lack (cases, v, row) ? CS_UNOBSERVED : cases->columns[v][row];
}

/* Adds the expected counts to the tables of `counts` and to `totals`, one of each for a component.
 * Returns the log-likelihood. */
static double
expect (CsMixedInference *inference, const CsCases *cases, const GPtrArray *counts, double *totals,
        CsJob *job)
{
  g_autofree int *evidence = g_new (int, cases->domain->n_variables);
  double fit = 0;

  for (gsize row = 0; row < cases->rows->n_rows && !cs_job_stopped (job); row++) {
    read_row (cases, row, evidence);
    fit += cases->rows->weights[row] * cs_mixed_inference_run (inference, evidence);
    for (guint k = 0; k < counts->len; k++) {
      const CsNetwork *network = counts->pdata[k];
      double weight = cases->rows->weights[row] * inference->shares[k];

      totals[k] += weight;
      for (guint f = 0; weight > CS_NO_INFORMATION && f < network->factors->len; f++)
        cs_inference_add_family (inference->inferences->pdata[k], (int) f, weight,
                                 cs_network_factor (network, f)->values);
    }
  }
  return fit;
}

static CsNetwork *
blank_copy (const CsNetwork *network)
{
  CsNetwork *copy = cs_network_new (CS_NETWORK_BAYES, NULL, network->domain);

  for (guint f = 0; f < network->factors->len; f++) {
    const CsFactor *factor = cs_network_factor (network, f);

    g_ptr_array_add (copy->factors,
                     cs_factor_new (network->domain, factor->vars, factor->n_vars, NULL));
  }
  return copy;
}

gboolean
cs_components_em (CsComponents *components, const CsCases *cases, int max_steps, CsJob *job,
                  GError **error)
{
  guint n = components->networks->len;
  double before = -INFINITY;

  for (int step = 0; step < max_steps; step++) {
    g_autoptr (CsMixedInference) inference = cs_mixed_inference_new (components, error);
    g_autoptr (GPtrArray) next = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_network_unref);
    g_autofree double *totals = g_new0 (double, n);

    if (!inference)
      return FALSE;
    for (guint k = 0; k < n; k++)
      g_ptr_array_add (next, blank_copy (components->networks->pdata[k]));

    double fit = expect (inference, cases, next, totals, job);
    if (cs_job_stopped (job) || fit < before + cs_em_tolerance (cases))
      break;
    before = fit;
    for (guint k = 0; k < n; k++) {
      const CsNetwork *network = next->pdata[k];

      for (guint f = 0; f < network->factors->len; f++)
        cs_factor_estimate (network->factors->pdata[f], network->domain, CS_DEFAULT_PRIOR);
      g_array_index (components->weights, double, k) =
          (totals[k] + CS_DEFAULT_PRIOR) / ((double) cases->rows->n_cases + n * CS_DEFAULT_PRIOR);
    }
    g_ptr_array_unref (components->networks);
    components->networks = g_steal_pointer (&next);
  }
  return cs_job_check (job, error);
}

gboolean
cs_components_fill (const CsComponents *components, const CsCases *cases, CsDataset *rows,
                    CsJob *job, GError **error)
{
  int selector = cases->domain->n_variables - 1;
  g_autoptr (CsMixedInference) inference = cs_mixed_inference_new (components, error);
  g_autofree int *evidence = g_new (int, selector + 1);
  g_autofree int *states = g_new (int, selector + 1);

  if (!inference)
    return FALSE;
  for (gsize row = 0; row < rows->n_rows && !cs_job_stopped (job); row++) {
    double best = -INFINITY;

    read_row (cases, row, evidence);
    for (guint k = 0; k < components->networks->len; k++) {
      cs_inference_most_probable (inference->inferences->pdata[k], evidence, states);
      states[selector] = (int) k;

      double rating = cs_mixed_inference_run (inference, states);
      for (int v = 0; rating > best && v <= selector; v++)
        rows->columns[v][row] = states[v];
      best = MAX (best, rating);
    }
  }
  return cs_job_check (job, error);
}
