/* Iterative proportional fitting (Deming and Stephan 1940). */
#include "count/log-linear.h"

#include <math.h>

/* A table whose best fit has empty cells is only ever approached, by about 1/rounds. */
#define MAX_ROUNDS 512
#define TOLERANCE 1e-7

/* Scales each line of `fitted` along one axis to the observed total of that line. */
static void
fit_axis (const guint32 *observed, double *fitted, gsize n_cells, gsize stride, int length)
{
  for (gsize block = 0; block < n_cells; block += stride * length)
    for (gsize first = block; first < block + stride; first++) {
      guint32 wanted = 0;
      double total = 0;

      for (int i = 0; i < length; i++) {
        wanted += observed[first + i * stride];
        total += fitted[first + i * stride];
      }

      double factor = wanted ? wanted / total : 0;
      for (int i = 0; i < length; i++)
        fitted[first + i * stride] *= factor;
    }
}

static CsMisfit
measure (const guint32 *observed, const double *fitted, gsize n_cells)
{
  CsMisfit misfit = { 0 };

  for (gsize cell = 0; cell < n_cells; cell++)
    if (observed[cell] > 0) {
      double ratio = observed[cell] / fitted[cell];

      misfit.deviance += 2.0 * observed[cell] * log (ratio);
      misfit.pearson += observed[cell] * (ratio - 1);
    }
  return misfit;
}

gboolean
cs_log_linear_misfit (const CsCounter *counter, const int *vars, int n_vars, double least,
                      CsMisfit *misfit)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  gsize n_cells = (gsize) cs_domain_cells (domain, vars, n_vars);
  g_autofree guint32 *observed = g_new (guint32, n_cells);
  g_autofree double *fitted = g_new (double, n_cells);
  double before = INFINITY;

  cs_counter_table (counter, vars, n_vars, observed);
  for (gsize cell = 0; cell < n_cells; cell++)
    fitted[cell] = 1;
  for (int round = 1; round <= MAX_ROUNDS; round++) {
    gsize stride = n_cells;

    for (int axis = 0; axis < n_vars; axis++) {
      stride /= domain->variables[vars[axis]].n_states;
      fit_axis (observed, fitted, n_cells, stride, domain->variables[vars[axis]].n_states);
    }
    if (round & (round - 1))
      continue;
    *misfit = measure (observed, fitted, n_cells);
    if (misfit->deviance < least)
      return FALSE;
    if (before - misfit->deviance <= TOLERANCE * (1 + misfit->deviance))
      break;
    before = misfit->deviance;
  }
  return TRUE;
}
