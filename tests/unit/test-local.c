/* Default tables and decision trees. */
#include "draw/local-tree.h"
#include "learn/directed/local-run.h"
#include "learn/directed/local-text.h"
#include "learn/run-network.h"
#include "model/likelihood.h"
#include "model/sample.h"
#include "study/examples.h"
#include "support/files.h"
#include "support/learning.h"

#include <math.h>

static CsDataset *
sample_multiplexer (gsize n_rows, guint64 seed)
{
  g_autoptr (CsNetwork) control = NULL;

  g_assert_true (cs_example_load (cs_example_find ("multiplexer", NULL), NULL, &control, NULL));
  return cs_network_sample (control, n_rows, seed, NULL, NULL);
}

/* In nats a case. */
static double
held_out_likelihood (const CsRun *run, const CsDataset *held_out)
{
  g_autoptr (CsNetwork) network = cs_run_network_at (run, cs_run_n_passes (run), NULL, NULL, NULL);
  g_autofree double *rows = cs_network_log_likelihoods (network, held_out, NULL, NULL);
  double sum = 0;

  for (gsize row = 0; row < held_out->n_rows; row++)
    sum += rows[row];
  return sum / (double) held_out->n_rows;
}

/* Both address bits, and then the data bit that they choose, which the output follows. */
static gboolean
is_the_rule (const CsLocalModel *model)
{
  for (guint i = 0; i < model->leaves->len; i++) {
    const CsLeaf *leaf = &g_array_index (model->leaves, CsLeaf, i);
    const CsCondition *tests = leaf->conditions;

    if (leaf->n_conditions != 3 || tests[0].var != 0 || tests[1].var != 1 ||
        tests[2].var != 2 + 2 * tests[0].state + tests[1].state ||
        leaf->probabilities[tests[2].state] < 0.7)
      return FALSE;
  }
  return model->family.child == 6 && model->family.score.parameters == 8 &&
         model->full_parameters == 64;
}

static void
test_multiplexer (void)
{
  g_autoptr (CsDataset) held_out = sample_multiplexer (2000, 0);
  int n_runs = g_test_thorough () ? 200 : 10;

  for (gsize n_rows = 100; n_rows <= 400; n_rows *= 2) {
    double with_trees = 0;
    double with_tables = 0;
    int n_recovered = 0;
    int n_better = 0;

    for (int seed = 1; seed <= n_runs; seed++) {
      g_autoptr (CsDataset) dataset = sample_multiplexer (n_rows, seed);
      g_autoptr (CsRun) trees = test_learn (dataset, "method=order-search local=tree", NULL, 1);
      g_autoptr (CsRun) tables = test_learn (dataset, "method=order-search", NULL, 1);
      g_autoptr (GPtrArray) models = cs_run_local_models (trees, NULL);
      double ours = held_out_likelihood (trees, held_out);
      double theirs = held_out_likelihood (tables, held_out);

      n_recovered += models->len > 0 && is_the_rule (models->pdata[models->len - 1]);
      n_better += ours > theirs;
      with_trees += ours / n_runs;
      with_tables += theirs / n_runs;
    }
    g_test_message (
        "%zu rows: the rule in %d of %d runs, trees ahead in %d; held out %.3f against %.3f",
        n_rows, n_recovered, n_runs, n_better, with_trees, with_tables);
    g_assert_cmpfloat (with_trees, >, with_tables + 0.03);
    g_assert_cmpint (n_recovered, >=, n_rows > 100 ? n_runs * 8 / 10 : 1);
  }
}

/* The best BIC of any tree over the parents in `open` on the rows that are `in`, by trying all. */
static double
best_tree (const CsDataset *dataset, int child, guint64 open, const gboolean *in)
{
  const CsVariable *variables = dataset->domain->variables;
  double counts[3] = { 0 };
  double best =
      -(variables[child].n_states - 1) * log ((double) dataset->n_rows) / 2 - (open ? G_LN2 : 0);

  for (gsize row = 0; row < dataset->n_rows; row++)
    counts[dataset->columns[child][row]] += in[row];
  for (int state = 0; state < 3; state++)
    if (counts[state] > 0)
      best += counts[state] * log (counts[state] / (counts[0] + counts[1] + counts[2]));

  CS_BITS_FOREACH (parent, &open, 1) {
    g_autofree gboolean *branch = g_new (gboolean, dataset->n_rows);
    double value = -log (2 * __builtin_popcountll (open));

    for (int state = 0; state < variables[parent].n_states; state++) {
      for (gsize row = 0; row < dataset->n_rows; row++)
        branch[row] = in[row] && dataset->columns[parent][row] == state;
      value += best_tree (dataset, child, open ^ 1U << parent, branch);
    }
    best = fmax (best, value);
  }
  return best;
}

static void
test_tree_is_the_best (void)
{
  guint most_leaves = 0;

  for (int seed = 0; seed < 12; seed++) {
    CsRandom random = cs_random_init (1, seed);
    g_autoptr (CsDataset) dataset = test_noise (&random, 5, 2 + seed % 2, 400);
    gboolean all[400];

    for (gsize row = 0; row < 400; row++) {
      int source = 1 + dataset->columns[seed % 4][row];

      all[row] = TRUE;
      if (cs_random_below (&random, 12) <= (guint64) seed)
        dataset->columns[4][row] = dataset->columns[source][row];
    }

    g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
    g_autoptr (CsLocalModel) model =
        cs_local_model_new (&(CsScoreRule){ CS_SCORE_BIC, 400, 5 }, CS_LOCAL_TREE, counter,
                            &(CsFamily){ 4, 4, { 0, 1, 2, 3 } });
    g_assert_cmpfloat_with_epsilon (cs_score_value (model->family.score),
                                    best_tree (dataset, 4, 0xf, all), 1e-6);
    most_leaves = MAX (most_leaves, model->leaves->len);
  }
  g_assert_cmpuint (most_leaves, >, 5);
}

