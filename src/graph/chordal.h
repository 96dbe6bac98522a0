/* Chordal graphs. Every function here ignores directions. */
#pragma once

#include "graph/graph.h"

gboolean cs_graph_is_chordal (const CsGraph *graph);

/* A cycle of four or more nodes with no chord, in cycle order. Empty when the graph is chordal. */
CsNodes cs_graph_chordless_cycle (const CsGraph *graph);

/* Adds links until `graph` is chordal, eliminating greedily by least fill-in and then by least
 * table size. `n_states` (nullable) gives each node's number of states. No link of `forbidden`
 * (nullable) is added: if the greedy order cannot avoid one, this returns FALSE and leaves `graph`
 * part-way. A chordal graph is left as it is. */
gboolean cs_graph_triangulate (CsGraph *graph, const int *n_states, const CsGraph *forbidden);

typedef struct {
  CsNodes members;
  CsNodes sepset; /* shared with the parent; empty at a root */
  int parent;     /* an earlier clique, or -1 */
} CsClique;

/* The maximal cliques, isolated nodes included, parents before children. */
typedef struct {
  int n_cliques;
  CsClique *cliques;
} CsJunctionForest;

/* Returns NULL when `graph` is not chordal. */
CsJunctionForest *cs_junction_forest_new (const CsGraph *graph);
void cs_junction_forest_free (CsJunctionForest *forest);
int cs_junction_forest_largest_clique (const CsJunctionForest *forest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsJunctionForest, cs_junction_forest_free)
