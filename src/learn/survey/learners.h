/* The learners that go beyond one graph fitted to complete data. */
#pragma once

#include "learn/learner.h"

/* Its result is one network, without missing states. Each series is the score of one start, by
 * iteration. */
extern const CsLearner cs_learner_structural_em;

/* Its graph is the links of probability above one half, and its network is on those links. Each
 * series is one chain's score, and a notice is a warning not to trust the probabilities. */
extern const CsLearner cs_learner_mcmc;
/* How many sweeps lie between two values of its series. */
int cs_mcmc_thinning (const CsSettings *settings);

/* Its graph is the union of its networks', which come heaviest first. If it chose their number, its
 * series is the held-out log-likelihood of a case under 1, 2, ... trees. */
extern const CsLearner cs_learner_tree_mixture;
