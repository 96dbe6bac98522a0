#include "model/em/blocks.h"

#include "base/random.h"
#include "graph/chordal.h"
#include "graph/dag.h"

#include <math.h>

/* A block of up to 2^SMALL_BITS cells is always a table, and one past 2^LARGE_BITS never is. Those
 * between are, smallest first, while the rows' tables stay within the budget. */
#define SMALL_BITS 8
#define LARGE_BITS 17
#define CELL_BUDGET (1 << 20)
#define CELLS_PER_ROW 32
/* The junction tree is compiled at every step of EM, so it must be quick to build. */
#define MAX_TREE_CELLS (1 << 19)

typedef struct {
  CsBlocks *blocks;
  CsGraph *moral;
  int *order;        /* parents first */
  int *ranks;        /* its inverse */
  guint64 *open;     /* the gaps of this row that no block has yet */
  int *found;        /* the block being gathered */
  guint32 *n_filled; /* for each variable, how many of its gaps have a slot */
  GHashTable *known; /* key → 1 + block */
} Splitter;

/* Gathers the block of `var`, and returns its size. */
static int
gather (Splitter *splitter, gsize row, int var, guint64 *key)
{
  const CsCases *cases = splitter->blocks->cases;
  int n = 0;

  *key = 0;
  cs_bits_remove (splitter->open, var);
  splitter->found[n++] = var;
  for (int i = 0; i < n; i++) {
    *key += cs_mix64 (~(guint64) splitter->found[i]);
    CS_NEIGHBOURS_FOREACH (other, splitter->moral, splitter->found[i]) {
      *key += cs_mix64 ((guint64) (other + 1) * CS_MAX_STATES + cases->columns[other][row]);
      if (cs_bits_has (splitter->open, other)) {
        cs_bits_remove (splitter->open, other);
        splitter->found[n++] = other;
      }
    }
  }
  return n;
}

static void
add_block (Splitter *splitter, gsize row, int n, guint64 key)
{
  CsBlocks *blocks = splitter->blocks;
  int *found = splitter->found;
  CsBlock block = { key, row, blocks->members->len, n,
                    .n_cells = cs_domain_cells (blocks->cases->domain, found, n) };

  for (int i = 0; i < n; i++)
    found[i] = splitter->ranks[found[i]];
  cs_sort_nodes (found, n);
  for (int i = 0; i < n; i++) {
    CsMember member = { splitter->order[found[i]], blocks->blocks->len };

    g_array_append_val (blocks->members, member);
  }
  g_array_append_val (blocks->blocks, block);
}

static void
split_row (Splitter *splitter, gsize row)
{
  CsBlocks *blocks = splitter->blocks;
  const CsCases *cases = blocks->cases;

  for (int v = 0; v < cases->domain->n_variables; v++)
    splitter->open[v / 64] |= (guint64) cs_cases_lack (cases, v, row) << (v % 64);

  CS_BITS_FOREACH (var, splitter->open, splitter->moral->n_words) {
    guint64 key;
    int n = gather (splitter, row, var, &key);
    gsize number = GPOINTER_TO_SIZE (g_hash_table_lookup (splitter->known, GSIZE_TO_POINTER (key)));

    if (number == 0) {
      add_block (splitter, row, n, key);
      number = blocks->blocks->len;
      g_hash_table_insert (splitter->known, GSIZE_TO_POINTER (key), GSIZE_TO_POINTER (number));
    }

    CsBlock *block = &g_array_index (blocks->blocks, CsBlock, number - 1);
    block->n_rows++;
    block->weight += cases->rows->weights[row];
    for (int i = 0; i < block->n_members; i++) {
      int member = cs_block_var (blocks, block, i);
      guint32 *slots = blocks->slots->pdata[member];

      slots[splitter->n_filled[member]++] = block->first + i;
    }
  }
}

