/* Learned networks against their controls: cross entropy, graphs, labels and validation. */
#include "base/error.h"
#include "learn/methods.h"
#include "learn/validation.h"
#include "model/likelihood.h"
#include "model/sample.h"
#include "study/answers.h"
#include "study/assessment-text.h"
#include "study/examples.h"
#include "study/sampling.h"
#include "support/files.h"
#include "support/small-networks.h"

#include <math.h>

#define N 7

static CsNetwork *
random_network (int seed, int stream, int n)
{
  CsRandom random = cs_random_init (seed, 0);
  int n_states[N];

  test_random_states (&random, n_states, N);
  random = cs_random_init (seed, stream + 1);
  return test_random_network (&random, seed >> stream & 1 ? CS_NETWORK_MARKOV : CS_NETWORK_BAYES,
                              n_states, n, (seed + stream) % 5 == 0);
}

/* The same distribution, with its variables and the states of each in the opposite order. */
static CsNetwork *
mirror (const CsNetwork *network)
{
  int n = network->domain->n_variables;
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int v = n - 1; v >= 0; v--) {
    const CsVariable *variable = &network->domain->variables[v];

    cs_domain_add (domain, variable->name,
                   (const char *[]){ "2", "1", "0", NULL } + 3 - variable->n_states);
  }

  CsNetwork *image = cs_network_new (network->kind, NULL, domain);
  for (int f = n - 1; f >= 0; f--) {
    const CsFactor *factor = cs_network_factor (network, f);
    CsFactor *copy = cs_factor_copy (factor);

    for (int i = 0; i < copy->n_vars; i++)
      copy->vars[i] = n - 1 - factor->vars[i];
    for (gsize cell = 0; cell < copy->n_cells; cell++)
      copy->values[cell] = factor->values[copy->n_cells - 1 - cell];
    g_ptr_array_add (image->factors, copy);
  }
  return image;
}

static CsFactor *
first_variables (const CsNetwork *network, int n)
{
  g_autoptr (CsFactor) joint = test_joint (network);

  return cs_factor_marginal (joint, network->domain, joint->vars, n);
}

static double
divergence (const CsNetwork *control, const CsNetwork *learned, int n_shared)
{
  g_autoptr (CsFactor) p = first_variables (control, n_shared);
  g_autoptr (CsFactor) q = first_variables (learned, n_shared);
  double sum = 0;

  for (gsize cell = 0; cell < p->n_cells; cell++)
    if (p->values[cell] > 0)
      sum += p->values[cell] * log (p->values[cell] / q->values[cell]);
  return sum;
}

static CsCrossEntropy
cross_entropy (CsNetwork *control, CsNetwork *learned)
{
  g_autoptr (CsReference) reference = cs_reference_new (control);
  CsCrossEntropy result;

  g_assert_true (cs_reference_cross_entropy (reference, learned, NULL, &result, NULL));
  return result;
}

static void
test_cross_entropy (void)
{
  int n_infinite = 0;

  for (int seed = 0; seed < 200; seed++) {
    int n_control = N - seed % 3;
    int n_learned = N - seed / 3 % 3;
    g_autoptr (CsNetwork) control = random_network (seed, 0, n_control);
    g_autoptr (CsNetwork) learned = random_network (seed, 1, n_learned);
    g_autoptr (CsNetwork) image = mirror (learned);
    double expected = divergence (control, learned, MIN (n_control, n_learned));
    CsCrossEntropy found = cross_entropy (control, image);

    g_assert_false (found.estimated);
    g_assert_cmpfloat (cross_entropy (learned, image).value, ==, 0);
    n_infinite += isinf (expected) != 0;
    if (isinf (expected))
      g_assert_true (isinf (found.value));
    else
      g_assert_cmpfloat_with_epsilon (found.value, expected, 1e-10);
  }
  g_assert_cmpint (n_infinite, >, 10);
  g_assert_cmpint (n_infinite, <, 100);
}

