#pragma once

#include "data/dataset.h"

/* Sets `counts[s]` to the cases in state s. `weights` is nullable. */
void cs_count_states (const guint8 *states, const guint32 *weights, gsize n_rows,
                      guint64 counts[CS_MAX_STATES]);

static inline void
cs_dataset_count_states (const CsDataset *dataset, int v, guint64 counts[CS_MAX_STATES])
{
  cs_count_states (dataset->columns[v], dataset->weights, dataset->n_rows, counts);
}
