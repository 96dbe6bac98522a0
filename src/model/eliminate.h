/* Variable elimination (Zhang and Poole 1994). */
#pragma once

#include "model/network.h"

/* An array of CsFactor, owned by the caller, whose product is the normalised network's distribution
 * over the variables v with `match[v]` at least 0. NULL where that needs too large a table. */
GPtrArray *cs_network_eliminate (const CsNetwork *network, const int *match);
