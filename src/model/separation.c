#include "model/separation.h"

void
cs_graph_reach (const CsGraph *graph, int from, const guint64 *given, guint64 *reached)
{
  /* A visit is twice its node, plus 1 if it came down an arc. */
  g_autofree int *stack = g_new (int, 2 * graph->n_nodes);
  g_autofree guint64 *seen = g_new0 (guint64, 2 * graph->n_words);
  int n = 0;

  memset (reached, 0, graph->n_words * sizeof *reached);
  stack[n++] = 2 * from;
  cs_bits_add (seen, 2 * from);
  while (n > 0) {
    int node = stack[--n] / 2;
    gboolean came_down = stack[n] % 2;
    gboolean known = cs_bits_has (given, node);

    if (!known && node != from)
      cs_bits_add (reached, node);
    CS_NEIGHBOURS_FOREACH (next, graph, node) {
      gboolean collides = came_down && cs_graph_has_arc (graph, next, node);
      int visit = 2 * next + cs_graph_has_arc (graph, node, next);

      if (collides == known && !cs_bits_has (seen, visit)) {
        cs_bits_add (seen, visit);
        stack[n++] = visit;
      }
    }
  }
}
