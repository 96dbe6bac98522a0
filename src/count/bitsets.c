/* Counting on bitsets. The rows of each cell of a base set are a mask, and the masks are crossed
 * with the columns of the other variables. A variable's last state follows by subtraction. */
#include "count/counter-private.h"
#include "count/scratch.h"

#define MAX_BASE_CELLS 2048
/* Other variables handled at once, which keeps their counts in the first-level cache. */
#define BATCH 256
#define PAIR_ROWS_BYTES (128 << 20)
#define SWEEP_ROW_COST 0.6 /* nanoseconds */

static const guint64 *
state_bits (const CsCounter *counter, int var, int state)
{
  return counter->variables[var].bits + state * counter->n_words;
}

static int
block_words (const CsCounter *counter, gsize offset)
{
  return (int) MIN (CS_KERNEL_BLOCK, counter->n_words - offset);
}

/* The last state's rows are never crossed, so it should have the most. */
static void
put_commonest_last (CsCounted *counted, gsize n_words)
{
  int last = counted->n_states - 1;
  int best = last;

  for (int state = 0; state < last; state++)
    if (counted->counts[state] > counted->counts[best])
      best = state;

  guint8 state = counted->states[best];
  guint32 count = counted->counts[best];
  counted->states[best] = counted->states[last];
  counted->counts[best] = counted->counts[last];
  counted->states[last] = state;
  counted->counts[last] = count;
  for (gsize w = 0; best != last && w < n_words; w++) {
    guint64 word = counted->bits[best * n_words + w];

    counted->bits[best * n_words + w] = counted->bits[last * n_words + w];
    counted->bits[last * n_words + w] = word;
  }
}

void
cs_bitsets_build (const CsCounter *counter, int var)
{
  const CsDataset *dataset = counter->dataset;
  int n_listed = dataset->domain->variables[var].n_states;
  CsCounted *counted = &counter->variables[var];
  gsize n_whole = dataset->n_rows / 64;

  counted->bits = g_aligned_alloc (MAX (n_listed, 1) * counter->n_words, sizeof (guint64), 64);
  for (int state = 0; state < n_listed; state++) {
    guint64 *bits = counted->bits + counted->n_states * counter->n_words;
    guint32 count = 0;

    counter->kernel->select (dataset->columns[var], state, (int) n_whole, bits);
    memset (bits + n_whole, 0, (counter->n_words - n_whole) * sizeof *bits);
    for (gsize row = n_whole * 64; row < dataset->n_rows; row++)
      bits[n_whole] |= (guint64) (dataset->columns[var][row] == state) << (row % 64);
    for (gsize offset = 0; offset < counter->n_words; offset += CS_KERNEL_BLOCK)
      count += counter->kernel->intersect (bits + offset, bits + offset,
                                           block_words (counter, offset), bits + offset);
    if (count > 0) {
      counted->states[counted->n_states] = state;
      counted->counts[counted->n_states++] = count;
    }
  }
  put_commonest_last (counted, counter->n_words);
}

gboolean
cs_bitsets_suit (const CsCounter *counter, const int *base, int n_base, const int *others,
                 int n_others)
{
  double cells = 1;
  int n_columns = 0;

  for (int i = 0; i < n_base; i++) {
    if (!counter->variables[base[i]].bits)
      return FALSE;
    cells *= counter->variables[base[i]].n_states;
  }
  for (int i = 0; i < n_others; i++) {
    if (!counter->variables[others[i]].bits)
      return FALSE;
    n_columns += counter->variables[others[i]].n_states - 1;
  }

  double crossing =
      cells * (n_columns + 3) * (1 + (double) counter->n_words * counter->kernel->word_cost);
  double sweeping =
      (double) counter->dataset->n_rows * (n_others + 0.25 * n_base) * SWEEP_ROW_COST +
      cells * (n_columns + n_others);
  return n_base > 0 && cells >= 1 && cells <= MAX_BASE_CELLS && crossing <= sweeping;
}

