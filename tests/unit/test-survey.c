/* Model averaging, mixtures of trees, and what they share with structural EM. */
#include "formats/formats.h"
#include "learn/run-json.h"
#include "learn/run-network.h"
#include "learn/survey/mixture-em.h"
#include "learn/survey/summary.h"
#include "model/cross-entropy.h"
#include "model/em/cases.h"
#include "model/gaps.h"
#include "model/query.h"
#include "model/sample.h"
#include "study/complete.h"
#include "study/study-file.h"
#include "support/datasets.h"
#include "support/files.h"
#include "support/learning.h"
#include "support/planted.h"
#include "support/small-networks.h"

#include <math.h>

#define N 5
#define N_SETS (1 << N)

static const double three_weights[] = { 0.5, 0.3, 0.2 };
static const char *const quick_methods[] = {
  "method=structural-em hidden=H restarts=2",
  "method=mcmc sweeps=40 temperatures=2",
  "method=tree-mixture restarts=0 max-components=3",
};

static int
count_seen_states (const CsDataset *dataset, int var)
{
  guint seen = 0;

  for (gsize row = 0; row < dataset->n_rows; row++)
    seen |= 1U << dataset->columns[var][row];
  return __builtin_popcount (seen);
}

/* BDeu with one imaginary case over the states that occur, as the product of each row's prediction
 * from the rows before it. */
static double
log_marginal (const CsDataset *dataset, int child, int parents)
{
  double counts[81][4] = { { 0 } };
  double line_prior = 1;
  double sum = 0;

  for (int v = 0; v < N; v++)
    line_prior /= parents >> v & 1 ? count_seen_states (dataset, v) : 1;

  double cell_prior = line_prior / count_seen_states (dataset, child);
  for (gsize row = 0; row < dataset->n_rows; row++) {
    int line = 0;

    for (int v = 0; v < N; v++)
      line = parents >> v & 1 ? 3 * line + dataset->columns[v][row] : line;
    sum += log ((counts[line][dataset->columns[child][row]]++ + cell_prior) /
                (counts[line][3]++ + line_prior));
  }
  return sum;
}

typedef struct {
  const CsKnowledge *knowledge;
  double weights[N][N_SETS]; /* prior times marginal likelihood, against that of no parents */
  int parents[N];
  double total;
  double links[N][N];
} Summation;

static void
add_dag (Summation *sum, double weight)
{
  for (int a = 0; a < N; a++)
    for (int b = 0; b < N; b++) {
      gboolean arc = sum->parents[b] >> a & 1;
      gboolean linked = arc || sum->parents[a] >> b & 1;

      if ((arc && !cs_knowledge_allows_arc (sum->knowledge, a, b)) ||
          (!linked && cs_graph_adjacent (sum->knowledge->required, a, b)))
        return;
    }
  sum->total += weight;
  for (int a = 0; a < N; a++)
    for (int b = 0; b < N; b++)
      sum->links[a][b] += (sum->parents[b] >> a | sum->parents[a] >> b) & 1 ? weight : 0;
}

/* Every ordering, with every DAG that agrees with it. */
static void
sum_dags (Summation *sum, int placed, double weight)
{
  if (placed == N_SETS - 1)
    add_dag (sum, weight);
  for (int v = 0; v < N; v++)
    for (int parents = 0; !(placed >> v & 1) && parents < N_SETS; parents++)
      if (!(parents & ~placed)) {
        sum->parents[v] = parents;
        sum_dags (sum, placed | 1 << v, weight * sum->weights[v][parents]);
      }
}

static Summation
sum_exactly (const CsDataset *dataset, const CsKnowledge *knowledge)
{
  const double n_choices[] = { 1, 4, 6, 4, 1 };
  Summation sum = { knowledge };

  for (int v = 0; v < N; v++)
    for (int parents = 0; parents < N_SETS; parents++)
      if (!(parents >> v & 1))
        sum.weights[v][parents] =
            exp (log_marginal (dataset, v, parents) - log_marginal (dataset, v, 0)) /
            n_choices[__builtin_popcount (parents)];
  sum_dags (&sum, 0, 1);
  return sum;
}