static void
test_mixture (void)
{
  for (int seed = 0; seed < 40; seed += 4) {
    g_autoptr (GPtrArray) parts =
        g_ptr_array_new_with_free_func ((GDestroyNotify) cs_network_unref);
    g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (double));
    g_autoptr (CsNetwork) control = random_network (seed, 0, 5);

    g_ptr_array_add (parts, cs_network_ref (control));
    g_ptr_array_add (parts, random_network (seed, 1, 5));
    g_array_append_vals (weights, (double[]){ 0.3, 0.7 }, 2);

    g_autoptr (CsNetwork) mixture = cs_network_mix (parts, weights, NULL);
    g_autoptr (CsFactor) joint = first_variables (mixture, 5);
    g_autoptr (CsDataset) rows = cs_network_sample (control, 20, seed, NULL, NULL);
    g_autofree double *scores = cs_network_log_likelihoods (mixture, rows, NULL, NULL);
    g_assert_cmpfloat_with_epsilon (cross_entropy (control, mixture).value,
                                    divergence (control, mixture, 5), 1e-10);
    for (gsize row = 0; row < rows->n_rows; row++) {
      int states[N];

      for (int v = 0; v < 5; v++)
        states[v] = rows->columns[v][row];
      g_assert_cmpfloat_with_epsilon (
          scores[row], log (joint->values[test_cell_of (joint, control->domain, states)]), 1e-10);
    }
  }
}

/* A Bayesian network on `dag`, in which a variable is more often 1 the more of its parents are. */
static CsNetwork *
network_on (CsDomain *domain, const CsGraph *dag)
{
  CsNetwork *network = cs_network_new (CS_NETWORK_BAYES, NULL, domain);

  for (int v = 0; v < domain->n_variables; v++) {
    int family[32];
    int n = 0;

    CS_BITS_FOREACH (parent, cs_graph_parents (dag, v), dag->n_words)
      family[n++] = parent;
    family[n++] = v;

    CsFactor *factor = cs_factor_new (domain, family, n, NULL);
    for (gsize row = 0; row < factor->n_cells / 2; row++) {
      factor->values[2 * row + 1] = 0.2 + 0.7 * __builtin_popcountl (row) / n;
      factor->values[2 * row] = 1 - factor->values[2 * row + 1];
    }
    g_ptr_array_add (network->factors, factor);
  }
  return network;
}

/* Two networks that differ only at a root are as far apart as those two tables. */
#define EVEN_ROOT_GAP (0.8 * log (0.8 / 0.5) + 0.2 * log (0.2 / 0.5))

static CsNetwork *
with_even_root (CsDomain *domain, const CsGraph *dag)
{
  CsNetwork *network = network_on (domain, dag);
  double *root = cs_network_factor (network, 0)->values;

  root[0] = root[1] = 0.5;
  return network;
}

static CsDomain *
numbered_domain (int n)
{
  CsDomain *domain = cs_domain_new ();

  for (int v = 0; v < n; v++) {
    g_autofree char *name = g_strdup_printf ("v%d", v);

    cs_domain_add_numbered (domain, name, 2);
  }
  return domain;
}

static void
test_estimate (void)
{
  g_autoptr (CsDomain) domain = numbered_domain (28);
  g_autoptr (CsGraph) dag = cs_graph_new (28);

  /* A hidden common cause ties 26 variables into one table. */
  domain->variables[1].hidden = TRUE;
  for (int v = 2; v < 28; v++)
    cs_graph_add_arc (dag, 1, v);

  g_autoptr (CsNetwork) control = network_on (domain, dag);
  g_autoptr (CsNetwork) learned = with_even_root (domain, dag);
  CsCrossEntropy found = cross_entropy (control, learned);
  g_assert_true (found.estimated);
  g_assert_cmpfloat (found.error, <, 0.005);
  g_assert_cmpfloat_with_epsilon (found.value, EVEN_ROOT_GAP, 4 * found.error);
}

