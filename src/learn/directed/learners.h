/* The learners of Bayesian networks, and Constructor, which learns a Markov network by tests. */
#pragma once

#include "learn/learner.h"

extern const CsLearner cs_learner_chow_liu;
extern const CsLearner cs_learner_polytree;
extern const CsLearner cs_learner_kutato;
extern const CsLearner cs_learner_k2;
extern const CsLearner cs_learner_mdl;
extern const CsLearner cs_learner_pc;
extern const CsLearner cs_learner_constructor;
extern const CsLearner cs_learner_hill_climb;
extern const CsLearner cs_learner_order_search;