static void
test_posterior_is_exact (void)
{
  double worst = 0;
  int n_unsure = 0;

  for (guint64 seed = 0; seed < (g_test_thorough () ? 100 : 6); seed++) {
    CsRandom random = cs_random_init (seed, 0);
    int n_states[N];

    test_random_states (&random, n_states, N);

    g_autoptr (CsNetwork) truth =
        test_random_network (&random, CS_NETWORK_BAYES, n_states, N, FALSE);
    g_autoptr (CsDataset) dataset = cs_network_sample (truth, 15 << (seed % 4), seed, NULL, NULL);
    g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);
    if (seed % 3 == 2) {
      cs_graph_add_link (knowledge->required, 0, 1);
      cs_graph_add_arc (knowledge->required, 4, 2);
      cs_graph_add_arc (knowledge->forbidden, 1, 3);
    }

    Summation sum = sum_exactly (dataset, knowledge);
    g_autoptr (CsRun) run = test_learn (dataset, "method=mcmc", knowledge, 1);
    g_autoptr (CsGraph) graph = cs_run_graph (run);
    for (int a = 0; a < N; a++)
      for (int b = 0; b < N; b++) {
        double exact = sum.links[a][b] / sum.total;
        double sampled = cs_run_get_result (run)->link_probabilities[a * N + b];

        worst = MAX (worst, fabs (sampled - exact));
        n_unsure += exact > 0.1 && exact < 0.9;
        g_assert_cmpint (cs_graph_has_link (graph, a, b), ==, sampled > 0.5);
      }
    g_assert_null (cs_run_get_disagreement (run));
  }
  g_test_message ("Largest error %.4f", worst);
  g_assert_cmpfloat (worst, <, 0.02);
  g_assert_cmpint (n_unsure, >=, 10);
}

/* The chains are far too short. */
static void
test_disagreement_is_reported (void)
{
  g_autoptr (CsDataset) dataset = test_planted (20, (int[]){ 3, 3, 3, 0 }, 5000, 1, NULL, NULL);
  g_autoptr (CsRun) run = test_learn (
      dataset, "method=mcmc chains=8 sweeps=20 temperatures=1 max-parents=2 candidates=4", NULL, 1);

  g_assert_nonnull (cs_run_get_disagreement (run));
  g_assert_nonnull (strstr (cs_run_get_disagreement (run), "The chains disagree"));
  g_assert_cmpuint (cs_run_get_result (run)->series->len, ==, 8);
}

static void
test_mixture_never_loses (void)
{
  for (guint64 seed = 0; seed < 10; seed++) {
    g_autoptr (CsComponents) planted =
        test_plant_trees (6, 2 + (int) (seed % 3), three_weights, 3, seed);
    g_autoptr (CsDataset) sample = test_sample_trees (planted, 300, seed);
    g_autoptr (CsDataset) dataset = cs_dataset_distinct (sample, NULL, NULL);
    g_autoptr (CsSparseRows) rows = cs_sparse_rows_new (dataset, NULL);
    g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);
    g_autofree double *shares = g_new0 (double, 3 * dataset->n_rows);
    CsMixtureEm em = { rows, knowledge, seed % 2 ? 2 : 0 };

    for (gsize row = 0; row < dataset->n_rows; row++)
      shares[3 * row + row % 3] = dataset->weights[row];

    g_autoptr (CsMixture) mixture = cs_mixture_step (&em, shares, 3);
    for (int step = 0; step < 20; step++) {
      g_autoptr (CsMixture) before = g_steal_pointer (&mixture);

      mixture = cs_mixture_step (&em, before->shares, 3);
      g_assert_cmpfloat (cs_score_value (mixture->score), >=,
                         cs_score_value (before->score) - 1e-4);
    }
  }
}

