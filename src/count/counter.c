#include "count/counter-private.h"

#define MAX_TERMS (1 << 17)
/* A variable with more than a few states has bitsets only while they are small. */
#define FEW_STATES 16
#define MAX_VARIABLE_BITS (1 << 23)
#define PARALLEL_VALUES 2000000

static void
count_variable (gsize var, int worker, gpointer data)
{
  const CsCounter *counter = data;
  const CsDataset *dataset = counter->dataset;
  int n_listed = dataset->domain->variables[var].n_states;
  CsCounted *counted = &counter->variables[var];

  counted->states = g_new (guint8, n_listed);
  counted->counts = g_new0 (guint32, n_listed);
  if (!dataset->weights && dataset->n_rows > 0 && n_listed <= CS_MAX_BITSET_STATES &&
      (n_listed <= FEW_STATES || n_listed * dataset->n_rows <= MAX_VARIABLE_BITS)) {
    cs_bitsets_build (counter, (int) var);
  } else {
    for (gsize row = 0; row < dataset->n_rows; row++)
      counted->counts[dataset->columns[var][row]] += cs_dataset_weight (dataset, row);
    for (int state = 0; state < n_listed; state++)
      if (counted->counts[state] > 0) {
        counted->states[counted->n_states] = state;
        counted->counts[counted->n_states++] = counted->counts[state];
      }
  }
  for (int state = 0; state < counted->n_states; state++)
    counted->sum += cs_counter_term (counter, counted->counts[state]);
}

static void
number_columns (CsCounter *counter)
{
  int n_variables = counter->dataset->domain->n_variables;
  const guint64 **columns = g_new (const guint64 *, (gsize) n_variables *CS_MAX_BITSET_STATES);

  counter->column_sizes = g_new (guint32, (gsize) n_variables * CS_MAX_BITSET_STATES);
  for (int var = 0; var < n_variables; var++) {
    CsCounted *counted = &counter->variables[var];

    counted->first_column = counter->n_columns;
    for (int state = 0; counted->bits && state < counted->n_states - 1; state++) {
      counter->column_sizes[counter->n_columns] = counted->counts[state];
      columns[counter->n_columns++] = counted->bits + state * counter->n_words;
    }
  }
  counter->columns =
      cs_columns_new (counter->kernel, columns, counter->n_columns, counter->n_words);
}

CsCounter *
cs_counter_new (CsDataset *dataset, CsJob *job)
{
  CsCounter *counter = g_new0 (CsCounter, 1);
  double n = (double) dataset->n_cases + 2;
  gsize block_rows = 64 * CS_KERNEL_ALIGNMENT;

  counter->dataset = cs_dataset_ref (dataset);
  counter->variables = g_new0 (CsCounted, dataset->domain->n_variables);
  counter->memo = cs_memo_new ();
  counter->kernel = cs_kernel_choose ();
  counter->n_words = (dataset->n_rows + block_rows - 1) / block_rows * CS_KERNEL_ALIGNMENT;

  /* n·ln n takes 53 bits, all that a double gives. That leaves room to add a thousand sums. */
  counter->scale = ldexp (1, 52 - ilogb (n * log (n)));
  counter->unit = 1 / counter->scale;
  counter->n_terms = MIN (dataset->n_cases + 1, MAX_TERMS);
  if (dataset->weights)
    counter->n_terms = MIN (counter->n_terms, 64 * dataset->n_rows + 1);
  counter->terms = g_new (CsFixed, counter->n_terms);
  for (guint32 count = 0; count < counter->n_terms; count++)
    counter->terms[count] = cs_counter_compute_term (counter, count);

  /* Half-made counts would be wrong, so this one sweep is never stopped. */
  g_autoptr (CsJob) unstoppable = dataset->n_rows * dataset->domain->n_variables > PARALLEL_VALUES
                                      ? cs_job_new (cs_job_get_threads (job))
                                      : NULL;
  cs_job_parallel (unstoppable, dataset->domain->n_variables, count_variable, counter);
  number_columns (counter);
  return counter;
}

void
cs_counter_free (CsCounter *counter)
{
  if (!counter)
    return;
  for (int var = 0; var < counter->dataset->domain->n_variables; var++) {
    g_free (counter->variables[var].states);
    g_free (counter->variables[var].counts);
    g_aligned_free (counter->variables[var].bits);
    g_free (counter->variables[var].pairs);
  }
  g_free (counter->variables);
  cs_columns_free (counter->columns);
  g_free (counter->column_sizes);
  g_free (counter->terms);
  cs_memo_free (counter->memo);
  cs_dataset_unref (counter->dataset);
  g_free (counter);
}

CsDataset *
cs_counter_get_dataset (const CsCounter *counter)
{
  return counter->dataset;
}

int
cs_counter_states (const CsCounter *counter, int var)
{
  return MAX (counter->variables[var].n_states, 1);
}

double
cs_counter_cells (const CsCounter *counter, const int *vars, int n_vars)
{
  double cells = 1;

  for (int i = 0; i < n_vars; i++)
    cells *= cs_counter_states (counter, vars[i]);
  return cells;
}

