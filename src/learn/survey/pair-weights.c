#include "learn/survey/pair-weights.h"

#include "model/fit.h"

#include <math.h>

#define ROWS_AT_ONCE 4096

/* Where a variable has an uncommon value. */
typedef struct {
  guint32 row;
  guint32 at; /* in `items` */
} Place;

static guint8
find_commonest (const CsDataset *dataset, int var, gsize *n_others)
{
  gsize counts[CS_MAX_STATES] = { 0 };
  int commonest = 0;

  for (gsize row = 0; row < dataset->n_rows; row++)
    counts[dataset->columns[var][row]]++;
  for (int s = 1; s < dataset->domain->variables[var].n_states; s++)
    if (counts[s] > counts[commonest])
      commonest = s;
  *n_others = dataset->n_rows - counts[commonest];
  return commonest;
}

CsSparseRows *
cs_sparse_rows_new (CsDataset *dataset, CsJob *job)
{
  int n = dataset->domain->n_variables;
  g_autoptr (CsSparseRows) rows = g_new (CsSparseRows, 1);
  gsize length = 0;

  *rows = (CsSparseRows){
    .dataset = cs_dataset_ref (dataset),
    .commonest = g_new (guint8, n),
    .firsts = g_new0 (guint32, n + 1),
    .starts = g_new0 (guint32, dataset->n_rows + 1),
    .places = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
  };
  for (int v = 0; v < n && !cs_job_stopped (job); v++) {
    gsize n_others;

    rows->commonest[v] = find_commonest (dataset, v, &n_others);
    rows->firsts[v + 1] = rows->firsts[v] + dataset->domain->variables[v].n_states - 1;
    g_ptr_array_add (rows->places, g_array_sized_new (FALSE, FALSE, sizeof (Place), n_others));
    length += n_others;
  }

  rows->items = g_new (guint32, length + 1);
  for (guint32 row = 0, at = 0; row < dataset->n_rows && !cs_job_stopped (job); row++) {
    for (int v = 0; v < n; v++) {
      int state = dataset->columns[v][row];

      if (state == rows->commonest[v])
        continue;
      g_array_append_vals (rows->places->pdata[v], &(Place){ row, at }, 1);
      rows->items[at++] = rows->firsts[v] + state - (state > rows->commonest[v]);
    }
    rows->starts[row + 1] = at;
  }
  return cs_job_stopped (job) ? NULL : g_steal_pointer (&rows);
}

void
cs_sparse_rows_free (CsSparseRows *rows)
{
  cs_dataset_unref (rows->dataset);
  g_free (rows->commonest);
  g_free (rows->firsts);
  g_free (rows->items);
  g_free (rows->starts);
  g_ptr_array_unref (rows->places);
  g_free (rows);
}

/* Every count is a run of `n_trees` numbers. */
typedef struct {
  const CsSparseRows *rows;
  const double *shares;
  int n_trees;
  double *margins; /* for each item, then one for each variable's commonest state */
  double *sums;    /* for each variable, Σ c·ln c over its margin; then the same of the total */
  float *gains;
  CsJob *job;
} Count;

static double
term (double count, double prior)
{
  double smoothed = MAX (count, 0) + prior;

  return smoothed * log (smoothed);
}

static double *
commonest_margin (const Count *count, int var)
{
  const CsSparseRows *rows = count->rows;

  return count->margins + (gsize) (rows->firsts[rows->places->len] + var) * count->n_trees;
}

/* The margin of the commonest state starts as the total. */
static void
count_margin (gsize var, int worker, gpointer data)
{
  const Count *count = data;
  const CsSparseRows *rows = count->rows;
  const GArray *places = rows->places->pdata[var];
  gsize k = count->n_trees;
  gsize n_items = rows->firsts[var + 1] - rows->firsts[var];
  double prior = CS_DEFAULT_PRIOR / (double) (n_items + 1);
  double *commonest = commonest_margin (count, (int) var);
  g_autofree double *margin = g_new0 (double, n_items *k + 1);

  for (guint p = 0; p < places->len; p++) {
    Place place = g_array_index (places, Place, p);

    for (gsize t = 0; t < k; t++)
      margin[(rows->items[place.at] - rows->firsts[var]) * k + t] +=
          count->shares[place.row * k + t];
  }
  memcpy (count->margins + rows->firsts[var] * k, margin, n_items * k * sizeof *margin);
  for (gsize t = 0; t < k; t++) {
    for (gsize i = 0; i < n_items; i++) {
      commonest[t] -= margin[i * k + t];
      count->sums[var * k + t] += term (margin[i * k + t], prior);
    }
    count->sums[var * k + t] += term (commonest[t], prior);
  }
}

