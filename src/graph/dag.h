/* Directed acyclic graphs and their equivalence classes. */
#pragma once

#include "graph/graph.h"

/* The nodes with every parent before its children, or NULL if the arcs form a cycle. Links are
 * ignored. Caller frees. */
int *cs_graph_topological_order (const CsGraph *graph);

/* Every edge as a link, and a link between any two parents of one node. */
CsGraph *cs_graph_moralise (const CsGraph *graph);

/* Directs each link of `graph` that its arcs force (Meek's four rules). */
void cs_graph_propagate_directions (CsGraph *graph);

/* The equivalence class of a DAG: an arc where all its members agree, a link elsewhere. */
CsGraph *cs_graph_equivalence_class (const CsGraph *dag);

/* A DAG that keeps the arcs of `graph` and directs its links without a new v-structure (Dor and
 * Tarsi 1992). Where no such DAG exists the result is still acyclic, with the same skeleton. */
CsGraph *cs_graph_extend_to_dag (const CsGraph *graph);
