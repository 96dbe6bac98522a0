/* Where a search over DAGs begins, and how its steps become passes. */
#pragma once

#include "base/random.h"
#include "count/independence.h"
#include "learn/directed/scorer.h"
#include "learn/run.h"

/* How many rivals a pass shows. */
#define CS_DAG_RIVALS 4

/* The required edges and as much of the start graph as the rest of `knowledge` and `max_parents`
 * allow, as a DAG. `complete` (nullable) tells whether every required edge found a place, which
 * cs_options_check_dag() ensures. Caller frees. */
CsGraph *cs_dag_initial (const CsKnowledge *knowledge, int max_parents, gboolean *complete);

/* Forbids each arc from one of the `n` nodes of `order` to an earlier one. */
void cs_dag_impose_order (CsKnowledge *knowledge, const int *order, int n);

static inline gboolean
cs_dag_allows_link (const CsKnowledge *knowledge, int a, int b)
{
  return cs_knowledge_allows_arc (knowledge, a, b) || cs_knowledge_allows_arc (knowledge, b, a);
}

/* The exclusive or of these over its arcs identifies a DAG. */
static inline guint64
cs_arc_hash (int from, int to)
{
  return cs_mix64 (((guint64) from << 32) + to + 1);
}

/* Whether arcs lead from `from` to `to`. Links are ignored. */
gboolean cs_dag_reaches (const CsGraph *graph, int from, int to);

/* Sets the gain and the decrement of `move` from the change of score that it makes. */
void cs_move_set_change (CsMove *move, CsScore change, double n_cases);
void cs_move_set_test (CsMove *move, CsTest test, double log_hurdle);
/* A pass that takes `move` and leaves the score at `after`. Its region is the move's ends. */
CsPass *cs_dag_pass (CsPassKind kind, int level, CsMove move, CsScore after, double n_cases);
/* The pass that turns `from` into `to`. */
CsPass *cs_dag_jump (CsPassKind kind, int level, const CsGraph *from, CsScore before,
                     const CsGraph *to, CsScore after, double n_cases);
/* Adds the members of `family` to the region. */
void cs_pass_widen_to_family (CsPass *pass, const CsFamily *family);
/* Takes the contents of `rivals`. Those good enough to be adopted are marked as outranked. */
void cs_pass_add_outranked (CsPass *pass, const CsMove *rivals, int n_rivals);

/* Directs each link of `graph` that `knowledge` allows only one way, the required ones first. A
 * link that would then close a cycle is removed. */
void cs_dag_direct_known (CsGraph *graph, const CsKnowledge *knowledge);

/* `dag` with links for the arcs whose direction neither the data nor `knowledge` settles. Caller
 * frees. */
CsGraph *cs_dag_class (const CsGraph *dag, const CsKnowledge *knowledge);
/* The pass from `dag` to its cs_dag_class(), or NULL if that is the same. */
CsPass *cs_dag_open_directions (const CsGraph *dag, const CsKnowledge *knowledge, CsScore score,
                                double n_cases);
