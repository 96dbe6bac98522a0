/* The posterior over orderings of the variables (Friedman and Koller 2003). Given an ordering the
 * variables choose their parents independently, so the sum over all its DAGs is a product of sums.
 *
 * The prior is uniform over orderings, and weighs a set of k parents among n variables by one over
 * the binomial coefficient (n - 1, k). */
#pragma once

#include "base/random.h"
#include "learn/directed/scorer.h"
#include "learn/knowledge.h"

/* The most variables that may be parents of one variable, required ones included. */
#define CS_MAX_CANDIDATES 18

typedef struct _CsOrderings CsOrderings;

/* Scores the parent sets as cs_parent_sets() does, with the Markov blankets of the DAG `hints` as
 * the first candidates, and sums them for every subset of the candidates. Returns NULL once `job`
 * is stopped. */
CsOrderings *cs_orderings_new (const CsScorer *scorer, const CsKnowledge *knowledge,
                               const CsGraph *hints, int max_parents, int max_candidates,
                               CsJob *job);
void cs_orderings_free (CsOrderings *orderings);

typedef struct {
  double *keys;    /* for each variable, from 0 to 1; lower comes earlier */
  guint32 *masks;  /* for each variable, which of its candidates come before it */
  double log_mass; /* ln of the sum over its DAGs of prior times marginal likelihood */
} CsOrdering;

/* An ordering that agrees with `dag`, which must be one that the knowledge allows. */
CsOrdering cs_ordering_init (const CsOrderings *orderings, const CsGraph *dag);
void cs_ordering_clear (CsOrdering *ordering);

/* Draws each variable's place in turn from its distribution given the rest, under the posterior to
 * the power `coldness`. A draw costs about the square of the number of candidates. */
void cs_ordering_sweep (CsOrdering *ordering, const CsOrderings *orderings, double coldness,
                        CsRandom *random);

/* An ordering near the top of a peak, found from `ordering` by a greedy search that takes longer
 * jumps than a sweep. `knowledge` is what the orderings were made with. */
CsOrdering cs_ordering_ascend (const CsOrdering *ordering, const CsOrderings *orderings,
                               const CsKnowledge *knowledge, guint64 seed, CsJob *job);

/* The arcs that any DAG may have, by child. The orderings own them. */
const CsEdge *cs_orderings_arcs (const CsOrderings *orderings, int *n_arcs);
/* Adds to `sums` the probability of each of those arcs given `ordering`. */
void cs_ordering_add_arcs (const CsOrdering *ordering, const CsOrderings *orderings, double *sums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOrderings, cs_orderings_free)
