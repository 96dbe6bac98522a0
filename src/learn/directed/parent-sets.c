#include "learn/directed/parent-sets.h"

#include <math.h>

typedef struct {
  int node;
  int rank; /* 2 for a required link, 1 for a hint */
  double score;
} Candidate;

static int
compare_candidates (const void *a, const void *b)
{
  const Candidate *one = a;
  const Candidate *other = b;

  if (one->rank != other->rank)
    return other->rank - one->rank;
  if (one->score != other->score)
    return one->score > other->score ? -1 : 1;
  return one->node - other->node;
}

static int
compare_families (gconstpointer a, gconstpointer b)
{
  double one = cs_score_value (((const CsFamily *) a)->score);
  double other = cs_score_value (((const CsFamily *) b)->score);

  return (one < other) - (one > other);
}

/* Fills `nodes` with the allowed further parents of `base`, best first, and returns their number.
 */
static int
rank_candidates (const CsScorer *scorer, const CsKnowledge *knowledge, const CsGraph *hints,
                 const CsFamily *base, int *nodes, CsJob *job)
{
  int n_nodes = knowledge->domain->n_variables;
  g_autofree CsScore *scores = g_new (CsScore, n_nodes);
  g_autofree Candidate *candidates = g_new (Candidate, n_nodes);
  int child = base->child;
  int n = 0;

  for (int v = 0; v < n_nodes; v++)
    if (v != child && !cs_family_has (base, v) && cs_knowledge_allows_arc (knowledge, v, child))
      nodes[n++] = v;
  if (!cs_scorer_extend (scorer, base, nodes, n, scores, job))
    return 0;

  for (int i = 0; i < n; i++) {
    int rank = cs_graph_adjacent (knowledge->required, nodes[i], child)
                   ? 2
                   : hints && cs_graph_adjacent (hints, nodes[i], child);

    candidates[i] = (Candidate){ nodes[i], rank, cs_score_value (scores[i]) };
  }
  qsort (candidates, n, sizeof *candidates, compare_candidates);
  for (int i = 0; i < n; i++)
    nodes[i] = candidates[i].node;
  return n;
}

static void
add_supersets (const CsScorer *scorer, const CsFamily *family, const int *nodes, int n,
               int max_parents, GArray *sets, CsJob *job)
{
  if (family->n_parents >= max_parents)
    return;

  g_autofree CsScore *scores = g_new (CsScore, n);
  if (!cs_scorer_extend (scorer, family, nodes, n, scores, job))
    return;
  for (int i = 0; i < n; i++) {
    CsFamily larger = cs_family_with (family, nodes[i]);

    if (isinf (scores[i].penalty))
      continue;
    larger.score = scores[i];
    g_array_append_val (sets, larger);
    add_supersets (scorer, &larger, nodes + i + 1, n - i - 1, max_parents, sets, job);
  }
}

GArray *
cs_parent_sets (const CsScorer *scorer, const CsKnowledge *knowledge, const CsGraph *hints,
                int child, int max_parents, int max_candidates, CsJob *job)
{
  GArray *sets = g_array_new (FALSE, FALSE, sizeof (CsFamily));
  g_autofree int *nodes = g_new (int, knowledge->domain->n_variables);
  CsFamily base = cs_family_of (knowledge->required, child);

  base.score = scorer->score (scorer, &base);
  g_array_append_val (sets, base);
  if (base.n_parents < max_parents) {
    int n = rank_candidates (scorer, knowledge, hints, &base, nodes, job);

    add_supersets (scorer, &base, nodes, MIN (n, max_candidates), max_parents, sets, job);
  }
  g_array_sort (sets, compare_families);
  return sets;
}
