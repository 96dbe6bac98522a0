#include "base/error.h"
#include "model/generate.h"
#include "model/hidden-groups.h"
#include "model/infer.h"
#include "support/small-networks.h"

#include <math.h>

static void
assert_table (const char *text, const double *expected, int n_cells)
{
  CsPlant plant;

  g_assert_true (cs_plant_parse (text, &plant, NULL) && cs_plant_check (&plant, 2, NULL));

  g_autofree double *table = cs_plant_table (&plant, 2);
  for (int cell = 0; cell < n_cells; cell++)
    g_assert_cmpfloat_with_epsilon (table[cell], expected[cell], 1e-12);
}

static void
test_paper_tables (void)
{
  const double e = 0.125;

  assert_table ("4,q=1", (double[]){ e, 0, 0, e, 0, e, e, 0, 0, e, e, 0, e, 0, 0, e }, 16);
  assert_table ("3, q=0.25, marginals=0.6/0.4/0.2",
                (double[]){ 0.024, 0.216, 0.096, 0.264, 0.056, 0.104, 0.024, 0.216 }, 8);
  assert_table ("3,partial,inner-q=0.85,q=0.66666666666667",
                (double[]){ 0.225, 0.025, 0.025, 0.225, 0.2, 0.05, 0.05, 0.2 }, 8);
}

static void
test_bad_plants (void)
{
  const char *const texts[] = { "",
                                "2",
                                "17",
                                "three",
                                "3,q=0.5",
                                "3,q=2",
                                "3,q=nan",
                                "3,inner=3",
                                "3,at=1/2",
                                "3,colour=1",
                                "3,q=0,9",
                                "3,at=0/1/2",
                                "4,inner=3,inner-q=1",
                                "3,marginals=1/0.5/0.5" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (GError) error = NULL;
    CsPlant plant;

    g_assert_false (cs_plant_parse (texts[i], &plant, &error) &&
                    cs_plant_check (&plant, 2, &error));
    g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
  }
}

static CsFactor *
joint_of (CsNetwork *network, const int *vars, int n)
{
  g_autoptr (CsJunctionTree) tree = cs_junction_tree_new (network, NULL);
  g_autoptr (CsInference) inference = cs_inference_new (tree);

  cs_inference_run (inference, NULL);
  return cs_inference_joint (inference, vars, n, NULL);
}

/* Without any one member, the entropy of the rest is the sum of their own. */
static void
assert_wholly_hidden (CsNetwork *network, CsNodes group)
{
  for (int skipped = 0; skipped < group.n; skipped++) {
    int rest[CS_MAX_PLANT_SIZE];
    double sum = 0;

    for (int i = 0; i < group.n - 1; i++) {
      rest[i] = group.nodes[i + (i >= skipped)];

      g_autoptr (CsFactor) own = joint_of (network, &rest[i], 1);
      sum += cs_factor_entropy (own);
    }

    g_autoptr (CsFactor) joint = joint_of (network, rest, group.n - 1);
    g_assert_cmpfloat_with_epsilon (cs_factor_entropy (joint), sum, 1e-10);
  }
}

static void
assert_groups_are_found (CsNetwork *network, const GArray *planted)
{
  g_autoptr (GArray) found = cs_network_hidden_groups (network, NULL, NULL);

  g_assert_cmpuint (found->len, ==, planted->len);
  for (guint p = 0; p < planted->len; p++) {
    CsNodes group = g_array_index (planted, CsNodes, p);
    int n_equal = 0;

    for (guint f = 0; f < found->len; f++) {
      CsNodes other = g_array_index (found, CsNodes, f);

      n_equal += other.n == group.n && !memcmp (other.nodes, group.nodes, group.n * sizeof (int));
    }
    g_assert_cmpint (n_equal, ==, 1);
  }
}

static void
test_infeasible_case (void)
{
  const CsPlant plants[] = { CS_PLANT (3), CS_PLANT (4), CS_PLANT (5) };

  for (int n_states = 2; n_states <= 3; n_states++) {
    const CsGenerateOptions options = { 48, n_states, -1, 5, 0, plants, 3, 7 };
    g_autoptr (GArray) planted = NULL;
    g_autoptr (CsNetwork) network = cs_network_generate (&options, &planted, NULL, NULL);
    g_autoptr (CsGraph) graph = cs_network_graph (network);
    g_autoptr (CsJunctionForest) forest = cs_junction_forest_new (graph);
    int components[48];

    g_assert_true (cs_network_is_conditional (network));
    g_assert_cmpint (cs_junction_forest_largest_clique (forest), ==, 5);
    g_assert_cmpint (cs_graph_components (graph, components), ==, 1);
    g_assert_cmpint (cs_groups_count_found (planted, network->domain, graph, network->domain), ==,
                     3);
    for (guint p = 0; p < planted->len; p++)
      assert_wholly_hidden (network, g_array_index (planted, CsNodes, p));
    assert_groups_are_found (network, planted);
  }
}