/* A child of each pair of 30 coins makes a junction tree impossible, though no family is wide. */
static void
test_wide_but_exact (void)
{
  enum {
    ROOTS = 30
  };
  g_autoptr (CsGraph) dag = cs_graph_new (ROOTS * (ROOTS + 1) / 2);
  g_autoptr (CsDomain) domain = numbered_domain (dag->n_nodes);

  for (int a = 0, child = ROOTS; a < ROOTS; a++)
    for (int b = 0; b < a; b++, child++) {
      cs_graph_add_arc (dag, a, child);
      cs_graph_add_arc (dag, b, child);
    }

  g_autoptr (CsNetwork) control = network_on (domain, dag);
  g_autoptr (CsNetwork) learned = with_even_root (domain, dag);
  CsCrossEntropy found = cross_entropy (control, learned);
  g_assert_false (found.estimated);
  g_assert_cmpfloat_with_epsilon (found.value, EVEN_ROOT_GAP, 1e-10);

  g_autoptr (CsEvidence) evidence = cs_evidence_new ();
  g_autoptr (GError) error = NULL;
  cs_evidence_set (evidence, "v0", "1");
  g_assert_null (cs_network_query (control, evidence, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_LIMIT);

  g_autoptr (CsPosterior) posterior = cs_network_query_one (control, ROOTS, evidence, NULL);
  const double *answer = posterior->marginals->pdata[cs_domain_find (posterior->domain, "v30")];
  g_assert_cmpfloat_with_epsilon (answer[1], 0.2 + 0.7 * (1 + 0.2) / 3, 1e-12);
}

static void
test_distances (void)
{
  static const struct {
    const char *learned;
    const char *control;
    gboolean directed;
    guint missing, extra, misdirected;
    gboolean i_map;
  } cases[] = {
    { "a-b b-c", "a-b b-c", FALSE, 0, 0, 0, TRUE },
    { "a-b a-c", "a-b b-c", FALSE, 1, 1, 0, FALSE },
    { "a-b b-c a-c c-d", "a-b b-c", FALSE, 0, 2, 0, TRUE },
    { "a-c b-c", "a>c b>c", FALSE, 1, 0, 0, FALSE },
    { "c>b b>a", "a>b b>c", TRUE, 0, 0, 0, TRUE },
    { "a>c c>b c>d", "a>c b>c c>d", TRUE, 0, 0, 3, FALSE },
    { "a>c b>c", "a>c b>c c>d", TRUE, 1, 0, 0, FALSE },
  };
  g_autoptr (CsDomain) domain = test_binary_domain ("a b c d");
  g_autoptr (CsDomain) shuffled = test_binary_domain ("d b a c");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (CsGraph) learned = test_graph_of (domain, cases[i].learned);
    g_autoptr (CsGraph) control = test_graph_of (shuffled, cases[i].control);
    g_autoptr (CsComparison) found =
        cs_compare_graphs (learned, domain, control, shuffled, cases[i].directed);
    double n_right = learned->n_edges - cases[i].extra;

    g_assert_cmpuint (found->missing->len, ==, cases[i].missing);
    g_assert_cmpuint (found->extra->len, ==, cases[i].extra);
    g_assert_cmpuint (found->misdirected->len, ==, cases[i].misdirected);
    g_assert_cmpint (found->distance, ==, cases[i].missing + cases[i].extra + cases[i].misdirected);
    g_assert_cmpint (found->i_map, ==, cases[i].i_map);
    g_assert_cmpfloat_with_epsilon (found->precision, n_right / learned->n_edges, 1e-12);
    g_assert_cmpfloat_with_epsilon (found->recall, n_right / (n_right + cases[i].missing), 1e-12);
  }
}

