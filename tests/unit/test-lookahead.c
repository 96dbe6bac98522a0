/* The lookahead search against a plain one, against planted controls, and against noise. */
#include "model/sample.h"
#include "support/learning.h"
#include "support/plain-search.h"
#include "support/small-networks.h"

#include <math.h>

static int
repeats (int usual)
{
  return usual * (g_test_thorough () ? 20 : 1);
}

/* A network that need not be decomposable, with a noisy sum of some variables in another. */
static CsDataset *
tangled_data (CsRandom *random, int n_variables, gsize n_rows)
{
  int n_states[10];

  test_random_states (random, n_states, n_variables);

  g_autoptr (CsNetwork) network = test_random_network (
      random, cs_random_below (random, 2) ? CS_NETWORK_BAYES : CS_NETWORK_MARKOV, n_states,
      n_variables, FALSE);
  CsDataset *dataset = cs_network_sample (network, n_rows, cs_random_next (random), NULL, NULL);
  int child = (int) cs_random_below (random, n_variables);
  int n_parents = 1 + (int) cs_random_below (random, 3);

  for (gsize row = 0; row < n_rows; row++) {
    int sum = cs_random_uniform (random) < 0.15;

    for (int i = 1; i <= n_parents; i++)
      sum += dataset->columns[(child + i) % n_variables][row];
    dataset->columns[child][row] = sum % 2;
  }
  return dataset;
}

static void
assert_near (double value, double expected)
{
  g_assert_cmpfloat_with_epsilon (value, expected, 1e-7 * (1 + fabs (expected)));
}

static void
assert_same_pass (const CsPass *pass, const PlainPass *plain)
{
  const CsMove *move = &pass->move;

  g_assert_cmpmem (plain->removal ? move->removed : move->added,
                   (move->n_added + move->n_removed) * sizeof (CsEdge), plain->links,
                   plain->n_links * sizeof (CsEdge));
  g_assert_cmpint (cs_pass_accepted (pass), ==, plain->accepted);
  assert_near (move->decrement, plain->decrement);
  assert_near (move->statistic, plain->statistic);
  assert_near (move->df, plain->df);
  assert_near (move->log_p, plain->log_p);
  assert_near (move->log_hurdle, plain->log_hurdle);
}

static void
test_against_plain (gconstpointer paper)
{
  int n_deep = 0;
  int n_pruned = 0;

  for (int seed = 0; seed < repeats (24); seed++) {
    CsRandom random = cs_random_init (seed, paper != NULL);
    int n = seed % 4 == 0 ? 5 : 6 + seed % 3;
    g_autoptr (CsDataset) dataset = tangled_data (&random, n, seed % 2 ? 150 : 500);
    g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);
    PlainOptions options = { paper != NULL, n == 5 ? 6 : 3, seed % 5 == 3 ? 3 : 8,
                             paper ? 0.01 : 0.5 };

    for (int i = 0; seed % 3 == 1 && i < 2; i++) {
      guint64 half = cs_random_next (&random);

      options.subdomains[i] = (half | cs_random_next (&random) | 1) & ((1 << n) - 1);

      g_auto (CsNodes) members = cs_nodes_from_bits (&options.subdomains[i], 1);
      cs_knowledge_add_subdomain (knowledge, NULL, members.nodes, members.n);
    }

    g_autofree char *text = g_strdup_printf ("%s bridge=no depth=%d max-clique=%d",
                                             paper ? "rules=paper alpha=0.01" : "alpha=0.5",
                                             options.depth, options.max_clique);
    g_autoptr (CsRun) run = test_learn (dataset, text, knowledge, 1 + seed % 2);
    g_autoptr (GArray) expected = plain_search (dataset, &options);
    g_autoptr (CsGraph) graph = cs_run_graph (run);
    guint n_matched = 0;

    g_test_message ("seed %d", seed);
    for (int i = 0; i < cs_run_n_passes (run); i++) {
      const CsPass *pass = cs_run_get_pass (run, i);

      if (!paper && !cs_pass_accepted (pass))
        continue;
      g_assert_cmpuint (n_matched, <, expected->len);
      assert_same_pass (pass, &g_array_index (expected, PlainPass, n_matched++));
      n_deep += cs_pass_accepted (pass) && pass->level > 1;
      n_pruned += pass->kind == CS_PASS_PRUNE;
    }
    g_assert_cmpuint (n_matched, ==, expected->len);
    assert_near (cs_run_entropy_at (run, cs_run_n_passes (run)),
                 plain_graph_entropy (dataset, graph));
  }
  g_assert_cmpint (n_deep, >, 0);
  g_assert_true (paper || n_pruned > 0);
}

