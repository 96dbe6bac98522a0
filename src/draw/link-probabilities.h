/* A graph whose links are more or less sure. */
#pragma once

#include "draw/scene.h"

/* The links whose entry in the symmetric matrix `probabilities` is at least `threshold`, thicker
 * the likelier. Those that `known` (nullable) lacks are dotted. Every threshold gives the same
 * layout. Caller unrefs. */
CsScene *cs_scene_new_probabilities (const CsDomain *domain, const double *probabilities,
                                     double threshold, const CsGraph *known);

/* Shades the most frequent of the `cliques` (of CsStableClique, most frequent first) that reach
 * `threshold` and lie in no other that does. Returns how many reach it. */
int cs_scene_add_cliques (CsScene *scene, const GArray *cliques, double threshold);

/* "87%", rounded down so that only a certainty is 100%. Caller frees. */
char *cs_describe_share (double share);
