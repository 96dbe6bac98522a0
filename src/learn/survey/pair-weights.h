/* The information between every two variables, under several weightings of the rows at once. Only
 * pairs of uncommon values are counted, and the other cells follow from the margins (Meilă 1999),
 * so it costs the rows times the square of the uncommon values in a row. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "model/factor.h"

/* A dataset's rows as lists of items. An item is a state other than its variable's commonest. */
typedef struct {
  CsDataset *dataset;
  guint8 *commonest; /* for each variable */
  guint32 *firsts;   /* for each variable, its first item; then the number of items */
  guint32 *items;    /* row after row, ascending in each */
  guint32 *starts;   /* for each row, its first place in `items`; then their length */
  GPtrArray *places; /* for each variable a GArray, private */
} CsSparseRows;

/* Takes a reference to `dataset`. Returns NULL once `job` is stopped. */
CsSparseRows *cs_sparse_rows_new (CsDataset *dataset, CsJob *job);
void cs_sparse_rows_free (CsSparseRows *rows);
/* Roughly the additions that a step of EM over them takes for each tree. */
double cs_sparse_rows_cost (const CsSparseRows *rows);

/* Every count is a run of `n_trees` numbers. */
typedef struct {
  /* For each tree in turn, and for the pairs (0, 1), (0, 2) ... (1, 2) ..., the log-likelihood that
   * linking them gains, with one imaginary case spread evenly. */
  float *gains;
  /* Private. */
  const CsSparseRows *rows;
  const double *shares;
  int n_trees;
  double *margins; /* for each item, then one for each variable's commonest state */
  double *sums;    /* for each variable, Σ c·ln c over its margin; then the same of the total */
  CsJob *job;
} CsPairWeights;

/* `shares[row * n_trees + tree]` weighs the rows. It borrows its arguments, and is unfinished if
 * `job` is stopped. */
CsPairWeights cs_pair_weights_init (const CsSparseRows *rows, const double *shares, int n_trees,
                                    CsJob *job);
void cs_pair_weights_clear (CsPairWeights *self);
/* Fills `table`, which is all zeros and over one or two variables, with the tree's counts. */
void cs_pair_weights_count (const CsPairWeights *self, int tree, CsFactor *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPairWeights, cs_pair_weights_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSparseRows, cs_sparse_rows_free)
