/* Counting against row-by-row tallies, χ² against Rmath, and chordal graphs against brute force. */
#include "count/chi-square.h"
#include "count/graph-fit.h"
#include "count/kernel.h"
#include "graph/chordal.h"
#include "graph/dag.h"
#include "support/learning.h"
#include "support/plain-search.h"
#include "support/small-networks.h"

#include <math.h>

/* Rmath's header clashes with GLib's. */
double pchisq (double x, double df, int lower_tail, int log_p);

/* Skewed columns of mixed sizes, some with states that never occur. */
static CsDataset *
make_dataset (CsRandom *random, int n_variables, gsize n_rows, gboolean weighted)
{
  static const int sizes[] = { 2, 2, 2, 2, 3, 3, 3, 4, 1, 7, 16, 40 };
  g_autoptr (CsDomain) domain = cs_domain_new ();
  int n_sizes = cs_random_below (random, 2) ? G_N_ELEMENTS (sizes) : 7;

  for (int v = 0; v < n_variables; v++) {
    g_autofree char *name = g_strdup_printf ("v%d", v);

    cs_domain_add_numbered (domain, name, sizes[cs_random_below (random, n_sizes)]);
  }

  CsDataset *dataset = cs_dataset_new (domain, n_rows);
  for (int v = 0; v < n_variables; v++) {
    int n_states = domain->variables[v].n_states;
    int n_used = MAX (n_states - (v % 5 == 0), 1);

    for (gsize row = 0; row < n_rows; row++)
      dataset->columns[v][row] =
          (cs_random_below (random, 1 + cs_random_below (random, n_used)) + v) % n_states;
  }

  guint32 *weights = weighted ? g_new (guint32, n_rows) : NULL;
  for (gsize row = 0; weights && row < n_rows; row++)
    weights[row] = row == 0 ? 1000000 : cs_random_below (random, 5);
  cs_dataset_take_weights (dataset, weights);
  return dataset;
}

static double
entropy_of (CsDataset *dataset, const int *vars, int n_vars)
{
  g_autoptr (CsDataset) part = cs_dataset_select (dataset, vars, n_vars);

  return plain_entropy (part, (1 << n_vars) - 1);
}

static void
check_table (CsCounter *counter, const int *vars, int n_vars)
{
  const CsDataset *dataset = cs_counter_get_dataset (counter);
  gsize n_cells = (gsize) cs_domain_cells (dataset->domain, vars, n_vars);
  g_autofree guint32 *counts = g_new (guint32, n_cells);
  g_autofree guint32 *expected = g_new0 (guint32, n_cells);

  for (gsize row = 0; row < dataset->n_rows; row++) {
    gsize cell = 0;

    for (int i = 0; i < n_vars; i++)
      cell = cell * dataset->domain->variables[vars[i]].n_states + dataset->columns[vars[i]][row];
    expected[cell] += cs_dataset_weight (dataset, row);
  }
  cs_counter_table (counter, vars, n_vars, counts);
  g_assert_cmpmem (counts, n_cells * sizeof *counts, expected, n_cells * sizeof *counts);
}

/* Batches of every width with bases of every size. Returns a digest of all the sums. */
static guint64
check_sums (CsDataset *dataset, guint64 seed, gboolean against_rows)
{
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  int n = dataset->domain->n_variables;
  CsRandom random = cs_random_init (seed, 1);
  g_autofree int *order = g_new (int, n);
  g_autofree CsFixed *sums = g_new (CsFixed, n);
  guint64 digest = 0;

  for (int round = 0; round < 12; round++) {
    int n_base = round % 4;
    int n_others = round < 8 ? n - n_base : 1 + (int) cs_random_below (&random, n - n_base);
    int vars[4];

    for (int v = 0; v < n; v++)
      order[v] = v;
    cs_random_shuffle (&random, order, n);
    if (round >= 4)
      cs_sort_nodes (order + n_base, n - n_base);
    cs_counter_sums (counter, order, n_base, order + n_base, n_others, sums);
    memcpy (vars, order, n_base * sizeof *vars);
    for (int i = 0; i < n_others; i++) {
      digest = cs_mix64 (digest + sums[i]);
      vars[n_base] = order[n_base + i];
      if (i % 16 != round && i != n_others - 1)
        continue;
      g_assert_cmpint (sums[i], ==, cs_counter_sum (counter, vars, n_base + 1));
      if (against_rows)
        g_assert_cmpfloat_with_epsilon (cs_counter_entropy (counter, vars, n_base + 1),
                                        entropy_of (dataset, vars, n_base + 1), 1e-11);
    }
    check_table (counter, vars, n_base + 1);
  }
  return digest;
}

static void
test_sums (void)
{
  static const struct {
    int n_variables;
    gsize n_rows;
  } shapes[] = { { 5, 1 },      { 6, 63 },     { 20, 513 }, { 300, 700 },
                 { 140, 5000 }, { 12, 17000 }, { 6, 70000 } };

  for (guint seed = 0; seed < G_N_ELEMENTS (shapes) * (g_test_thorough () ? 30 : 2); seed++) {
    CsRandom random = cs_random_init (seed, 0);
    guint shape = seed % G_N_ELEMENTS (shapes);
    g_autoptr (CsDataset) dataset =
        make_dataset (&random, shapes[shape].n_variables, shapes[shape].n_rows, seed % 5 == 2);
    guint64 digest = check_sums (dataset, seed, TRUE);

    for (const CsKernel *const *kernel = cs_kernels () + 1; *kernel; kernel++) {
      g_setenv ("CLIQUESCOPE_KERNEL", (*kernel)->name, TRUE);
      g_assert_cmpuint (check_sums (dataset, seed, FALSE), ==, digest);
    }
    g_unsetenv ("CLIQUESCOPE_KERNEL");
  }
}

