#include "learn/lookahead/rules.h"

#include "count/chi-square.h"
#include "count/graph-fit.h"

#include <math.h>

CsRules *
cs_rules_new (const CsSettings *settings, CsCounter *counter, const CsKnowledge *knowledge)
{
  CsRules *rules = g_new0 (CsRules, 1);

  rules->paper = g_str_equal (cs_settings_get (settings, "rules"), "paper");
  rules->depth = cs_settings_get_int (settings, "depth");
  rules->max_clique = cs_settings_get_int (settings, "max-clique");
  rules->alpha = cs_settings_get_real (settings, "alpha");
  rules->bridge = !rules->paper && cs_settings_get_bool (settings, "bridge");
  rules->counter = counter;
  rules->space = cs_space_new (cs_counter_get_dataset (counter), counter, knowledge);
  rules->pearson_tests = cs_memo_new ();
  for (int size = 2; size <= CS_MAX_SET; size++)
    rules->log_hurdles[size] =
        rules->paper ? log (rules->alpha) : cs_space_log_hurdle (rules->space, rules->alpha, size);

  rules->forbidden = cs_graph_new (knowledge->forbidden->n_nodes);
  for (int a = 0; a < rules->forbidden->n_nodes; a++)
    CS_NEIGHBOURS_FOREACH (b, knowledge->forbidden, a)
      if (cs_graph_has_link (knowledge->forbidden, a, b))
        cs_graph_add_link (rules->forbidden, a, b);
  return rules;
}

void
cs_rules_free (CsRules *rules)
{
  cs_space_free (rules->space);
  cs_graph_free (rules->forbidden);
  cs_memo_free (rules->pearson_tests);
  g_free (rules);
}

CsGain
cs_rules_link_gain (const CsRules *rules, int a, int b, const int *common, int n_common)
{
  double given = cs_counter_cells (rules->counter, common, n_common);
  int of_a = cs_counter_states (rules->counter, a);
  int of_b = cs_counter_states (rules->counter, b);

  return (CsGain){ cs_counter_dependence (rules->counter, a, b, common, n_common),
                   given * (of_a - 1) * (of_b - 1), given * of_a * of_b };
}

static void
add_links (CsGraph *graph, const CsEdge *links, int n_links)
{
  for (int i = 0; i < n_links; i++)
    cs_graph_add (graph, links[i]);
}

static void
remove_links (CsGraph *graph, const CsEdge *links, int n_links)
{
  for (int i = 0; i < n_links; i++)
    cs_graph_remove (graph, links[i].a, links[i].b);
}

/* Between two nested chordal graphs there is always a link that lies in one clique only, and so can
 * be taken out (Rose, Tarjan and Lueker 1976). It is worth the information between its ends given
 * the rest of that clique. Taking them all out in turn gives the whole gain, and the old graph. */
gboolean
cs_rules_gain (const CsRules *rules, CsGraph *graph, const CsEdge *links, int n_links, CsGain *gain)
{
  int common[CS_MAX_SET];
  int n_left = n_links;

  *gain = (CsGain){ 0 };
  add_links (graph, links, n_links);
  for (int i = 0, n_idle = 0; n_left > 0 && n_idle < n_links; i = (i + 1) % n_links, n_idle++) {
    if (!cs_graph_adjacent (graph, links[i].a, links[i].b))
      continue;

    int n_common = cs_graph_common_neighbours (graph, links[i].a, links[i].b, common, CS_MAX_SET);
    if (n_common + 2 > rules->max_clique || !cs_graph_is_complete (graph, common, n_common))
      continue;

    CsGain step = cs_rules_link_gain (rules, links[i].a, links[i].b, common, n_common);
    *gain = (CsGain){ gain->dependence + step.dependence, gain->df + step.df,
                      fmax (gain->cells, step.cells) };
    cs_graph_remove (graph, links[i].a, links[i].b);
    n_left--;
    n_idle = -1;
  }
  if (n_left > 0)
    remove_links (graph, links, n_links);
  return n_left == 0;
}

