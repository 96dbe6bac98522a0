/* The maximum spanning tree (Prim 1957), in O(n²). */
#pragma once

#include "learn/knowledge.h"

/* `weights` is a symmetric matrix over the variables of `knowledge`. Writes the tree's links to
 * `links`, which has room for one a variable, and returns their number. Required edges come first,
 * as far as they form no cycle, and then the rest, heaviest first; ties go to the lower node
 * numbers. A pair that is forbidden or weighs -INFINITY is never linked, so it may be a forest. */
int cs_spanning_tree (const double *weights, const CsKnowledge *knowledge, CsEdge *links);

/* Refuses required edges that no tree can hold. */
gboolean cs_spanning_tree_check (const CsKnowledge *knowledge, GError **error);