/* Full words fill the narrow fields in which the kernels add up. */
static void
test_dense_rows (void)
{
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) dataset = test_noise (&random, 9, 2, 140000);

  for (int v = 0; v < 9; v++)
    for (gsize row = 0; row < dataset->n_rows; row++)
      dataset->columns[v][row] = row < 69000 + (gsize) v;
  check_sums (dataset, 1, TRUE);
}

static void
test_chi_square (void)
{
  static const double dfs[] = { 1, 2, 3, 7, 11, 64, 1000, 1e5, 1e6 };
  static const double ratios[] = { 1e-6, 0.1, 0.9, 1, 1.01, 1.5, 4, 10, 1500 };

  for (gsize i = 0; i < G_N_ELEMENTS (dfs); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (ratios); j++) {
      double x = dfs[i] * ratios[j];
      double expected = pchisq (x, dfs[i], 0, 1);

      g_assert_cmpfloat_with_epsilon (cs_chi_square_log_p (x, dfs[i]), expected,
                                      1e-8 * (1 + fabs (expected)));
      if (expected < -0.1) {
        g_assert_cmpfloat (cs_chi_square_critical (expected, dfs[i]), <=, x);
        g_assert_cmpfloat (cs_chi_square_critical (expected, dfs[i]), >, x * 0.999);
      }
    }
  g_assert_cmpfloat (cs_chi_square_log_p (5, 0), ==, 0);
}

static void
check_cycle (const CsGraph *graph, CsNodes cycle)
{
  g_assert_cmpint (cycle.n, >=, 4);
  for (int i = 0; i < cycle.n; i++)
    for (int j = 0; j < i; j++)
      g_assert_cmpint (cs_graph_adjacent (graph, cycle.nodes[i], cycle.nodes[j]), ==,
                       i - j == 1 || i - j == cycle.n - 1);
}

/* Cliques less sepsets give the entropy only if they have the running intersection property. */
static void
check_forest (CsCounter *counter, const CsGraph *graph)
{
  g_autoptr (CsJunctionForest) forest = cs_junction_forest_new (graph);
  g_autoptr (CsGraph) covered = cs_graph_new (graph->n_nodes);
  double expected = plain_graph_entropy (cs_counter_get_dataset (counter), graph);
  double entropy = 0;

  for (int c = 0; c < forest->n_cliques; c++) {
    const CsClique *clique = &forest->cliques[c];

    cs_graph_complete (covered, clique->members.nodes, clique->members.n);
    entropy += cs_counter_entropy (counter, clique->members.nodes, clique->members.n) -
               cs_counter_entropy (counter, clique->sepset.nodes, clique->sepset.n);
    g_assert_cmpint (clique->parent, <, c);
    for (int i = 0; i < clique->sepset.n; i++)
      g_assert_true (
          cs_nodes_contain (forest->cliques[clique->parent].members, clique->sepset.nodes[i]));
    if (clique->parent >= 0)
      g_assert_cmpint (clique->sepset.n, <,
                       MIN (clique->members.n, forest->cliques[clique->parent].members.n));
  }
  g_assert_true (cs_graph_equal (covered, graph));
  g_assert_cmpfloat_with_epsilon (entropy, expected, 1e-10);
  g_assert_cmpfloat_with_epsilon (cs_graph_entropy (counter, graph), expected, 1e-10);
}

static void
test_chordal (void)
{
  CsRandom random = cs_random_init (2, 0);
  g_autoptr (CsDataset) dataset = test_noise (&random, 10, 2, 60);
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);

  for (int round = 0; round < 300; round++) {
    g_autoptr (CsGraph) graph = cs_graph_new (10);
    double density = 0.6 * cs_random_uniform (&random);

    for (int a = 0; a < 10; a++)
      for (int b = 0; b < a; b++)
        if (cs_random_uniform (&random) < density)
          cs_graph_add_link (graph, a, b);

    g_auto (CsNodes) cycle = cs_graph_chordless_cycle (graph);
    g_autoptr (CsGraph) filled = cs_graph_copy (graph);
    g_assert_cmpint (cs_graph_is_chordal (graph), ==, plain_is_chordal (graph));
    g_assert_cmpint (cycle.n == 0, ==, plain_is_chordal (graph));
    if (cycle.n > 0)
      check_cycle (graph, cycle);
    g_assert_true (cs_graph_triangulate (filled, NULL, NULL));
    g_assert_cmpint (cs_graph_equal (filled, graph), ==, cycle.n == 0);
    check_forest (counter, filled);
  }
}

/* b → a would force c → a and d → a, which makes b and d meet at a. */
static void
test_fourth_rule (void)
{
  g_autoptr (CsDomain) domain = test_binary_domain ("a b c d");
  g_autoptr (CsGraph) graph = test_graph_of (domain, "a-b a-c a-d d>c c>b");
  g_autoptr (CsGraph) expected = test_graph_of (domain, "a>b a-c a-d d>c c>b");

  cs_graph_propagate_directions (graph);
  g_assert_true (cs_graph_equal (graph, expected));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/counter/sums", test_sums);
  g_test_add_func ("/counter/dense-rows", test_dense_rows);
  g_test_add_func ("/counter/chi-square", test_chi_square);
  g_test_add_func ("/counter/chordal", test_chordal);
  g_test_add_func ("/counter/fourth-rule", test_fourth_rule);
  return g_test_run ();
}
