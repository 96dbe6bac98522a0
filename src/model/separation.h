/* The independences that a graph states. */
#pragma once

#include "graph/graph.h"

/* Fills the bit set `reached` with the nodes that are not separated from `from` by the bit set
 * `given`, leaving out those nodes themselves. `graph` is a DAG, read by d-separation, or has links
 * alone. This is the Bayes ball (Shachter 1998); it visits each edge at most twice. */
void cs_graph_reach (const CsGraph *graph, int from, const guint64 *given, guint64 *reached);
