/* The test of a table's highest-order log-linear term. */
#pragma once

#include "count/counter.h"

typedef struct {
  double deviance; /* G² */
  double pearson;
} CsMisfit;

/* How far the table over `vars` is from the one fitted to all its margins of one variable fewer.
 * Every round of fitting lowers the deviance, so it gives up, returning FALSE, as soon as that is
 * below `least`. */
gboolean cs_log_linear_misfit (const CsCounter *counter, const int *vars, int n_vars, double least,
                               CsMisfit *misfit);
