/* Variable elimination (Zhang and Poole 1994). */
#pragma once

#include "model/network.h"

/* The variables whose tables bear on `vars`: those and their ancestors in a Bayesian network, since
 * all other tables sum to 1, and every variable of a Markov network. Caller clears. */
CsNodes cs_network_relevant (const CsNetwork *network, const int *vars, int n_vars);

/* An array of CsFactor, owned by the caller, whose product is the normalised network's distribution
 * over `vars`. NULL where that needs too large tables, which is found out before any is made. */
GPtrArray *cs_network_eliminate (const CsNetwork *network, const int *vars, int n_vars);
