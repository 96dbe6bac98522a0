/* Counting on bitsets. The rows of each cell of a base set are a mask, and the masks are crossed
 * with the columns of the other variables. A variable's last state follows by subtraction. */
#include "count/counter-private.h"
#include "count/scratch.h"

#define MAX_BASE_CELLS 2048
#define MAX_GRID_CELLS (1 << 22)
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

  double crossing = cs_cross_cost (counter->columns, n_columns, cells) +
                    3 * cells * (1 + (double) counter->n_words * counter->kernel->word_cost);
  double sweeping =
      (double) counter->dataset->n_rows * (n_others + 0.25 * n_base) * SWEEP_ROW_COST +
      cells * (n_columns + n_others);
  return n_base > 0 && cells >= 1 && cells <= MAX_BASE_CELLS &&
         cells * n_columns <= MAX_GRID_CELLS && crossing <= sweeping;
}

/* With room for `n_columns`, and none listed. */
static CsColumnList
list_init (int n_columns)
{
  CsColumnList list = { .columns = cs_scratch (CS_SCRATCH_COLUMNS,
                                               (sizeof (gpointer) + sizeof (int)) * n_columns) };

  list.numbers = (int *) (list.columns + n_columns);
  return list;
}

static CsGrid
grid_init (const CsCounter *counter, const int *base, int n_base, const int *others, int n_others)
{
  CsGrid grid = { (int) cs_counter_cells (counter, base, n_base),
                  list_init (n_others * CS_MAX_BITSET_STATES) };

  for (int i = 0; i < n_others; i++) {
    int first = counter->variables[others[i]].first_column;

    while (i + 1 < n_others && others[i + 1] == others[i] + 1)
      i++;

    const CsCounted *last = &counter->variables[others[i]];
    cs_column_list_add (&grid.list, counter->columns, first,
                        last->first_column + last->n_states - 1 - first);
  }
  grid.totals =
      cs_scratch0 (CS_SCRATCH_COUNTS, sizeof (guint32) * grid.n_cells * (grid.list.n + 1));
  grid.counts = grid.totals + grid.n_cells;
  return grid;
}

static guint32 *
grid_row (const CsGrid *grid, int cell)
{
  return grid->counts + (gsize) cell * grid->list.n;
}

/* The place for the next of `masks`, in memory that has room for all. */
static guint64 *
next_mask (const CsMasks *masks, guint64 *memory)
{
  return memory + (gsize) masks->n * masks->n_words;
}

static void
add_mask (const CsCounter *counter, const CsGrid *grid, CsMasks *masks, const guint64 *bits,
          guint32 size, int cell)
{
  masks->bits[masks->n] = bits;
  masks->sizes[masks->n] = size;
  masks->counts[masks->n++] = grid_row (grid, cell);
  if (masks->n == CS_MAX_MASKS)
    cs_cross (counter->columns, &grid->list, masks);
}

/* The masks of the occupied cells in one block of rows, crossed with the columns in small lots. */
typedef struct {
  const CsCounter *counter;
  const CsGrid *grid;
  const int *base;
  int n_base;
  guint64 *memory; /* for the masks, then one more for each depth */
  CsMasks masks;
} Splitter;

static void
split (Splitter *self, int depth, int cell, const guint64 *mask)
{
  int var = self->base[depth];
  int n_states = self->counter->variables[var].n_states;
  gboolean last = depth + 1 == self->n_base;

  for (int state = 0; state < n_states; state++) {
    CsMasks *masks = &self->masks;
    const guint64 *bits = state_bits (self->counter, var, state) + masks->offset;
    guint64 *part = last ? next_mask (masks, self->memory)
                         : self->memory + (gsize) (CS_MAX_MASKS + depth) * masks->n_words;
    guint32 count =
        self->counter->kernel->intersect (mask ? mask : bits, bits, masks->n_words, part);
    int part_cell = cell * n_states + state;

    if (count == 0)
      continue;
    if (!last) {
      split (self, depth + 1, part_cell, part);
      continue;
    }
    self->grid->totals[part_cell] += count;
    if (part_cell < self->grid->n_cells - 1)
      add_mask (self->counter, self->grid, masks, part, count, part_cell);
  }
}

