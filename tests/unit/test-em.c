/* EM for tables and structures, against sums over the whole joint table. */
#include "formats/formats.h"
#include "learn/run-network.h"
#include "learn/survey/m-step.h"
#include "learn/validation.h"
#include "model/compare.h"
#include "model/em/refit.h"
#include "model/fit.h"
#include "model/gaps.h"
#include "model/query.h"
#include "model/sample.h"
#include "study/examples.h"
#include "support/files.h"
#include "support/learning.h"
#include "support/small-networks.h"

#include <math.h>

#define N 6

/* A sample with gaps, whose last variable may be hidden, and an unrelated network to start from. */
typedef struct {
  CsDataset *dataset;
  CsCounter *counter;
  CsCases *cases;
  CsNetwork *start;
} Problem;

static Problem
problem_init (guint64 seed, gsize n_rows)
{
  CsRandom random = cs_random_init (seed, 0);
  int n_states[N];

  test_random_states (&random, n_states, N);

  g_autoptr (CsNetwork) truth = test_random_network (&random, CS_NETWORK_BAYES, n_states, N, FALSE);
  truth->domain->variables[N - 1].hidden = seed % 2 == 1;

  g_autoptr (CsDataset) sample = cs_network_sample (truth, n_rows, seed, NULL, NULL);
  Problem problem = { cs_dataset_with_gaps (sample, 0.1 + 0.1 * (double) (seed % 5), seed) };
  problem.counter = cs_counter_new (problem.dataset, NULL);
  problem.cases = cs_cases_new (problem.counter, truth->domain, NULL);
  problem.start = test_random_network (&random, CS_NETWORK_BAYES, n_states, N, FALSE);
  return problem;
}

static void
problem_clear (Problem *problem)
{
  cs_network_unref (problem->start);
  cs_cases_free (problem->cases);
  cs_counter_free (problem->counter);
  cs_dataset_unref (problem->dataset);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Problem, problem_clear)

/* The cells of `joint` that agree with the row; the rest are 0. Caller frees. */
static CsFactor *
observe (const CsFactor *joint, const CsDomain *domain, const CsDataset *dataset, gsize row,
         double *total)
{
  CsFactor *agreeing = cs_factor_copy (joint);
  int states[N];

  *total = 0;
  for (gsize cell = 0; cell < joint->n_cells; cell++) {
    test_cell_states (joint, domain, cell, states);
    for (int v = 0; v < dataset->domain->n_variables; v++)
      if (dataset->columns[v][row] != states[v] &&
          dataset->columns[v][row] != dataset->domain->variables[v].missing)
        agreeing->values[cell] = 0;
    *total += agreeing->values[cell];
  }
  return agreeing;
}

/* The expected counts over all the variables. Caller frees. */
static CsFactor *
expect_naively (const CsNetwork *network, const CsDataset *dataset, double *log_likelihood)
{
  g_autoptr (CsFactor) joint = test_joint (network);
  CsFactor *counts = cs_factor_new (network->domain, joint->vars, joint->n_vars, NULL);

  *log_likelihood = 0;
  for (gsize row = 0; row < dataset->n_rows; row++) {
    double total;
    g_autoptr (CsFactor) agreeing = observe (joint, network->domain, dataset, row, &total);

    *log_likelihood += log (total);
    for (gsize cell = 0; cell < joint->n_cells; cell++)
      counts->values[cell] += agreeing->values[cell] / total;
  }
  return counts;
}

/* Takes the mean over `n_seeds`. */
static void
assert_counts (const CsEstimate *estimate, const CsFactor *all, int most_vars, int n_seeds,
               double tolerance)
{
  CsRandom random = cs_random_init (all->n_cells, 0);
  int vars[N] = { 0, 1, 2, 3, 4, 5 };

  for (int n_vars = 1; n_vars <= most_vars; n_vars++) {
    cs_random_shuffle (&random, vars, N);

    g_autoptr (CsFactor) errors = cs_factor_marginal (all, estimate->network->domain, vars, n_vars);
    g_autofree double *counts = g_new (double, errors->n_cells);
    for (int seed = 0; seed < n_seeds; seed++) {
      g_autoptr (CsExpectation) expectation = cs_expectation_new (estimate, seed, NULL);

      cs_expectation_count (expectation, vars, n_vars, counts);
      for (gsize cell = 0; cell < errors->n_cells; cell++)
        errors->values[cell] -= counts[cell] / n_seeds;
    }
    for (gsize cell = 0; cell < errors->n_cells; cell++)
      g_assert_cmpfloat (fabs (errors->values[cell]), <, tolerance);
  }
}

