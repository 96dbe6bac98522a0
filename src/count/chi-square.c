#include "count/chi-square.h"

#include <glib.h>
#include <math.h>

#define TOLERANCE 1e-15
/* Past this the expansions need too many terms, and the Wilson-Hilferty cube root is as good. */
#define LARGE_DF 1e7

double
cs_log_gamma (double x)
{
  int sign;

  return lgamma_r (x, &sign);
}

/* ln Q(a, x), the upper incomplete gamma ratio, by its series or its continued fraction (DLMF 8.7.1
 * and 8.9.2). The common factor stays a logarithm. */
static double
log_upper_gamma (double a, double x)
{
  double log_factor = a * log (x) - x - cs_log_gamma (a);

  if (x < a + 1) {
    double term = 1 / a;
    double sum = term;

    for (int i = 1; term > sum * TOLERANCE; i++) {
      term *= x / (a + i);
      sum += term;
    }
    return log1p (-exp (log_factor) * sum);
  }

  /* The fraction's denominator, built up as a product of ratios of successive convergents. */
  double fraction = x + 1 - a;
  double numerators = fraction;
  double denominators = 0;
  for (int i = 1;; i++) {
    double above = i * (a - i);
    double beside = x + 2 * i + 1 - a;

    numerators = beside + above / numerators;
    denominators = 1 / (beside + above * denominators);
    fraction *= numerators * denominators;
    if (!(fabs (numerators * denominators - 1) > TOLERANCE))
      return log_factor - log (fraction);
  }
}

double
cs_chi_square_log_p (double x, double df)
{
  if (!(df > 0 && x > 0) || isinf (df))
    return 0;
  if (isinf (x))
    return -INFINITY;
  if (df <= LARGE_DF)
    return log_upper_gamma (df / 2, x / 2);

  double variance = 2 / (9 * df);
  double z = (cbrt (x / df) - 1 + variance) / sqrt (variance);
  double log_tail = cs_chi_square_log_p (z * z, 1) - G_LN2;
  return z > 0 ? log_tail : log1p (-exp (log_tail));
}

double
cs_chi_square_critical (double log_p, double df)
{
  if (log_p >= 0)
    return 0;
  if (!(df > 0) || isinf (df) || isinf (log_p))
    return INFINITY;

  /* The upper end is the tail bound of Laurent and Massart (2000). */
  double low = 0;
  double high = df + 2 * sqrt (-df * log_p) - 2 * log_p;
  for (int step = 0; step < 200 && high - low > 1e-4 * high; step++) {
    double middle = (low + high) / 2;

    if (cs_chi_square_log_p (middle, df) > log_p)
      low = middle;
    else
      high = middle;
  }
  return low;
}

double
cs_critical_values_get (CsCriticalValues *values, double log_p, double df)
{
  gsize index = (guint64) fmin (df, 1e18) * 0x9e3779b97f4a7c15U >> 56;

  if (values->slots[index].df != df || values->slots[index].log_p != log_p) {
    values->slots[index].df = df;
    values->slots[index].log_p = log_p;
    values->slots[index].critical = cs_chi_square_critical (log_p, df);
  }
  return values->slots[index].critical;
}
