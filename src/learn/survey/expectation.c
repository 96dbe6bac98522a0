#include "learn/survey/expectation.h"

#include "model/em/solver.h"
#include "model/fit.h"

#define MAX_VARS (CS_MAX_PARENTS + 1)

/* Of a block with several members. */
typedef struct {
  gsize n;
  double *probabilities;
  guint8 *states; /* as in CsSolver */
} Outcomes;

struct _CsExpectation {
  const CsBlocks *blocks;
  double **marginals; /* for each member */
  Outcomes *outcomes; /* for each block */
  double *numbers;    /* what those point into */
  guint8 *states;
  gsize most_outcomes;
};

static gsize
count_outcomes (const CsBlocks *blocks, const CsBlock *block)
{
  if (block->n_members == 1)
    return 0;
  return cs_block_method (blocks, block) == CS_SOLVE_TABLE ? (gsize) block->n_cells
                                                           : CS_BLOCK_DRAWS;
}

static gsize
count_draws (const CsBlocks *blocks, const CsBlock *block)
{
  return cs_block_method (blocks, block) == CS_SOLVE_TABLE ? 0 : CS_BLOCK_DRAWS;
}

static void
allocate (CsExpectation *self)
{
  const CsBlocks *blocks = self->blocks;
  const CsVariable *variables = blocks->cases->domain->variables;
  const CsMember *members = (const CsMember *) blocks->members->data;
  gsize n_numbers = 1;
  gsize n_states = 1;

  for (guint m = 0; m < blocks->members->len; m++) {
    n_numbers += variables[members[m].var].n_states;
    n_states += count_draws (blocks, cs_blocks_get (blocks, members[m].block));
  }
  for (guint b = 0; b < blocks->blocks->len; b++)
    n_numbers += count_outcomes (blocks, cs_blocks_get (blocks, b));

  double *numbers = self->numbers = g_new0 (double, n_numbers);
  guint8 *states = self->states = g_new (guint8, n_states);
  self->marginals = g_new (double *, blocks->members->len);
  self->outcomes = g_new (Outcomes, blocks->blocks->len);
  for (guint m = 0; m < blocks->members->len; m++) {
    self->marginals[m] = numbers;
    numbers += variables[members[m].var].n_states;
  }
  for (guint b = 0; b < blocks->blocks->len; b++) {
    gsize n = count_outcomes (blocks, cs_blocks_get (blocks, b));

    self->outcomes[b] = (Outcomes){ n, numbers, states };
    self->most_outcomes = MAX (self->most_outcomes, n);
    numbers += n;
    states +=
        count_draws (blocks, cs_blocks_get (blocks, b)) * cs_blocks_get (blocks, b)->n_members;
  }
}

static void
keep_block (CsSolver *solver, gsize index, int worker, gpointer data)
{
  const CsExpectation *self = data;
  const Outcomes *outcomes = &self->outcomes[index];
  const CsBlock *block = solver->block;
  gsize n = solver->n_outcomes;

  cs_solver_draw (solver);
  memcpy (outcomes->probabilities, solver->probabilities, outcomes->n * sizeof (double));
  memcpy (outcomes->states, solver->states, count_draws (self->blocks, block) * block->n_members);
  for (int i = block->n_members - 1; i >= 0; i--) {
    int var = cs_block_var (self->blocks, block, i);
    double *marginal = self->marginals[block->first + i];

    if (solver->method == CS_SOLVE_TREE) {
      cs_inference_marginal (solver->inference, var, marginal);
    } else if (solver->method == CS_SOLVE_SAMPLE) {
      for (gsize k = 0; k < n; k++)
        marginal[solver->states[i * n + k]] += solver->probabilities[k];
    } else {
      gsize period = n / solver->network->domain->variables[var].n_states;

      for (gsize first = 0; first < n; first += period, marginal++)
        for (gsize k = 0; k < period; k++)
          *marginal += solver->probabilities[first + k];
      n = cs_table_fold (solver->probabilities, n, period);
    }
  }
}