static void
subtract (guint32 *restrict from, const guint32 *restrict amounts, int n)
{
  for (int i = 0; i < n; i++)
    from[i] -= amounts[i];
}

/* The last cell, where every variable is in its commonest state, has what the others leave. */
static void
grid_count (const CsCounter *counter, const CsGrid *grid, const int *base, int n_base)
{
  Splitter splitter = { .counter = counter, .grid = grid, .base = base, .n_base = n_base };

  splitter.memory =
      cs_scratch (CS_SCRATCH_MASKS, sizeof (guint64) * (CS_MAX_MASKS + n_base) * CS_KERNEL_BLOCK);
  for (CsMasks *masks = &splitter.masks; masks->offset < counter->n_words;
       masks->offset += CS_KERNEL_BLOCK) {
    masks->n_words = block_words (counter, masks->offset);
    split (&splitter, 0, 0, NULL);
    cs_cross (counter->columns, &grid->list, masks);
  }

  guint32 *last = grid_row (grid, grid->n_cells - 1);
  for (int i = 0; i < grid->list.n; i++)
    last[i] = counter->column_sizes[grid->list.numbers[i]];
  for (int cell = 0; cell < grid->n_cells - 1; cell++)
    if (grid->totals[cell] > 0)
      subtract (last, grid_row (grid, cell), grid->list.n);
}

/* Σ c·ln c of the base with one variable, whose `width` columns begin at `counts`. With `tabled`,
 * the counter's table of terms has every count. */
static inline __attribute__ ((always_inline)) CsFixed
fold_variable (const CsCounter *counter, const CsGrid *grid, const guint32 *counts, int width,
               gboolean tabled)
{
  CsFixed sum = 0;

  for (int cell = 0; cell < grid->n_cells; cell++, counts += grid->list.n) {
    guint32 rest = grid->totals[cell];

    for (int state = 0; state < width; state++) {
      sum += tabled ? counter->terms[counts[state]] : cs_counter_term (counter, counts[state]);
      rest -= counts[state];
    }
    sum += tabled ? counter->terms[rest] : cs_counter_term (counter, rest);
  }
  return sum;
}

void
cs_grid_fold (const CsCounter *counter, const CsGrid *grid, const int *others, int n_others,
              CsFixed *sums)
{
  const guint32 *counts = grid->counts;
  gboolean tabled = counter->dataset->n_cases < counter->n_terms;

  for (int i = 0; i < n_others; i++) {
    int width = counter->variables[others[i]].n_states - 1;

    if (width == 1 && tabled)
      sums[i] = fold_variable (counter, grid, counts, 1, TRUE);
    else if (width == 2 && tabled)
      sums[i] = fold_variable (counter, grid, counts, 2, TRUE);
    else
      sums[i] = fold_variable (counter, grid, counts, width, FALSE);
    counts += width;
  }
}

