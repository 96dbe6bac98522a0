#include "learn/lookahead/prune.h"

#include "learn/lookahead/level.h"

#include <math.h>

struct _CsPruner {
  const CsRules *rules;
  CsBoard *board;
  const CsGraph *required;
  GHashTable *log_hurdles; /* link → double, where it is more lenient than a pair's */
  CsPairs *doubtful;       /* holds every link not known to clear its hurdle */
};

static gpointer
link_key (CsEdge link)
{
  return GUINT_TO_POINTER ((guint) link.a << 16 | link.b);
}

CsPruner *
cs_pruner_new (const CsRules *rules, CsBoard *board, const CsGraph *required)
{
  CsPruner *pruner = g_new (CsPruner, 1);

  *pruner = (CsPruner){ rules, board, required, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                        cs_pairs_new (board->graph->n_nodes) };
  for (int node = 0; node < board->graph->n_nodes; node++)
    cs_pairs_add (pruner->doubtful, node, cs_graph_neighbours (board->graph, node));
  cs_board_watch (board, pruner->doubtful);
  return pruner;
}

void
cs_pruner_free (CsPruner *pruner)
{
  g_hash_table_unref (pruner->log_hurdles);
  cs_pairs_free (pruner->doubtful);
  g_free (pruner);
}

void
cs_pruner_note (CsPruner *pruner, const CsMove *move)
{
  for (int i = 0; i < move->n_added; i++) {
    if (move->log_hurdle > pruner->rules->log_hurdles[2])
      g_hash_table_insert (pruner->log_hurdles, link_key (move->added[i]),
                           g_memdup2 (&move->log_hurdle, sizeof (double)));
    else
      g_hash_table_remove (pruner->log_hurdles, link_key (move->added[i]));
  }
}

static int
compare_misses (gconstpointer first, gconstpointer second)
{
  const CsMove *a = first;
  const CsMove *b = second;

  return (a->log_p - a->log_hurdle < b->log_p - b->log_hurdle) -
         (a->log_p - a->log_hurdle > b->log_p - b->log_hurdle);
}

/* Adds the removal of `link` to `misses` if it is possible and the link misses its hurdle. */
static void
test_link (CsPruner *pruner, CsEdge link, int *common, GArray *misses)
{
  const CsGraph *graph = pruner->board->graph;
  int n_common = cs_graph_common_neighbours (graph, link.a, link.b, common, graph->n_nodes);

  if (!cs_graph_is_complete (graph, common, n_common))
    return;

  const double *own = g_hash_table_lookup (pruner->log_hurdles, link_key (link));
  CsGain gain = cs_rules_link_gain (pruner->rules, link.a, link.b, common, n_common);
  CsMove move =
      cs_rules_describe (pruner->rules, NULL, 0, gain, own ? *own : pruner->rules->log_hurdles[2]);
  if (move.log_p <= move.log_hurdle) {
    cs_pairs_remove (pruner->doubtful, link.a, link.b);
    return;
  }
  cs_move_remove (&move, link);
  move.decrement = 0 - move.decrement;
  move.verdict = CS_VERDICT_OUTRANKED;
  g_array_append_val (misses, move);
}

CsPass *
cs_pruner_choose (CsPruner *pruner, const CsJob *job)
{
  const CsGraph *graph = pruner->board->graph;
  g_autoptr (GArray) misses = g_array_new (FALSE, FALSE, sizeof (CsMove));
  g_autofree int *common = g_new (int, graph->n_nodes + 2);
  CsPass *pass = NULL;

  for (int a = 0; a < graph->n_nodes && !cs_job_stopped (job); a++)
    CS_NEIGHBOURS_FOREACH (b, graph, a)
      if (a < b && cs_bits_has (cs_pairs_row (pruner->doubtful, a), b) &&
          !cs_graph_adjacent (pruner->required, a, b))
        test_link (pruner, (CsEdge){ a, b, FALSE }, common, misses);

  /* The sort is stable, so ties keep the order of the links. */
  g_array_sort (misses, compare_misses);
  for (guint i = 0; i < misses->len; i++) {
    CsMove *move = &g_array_index (misses, CsMove, i);

    if (i > CS_N_RIVALS || cs_job_stopped (job)) {
      cs_move_clear (move);
    } else if (pass) {
      cs_pass_add_rival (pass, *move);
    } else {
      CsEdge link = move->removed[0];
      int n = cs_graph_common_neighbours (graph, link.a, link.b, common, graph->n_nodes);

      common[n++] = link.a;
      common[n++] = link.b;
      cs_sort_nodes (common, n);
      pass = cs_pass_new (CS_PASS_PRUNE, 1, *move);
      pass->move.verdict = CS_VERDICT_ADOPTED;
      pass->region = cs_nodes_new (common, n);
    }
  }
  return pass;
}
