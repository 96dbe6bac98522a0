/* The parent sets that a sum over orderings ranges over (Friedman and Koller 2003). */
#pragma once

#include "learn/directed/scorer.h"
#include "learn/knowledge.h"

/* Every family of `child` with at most `max_parents` parents among its `max_candidates` candidates,
 * scored, best first, as an array of CsFamily that the caller owns. Each holds the child's required
 * arcs, whatever the limits. The candidates are the allowed parents: first those that a required
 * link or `hints` (nullable) joins to the child, then the best single parents. It works on the
 * calling thread, and the list is incomplete if `job` is stopped. */
GArray *cs_parent_sets (const CsScorer *scorer, const CsKnowledge *knowledge, const CsGraph *hints,
                        int child, int max_parents, int max_candidates, CsJob *job);
