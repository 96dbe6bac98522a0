/* The data as an estimate completes it: the expected counts of any family, whether or not the
 * estimate's network has it. This is what lets EM search structures (Friedman 1997). */
#pragma once

#include "learn/directed/scorer.h"
#include "model/em/em.h"

typedef struct _CsExpectation CsExpectation;

/* `estimate` must outlive it. Counts are exact, but for a family with two gaps in a block that is
 * too large to list, where they come from draws. Returns NULL once `job` is stopped. */
CsExpectation *cs_expectation_new (const CsEstimate *estimate, guint64 seed, CsJob *job);
void cs_expectation_free (CsExpectation *expectation);

/* Fills `counts`, a table over at most CS_MAX_PARENTS + 1 `vars`. Costs a step for each gap in
 * them.
 */
void cs_expectation_count (const CsExpectation *expectation, const int *vars, int n_vars,
                           double *counts);

/* The network on `dag` whose tables suit those counts best. NULL once `job` is stopped. */
CsNetwork *cs_expectation_fit (const CsExpectation *expectation, const CsGraph *dag, CsJob *job);

/* A table of `n_copies` of each case, with the gaps drawn from their
 * posterior. Meaningless once `job` is stopped. */
CsDataset *cs_expectation_draw (const CsExpectation *expectation, int n_copies, guint64 seed,
                                CsJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsExpectation, cs_expectation_free)