void
cs_grid_shorten (CsGrid *grid, int n_states)
{
  for (int cell = 1; cell < grid->n_cells && n_states > 1; cell++) {
    const guint32 *restrict from = grid_row (grid, cell);
    guint32 *restrict to = grid_row (grid, cell / n_states);
    guint32 kept = cell % n_states == 0 ? 0 : G_MAXUINT32;

    for (int i = 0, n = grid->list.n; i < n; i++)
      to[i] = (to[i] & kept) + from[i];
    grid->totals[cell / n_states] = (grid->totals[cell / n_states] & kept) + grid->totals[cell];
  }
  grid->n_cells /= n_states;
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

  CsGrid grid = { counted->n_states, list_init (counter->n_columns), row->counts, totals };
  cs_column_list_add (&grid.list, counter->columns, 0, counter->n_columns);
  grid_count (counter, &grid, &var, 1);
  for (int other = 0; other < n_variables; other++) {
    const CsCounted *partner = &counter->variables[other];

    if (partner->bits)
      row->sums[other] = fold_variable (counter, &grid, row->counts + partner->first_column,
                                        partner->n_states - 1, FALSE);
  }
  if (!atomic_compare_exchange_strong (&counted->pairs, &other_threads, row))
    g_free (row);
  return counted->pairs;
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
grid_count_pair (CsCounter *counter, const CsGrid *grid, int a, int b, const int *others,
                 int n_others)
{
  const guint32 *of_a = pair_row (counter, a)->counts;
  const guint32 *of_b = pair_row (counter, b)->counts;
  int last_a = counter->variables[a].n_states - 1;
  int last_b = counter->variables[b].n_states - 1;
  guint64 *memory =
      cs_scratch (CS_SCRATCH_MASKS, sizeof (guint64) * CS_MAX_MASKS * CS_KERNEL_BLOCK);

  for (gsize offset = 0; offset < counter->n_words; offset += CS_KERNEL_BLOCK) {
    CsMasks masks = { offset, block_words (counter, offset) };

    for (int i = 0; i < last_a; i++)
      for (int j = 0; j < last_b; j++) {
        guint64 *mask = next_mask (&masks, memory);
        guint32 size =
            counter->kernel->intersect (state_bits (counter, a, i) + offset,
                                        state_bits (counter, b, j) + offset, masks.n_words, mask);

        if (size > 0)
          add_mask (counter, grid, &masks, mask, size, i * (last_b + 1) + j);
      }
    cs_cross (counter->columns, &grid->list, &masks);
  }

  int runs[2 * CS_GRID_VARIABLES];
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
          subtract (grid_row (grid, first + j), grid_row (grid, cell), grid->list.n);
      }
    }
    gather (of_a + (gsize) i * counter->n_columns, runs, n_runs, grid_row (grid, first + last_b));
    grid->totals[first + last_b] = counter->variables[a].counts[i];
    for (int j = 0; j < last_b; j++) {
      subtract (grid_row (grid, first + last_b), grid_row (grid, first + j), grid->list.n);
      grid->totals[first + j] = with_b[j];
      grid->totals[first + last_b] -= with_b[j];
    }
  }
}

CsGrid
cs_bitsets_grid (CsCounter *counter, const int *base, int n_base, const int *others, int n_others)
{
  /* Pair rows pay for themselves once they exist, or when a fair share of the variables is asked.
   */
  gboolean by_pairs = n_base == 2 && pair_rows_fit (counter) &&
                      ((counter->variables[base[0]].pairs && counter->variables[base[1]].pairs) ||
                       n_others >= MIN (counter->dataset->domain->n_variables / 8 + 2, 16));

  /* Making one would overwrite the grid's list. */
  for (int i = 0; by_pairs && i < 2; i++)
    pair_row (counter, base[i]);

  CsGrid grid = grid_init (counter, base, n_base, others, n_others);
  if (by_pairs)
    grid_count_pair (counter, &grid, base[0], base[1], others, n_others);
  else
    grid_count (counter, &grid, base, n_base);
  return grid;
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

  for (int first = 0; first < n_others; first += CS_GRID_VARIABLES) {
    int n = MIN (CS_GRID_VARIABLES, n_others - first);
    CsGrid grid = cs_bitsets_grid (counter, base, n_base, others + first, n);

    cs_grid_fold (counter, &grid, others + first, n, sums + first);
  }
}

void
cs_bitsets_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts)
{
  const CsVariable *listed = counter->dataset->domain->variables;
  const CsCounted *last = &counter->variables[vars[n_vars - 1]];
  CsGrid grid = grid_init (counter, vars, n_vars - 1, &vars[n_vars - 1], 1);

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
    for (int state = 0; state < grid.list.n; state++) {
      row[last->states[state]] = grid_row (&grid, cell)[state];
      rest -= grid_row (&grid, cell)[state];
    }
    row[last->states[grid.list.n]] = rest;
  }
}
