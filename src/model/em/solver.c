#include "model/em/solver.h"

#include "model/em/particles.h"

#include <math.h>

#define BLOCKS_AT_ONCE 128
/* No table holds a number so small that this many of them could underflow. */
#define FACTORS_AT_ONCE 12

static void
solver_init (CsSolver *solver, const CsBlocks *blocks, const CsNetwork *network,
             const CsJunctionTree *tree)
{
  int n = network->domain->n_variables;

  *solver = (CsSolver){
    .blocks = blocks,
    .network = network,
    .factors = g_new (int, n + 1),
    .periods = g_new (gsize, n + 1),
    .bases = g_new (guint32, n),
    .inference = tree ? cs_inference_new (tree) : NULL,
    .evidence = g_new (int, n),
    .places = memset (g_new (int, n), -1, n * sizeof (int)),
  };
}

static void
solver_clear (CsSolver *solver)
{
  cs_inference_free (solver->inference);
  g_free (solver->factors);
  g_free (solver->periods);
  g_free (solver->bases);
  g_free (solver->probabilities);
  g_free (solver->states);
  g_free (solver->offsets);
  g_free (solver->evidence);
  g_free (solver->places);
}

static gpointer
reserve (gpointer memory, gsize *room, gsize n, gsize size)
{
  if (n <= *room)
    return memory;
  *room = 2 * n;
  return g_realloc_n (memory, *room, size);
}

static int
member (const CsSolver *solver, int place)
{
  return cs_block_var (solver->blocks, solver->block, place);
}

static int
count_states (const CsSolver *solver, int var)
{
  return solver->network->domain->variables[var].n_states;
}

static gboolean
has_same_members (const CsSolver *solver, const CsBlock *block)
{
  if (!solver->block || solver->block->n_members != block->n_members)
    return FALSE;
  for (int i = 0; i < block->n_members; i++)
    if (solver->places[cs_block_var (solver->blocks, block, i)] != i)
      return FALSE;
  return TRUE;
}

/* A factor is listed by the last of its members. */
static void
list_factors (CsSolver *solver)
{
  gsize period = solver->method == CS_SOLVE_TABLE ? 1 : CS_BLOCK_DRAWS;

  solver->n_factors = 0;
  for (int place = 0; place < solver->block->n_members; place++) {
    const GArray *touched = solver->blocks->touched->pdata[member (solver, place)];

    if (solver->method == CS_SOLVE_TABLE)
      period *= count_states (solver, member (solver, place));
    for (guint t = 0; t < touched->len; t++) {
      int f = g_array_index (touched, int, t);
      const CsFactor *factor = cs_network_factor (solver->network, f);
      gboolean open = FALSE;

      for (int i = 0; i < factor->n_vars; i++)
        open |= solver->places[factor->vars[i]] > place;
      solver->periods[solver->n_factors] = period;
      solver->factors[solver->n_factors] = f;
      solver->n_factors += !open;
    }
  }
}

static void
list_offsets (CsSolver *solver)
{
  for (int f = 0; f < solver->n_factors; f++) {
    const CsFactor *factor = cs_network_factor (solver->network, solver->factors[f]);
    guint32 *offsets = solver->offsets + f * solver->n_outcomes;
    gsize n = 1;

    offsets[0] = 0;
    for (int i = 0; n < solver->periods[f]; i++) {
      int var = member (solver, i);

      n = cs_offsets_extend (offsets, n, count_states (solver, var),
                             cs_factor_stride (factor, solver->network->domain, var));
    }
  }
}

