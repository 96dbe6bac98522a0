/* A weighted mixture of networks as one network, in which a hidden selector picks the component. */
#pragma once

#include "model/network.h"

/* `networks` share one domain and pass cs_network_is_conditional(); `weights` (of double) sum to 1.
 * The result is a Markov network over that domain and then the selector, whose states are 1, 2, ...
 * Of a single network it is a new reference to that one. Fails with CS_ERROR_LIMIT. */
CsNetwork *cs_network_mix (const GPtrArray *networks, const GArray *weights, GError **error);