static void
test_expected_counts (void)
{
  for (guint64 seed = 0; seed < 10; seed++) {
    g_auto (Problem) problem = problem_init (seed, 80);
    g_autoptr (CsEstimate) estimate = cs_em (problem.cases, problem.start, 0, 1, NULL);
    double log_likelihood;
    g_autoptr (CsFactor) all = expect_naively (problem.start, problem.dataset, &log_likelihood);

    g_assert_cmpfloat_with_epsilon (estimate->score.fit, log_likelihood, 1e-8);
    assert_counts (estimate, all, N, 1, 1e-9);

    /* The same blocks, as if they were too large to list, and then too wide for a tree. */
    estimate->blocks->table_limit = 3;
    estimate->blocks->large_method = CS_SOLVE_TREE;
    assert_counts (estimate, all, 1, 1, 1e-9);
    assert_counts (estimate, all, 3, 16, 0.7);
    estimate->blocks->large_method = CS_SOLVE_SAMPLE;
    assert_counts (estimate, all, 3, 16, 0.7);
  }
}

static double
score_after (const Problem *problem, CsNetwork *network, int n_steps)
{
  g_autoptr (CsEstimate) estimate = cs_em (problem->cases, network, n_steps, 1, NULL);

  return cs_score_value (estimate->score);
}

static void
test_tables_never_lose (void)
{
  for (guint64 seed = 0; seed < 20; seed++) {
    g_auto (Problem) problem = problem_init (seed, 150);
    double first = score_after (&problem, problem.start, 0);
    double before = first;

    for (int round = 0; round < 10; round++) {
      double after = score_after (&problem, problem.start, 1 + round % 4);

      g_assert_cmpfloat (after, >=, before - 1e-7);
      before = after;
    }
    g_assert_cmpfloat (before, >, first + 1);
  }
}

/* The bare step, without the learner's guard against sampled counts. */
static void
test_structures_never_lose (void)
{
  int n_changes = 0;

  for (guint64 seed = 0; seed < 20; seed++) {
    g_auto (Problem) problem = problem_init (seed, 300);
    g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (problem.cases->domain);
    g_autoptr (CsEstimate) current = cs_em (problem.cases, problem.start, 0, 1, NULL);

    for (int round = 0; round < 4; round++) {
      g_autoptr (CsEstimate) before = g_steal_pointer (&current);
      g_autoptr (CsExpectation) expectation = cs_expectation_new (before, 1, NULL);
      g_autoptr (CsGraph) dag = cs_graph_copy (before->blocks->dag);

      cs_maximise_structure (expectation, problem.cases, &(CsProposal){ knowledge, N, 1, seed },
                             dag, NULL);

      g_autoptr (CsNetwork) network = cs_expectation_fit (expectation, dag, NULL);
      current = cs_em (problem.cases, network, 0, 1, NULL);
      g_assert_cmpfloat (cs_score_value (current->score), >=,
                         cs_score_value (before->score) - 1e-7);
      n_changes += !cs_graph_equal (dag, before->blocks->dag);
    }
  }
  g_assert_cmpint (n_changes, >=, 20);
}

static void
test_completion_is_most_probable (void)
{
  for (guint64 seed = 0; seed < 6; seed++) {
    g_auto (Problem) problem = problem_init (2 * seed, 60);
    g_autoptr (CsCompletion) completion =
        cs_dataset_complete (problem.dataset, problem.start, NULL, NULL);
    g_autoptr (CsFactor) joint = test_joint (problem.start);
    guint64 n_missing = 0;

    for (gsize row = 0; row < problem.dataset->n_rows; row++) {
      double total;
      g_autoptr (CsFactor) agreeing =
          observe (joint, problem.start->domain, problem.dataset, row, &total);
      int states[N];

      for (int v = 0; v < N; v++) {
        states[v] = completion->dataset->columns[v][row];
        n_missing += states[v] != problem.dataset->columns[v][row];
      }

      double chosen = agreeing->values[test_cell_of (joint, problem.start->domain, states)];
      for (gsize cell = 0; cell < joint->n_cells; cell++)
        g_assert_cmpfloat (agreeing->values[cell], <=, chosen * (1 + 1e-9));
    }
    g_assert_cmpuint (completion->n_values, ==, n_missing);
  }
}

