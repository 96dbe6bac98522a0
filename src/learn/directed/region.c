#include "learn/directed/region.h"

#include <math.h>

#define N_SUBSETS (1 << CS_REGION_SIZE)

CsRegion
cs_region_around (const CsGraph *graph, int node, CsRandom *random)
{
  g_autofree guint64 *inside = g_new0 (guint64, graph->n_words);
  CsRegion region = { 0 };

  while (node >= 0 && region.n < CS_REGION_SIZE) {
    double best = 0;

    cs_bits_add (inside, node);
    region.nodes[region.n++] = node;
    node = -1;
    /* A node draws once for each of its neighbours inside. */
    for (int i = 0; i < region.n; i++)
      CS_NEIGHBOURS_FOREACH (other, graph, region.nodes[i]) {
        double draw = cs_bits_has (inside, other) ? 0 : cs_random_uniform (random);

        if (draw > best) {
          best = draw;
          node = other;
        }
      }
  }
  return region;
}

/* For each node, as bits, the members that must have their place before it can be a parent: itself,
 * or those from which arcs lead to it outside the region. Caller frees. */
static guint *
find_needs (const CsRegion *region, const CsGraph *dag, const int *order)
{
  guint *needs = g_new0 (guint, dag->n_nodes);

  for (int i = 0; i < region->n; i++)
    needs[region->nodes[i]] = 1U << i;
  for (int i = 0; i < dag->n_nodes; i++)
    if (!needs[order[i]])
      CS_BITS_FOREACH (parent, cs_graph_parents (dag, order[i]), dag->n_words)
        needs[order[i]] |= needs[parent];
  return needs;
}

/* For each subset of the members, the rank of the best set that needs no others. */
static void
rank_sets (const CsChoices *choices, const guint *needs, int n_members, gint32 *ranks)
{
  int n_subsets = 1 << n_members;

  memset (ranks, 0x7f, n_subsets * sizeof *ranks);
  for (int rank = 0; ranks[0] >= (int) choices->sets->len; rank++) {
    guint needed = 0;

    CS_WORD_FOREACH (bit, g_array_index (choices->sets, CsParentSet, rank).parents)
    needed |= needs[choices->candidates[__builtin_ctzll (bit)]];
    ranks[needed] = MIN (ranks[needed], rank);
  }
  for (int step = 1; step < n_subsets; step *= 2)
    for (int first = 0; first < n_subsets; first += 2 * step)
      for (int subset = first; subset < first + step; subset++)
        ranks[subset + step] = MIN (ranks[subset + step], ranks[subset]);
}

void
cs_region_solve (CsRegion *region, const CsFamilyStore *store, const CsGraph *dag, const int *order)
{
  g_autofree guint *needs = find_needs (region, dag, order);
  g_autofree gint32 *ranks = g_new (gint32, (gsize) region->n * N_SUBSETS);
  g_autofree double *totals = g_new (double, N_SUBSETS);
  const CsParentSet *sets[CS_REGION_SIZE];
  guint all = (1U << region->n) - 1;

  for (int i = 0; i < region->n; i++) {
    sets[i] = (const CsParentSet *) store->choices[region->nodes[i]].sets->data;
    rank_sets (&store->choices[region->nodes[i]], needs, region->n, ranks + (gsize) i * N_SUBSETS);
  }

#define BEST_SET(i, subset) (sets[i][ranks[(i) *N_SUBSETS + ((subset) ^ 1U << (i))]])
#define TOTAL(i, subset) (totals[(subset) ^ 1U << (i)] + BEST_SET (i, subset).value)
  totals[0] = 0;
  for (guint subset = 1; subset <= all; subset++) {
    double best = -INFINITY;

    for (guint left = subset; left; left &= left - 1)
      best = MAX (best, TOTAL (__builtin_ctz (left), subset));
    totals[subset] = best;
  }
  for (guint subset = all; subset;) {
    int last = __builtin_ctz (subset);

    for (guint left = subset; left; left &= left - 1)
      if (TOTAL (__builtin_ctz (left), subset) > TOTAL (last, subset))
        last = __builtin_ctz (left);
    region->sets[last] = BEST_SET (last, subset);
    subset ^= 1U << last;
  }
}
