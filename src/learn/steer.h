/* Steering a search by hand. Runs never change, so each move by hand makes a new one. Every
 * `counter` is over the run's dataset, and the run has no hidden variables. */
#pragma once

#include "learn/run.h"

#define CS_STEER_MAX_GROUP 12

/* A run of no passes that stands at `graph`, or at the required edges if that is NULL. For the
 * lookahead search the graph is first made moral and chordal. */
CsRun *cs_steer_begin (const CsSettings *settings, const CsKnowledge *knowledge, CsCounter *counter,
                       const CsGraph *graph);

/* The pass that would join every pair of `nodes` at `position`, or part two that are joined. Arcs
 * run from earlier to later in `nodes`. Its verdict is CS_VERDICT_ADOPTED unless the search would
 * refuse it, and its `path` is any cycle that it would leave without a chord. Fails with
 * CS_ERROR_USAGE when there is no such move. */
CsPass *cs_steer_try_group (const CsRun *run, int position, CsCounter *counter, const int *nodes,
                            int n_nodes, GError **error);
/* The same for a rival of the pass that follows `position`. */
CsPass *cs_steer_try_rival (const CsRun *run, int position, CsCounter *counter, int rival);

/* A move that fails its test may still be made by hand; an illegal one may not. */
gboolean cs_steer_is_legal (const CsPass *trial);
/* A translated sentence on what the search makes of `trial`. Caller frees. */
char *cs_steer_describe (const CsRun *run, const CsPass *trial);

/* A finished run of the passes up to `position`. */
CsRun *cs_steer_cut (const CsRun *run, int position);
/* The same, and then the legal `trial`. */
CsRun *cs_steer_apply (const CsRun *run, int position, const CsPass *trial);

/* A run, yet to be executed, that searches on from `position`. Fails as cs_run_new() does. */
CsRun *cs_steer_go_on (const CsRun *run, int position, const CsSettings *settings,
                       const CsKnowledge *knowledge, GError **error);
