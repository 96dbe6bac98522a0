/* One level of the search: its ranked moves, kept up to date as the graph changes. */
#pragma once

#include "learn/lookahead/moves.h"

#define CS_N_RIVALS 5

typedef struct _CsLevel CsLevel;

/* Borrows its arguments. */
CsLevel *cs_level_new (int n_links, const CsRules *rules, CsBoard *board, CsMoves *moves,
                       CsJob *job);
void cs_level_free (CsLevel *level);

/* The move that the rules adopt or, failing that, the best one that they refuse. NULL when the
 * level has no move, or the job is stopped. Adds the moves that it scored to `n_scored`. */
CsPass *cs_level_choose (CsLevel *level, guint64 *n_scored);