/* A DAG is an I-map exactly when its families lose none of the joint table's entropy. */
static void
test_i_map (void)
{
  int n_maps = 0;

  for (int seed = 0; seed < 600; seed += 10) {
    CsRandom random = cs_random_init (seed, 0);
    g_autoptr (CsNetwork) control =
        test_random_network (&random, seed % 20 ? CS_NETWORK_BAYES : CS_NETWORK_MARKOV,
                             (int[]){ 2, 2, 2, 2, 2 }, 5, FALSE);
    g_autoptr (CsFactor) joint = test_joint (control);
    g_autoptr (CsGraph) dag = cs_graph_new (5);
    g_autoptr (CsGraph) truth = cs_network_graph (control);
    double excess = -cs_factor_entropy (joint);

    for (int v = 0; v < 5; v++) {
      int family[5];
      int n = 0;

      for (int parent = 0; parent < v; parent++)
        if (cs_random_below (&random, 4) > 0)
          cs_graph_add_arc (dag, family[n++] = parent, v);
      family[n] = v;

      g_autoptr (CsFactor) parents = cs_factor_marginal (joint, control->domain, family, n);
      g_autoptr (CsFactor) whole = cs_factor_marginal (joint, control->domain, family, n + 1);
      excess += cs_factor_entropy (whole) - cs_factor_entropy (parents);
    }

    g_autoptr (CsComparison) found = cs_compare_graphs (
        dag, control->domain, truth, control->domain, control->kind == CS_NETWORK_BAYES);
    g_assert_cmpint (found->i_map, ==, excess < 1e-12);
    n_maps += found->i_map;
  }
  g_assert_cmpint (n_maps, >, 5);
  g_assert_cmpint (n_maps, <, 55);
}

static void
test_labels (void)
{
  static const struct {
    const char *learned;
    const char *control;
    CsLinkKind kind;
    const char *reason;
  } cases[] = {
    { "a-c", "a>b b>c", CS_LINK_REDUNDANT, "a and c are dependent, but" },
    { "a-b b-c a-c", "a>b b>c", CS_LINK_FALSE, "independent given b" },
    { "a-b b-c c-d", "a>b b>c", CS_LINK_FALSE, "c and d are independent." },
    { "a-b a-d b-d", "a>b b>c c>d a>d", CS_LINK_REDUNDANT, "b and d are dependent given a" },
    { "a-b b-c c-d a-d a-c d-e c-e", "a>b b>c a>d d>e c>e", CS_LINK_FILL_IN, "no chord" },
  };
  g_autoptr (CsDomain) domain = test_binary_domain ("a b c d e");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (CsGraph) learned = test_graph_of (domain, cases[i].learned);
    g_autoptr (CsGraph) dag = test_graph_of (domain, cases[i].control);
    g_autoptr (CsNetwork) control = network_on (domain, dag);
    g_autoptr (CsReference) reference = cs_reference_new (control);
    g_autoptr (CsComparison) comparison = cs_compare_graphs (learned, domain, dag, domain, FALSE);
    g_autoptr (GArray) labels = cs_label_links (reference, comparison, domain, NULL, 0, NULL);

    g_assert_cmpuint (labels->len, ==, 1);
    g_assert_cmpint (g_array_index (labels, CsLinkLabel, 0).kind, ==, cases[i].kind);
    g_assert_nonnull (strstr (g_array_index (labels, CsLinkLabel, 0).reason, cases[i].reason));
  }
}

static CsStudy *
open_example (const char *name)
{
  return cs_example_study (cs_example_find (name, NULL), NULL);
}

static CsRun *
learn_at_depth (const CsStudy *study, int depth)
{
  cs_settings_set_number (study->settings, "depth", depth);
  return cs_learn (study->settings, cs_study_dataset (study), NULL, NULL, NULL);
}

static CsFindings *
find (const CsStudy *study, const CsRun *run, CsRun *rival)
{
  g_autoptr (CsSharedCounter) counter = cs_shared_counter_new (cs_study_dataset (study));
  g_autoptr (CsYardstick) yardstick = cs_yardstick_new (counter, study->control, rival);

  return cs_findings_new (yardstick, run, cs_run_n_passes (run), NULL, NULL);
}

