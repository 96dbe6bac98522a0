/* What the two ways of counting share: on bitsets for small tables of plain rows, and in sweeps
 * over the byte columns for everything else. */
#pragma once

#include "count/counter.h"
#include "count/cross.h"
#include "count/memo.h"

#include <math.h>
#include <stdatomic.h>

/* A variable with more states than this has no bitsets. */
#define CS_MAX_BITSET_STATES 128

/* One variable against every other: what triples are completed from by subtraction. */
typedef struct {
  guint32 *counts; /* [its state][column] */
  CsFixed *sums;   /* [other variable] */
} CsPairRow;

typedef struct {
  int n_states;   /* that occur; the arrays below hold just these */
  guint8 *states; /* with bitsets, the commonest is last */
  guint32 *counts;
  CsFixed sum;
  guint64 *bits; /* nullable: one bitset for each state */
  /* A column is the bitset of any state but a variable's last. They are numbered throughout. */
  int first_column;
  _Atomic (CsPairRow *) pairs; /* made on first use */
} CsCounted;

struct _CsCounter {
  CsDataset *dataset;
  CsCounted *variables;

  double scale; /* of CsFixed */
  double unit;  /* 1 / scale */
  guint32 n_terms;
  CsFixed *terms; /* c·ln c for small c */
  CsMemo *memo;

  const CsKernel *kernel;
  gsize n_words; /* of each bitset */
  int n_columns;
  CsColumns *columns;
  guint32 *column_sizes;
};

static inline CsFixed
cs_counter_compute_term (const CsCounter *counter, guint32 count)
{
  return count ? (CsFixed) (count * log (count) * counter->scale + 0.5) : 0;
}

static inline CsFixed
cs_counter_term (const CsCounter *counter, guint32 count)
{
  return G_LIKELY (count < counter->n_terms) ? counter->terms[count]
                                             : cs_counter_compute_term (counter, count);
}

/* Fills in `bits`, `n_states`, `states` and `counts` of a variable with few states. */
void cs_bitsets_build (const CsCounter *counter, int var);
/* Whether bitsets exist for all these variables and are the faster way. */
gboolean cs_bitsets_suit (const CsCounter *counter, const int *base, int n_base, const int *others,
                          int n_others);

/* The counts of each cell of a base set, over the states that occur, in the columns of up to
 * CS_GRID_VARIABLES others. It lasts until its thread next counts. */
#define CS_GRID_VARIABLES 256
typedef struct {
  int n_cells;
  CsColumnList list;
  guint32 *counts; /* [cell][column] */
  guint32 *totals; /* [cell] */
} CsGrid;

CsGrid cs_bitsets_grid (CsCounter *counter, const int *base, int n_base, const int *others,
                        int n_others);
/* Σ c·ln c of the base with each of `others` in turn. */
void cs_grid_fold (const CsCounter *counter, const CsGrid *grid, const int *others, int n_others,
                   CsFixed *sums);
/* Sums out the last variable of the base, which has `n_states`. */
void cs_grid_shorten (CsGrid *grid, int n_states);

void cs_bitsets_sums (CsCounter *counter, const int *base, int n_base, const int *others,
                      int n_others, CsFixed *sums);
/* `counts` starts as zeros. */
void cs_bitsets_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts);

void cs_sweep_sums (const CsCounter *counter, const int *base, int n_base, const int *others,
                    int n_others, CsFixed *sums);
/* `counts` starts as zeros. */
void cs_sweep_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts);