/* b is missing mostly where a is 1, so the rows that have it put P(b = 1) at 0.26, not 0.5. */
static void
test_policy (void)
{
  g_autofree char *data = test_scratch_path (
      "skewed.csv", "a,b,Freq\n0,0,4000\n0,1,1000\n1,0,100\n1,1,400\n1,?,4500\n");
  g_autofree char *network = test_scratch_path ("skewed.bif", NULL);
  const char *const methods[] = { "lookahead", "hill-climb", "mcmc", "structural-em",
                                  "tree-mixture" };

  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++) {
    g_assert_cmpint (test_cli (NULL, NULL, "learn", data, "--method", methods[i],
                               "--estimate-missing", "-o", network, NULL),
                     ==, 0);

    g_autoptr (JsonObject) answer = test_cli_json ("query", network, "b", NULL);
    JsonObject *probabilities = json_object_get_object_member (answer, "probabilities");
    g_assert_cmpuint (json_object_get_size (probabilities), ==, 2);
    g_assert_cmpfloat_with_epsilon (json_object_get_double_member (probabilities, "1"), 0.5, 0.01);
  }
}

static void
test_complete_command (void)
{
  g_autoptr (GString) text = g_string_new ("id,a,b\n");
  g_autoptr (GString) wanted = g_string_new (text->str);

  for (int row = 0; row < 60; row++) {
    const char *a = row % 2 ? "hot" : "cold";
    const char *b = row % 2 ? "dry" : "wet";

    g_string_append_printf (text, "r%d,%s,%s\n", row, row % 9 == 0 ? "NA" : a,
                            row % 9 == 4 ? "" : b);
    g_string_append_printf (wanted, "r%d,%s,%s\n", row, a, b);
  }

  g_autofree char *data = test_scratch_path ("gaps.csv", text->str);
  g_autofree char *output = test_scratch_path ("filled.csv", NULL);
  const char *const methods[] = { "structural-em", "lookahead", "mcmc" };
  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++) {
    g_autoptr (JsonObject) report =
        test_cli_json ("complete", data, "--method", methods[i], "-o", output, NULL);
    g_autofree char *filled = NULL;

    g_assert_cmpint (json_object_get_int_member (report, "filled_values"), ==, 14);
    g_assert_true (g_file_get_contents (output, &filled, NULL, NULL));
    g_assert_cmpstr (filled, ==, wanted->str);
  }
  g_assert_cmpint (test_cli (NULL, NULL, "complete", data, NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, NULL, "complete", data, "--hidden", "a", "-o", output, NULL), ==,
                   2);
}

static void
test_alarm (void)
{
  g_autofree char *path = test_corpus_path ("networks/alarm.bif");

  if (!path)
    return;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CsNetwork) alarm = cs_network_read (file, NULL, NULL);
  g_autoptr (CsDataset) sample = cs_network_sample (alarm, 5000, 1, NULL, NULL);
  g_autoptr (CsDataset) dataset = cs_dataset_with_gaps (sample, 0.1, 1);
  g_autoptr (CsRun) run = test_learn (dataset, "method=structural-em restarts=0", NULL, 1);
  g_autoptr (CsGraph) learned = cs_run_graph (run);
  g_autoptr (CsGraph) truth = cs_network_graph (alarm);
  g_autoptr (CsComparison) comparison =
      cs_compare_graphs (learned, dataset->domain, truth, alarm->domain, TRUE);

  g_assert_cmpint (comparison->distance, <=, 20);
  g_assert_cmpuint (cs_run_get_result (run)->notices->len, ==, 0);
}

static double
held_out_fit (CsDataset *dataset, const char *options)
{
  g_autoptr (CsSettings) settings = test_settings (options);
  CsValidation validation;

  g_assert_true (cs_validate (settings, dataset, NULL, 2, 1, NULL, &validation, NULL));
  return validation.mean;
}

static void
test_hidden_cause (void)
{
  g_autoptr (CsStudy) study = cs_example_study (cs_example_find ("hidden-cause", NULL), NULL);
  CsDataset *dataset = cs_study_dataset (study);
  g_autoptr (CsRun) run = cs_learn (study->settings, dataset, NULL, NULL, NULL);
  g_autoptr (CsGraph) learned = cs_run_graph (run);
  g_autoptr (CsGraph) truth = test_graph_of (
      cs_run_get_start (run)->domain,
      "Cause>Fever Cause>Cough Cause>Aches Cause>Fatigue Smoker>Cough Aches>Aspirin Fever>Absent");

  g_assert_true (cs_graph_equal (learned, truth));
  g_assert_cmpfloat (held_out_fit (dataset, "method=structural-em hidden=Cause restarts=2"), >,
                     held_out_fit (dataset, "method=structural-em restarts=2") + 0.005);
}

