/* How well a graph fits the data of a counter. Node i of the graph is variable i. */
#pragma once

#include "count/counter.h"
#include "graph/graph.h"

/* The entropy in nats of the graph fitted by relative frequencies. A graph with arcs is taken as a
 * DAG of its class. One with links alone is triangulated first, if it is not chordal. */
double cs_graph_entropy (CsCounter *counter, const CsGraph *graph);
/* Its free parameters, counting the states that occur. */
double cs_graph_parameters (const CsCounter *counter, const CsGraph *graph);

/* Pearson's χ² of the table over `vars` against the subgraph of `graph` over them, which must be
 * chordal. `df` receives cells - 1 - that subgraph's parameters. */
double cs_graph_pearson (const CsCounter *counter, const CsGraph *graph, const int *vars,
                         int n_vars, double *df);

/* Fills `expected`, laid out as by cs_counter_table(), with the counts that the subgraph of `graph`
 * over `vars` predicts. The subgraph is read as in cs_graph_entropy(). */
void cs_graph_expected (const CsCounter *counter, const CsGraph *graph, const int *vars, int n_vars,
                        double *expected);

/* How much dependence each edge carries, in nats, in the order of cs_graph_edges(): the information
 * between its ends given their common neighbours or, for an arc, the child's other parents. Caller
 * frees. */
double *cs_graph_strengths (CsCounter *counter, const CsGraph *graph);
