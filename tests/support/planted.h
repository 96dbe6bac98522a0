/* Mixtures of trees with a known answer. */
#pragma once

#include "learn/run.h"
#include "model/mixture.h"

/* Random trees over x1, x2, ... with the given weights, in which a child mostly follows its parent
 * through a random permutation of the states. Caller frees. */
CsComponents *test_plant_trees (int n_variables, int n_states, const double *weights, int n_trees,
                                guint64 seed);
/* A sample of their mixture. */
CsDataset *test_sample_trees (const CsComponents *planted, gsize n_rows, guint64 seed);
/* Whether the run found as many trees, each with just the links of a planted one and a weight
 * within `tolerance` of its own. */
gboolean test_trees_recovered (const CsRun *run, const CsComponents *planted, double tolerance);
