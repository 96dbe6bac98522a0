#include "data/summary.h"

#define N_LANES 4

void
cs_dataset_count_states (const CsDataset *dataset, int v, guint64 counts[CS_MAX_STATES])
{
  /* Neighbouring rows add to different tables, so that they need not wait for each other. */
  guint32 lanes[N_LANES][CS_MAX_STATES] = { 0 };
  const guint8 *states = dataset->columns[v];
  gsize row = 0;

  for (; !dataset->weights && row + N_LANES <= dataset->n_rows; row += N_LANES)
    for (int lane = 0; lane < N_LANES; lane++)
      lanes[lane][states[row + lane]]++;
  for (; row < dataset->n_rows; row++)
    lanes[0][states[row]] += cs_dataset_weight (dataset, row);
  for (int s = 0; s < CS_MAX_STATES; s++)
    counts[s] = (guint64) lanes[0][s] + lanes[1][s] + lanes[2][s] + lanes[3][s];
}
