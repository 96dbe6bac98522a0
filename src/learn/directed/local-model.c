#include "learn/directed/local-model.h"

#include "model/fit.h"

#include <math.h>

#define MAX_TREE_CELLS (1 << 19)
#define MAX_DEFAULT_CELLS (1 << 11)

#define UNDECIDED (-2)
#define LEAF (-1)

/* A family's counts over the states that occur. For a tree each parent has one more state, "any",
 * so that a row stands for a context. */
typedef struct {
  const CsScoreRule *rule;
  const CsFamily *family;
  int sizes[CS_MAX_PARENTS + 1]; /* the parents' and then the child's */
  guint8 states[CS_MAX_PARENTS + 1][CS_MAX_STATES];
  int n_states;
  int strides[CS_MAX_PARENTS];
  int n_rows;
  int width; /* of a row: its counts, then the fit of a tree that tests every parent left */
  double *counts;
  double least_penalty; /* of any leaf */
  double *values;       /* for each context, the score of its best subtree */
  gint8 *splits;        /* and the parent that this tests first */
  CsLocalModel *model;  /* nullable: receives the leaves */
} Table;

static gboolean
is_too_wide (CsLocalKind kind, const CsCounter *counter, const CsFamily *family)
{
  const CsVariable *variables = cs_counter_get_dataset (counter)->domain->variables;
  double cells = variables[family->child].n_states;

  for (int i = 0; i < family->n_parents; i++)
    cells *= variables[family->parents[i]].n_states + (kind == CS_LOCAL_TREE);
  return cells > (kind == CS_LOCAL_TREE ? MAX_TREE_CELLS : MAX_DEFAULT_CELLS);
}

static double *
row_of (const Table *table, int row)
{
  return table->counts + (gsize) row * table->width;
}

/* `listed` is the part of the table over the domain's states that `row` has come to. */
static void
copy_counts (const Table *table, const guint32 *listed, const gsize *blocks, int depth, int row)
{
  if (depth < table->family->n_parents) {
    for (int k = 0; k < table->sizes[depth]; k++)
      copy_counts (table, listed + table->states[depth][k] * blocks[depth], blocks, depth + 1,
                   row + k * table->strides[depth]);
    return;
  }

  double *counts = row_of (table, row);
  for (int k = 0; k < table->n_states; k++)
    counts[k] = listed[table->states[depth][k]];
  counts[table->n_states] =
      cs_score_row (&(CsScoreRule){ CS_SCORE_LIKELIHOOD }, counts, table->n_states, 1).fit;
}

/* Fills in the rows where parent `i` is "any". */
static void
sum_out (const Table *table, int i)
{
  gsize run = (gsize) table->strides[i] * table->width;

  for (int row = 0; row < table->n_rows; row += table->strides[i] * (table->sizes[i] + 1)) {
    const double *part = row_of (table, row);
    double *sum = row_of (table, row) + table->sizes[i] * run;

    for (int k = 0; k < table->sizes[i]; k++, part += run)
      for (gsize cell = 0; cell < run; cell++)
        sum[cell] += part[cell];
  }
}

static void
count_table (Table *table, CsLocalKind kind, const CsCounter *counter)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  int n = table->family->n_parents;
  int vars[CS_MAX_PARENTS + 1];
  gsize blocks[CS_MAX_PARENTS + 1];
  gsize n_cells = 1;

  table->n_rows = 1;
  for (int i = n; i >= 0; i--) {
    guint32 margin[CS_MAX_STATES];

    vars[i] = i < n ? table->family->parents[i] : table->family->child;
    cs_counter_table (counter, &vars[i], 1, margin);
    blocks[i] = n_cells;
    n_cells *= domain->variables[vars[i]].n_states;
    table->sizes[i] = 0;
    for (int state = 0; state < domain->variables[vars[i]].n_states; state++)
      if (margin[state] > 0)
        table->states[i][table->sizes[i]++] = state;
    if (i < n) {
      table->strides[i] = table->n_rows;
      table->n_rows *= table->sizes[i] + (kind == CS_LOCAL_TREE);
    }
  }
  table->n_states = table->sizes[n];
  table->width = table->n_states + 1;
  table->counts = g_new0 (double, (gsize) table->n_rows * table->width);

  g_autofree guint32 *listed = g_new (guint32, n_cells);
  cs_counter_table (counter, vars, n + 1, listed);
  copy_counts (table, listed, blocks, 0, 0);
  for (int i = 0; i < n && kind == CS_LOCAL_TREE; i++)
    sum_out (table, i);
}

