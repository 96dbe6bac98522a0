/* Small networks, and their joint tables by brute force. */
#pragma once

#include "base/random.h"
#include "model/network.h"

/* Over v0, v1, ... with `n_states[v]` states each. A Markov one need not be chordal. With `zeros`,
 * some cells are 0, though the case of all first states stays possible. */
CsNetwork *test_random_network (CsRandom *random, CsNetworkKind kind, const int *n_states, int n,
                                gboolean zeros);
/* From 2 to 3 states for each of `n` variables. */
void test_random_states (CsRandom *random, int *n_states, int n);

/* The normalised table over all the variables, in their order. */
CsFactor *test_joint (const CsNetwork *network);
/* The state of each of the factor's variables in one of its cells, indexed by variable. */
void test_cell_states (const CsFactor *factor, const CsDomain *domain, gsize cell, int *states);
gsize test_cell_of (const CsFactor *factor, const CsDomain *domain, const int *states);

/* Edges such as "a-b b>c" between the variables of `domain`. */
CsGraph *test_graph_of (const CsDomain *domain, const char *edges);
/* Binary variables with the names that spaces separate. */
CsDomain *test_binary_domain (const char *names);
