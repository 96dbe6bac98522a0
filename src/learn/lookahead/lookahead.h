/* The multi-link lookahead search for decomposable Markov networks (Xiang, Wong and Cercone).
 * Its options are depth, alpha, rules (standard or paper), max-clique and bridge. */
#pragma once

#include "learn/run.h"

extern const CsLearner cs_learner_lookahead;

/* The size of the largest fully hidden group that `depth` links can join: 2, 2, 3, 3, 3, 4... */
int cs_lookahead_group_size (int depth);

typedef struct {
  double moves;
  double seconds; /* on all of this machine's processors */
} CsEstimate;

/* The work that a run would be. `knowledge` is nullable. It takes well under a millisecond. */
CsEstimate cs_lookahead_estimate (const CsSettings *settings, const CsDataset *dataset,
                                  const CsKnowledge *knowledge);

/* Judges the move that links every pair of `nodes` in the chordal `graph`, under the settings and
 * knowledge of `run`, as the pass that it would be. Its verdict is CS_VERDICT_ADOPTED if the rules
 * would accept it. An illegal move has no figures; for CS_VERDICT_CHORDLESS the pass's `path` is
 * the cycle. Returns NULL when no link is absent. `counter` is over the run's dataset. */
CsPass *cs_lookahead_try (const CsRun *run, CsCounter *counter, const CsGraph *graph,
                          const int *nodes, int n_nodes);