/* What it costs to say which of `n_ways` the structure takes. */
static double
choice_cost (const Table *table, double n_ways)
{
  return table->rule->kind == CS_SCORE_LIKELIHOOD || n_ways <= 1 ? 0 : log (n_ways);
}

static void
add_leaf (const Table *table, CsLeaf leaf, const double *counts, double share)
{
  if (!table->model)
    return;

  int n_listed = table->model->domain->variables[table->family->child].n_states;
  double prior = CS_DEFAULT_PRIOR * share;

  leaf.probabilities = g_new0 (double, n_listed);
  for (int k = 0; k < table->n_states; k++) {
    leaf.probabilities[table->states[table->family->n_parents][k]] = counts[k];
    leaf.cases += (int) counts[k];
  }
  for (int state = 0; state < n_listed; state++)
    leaf.probabilities[state] =
        (leaf.probabilities[state] + prior / n_listed) / (leaf.cases + prior);
  g_array_append_val (table->model->leaves, leaf);
}

/* A place in a tree. */
typedef struct {
  int row;
  guint open; /* the parents not yet tested, as bits */
  double share;
} Context;

static Context
narrow (const Table *table, Context context, int i, int k)
{
  return (Context){ context.row - (table->sizes[i] - k) * table->strides[i],
                    context.open & ~(1U << i), context.share / table->sizes[i] };
}

/* A node takes one bit to say whether it is a leaf, and an inner node then names its test. */
static CsScore
leaf_score (const Table *table, Context context)
{
  CsScore score =
      cs_score_row (table->rule, row_of (table, context.row), table->n_states, context.share);

  score.penalty += choice_cost (table, context.open ? 2 : 1);
  return score;
}

static double
split_cost (const Table *table, Context context)
{
  return choice_cost (table, 2 * __builtin_popcount (context.open));
}

static double
best_fit (const Table *table, Context context)
{
  return row_of (table, context.row)[table->n_states];
}

/* A split is given up as soon as perfect fits in its other branches could not save it. */
static double
best_subtree (const Table *table, Context context)
{
  if (table->splits[context.row] != UNDECIDED)
    return table->values[context.row];

  double best = cs_score_value (leaf_score (table, context));
  double ceiling = best_fit (table, context) - split_cost (table, context);
  int split = LEAF;

  for (guint left = context.open; left; left &= left - 1) {
    int i = __builtin_ctz (left);
    double hurdle = best + 1e-9 * (1 - best);
    double value = ceiling - table->sizes[i] * table->least_penalty;

    for (int k = 0; k < table->sizes[i] && value > hurdle; k++) {
      Context branch = narrow (table, context, i, k);

      value += best_subtree (table, branch) - best_fit (table, branch) + table->least_penalty;
    }
    if (value > hurdle) {
      best = value;
      split = i;
    }
  }
  table->splits[context.row] = (gint8) split;
  return table->values[context.row] = best;
}

static CsScore
read_tree (const Table *table, Context context, CsLeaf path)
{
  int i = (int) table->splits[context.row];

  if (i == LEAF) {
    add_leaf (table, path, row_of (table, context.row), context.share);
    return leaf_score (table, context);
  }

  CsScore score = { .penalty = split_cost (table, context) };
  CsCondition *condition = &path.conditions[path.n_conditions++];
  for (int k = 0; k < table->sizes[i]; k++) {
    *condition = (CsCondition){ table->family->parents[i], table->states[i][k] };
    score = cs_score_plus (score, read_tree (table, narrow (table, context, i, k), path));
  }
  return score;
}