void
cs_counter_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts)
{
  double cells = cs_domain_cells (counter->dataset->domain, vars, n_vars);

  g_return_if_fail (cells <= CS_MAX_TABLE_CELLS);

  memset (counts, 0, (gsize) cells * sizeof *counts);
  if (n_vars == 1) {
    const CsCounted *counted = &counter->variables[vars[0]];

    for (int state = 0; state < counted->n_states; state++)
      counts[counted->states[state]] = counted->counts[state];
  } else if (n_vars > 1 && cs_bitsets_suit (counter, vars, n_vars - 1, vars + n_vars - 1, 1)) {
    cs_bitsets_table (counter, vars, n_vars, counts);
  } else {
    cs_sweep_table (counter, vars, n_vars, counts);
  }
}

void
cs_counter_sums (CsCounter *counter, const int *base, int n_base, const int *others, int n_others,
                 CsFixed *sums)
{
  if (n_others == 0)
    return;
  if (n_base == 0) {
    for (int i = 0; i < n_others; i++)
      sums[i] = counter->variables[others[i]].sum;
    return;
  }
  if (cs_bitsets_suit (counter, base, n_base, others, n_others)) {
    cs_bitsets_sums (counter, base, n_base, others, n_others, sums);
    return;
  }

  /* One variable with many states must not slow down the others. */
  for (int first = 0, end; first < n_others; first = end) {
    gboolean has_bits = counter->variables[others[first]].bits != NULL;

    for (end = first + 1;
         end < n_others && (counter->variables[others[end]].bits != NULL) == has_bits; end++)
      continue;
    if (cs_bitsets_suit (counter, base, n_base, others + first, end - first))
      cs_bitsets_sums (counter, base, n_base, others + first, end - first, sums + first);
    else
      cs_sweep_sums (counter, base, n_base, others + first, end - first, sums + first);
  }
}

void
cs_counter_fits (CsCounter *counter, const int *family, int n_family, const int *others,
                 int n_others, CsFixed *fits)
{
  for (int first = 0; first < n_others; first += CS_GRID_VARIABLES) {
    int n = MIN (CS_GRID_VARIABLES, n_others - first);
    CsFixed margins[CS_GRID_VARIABLES];

    if (n_family > 1 && cs_bitsets_suit (counter, family, n_family, others + first, n)) {
      CsGrid grid = cs_bitsets_grid (counter, family, n_family, others + first, n);

      cs_grid_fold (counter, &grid, others + first, n, fits + first);
      cs_grid_shorten (&grid, cs_counter_states (counter, family[n_family - 1]));
      cs_grid_fold (counter, &grid, others + first, n, margins);
    } else {
      cs_counter_sums (counter, family, n_family, others + first, n, fits + first);
      cs_counter_sums (counter, family, n_family - 1, others + first, n, margins);
    }
    for (int i = 0; i < n; i++)
      fits[first + i] -= margins[i];
  }
}

CsFixed
cs_counter_sum (CsCounter *counter, const int *vars, int n_vars)
{
  CsKey key = { 0 };
  CsFixed sum;

  if (n_vars == 0)
    return cs_counter_term (counter, counter->dataset->n_cases);
  if (n_vars == 1)
    return counter->variables[vars[0]].sum;

  for (int i = 0; i < n_vars; i++)
    key = cs_key_add (key, vars[i]);
  if (!cs_memo_find (counter->memo, key, &sum)) {
    cs_counter_sums (counter, vars, n_vars - 1, vars + n_vars - 1, 1, &sum);
    cs_memo_store (counter->memo, key, sum);
  }
  return sum;
}

double
cs_counter_real (const CsCounter *counter, CsFixed sum)
{
  return (double) sum * counter->unit;
}

double
cs_counter_nats (const CsCounter *counter, CsFixed sum)
{
  return cs_counter_real (counter, sum) / (double) MAX (counter->dataset->n_cases, 1);
}

double
cs_counter_entropy (CsCounter *counter, const int *vars, int n_vars)
{
  return cs_counter_nats (counter, cs_counter_sum (counter, NULL, 0) -
                                       cs_counter_sum (counter, vars, n_vars));
}

CsFixed
cs_counter_dependence (CsCounter *counter, int a, int b, const int *given, int n_given)
{
  int few[32];
  g_autofree int *many = n_given + 2 > (int) G_N_ELEMENTS (few) ? g_new (int, n_given + 2) : NULL;
  int *vars = many ? many : few;

  vars[0] = a;
  for (int i = 0; i < n_given; i++)
    vars[i + 1] = given[i];
  vars[n_given + 1] = b;
  return cs_counter_sum (counter, vars, n_given + 2) - cs_counter_sum (counter, vars, n_given + 1) -
         cs_counter_sum (counter, vars + 1, n_given + 1) + cs_counter_sum (counter, given, n_given);
}

double
cs_counter_information (CsCounter *counter, int a, int b, const int *given, int n_given)
{
  return fmax (0, cs_counter_nats (counter, cs_counter_dependence (counter, a, b, given, n_given)));
}
