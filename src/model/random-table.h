/* Random conditional tables in which every parent matters. */
#pragma once

#include "base/random.h"
#include "model/factor.h"

/* A table for `child` given the variables of `parents`, their joint table, under which the child
 * has exactly the distribution `marginal`. Tables are drawn until 10,000 cases would show each link
 * among the family, both alone and given the rest; if none would, the nearest is taken. */
CsFactor *cs_random_table (const CsDomain *domain, const CsFactor *parents, int child,
                           const double *marginal, CsRandom *random);
