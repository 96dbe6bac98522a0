#pragma once

#include "base/random.h"

/* How many of `trials` succeed, each with this `chance`. */
guint64 cs_random_binomial (CsRandom *random, guint64 trials, double chance);
