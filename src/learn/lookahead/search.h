/* The loop of the lookahead search. */
#pragma once

#include "learn/run.h"

/* The chordal graph that a search begins from: the start graph and the required edges, as links,
 * with fill-in. NULL when that cannot avoid a forbidden link. */
CsGraph *cs_lookahead_first_graph (const CsKnowledge *knowledge);

void cs_lookahead_search (CsRun *run, CsJob *job);