static CsScore
fit_tree (Table *table)
{
  g_autofree double *values = table->values = g_new (double, table->n_rows);
  g_autofree gint8 *splits = table->splits = g_new (gint8, table->n_rows);
  Context root = { table->n_rows - 1, (1U << table->family->n_parents) - 1, 1 };

  table->least_penalty =
      cs_score_row (table->rule, (double[CS_MAX_STATES]){ 0 }, table->n_states, 1).penalty;
  memset (splits, UNDECIDED, table->n_rows);
  best_subtree (table, root);
  return read_tree (table, root, (CsLeaf){ 0 });
}

static CsLeaf
row_conditions (const Table *table, int row)
{
  CsLeaf leaf = { .n_conditions = table->family->n_parents };

  for (int i = 0; i < leaf.n_conditions; i++)
    leaf.conditions[i] =
        (CsCondition){ table->family->parents[i],
                       table->states[i][row / table->strides[i] % table->sizes[i]] };
  return leaf;
}

static gboolean
is_empty (const Table *table, int row)
{
  for (int state = 0; state < table->n_states; state++)
    if (row_of (table, row)[state] > 0)
      return FALSE;
  return TRUE;
}

/* The table says how many rows are explicit, and then which: ln q + ln C(q, k). */
static CsScore
fit_default_table (const Table *table)
{
  const CsScoreRule *rule = table->rule;
  int q = table->n_rows;
  int r = table->n_states;
  g_autofree CsScore *own = g_new (CsScore, q);
  g_autofree gboolean *explicit = g_new0 (gboolean, q);
  double rest[CS_MAX_STATES] = { 0 };
  CsScore score = { .penalty = choice_cost (table, q) };
  int k = 0;

  for (int row = 0; row < q; row++) {
    own[row] = cs_score_row (rule, row_of (table, row), r, 1.0 / q);
    for (int state = 0; state < r; state++)
      rest[state] += row_of (table, row)[state];
  }
  for (; k < q - 1; k++) {
    double naming = choice_cost (table, q - k) - choice_cost (table, k + 1);
    double best = cs_score_value (cs_score_row (rule, rest, r, (double) (q - k) / q)) + naming;
    int chosen = -1;

    for (int row = 0; row < q; row++) {
      double others[CS_MAX_STATES];

      if (explicit[row] || is_empty (table, row))
        continue;
      for (int state = 0; state < r; state++)
        others[state] = rest[state] - row_of (table, row)[state];

      double value = cs_score_value (own[row]) +
                     cs_score_value (cs_score_row (rule, others, r, (double) (q - k - 1) / q));
      if (value > best + 1e-9 * (1 + fabs (best))) {
        best = value;
        chosen = row;
      }
    }
    if (chosen < 0)
      break;
    explicit[chosen] = TRUE;
    score = cs_score_plus (score, own[chosen]);
    score.penalty += naming;
    for (int state = 0; state < r; state++)
      rest[state] -= row_of (table, chosen)[state];
  }

  for (int row = 0; row < q; row++)
    if (explicit[row])
      add_leaf (table, row_conditions (table, row), row_of (table, row), 1.0 / q);
  add_leaf (table, (CsLeaf){ 0 }, rest, (double) (q - k) / q);
  return cs_score_plus (score, cs_score_row (rule, rest, r, (double) (q - k) / q));
}

static CsScore
fit (const CsScoreRule *rule, CsLocalKind kind, const CsCounter *counter, const CsFamily *family,
     CsLocalModel *model)
{
  Table table = { .rule = rule, .family = family, .model = model };

  count_table (&table, kind, counter);

  CsScore score = kind == CS_LOCAL_TREE ? fit_tree (&table) : fit_default_table (&table);
  score.penalty += family->n_parents * cs_score_parent_cost (rule);
  g_free (table.counts);
  return score;
}

static void
leaf_clear (gpointer leaf)
{
  g_free (((CsLeaf *) leaf)->probabilities);
}