static CsFixed
without_rounding (const CsRules *rules, CsFixed dependence)
{
  return cs_counter_nats (rules->counter, dependence) > CS_LEAST_DECREMENT ? dependence : 0;
}

static double
g_squared (const CsRules *rules, CsGain gain)
{
  return 2 * cs_counter_real (rules->counter, without_rounding (rules, gain.dependence));
}

double
cs_rules_merit (const CsRules *rules, CsGain gain, int n_ends)
{
  if (rules->paper)
    return (double) without_rounding (rules, gain.dependence);
  return rules->log_hurdles[n_ends] - cs_chi_square_log_p (g_squared (rules, gain), gain.df);
}

CsNodes
cs_links_region (CsGraph *graph, const CsEdge *links, int n_links)
{
  g_autofree guint64 *region = g_new0 (guint64, graph->n_words);

  add_links (graph, links, n_links);
  for (int i = 0; i < n_links; i++) {
    cs_bits_add (region, links[i].a);
    cs_bits_add (region, links[i].b);
    for (int w = 0; w < graph->n_words; w++)
      region[w] |=
          cs_graph_neighbours (graph, links[i].a)[w] & cs_graph_neighbours (graph, links[i].b)[w];
  }
  remove_links (graph, links, n_links);
  return cs_nodes_from_bits (region, graph->n_words);
}

CsMove
cs_rules_describe (const CsRules *rules, const CsEdge *links, int n_links, CsGain gain,
                   double log_hurdle)
{
  CsMove move = cs_move_init ();

  move.n_added = n_links;
  move.added = g_memdup2 (links, n_links * sizeof *links);
  move.decrement = cs_counter_nats (rules->counter, without_rounding (rules, gain.dependence));
  move.statistic = g_squared (rules, gain);
  move.df = gain.df;
  move.log_p = cs_chi_square_log_p (move.statistic, move.df);
  move.log_hurdle = log_hurdle;
  return move;
}

/* Pearson's χ² over the move's region. A refused move is met again in every pass, so both figures
 * are remembered, under the region's subgraph. */
static void
pearson_test (const CsRules *rules, CsGraph *graph, const CsMove *move, double *statistic,
              double *df)
{
  g_auto (CsNodes) region = cs_links_region (graph, move->added, move->n_added);
  CsKey key = { 0 };
  union {
    double real;
    gint64 bits;
  } known[2];

  for (int i = 0; i < region.n; i++)
    for (int j = 0; j <= i; j++)
      if (i == j || cs_graph_adjacent (graph, region.nodes[i], region.nodes[j]))
        key = cs_key_add (key, (guint64) region.nodes[i] << 32 | region.nodes[j]);

  CsKey df_key = cs_key_add (key, G_MAXUINT32);
  if (!cs_memo_find (rules->pearson_tests, key, &known[0].bits) ||
      !cs_memo_find (rules->pearson_tests, df_key, &known[1].bits)) {
    known[0].real =
        cs_graph_pearson (rules->counter, graph, region.nodes, region.n, &known[1].real);
    cs_memo_store (rules->pearson_tests, key, known[0].bits);
    cs_memo_store (rules->pearson_tests, df_key, known[1].bits);
  }
  *statistic = known[0].real;
  *df = known[1].real;
}

CsMove
cs_rules_judge (const CsRules *rules, CsGraph *graph, const CsEdge *links, int n_links, int n_ends,
                CsGain gain)
{
  CsMove move = cs_rules_describe (rules, links, n_links, gain, rules->log_hurdles[n_ends]);
  double statistic;
  double df;

  if (rules->paper) {
    pearson_test (rules, graph, &move, &move.statistic, &move.df);
    move.log_p = cs_chi_square_log_p (move.statistic, move.df);
  }
  if (move.decrement == 0 || move.log_p > move.log_hurdle) {
    move.verdict = CS_VERDICT_WEAK;
  } else if (!rules->paper && cs_table_is_thin (rules->counter, gain.cells)) {
    pearson_test (rules, graph, &move, &statistic, &df);
    if (cs_chi_square_log_p (statistic, df) > move.log_hurdle)
      move.verdict = CS_VERDICT_THIN;
  }
  return move;
}
