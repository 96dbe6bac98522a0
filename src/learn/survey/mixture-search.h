/* EM for a mixture of trees has many poor peaks, because a tree draws to itself the cases that
 * confirm its links. These searches shake a mixture and climb again, for as long as that leads
 * higher. */
#pragma once

#include "learn/survey/mixture-em.h"

typedef struct {
  CsMixtureEm em;
  int patience;  /* shakes in a row that may fail; scaled to the size of the table */
  int max_steps; /* of one climb */
  CsRandom random;
} CsMixtureSearch;

/* The best mixture found with one tree more, or one fewer. NULL once the job is stopped. */
CsMixture *cs_mixture_grow (CsMixtureSearch *search, const CsMixture *mixture);
CsMixture *cs_mixture_shrink (CsMixtureSearch *search, const CsMixture *mixture);
