/* What the learners of this folder share in handing over their results. */
#pragma once

#include "learn/directed/search.h"

/* `iterations`, for the learners that run EM. */
extern const CsOption cs_option_iterations;

/* Marks a pass as too weak, and so as leaving the score at `kept`. */
void cs_pass_refuse (CsPass *pass, CsScore kept, double n_cases);

/* Adds to the result a copy of `network`, which has one table for each of the search's nodes, in
 * the order of the run's variables. */
void cs_search_add_network (CsSearch *search, const CsNetwork *network, double weight);
