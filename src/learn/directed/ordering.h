/* An ordering of the nodes in which each takes its best stored parent set among those before it.
 * Places are real numbers, so moving a node touches only the nodes that it may be joined to. */
#pragma once

#include "base/random.h"
#include "learn/directed/family-store.h"

typedef struct _CsOrdering CsOrdering;

/* An ordering that `dag` agrees with. `store` must outlive it. */
CsOrdering *cs_ordering_new (const CsFamilyStore *store, const CsGraph *dag, guint64 seed);
void cs_ordering_free (CsOrdering *self);

/* To be called after the store was changed from outside. Returns the gain in score. */
double cs_ordering_refresh (CsOrdering *self);

/* Moves one node at a time to its best place, until none gains. Returns the gain. */
double cs_ordering_settle (CsOrdering *self);
/* Turns some arcs near `node` around, or gives it parents that it would prefer. Then it settles the
 * nodes that this disturbs, and goes back if the score has fallen. Returns the gain. */
double cs_ordering_shake (CsOrdering *self, int node);
/* The same for an ordering that `dag` agrees with. */
double cs_ordering_adopt (CsOrdering *self, const CsGraph *dag);

guint64 cs_ordering_parents (const CsOrdering *self, int node);
/* Caller frees. */
CsGraph *cs_ordering_dag (const CsOrdering *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOrdering, cs_ordering_free)