/* The part of the work that depends on the members alone. */
static void
reshape (CsSolver *solver, const CsBlock *block)
{
  for (int i = 0; solver->block && i < solver->block->n_members; i++)
    solver->places[member (solver, i)] = -1;
  solver->block = block;
  for (int i = 0; i < block->n_members; i++)
    solver->places[member (solver, i)] = i;
  solver->method = cs_block_method (solver->blocks, block);
  list_factors (solver);

  gsize n = solver->method == CS_SOLVE_TABLE ? (gsize) block->n_cells : CS_BLOCK_DRAWS;
  solver->n_outcomes = n;
  solver->probabilities =
      reserve (solver->probabilities, &solver->n_probabilities, n, sizeof (double));
  solver->states =
      reserve (solver->states, &solver->n_states, (gsize) CS_BLOCK_DRAWS * block->n_members, 1);
  solver->offsets =
      reserve (solver->offsets, &solver->n_offsets, n * solver->n_factors, sizeof (guint32));
  if (solver->method == CS_SOLVE_TABLE)
    list_offsets (solver);
  else
    for (gsize k = 0; k < n; k++)
      solver->probabilities[k] = 1.0 / CS_BLOCK_DRAWS;
}

static void
find_bases (CsSolver *solver)
{
  const guint8 *const *columns = solver->blocks->cases->columns;
  gsize row = solver->block->row;

  for (int f = 0; f < solver->n_factors; f++) {
    const CsFactor *factor = cs_network_factor (solver->network, solver->factors[f]);
    guint32 base = 0;

    for (int i = 0; i < factor->n_vars; i++) {
      int n_states = count_states (solver, factor->vars[i]);
      int state = columns[factor->vars[i]][row];

      base = base * n_states + (state < n_states ? state : 0);
    }
    solver->bases[f] = base;
  }
}

/* The table grows by one member at a time, so most factors meet only a small one. */
static double
solve_table (CsSolver *solver)
{
  double *restrict products = solver->probabilities;
  gsize n = 1;
  double log_weight = 0;

  products[0] = 1;
  for (int f = 0; f < solver->n_factors; f++) {
    const double *values =
        cs_network_factor (solver->network, solver->factors[f])->values + solver->bases[f];
    const guint32 *offsets = solver->offsets + f * solver->n_outcomes;

    for (gsize first = solver->periods[f]; first > 0;) {
      first -= n;
      for (gsize k = 0; k < n; k++)
        products[first + k] = products[k] * values[offsets[first + k]];
    }
    n = solver->periods[f];
    if ((f + 1) % FACTORS_AT_ONCE > 0 && f + 1 < solver->n_factors)
      continue;

    double total = 0;
    for (gsize k = 0; k < n; k++)
      total += products[k];
    for (gsize k = 0; k < n; k++)
      products[k] *= 1 / total;
    log_weight += log (total);
  }
  return log_weight;
}

/* The row's other gaps are cut off from the block, so any state will do for them. */
static void
set_evidence (CsSolver *solver, int members_state)
{
  const CsCases *cases = solver->blocks->cases;
  gsize row = solver->block->row;

  for (int v = 0; v < cases->domain->n_variables; v++)
    solver->evidence[v] = cs_cases_lack (cases, v, row) ? 0 : cases->columns[v][row];
  for (int i = 0; i < solver->block->n_members; i++)
    solver->evidence[member (solver, i)] = members_state;
}

/* The block's weight is that of one of its states, divided by that state's posterior. */
static double
solve_tree (CsSolver *solver)
{
  set_evidence (solver, 0);

  double log_weight = -cs_inference_run (solver->inference, solver->evidence);
  for (int f = 0; f < solver->n_factors; f++)
    log_weight +=
        log (cs_network_factor (solver->network, solver->factors[f])->values[solver->bases[f]]);
  set_evidence (solver, CS_UNOBSERVED);
  return log_weight + cs_inference_run (solver->inference, solver->evidence);
}

static void
solve (CsSolver *solver, const CsBlock *block, guint64 seed)
{
  if (!has_same_members (solver, block))
    reshape (solver, block);
  solver->block = block;
  solver->random = cs_random_init (seed, block->key);
  find_bases (solver);
  solver->log_weight = solver->method == CS_SOLVE_TABLE  ? solve_table (solver)
                       : solver->method == CS_SOLVE_TREE ? solve_tree (solver)
                                                         : cs_solver_sample (solver);
}

void
cs_solver_draw (CsSolver *solver)
{
  for (gsize k = 0; solver->method == CS_SOLVE_TREE && k < CS_BLOCK_DRAWS; k++) {
    cs_inference_draw (solver->inference, &solver->random, solver->evidence);
    for (int i = 0; i < solver->block->n_members; i++)
      solver->states[(gsize) i * CS_BLOCK_DRAWS + k] = solver->evidence[member (solver, i)];
  }
}

