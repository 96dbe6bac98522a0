/* The independences that a graph states. */
#pragma once

#include "graph/graph.h"

typedef struct _CsSeparation CsSeparation;

/* `graph` is a DAG, read by d-separation, or has links alone. It is not kept. */
CsSeparation *cs_separation_new (const CsGraph *graph);
void cs_separation_free (CsSeparation *separation);

/* The bit set of the nodes that are not separated from `from` by the nodes `given`, leaving out
 * those nodes themselves. It is valid until the next call. This is the Bayes ball (Shachter 1998);
 * it visits each edge at most twice from each end. */
const guint64 *cs_separation_reach (CsSeparation *separation, int from, const int *given,
                                    int n_given);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSeparation, cs_separation_free)