CsExpectation *
cs_expectation_new (const CsEstimate *estimate, guint64 seed, CsJob *job)
{
  g_autoptr (CsExpectation) self = g_new (CsExpectation, 1);

  *self = (CsExpectation){ .blocks = estimate->blocks };
  allocate (self);
  if (!cs_blocks_solve (self->blocks, estimate->network, seed, keep_block, self, job))
    return NULL;
  return g_steal_pointer (&self);
}

void
cs_expectation_free (CsExpectation *expectation)
{
  g_free (expectation->marginals);
  g_free (expectation->outcomes);
  g_free (expectation->numbers);
  g_free (expectation->states);
  g_free (expectation);
}

/* One variable of the table being filled. */
typedef struct {
  const guint8 *column;
  int n_states;
  guint32 stride;
  const guint32 *gaps;
  const guint32 *slots;
  gsize n_gaps;
  gsize cursor; /* the gap last looked up; the rows asked for ascend */
} Axis;

typedef struct {
  const CsExpectation *expectation;
  Axis axes[MAX_VARS];
  int n_axes;
  double *counts;
  /* A row's share of the table, as a list of cells, and the same for one block of it. */
  gsize n_cells;
  guint32 *cells;
  double *shares;
  double *part;
} Tally;

static guint32
slot_in (Axis *axis, guint32 row)
{
  while (axis->gaps[axis->cursor] < row)
    axis->cursor++;
  return axis->slots[axis->cursor];
}

/* Sums out the other members, last first, so that every loop runs over neighbouring numbers. */
static const double *
project_table (const Tally *tally, const CsBlock *block, const Outcomes *outcomes,
               const guint32 *slots, int n)
{
  const CsBlocks *blocks = tally->expectation->blocks;
  const double *from = outcomes->probabilities;
  guint32 inner = outcomes->n;
  gsize outer = 1;

  for (int i = block->n_members - 1; i >= 0; i--) {
    guint32 n_states = blocks->cases->domain->variables[cs_block_var (blocks, block, i)].n_states;

    inner /= n_states;
    if (n > 0 && slots[n - 1] == block->first + i) {
      outer *= n_states;
      n--;
      continue;
    }
    for (double *to = tally->part; to < tally->part + outer * inner; to += inner) {
      for (gsize k = 0; k < inner; k++)
        to[k] = from[k];
      from += inner;
      for (guint32 s = 1; s < n_states; s++, from += inner)
        for (gsize k = 0; k < inner; k++)
          to[k] += from[k];
    }
    from = tally->part;
  }
  return from;
}

/* The joint posterior of members of one block, in ascending order of slot, the first varying
 * fastest. */
static const double *
project (const Tally *tally, const Axis *const *axes, const guint32 *slots, int n)
{
  const CsBlocks *blocks = tally->expectation->blocks;
  guint32 b = g_array_index (blocks->members, CsMember, slots[0]).block;
  const CsBlock *block = cs_blocks_get (blocks, b);
  const Outcomes *outcomes = &tally->expectation->outcomes[b];
  guint32 cells[CS_BLOCK_DRAWS] = { 0 };
  guint32 stride = 1;

  if (cs_block_method (blocks, block) == CS_SOLVE_TABLE)
    return project_table (tally, block, outcomes, slots, n);
  for (int i = 0; i < n; stride *= axes[i++]->n_states)
    for (gsize k = 0; k < CS_BLOCK_DRAWS; k++)
      cells[k] += outcomes->states[(gsize) (slots[i] - block->first) * CS_BLOCK_DRAWS + k] * stride;
  memset (tally->part, 0, stride * sizeof *tally->part);
  for (gsize k = 0; k < CS_BLOCK_DRAWS; k++)
    tally->part[cells[k]] += outcomes->probabilities[k];
  return tally->part;
}