/* The paper's cross entropy falls from 0.02173 to 0.00088. */
static void
test_tenfold_fall (gconstpointer name)
{
  g_autoptr (CsStudy) study = open_example (name);
  g_autoptr (CsRun) shallow = learn_at_depth (study, 2);
  g_autoptr (CsRun) deep = learn_at_depth (study, 3);
  g_autoptr (CsFindings) missed = find (study, shallow, NULL);
  g_autoptr (CsFindings) found = find (study, deep, NULL);
  double before = missed->assessment->cross_entropy.value;
  double after = found->assessment->cross_entropy.value;

  g_test_message ("%s: %.5f to %.5f", (const char *) name, before, after);
  g_assert_cmpfloat (before, >=, 10 * after);
  g_assert_cmpfloat_with_epsilon (after, divergence (study->control, found->learned.network, 10),
                                  1e-10);
  g_assert_cmpint (missed->assessment->n_groups_found, ==, 0);
  g_assert_cmpint (found->assessment->n_groups_found, ==, 1);
  g_assert_false (missed->assessment->comparison->i_map);
  g_assert_cmpint (found->assessment->comparison->i_map, ==,
                   found->assessment->comparison->missing->len == 0);

  g_autoptr (CsReference) reference = cs_reference_new (study->control);
  g_autoptr (GArray) trace = cs_trace_cross_entropy (reference, deep, NULL, NULL, NULL);
  g_assert_cmpuint (trace->len, >, 8);
  for (guint i = 1; i < trace->len; i++)
    g_assert_cmpint (g_array_index (trace, CsTracePoint, i).position, >,
                     g_array_index (trace, CsTracePoint, i - 1).position);
  g_assert_cmpfloat (g_array_index (trace, CsTracePoint, trace->len - 1).cross_entropy.value, ==,
                     after);
}

static void
test_missed_group_answers_wrongly (void)
{
  g_autoptr (CsStudy) study = open_example ("hidden-triple");

  for (int depth = 2; depth <= 3; depth++) {
    g_autoptr (CsRun) run = learn_at_depth (study, depth);
    g_autoptr (CsFindings) findings = find (study, run, NULL);
    g_autoptr (CsEvidence) evidence = cs_evidence_new ();
    const char *asked =
        findings->domain->variables[cs_findings_probe_group (findings, evidence)].name;
    g_autoptr (CsAnswers) answers = cs_answers_new (findings, evidence);

    cs_answers_compute (answers, NULL);
    /* With q = 0.9 the last member is all but settled, where a missed group leaves it at a half. */
    g_assert_cmpfloat_with_epsilon (
        cs_posterior_gap (answers->sides[0].posterior, answers->sides[1].posterior, asked),
        depth == 2 ? 0.4 : 0, 0.02);
  }
}

static void
test_two_runs (void)
{
  g_autoptr (CsStudy) study = open_example ("hidden-triple");
  g_autoptr (CsRun) shallow = learn_at_depth (study, 1);
  g_autoptr (CsRun) deep = learn_at_depth (study, 3);
  g_autoptr (CsFindings) findings = find (study, deep, shallow);
  g_autofree char *verdict = cs_findings_verdict (findings);

  g_assert_cmpstr (verdict, ==, "3 links are only in the first run.");
  g_assert_cmpfloat_with_epsilon (
      findings->assessment->cross_entropy.value,
      divergence (findings->other.network, findings->learned.network, 10), 1e-10);
}

/* Whatever a method ends with, it can be compared, drawn and asked. */
static void
test_every_method (void)
{
  g_autoptr (CsStudy) example = open_example ("garden");
  g_autoptr (CsStudy) study = cs_study_new_sample (example->control, 500, 1, NULL, NULL);
  g_autoptr (CsEvidence) evidence = cs_evidence_new ();

  for (const CsLearner *const *learner = cs_learners (); *learner; learner++) {
    g_autoptr (CsSettings) settings = cs_settings_new (*learner);

    if (g_str_equal ((*learner)->name, "structural-em"))
      g_assert_true (cs_settings_set (settings, "hidden", "Cause", NULL));

    g_autoptr (CsRun) run = cs_learn (settings, cs_study_dataset (study), NULL, NULL, NULL);
    g_autoptr (CsFindings) findings = find (study, run, NULL);
    g_autoptr (CsFindings) itself = find (study, run, run);
    g_autoptr (GArray) differences = cs_assessment_differences (findings->assessment);
    g_autoptr (CsAnswers) answers = cs_answers_new (findings, evidence);

    cs_answers_compute (answers, NULL);

    g_autoptr (CsScene) scene = cs_answers_scene (answers, findings);
    g_assert_cmpint (scene->nodes[0].n_bars, >, 0);
    g_assert_cmpfloat_with_epsilon (scene->nodes[0].bars[0], scene->nodes[0].second_bars[0], 0.06);
    g_assert_cmpfloat_with_epsilon (
        findings->assessment->cross_entropy.value,
        divergence (study->control, findings->learned.network, study->control->domain->n_variables),
        1e-9);
    g_assert_cmpuint (differences->len, ==, findings->assessment->comparison->distance);
    g_assert_true (findings->assessment->i_map_known ||
                   findings->learned.network->domain->n_variables >
                       study->control->domain->n_variables);
    g_assert_cmpint (itself->assessment->comparison->distance, ==, 0);
    g_assert_cmpfloat (itself->assessment->cross_entropy.value, ==, 0);
  }
}

