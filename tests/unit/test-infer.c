#include "base/error.h"
#include "base/json.h"
#include "formats/formats.h"
#include "model/fit.h"
#include "model/infer.h"
#include "model/likelihood.h"
#include "model/network-json.h"
#include "model/query.h"
#include "model/sample.h"
#include "support/files.h"
#include "support/small-networks.h"

#include <math.h>

#define N 7

static CsNetwork *
nth_network (int seed, CsRandom *random)
{
  int n_states[N];

  *random = cs_random_init (seed, 0);
  test_random_states (random, n_states, N);
  return test_random_network (random, seed % 2 ? CS_NETWORK_MARKOV : CS_NETWORK_BAYES, n_states,
                              1 + seed % N, seed % 3 == 0);
}

/* Zeroes the cells that disagree with the evidence, and returns what is left. */
static double
restrict_joint (CsFactor *joint, const CsDomain *domain, const int *evidence)
{
  double total = 0;
  int states[N];

  for (gsize cell = 0; cell < joint->n_cells; cell++) {
    test_cell_states (joint, domain, cell, states);
    for (int v = 0; v < domain->n_variables; v++)
      if (evidence[v] >= 0 && evidence[v] != states[v])
        joint->values[cell] = 0;
    total += joint->values[cell];
  }
  return total;
}

static void
assert_posterior (const CsFactor *table, const CsFactor *joint, const CsDomain *domain,
                  double total)
{
  g_autofree double *expected = g_new0 (double, table->n_cells);
  int states[N];

  for (gsize cell = 0; cell < joint->n_cells; cell++) {
    test_cell_states (joint, domain, cell, states);
    expected[test_cell_of (table, domain, states)] += joint->values[cell] / total;
  }
  for (gsize cell = 0; cell < table->n_cells; cell++)
    g_assert_cmpfloat_with_epsilon (table->values[cell], expected[cell], 1e-12);
}

static void
check_evidence (CsNetwork *network, CsInference *inference, const int *evidence, CsRandom *random)
{
  const CsDomain *domain = network->domain;
  g_autoptr (CsFactor) joint = test_joint (network);
  double total = restrict_joint (joint, domain, evidence);
  int vars[N];
  int n_open = 0;

  g_assert_cmpfloat_with_epsilon (exp (cs_inference_run (inference, evidence)), total, 1e-12);
  if (total == 0) {
    g_assert_false (cs_inference_most_probable (inference, evidence, vars));
    return;
  }
  for (int v = 0; v < domain->n_variables; v++) {
    const CsFactor *factor = cs_network_factor (network, v);
    g_autoptr (CsFactor) marginal = cs_factor_new (domain, &v, 1, NULL);
    g_autoptr (CsFactor) family = cs_factor_new (domain, factor->vars, factor->n_vars, NULL);

    cs_inference_marginal (inference, v, marginal->values);
    assert_posterior (marginal, joint, domain, total);
    cs_inference_add_family (inference, v, 2, family->values);
    assert_posterior (family, joint, domain, total / 2);
    if (evidence[v] < 0)
      vars[n_open++] = v;
  }
  cs_random_shuffle (random, vars, n_open);
  for (int n = 0; n <= MIN (n_open, 4); n++) {
    g_autoptr (CsFactor) table = cs_inference_joint (inference, vars, n, NULL);

    assert_posterior (table, joint, domain, total);
  }

  g_assert_true (cs_inference_most_probable (inference, evidence, vars));
  double best = joint->values[test_cell_of (joint, domain, vars)];
  for (gsize cell = 0; cell < joint->n_cells; cell++)
    g_assert_cmpfloat (joint->values[cell], <=, best * (1 + 1e-12));
}

