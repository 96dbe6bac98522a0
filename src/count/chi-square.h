/* The χ² distribution, as logarithms: p-values underflow on ordinary data. */
#pragma once

/* ln P(χ² with `df` degrees of freedom ≥ `x`). With df = 0 there is nothing to test, and it is 0.
 */
double cs_chi_square_log_p (double x, double df);

/* A statistic just below the one at which cs_chi_square_log_p() falls to `log_p`, by up to a part
 * in 10,000: for screening. */
double cs_chi_square_critical (double log_p, double df);

/* Remembers critical values for one thread. It starts as zeros. */
typedef struct {
  struct {
    double log_p;
    double df;
    double critical;
  } slots[256];
} CsCriticalValues;

double cs_critical_values_get (CsCriticalValues *values, double log_p, double df);

/* ln Γ(x) for x > 0. Unlike lgamma() it is safe on any thread. */
double cs_log_gamma (double x);