/* The counts of each cell of a base set in each of some columns. */
typedef struct {
  int n_cells;
  int n_columns;
  const guint64 **columns;
  guint32 *counts; /* [cell][column] */
  guint32 *totals; /* [cell] */
} Grid;

static Grid
grid_init (const CsCounter *counter, const int *base, int n_base, const int *others, int n_others)
{
  Grid grid = { .n_cells = (int) cs_counter_cells (counter, base, n_base) };

  grid.columns =
      cs_scratch (CS_SCRATCH_COLUMNS, sizeof (gpointer) * n_others * CS_MAX_BITSET_STATES);
  for (int i = 0; i < n_others; i++)
    for (int state = 0; state < counter->variables[others[i]].n_states - 1; state++)
      grid.columns[grid.n_columns++] = state_bits (counter, others[i], state);
  grid.totals =
      cs_scratch0 (CS_SCRATCH_COUNTS, sizeof (guint32) * grid.n_cells * (grid.n_columns + 1));
  grid.counts = grid.totals + grid.n_cells;
  return grid;
}

static guint32 *
grid_row (const Grid *grid, int cell)
{
  return grid->counts + (gsize) cell * grid->n_columns;
}

/* The masks of the occupied cells in one block of rows, crossed with the columns in small lots. */
#define LOT 12

typedef struct {
  const CsCounter *counter;
  const Grid *grid;
  const int *base;
  int n_base;
  gsize offset;
  int n_words;
  guint64 *memory; /* LOT masks, then one for each depth */
  int n_masks;
  const guint64 *masks[LOT];
  guint32 *rows[LOT];
} Splitter;

static void
splitter_flush (Splitter *self)
{
  self->counter->kernel->cross (self->masks, self->n_masks, self->grid->columns,
                                self->grid->n_columns, self->offset, self->n_words, self->rows);
  self->n_masks = 0;
}

static void
split (Splitter *self, int depth, int cell, const guint64 *mask)
{
  int var = self->base[depth];
  int n_states = self->counter->variables[var].n_states;
  gboolean last = depth + 1 == self->n_base;

  for (int state = 0; state < n_states; state++) {
    const guint64 *bits = state_bits (self->counter, var, state) + self->offset;
    guint64 *part = self->memory + (gsize) (last ? self->n_masks : LOT + depth) * self->n_words;
    guint32 count =
        self->counter->kernel->intersect (mask ? mask : bits, bits, self->n_words, part);
    int part_cell = cell * n_states + state;

    if (count == 0)
      continue;
    if (!last) {
      split (self, depth + 1, part_cell, part);
      continue;
    }
    self->grid->totals[part_cell] += count;
    self->masks[self->n_masks] = part;
    self->rows[self->n_masks++] = grid_row (self->grid, part_cell);
    if (self->n_masks == LOT)
      splitter_flush (self);
  }
}

static void
grid_count (const CsCounter *counter, const Grid *grid, const int *base, int n_base)
{
  Splitter splitter = { .counter = counter, .grid = grid, .base = base, .n_base = n_base };

  splitter.memory =
      cs_scratch (CS_SCRATCH_MASKS, sizeof (guint64) * (LOT + n_base) * CS_KERNEL_BLOCK);
  for (; splitter.offset < counter->n_words; splitter.offset += CS_KERNEL_BLOCK) {
    splitter.n_words = block_words (counter, splitter.offset);
    split (&splitter, 0, 0, NULL);
    splitter_flush (&splitter);
  }
}

/* Σ c·ln c of the base with one variable, whose `width` columns begin at `counts`. */
static inline __attribute__ ((always_inline)) CsFixed
fold_variable (const CsCounter *counter, const Grid *grid, const guint32 *counts, int width)
{
  CsFixed sum = 0;

  for (int cell = 0; cell < grid->n_cells; cell++, counts += grid->n_columns) {
    guint32 rest = grid->totals[cell];

    for (int state = 0; state < width; state++) {
      sum += cs_counter_term (counter, counts[state]);
      rest -= counts[state];
    }
    sum += cs_counter_term (counter, rest);
  }
  return sum;
}

