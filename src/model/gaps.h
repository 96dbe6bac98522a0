/* Missing values made on purpose, for trying the methods that deal with them. */
#pragma once

#include "data/dataset.h"

/* A copy of `dataset` in which each value is missing with probability `share`, whatever it is. A
 * variable with the most states that there may be is left whole. */
CsDataset *cs_dataset_with_gaps (const CsDataset *dataset, double share, guint64 seed);