static CsStudy *
study_of_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (CsSource) source = cs_source_read_bytes (bytes, "text", NULL, NULL, NULL);

  return cs_study_new (source);
}

static void
test_unseen_state (void)
{
  g_autoptr (CsStudy) study = study_of_text ("a,b\n0,0\n0,1\n0,1\n0,0\n");
  g_autoptr (CsStudy) recoded = study_of_text ("a,b\nno,0\nno,1\nyes,1\nyes,0\n");
  g_autoptr (CsDomain) domain = test_binary_domain ("a b");
  g_autoptr (CsGraph) empty = cs_graph_new (2);
  g_autoptr (CsNetwork) control = network_on (domain, empty);

  cs_study_set_control (study, control);
  cs_study_set_control (recoded, control);

  /* One imaginary case gives a the table 0.9, 0.1, and b is even; the control has 0.8, 0.2. */
  g_autoptr (CsRun) run = learn_at_depth (study, 1);
  g_autoptr (CsFindings) findings = find (study, run, NULL);
  g_assert_cmpfloat_with_epsilon (
      findings->assessment->cross_entropy.value,
      0.8 * log (0.8 / 0.9 * 0.8 / 0.5) + 0.2 * log (0.2 / 0.1 * 0.2 / 0.5), 1e-12);

  g_autoptr (CsRun) other_run = learn_at_depth (recoded, 1);
  g_autoptr (CsFindings) unlike = find (recoded, other_run, NULL);
  g_assert_true (isinf (unlike->assessment->cross_entropy.value));
  g_assert_nonnull (strstr (unlike->assessment->notices->pdata[0], "no state “0” of “a”"));
}

/* With as many folds as cases the split is forced, and too few cases leave the graph empty. */
static void
test_leave_one_out (void)
{
  static const char *const tables[] = { "a,b\nx,p\nx,q\nx,p\ny,q\ny,p\n",
                                        "a,b,Freq\nx,p,2\nx,q,1\ny,q,1\ny,p,1\n" };
  double expected = 2 * (3 * log (2.5 / 5) + 2 * log (1.5 / 5)) / 5;

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++) {
    g_autoptr (CsStudy) study = study_of_text (tables[i]);
    g_autoptr (GError) error = NULL;
    CsValidation found;

    cs_settings_set_number (study->settings, "alpha", 0.001);
    g_assert_true (
        cs_validate (study->settings, cs_study_dataset (study), NULL, 5, 1, NULL, &found, NULL));
    g_assert_cmpfloat_with_epsilon (found.mean, expected, 1e-12);
    g_assert_cmpfloat_with_epsilon (found.independent, expected, 1e-12);
    g_assert_false (
        cs_validate (study->settings, cs_study_dataset (study), NULL, 6, 1, NULL, &found, &error));
    g_assert_error (error, CS_ERROR, CS_ERROR_INPUT);
  }
}

static void
test_validation_nears_entropy (void)
{
  g_autoptr (CsStudy) study = open_example ("hidden-triple");
  g_autoptr (CsFactor) joint = test_joint (study->control);
  CsValidation shallow;
  CsValidation deep;

  g_assert_true (
      cs_validate (study->settings, cs_study_dataset (study), NULL, 5, 1, NULL, &shallow, NULL));
  cs_settings_set_number (study->settings, "depth", 3);
  g_assert_true (
      cs_validate (study->settings, cs_study_dataset (study), NULL, 5, 1, NULL, &deep, NULL));
  g_assert_cmpfloat_with_epsilon (deep.mean, -cs_factor_entropy (joint), 4 * deep.error);
  /* The triple holds ln 2 − H(0.9) nats. */
  g_assert_cmpfloat_with_epsilon (deep.mean - shallow.mean,
                                  log (2) + 0.9 * log (0.9) + 0.1 * log (0.1), 0.03);
  g_assert_true (cs_validations_best ((const CsValidation *[]){ &shallow, &deep, &shallow }, 3) ==
                 &deep);
  g_assert_null (cs_validations_best ((const CsValidation *[]){ &deep, &shallow, &deep }, 3));
}

