/* Contingency tables and entropies of one dataset. Any number of threads may share a counter.
 * Results depend on neither the processor nor the order of rows or columns. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"

/* The largest table that cs_counter_table() fills. */
#define CS_MAX_TABLE_CELLS (1 << 26)

typedef struct _CsCounter CsCounter;

/* A sum of c·ln c over cells, in fixed point, so that sums are exact and ties are true ties. */
typedef gint64 CsFixed;

/* Takes a reference to `dataset`. Costs one sweep over the data, on as many threads as `job` has.
 */
CsCounter *cs_counter_new (CsDataset *dataset, CsJob *job);
void cs_counter_free (CsCounter *counter);

CsDataset *cs_counter_get_dataset (const CsCounter *counter);
/* How many of the variable's states occur. Degrees of freedom count these. */
int cs_counter_states (const CsCounter *counter, int var);
/* The product of cs_counter_states() over `vars`. */
double cs_counter_cells (const CsCounter *counter, const int *vars, int n_vars);

/* Fills `counts` with the table over the domain's states of `vars`, the last varying fastest. */
void cs_counter_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts);

/* Σ c·ln c over the table of `vars`, of any size and in any order; with none it is n·ln n.
 * Remembered in a cache of bounded size. */
CsFixed cs_counter_sum (CsCounter *counter, const int *vars, int n_vars);
/* cs_counter_sum() of `base` with each of `others` in turn, much faster than one call for each.
 * No variable is in both lists. Not cached. */
void cs_counter_sums (CsCounter *counter, const int *base, int n_base, const int *others,
                      int n_others, CsFixed *sums);
/* The same for the log-likelihood of a family: the sum of `family`, whose last variable is the
 * child, less that of its parents, with each of `others` in turn as one more parent. */
void cs_counter_fits (CsCounter *counter, const int *family, int n_family, const int *others,
                      int n_others, CsFixed *fits);
/* Converts sums or their differences. The log-likelihood of a family is the real value of
 * sum (child and parents) - sum (parents). */
double cs_counter_real (const CsCounter *counter, CsFixed sum);
/* The same for each case. */
double cs_counter_nats (const CsCounter *counter, CsFixed sum);
/* n·I(a; b | given), which is half of G². Rounding may leave it a few units below 0. */
CsFixed cs_counter_dependence (CsCounter *counter, int a, int b, const int *given, int n_given);

/* In nats, from relative frequencies. */
double cs_counter_entropy (CsCounter *counter, const int *vars, int n_vars);
/* I(a; b | given), in nats. */
double cs_counter_information (CsCounter *counter, int a, int b, const int *given, int n_given);

/* The occupied cells of a table of any size, in the table's order. */
typedef struct {
  int n_vars;
  gsize n_cells;
  guint8 *states; /* states[cell * n_vars + i] */
  guint32 *counts;
} CsCells;

CsCells *cs_counter_occupied (const CsCounter *counter, const int *vars, int n_vars);
/* For each of `cells`, which are over `vars`, the count of its cell in the smaller table over the
 * variables at `places` in that list. */
void cs_cells_margin (const CsCells *cells, const CsDomain *domain, const int *vars,
                      const int *places, int n_places, guint32 *margin);
void cs_cells_free (CsCells *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCounter, cs_counter_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCells, cs_cells_free)