static gboolean
is_narrow (const CsGraph *moral, const CsDomain *domain)
{
  g_autoptr (CsJunctionForest) forest = cs_graph_cliques (moral, domain);
  double cells = 0;

  for (int c = 0; c < forest->n_cliques; c++)
    cells +=
        cs_domain_cells (domain, forest->cliques[c].members.nodes, forest->cliques[c].members.n);
  return cells <= MAX_TREE_CELLS;
}

static void
choose_methods (CsBlocks *blocks, const CsGraph *moral)
{
  double cells[LARGE_BITS + 2] = { 0 }; /* by the bits that a block's size takes */
  double budget = CELL_BUDGET + (double) blocks->cases->rows->n_rows * CELLS_PER_ROW;
  int bits = 0;

  for (guint b = 0; b < blocks->blocks->len; b++) {
    const CsBlock *block = cs_blocks_get (blocks, b);

    cells[(int) MIN (ceil (log2 (block->n_cells)), LARGE_BITS + 1)] +=
        block->n_cells * block->n_rows;
  }
  for (; bits <= LARGE_BITS && (bits <= SMALL_BITS || cells[bits] <= budget); bits++)
    budget -= cells[bits];
  blocks->table_limit = 1 << (bits - 1);

  while (bits <= LARGE_BITS && cells[bits] == 0)
    bits++;
  if (cells[bits] > 0)
    blocks->large_method =
        is_narrow (moral, blocks->cases->domain) ? CS_SOLVE_TREE : CS_SOLVE_SAMPLE;
}

static CsBlocks *
blocks_new_empty (const CsCases *cases, const CsNetwork *network)
{
  CsBlocks *blocks = g_new (CsBlocks, 1);
  int n = cases->domain->n_variables;

  *blocks = (CsBlocks){
    .cases = cases,
    .dag = cs_network_graph (network),
    .blocks = g_array_new (FALSE, FALSE, sizeof (CsBlock)),
    .members = g_array_new (FALSE, FALSE, sizeof (CsMember)),
    .slots = g_ptr_array_new_with_free_func (g_free),
    .touched = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
  };
  for (int v = 0; v < n; v++) {
    const GArray *gaps = cases->gaps->pdata[v];

    g_ptr_array_add (blocks->slots, g_new (guint32, gaps->len));
    g_ptr_array_add (blocks->touched, g_array_new (FALSE, FALSE, sizeof (int)));
  }
  for (int f = 0; f < n; f++) {
    const CsFactor *factor = cs_network_factor (network, f);

    for (int i = 0; i < factor->n_vars; i++)
      g_array_append_val (blocks->touched->pdata[factor->vars[i]], f);
  }
  return blocks;
}

CsBlocks *
cs_blocks_new (const CsCases *cases, const CsNetwork *network, CsJob *job)
{
  int n = cases->domain->n_variables;
  g_autoptr (CsBlocks) blocks = blocks_new_empty (cases, network);
  g_autoptr (CsGraph) moral = cs_network_moral_graph (network);
  g_autofree int *order = cs_graph_topological_order (blocks->dag);
  g_autofree int *ranks = g_new (int, n);
  g_autofree guint64 *open = g_new0 (guint64, moral->n_words);
  g_autofree int *found = g_new (int, n);
  g_autofree guint32 *n_filled = g_new0 (guint32, n);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  Splitter splitter = { blocks, moral, order, ranks, open, found, n_filled, known };

  for (int i = 0; i < n; i++)
    ranks[order[i]] = i;
  for (gsize row = 0; cases->n_gaps > 0 && row < cases->rows->n_rows; row++) {
    if (cs_job_stopped (job))
      return NULL;
    split_row (&splitter, row);
  }
  choose_methods (blocks, moral);
  return g_steal_pointer (&blocks);
}

void
cs_blocks_free (CsBlocks *blocks)
{
  cs_graph_free (blocks->dag);
  g_array_unref (blocks->blocks);
  g_array_unref (blocks->members);
  g_ptr_array_unref (blocks->slots);
  g_ptr_array_unref (blocks->touched);
  g_free (blocks);
}
