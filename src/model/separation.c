#include "model/separation.h"

/* A visit is twice its node, plus 1 if it came down an arc. */
typedef struct {
  int visit;
  gboolean upward; /* against an arc */
} Step;

struct _CsSeparation {
  int n_words;
  int *first; /* node v's steps run from first[v] to first[v + 1] */
  Step *steps;
  int *stack;
  guint64 *reached; /* then the given nodes, then the visits made */
};

CsSeparation *
cs_separation_new (const CsGraph *graph)
{
  CsSeparation separation = { graph->n_words, g_new (int, graph->n_nodes + 1),
                              g_new (Step, 2 * graph->n_edges + 1),
                              g_new (int, 2 * graph->n_nodes + 1),
                              g_new (guint64, 4 * graph->n_words + 1) };
  int n = 0;

  separation.first[0] = 0;
  for (int node = 0; node < graph->n_nodes; node++) {
    CS_NEIGHBOURS_FOREACH (next, graph, node)
      separation.steps[n++] = (Step){ 2 * next + cs_graph_has_arc (graph, node, next),
                                      cs_graph_has_arc (graph, next, node) };
    separation.first[node + 1] = n;
  }
  return g_memdup2 (&separation, sizeof separation);
}

void
cs_separation_free (CsSeparation *separation)
{
  g_free (separation->first);
  g_free (separation->steps);
  g_free (separation->stack);
  g_free (separation->reached);
  g_free (separation);
}

const guint64 *
cs_separation_reach (CsSeparation *separation, int from, const int *given, int n_given)
{
  guint64 *known = separation->reached + separation->n_words;
  guint64 *seen = known + separation->n_words;
  int *stack = separation->stack;
  int n = 0;

  memset (separation->reached, 0, 4 * sizeof *seen * separation->n_words);
  for (int i = 0; i < n_given; i++)
    cs_bits_add (known, given[i]);
  cs_bits_add (seen, stack[n++] = 2 * from);
  while (n > 0) {
    int node = stack[--n] / 2;
    gboolean came_down = stack[n] % 2;
    gboolean is_known = cs_bits_has (known, node);

    if (!is_known && node != from)
      cs_bits_add (separation->reached, node);
    for (int i = separation->first[node]; i < separation->first[node + 1]; i++) {
      Step step = separation->steps[i];
      gboolean collides = came_down && step.upward;

      if (collides == is_known && !cs_bits_has (seen, step.visit))
        cs_bits_add (seen, stack[n++] = step.visit);
    }
  }
  return separation->reached;
}
