/* A run's graph as the data can speak of it. */
#pragma once

#include "learn/run.h"

/* The latest graph, without any hidden variables. Caller frees. */
CsGraph *cs_run_observed_graph (const CsRun *run);