/* Each pass as its figures and the sum of its links' names, whatever the numbering. */
static char *
fingerprint (const CsRun *run)
{
  const CsVariable *variables = cs_run_get_dataset (run)->domain->variables;
  GString *text = g_string_new (NULL);

  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);
    guint64 links = 0;

    for (int j = 0; j < pass->move.n_added; j++)
      links += cs_mix64 (g_str_hash (variables[pass->move.added[j].a].name)) *
               cs_mix64 (g_str_hash (variables[pass->move.added[j].b].name));
    g_string_append_printf (text, "%d %d %" G_GUINT64_FORMAT " %a %a %d\n", pass->kind,
                            pass->move.verdict, links, pass->entropy, pass->move.log_p,
                            pass->n_rivals);
  }
  return g_string_free (text, FALSE);
}

static void
test_invariance (void)
{
  for (int seed = 0; seed < repeats (4); seed++) {
    CsRandom random = cs_random_init (seed, 2);
    g_autoptr (CsDataset) base = test_planted (30, (int[]){ 3, 0 }, 2000, seed, NULL, NULL);
    int group[3];
    g_autoptr (CsDataset) dataset = test_add_parity_child (base, &random, group);

    /* A copied column makes exact ties, and a constant one must stay alone. */
    memcpy (dataset->columns[4], dataset->columns[17], dataset->n_rows);
    memset (dataset->columns[9], 0, dataset->n_rows);

    const char *options = seed % 2 ? "rules=paper" : "";
    g_autoptr (CsDataset) shuffled = test_shuffled (dataset, &random);
    g_autoptr (CsRun) first = test_learn (dataset, options, NULL, 1);
    g_autoptr (CsRun) second = test_learn (shuffled, options, NULL, 2 + seed % 3);
    g_autofree char *of_first = fingerprint (first);
    g_autofree char *of_second = fingerprint (second);
    g_autoptr (CsGraph) graph = cs_run_graph (first);

    g_assert_cmpstr (of_first, ==, of_second);
    g_assert_cmpint (graph->n_nodes, ==, 31);
    g_assert_cmpint (cs_bits_count (cs_graph_neighbours (graph, 9), graph->n_words), ==, 0);
  }
}

static int
count_joined (const CsGraph *graph, const GArray *groups)
{
  int n_joined = 0;

  for (guint i = 0; i < groups->len; i++)
    n_joined += cs_graph_is_complete (graph, g_array_index (groups, CsNodes, i).nodes,
                                      g_array_index (groups, CsNodes, i).n);
  return n_joined;
}

static void
test_recovery (void)
{
  int n_runs = repeats (30);
  int n_exact = 0;

  for (int seed = 1; seed <= n_runs; seed++) {
    g_autoptr (CsNetwork) control = NULL;
    g_autoptr (GArray) planted = NULL;
    g_autoptr (CsDataset) dataset =
        test_planted (20, (int[]){ 3, 3, 0 }, 10000, seed, &control, &planted);
    g_autoptr (CsRun) deep = test_learn (dataset, "", NULL, 1);
    g_autoptr (CsRun) shallow = test_learn (dataset, "depth=1", NULL, 1);
    g_autoptr (CsGraph) truth = cs_network_moral_graph (control);
    g_autoptr (CsGraph) of_deep = cs_run_graph (deep);
    g_autoptr (CsGraph) of_shallow = cs_run_graph (shallow);

    g_assert_cmpint (count_joined (of_deep, planted), ==, 2);
    n_exact += cs_graph_equal (of_deep, truth) && count_joined (of_shallow, planted) == 0;
  }
  g_test_message ("exact at depth 3, with no triple at depth 1: %d of %d", n_exact, n_runs);
  g_assert_cmpfloat (n_exact, >=, 0.85 * n_runs);
}

static void
test_noise_rate (void)
{
  static const int shapes[][3] = {
    { 12, 2, 1000 }, { 12, 8, 1000 }, { 20, 3, 100 }, { 8, 5, 60 }, { 12, 2, 20 }
  };
  int n_runs = repeats (40);
  int n_linked_in_all = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++) {
    int n_linked = 0;

    for (int seed = 0; seed < n_runs; seed++) {
      CsRandom random = cs_random_init (seed, 3 + i);
      g_autoptr (CsDataset) dataset =
          test_noise (&random, shapes[i][0], shapes[i][1], shapes[i][2]);
      g_autoptr (CsRun) run = test_learn (dataset, "", NULL, 1);
      g_autoptr (CsGraph) graph = cs_run_graph (run);

      n_linked += graph->n_edges > 0;
    }
    g_test_message ("%d variables of %d states, %d rows: a link in %d of %d", shapes[i][0],
                    shapes[i][1], shapes[i][2], n_linked, n_runs);
    g_assert_cmpfloat (n_linked, <=, 0.15 * n_runs);
    n_linked_in_all += n_linked;
  }
  g_assert_cmpfloat (n_linked_in_all, <=, 0.06 * n_runs * G_N_ELEMENTS (shapes));
}