static void
grid_fold (const CsCounter *counter, const Grid *grid, const int *others, int n_others,
           CsFixed *sums)
{
  const guint32 *counts = grid->counts;

  for (int i = 0; i < n_others; i++) {
    int width = counter->variables[others[i]].n_states - 1;

    if (width == 1)
      sums[i] = fold_variable (counter, grid, counts, 1);
    else if (width == 2)
      sums[i] = fold_variable (counter, grid, counts, 2);
    else
      sums[i] = fold_variable (counter, grid, counts, width);
    counts += width;
  }
}

static gboolean
pair_rows_fit (const CsCounter *counter)
{
  double n_variables = counter->dataset->domain->n_variables;

  return 4 * (counter->n_columns + n_variables) * counter->n_columns +
             8 * n_variables * n_variables <=
         PAIR_ROWS_BYTES;
}

static const CsPairRow *
pair_row (CsCounter *counter, int var)
{
  CsCounted *counted = &counter->variables[var];
  int n_variables = counter->dataset->domain->n_variables;
  CsPairRow *other_threads = NULL;

  if (counted->pairs)
    return counted->pairs;

  guint32 totals[CS_MAX_BITSET_STATES] = { 0 };
  CsPairRow *row = g_malloc0 (sizeof (CsPairRow) + n_variables * sizeof (CsFixed) +
                              sizeof (guint32) * counted->n_states * counter->n_columns);
  row->sums = (CsFixed *) (row + 1);
  row->counts = (guint32 *) (row->sums + n_variables);

  Grid grid = { counted->n_states, counter->n_columns, counter->columns, row->counts, totals };
  grid_count (counter, &grid, &var, 1);
  for (int other = 0; other < n_variables; other++) {
    const CsCounted *partner = &counter->variables[other];

    if (partner->bits)
      row->sums[other] = fold_variable (counter, &grid, row->counts + partner->first_column,
                                        partner->n_states - 1);
  }
  if (!atomic_compare_exchange_strong (&counted->pairs, &other_threads, row))
    g_free (row);
  return counted->pairs;
}

static void
subtract (guint32 *restrict from, const guint32 *restrict amounts, int n)
{
  for (int i = 0; i < n; i++)
    from[i] -= amounts[i];
}

/* Copies runs of columns, each given as its first and its length, from a row over all columns. */
static void
gather (const guint32 *row, const int *runs, int n_runs, guint32 *counts)
{
  for (int i = 0; i < n_runs; i++) {
    memcpy (counts, row + runs[2 * i], runs[2 * i + 1] * sizeof *row);
    counts += runs[2 * i + 1];
  }
}

/* grid_count() for a base of two. Only the cells in which neither is in its last state are counted:
 * one mask in place of four for binary variables. The rest follow from the pair tables. */
