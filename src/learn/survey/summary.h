/* The results of these learners in plain, translated words. The run must have finished. The caller
 * frees every result. */
#pragma once

#include "learn/run.h"

typedef struct {
  CsEdge link;
  double probability;
} CsLikelyLink;

/* Of CsLikelyLink: the links of probability at least `least`, likeliest first. */
GArray *cs_run_likely_links (const CsRun *run, double least);

/* Whether there is a curve to plot. */
gboolean cs_run_has_series (const CsRun *run);
/* Sentences on how to read those curves. */
char *cs_describe_series (const CsRun *run);
/* The warning not to trust the link probabilities, which the run owns; or NULL. */
const char *cs_run_get_disagreement (const CsRun *run);

/* Whether the result is a mixture of trees, even of one. */
gboolean cs_run_has_trees (const CsRun *run);
/* "Tree 2: 30%". */
char *cs_describe_tree (const CsRun *run, guint tree);

/* A sentence for each hidden variable that has effects, one a line; NULL if there is none. */
char *cs_describe_hidden (const CsRun *run);