static void
test_no_cause_is_invented (void)
{
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) noise = test_noise (&random, 6, 2, 1000);
  g_autoptr (CsRun) run = test_learn (noise, "method=structural-em hidden=H", NULL, 1);
  g_autoptr (CsGraph) learned = cs_run_graph (run);

  g_assert_cmpint (learned->n_edges, ==, 0);
  g_assert_nonnull (strstr (cs_run_get_result (run)->notices->pdata[0], "no effects"));
}

static void
test_hidden_group_with_gaps (void)
{
  g_autoptr (GArray) planted = NULL;
  g_autoptr (CsDataset) sample = test_planted (20, (int[]){ 3, 0 }, 3000, 1, NULL, &planted);
  g_autoptr (CsDataset) dataset = cs_dataset_with_gaps (sample, 0.1, 1);
  g_autoptr (CsRun) run = test_learn (dataset, "method=structural-em restarts=0", NULL, 1);
  g_autoptr (CsGraph) moral = cs_network_moral_graph (cs_run_get_result (run)->networks->pdata[0]);

  g_assert_true (cs_graph_is_complete (moral, g_array_index (planted, CsNodes, 0).nodes, 3));
}

/* Some rows are blank, and the required arcs make a grid that is `side` wide. */
static char *
notice_for_grid (int side, int n_states)
{
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) noise = test_noise (&random, side * side, n_states, 40);
  g_autoptr (CsDataset) dataset = cs_dataset_with_gaps (noise, 0.05, 1);
  g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);

  for (int v = 0; v < side * side; v++) {
    dataset->columns[v][0] = n_states;
    if (v % side > 0)
      cs_graph_add_arc (knowledge->required, v - 1, v);
    if (v >= side)
      cs_graph_add_arc (knowledge->required, v - side, v);
  }

  g_autoptr (CsRun) run = test_learn (
      dataset, "method=structural-em restarts=0 iterations=1 depth=1 max-parents=2", knowledge, 1);
  g_assert_true (isfinite (cs_run_entropy_at (run, cs_run_n_passes (run))));
  g_assert_cmpuint (cs_run_get_result (run)->notices->len, ==, 1);
  return g_strdup (cs_run_get_result (run)->notices->pdata[0]);
}

static void
test_sampling_is_labelled (void)
{
  g_autofree char *narrow = notice_for_grid (5, 2);
  g_autofree char *wide = notice_for_grid (6, 6);

  g_assert_nonnull (strstr (narrow, "the score are exact"));
  g_assert_nonnull (strstr (wide, "the score is an estimate"));
}

static void
test_declarations (void)
{
  const char *const bad[] = { "v0", "H,H", "H=1", "H=33", "H=x", "=2", "2", "H:3" };
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) noise = test_noise (&random, 2, 2, 10);
  g_autoptr (CsSettings) settings = test_settings ("method=structural-em");

  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++) {
    g_autoptr (GError) error = NULL;

    cs_settings_set (settings, "hidden", bad[i], NULL);
    g_assert_null (cs_run_new (settings, noise, NULL, &error));
    g_assert_nonnull (error);
  }
  cs_settings_set (settings, "hidden", " Two words = 3 , B,", NULL);

  g_autoptr (CsRun) run = cs_learn (settings, noise, NULL, NULL, NULL);
  const CsDomain *domain = cs_run_get_start (run)->domain;
  g_assert_cmpint (domain->n_variables, ==, 4);
  g_assert_cmpint (domain->variables[cs_domain_find (domain, "Two words")].n_states, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/em/expected-counts", test_expected_counts);
  g_test_add_func ("/em/tables-never-lose", test_tables_never_lose);
  g_test_add_func ("/em/structures-never-lose", test_structures_never_lose);
  g_test_add_func ("/em/completion-is-most-probable", test_completion_is_most_probable);
  g_test_add_func ("/em/policy", test_policy);
  g_test_add_func ("/em/complete-command", test_complete_command);
  g_test_add_func ("/em/alarm", test_alarm);
  g_test_add_func ("/em/hidden-cause", test_hidden_cause);
  g_test_add_func ("/em/no-cause-is-invented", test_no_cause_is_invented);
  g_test_add_func ("/em/hidden-group-with-gaps", test_hidden_group_with_gaps);
  g_test_add_func ("/em/sampling-is-labelled", test_sampling_is_labelled);
  g_test_add_func ("/em/declarations", test_declarations);
  return g_test_run ();
}