CsLocalModel *
cs_local_model_new (const CsScoreRule *rule, CsLocalKind kind, const CsCounter *counter,
                    const CsFamily *family)
{
  if (is_too_wide (kind, counter, family))
    return NULL;

  CsLocalModel *model = g_atomic_rc_box_new (CsLocalModel);
  *model = (CsLocalModel){
    .domain = cs_domain_ref (cs_counter_get_dataset (counter)->domain),
    .kind = kind,
    .family = *family,
    .full_parameters = cs_counter_cells (counter, family->parents, family->n_parents) *
                       (cs_counter_states (counter, family->child) - 1),
    .leaves = g_array_new (FALSE, FALSE, sizeof (CsLeaf)),
  };
  g_array_set_clear_func (model->leaves, leaf_clear);
  model->family.score = fit (rule, kind, counter, family, model);
  return model;
}

CsLocalModel *
cs_local_model_ref (CsLocalModel *model)
{
  return g_atomic_rc_box_acquire (model);
}

static void
model_clear (gpointer data)
{
  CsLocalModel *model = data;

  cs_domain_unref (model->domain);
  g_array_unref (model->leaves);
}

void
cs_local_model_unref (CsLocalModel *model)
{
  g_atomic_rc_box_release_full (model, model_clear);
}

int
cs_leaves_branch (const CsLeaf *leaves, int n_leaves, int depth)
{
  int n = 1;

  while (n < n_leaves && leaves[n].conditions[depth].state == leaves->conditions[depth].state)
    n++;
  return n;
}

/* Writes the leaf's distribution into each row of `values` that meets its conditions. */
static void
spread_leaf (const CsLocalModel *model, const CsLeaf *leaf, int depth, double *values,
             gsize n_cells)
{
  if (depth == model->family.n_parents) {
    memcpy (values, leaf->probabilities, n_cells * sizeof *values);
    return;
  }

  int parent = model->family.parents[depth];
  int first = 0;
  int end = model->domain->variables[parent].n_states;
  gsize block = n_cells / end;

  for (int i = 0; i < leaf->n_conditions; i++) {
    if (leaf->conditions[i].var == parent) {
      first = leaf->conditions[i].state;
      end = first + 1;
    }
  }
  for (int state = first; state < end; state++)
    spread_leaf (model, leaf, depth + 1, values + state * block, block);
}

void
cs_local_model_expand (const CsLocalModel *model, CsFactor *factor)
{
  /* A tree has no branch for a state that never occurs. */
  for (gsize cell = 0; cell < factor->n_cells; cell++)
    factor->values[cell] = 1.0 / model->domain->variables[model->family.child].n_states;
  for (guint i = model->leaves->len; i-- > 0;)
    spread_leaf (model, &g_array_index (model->leaves, CsLeaf, i), 0, factor->values,
                 factor->n_cells);
}

static CsScore
score_kind (const CsScorer *scorer, CsLocalKind kind, const CsFamily *family)
{
  if (is_too_wide (kind, scorer->data, family))
    return cs_score_family (&scorer->rule, scorer->data, family->child, family->parents,
                            family->n_parents);
  return fit (&scorer->rule, kind, scorer->data, family, NULL);
}

static CsScore
score_tree (const CsScorer *scorer, const CsFamily *family)
{
  return score_kind (scorer, CS_LOCAL_TREE, family);
}

static CsScore
score_default_table (const CsScorer *scorer, const CsFamily *family)
{
  return score_kind (scorer, CS_LOCAL_DEFAULT, family);
}

static void
extend (const CsScorer *scorer, const CsFamily *family, const int *others, int n_others,
        CsScore *scores)
{
  CsLocalKind kind = scorer->score == score_tree ? CS_LOCAL_TREE : CS_LOCAL_DEFAULT;

  for (int i = 0; i < n_others; i++) {
    CsFamily larger = cs_family_with (family, others[i]);

    scores[i] = is_too_wide (kind, scorer->data, &larger) ? (CsScore){ .penalty = INFINITY }
                                                          : scorer->score (scorer, &larger);
  }
}

CsScorer
cs_scorer_for_local (CsScoreRule rule, CsLocalKind kind, CsCounter *counter)
{
  if (kind == CS_LOCAL_TABLE)
    return cs_scorer_for_counter (rule, counter);
  return (CsScorer){ rule, kind == CS_LOCAL_TREE ? score_tree : score_default_table, extend, 1,
                     counter };
}
