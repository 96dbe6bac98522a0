/* Data from networks and tables. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "model/network.h"

#define CS_DEFAULT_SAMPLE_ROWS 10000
/* The most values, rows times variables, that one sample may hold. */
#define CS_MAX_SAMPLE_VALUES 4e9

/* `n_rows` independent cases of the variables that are not hidden, in the network's order. The same
 * seed gives the same rows on any number of threads, and a longer sample begins with a shorter one.
 * Fails with CS_ERROR_LIMIT, CS_ERROR_INPUT or CS_ERROR_STOPPED. */
CsDataset *cs_network_sample (CsNetwork *network, gsize n_rows, guint64 seed, CsJob *job,
                              GError **error);

/* Exactly `n_cases` cases in the proportions of `joint`, a table over all of `domain` with the last
 * variable varying fastest, as one weighted row for each cell that gets any. */
CsDataset *cs_dataset_from_joint (CsDomain *domain, const double *joint, guint32 n_cases);
