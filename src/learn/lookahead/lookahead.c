#include "learn/lookahead/lookahead.h"

#include "base/error.h"
#include "count/graph-fit.h"
#include "graph/chordal.h"
#include "learn/cost.h"
#include "learn/lookahead/board.h"
#include "learn/lookahead/pool.h"
#include "learn/lookahead/search.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *
initial_alpha (const CsSettings *settings)
{
  return g_str_equal (cs_settings_get (settings, "rules"), "paper") ? "0.001" : "0.05";
}

static const CsOption depth_option = {
  .name = "depth",
  .type = CS_OPTION_INT,
  .label = N_ ("Depth"),
  .help = N_ (
      "The most links added in one pass. A hidden group of 3, 4, 5 or 6 variables needs 3, 6, 10 or 15"),
  .initial = "3",
  .min = 1,
  .max = 45,
};

static const CsOption alpha_option = {
  .name = "alpha",
  .type = CS_OPTION_REAL,
  .label = N_ ("α"),
  .help =
      N_ ("The significance level. A smaller one asks for more evidence, and gives fewer links"),
  .initial = "0.05",
  .initial_for = initial_alpha,
  .min = 1e-300,
  .max = 1,
};

static const CsOption rules_option = {
  .name = "rules",
  .type = CS_OPTION_CHOICE,
  .label = N_ ("Rules"),
  .help = N_ (
      "The standard rules allow for the number of moves tried, and prune. The paper’s rules are its Algorithm 1"),
  .initial = "standard",
  .choices =
      (const CsChoice[]){ { "standard", N_ ("Standard") }, { "paper", N_ ("Paper") }, { NULL } },
  .advanced = TRUE,
};

static const CsOption max_clique_option = {
  .name = "max-clique",
  .type = CS_OPTION_INT,
  .label = N_ ("Largest clique"),
  .help = N_ ("No clique that holds a new link may have more variables"),
  .initial = "8",
  .min = 2,
  .max = CS_MAX_SET,
  .advanced = TRUE,
};

static const CsOption bridge_option = {
  .name = "bridge",
  .type = CS_OPTION_BOOL,
  .label = N_ ("Bridging"),
  .help = N_ (
      "Under the standard rules, also link hidden groups whose members are already joined by a long path"),
  .initial = "yes",
  .advanced = TRUE,
};

static gboolean
lookahead_check (const CsSettings *settings, const CsDataset *dataset, const CsKnowledge *knowledge,
                 GError **error)
{
  g_autofree int *order = cs_domain_order_by_name (dataset->domain);
  g_autoptr (CsDataset) sorted =
      cs_dataset_select ((CsDataset *) dataset, order, dataset->domain->n_variables);
  g_autoptr (CsKnowledge) renumbered = cs_knowledge_copy_for (knowledge, sorted->domain);
  g_autoptr (CsGraph) first = cs_lookahead_first_graph (renumbered);

  return first ||
         cs_fail (
             error, CS_ERROR_INPUT,
             _ ("The required links and the start graph form a cycle that needs a chord, and no way was found to add one without a forbidden link"));
}

const CsLearner cs_learner_lookahead = {
  .name = "lookahead",
  .label = N_ ("Lookahead"),
  .summary =
      N_ ("Grows a decomposable Markov network, several links at a time where one is not enough"),
  .version = 1,
  .options = (const CsOption *const[]){ &depth_option, &alpha_option, &rules_option,
                                        &max_clique_option, &bridge_option, NULL },
  .check = lookahead_check,
  .learn = cs_lookahead_search,
};

int
cs_lookahead_group_size (int depth)
{
  int size = 2;

  while ((size + 1) * size / 2 <= depth)
    size++;
  return size;
}

CsEstimate
cs_lookahead_estimate (const CsSettings *settings, const CsDataset *dataset,
                       const CsKnowledge *knowledge)
{
  g_autoptr (CsSpace) space = cs_space_new (dataset, NULL, knowledge);
  int largest = MIN (cs_lookahead_group_size (cs_settings_get_int (settings, "depth")),
                     cs_settings_get_int (settings, "max-clique"));
  CsEstimate estimate = { 0, cs_cost_of_growth (dataset, cs_settings_get_int (settings, "depth"),
                                                space->n_sets[3]) };

  for (int size = 2; size <= largest; size++) {
    estimate.moves += space->n_sets[size];
    estimate.seconds += space->n_sets[size] * cs_cost_of_set (dataset, size);
  }
  return estimate;
}

/* Why the links of `pass` cannot be tested at all, or CS_VERDICT_ADOPTED. */
static CsVerdict
find_obstacle (const CsRules *rules, const CsGraph *graph, CsPass *pass)
{
  g_autoptr (CsGraph) after = cs_graph_copy (graph);

  for (int i = 0; i < pass->move.n_added; i++)
    if (cs_graph_adjacent (rules->forbidden, pass->move.added[i].a, pass->move.added[i].b))
      return CS_VERDICT_FORBIDDEN;
  cs_move_apply (&pass->move, after);
  pass->path = cs_graph_chordless_cycle (after);
  return pass->path.n > 0 ? CS_VERDICT_CHORDLESS : CS_VERDICT_ADOPTED;
}

CsPass *
cs_lookahead_try (const CsRun *run, CsCounter *counter, const CsGraph *graph, const int *nodes,
                  int n_nodes)
{
  g_autoptr (CsRules) rules =
      cs_rules_new (cs_run_get_settings (run), counter, cs_run_get_knowledge (run));
  g_autoptr (CsGraph) bench = cs_graph_copy (graph);
  g_auto (CsNodes) sorted = cs_nodes_new (nodes, n_nodes);
  g_autoptr (CsPass) pass = cs_pass_new (CS_PASS_ADD, 0, cs_move_init ());
  CsMove *move = &pass->move;
  CsGain gain;

  cs_sort_nodes (sorted.nodes, sorted.n);
  move->added = g_new (CsEdge, (gsize) n_nodes * n_nodes / 2 + 1);
  move->n_added = cs_absent_links (graph, sorted.nodes, sorted.n, move->added);
  if (move->n_added == 0)
    return NULL;

  pass->level = move->n_added;
  pass->region = cs_links_region (bench, move->added, move->n_added);
  pass->entropy = cs_graph_entropy (counter, graph);
  move->verdict =
      n_nodes > rules->max_clique ? CS_VERDICT_TOO_LARGE : find_obstacle (rules, graph, pass);
  if (move->verdict == CS_VERDICT_ADOPTED &&
      !cs_rules_gain (rules, bench, move->added, move->n_added, &gain))
    move->verdict = CS_VERDICT_TOO_LARGE;
  if (move->verdict != CS_VERDICT_ADOPTED)
    return g_steal_pointer (&pass);

  g_auto (CsMove) draft = *move;
  g_auto (CsNodes) ends = cs_move_ends (&draft);
  *move = cs_rules_judge (rules, bench, draft.added, draft.n_added, ends.n, gain);
  if (cs_pass_accepted (pass))
    pass->entropy -= move->decrement;
  return g_steal_pointer (&pass);
}