/* `table` has a line for each item of `var`, with a count for each item of the later variables. */
static inline __attribute__ ((always_inline)) void
count_pairs (const Count *count, int var, double *restrict table, const gsize k)
{
  const CsSparseRows *rows = count->rows;
  const GArray *places = rows->places->pdata[var];
  guint32 later = rows->firsts[var + 1];
  gsize width = rows->firsts[rows->places->len] - later;

  for (guint p = 0; p < places->len; p++) {
    Place place = g_array_index (places, Place, p);
    const double *restrict shares = count->shares + place.row * k;
    double *line = table + (rows->items[place.at] - rows->firsts[var]) * width * k;

    if (p % ROWS_AT_ONCE == 0 && cs_job_stopped (count->job))
      return;
    for (guint32 at = place.at + 1; at < rows->starts[place.row + 1]; at++)
      for (gsize t = 0; t < k; t++)
        line[(rows->items[at] - later) * k + t] += shares[t];
  }
}

static double
gain_of_pair (const Count *count, int a, int b, const double *table, gsize tree)
{
  const guint32 *firsts = count->rows->firsts;
  gsize n = count->rows->places->len;
  gsize k = count->n_trees;
  gsize width = firsts[n] - firsts[a + 1];
  gsize n_a = firsts[a + 1] - firsts[a];
  gsize n_b = firsts[b + 1] - firsts[b];
  double prior = CS_DEFAULT_PRIOR / (double) ((n_a + 1) * (n_b + 1));
  double corner = commonest_margin (count, b)[tree];
  double columns[CS_MAX_STATES];
  double sum = 0;

  for (gsize j = 0; j < n_b; j++)
    columns[j] = count->margins[(firsts[b] + j) * k + tree];
  for (gsize i = 0; i < n_a; i++) {
    const double *line = table + (i * width + firsts[b] - firsts[a + 1]) * k + tree;
    double rest = count->margins[(firsts[a] + i) * k + tree];

    for (gsize j = 0; j < n_b; j++) {
      sum += term (line[j * k], prior);
      rest -= line[j * k];
      columns[j] -= line[j * k];
    }
    sum += term (rest, prior);
    corner -= rest;
  }
  for (gsize j = 0; j < n_b; j++)
    sum += term (columns[j], prior);
  return sum + term (corner, prior) - count->sums[a * k + tree] - count->sums[b * k + tree] +
         count->sums[n * k + tree];
}

static void
weigh_pairs (gsize a, int worker, gpointer data)
{
  const Count *count = data;
  const guint32 *firsts = count->rows->firsts;
  gsize n = count->rows->places->len;
  gsize k = count->n_trees;
  g_autofree double *table =
      g_new0 (double, (gsize) (firsts[a + 1] - firsts[a]) * (firsts[n] - firsts[a + 1]) * k + 1);

  /* With a constant number of trees the innermost loop unrolls into vector additions. */
  switch (k) {
#define CASE(n_trees)                                                                              \
  case n_trees:                                                                                    \
    count_pairs (count, (int) a, table, n_trees);                                                  \
    break
    CASE (1);
    CASE (2);
    CASE (3);
    CASE (4);
    CASE (5);
    CASE (6);
    CASE (7);
    CASE (8);
  default:
    count_pairs (count, (int) a, table, k);
  }

  for (gsize b = a + 1; b < n && !cs_job_stopped (count->job); b++)
    for (gsize tree = 0; tree < k; tree++)
      count->gains[tree * n * (n - 1) / 2 + a * (2 * n - a - 1) / 2 + b - a - 1] =
          (float) gain_of_pair (count, (int) a, (int) b, table, tree);
  cs_job_add_scored (count->job, (n - a - 1) * k);
}

float *
cs_pair_weights (const CsSparseRows *rows, const double *shares, int n_trees, CsJob *job)
{
  gsize n = rows->places->len;
  g_autofree double *margins = g_new (double, (rows->firsts[n] + n) * n_trees);
  g_autofree double *sums = g_new0 (double, (n + 1) * n_trees);
  Count count = { rows, shares, n_trees, margins, sums, g_new (float, n *n *n_trees / 2 + 1), job };

  for (int tree = 0; tree < n_trees; tree++) {
    double total = 0;

    for (gsize row = 0; row < rows->dataset->n_rows; row++)
      total += shares[row * n_trees + tree];
    for (gsize v = 0; v < n; v++)
      commonest_margin (&count, (int) v)[tree] = total;
    sums[n * n_trees + tree] = term (total, CS_DEFAULT_PRIOR);
  }
  cs_job_parallel (job, n, count_margin, &count);
  cs_job_parallel (job, n, weigh_pairs, &count);
  return count.gains;
}