/* Spreads the row's share over the states of the gaps of one block. */
static void
spread (Tally *tally, const Axis *const *axes, const guint32 *slots, int n)
{
  const double *posterior =
      n == 1 ? tally->expectation->marginals[slots[0]] : project (tally, axes, slots, n);
  gsize before = tally->n_cells;

  for (int i = 0; i < n; i++)
    tally->n_cells =
        cs_offsets_extend (tally->cells, tally->n_cells, axes[i]->n_states, axes[i]->stride);
  for (gsize k = tally->n_cells / before; k-- > 0;)
    for (gsize i = 0; i < before; i++)
      tally->shares[k * before + i] = tally->shares[i] * posterior[k];
}

/* For a row with several gaps in the table: those of the bit set `open`. */
static void
add_row (Tally *tally, guint32 row, guint32 open, guint32 base, double weight)
{
  const CsMember *members = (const CsMember *) tally->expectation->blocks->members->data;

  tally->n_cells = 1;
  tally->cells[0] = base;
  tally->shares[0] = weight;
  while (open) {
    const Axis *axes[MAX_VARS];
    guint32 slots[MAX_VARS];
    int n = 0;

    for (guint32 rest = open; rest; rest &= rest - 1) {
      int i = __builtin_ctz (rest);
      guint32 slot = slot_in (&tally->axes[i], row);
      int place = n;

      if (n > 0 && members[slot].block != members[slots[0]].block)
        continue;
      open &= ~(1U << i);
      for (n++; place > 0 && slots[place - 1] > slot; place--) {
        slots[place] = slots[place - 1];
        axes[place] = axes[place - 1];
      }
      slots[place] = slot;
      axes[place] = &tally->axes[i];
    }
    spread (tally, axes, slots, n);
  }
  for (gsize i = 0; i < tally->n_cells; i++)
    tally->counts[tally->cells[i]] += tally->shares[i];
}

/* Adds the rows whose first gap in the table is at axis `first`. */
static void
add_gaps (Tally *tally, int first)
{
  const guint32 *weights = tally->expectation->blocks->cases->rows->weights;
  const Axis *axis = &tally->axes[first];

  for (int i = 0; i < tally->n_axes; i++)
    tally->axes[i].cursor = 0;
  for (gsize gap = 0; gap < axis->n_gaps; gap++) {
    guint32 row = axis->gaps[gap];
    guint32 base = 0;
    guint32 open = 0;

    for (int i = 0; i < tally->n_axes; i++) {
      guint32 state = tally->axes[i].column[row];
      guint32 lacking = state >= (guint32) tally->axes[i].n_states;

      open |= lacking << i;
      base += (state & (lacking - 1)) * tally->axes[i].stride;
    }
    if (open == 1U << first) {
      const double *marginal = tally->expectation->marginals[axis->slots[gap]];
      double weight = weights[row];

      for (int s = 0; s < axis->n_states; s++)
        tally->counts[base + s * axis->stride] += weight * marginal[s];
    } else if (__builtin_ctz (open) == first) {
      add_row (tally, row, open, base, weights[row]);
    }
  }
}

void
cs_expectation_count (const CsExpectation *expectation, const int *vars, int n_vars, double *counts)
{
  const CsCases *cases = expectation->blocks->cases;
  Tally tally = { .expectation = expectation, .n_axes = n_vars, .counts = counts };
  guint32 n_cells = 1;

  for (int i = n_vars - 1; i >= 0; i--) {
    const GArray *gaps = cases->gaps->pdata[vars[i]];

    tally.axes[i] = (Axis){
      cases->columns[vars[i]],      cases->domain->variables[vars[i]].n_states, n_cells,
      (const guint32 *) gaps->data, expectation->blocks->slots->pdata[vars[i]], gaps->len
    };
    n_cells *= tally.axes[i].n_states;
  }

  g_autofree guint32 *cells = tally.cells = g_new (guint32, n_cells);
  g_autofree double *shares = tally.shares =
      g_new (double, n_cells + MAX (n_cells, expectation->most_outcomes));
  tally.part = shares + n_cells;
  cs_cases_count (cases, vars, n_vars, counts);
  for (int i = 0; i < n_vars; i++)
    add_gaps (&tally, i);
}

