/* The joint tables of any few variables of a network, exactly. It remembers those that it has
 * worked out, so only one thread at a time may use it. */
#pragma once

#include "model/network.h"

typedef struct _CsMarginals CsMarginals;

/* Takes a reference to `network`. Quick: the work is done when it is first needed. */
CsMarginals *cs_marginals_new (CsNetwork *network);
void cs_marginals_free (CsMarginals *marginals);

CsNetwork *cs_marginals_get_network (const CsMarginals *marginals);
/* The table over `vars`, in ascending order of variable, or NULL where the network is too wide to
 * work it out. It is valid until the next call. */
const CsFactor *cs_marginals_get (CsMarginals *marginals, const int *vars, int n_vars);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMarginals, cs_marginals_free)
