/* Directing the links of a skeleton from its colliders (Verma and Pearl 1990; Meek 1995). */
#pragma once

#include "count/independence.h"
#include "learn/directed/search.h"

/* Up to this many changes of one kind get a pass each. More share a pass. */
#define CS_MAX_SEPARATE_PASSES 40

/* a → middle ← b, because `test` finds a and b independent without the middle. */
typedef struct {
  int a;
  int middle;
  int b;
  CsTest test;
  double weight; /* where colliders conflict, the heavier one stands */
} CsCollider;

/* Directs the links of `graph` as the knowledge demands, then at `colliders` (nullable; it is
 * sorted), then wherever that forces a direction, and records the passes. It makes no cycle. */
void cs_search_direct (CsSearch *search, CsGraph *graph, GArray *colliders, double log_hurdle);