static void
test_brute_force (void)
{
  for (int seed = 0; seed < 126; seed++) {
    CsRandom random;
    g_autoptr (CsNetwork) network = nth_network (seed, &random);
    g_autoptr (CsJunctionTree) tree = cs_junction_tree_new (network, NULL);
    g_autoptr (CsInference) inference = cs_inference_new (tree);

    for (guint share = 0; share <= 4; share++) {
      int evidence[N];

      for (int v = 0; v < network->domain->n_variables; v++)
        evidence[v] =
            cs_random_below (&random, 4) < share ? (int) cs_random_below (&random, 2) : -1;
      check_evidence (network, inference, evidence, &random);
    }

    g_autoptr (CsNetwork) bayes = cs_network_to_bayes (network, NULL);
    g_autoptr (CsFactor) before = test_joint (network);
    g_autoptr (CsFactor) after = test_joint (bayes);
    g_assert_true (cs_network_is_conditional (bayes));
    assert_posterior (after, before, network->domain, 1);
  }
}

/* No cell is more than five standard deviations out, and an impossible one is never drawn. */
static void
assert_frequencies (const double *counts, const CsFactor *joint, double total, int n)
{
  for (gsize cell = 0; cell < joint->n_cells; cell++) {
    double expected = n * joint->values[cell] / total;

    g_assert_cmpfloat (fabs (counts[cell] - expected), <=, expected ? 5 * sqrt (expected) + 3 : 0);
  }
}

static void
test_sample (void)
{
  const int n = 20000;
  g_autoptr (CsJob) job = cs_job_new (3);

  for (int seed = 0; seed < 12; seed++) {
    CsRandom random;
    g_autoptr (CsNetwork) network = nth_network (seed, &random);
    g_autoptr (CsFactor) joint = test_joint (network);
    g_autoptr (CsDataset) sample = cs_network_sample (network, n, 5, job, NULL);
    g_autoptr (CsDataset) start = cs_network_sample (network, 4097, 5, NULL, NULL);
    g_autofree double *counts = g_new0 (double, joint->n_cells);
    g_autofree double *logs = cs_network_log_likelihoods (network, start, NULL, NULL);
    int states[N];

    for (int row = 0; row < n; row++) {
      for (int v = 0; v < joint->n_vars; v++)
        states[v] = sample->columns[v][row];

      gsize cell = test_cell_of (joint, network->domain, states);
      counts[cell]++;
      if (row < 100)
        g_assert_cmpfloat_with_epsilon (logs[row], log (joint->values[cell]), 1e-10);
    }
    assert_frequencies (counts, joint, 1, n);
    for (int v = 0; v < joint->n_vars; v++)
      g_assert_cmpmem (sample->columns[v], start->n_rows, start->columns[v], start->n_rows);
  }
}

static void
test_draw (void)
{
  const int evidence[N] = { -1, 0, -1, -1, 0, -1, -1 };

  for (int seed = 5; seed < 28; seed += N) {
    CsRandom random;
    g_autoptr (CsNetwork) network = nth_network (seed, &random);
    g_autoptr (CsFactor) joint = test_joint (network);
    g_autoptr (CsJunctionTree) tree = cs_junction_tree_new (network, NULL);
    g_autoptr (CsInference) inference = cs_inference_new (tree);
    g_autofree double *counts = g_new0 (double, joint->n_cells);
    double total = restrict_joint (joint, network->domain, evidence);
    int states[N];

    cs_inference_run (inference, evidence);
    for (int i = 0; i < 20000; i++) {
      cs_inference_draw (inference, &random, states);
      counts[test_cell_of (joint, network->domain, states)]++;
    }
    assert_frequencies (counts, joint, total, 20000);
  }
}

