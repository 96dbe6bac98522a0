/* Hidden variables: how the user declares them, and where a search first puts them. */
#pragma once

#include "base/random.h"
#include "learn/learner.h"

extern const CsOption cs_option_hidden;

/* The variables of `observed`, and then those that the option `hidden` declares. Fails with
 * CS_ERROR_USAGE. */
CsDomain *cs_hidden_declare (const CsSettings *settings, const CsDomain *observed, GError **error);

/* Whether the variable is hidden and explains nothing in `dag`. */
gboolean cs_hidden_is_idle (const CsDomain *domain, const CsGraph *dag, int var);

/* Turns arcs away from hidden variables, wherever that states the same independences. */
void cs_hidden_lead (const CsDomain *domain, CsGraph *dag);

typedef struct {
  const CsKnowledge *knowledge;
  int max_parents;
  guint64 *tried; /* a bit set of the variables whose neighbourhood has had its turn */
  CsRandom random;
} CsPlacer;

/* Makes `hidden` a parent of every observed variable that has room, as in a latent class model. */
void cs_hidden_place_over_all (const CsPlacer *placer, int hidden, CsGraph *dag);
/* A common cause that is left out leaves its effects densely linked (Elidan, Lotner, Friedman and
 * Koller 2000). This puts `hidden` in the place of the arcs of the densest untried neighbourhood.
 */
void cs_hidden_place_in_tangle (CsPlacer *placer, int hidden, CsGraph *dag);
