/* What a move is worth, and whether the rules accept it. */
#pragma once

#include "count/memo.h"
#include "learn/learner.h"
#include "learn/pass.h"
#include "learn/space.h"

/* A smaller decrement is rounding. */
#define CS_LEAST_DECREMENT 1e-12

typedef struct {
  gboolean paper;
  int depth;
  int max_clique;
  double alpha;
  gboolean bridge;
  double log_hurdles[CS_MAX_SET + 1]; /* by the number of a move's ends */

  CsCounter *counter; /* borrowed */
  CsSpace *space;
  CsGraph *forbidden; /* links only */
  CsMemo *pearson_tests;
} CsRules;

CsRules *cs_rules_new (const CsSettings *settings, CsCounter *counter,
                       const CsKnowledge *knowledge);
void cs_rules_free (CsRules *rules);

typedef struct {
  CsFixed dependence; /* n times the entropy decrement */
  double df;          /* the parameters added */
  double cells;       /* of the largest table that holds a new link */
} CsGain;

/* What adding the absent `links` to the chordal `graph` gains, if that leaves it chordal. The graph
 * is changed and put back. Returns FALSE when a clique would pass the limit. */
gboolean cs_rules_gain (const CsRules *rules, CsGraph *graph, const CsEdge *links, int n_links,
                        CsGain *gain);
/* The gain of one link between a and b, whose common neighbours are `common`. */
CsGain cs_rules_link_gain (const CsRules *rules, int a, int b, const int *common, int n_common);

/* What moves are ranked by, highest first: the decrement under the paper's rules, and
 * ln (hurdle / p) under the standard ones, where a move needs at least 0. */
double cs_rules_merit (const CsRules *rules, CsGain gain, int n_ends);

/* The union of the cliques that would hold one of `links`. The graph is changed and put back. */
CsNodes cs_links_region (CsGraph *graph, const CsEdge *links, int n_links);

/* The move that adds `links`, with the figures of G² against `log_hurdle` and no verdict yet. */
CsMove cs_rules_describe (const CsRules *rules, const CsEdge *links, int n_links, CsGain gain,
                          double log_hurdle);
/* The move that adds `links`, tested, with its verdict. The graph is changed and put back. */
CsMove cs_rules_judge (const CsRules *rules, CsGraph *graph, const CsEdge *links, int n_links,
                       int n_ends, CsGain gain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRules, cs_rules_free)
