/* The best parents for a few neighbouring nodes while all others keep theirs, found exactly by
 * dynamic programming over subsets (Silander and Myllymäki 2006). It turns whole clusters of arcs
 * around, which no chain of small gains would do. For k nodes it costs O(k·2^k) look-ups. */
#pragma once

#include "base/random.h"
#include "learn/directed/family-store.h"

#define CS_REGION_SIZE 12

typedef struct {
  int n;
  int nodes[CS_REGION_SIZE];
  CsParentSet sets[CS_REGION_SIZE];
} CsRegion;

/* Grows at random from `node` along the edges of `graph`, and favours dense clusters. */
CsRegion cs_region_around (const CsGraph *graph, int node, CsRandom *random);
/* Gives the region the stored sets of the highest total value that close no cycle with the arcs
 * that `dag` has into other nodes. `order` has the parents of `dag` before their children. */
void cs_region_solve (CsRegion *region, const CsFamilyStore *store, const CsGraph *dag,
                      const int *order);
