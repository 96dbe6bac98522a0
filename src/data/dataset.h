/* Discrete cases, one byte a value, column by column. A dataset is filled by its maker and never
 * changes once shared, so any thread may read it. Its domain may list states that never occur. */
#pragma once

#include "data/domain.h"

#define CS_MAX_CASES G_MAXINT32

typedef struct _CsDataset CsDataset;

struct _CsDataset {
  CsDomain *domain;
  gsize n_rows;
  guint64 n_cases;           /* the sum of the weights */
  guint8 **columns;          /* columns[variable][row] is a state */
  guint32 *weights;          /* cases for each row, possibly 0; NULL when every row is one case */
  gboolean estimate_missing; /* networks are fitted by EM, and so have no missing state */
  gpointer owner;            /* private: keeps borrowed columns alive */
  GDestroyNotify release_owner;
};

/* Every value starts as state 0. Takes a reference to `domain`. */
CsDataset *cs_dataset_new (CsDomain *domain, gsize n_rows);
/* A dataset whose maker points `columns` at memory that `owner` keeps alive. Takes `owner`. */
CsDataset *cs_dataset_new_borrowing (CsDomain *domain, gsize n_rows, gpointer owner,
                                     GDestroyNotify release_owner);
/* Takes `weights` (nullable), which must sum to at most CS_MAX_CASES. */
void cs_dataset_take_weights (CsDataset *dataset, guint32 *weights);

CsDataset *cs_dataset_ref (CsDataset *dataset);
void cs_dataset_unref (CsDataset *dataset);

/* The named variables, in that order, sharing the columns of `dataset`. */
CsDataset *cs_dataset_select (CsDataset *dataset, const int *vars, int n_vars);
/* The same variables, with `counts[row]` cases of each row: a resample or a fold. */
CsDataset *cs_dataset_resample (CsDataset *dataset, const guint32 *counts);

static inline guint32
cs_dataset_weight (const CsDataset *dataset, gsize row)
{
  return dataset->weights ? dataset->weights[row] : 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDataset, cs_dataset_unref)