static void
test_three_trees (void)
{
  g_autoptr (CsComponents) planted = test_plant_trees (10, 3, three_weights, 3, 1);
  g_autoptr (CsDataset) dataset = test_sample_trees (planted, 4000, 1);
  g_autoptr (CsRun) run = test_learn (dataset, "method=tree-mixture", NULL, 1);
  g_autoptr (CsGraph) links = cs_run_graph (run);
  g_autoptr (CsGraph) all = cs_graph_new (10);

  g_assert_true (test_trees_recovered (run, planted, 0.03));
  for (guint k = 0; k < 3; k++)
    for (guint v = 0; v < 10; v++) {
      const CsFactor *table = cs_network_factor (planted->networks->pdata[k], v);

      cs_graph_complete (all, table->vars, table->n_vars);
    }
  g_assert_true (cs_graph_equal (links, all));
}

/* A tree can fix the parity of each of several pairs, and a mixture has a tree for each way of
 * doing so. */
static void
test_parity (void)
{
  for (int n = 3; n <= 5; n++) {
    g_autoptr (CsDomain) domain = test_binary_domain (&"a b c d e"[10 - 2 * n]);
    double joint[32];

    for (int cell = 0; cell < 1 << n; cell++)
      joint[cell] = __builtin_parity (cell);

    g_autoptr (CsDataset) dataset = cs_dataset_from_joint (domain, joint, 8000);
    g_autoptr (CsRun) one = test_learn (dataset, "method=tree-mixture components=1", NULL, 1);
    g_autoptr (CsRun) chosen = test_learn (dataset, "method=tree-mixture", NULL, 1);
    g_assert_cmpfloat_with_epsilon (cs_run_entropy_at (one, cs_run_n_passes (one)), n * G_LN2,
                                    0.002);
    g_assert_cmpfloat_with_epsilon (cs_run_entropy_at (chosen, cs_run_n_passes (chosen)),
                                    (n - 1) * G_LN2, 0.002);
    g_assert_cmpuint (cs_run_get_result (chosen)->networks->len, ==, 1U << (n - 1) / 2);
  }
}

static void
test_mixture_inference (void)
{
  g_autoptr (CsComponents) planted = test_plant_trees (N, 2, three_weights, 3, 1);
  g_autoptr (CsNetwork) mixture = cs_network_mix (planted->networks, planted->weights, NULL);
  g_autoptr (CsNetwork) first = cs_network_ref (planted->networks->pdata[0]);
  g_autoptr (CsFactor) first_joint = test_joint (first);
  g_autoptr (CsDataset) sample = cs_network_sample (mixture, 40000, 1, NULL, NULL);
  double joint[N_SETS] = { 0 };
  double counts[N_SETS] = { 0 };
  double given[2] = { 0 };
  double divergence = 0;

  for (guint k = 0; k < 3; k++) {
    g_autoptr (CsFactor) own = test_joint (planted->networks->pdata[k]);

    for (int cell = 0; cell < N_SETS; cell++)
      joint[cell] += three_weights[k] * own->values[cell];
  }
  for (gsize row = 0; row < sample->n_rows; row++) {
    int cell = 0;

    for (int v = 0; v < N; v++)
      cell = 2 * cell + sample->columns[v][row];
    counts[cell]++;
  }
  for (int cell = 0; cell < N_SETS; cell++) {
    g_assert_cmpfloat_with_epsilon (counts[cell], 40000 * joint[cell],
                                    4 * sqrt (40000 * joint[cell]));
    given[cell & 1] += cell >> 4 ? joint[cell] : 0;
    divergence += first_joint->values[cell] * log (first_joint->values[cell] / joint[cell]);
  }

  g_autoptr (CsEvidence) evidence = cs_evidence_new ();
  g_hash_table_insert (evidence, g_strdup ("x1"), g_strdup ("1"));
  g_autoptr (CsPosterior) posterior = cs_network_query (mixture, evidence, NULL);
  g_assert_cmpfloat_with_epsilon (exp (posterior->log_probability), given[0] + given[1], 1e-12);
  g_assert_cmpfloat_with_epsilon (((const double *) posterior->marginals->pdata[N - 1])[1],
                                  given[1] / (given[0] + given[1]), 1e-12);

  g_autoptr (CsReference) reference = cs_reference_new (first);
  CsCrossEntropy cross_entropy;
  g_assert_true (cs_reference_cross_entropy (reference, mixture, NULL, &cross_entropy, NULL));
  g_assert_cmpfloat_with_epsilon (cross_entropy.value, divergence, 1e-9);
}