static CsNetwork *
pairwise_network (int n, gboolean complete)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();
  CsNetwork *network = cs_network_new (CS_NETWORK_MARKOV, NULL, domain);

  for (int v = 0; v < n; v++) {
    g_autofree char *name = g_strdup_printf ("v%d", v);

    cs_domain_add_numbered (domain, name, 2);
    for (int u = 0; u < (complete ? v : MIN (v, 1)); u++) {
      CsFactor *factor = cs_factor_new (domain, (int[]){ u, v }, 2, NULL);

      memcpy (factor->values, (double[]){ 0.1, 0.9, 0.9, 0.1 }, 4 * sizeof (double));
      g_ptr_array_add (network->factors, factor);
    }
  }
  return network;
}

static void
test_long_product (void)
{
  g_autoptr (CsNetwork) star = pairwise_network (1001, FALSE);
  g_autoptr (CsJunctionTree) tree = cs_junction_tree_new (star, NULL);
  g_autoptr (CsInference) inference = cs_inference_new (tree);
  int evidence[1001] = { CS_UNOBSERVED };
  double centre[2];

  for (int v = 1; v < 1001; v++)
    evidence[v] = v % 2;
  g_assert_cmpfloat_with_epsilon (cs_inference_run (inference, evidence), 500 * log (0.09), 1e-8);
  cs_inference_marginal (inference, 0, centre);
  g_assert_cmpfloat_with_epsilon (centre[0], 0.5, 1e-9);
}

static void
test_too_wide (void)
{
  g_autoptr (CsNetwork) network = pairwise_network (40, TRUE);
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_junction_tree_new (network, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_LIMIT);
}

static void
test_fit (void)
{
  g_autoptr (CsDomain) domain = test_binary_domain ("a b c d");
  double table[16];

  for (int cell = 0; cell < 16; cell++)
    table[cell] = cell;

  g_autoptr (CsDataset) dataset = cs_dataset_from_joint (domain, table, 120);
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  g_autoptr (CsGraph) arc = test_graph_of (domain, "a>b");
  g_autoptr (CsNetwork) smoothed = cs_network_fit (counter, arc, 4, NULL);
  /* The cells with a = 0 hold 0 to 7 cases, and those with b = 0 too hold 0 to 3. */
  g_assert_cmpfloat_with_epsilon (cs_network_factor (smoothed, 1)->values[0], (6 + 1.0) / (28 + 2),
                                  1e-15);

  /* However the cycle is triangulated, the table of each of its links is kept. */
  g_autoptr (CsGraph) cycle = test_graph_of (domain, "a-b b-c c-d a-d");
  g_autoptr (CsNetwork) fitted = cs_network_fit (counter, cycle, 0, NULL);
  g_autoptr (CsFactor) joint = test_joint (fitted);
  for (int v = 0; v < 4; v++) {
    g_autoptr (CsFactor) pair = cs_factor_marginal (joint, domain, (int[]){ v, (v + 1) % 4 }, 2);

    assert_posterior (pair, &(CsFactor){ 4, joint->vars, 16, table }, domain, 120);
  }
}

static char *
json_text (const CsNetwork *network)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  cs_network_to_json (network, builder, NULL);

  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  return json_to_string (root, FALSE);
}

static void
test_json (void)
{
  for (int seed = 0; seed < 8; seed++) {
    CsRandom random;
    g_autoptr (CsNetwork) network = nth_network (seed, &random);

    network->domain->variables[0].hidden = seed % 2;
    network->domain->variables[0].missing = seed % 3 - 1;
    if (network->kind == CS_NETWORK_MARKOV)
      cs_network_factor (network, 0)->values[1] = 1e-300;

    g_autofree char *text = json_text (network);
    g_autoptr (JsonNode) node = json_from_string (text, NULL);
    g_autoptr (CsNetwork) copy = cs_network_from_json (node, NULL);
    g_autofree char *again = json_text (copy);
    g_assert_cmpstr (again, ==, text);
    for (guint f = 0; f < network->factors->len; f++) {
      gsize size = cs_network_factor (network, f)->n_cells * sizeof (double);

      g_assert_cmpmem (cs_network_factor (copy, f)->values, size,
                       cs_network_factor (network, f)->values, size);
    }
  }
}

