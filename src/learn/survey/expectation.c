#include "learn/survey/expectation.h"

#include "count/memo.h"
#include "model/em/solver.h"
#include "model/fit.h"

#include <math.h>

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
  CsMemo *memo;
};

static gsize
count_outcomes (const CsBlocks *blocks, const CsBlock *block)
{
  if (block->n_members == 1)
    return 0;
  return cs_block_method (blocks, block) == CS_SOLVE_TABLE ? (gsize) block->n_cells
                                                           : CS_BLOCK_DRAWS;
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
    n_states += count_outcomes (blocks, cs_blocks_get (blocks, members[m].block));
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
    numbers += n;
    states += n * cs_blocks_get (blocks, b)->n_members;
  }
}

static void
keep_block (CsSolver *solver, gsize index, int worker, gpointer data)
{
  const CsExpectation *self = data;
  const Outcomes *outcomes = &self->outcomes[index];
  const CsBlock *block = solver->block;

  cs_solver_list (solver);
  memcpy (outcomes->probabilities, solver->probabilities, outcomes->n * sizeof (double));
  memcpy (outcomes->states, solver->states, outcomes->n * block->n_members);
  for (int i = 0; i < block->n_members; i++) {
    double *marginal = self->marginals[block->first + i];

    if (solver->method == CS_SOLVE_TREE)
      cs_inference_marginal (solver->inference, cs_block_var (self->blocks, block, i), marginal);
    else
      for (gsize k = 0; k < solver->n_outcomes; k++)
        marginal[solver->states[i * solver->n_outcomes + k]] += solver->probabilities[k];
  }
}

CsExpectation *
cs_expectation_new (const CsEstimate *estimate, guint64 seed, CsJob *job)
{
  g_autoptr (CsExpectation) self = g_new (CsExpectation, 1);

  *self = (CsExpectation){ .blocks = estimate->blocks, .memo = cs_memo_new () };
  allocate (self);
  if (!cs_blocks_solve (self->blocks, estimate->network, seed, keep_block, self, job))
    return NULL;
  return g_steal_pointer (&self);
}

void
cs_expectation_free (CsExpectation *expectation)
{
  cs_memo_free (expectation->memo);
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

/* The joint posterior of members of one block, the first varying fastest. */
static const double *
project (const Tally *tally, const Axis *const *axes, const guint32 *slots, int n)
{
  const CsBlocks *blocks = tally->expectation->blocks;
  guint32 b = g_array_index (blocks->members, CsMember, slots[0]).block;
  const Outcomes *outcomes = &tally->expectation->outcomes[b];
  const guint8 *states[MAX_VARS];
  gsize strides[MAX_VARS + 1];

  strides[0] = 1;
  for (int i = 0; i < n; i++) {
    states[i] = outcomes->states + (slots[i] - cs_blocks_get (blocks, b)->first) * outcomes->n;
    strides[i + 1] = strides[i] * axes[i]->n_states;
  }
  memset (tally->part, 0, strides[n] * sizeof *tally->part);
  for (gsize k = 0; k < outcomes->n; k++) {
    gsize cell = states[0][k] + states[1][k] * strides[1];

    for (int i = 2; i < n; i++)
      cell += states[i][k] * strides[i];
    tally->part[cell] += outcomes->probabilities[k];
  }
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

      axes[n] = &tally->axes[i];
      slots[n] = slot_in (&tally->axes[i], row);
      if (members[slots[n]].block == members[slots[0]].block) {
        open &= ~(1U << i);
        n++;
      }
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
  g_autofree double *shares = tally.shares = g_new (double, 2 * n_cells);
  tally.part = shares + n_cells;
  cs_cases_count (cases, vars, n_vars, counts);
  for (int i = 0; i < n_vars; i++)
    add_gaps (&tally, i);
}

/* The memo holds a family's fit and its penalty, each under a key of its own. */
typedef union {
  double real;
  gint64 bits;
} Remembered;

static CsScore
score_family (const CsScorer *scorer, const CsFamily *family)
{
  const CsExpectation *self = scorer->data;
  const CsDomain *domain = self->blocks->cases->domain;
  int n_states = domain->variables[family->child].n_states;
  double n_rows = cs_domain_cells (domain, family->parents, family->n_parents);
  CsKey key = cs_key_add ((CsKey){ 0 }, CS_MAX_VARIABLES + family->child);
  int vars[MAX_VARS];

  if (n_rows * n_states > CS_MAX_EM_FAMILY_CELLS)
    return (CsScore){ .penalty = INFINITY };
  for (int i = 0; i < family->n_parents; i++)
    key = cs_key_add (key, vars[i] = family->parents[i]);
  vars[family->n_parents] = family->child;

  CsKey penalty_key = cs_key_add (key, family->child);
  Remembered fit;
  Remembered penalty;
  if (cs_memo_find (self->memo, key, &fit.bits) &&
      cs_memo_find (self->memo, penalty_key, &penalty.bits))
    return (CsScore){ fit.real, penalty.real, n_rows * (n_states - 1) };

  gsize n_cells = (gsize) n_rows * n_states;
  g_autofree double *counts = g_new (double, n_cells);
  cs_expectation_count (self, vars, family->n_parents + 1, counts);
  for (gsize cell = 0; cell < n_cells; cell++)
    counts[cell] += CS_DEFAULT_PRIOR / (double) n_cells;

  CsScore score =
      cs_score_table (&scorer->rule, counts, (gsize) n_rows, n_states, family->n_parents);
  cs_memo_store (self->memo, key, (Remembered){ score.fit }.bits);
  cs_memo_store (self->memo, penalty_key, (Remembered){ score.penalty }.bits);
  return score;
}

CsScorer
cs_expectation_scorer (CsExpectation *expectation)
{
  const CsCases *cases = expectation->blocks->cases;

  return (CsScorer){ { CS_SCORE_BIC, (double) cases->rows->n_cases, cases->domain->n_variables },
                     score_family,
                     .data = expectation };
}
