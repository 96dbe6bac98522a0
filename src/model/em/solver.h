/* Works out the posterior of one block after another. */
#pragma once

#include "base/random.h"
#include "model/em/blocks.h"
#include "model/infer.h"

/* How many joint states stand for a block that is too large to list. */
#define CS_BLOCK_DRAWS 32

/* One thread's view of the block at hand. */
typedef struct {
  const CsBlocks *blocks;
  const CsNetwork *network;
  const CsBlock *block;
  CsSolveMethod method;
  int n_factors;
  int *factors; /* those that hold a member, in the order of their last one */
  /* For each of them, after how many outcomes its cells repeat; in a table, that is the number of
   * joint states up to its last member. */
  gsize *periods;
  guint32 *bases; /* the cell of each at which every member is in its first state */
  /* The block's outcomes: every joint state, the first member varying fastest, or draws. Under
   * CS_SOLVE_TREE they are left to cs_solver_draw(). */
  gsize n_outcomes;
  double *probabilities;
  guint8 *states;    /* of draws: states[member * n_outcomes + outcome] */
  guint32 *offsets;  /* offsets[factor * n_outcomes + outcome], from its base, for one period */
  double log_weight; /* ln of the product of the factors, summed over the block */
  CsInference *inference; /* under CS_SOLVE_TREE it holds the block's posterior */
  CsRandom random;
  /* Private. */
  int *evidence;
  int *places; /* for each variable its place in the block, or -1 */
  gsize n_offsets;
  gsize n_states;
  gsize n_probabilities;
} CsSolver;

/* `worker` is as for CsWorkFunc. */
typedef void (*CsBlockFunc) (CsSolver *solver, gsize index, int worker, gpointer data);

/* Solves every block under `network`, whose tables hold no zero, and calls `func` for each, on the
 * job's threads. Returns FALSE once `job` is stopped. */
gboolean cs_blocks_solve (const CsBlocks *blocks, CsNetwork *network, guint64 seed,
                          CsBlockFunc func, gpointer data, CsJob *job);

/* Makes `probabilities` and `states` valid under CS_SOLVE_TREE, and does nothing otherwise. */
void cs_solver_draw (CsSolver *solver);
/* Writes the block's most probable state to `states`, by place; if it was sampled, the best draw.
 */
void cs_solver_best (CsSolver *solver, guint8 *states);

/* Writes the state of each member in one outcome. `draws` is the solver's `states`, or a copy. */
void cs_block_read_outcome (const CsBlocks *blocks, const CsBlock *block, const guint8 *draws,
                            gsize outcome, guint8 *states);
/* Sums the `n` numbers of `table` into its first `period`, which it returns. That sums out the last
 * members of a block. */
gsize cs_table_fold (double *table, gsize n, gsize period);
