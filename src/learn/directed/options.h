/* The options that several directed learners share. */
#pragma once

#include "count/score.h"
#include "learn/learner.h"

extern const CsOption cs_option_score;       /* score: bic, mdl, bdeu, k2 or likelihood */
extern const CsOption cs_option_prior_cases; /* prior-cases, for BDeu */
extern const CsOption cs_option_max_parents; /* max-parents */
extern const CsOption cs_option_order;       /* order: names, causes first */

/* The rule that the options `score` and `prior-cases` choose; BIC for a learner without them. */
CsScoreRule cs_options_score_rule (const CsSettings *settings, const CsDataset *dataset);
/* The option `max-parents`; CS_MAX_PARENTS for a learner without it. */
int cs_options_max_parents (const CsSettings *settings);

/* Forbids each arc that runs against the option `order`, if the learner has it. Fails when that
 * names an unknown variable, or one twice. */
gboolean cs_options_apply_order (const CsSettings *settings, CsKnowledge *knowledge,
                                 GError **error);

/* The `check` of a learner of DAGs: refuses too many variables, a bad ordering, and required edges
 * that no DAG within the limit on parents can hold. */
gboolean cs_options_check_dag (const CsSettings *settings, const CsDataset *dataset,
                               const CsKnowledge *knowledge, GError **error);
