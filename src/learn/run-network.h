/* The network that a run stands for. */
#pragma once

#include "learn/run.h"

/* The network at `position`. At the end of a run whose result has networks of its own it is that
 * one, or their mixture. Otherwise it is the graph there fitted to the run's data with the default
 * prior, without any hidden variables: a Bayesian network if the learner is directed, and a Markov
 * network if not. `counter` (nullable) is over the run's dataset; pass one when calling this often.
 * Where the dataset asks for missing values to be estimated, EM then refits its tables.
 * The caller owns a reference. Fails with CS_ERROR_LIMIT or CS_ERROR_STOPPED. */
CsNetwork *cs_run_network_at (const CsRun *run, int position, const CsCounter *counter, CsJob *job,
                              GError **error);

/* As cs_run_graph_at(), except that a result which only gives each link a probability ends in the
 * graph of its own network, which has directions. */
CsGraph *cs_run_network_graph_at (const CsRun *run, int position);
