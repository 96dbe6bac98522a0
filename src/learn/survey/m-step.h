/* The step of structural EM that chooses a structure for the expected counts. */
#pragma once

#include "learn/knowledge.h"
#include "learn/survey/expectation.h"

/* The largest table that a search may give a variable. */
#define CS_MAX_EM_FAMILY_CELLS (1 << 18)

typedef struct {
  const CsKnowledge *knowledge; /* over the domain of the cases */
  int max_parents;
  int patience; /* of the search over orderings; 0 leaves it out */
  guint64 seed;
} CsStepOptions;

/* Changes `dag`, which must agree with the knowledge, and never lowers the expected value of the
 * score in CsEstimate. */
void cs_maximise_structure (const CsExpectation *expectation, const CsCases *cases,
                            const CsStepOptions *options, CsGraph *dag, CsJob *job);