/* Every graph on the way is chordal and keeps to the knowledge, and the trace is its entropy. */
static void
test_knowledge (void)
{
  int n_bridges = 0;

  for (int seed = 0; seed < repeats (12); seed++) {
    CsRandom random = cs_random_init (seed, 9);
    g_autoptr (CsDataset) base = test_planted (14, (int[]){ 0 }, 1500, seed, NULL, NULL);
    int group[3];
    g_autoptr (CsDataset) dataset = test_add_parity_child (base, &random, group);
    if (!dataset)
      continue;

    g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);
    for (int i = 0; i < 8; i++) {
      int a = (int) cs_random_below (&random, 13);
      int b = a + 1 + (int) cs_random_below (&random, 13 - a);

      if (!cs_graph_adjacent (knowledge->required, a, b))
        cs_graph_add_link (i < 2 ? knowledge->required : knowledge->forbidden, a, b);
    }

    g_autoptr (CsRun) run = test_learn (dataset, "", knowledge, 2);
    for (int position = 0; position <= cs_run_n_passes (run); position++) {
      const CsPass *pass = position > 0 ? cs_run_get_pass (run, position - 1) : NULL;
      g_autoptr (CsGraph) graph = cs_run_graph_at (run, position);

      assert_near (cs_run_entropy_at (run, position), plain_graph_entropy (dataset, graph));
      for (int v = 0; v < graph->n_nodes; v++) {
        g_assert_cmpuint (graph->adjacent[v] & knowledge->forbidden->adjacent[v], ==, 0);
        g_assert_cmpuint (~graph->adjacent[v] & knowledge->required->adjacent[v], ==, 0);
      }
      n_bridges += pass && pass->kind == CS_PASS_BRIDGE && cs_pass_accepted (pass);
    }
  }
  g_assert_cmpint (n_bridges, >, 0);
}

static void
test_contradiction (void)
{
  CsRandom random = cs_random_init (1, 0);
  g_autoptr (CsDataset) dataset = test_noise (&random, 4, 2, 50);
  g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (dataset->domain);
  g_autoptr (CsSettings) settings = test_settings ("");
  g_autoptr (GError) error = NULL;

  for (int v = 0; v < 4; v++) {
    cs_graph_add_link (knowledge->required, v, (v + 1) % 4);
    cs_graph_add_link (knowledge->forbidden, v, (v + 2) % 4);
  }
  g_assert_null (cs_run_new (settings, dataset, knowledge, &error));
  g_assert_nonnull (strstr (error->message, "chord"));
}

static gpointer
execute (gpointer data)
{
  gpointer *both = data;

  cs_run_execute (both[0], both[1]);
  return NULL;
}

/* Left alone, this search would take centuries. */
static void
test_stop (void)
{
  g_autoptr (CsDataset) dataset = test_planted (120, (int[]){ 0 }, 2000, 1, NULL, NULL);
  g_autoptr (CsSettings) settings = test_settings ("depth=45 max-clique=10");
  g_autoptr (CsRun) run = cs_run_new (settings, dataset, NULL, NULL);
  g_autoptr (CsJob) job = cs_job_new (2);
  gpointer both[] = { run, job };
  GThread *thread = g_thread_new ("search", execute, both);

  while (cs_job_get_progress (job).level < 4)
    g_usleep (1000);
  cs_job_stop (job);
  g_thread_join (thread);

  g_autoptr (CsGraph) graph = cs_run_graph (run);
  g_assert_cmpint (cs_run_get_result (run)->stop, ==, CS_STOP_INTERRUPTED);
  g_assert_cmpint (graph->n_edges, >, 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/lookahead/plain/paper", "paper", test_against_plain);
  g_test_add_data_func ("/lookahead/plain/standard", NULL, test_against_plain);
  g_test_add_func ("/lookahead/invariance", test_invariance);
  g_test_add_func ("/lookahead/recovery", test_recovery);
  g_test_add_func ("/lookahead/noise", test_noise_rate);
  g_test_add_func ("/lookahead/knowledge", test_knowledge);
  g_test_add_func ("/lookahead/contradiction", test_contradiction);
  g_test_add_func ("/lookahead/stop", test_stop);
  return g_test_run ();
}
