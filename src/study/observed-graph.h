/* A run's graph as the data can speak of it. */
#pragma once

#include "learn/run.h"

/* Takes `graph`, one of the run's, and leaves out any hidden variables. Caller frees. */
CsGraph *cs_run_observed_graph (const CsRun *run, CsGraph *graph);