static void
test_shapes (void)
{
  for (int clique = 1; clique <= 5; clique++) {
    int most = clique * (clique - 1) / 2 + (9 - clique) * (clique - 1);

    for (int n_links = 0; n_links <= most + 1; n_links++) {
      const CsGenerateOptions options = { 9, 2, n_links, clique, .seed = n_links };
      g_autoptr (GError) error = NULL;
      g_autoptr (CsNetwork) network = cs_network_generate (&options, NULL, NULL, &error);

      if (n_links > most) {
        g_assert_error (error, CS_ERROR, CS_ERROR_USAGE);
        continue;
      }

      g_autoptr (CsGraph) graph = cs_network_graph (network);
      g_autoptr (CsJunctionForest) forest = cs_junction_forest_new (graph);
      g_assert_cmpint (graph->n_edges, ==, n_links);
      g_assert_cmpint (cs_junction_forest_largest_clique (forest), <=, clique);
      if (n_links >= clique * (clique - 1) / 2)
        g_assert_cmpint (cs_junction_forest_largest_clique (forest), ==, clique);
    }
  }
}

static void
test_links_are_visible (void)
{
  for (int seed = 0; seed < 10; seed++) {
    const CsGenerateOptions options = { 10, 2, 18, 4, .seed = seed };
    g_autoptr (CsNetwork) network = cs_network_generate (&options, NULL, NULL, NULL);
    g_autoptr (CsFactor) joint = test_joint (network);

    for (int v = 0; v < 10; v++) {
      const CsFactor *factor = cs_network_factor (network, v);
      g_autoptr (CsFactor) family =
          cs_factor_marginal (joint, network->domain, factor->vars, factor->n_vars);

      for (int i = 0; i < factor->n_vars - 1; i++)
        g_assert_cmpfloat (
            20000 * cs_factor_information (family, network->domain, v, factor->vars[i]), >, 100);
    }
  }
}

static void
test_kinds_of_group (void)
{
  CsPlant plants[3];

  cs_plant_parse ("3,q=0.25,marginals=0.6/0.4/0.2,at=5/6/9", &plants[0], NULL);
  cs_plant_parse ("3,partial", &plants[1], NULL);
  cs_plant_parse ("5,inner=3", &plants[2], NULL);

  const CsGenerateOptions options = { 16, 2, -1, 0, 0.007, plants, 3, 2 };
  g_autoptr (GArray) planted = NULL;
  g_autoptr (CsNetwork) network = cs_network_generate (&options, &planted, NULL, NULL);
  g_autoptr (CsFactor) triple = joint_of (network, (int[]){ 4, 5, 8 }, 3);
  g_autoptr (CsFactor) rare = joint_of (network, (int[]){ 0 }, 1);

  assert_table ("3,q=0.25,marginals=0.6/0.4/0.2", triple->values, 8);
  g_assert_cmpfloat_with_epsilon (rare->values[0], 0.007, 1e-12);
  g_assert_cmpuint (planted->len, ==, 4);
  assert_groups_are_found (network, planted);
}

static void
test_own_table (void)
{
  g_autoptr (CsDomain) domain = test_binary_domain ("x2");
  const double joint[] = { 0, 0, 0, 0.5, 0, 0.5 };

  cs_domain_add_numbered (domain, "Colour", 3);
  for (int seed = 0; seed < 8; seed++) {
    const CsPlant plant = { .size = 2, .domain = domain, .joint = joint };
    const CsGenerateOptions options = { 6, 2, -1, 0, 0, &plant, 1, seed };
    g_autoptr (CsNetwork) network = cs_network_generate (&options, NULL, NULL, NULL);
    int vars[] = { cs_domain_find (network->domain, "x2"),
                   cs_domain_find (network->domain, "Colour") };
    g_autoptr (CsFactor) kept = joint_of (network, vars, 2);

    for (int cell = 0; cell < 6; cell++)
      g_assert_cmpfloat_with_epsilon (kept->values[cell], joint[cell], 1e-12);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plant/paper-tables", test_paper_tables);
  g_test_add_func ("/plant/bad", test_bad_plants);
  g_test_add_func ("/generate/infeasible-case", test_infeasible_case);
  g_test_add_func ("/generate/shapes", test_shapes);
  g_test_add_func ("/generate/links-are-visible", test_links_are_visible);
  g_test_add_func ("/generate/kinds-of-group", test_kinds_of_group);
  g_test_add_func ("/generate/own-table", test_own_table);
  return g_test_run ();
}
