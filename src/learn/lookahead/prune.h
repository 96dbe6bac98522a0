/* Finds links that later moves have made needless. */
#pragma once

#include "learn/lookahead/board.h"
#include "learn/lookahead/rules.h"

typedef struct _CsPruner CsPruner;

/* Borrows its arguments. The links of `required` are never pruned. */
CsPruner *cs_pruner_new (const CsRules *rules, CsBoard *board, const CsGraph *required);
void cs_pruner_free (CsPruner *pruner);

/* Notes the hurdle under which the links of `move` came in. */
void cs_pruner_note (CsPruner *pruner, const CsMove *move);

/* Of the links whose removal keeps the graph chordal, the one that misses its hurdle by most, as a
 * pass; or NULL. A link's hurdle is the more lenient of a pair's and that of its own move. */
CsPass *cs_pruner_choose (CsPruner *pruner, const CsJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPruner, cs_pruner_free)
