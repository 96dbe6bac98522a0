/* How probable a network finds the rows of a dataset. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "model/network.h"

/* ln P of each row, with variables and states matched by name. Hidden variables and those without a
 * column are summed out, and so is a missing value unless the network has a state for it. Any other
 * state that the network lacks is impossible. A row of weight 0 may be left at 0. Caller frees.
 * Fails as cs_junction_tree_new() does, if it needs a tree, and with CS_ERROR_STOPPED. */
double *cs_network_log_likelihoods (CsNetwork *network, const CsDataset *dataset, CsJob *job,
                                    GError **error);

/* A running mean of weighted values. All zeros is empty. */
typedef struct {
  double weight;
  double mean;
  double squares; /* about the mean */
} CsMean;

void cs_mean_add (CsMean *mean, double value, double weight);
/* The standard error, taking weights as numbers of cases. */
double cs_mean_error (const CsMean *mean);
