/* The list of learners. */
#pragma once

#include "learn/learner.h"

/* NULL-terminated; the first is the default. */
const CsLearner *const *cs_learners (void);
/* Fails with CS_ERROR_USAGE. */
const CsLearner *cs_learner_find (const char *name, GError **error);