/* No junction tree holds the union of these trees. */
static void
test_wide_mixture (void)
{
  g_autoptr (CsComponents) planted = test_plant_trees (80, 4, three_weights, 3, 1);
  g_autoptr (CsNetwork) mixture = cs_network_mix (planted->networks, planted->weights, NULL);
  g_autofree char *path = test_scratch_path ("wide.uai", NULL);
  g_autofree char *data = test_scratch_path ("wide.csv", NULL);

  g_assert_null (cs_junction_tree_new (mixture, NULL));
  g_assert_true (cs_network_write (mixture, path, NULL, NULL));
  g_assert_cmpint (test_cli (NULL, NULL, "sample", path, "--rows", "100", "-o", data, NULL), ==, 0);

  g_autoptr (JsonObject) answer = test_cli_json ("query", path, "x80", NULL);
  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (json_object_get_object_member (answer, "probabilities"), "1"),
      0.3, 1e-9);

  g_autoptr (CsReference) reference = cs_reference_new (planted->networks->pdata[0]);
  CsCrossEntropy cross_entropy;
  g_assert_true (cs_reference_cross_entropy (reference, mixture, NULL, &cross_entropy, NULL));
  g_assert_cmpfloat_with_epsilon (cross_entropy.value, -log (three_weights[0]), 0.01);
}

static CsDataset *
small_table_with_gaps (void)
{
  g_autoptr (CsComponents) planted = test_plant_trees (6, 2, (double[]){ 0.6, 0.4 }, 2, 3);
  g_autoptr (CsDataset) sample = test_sample_trees (planted, 1500, 1);

  return cs_dataset_with_gaps (sample, 0.05, 1);
}

static char *
whole_json (const CsRun *run)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  cs_run_add_to_json (run, CS_RUN_JSON_WHOLE, NAN, json_builder_begin_object (builder));

  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (builder));
  return json_to_string (root, FALSE);
}

