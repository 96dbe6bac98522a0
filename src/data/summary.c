#include "data/summary.h"

#define N_LANES 4

void
cs_count_states (const guint8 *states, const guint32 *weights, gsize n_rows,
                 guint64 counts[CS_MAX_STATES])
{
  /* Neighbouring rows add to different tables, so that they need not wait for each other. */
  guint32 lanes[N_LANES][CS_MAX_STATES] = { 0 };
  gsize row = 0;

  for (; !weights && row + N_LANES <= n_rows; row += N_LANES)
    for (int lane = 0; lane < N_LANES; lane++)
      lanes[lane][states[row + lane]]++;
  for (; row < n_rows; row++)
    lanes[0][states[row]] += weights ? weights[row] : 1;
  for (int s = 0; s < CS_MAX_STATES; s++)
    counts[s] = (guint64) lanes[0][s] + lanes[1][s] + lanes[2][s] + lanes[3][s];
}
