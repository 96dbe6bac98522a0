/* A quick, broad search for a good DAG, which the learners of this folder go on from. */
#pragma once

#include "learn/directed/scorer.h"
#include "learn/learner.h"

/* `depth`, for cs_search_find_groups(). */
extern const CsOption cs_option_group_depth;

typedef struct {
  const CsKnowledge *knowledge; /* with subdomains as from cs_search_find_groups() */
  int max_parents;
  int depth; /* how many parents within such a group are tried at once */
  guint64 seed;
} CsProposal;

/* Improves `dag`, which must agree with the knowledge, by a climb and a short search over
 * orderings. */
void cs_propose_dag (const CsScorer *scorer, const CsProposal *options, CsGraph *dag, CsJob *job);
