/* The χ² distribution, as logarithms: p-values underflow on ordinary data. */
#pragma once

/* ln P(χ² with `df` degrees of freedom ≥ `x`). With df = 0 there is nothing to test, and it is 0.
 */
double cs_chi_square_log_p (double x, double df);

/* The statistic at which cs_chi_square_log_p() falls to `log_p`, rounded down by up to 1e-9 of
 * itself. It costs thirty such calls. */
double cs_chi_square_critical (double log_p, double df);

/* ln Γ(x) for x > 0. Unlike lgamma() it is safe on any thread. */
double cs_log_gamma (double x);