static void
grid_count_pair (CsCounter *counter, const Grid *grid, int a, int b, const int *others,
                 int n_others)
{
  const guint32 *of_a = pair_row (counter, a)->counts;
  const guint32 *of_b = pair_row (counter, b)->counts;
  int last_a = counter->variables[a].n_states - 1;
  int last_b = counter->variables[b].n_states - 1;
  const guint64 *masks[CS_MAX_BITSET_STATES * CS_MAX_BITSET_STATES];
  guint32 *rows[CS_MAX_BITSET_STATES * CS_MAX_BITSET_STATES];
  guint64 *memory =
      cs_scratch (CS_SCRATCH_MASKS, sizeof (guint64) * last_a * last_b * CS_KERNEL_BLOCK);

  for (gsize offset = 0; offset < counter->n_words; offset += CS_KERNEL_BLOCK) {
    int n_words = block_words (counter, offset);
    int n_masks = 0;

    for (int i = 0; i < last_a; i++)
      for (int j = 0; j < last_b; j++) {
        guint64 *mask = memory + (gsize) n_masks * n_words;

        if (counter->kernel->intersect (state_bits (counter, a, i) + offset,
                                        state_bits (counter, b, j) + offset, n_words, mask) == 0)
          continue;
        masks[n_masks] = mask;
        rows[n_masks++] = grid_row (grid, i * (last_b + 1) + j);
      }
    counter->kernel->cross (masks, n_masks, grid->columns, grid->n_columns, offset, n_words, rows);
  }

  int runs[2 * BATCH];
  int n_runs = 0;
  for (int i = 0; i < n_others; i++) {
    const CsCounted *other = &counter->variables[others[i]];

    if (i == 0 || others[i] != others[i - 1] + 1) {
      runs[2 * n_runs] = other->first_column;
      runs[2 * n_runs++ + 1] = 0;
    }
    runs[2 * n_runs - 1] += other->n_states - 1;
  }

  for (int i = 0; i <= last_a; i++) {
    const guint32 *with_b =
        of_a + (gsize) i * counter->n_columns + counter->variables[b].first_column;
    int first = i * (last_b + 1);

    if (i == last_a) {
      for (int j = 0; j < last_b; j++) {
        gather (of_b + (gsize) j * counter->n_columns, runs, n_runs, grid_row (grid, first + j));
        for (int cell = j; cell < first; cell += last_b + 1)
          subtract (grid_row (grid, first + j), grid_row (grid, cell), grid->n_columns);
      }
    }
    gather (of_a + (gsize) i * counter->n_columns, runs, n_runs, grid_row (grid, first + last_b));
    grid->totals[first + last_b] = counter->variables[a].counts[i];
    for (int j = 0; j < last_b; j++) {
      subtract (grid_row (grid, first + last_b), grid_row (grid, first + j), grid->n_columns);
      grid->totals[first + j] = with_b[j];
      grid->totals[first + last_b] -= with_b[j];
    }
  }
}

void
cs_bitsets_sums (CsCounter *counter, const int *base, int n_base, const int *others, int n_others,
                 CsFixed *sums)
{
  const CsPairRow *known = n_base == 1 ? counter->variables[base[0]].pairs : NULL;

  if (known) {
    for (int i = 0; i < n_others; i++)
      sums[i] = known->sums[others[i]];
    return;
  }

  /* Pair rows pay for themselves once they exist, or when a fair share of the variables is asked.
   */
  gboolean by_pairs = n_base == 2 && pair_rows_fit (counter) &&
                      ((counter->variables[base[0]].pairs && counter->variables[base[1]].pairs) ||
                       n_others >= MIN (counter->dataset->domain->n_variables / 8 + 2, 16));
  for (int first = 0; first < n_others; first += BATCH) {
    int n = MIN (BATCH, n_others - first);
    Grid grid = grid_init (counter, base, n_base, others + first, n);

    if (by_pairs)
      grid_count_pair (counter, &grid, base[0], base[1], others + first, n);
    else
      grid_count (counter, &grid, base, n_base);
    grid_fold (counter, &grid, others + first, n, sums + first);
  }
}

void
cs_bitsets_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts)
{
  const CsVariable *listed = counter->dataset->domain->variables;
  const CsCounted *last = &counter->variables[vars[n_vars - 1]];
  Grid grid = grid_init (counter, vars, n_vars - 1, &vars[n_vars - 1], 1);

  grid_count (counter, &grid, vars, n_vars - 1);
  for (int cell = 0; cell < grid.n_cells; cell++) {
    gsize stride = listed[vars[n_vars - 1]].n_states;
    guint32 rest = grid.totals[cell];
    guint32 *row = counts;

    if (rest == 0)
      continue;
    for (int i = n_vars - 2, digits = cell; i >= 0; i--) {
      const CsCounted *counted = &counter->variables[vars[i]];

      row += stride * counted->states[digits % counted->n_states];
      digits /= counted->n_states;
      stride *= listed[vars[i]].n_states;
    }
    for (int state = 0; state < grid.n_columns; state++) {
      row[last->states[state]] = grid_row (&grid, cell)[state];
      rest -= grid_row (&grid, cell)[state];
    }
    row[last->states[grid.n_columns]] = rest;
  }
}
