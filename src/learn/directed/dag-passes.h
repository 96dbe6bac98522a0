/* Where a search over DAGs begins, and how its steps become passes. */
#pragma once

#include "learn/directed/scorer.h"
#include "learn/run.h"

/* How many rivals a pass shows. */
#define CS_DAG_RIVALS 4

/* The required edges and as much of the start graph as the rest of `knowledge` and `max_parents`
 * allow, as a DAG. `complete` (nullable) tells whether every required edge found a place, which
 * cs_options_check_dag() ensures. Caller frees. */
CsGraph *cs_dag_initial (const CsKnowledge *knowledge, int max_parents, gboolean *complete);

/* Whether arcs lead from `from` to `to`. Links are ignored. */
gboolean cs_dag_reaches (const CsGraph *graph, int from, int to);

/* Sets the gain and the decrement of `move` from the change of score that it makes. */
void cs_move_set_change (CsMove *move, CsScore change, double n_cases);
/* A pass that takes `move` and leaves the score at `after`. Its region is the move's ends. */
CsPass *cs_dag_pass (CsPassKind kind, int level, CsMove move, CsScore after, double n_cases);
/* The pass that turns `from` into `to`. */
CsPass *cs_dag_jump (CsPassKind kind, int level, const CsGraph *from, CsScore before,
                     const CsGraph *to, CsScore after, double n_cases);
/* Adds to the region the parents of each node that gains or loses an arc. */
void cs_pass_widen_to_families (CsPass *pass, const CsFamily *families);
/* Takes the contents of `rivals`. Those good enough to be adopted are marked as outranked. */
void cs_pass_add_outranked (CsPass *pass, const CsMove *rivals, int n_rivals);

/* Directs each link of `graph` that `knowledge` allows only one way, unless that closes a cycle. */
void cs_dag_direct_known (CsGraph *graph, const CsKnowledge *knowledge);

/* The last pass of a search: it turns into links the arcs whose direction neither the data nor
 * `knowledge` settles. NULL when there is none. */
CsPass *cs_dag_open_directions (const CsGraph *dag, const CsKnowledge *knowledge, CsScore score,
                                double n_cases);
