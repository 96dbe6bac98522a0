#pragma once

#include "data/dataset.h"

/* Sets `counts[s]` to the cases in state s of the variable `v`. */
void cs_dataset_count_states (const CsDataset *dataset, int v, guint64 counts[CS_MAX_STATES]);