static guint
length_of (JsonObject *object, const char *key)
{
  return json_array_get_length (json_object_get_array_member (object, key));
}

static void
test_commands (void)
{
  g_autofree char *control = test_scratch_path ("control.net", NULL);
  g_autofree char *data = test_scratch_path ("sample.csv", NULL);
  g_autofree char *learned = test_scratch_path ("learned.bif", NULL);
  g_autofree char *message = NULL;

  g_assert_cmpint (
      test_cli (NULL, NULL, "generate", "--variables=6", "--plant=3,at=1/2/3", "-o", control, NULL),
      ==, 0);
  g_assert_cmpint (test_cli (NULL, NULL, "sample", control, "-o", data, NULL), ==, 0);
  g_assert_cmpint (test_cli (NULL, NULL, "learn", data, "--depth=1", "-o", learned, NULL), ==, 0);

  g_autoptr (JsonObject) compared = test_cli_json ("compare", learned, control, NULL);
  g_assert_false (json_object_get_boolean_member (compared, "directed"));
  g_assert_cmpuint (length_of (compared, "missing"), ==, 3);
  g_assert_cmpuint (length_of (compared, "extra"), ==, 0);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (compared, "cross_entropy"),
                                  log (2) + 0.9 * log (0.9) + 0.1 * log (0.1), 0.005);

  g_autoptr (JsonObject) answer =
      test_cli_json ("query", control, "x3", "--given=x1=0", "--given=x2=0", NULL);
  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (json_object_get_object_member (answer, "probabilities"), "0"),
      0.9, 1e-9);

  g_autoptr (JsonObject) validated = test_cli_json ("validate", data, "--folds=3", NULL);
  g_assert_cmpuint (length_of (validated, "folds"), ==, 3);
  g_assert_cmpfloat (json_object_get_double_member (validated, "gain"), >, 0.36);

  g_assert_cmpint (test_cli (NULL, NULL, "validate", data, "--folds=1", NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, &message, "query", control, "x3", "--given=x1=2", NULL), ==, 1);
  g_assert_nonnull (strstr (message, "Its states are: 0, 1"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cross-entropy/brute-force", test_cross_entropy);
  g_test_add_func ("/cross-entropy/mixture", test_mixture);
  g_test_add_func ("/cross-entropy/estimate", test_estimate);
  g_test_add_func ("/cross-entropy/wide-but-exact", test_wide_but_exact);
  g_test_add_func ("/cross-entropy/unseen-state", test_unseen_state);
  g_test_add_data_func ("/cross-entropy/tenfold-fall/standard", "hidden-triple", test_tenfold_fall);
  g_test_add_data_func ("/cross-entropy/tenfold-fall/paper-b", "table-4b", test_tenfold_fall);
  g_test_add_data_func ("/cross-entropy/tenfold-fall/paper-d", "table-4d", test_tenfold_fall);
  g_test_add_func ("/compare/distances", test_distances);
  g_test_add_func ("/compare/i-map", test_i_map);
  g_test_add_func ("/compare/labels", test_labels);
  g_test_add_func ("/compare/missed-group-answers-wrongly", test_missed_group_answers_wrongly);
  g_test_add_func ("/compare/two-runs", test_two_runs);
  g_test_add_func ("/compare/every-method", test_every_method);
  g_test_add_func ("/compare/commands", test_commands);
  g_test_add_func ("/validate/leave-one-out", test_leave_one_out);
  g_test_add_func ("/validate/nears-entropy", test_validation_nears_entropy);
  return g_test_run ();
}
