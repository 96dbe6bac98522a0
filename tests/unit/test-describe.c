#include "learn/describe.h"
#include "learn/echoes.h"
#include "learn/methods.h"
#include "study/advice.h"
#include "study/examples.h"

#include <math.h>

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
assert_holds (char *text, const char *part)
{
  if (!text || !strstr (text, part))
    g_error ("“%s” lacks “%s”", text, part);
  g_free (text);
}

static CsStudy *
example (const char *name)
{
  return cs_example_study (cs_example_find (name, NULL), NULL);
}

static CsRun *
learn_at_depth (CsStudy *study, int depth)
{
  cs_settings_set_number (study->settings, "depth", depth);
  return cs_learn (study->settings, cs_study_dataset (study), NULL, NULL, NULL);
}

static CsAdvice *
advice_at_depth (CsStudy *study, int depth)
{
  g_autoptr (CsRun) run = learn_at_depth (study, depth);
  g_autoptr (CsCounter) counter = cs_counter_new (cs_study_dataset (study), NULL);

  return cs_advise (run, counter, study->control, NULL);
}

static void
test_numbers (void)
{
  assert_text (cs_describe_probability (log (0.0312)), "0.031");
  assert_text (cs_describe_probability (log (3.2e-9)), "3e-9");
  assert_text (cs_describe_probability (log (9.7e-9)), "1e-8");
  assert_text (cs_describe_probability (log (4) - 1000 * G_LN10), "4e-1000");
  assert_text (cs_describe_count (3.44e9), "3.44 billion");
  assert_text (cs_describe_duration (0.0123), "12 ms");
  assert_text (cs_describe_duration (4.46), "4.5 s");
  assert_text (cs_describe_duration (7200), "2 h");
}

static void
test_lists (void)
{
  static const int vars[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8 };
  g_autoptr (CsDomain) domain = cs_domain_new ();
  g_auto (CsMove) move = cs_move_init ();

  for (char name[] = "a"; *name <= 'i'; ++*name)
    cs_domain_add_numbered (domain, name, 2);
  assert_text (cs_describe_variables (domain, vars, 0), "");
  assert_text (cs_describe_variables (domain, vars, 1), "a");
  assert_text (cs_describe_variables (domain, vars, 3), "a, b and c");
  assert_text (cs_describe_variables (domain, vars, 9), "a, b, c, d, e, f and 3 more");

  cs_move_remove (&move, (CsEdge){ 1, 0, TRUE });
  assert_text (cs_describe_move (domain, &move), "Remove b→a");
  cs_move_add (&move, (CsEdge){ 0, 1, TRUE });
  assert_text (cs_describe_move (domain, &move), "Reverse b→a");
}

static void
assert_readable (char *text)
{
  g_test_message ("%s", text);
  g_assert_true (g_utf8_validate (text, -1, NULL));
  g_assert_false (g_regex_match_simple ("^$|^ | $|  | [,.]|\\(null\\)|\\bnan\\b", text, 0, 0));
  g_free (text);
}

/* With --verbose this prints the sentences, for reading. */
static void
test_every_learner (void)
{
  g_autoptr (CsStudy) study = example ("table-3");

  for (const CsLearner *const *learner = cs_learners (); *learner; learner++) {
    g_autoptr (CsSettings) settings = cs_settings_new (*learner);
    g_autoptr (CsRun) run = cs_learn (settings, cs_study_dataset (study), NULL, NULL, NULL);

    assert_readable (cs_describe_settings (settings));
    assert_readable (cs_describe_start (run));
    for (int i = 0; i < cs_run_n_passes (run); i++) {
      const CsPass *pass = cs_run_get_pass (run, i);
      g_autoptr (CsGraph) before = cs_run_graph_at (run, i);
      g_autoptr (GArray) statistics = cs_describe_statistics (pass);

      assert_readable (cs_describe_pass (run, pass));
      assert_readable (cs_describe_reason (run, pass, before));
      for (guint s = 0; s < statistics->len; s++)
        assert_readable (g_strdup (g_array_index (statistics, CsStatistic, s).value));
    }
    assert_readable (cs_describe_stop (run));
  }
}

static void
test_empty_graph (void)
{
  g_autoptr (CsStudy) study = example ("table-2");
  g_autoptr (CsRun) shallow = learn_at_depth (study, 1);
  g_autoptr (CsDataset) few = cs_dataset_new (cs_study_dataset (study)->domain, 4);

  assert_holds (cs_describe_stop (shallow), "does not show the variables to be independent");

  few->columns[0][0] = few->columns[1][1] = few->columns[2][2] = 1;
  g_autoptr (CsRun) thin = cs_learn (study->settings, few, NULL, NULL, NULL);
  assert_holds (cs_describe_stop (thin), "too few cases to tell");
}

/* The depths are those that the paper gives for its Tables 1 and 2. */
static void
test_advice (void)
{
  static const struct {
    const char *name;
    int depth;
  } cases[] = { { "table-1", 6 }, { "table-2", 3 }, { "hidden-triple", 3 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (CsStudy) study = example (cases[i].name);
    g_autoptr (CsAdvice) shallow = advice_at_depth (study, 1);
    g_autoptr (CsAdvice) deep = advice_at_depth (study, cases[i].depth);

    g_assert_cmpint (shallow->depth, ==, cases[i].depth);
    g_assert_nonnull (shallow->offer);
    g_assert_cmpstr (deep->offer, ==, NULL);
  }
}

/* Two parity triples share variable 2. Variables 5 and 6 are noisy copies of 0 and 1. */
static void
test_echoes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (char name[] = "a"; *name <= 'g'; ++*name)
    cs_domain_add_numbered (domain, name, 2);

  g_autoptr (CsDataset) dataset = cs_dataset_new (domain, 4000);
  guint8 **x = dataset->columns;
  for (int r = 0; r < 4000; r++) {
    x[0][r] = g_rand_boolean (random);
    x[1][r] = g_rand_boolean (random);
    x[2][r] = x[0][r] ^ x[1][r];
    x[3][r] = g_rand_boolean (random);
    x[4][r] = x[2][r] ^ x[3][r] ^ (g_rand_double (random) < 0.4);
    x[5][r] = x[0][r] ^ (g_rand_double (random) < 0.1);
    x[6][r] = x[1][r] ^ (g_rand_double (random) < 0.1);
  }

  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  g_autoptr (GArray) groups = cs_scan (dataset, &CS_SCAN_OPTIONS_INIT, NULL);
  g_autofree int *sources = cs_find_echoes (counter, groups, NULL);
  g_assert_cmpuint (groups->len, ==, 5);
  for (guint i = 0; i < groups->len; i++)
    g_assert_cmpint (sources[i], ==,
                     g_array_index (groups, CsGroup, i).members.nodes[2] >= 5 ? 0 : -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/describe/numbers", test_numbers);
  g_test_add_func ("/describe/lists", test_lists);
  g_test_add_func ("/describe/every-learner", test_every_learner);
  g_test_add_func ("/describe/empty-graph", test_empty_graph);
  g_test_add_func ("/describe/advice", test_advice);
  g_test_add_func ("/describe/echoes", test_echoes);
  return g_test_run ();
}