static void
test_study_file (void)
{
  g_autoptr (CsDataset) dataset = small_table_with_gaps ();
  g_autoptr (CsSource) source = cs_source_new_from_dataset (dataset, "gaps");
  g_autoptr (CsStudy) study = cs_study_new (source);
  g_autofree char *path = test_scratch_path ("all.cliquescope", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  for (gsize i = 0; i < G_N_ELEMENTS (quick_methods); i++)
    g_ptr_array_add (study->runs, test_learn (cs_study_dataset (study), quick_methods[i], NULL, 1));
  g_assert_true (cs_study_save (study, path, NULL, NULL));

  g_autoptr (GError) error = NULL;
  g_autoptr (CsStudy) loaded = cs_study_load (file, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (loaded->runs->len, ==, study->runs->len);
  for (guint i = 0; i < study->runs->len; i++) {
    g_autofree char *before = whole_json (study->runs->pdata[i]);
    g_autofree char *after = whole_json (loaded->runs->pdata[i]);
    g_autoptr (CsCompletion) one = cs_run_complete (study->runs->pdata[i], NULL, NULL);
    g_autoptr (CsCompletion) other = cs_run_complete (loaded->runs->pdata[i], NULL, NULL);

    g_assert_cmpstr (before, ==, after);
    g_assert_true (cs_run_has_series (loaded->runs->pdata[i]));
    test_assert_values_sound (one->dataset);
    test_assert_datasets_equal (one->dataset, other->dataset);
  }
}

static void
test_order_and_threads_do_not_matter (void)
{
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) dataset = small_table_with_gaps ();
  g_autoptr (CsDataset) shuffled = test_shuffled (dataset, &random);

  for (gsize i = 0; i < G_N_ELEMENTS (quick_methods); i++) {
    g_autoptr (CsRun) one = test_learn (dataset, quick_methods[i], NULL, 1);
    g_autoptr (CsRun) other = test_learn (shuffled, quick_methods[i], NULL, 3);

    g_assert_cmpint (cs_run_n_passes (one), ==, cs_run_n_passes (other));
    for (int position = 0; position <= cs_run_n_passes (one); position++)
      g_assert_cmpfloat_with_epsilon (cs_run_entropy_at (one, position),
                                      cs_run_entropy_at (other, position), 1e-12);
  }
}

static void
test_knowledge (void)
{
  g_autoptr (CsDataset) dataset = small_table_with_gaps ();

  for (gsize i = 0; i < G_N_ELEMENTS (quick_methods); i++) {
    g_autoptr (CsRun) unbound = test_learn (dataset, quick_methods[i], NULL, 1);
    g_autoptr (CsGraph) found = cs_run_graph (unbound);
    g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);

    for (int v = 1; v < 6; v++)
      if (cs_graph_adjacent (found, 0, v) || knowledge->required->n_edges > 0)
        cs_graph_add_link (knowledge->forbidden, 0, v);
      else
        cs_graph_add_link (knowledge->required, 0, v);

    g_autoptr (CsRun) run = test_learn (dataset, quick_methods[i], knowledge, 1);
    g_autoptr (CsGraph) graph = cs_run_graph (run);
    for (int v = 1; v < 6; v++)
      g_assert_cmpint (cs_graph_adjacent (graph, 0, v), ==,
                       cs_graph_adjacent (knowledge->required, 0, v));
  }
}

static void
assert_usable (const CsRun *run)
{
  g_autoptr (CsNetwork) network = cs_run_network_at (run, cs_run_n_passes (run), NULL, NULL, NULL);
  g_autoptr (CsDataset) sample = cs_network_sample (network, 10, 1, NULL, NULL);
  g_autoptr (CsCompletion) completion = cs_run_complete (run, NULL, NULL);
  g_autofree char *text = whole_json (run);
  g_autoptr (JsonNode) node = json_from_string (text, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsRun) copy = cs_run_from_json (node, cs_run_get_dataset (run), &error);

  g_assert_no_error (error);
  test_assert_values_sound (sample);
  test_assert_values_sound (completion->dataset);
}

/* One row or variable, constant columns, columns that are wholly missing, and rows of no weight. */
static void
test_odd_tables (void)
{
  for (guint64 seed = 0; seed < 24; seed++) {
    CsRandom random = cs_random_init (seed, 0);
    gsize n_rows = 1 + seed % 4 * 3;
    g_autoptr (CsDataset) noise =
        test_noise (&random, 1 + (int) (seed % 3), 1 + (int) (seed / 3 % 3), n_rows);
    g_autoptr (CsDataset) dataset = cs_dataset_with_gaps (noise, (double) (seed % 5) / 4, seed);

    if (seed % 2) {
      guint32 *weights = g_new (guint32, n_rows);

      for (gsize row = 0; row < n_rows; row++)
        weights[row] = row % 2 ? 0 : 1 + cs_random_below (&random, seed < 12 ? 3 : 200000000);
      cs_dataset_take_weights (dataset, weights);
    }
    for (gsize i = 0; i < G_N_ELEMENTS (quick_methods); i++) {
      g_autoptr (CsRun) run = test_learn (dataset, quick_methods[i], NULL, 1);

      g_assert_true (isfinite (cs_run_entropy_at (run, cs_run_n_passes (run))));
      assert_usable (run);
    }
  }
}