static double
rate_outcome (const CsSolver *solver, gsize k)
{
  double rating = 0;

  if (solver->method == CS_SOLVE_TABLE)
    return solver->probabilities[k];
  for (int f = 0; f < solver->n_factors; f++)
    rating += log (cs_network_factor (solver->network, solver->factors[f])
                       ->values[solver->bases[f] + solver->offsets[f * solver->n_outcomes + k]]);
  return rating;
}

void
cs_solver_best (CsSolver *solver, guint8 *states)
{
  if (solver->method == CS_SOLVE_TREE) {
    g_autofree int *all = g_new (int, solver->network->domain->n_variables);

    set_evidence (solver, CS_UNOBSERVED);
    cs_inference_most_probable (solver->inference, solver->evidence, all);
    for (int i = 0; i < solver->block->n_members; i++)
      states[i] = all[member (solver, i)];
    return;
  }

  double highest = -INFINITY;
  gsize best = 0;
  for (gsize k = 0; k < solver->n_outcomes; k++) {
    double rating = rate_outcome (solver, k);

    best = rating > highest ? k : best;
    highest = MAX (highest, rating);
  }
  cs_block_read_outcome (solver->blocks, solver->block, solver->states, best, states);
}

void
cs_block_read_outcome (const CsBlocks *blocks, const CsBlock *block, const guint8 *draws,
                       gsize outcome, guint8 *states)
{
  gboolean listed = cs_block_method (blocks, block) == CS_SOLVE_TABLE;
  guint32 rest = outcome;

  for (int i = 0; i < block->n_members; i++) {
    guint32 n_states = blocks->cases->domain->variables[cs_block_var (blocks, block, i)].n_states;

    states[i] = listed ? rest % n_states : draws[(gsize) i * CS_BLOCK_DRAWS + outcome];
    rest /= n_states;
  }
}

gsize
cs_table_fold (double *table, gsize n, gsize period)
{
  for (gsize first = period; first < n; first += period)
    for (gsize k = 0; k < period; k++)
      table[k] += table[first + k];
  return period;
}

typedef struct {
  const CsBlocks *blocks;
  CsSolver **solvers; /* for each worker, made on its own thread */
  const CsNetwork *network;
  const CsJunctionTree *tree;
  guint64 seed;
  CsBlockFunc func;
  gpointer data;
  CsJob *job;
} Round;

static void
solve_some (gsize item, int worker, gpointer data)
{
  const Round *round = data;
  gsize end = MIN ((item + 1) * BLOCKS_AT_ONCE, round->blocks->blocks->len);

  if (!round->solvers[worker]) {
    round->solvers[worker] = g_new (CsSolver, 1);
    solver_init (round->solvers[worker], round->blocks, round->network, round->tree);
  }
  for (gsize b = item * BLOCKS_AT_ONCE; b < end && !cs_job_stopped (round->job); b++) {
    solve (round->solvers[worker], cs_blocks_get (round->blocks, b), round->seed);
    round->func (round->solvers[worker], b, worker, round->data);
  }
}

gboolean
cs_blocks_solve (const CsBlocks *blocks, CsNetwork *network, guint64 seed, CsBlockFunc func,
                 gpointer data, CsJob *job)
{
  g_autoptr (CsJunctionTree) tree =
      blocks->large_method == CS_SOLVE_TREE ? cs_junction_tree_new (network, NULL) : NULL;
  g_autofree CsSolver **solvers = g_new0 (CsSolver *, cs_job_get_threads (job));

  cs_job_parallel (job, (blocks->blocks->len + BLOCKS_AT_ONCE - 1) / BLOCKS_AT_ONCE, solve_some,
                   &(Round){ blocks, solvers, network, tree, seed, func, data, job });
  for (int worker = 0; worker < cs_job_get_threads (job); worker++) {
    if (solvers[worker])
      solver_clear (solvers[worker]);
    g_free (solvers[worker]);
  }
  return !cs_job_stopped (job);
}