static void
test_damaged_json (void)
{
  const char *sound = "{'kind':'bayes','variables':["
                      "{'name':'a','states':['x','y'],'missing':-1,'hidden':false},"
                      "{'name':'b','states':['z'],'missing':0,'hidden':true}],'factors':["
                      "{'variables':[0],'values':'0.5 0.5'},{'variables':[0,1],'values':'1 1'}]}";
  const char *const damage[][2] = {
    { "bayes", "other" }, { "'b'", "'a'" },       { "'y'", "'x'" },    { "'y'", "7" },
    { ":0,", ":1," },     { "true", "1" },        { "[0]", "[1,0]" },  { "[0,1]", "[1,1]" },
    { "[0,1]", "[0,2]" }, { "0.5", "0.6" },       { "1 1", "1 1 1" },  { "0.5 0.5", "2 -1" },
    { "0.5", "nan" },     { "factors", "other" }, { "['z']", "null" },
  };

  for (int i = -1; i < (int) G_N_ELEMENTS (damage); i++) {
    g_autoptr (GString) text = g_string_new (sound);
    g_autoptr (GError) error = NULL;

    if (i >= 0)
      g_assert_cmpuint (g_string_replace (text, damage[i][0], damage[i][1], 1), ==, 1);

    g_autoptr (JsonNode) node = json_from_string (g_strdelimit (text->str, "'", '"'), NULL);
    g_autoptr (CsNetwork) network = cs_network_from_json (node, &error);
    g_assert_cmpint (network != NULL, ==, i < 0);
    g_assert_cmpint (g_error_matches (error, CS_ERROR, CS_ERROR_INPUT), ==, i >= 0);
  }
}

/* The corpus's own list gives one marginal for most of its networks. */
static void
test_corpus (void)
{
  g_autofree char *path = test_corpus_path ("README.md");
  g_autofree char *list = NULL;

  if (!path)
    return;
  g_assert_true (g_file_get_contents (path, &list, NULL, NULL));

  g_autoptr (GRegex) fact =
      g_regex_new ("^\\| `([^`]+)`.*P\\(`?([^`=]+)`? ?= ?`?([^`)]+)`?\\) = (0\\.\\d+)",
                   G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (CsEvidence) none = cs_evidence_new ();
  int n_checked = 0;
  for (g_regex_match (fact, list, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), n_checked++) {
    g_auto (GStrv) parts = g_match_info_fetch_all (match);
    g_autofree char *folder = test_corpus_path ("networks");
    g_autoptr (GFile) file = g_file_new_build_filename (folder, parts[1], NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (CsNetwork) network = cs_network_read (file, NULL, &error);

    g_test_message ("%s", parts[1]);
    g_assert_no_error (error);

    g_autoptr (CsPosterior) posterior = cs_network_query (network, none, &error);
    int v = cs_domain_lookup (network->domain, parts[2], &error);
    g_assert_no_error (error);

    const double *marginal = posterior->marginals->pdata[v];
    int state = cs_variable_find_state (&network->domain->variables[v], parts[3]);
    g_assert_cmpint (state, >=, 0);
    g_assert_cmpfloat_with_epsilon (marginal[state], g_ascii_strtod (parts[4], NULL), 1e-5);
  }
  g_assert_cmpint (n_checked, >=, 33);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/infer/brute-force", test_brute_force);
  g_test_add_func ("/infer/draw", test_draw);
  g_test_add_func ("/infer/long-product", test_long_product);
  g_test_add_func ("/infer/too-wide", test_too_wide);
  g_test_add_func ("/network/sample", test_sample);
  g_test_add_func ("/network/fit", test_fit);
  g_test_add_func ("/network/json", test_json);
  g_test_add_func ("/network/damaged-json", test_damaged_json);
  g_test_add_func ("/infer/corpus", test_corpus);
  return g_test_run ();
}