/* v3 is mostly the AND of the others. */
static void
test_default_table (void)
{
  CsRandom random = cs_random_init (2, 0);
  g_autoptr (CsDataset) dataset = test_noise (&random, 4, 2, 1000);
  guint8 **columns = dataset->columns;

  for (gsize row = 0; row < dataset->n_rows; row++)
    columns[3][row] = (columns[0][row] & columns[1][row] & columns[2][row]) ^ (row % 20 == 0);

  g_autoptr (CsRun) run = test_learn (dataset, "method=order-search local=default", NULL, 1);
  g_autofree char *text = cs_local_text (run);
  g_assert_nonnull (strstr (
      text, "v3 follows from v0, v1 and v2 by 2 rules. Parameters: 2, where a full table has 8."));
  g_assert_nonnull (strstr (text, "\n  If v0 = 1, v1 = 1, v2 = 1: P(0) = 0.0"));
  g_assert_nonnull (strstr (text, "\n  Otherwise: P(0) = 0.9"));
  g_assert_nonnull (
      strstr (text, "Except when v0 = 1, v1 = 1, v2 = 1, v3 is independent of v0, v1 and v2."));
}

/* The exported network has full tables, and but for its prior the likelihood that the search saw.
 */
static void
test_expansion (void)
{
  const char *const learners[] = { "method=hill-climb local=tree",
                                   "method=hill-climb local=default", "method=k2 local=tree" };
  CsRandom random = cs_random_init (3, 0);
  g_autoptr (CsDataset) planted = test_planted (12, (int[]){ 0 }, 4000, 1, NULL, NULL);
  g_autoptr (CsDataset) dataset = test_shuffled (planted, &random);

  for (gsize i = 0; i < G_N_ELEMENTS (learners); i++) {
    g_autoptr (CsRun) run = test_learn (dataset, learners[i], NULL, 1);
    g_autoptr (CsNetwork) network =
        cs_run_network_at (run, cs_run_n_passes (run), NULL, NULL, NULL);
    g_autoptr (CsGraph) exported = cs_network_graph (network);
    g_autoptr (CsGraph) graph = cs_run_graph (run);

    g_assert_true (cs_network_is_conditional (network));
    g_assert_true (cs_graph_equal (exported, graph));
    g_assert_cmpfloat_with_epsilon (-held_out_likelihood (run, dataset),
                                    cs_run_entropy_at (run, cs_run_n_passes (run)), 1e-4);
  }
}

static void
test_picture (void)
{
  g_autoptr (CsDataset) dataset = sample_multiplexer (500, 1);
  g_autoptr (CsRun) run = test_learn (dataset, "method=order-search local=tree", NULL, 1);
  g_autoptr (GPtrArray) models = cs_run_local_models (run, NULL);
  g_autoptr (CsPicture) picture = cs_local_tree_picture (models->pdata[models->len - 1]);
  g_autofree char *description = cs_picture_describe (picture);
  CsTheme theme = cs_theme_init (CS_THEME_LIGHT);
  CsSize size = cs_picture_measure (picture, &theme);
  CsHit hit;

  g_assert_nonnull (strstr (description, "If Address1 = 0, Address2 = 1, Data1 = 1: P(0) = 0.0"));
  g_assert_true (cs_picture_probe (picture, &theme, size,
                                   (CsPoint){ size.width - 80, size.height - 20 }, &hit));
  g_assert_true (g_str_has_prefix (hit.tooltip, "If Address1 = 1, Address2 = 1, Data3 = 1: "));
  g_free (hit.tooltip);
}

static void
test_command_line (void)
{
  g_autofree char *control = test_source_path ("data/examples/multiplexer.bif");
  g_autofree char *data = test_scratch_path ("multiplexer.csv", NULL);
  g_autofree char *text = NULL;

  g_assert_cmpint (test_cli (NULL, NULL, "sample", control, "--rows", "500", "-o", data, NULL), ==,
                   0);
  g_assert_cmpint (
      test_cli (&text, NULL, "learn", data, "--method", "order-search", "--local", "tree", NULL),
      ==, 0);
  g_assert_nonnull (strstr (text, "When Address1 = 1, Output is independent of Data0 and Data1."));
  g_assert_nonnull (strstr (
      text, "When Address1 = 0, Address2 = 1, Output is independent of Data0, Data2 and Data3."));

  g_autoptr (JsonObject) object =
      test_cli_json ("learn", data, "--method", "order-search", "--local", "tree", NULL);
  JsonObject *model =
      json_array_get_object_element (json_object_get_array_member (object, "local"), 0);
  g_assert_cmpstr (json_object_get_string_member (model, "variable"), ==, "Output");
  g_assert_cmpint (json_object_get_int_member (model, "parameters"), ==, 8);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (model, "rules")), ==, 8);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (model, "independences")),
                    ==, 6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/local/multiplexer", test_multiplexer);
  g_test_add_func ("/local/tree-is-the-best", test_tree_is_the_best);
  g_test_add_func ("/local/default-table", test_default_table);
  g_test_add_func ("/local/expansion", test_expansion);
  g_test_add_func ("/local/picture", test_picture);
  g_test_add_func ("/local/command-line", test_command_line);
  return g_test_run ();
}
