/* Counts the rows of some masks in some columns, in whichever of two ways is cheaper for each mask.
 * A sweep of AND and popcount costs the same however few rows the mask has. Adding up its rows, in
 * a transposed copy of the columns, costs the same for 256 columns as for one. */
#pragma once

#include "count/kernel.h"

#include <stdatomic.h>

/* The bitsets to count in. */
typedef struct {
  const CsKernel *kernel;
  gsize n_words; /* of each bitset */
  int n_columns;
  const guint64 **columns;
  /* Private: the transposed copy, made on first use, by blocks of rows and panels of columns. */
  _Atomic (CsKernelLine *) *tiles;
} CsColumns;

/* Takes the array `columns`, and borrows the bitsets. */
CsColumns *cs_columns_new (const CsKernel *kernel, const guint64 **columns, int n_columns,
                           gsize n_words);
void cs_columns_free (CsColumns *all);

/* Some of the columns. */
typedef struct {
  int n;
  int *numbers;
  const guint64 **columns;
  int first_panel;
  int n_panels; /* from the first that holds one of them to the last */
} CsColumnList;

/* Lists `n` columns from `first` after those that `list` has. It must have room. */
void cs_column_list_add (CsColumnList *list, const CsColumns *all, int first, int n);

#define CS_MAX_MASKS 12

/* Disjoint sets of rows, all in the block of `n_words` words at `offset`. */
typedef struct {
  gsize offset;
  int n_words;
  int n;
  const guint64 *bits[CS_MAX_MASKS];
  guint32 sizes[CS_MAX_MASKS];
  guint32 *counts[CS_MAX_MASKS]; /* where each is counted: a number for each listed column */
} CsMasks;

/* Adds to the counts of the masks, and empties `masks`. */
void cs_cross (const CsColumns *all, const CsColumnList *list, CsMasks *masks);
/* Roughly, in nanoseconds, for all the rows split into `n_masks`. */
double cs_cross_cost (const CsColumns *all, int n_columns, double n_masks);
