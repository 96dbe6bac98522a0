/* The information between every two variables, under several weightings of the rows at once. Only
 * pairs of uncommon values are counted, and the other cells follow from the margins (Meilă 1999),
 * so it costs the rows times the square of the uncommon values in a row. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"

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

/* `shares[row * n_trees + tree]` weighs the rows. For each tree in turn, and for the pairs (0, 1),
 * (0, 2) ... (1, 2) ..., the log-likelihood that linking them gains, with one imaginary case spread
 * evenly. Unfinished if `job` is stopped. Caller frees. */
float *cs_pair_weights (const CsSparseRows *rows, const double *shares, int n_trees, CsJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSparseRows, cs_sparse_rows_free)
