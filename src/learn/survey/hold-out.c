#include "learn/survey/hold-out.h"

#include "base/binomial.h"
#include "model/likelihood.h"

/* A clear gain is this many standard errors, and this many nats in all. */
#define STANDARD_ERRORS 2
#define LEAST_GAIN 1

/* The rows of `rows` that have a weight. */
static CsDataset *
take_rows (const CsDataset *rows, const guint32 *weights)
{
  g_autofree guint32 *kept = g_new (guint32, rows->n_rows);
  guint32 *kept_weights = g_new (guint32, rows->n_rows);
  gsize n = 0;

  for (gsize row = 0; row < rows->n_rows; row++) {
    kept[n] = row;
    kept_weights[n] = weights[row];
    n += weights[row] > 0;
  }

  CsDataset *part = cs_dataset_new (rows->domain, n);
  for (int v = 0; v < rows->domain->n_variables; v++)
    for (gsize i = 0; i < n; i++)
      part->columns[v][i] = rows->columns[v][kept[i]];
  cs_dataset_take_weights (part, kept_weights);
  return part;
}

CsHoldOut
cs_hold_out_deal (const CsDataset *rows, double share, gsize max_rows, CsRandom *random)
{
  double used = MIN ((double) max_rows / (double) rows->n_rows, 1);
  g_autofree guint32 *fitted = g_new (guint32, rows->n_rows);
  g_autofree guint32 *held = g_new (guint32, rows->n_rows);
  gboolean any_fitted = FALSE;
  gboolean any_held = FALSE;

  for (gsize row = 0; row < rows->n_rows; row++) {
    guint32 n = cs_random_binomial (random, rows->weights[row], used);

    held[row] = cs_random_binomial (random, n, share);
    fitted[row] = n - held[row];
    any_fitted |= fitted[row] > 0;
    any_held |= held[row] > 0;
  }
  return (CsHoldOut){ take_rows (rows, any_fitted ? fitted : rows->weights),
                      share > 0 ? take_rows (rows, any_held ? held : rows->weights) : NULL };
}

void
cs_hold_out_clear (CsHoldOut *self)
{
  g_clear_pointer (&self->fitted, cs_dataset_unref);
  g_clear_pointer (&self->held_out, cs_dataset_unref);
}

gboolean
cs_hold_out_prefers (const CsHoldOut *self, const double *rates, const double *rivals)
{
  CsMean gain = { 0 };

  for (gsize row = 0; row < self->held_out->n_rows; row++)
    cs_mean_add (&gain, rates[row] - rivals[row], self->held_out->weights[row]);
  return gain.mean > STANDARD_ERRORS * cs_mean_error (&gain) &&
         gain.mean * gain.weight > LEAST_GAIN;
}
