/* The local structure of a run. It follows from the run's data, settings and graph, so a saved run
 * gives the same models again. */
#pragma once

#include "learn/directed/local-model.h"
#include "learn/directed/search.h"

extern const CsOption cs_option_local; /* local: table, default or tree */

/* CS_LOCAL_TABLE for a learner without the option. */
CsLocalKind cs_local_kind (const CsSettings *settings);

/* Gives the search's result the network of `dag` with its models expanded to full tables. */
void cs_search_fit_local (CsSearch *search, const CsGraph *dag);

/* The model of each variable that has parents in the run's latest graph, in the order of the
 * columns, as an array of CsLocalModel that the caller owns. It is empty for a run with full
 * tables, and incomplete once `job` is stopped. */
GPtrArray *cs_run_local_models (const CsRun *run, CsJob *job);
