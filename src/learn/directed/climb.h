/* Greedy search over DAGs by adding, removing and reversing arcs (Heckerman, Geiger and Chickering
 * 1995). A step rescores only the one or two families that it changed, against every variable. */
#pragma once

#include "learn/directed/scorer.h"
#include "learn/knowledge.h"
#include "learn/pass.h"

typedef struct {
  int max_parents;
  int depth; /* above 1, when no single arc helps, up to this many parents are added at once */
  int tabu;  /* steps that it may take without a new best, never back to a recent graph */
  int restarts;
  guint64 seed;
  /* Above 0, arcs are only added, and only where the G² test rejects independence at this level. */
  double alpha;
  /* Nullable: arcs are only added, to one node after another in this order. */
  const int *turns;
  /* Nullable: takes each pass, on the calling thread. The last is the best move refused, if any. */
  void (*record) (CsPass *pass, gpointer data);
  gpointer data;
} CsClimbOptions;

#define CS_CLIMB_OPTIONS_INIT ((CsClimbOptions){ .max_parents = CS_MAX_PARENTS, .depth = 1 })

/* Improves `dag`, which must agree with `knowledge`, until no move raises its score or `job` is
 * stopped, and returns that score. Ties go to the lower node numbers. */
CsScore cs_climb (const CsScorer *scorer, const CsKnowledge *knowledge,
                  const CsClimbOptions *options, CsGraph *dag, CsJob *job);
