/* Bridging: joins a group from the scan that chordality keeps out of every level, by completing it
 * and adding whatever fill-in makes the graph chordal again. */
#pragma once

#include "learn/lookahead/board.h"
#include "learn/lookahead/rules.h"

typedef struct _CsBridger CsBridger;

/* Borrows its arguments. */
CsBridger *cs_bridger_new (const CsRules *rules, CsBoard *board, CsJob *job);
void cs_bridger_free (CsBridger *self);

/* The best bridge, adopted or refused, as a pass. NULL when no group is left open, or the job is
 * stopped. Adds the sets and moves that it scored to `n_scored`. */
CsPass *cs_bridger_choose (CsBridger *self, guint64 *n_scored);

/* Adds a sentence to `notices` on the groups that the last choice left open for the clique limit.
 */
void cs_bridger_report (const CsBridger *self, GPtrArray *notices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBridger, cs_bridger_free)
