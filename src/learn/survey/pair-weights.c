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

double
cs_sparse_rows_cost (const CsSparseRows *rows)
{
  double n_items = rows->firsts[rows->dataset->domain->n_variables];

  return 20 * n_items * n_items +
         (double) rows->dataset->n_rows * (20 + n_items * (2 + n_items / 8));
}

static double
term (double count, double prior)
{
  double smoothed = MAX (count, 0) + prior;

  return smoothed * log (smoothed);
}

static double *
commonest_margin (const CsPairWeights *count, int var)
{
  const CsSparseRows *rows = count->rows;

  return count->margins + (gsize) (rows->firsts[rows->places->len] + var) * count->n_trees;
}

/* The margin of the commonest state starts as the total. */
static void
count_margin (gsize var, int worker, gpointer data)
{
  const CsPairWeights *count = data;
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
count_pairs (const CsPairWeights *count, int var, double *restrict table, const gsize k)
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

/* With a constant number of trees the innermost loop unrolls into vector additions. */
static void
count_pairs_of (const CsPairWeights *count, int var, double *table)
{
  if (count->n_trees == 2)
    count_pairs (count, var, table, 2);
  else if (count->n_trees == 3)
    count_pairs (count, var, table, 3);
  else if (count->n_trees == 4)
    count_pairs (count, var, table, 4);
  else if (count->n_trees == 5)
    count_pairs (count, var, table, 5);
  else if (count->n_trees == 6)
    count_pairs (count, var, table, 6);
  else if (count->n_trees == 7)
    count_pairs (count, var, table, 7);
  else
    count_pairs (count, var, table, count->n_trees);
}

static double
gain_of_pair (const CsPairWeights *count, int a, int b, const double *table, gsize tree)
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
  const CsPairWeights *count = data;
  const guint32 *firsts = count->rows->firsts;
  gsize n = count->rows->places->len;
  gsize k = count->n_trees;
  g_autofree double *table =
      g_new0 (double, (gsize) (firsts[a + 1] - firsts[a]) * (firsts[n] - firsts[a + 1]) * k + 1);

  count_pairs_of (count, (int) a, table);
  for (gsize b = a + 1; b < n && !cs_job_stopped (count->job); b++)
    for (gsize tree = 0; tree < k; tree++)
      count->gains[tree * n * (n - 1) / 2 + a * (2 * n - a - 1) / 2 + b - a - 1] =
          (float) gain_of_pair (count, (int) a, (int) b, table, tree);
}

CsPairWeights
cs_pair_weights_init (const CsSparseRows *rows, const double *shares, int n_trees, CsJob *job)
{
  gsize n = rows->places->len;
  double *margins = g_new (double, (rows->firsts[n] + n) * n_trees);
  double *sums = g_new0 (double, (n + 1) * n_trees);
  CsPairWeights count = {
    g_new (float, n *n *n_trees / 2 + 1), rows, shares, n_trees, margins, sums, job
  };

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
  return count;
}

void
cs_pair_weights_clear (CsPairWeights *self)
{
  g_free (self->gains);
  g_free (self->margins);
  g_free (self->sums);
}

static double
margin_of (const CsPairWeights *self, int tree, int var, int state)
{
  int commonest = self->rows->commonest[var];
  gsize item = self->rows->firsts[var] + state - (state > commonest);

  return MAX (state == commonest ? commonest_margin (self, var)[tree]
                                 : self->margins[item * self->n_trees + tree],
              0);
}

void
cs_pair_weights_count (const CsPairWeights *self, int tree, CsFactor *table)
{
  const CsDataset *dataset = self->rows->dataset;
  int child = table->vars[table->n_vars - 1];
  int n_states = dataset->domain->variables[child].n_states;

  if (table->n_vars == 1) {
    for (int s = 0; s < n_states; s++)
      table->values[s] = margin_of (self, tree, child, s);
    return;
  }

  const GArray *places = self->rows->places->pdata[child];
  const guint8 *parents = dataset->columns[table->vars[0]];
  const guint8 *children = dataset->columns[child];
  for (guint p = 0; p < places->len; p++) {
    gsize row = g_array_index (places, Place, p).row;

    table->values[parents[row] * n_states + children[row]] +=
        self->shares[row * self->n_trees + tree];
  }
  for (gsize first = 0; first < table->n_cells; first += n_states) {
    double rest = margin_of (self, tree, table->vars[0], (int) (first / n_states));

    for (int s = 0; s < n_states; s++)
      rest -= table->values[first + s];
    table->values[first + self->rows->commonest[child]] = MAX (rest, 0);
  }
}
