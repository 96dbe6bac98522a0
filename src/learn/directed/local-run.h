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

/* The model's context-specific independences, as translated sentences. Caller frees. */
GStrv cs_local_model_independences (const CsLocalModel *model);
/* Those of all the run's models. Caller frees. */
GStrv cs_run_independences (const CsRun *run);

/* "a = x, b = y". Caller frees. */
char *cs_describe_conditions (const CsDomain *domain, const CsCondition *conditions, int n);
/* How many of the first conditions of two leaves are the same. */
int cs_leaves_share (const CsLeaf *a, const CsLeaf *b);
