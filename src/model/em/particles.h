/* Sampling for a block that is too large for exact inference. */
#pragma once

#include "model/em/solver.h"

/* Fills the solver's `states` and `offsets` with CS_BLOCK_DRAWS draws from the block's posterior,
 * and returns an estimate of its `log_weight`. */
double cs_solver_sample (CsSolver *solver);
