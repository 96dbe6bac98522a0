/* A graph drawn from a probability for each link, over a slider that hides the unlikely ones.
 * Signal "threshold-changed". */
#pragma once

#include "data/domain.h"
#include "graph/graph.h"
#include "layout/places.h"

#include <adwaita.h>

#define CS_TYPE_PROBABILITY_VIEW (cs_probability_view_get_type ())
G_DECLARE_FINAL_TYPE (CsProbabilityView, cs_probability_view, CS, PROBABILITY_VIEW, AdwBin)

/* Copies the symmetric matrix `probabilities` over `domain`. Links that `known` lacks are dotted.
 * Nodes stand at `places` if all have one. Both are nullable. */
void cs_probability_view_set_matrix (CsProbabilityView *self, CsDomain *domain,
                                     const double *probabilities, const CsGraph *known,
                                     CsPlaces *places);
/* After the matrix: takes a reference to `cliques` (nullable, of CsStableClique) and shades them.
 */
void cs_probability_view_set_cliques (CsProbabilityView *self, GArray *cliques);

double cs_probability_view_get_threshold (CsProbabilityView *self);
