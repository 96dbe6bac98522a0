/* Data to learn from, and short ways to learn. Everything returned belongs to the caller, and any
 * failure is fatal. */
#pragma once

#include "base/random.h"
#include "learn/run.h"
#include "model/generate.h"

/* `options` is such as "depth=6 rules=paper", with "method=pc" first for another learner. */
CsSettings *test_settings (const char *options);
/* `knowledge` is nullable. */
CsRun *test_learn (CsDataset *dataset, const char *options, const CsKnowledge *knowledge,
                   int n_threads);

/* Independent, even columns v0, v1, ... */
CsDataset *test_noise (CsRandom *random, int n_variables, int n_states, gsize n_rows);
/* Rows of a generated control, which `control` and `planted` (both nullable) receive. `sizes` ends
 * with 0. */
CsDataset *test_planted (int n_variables, const int *sizes, gsize n_rows, guint64 seed,
                         CsNetwork **control, GArray **planted);
/* `dataset` with one more variable: the parity of two independent, roughly balanced ones (more than
 * two states are halved), with 10% noise. `group` receives the two and the child. NULL when no such
 * pair exists. */
CsDataset *test_add_parity_child (CsDataset *dataset, CsRandom *random, int group[3]);
/* The same cases with rows and columns in another order. */
CsDataset *test_shuffled (const CsDataset *dataset, CsRandom *random);
