/* Lists and scores the legal moves of one level. */
#pragma once

#include "learn/lookahead/board.h"
#include "learn/lookahead/pool.h"

typedef struct _CsMoves CsMoves;

/* Borrows its arguments. */
CsMoves *cs_moves_new (const CsRules *rules, const CsBoard *board, CsJob *job);
void cs_moves_free (CsMoves *self);

/* Offers `pool` each legal move of `level` links whose ends hold a pair of `wanted`, or every one
 * if that is NULL. Returns how many it scored. */
guint64 cs_moves_offer (CsMoves *self, int level, const CsPairs *wanted, CsPool *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMoves, cs_moves_free)