CsNetwork *
cs_expectation_fit (const CsExpectation *expectation, const CsGraph *dag, CsJob *job)
{
  g_autoptr (CsNetwork) network =
      cs_network_new_blank (expectation->blocks->cases->domain, dag, NULL);

  for (int v = 0; v < dag->n_nodes; v++) {
    CsFactor *factor = network->factors->pdata[v];

    if (cs_job_stopped (job))
      return NULL;
    cs_expectation_count (expectation, factor->vars, factor->n_vars, factor->values);
    cs_factor_estimate (factor, network->domain, CS_DEFAULT_PRIOR);
  }
  return g_steal_pointer (&network);
}

/* Fills one block in `n` copies of a row, from `first`. The draws are spread evenly over the
 * posterior, so that few copies come close to the expectation. `order` has room for `n`. */
static void
draw_block (const CsExpectation *self, guint32 index, CsDataset *draws, gsize first, int n,
            int *order, CsRandom *random)
{
  const CsBlock *block = cs_blocks_get (self->blocks, index);
  const Outcomes *outcomes = &self->outcomes[index];
  gboolean single = block->n_members == 1;
  const double *probabilities = single ? self->marginals[block->first] : outcomes->probabilities;
  gsize n_outcomes = single ? (gsize) block->n_cells : outcomes->n;
  double left = cs_random_uniform (random) / n;
  guint8 states[CS_MAX_VARIABLES];
  gsize k = 0;

  cs_random_shuffle (random, order, n);
  for (int copy = 0; copy < n; copy++) {
    while (k + 1 < n_outcomes && left >= probabilities[k])
      left -= probabilities[k++];
    left += 1.0 / n;
    cs_block_read_outcome (self->blocks, block, outcomes->states, k, states);
    for (int i = 0; i < block->n_members; i++)
      draws->columns[cs_block_var (self->blocks, block, i)][first + order[copy]] = states[i];
  }
}

CsDataset *
cs_expectation_draw (const CsExpectation *expectation, int n_copies, guint64 seed, CsJob *job)
{
  const CsBlocks *blocks = expectation->blocks;
  const CsCases *cases = blocks->cases;
  const guint32 *weights = cases->rows->weights;
  CsDataset *draws = cs_dataset_new (cases->domain, cases->rows->n_cases * n_copies);
  g_autofree gsize *firsts = g_new0 (gsize, cases->rows->n_rows + 1);
  g_autofree int *order = g_new (int, draws->n_rows + 1);
  CsRandom random = cs_random_init (seed, 0);

  for (gsize row = 0; row < cases->rows->n_rows; row++) {
    firsts[row + 1] = firsts[row] + (gsize) weights[row] * n_copies;
    for (gsize copy = firsts[row]; copy < firsts[row + 1]; copy++)
      order[copy] = (int) (copy - firsts[row]);
  }
  for (int v = 0; v < cases->domain->n_variables && !cs_job_stopped (job); v++)
    for (gsize row = 0; row < cases->rows->n_rows; row++)
      for (gsize copy = firsts[row]; copy < firsts[row + 1]; copy++)
        draws->columns[v][copy] = cs_cases_lack (cases, v, row) ? 0 : cases->columns[v][row];

  for (int v = 0; v < cases->domain->n_variables && !cs_job_stopped (job); v++) {
    const GArray *gaps = cases->gaps->pdata[v];
    const guint32 *slots = blocks->slots->pdata[v];

    for (guint gap = 0; gap < gaps->len; gap++) {
      guint32 row = g_array_index (gaps, guint32, gap);
      guint32 block = g_array_index (blocks->members, CsMember, slots[gap]).block;

      if (slots[gap] == cs_blocks_get (blocks, block)->first && weights[row] > 0)
        draw_block (expectation, block, draws, firsts[row], (int) weights[row] * n_copies,
                    order + firsts[row], &random);
    }
  }
  return draws;
}
