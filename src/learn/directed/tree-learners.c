/* The tree of greatest likelihood (Chow and Liu 1968), and the polytree that directs it (Rebane and
 * Pearl 1987). Both count every pair of variables once. */
#include "count/graph-fit.h"
#include "learn/directed/colliders.h"
#include "learn/directed/dag-passes.h"
#include "learn/directed/learners.h"
#include "learn/directed/options.h"
#include "learn/directed/spanning-tree.h"

#include <glib/gi18n.h>
#include <math.h>

#define NOTICE_ALPHA 0.05

typedef struct {
  CsSearch *search;
  CsFixed *singles;
  double *information; /* for each pair; -INFINITY at a constant */
  int *nodes;
} Pairs;

static void
measure_pairs (gsize item, int worker, gpointer data)
{
  const Pairs *pairs = data;
  const CsSearch *search = pairs->search;
  CsCounter *counter = search->counter;
  CsFixed whole = cs_counter_sum (counter, NULL, 0);
  gsize n = search->n_nodes;
  int batch = cs_score_batch (counter);
  int a = (int) item;

  for (int first = a + 1; first < search->n_nodes && !cs_job_stopped (search->job);
       first += batch) {
    int end = MIN (first + batch, search->n_nodes);
    CsFixed sums[CS_SCORE_MAX_BATCH];

    cs_counter_sums (counter, &a, 1, pairs->nodes + first, end - first, sums);
    for (int b = first; b < end; b++) {
      CsFixed shared = sums[b - first] - pairs->singles[a] - pairs->singles[b] + whole;
      gboolean constant = pairs->singles[a] == whole || pairs->singles[b] == whole;

      pairs->information[a * n + b] = pairs->information[b * n + a] =
          constant ? -INFINITY : cs_counter_nats (counter, MAX (shared, 0));
    }
  }
  cs_job_add_scored (search->job, n - 1 - a);
  cs_job_advance (search->job, n - 1 - a);
}

/* Caller frees. */
static double *
measure_information (CsSearch *search)
{
  gsize n = search->n_nodes;
  g_autofree CsFixed *singles = g_new (CsFixed, n);
  g_autofree int *nodes = g_new (int, n);
  Pairs pairs = { search, singles, g_new0 (double, n *n), nodes };

  for (int node = 0; node < search->n_nodes; node++) {
    nodes[node] = node;
    singles[node] = cs_counter_sum (search->counter, &node, 1);
  }
  cs_job_begin (search->job, _ ("Measuring every pair"), n * (n - 1) / 2);
  cs_job_parallel (search->job, n, measure_pairs, &pairs);
  return pairs.information;
}

static CsMove
link_move (const CsSearch *search, const double *information, CsEdge link)
{
  CsMove move = cs_move_init ();

  cs_move_add (&move, link);
  move.decrement = information[(gsize) link.a * search->n_nodes + link.b];
  return move;
}

static void
refuse_strongest_left (CsSearch *search, const double *information, const CsGraph *tree,
                       double entropy)
{
  double strongest = 0;
  CsEdge link = { 0 };

  for (int a = 0; a < search->n_nodes; a++) {
    const double *row = information + (gsize) a * search->n_nodes;

    for (int b = a + 1; b < search->n_nodes; b++) {
      if (row[b] > strongest && !cs_graph_adjacent (tree, a, b) &&
          cs_dag_allows_link (search->knowledge, a, b)) {
        strongest = row[b];
        link = (CsEdge){ a, b, FALSE };
      }
    }
  }
  if (strongest == 0)
    return;

  CsMove move = cs_move_init ();
  cs_move_add (&move, link);
  move.verdict = CS_VERDICT_TOO_LARGE;

  CsPass *pass =
      cs_dag_pass (CS_PASS_ADD, 1, move, cs_search_unscored (search, entropy), search->n_cases);
  pass->note = g_strdup (
      _ ("This is the most dependent pair left, but its link would close a loop in the tree."));
  cs_search_append (search, pass);
}

