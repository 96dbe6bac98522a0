/* The step of structural EM that chooses a structure for the expected counts. */
#pragma once

#include "learn/survey/expectation.h"
#include "learn/survey/propose.h"

/* The largest table that a search may give a variable. */
#define CS_MAX_EM_FAMILY_CELLS (1 << 18)

/* Changes `dag`, which must agree with the knowledge, and never lowers the expected value of the
 * score in CsEstimate. */
void cs_maximise_structure (const CsExpectation *expectation, const CsCases *cases,
                            const CsProposal *options, CsGraph *dag, CsJob *job);
