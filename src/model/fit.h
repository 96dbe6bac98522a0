/* Fits the tables of a graph to data. */
#pragma once

#include "count/counter.h"
#include "model/network.h"

/* The imaginary cases that a fit spreads evenly over each table, so that no case is impossible
 * merely because it was not seen. */
#define CS_DEFAULT_PRIOR 1.0

/* The DAG that stands for `graph`. One with arcs is taken as a DAG of its class. One with links
 * alone is triangulated if need be, and directed without a v-structure. Caller frees. */
CsGraph *cs_graph_fitted_dag (const CsGraph *graph, const CsDomain *domain);

/* The Bayesian network on `graph`, whose node i is the counter's variable i, with posterior mean
 * tables under a uniform Dirichlet prior worth `prior` cases (BDeu); 0 gives relative frequencies.
 * Its DAG is cs_graph_fitted_dag(). Fails with CS_ERROR_LIMIT. */
CsNetwork *cs_network_fit (const CsCounter *counter, const CsGraph *graph, double prior,
                           GError **error);

/* Turns the counts in `factor`, whose last variable is the child, into that child's table. */
void cs_factor_estimate (CsFactor *factor, const CsDomain *domain, double prior);
