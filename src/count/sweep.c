/* Counting in sweeps over the byte columns. Each row gets the number of its cell; when the cells
 * outnumber the rows, only the occupied ones are numbered. */
#include "count/counter-private.h"
#include "count/scratch.h"

typedef struct {
  gsize n_rows;
  const guint32 *weights; /* nullable */
  guint32 *ids;           /* for each row; they ascend in the order of the table */
  gsize n_ids;
  gsize limit; /* of n_ids */
} Numbering;

static Numbering
numbering_init (gsize n_rows, const guint32 *weights, gsize limit)
{
  return (Numbering){ n_rows, weights, cs_scratch0 (CS_SCRATCH_IDS, n_rows * sizeof (guint32)), 1,
                      limit };
}

static gsize
sparse_limit (gsize n_rows)
{
  return 2 * n_rows + CS_MAX_STATES;
}

static void
numbering_compact (Numbering *self)
{
  guint32 *labels = cs_scratch0 (CS_SCRATCH_LABELS, self->n_ids * sizeof *labels);
  guint32 next = 0;

  for (gsize row = 0; row < self->n_rows; row++)
    labels[self->ids[row]] = 1;
  for (gsize id = 0; id < self->n_ids; id++) {
    guint32 occupied = labels[id];

    labels[id] = next;
    next += occupied;
  }
  for (gsize row = 0; row < self->n_rows; row++)
    self->ids[row] = labels[self->ids[row]];
  self->n_ids = MAX (next, 1);
}

static void
append_digit (guint32 *restrict ids, const guint8 *restrict values, gsize n_rows, guint32 radix,
              int shift, guint32 mask)
{
  for (gsize row = 0; row < n_rows; row++)
    ids[row] = ids[row] * radix + ((values[row] >> shift) & mask);
}

/* Splits the cells by one more variable: at once if that fits, else a few bits at a time. */
static void
numbering_refine (Numbering *self, const guint8 *values, int radix)
{
  if (self->n_ids * radix > self->limit)
    numbering_compact (self);
  if (self->n_ids * radix <= self->limit) {
    append_digit (self->ids, values, self->n_rows, radix, 0, 0xff);
    self->n_ids *= radix;
    return;
  }
  for (int left = (int) g_bit_storage (radix - 1); left > 0;) {
    int bits = MIN (left, (int) g_bit_storage (self->limit / self->n_ids) - 1);

    left -= bits;
    append_digit (self->ids, values, self->n_rows, 1 << bits, left, (1 << bits) - 1);
    self->n_ids <<= bits;
    numbering_compact (self);
  }
}

static Numbering
number_rows (const CsDataset *dataset, const int *vars, int n_vars, gsize limit)
{
  Numbering numbering = numbering_init (dataset->n_rows, dataset->weights, limit);

  for (int i = 0; i < n_vars; i++)
    numbering_refine (&numbering, dataset->columns[vars[i]],
                      dataset->domain->variables[vars[i]].n_states);
  return numbering;
}

static void
tally (const Numbering *numbering, guint32 *counts)
{
  for (gsize row = 0; row < numbering->n_rows; row++)
    counts[numbering->ids[row]] += numbering->weights ? numbering->weights[row] : 1;
}

/* Splits and tallies in one sweep. */
static void
tally_with (const guint32 *restrict ids, const guint8 *restrict values, gsize n_rows, guint32 radix,
            guint32 *restrict counts)
{
#pragma GCC unroll 4
  for (gsize row = 0; row < n_rows; row++)
    counts[ids[row] * radix + values[row]]++;
}

void
cs_sweep_table (const CsCounter *counter, const int *vars, int n_vars, guint32 *counts)
{
  Numbering numbering = number_rows (counter->dataset, vars, n_vars, CS_MAX_TABLE_CELLS);

  tally (&numbering, counts);
}

void
cs_sweep_sums (const CsCounter *counter, const int *base, int n_base, const int *others,
               int n_others, CsFixed *sums)
{
  const CsDataset *dataset = counter->dataset;
  Numbering of_base = number_rows (dataset, base, n_base, sparse_limit (dataset->n_rows));
  guint32 *ids = cs_scratch (CS_SCRATCH_LISTS, dataset->n_rows * sizeof *ids);

  if (n_others > 2 && of_base.n_ids > dataset->n_rows / 64)
    numbering_compact (&of_base);
  for (int i = 0; i < n_others; i++) {
    const guint8 *values = dataset->columns[others[i]];
    int radix = dataset->domain->variables[others[i]].n_states;
    gboolean direct = !dataset->weights && of_base.n_ids * radix <= of_base.limit;
    Numbering numbering = of_base;
    CsFixed sum = 0;

    if (direct) {
      numbering.n_ids *= radix;
    } else {
      numbering.ids = memcpy (ids, of_base.ids, dataset->n_rows * sizeof *ids);
      numbering_refine (&numbering, values, radix);
    }

    guint32 *counts = cs_scratch0 (CS_SCRATCH_COUNTS, numbering.n_ids * sizeof *counts);
    if (direct)
      tally_with (of_base.ids, values, dataset->n_rows, radix, counts);
    else
      tally (&numbering, counts);
    for (gsize id = 0; id < numbering.n_ids; id++)
      sum += cs_counter_term (counter, counts[id]);
    sums[i] = sum;
  }
}

CsCells *
cs_counter_occupied (const CsCounter *counter, const int *vars, int n_vars)
{
  const CsDataset *dataset = counter->dataset;
  Numbering numbering = number_rows (dataset, vars, n_vars, sparse_limit (dataset->n_rows));
  guint32 *counts = cs_scratch0 (CS_SCRATCH_COUNTS, numbering.n_ids * sizeof *counts);
  guint32 *witness = cs_scratch (CS_SCRATCH_LISTS, numbering.n_ids * sizeof *witness);
  gsize most = MIN (numbering.n_ids, dataset->n_rows) + 1;
  CsCells *cells = g_new (CsCells, 1);

  *cells = (CsCells){ n_vars, 0, g_new (guint8, most * n_vars + 1), g_new (guint32, most) };
  tally (&numbering, counts);
  for (gsize row = 0; row < dataset->n_rows; row++)
    witness[numbering.ids[row]] = row;
  for (gsize id = 0; id < numbering.n_ids; id++) {
    if (counts[id] == 0)
      continue;
    for (int i = 0; i < n_vars; i++)
      cells->states[cells->n_cells * n_vars + i] = dataset->columns[vars[i]][witness[id]];
    cells->counts[cells->n_cells++] = counts[id];
  }
  return cells;
}

void
cs_cells_margin (const CsCells *cells, const CsDomain *domain, const int *vars, const int *places,
                 int n_places, guint32 *margin)
{
  guint8 *column = cs_scratch (CS_SCRATCH_COLUMNS, cells->n_cells);
  Numbering numbering =
      numbering_init (cells->n_cells, cells->counts, sparse_limit (cells->n_cells));

  for (int i = 0; i < n_places; i++) {
    for (gsize cell = 0; cell < cells->n_cells; cell++)
      column[cell] = cells->states[cell * cells->n_vars + places[i]];
    numbering_refine (&numbering, column, domain->variables[vars[places[i]]].n_states);
  }

  guint32 *counts = cs_scratch0 (CS_SCRATCH_COUNTS, numbering.n_ids * sizeof *counts);
  tally (&numbering, counts);
  for (gsize cell = 0; cell < cells->n_cells; cell++)
    margin[cell] = counts[numbering.ids[cell]];
}

void
cs_cells_free (CsCells *cells)
{
  g_free (cells->states);
  g_free (cells->counts);
  g_free (cells);
}