/* Returns the tree, as far as it was recorded. */
static CsGraph *
grow_tree (CsSearch *search)
{
  const CsKnowledge *knowledge = search->knowledge;
  CsGraph *tree = cs_graph_new (search->n_nodes);
  g_autofree CsEdge *links = g_new (CsEdge, search->n_nodes);
  int n_weak = 0;

  for (int a = 0; a < search->n_nodes; a++)
    CS_NEIGHBOURS_FOREACH (b, knowledge->required, a)
      cs_graph_add_link (tree, a, b);

  double entropy = cs_graph_entropy (search->counter, tree);
  cs_search_begin (search, tree, cs_search_unscored (search, entropy));
  if (knowledge->start)
    cs_search_notice (search, _ ("The start graph was not used: this method finds the best tree "
                                 "outright."));

  g_autofree double *information = measure_information (search);
  if (cs_job_stopped (search->job))
    return tree;

  int n_links = cs_spanning_tree (information, knowledge, links);
  for (int i = knowledge->required->n_edges; i < n_links; i++) {
    CsMove move = link_move (search, information, links[i]);
    CsTest test =
        cs_independence_test (search->counter, CS_TEST_G2, links[i].a, links[i].b, NULL, 0);

    entropy -= move.decrement;
    cs_graph_add (tree, links[i]);

    CsPass *pass =
        cs_dag_pass (CS_PASS_ADD, 1, move, cs_search_unscored (search, entropy), search->n_cases);
    for (int k = i + 1; k < MIN (n_links, i + 1 + CS_DAG_RIVALS); k++) {
      CsMove rival = link_move (search, information, links[k]);

      cs_pass_add_outranked (pass, &rival, 1);
    }
    if (test.log_p > log (NOTICE_ALPHA / (search->n_nodes - 1))) {
      pass->note = g_strdup (_ ("These two may well be independent. A tree joins every variable, "
                                "and no stronger link was left."));
      n_weak++;
    }
    cs_search_append (search, pass);
  }
  refuse_strongest_left (search, information, tree, entropy);

  if (n_weak > 0)
    cs_search_notice (search,
                      ngettext ("A tree joins every variable: %d of its links is no stronger than "
                                "chance would make it.",
                                "A tree joins every variable: %d of its links are no stronger than "
                                "chance would make them.",
                                n_weak),
                      n_weak);
  search->result->stop = CS_STOP_COMPLETE;
  return tree;
}

static gboolean
check_tree (const CsSettings *settings, const CsDataset *dataset, const CsKnowledge *knowledge,
            GError **error)
{
  return cs_spanning_tree_check (knowledge, error) &&
         cs_options_check_dag (settings, dataset, knowledge, error);
}

static void
learn_chow_liu (CsRun *run, CsJob *job)
{
  CsSearch *search = cs_search_new (run, job);
  g_autoptr (CsGraph) tree = grow_tree (search);

  cs_search_direct (search, tree, NULL, NAN);
  cs_search_finish (search);
}

const CsLearner cs_learner_chow_liu = {
  .name = "chow-liu",
  .label = N_ ("Chow-Liu tree"),
  .summary = N_ ("Joins the most dependent pairs into the tree that fits best"),
  .version = 1,
  .directed = TRUE,
  .options = (const CsOption *const[]){ NULL },
  .check = check_tree,
  .learn = learn_chow_liu,
};

/* The ends of a weak chain look independent too, so they must also be dependent given the middle.
 */
static void
find_colliders (const CsSearch *search, const CsGraph *tree, int middle, double log_alpha,
                GArray *colliders)
{
  CS_NEIGHBOURS_FOREACH (a, tree, middle) {
    CS_NEIGHBOURS_FOREACH (b, tree, middle) {
      if (b <= a || cs_job_stopped (search->job))
        continue;

      CsTest apart = cs_independence_test (search->counter, CS_TEST_G2, a, b, NULL, 0);
      if (apart.log_p <= log_alpha)
        continue;

      CsTest given = cs_independence_test (search->counter, CS_TEST_G2, a, b, &middle, 1);
      if (given.log_p <= log_alpha)
        g_array_append_val (colliders, ((CsCollider){ a, middle, b, apart, -given.log_p }));
    }
  }
}

static void
learn_polytree (CsRun *run, CsJob *job)
{
  CsSearch *search = cs_search_new (run, job);
  g_autoptr (CsGraph) tree = grow_tree (search);
  g_autoptr (GArray) colliders = g_array_new (FALSE, FALSE, sizeof (CsCollider));
  double log_alpha = log (cs_settings_get_real (search->settings, "alpha"));

  for (int middle = 0; middle < search->n_nodes; middle++)
    find_colliders (search, tree, middle, log_alpha, colliders);
  cs_search_direct (search, tree, colliders, log_alpha);
  cs_search_finish (search);
}

static const CsOption option_alpha = CS_OPTION_ALPHA (
    N_ ("The level of the tests that tell where two arcs point to the same variable"), "0.01");

const CsLearner cs_learner_polytree = {
  .name = "polytree",
  .label = N_ ("Polytree"),
  .summary = N_ ("Finds the best tree, then directs it where independent causes meet"),
  .version = 1,
  .directed = TRUE,
  .options = (const CsOption *const[]){ &option_alpha, &cs_option_order, NULL },
  .check = check_tree,
  .learn = learn_polytree,
};
