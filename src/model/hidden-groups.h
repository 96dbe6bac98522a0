/* The pseudo-independent groups of a known network. */
#pragma once

#include "base/job.h"
#include "model/marginals.h"

/* An empty array of CsNodes that clears its elements. */
GArray *cs_groups_new (void);
/* Appends a sorted copy of `members`. */
void cs_groups_add (GArray *groups, const int *members, int n);

/* The sets of three or more variables, within one factor, in which every pair is dependent given
 * the rest, although the set falls into parts with no marginally dependent pair between them. No
 * search by single links can complete such a set. Returns an array of CsNodes that the caller owns.
 * Fails with CS_ERROR_LIMIT when the network is too wide, and with CS_ERROR_STOPPED. */
GArray *cs_network_hidden_groups (CsNetwork *network, CsJob *job, GError **error);
/* The same, for the network of `marginals`. */
GArray *cs_marginals_hidden_groups (CsMarginals *marginals, CsJob *job, GError **error);

/* How many of `groups`, which are over `group_domain`, are complete in the moral graph of `graph`,
 * which is over `domain`. Variables are matched by name. */
int cs_groups_count_found (const GArray *groups, const CsDomain *group_domain, const CsGraph *graph,
                           const CsDomain *domain);