typedef struct {
  CsRun *run;
  CsJob *job;
} Search;

static gpointer
execute (gpointer data)
{
  const Search *search = data;

  cs_run_execute (search->run, search->job);
  return NULL;
}

static void
test_stopping (void)
{
  const char *const endless[] = { "method=structural-em hidden=H restarts=1000",
                                  "method=mcmc sweeps=10000000",
                                  "method=tree-mixture restarts=1000" };
  g_autoptr (CsDataset) dataset = small_table_with_gaps ();

  for (gsize i = 0; i < 4 * G_N_ELEMENTS (endless); i++) {
    g_autoptr (CsSettings) settings = test_settings (endless[i / 4]);
    g_autoptr (CsRun) run = cs_run_new (settings, dataset, NULL, NULL);
    g_autoptr (CsJob) job = cs_job_new (2);
    Search search = { run, job };

    if (i % 4 == 0)
      cs_job_stop (job);

    GThread *thread = g_thread_new ("search", execute, &search);
    while (i % 4 > 1 && cs_job_get_progress (job).done == 0)
      g_usleep (100);
    g_usleep (i % 4 == 3 ? 30000 : 0);
    cs_job_stop (job);
    g_thread_join (thread);
    g_assert_cmpint (cs_run_get_result (run)->stop, ==, CS_STOP_INTERRUPTED);
    assert_usable (run);
  }
}

static void
test_command_line (void)
{
  g_autofree char *data = test_scratch_path ("trees.csv", NULL);
  g_autofree char *summary = NULL;

  g_assert_cmpint (test_cli (NULL, NULL, "example", "three-trees", "-o", data, NULL), ==, 0);
  g_assert_cmpint (test_cli (NULL, NULL, "example", "none", "-o", data, NULL), ==, 2);

  g_autoptr (JsonObject) report =
      test_cli_json ("learn", data, "--method", "tree-mixture", "--components", "3", NULL);
  JsonArray *components = json_object_get_array_member (report, "components");
  for (guint k = 0; k < 3; k++) {
    JsonObject *tree = json_array_get_object_element (components, k);

    g_assert_cmpfloat_with_epsilon (json_object_get_double_member (tree, "weight"),
                                    three_weights[k], 0.02);
    g_assert_cmpuint (json_array_get_length (json_object_get_array_member (tree, "links")), ==, 7);
  }
  g_assert_cmpint (test_cli (NULL, NULL, "example", "few-cases", "-o", data, NULL), ==, 0);
  g_assert_cmpint (test_cli (&summary, NULL, "learn", data, "--method", "mcmc", NULL), ==, 0);
  g_assert_nonnull (strstr (summary, "  Flu – Fever\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/survey/posterior-is-exact", test_posterior_is_exact);
  g_test_add_func ("/survey/disagreement-is-reported", test_disagreement_is_reported);
  g_test_add_func ("/survey/mixture-never-loses", test_mixture_never_loses);
  g_test_add_func ("/survey/three-trees", test_three_trees);
  g_test_add_func ("/survey/parity", test_parity);
  g_test_add_func ("/survey/mixture-inference", test_mixture_inference);
  g_test_add_func ("/survey/wide-mixture", test_wide_mixture);
  g_test_add_func ("/survey/study-file", test_study_file);
  g_test_add_func ("/survey/order-and-threads-do-not-matter", test_order_and_threads_do_not_matter);
  g_test_add_func ("/survey/knowledge", test_knowledge);
  g_test_add_func ("/survey/odd-tables", test_odd_tables);
  g_test_add_func ("/survey/stopping", test_stopping);
  g_test_add_func ("/survey/command-line", test_command_line);
  return g_test_run ();
}
