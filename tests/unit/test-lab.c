/* The lab, steering and the lesson format, without a window. */
#include "base/error.h"
#include "base/random.h"
#include "count/graph-fit.h"
#include "graph/chordal.h"
#include "learn/lab/report.h"
#include "learn/steer.h"
#include "study/lab-study.h"
#include "study/lesson/claims.h"
#include "support/files.h"

#include <locale.h>
#include <math.h>

static CsLab *
preset (const char *name)
{
  return cs_lab_new (cs_lab_preset_find (name, NULL));
}

static void
assert_report (const CsLab *lab, CsLabVerdict verdict, int depth)
{
  g_autoptr (CsLabReport) report = cs_lab_report_new (lab, NULL, NULL);

  g_assert_cmpstr (cs_lab_verdict_words[report->verdict], ==, cs_lab_verdict_words[verdict]);
  g_assert_cmpint (report->depth, ==, depth);
}

/* The probabilities are those printed by Xiang, Wong and Cercone. */
static void
test_paper_tables (void)
{
  static const struct {
    const char *name;
    CsLabVerdict verdict;
    int depth;
    double joint[16];
  } tables[] = {
    { "table-1",
      CS_LAB_FULL,
      6,
      { 0.125, 0, 0, 0.125, 0, 0.125, 0.125, 0, 0, 0.125, 0.125, 0, 0.125, 0, 0, 0.125 } },
    { "table-2", CS_LAB_FULL, 3, { 0.024, 0.216, 0.096, 0.264, 0.056, 0.104, 0.024, 0.216 } },
    { "table-3", CS_LAB_PARTIAL, 2, { 0.225, 0.025, 0.025, 0.225, 0.2, 0.05, 0.05, 0.2 } },
    { "coins", CS_LAB_FULL, 3, { 0.25, 0, 0, 0.25, 0, 0.25, 0.25, 0 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++) {
    g_autoptr (CsLab) lab = preset (tables[i].name);

    for (gsize cell = 0; cell < lab->weights->n_cells; cell++)
      g_assert_cmpfloat_with_epsilon (lab->weights->values[cell], tables[i].joint[cell], 1e-12);
    assert_report (lab, tables[i].verdict, tables[i].depth);
    cs_lab_set (lab, "rows", 20000, NULL);
    assert_report (lab, tables[i].verdict, tables[i].depth);
  }
}

static void
test_theorem_11 (void)
{
  g_autoptr (CsLab) lab = preset ("theorem-11");
  CsRandom random = cs_random_init (CS_DEFAULT_SEED, 0);

  for (int size = CS_LAB_MIN_VARIABLES; size <= CS_LAB_MAX_VARIABLES; size++) {
    cs_lab_set (lab, "size", size, NULL);
    for (int round = 0; round < 4; round++) {
      cs_lab_set (lab, "q", 0.6 + 0.4 * cs_random_uniform (&random), NULL);
      cs_lab_set (lab, "marginal-2", 0.1 + 0.8 * cs_random_uniform (&random), NULL);
      assert_report (lab, CS_LAB_FULL, size * (size - 1) / 2);
    }
    cs_lab_set (lab, "q", 0.5, NULL);
    g_assert_cmpfloat_with_epsilon (cs_lab_total (lab), 1, 1e-12);
    assert_report (lab, CS_LAB_INDEPENDENT, 0);
  }
}

static void
test_other_verdicts (void)
{
  static const double chain[] = { 9, 3, 1, 3, 3, 1, 3, 9 };
  static const double coins_and_a_stranger[] = { 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 0, 0 };
  g_autoptr (CsLab) three = preset ("coins");
  g_autoptr (CsLab) four = preset ("table-1");

  cs_lab_set_weights (three, chain, NULL);
  assert_report (three, CS_LAB_ORDINARY, 1);
  cs_lab_set_weights (four, (const double[16]){ [0] = 1, [15] = 1 }, NULL);
  cs_lab_set (four, "rows", 40, NULL);
  assert_report (four, CS_LAB_ORDINARY, 1);
  cs_lab_set (four, "rows", 0, NULL);
  cs_lab_set_weights (four, coins_and_a_stranger, NULL);
  assert_report (four, CS_LAB_EMBEDDED, 3);
  cs_lab_set (four, "q", 0.6, NULL);
  cs_lab_set (four, "rows", 20, NULL);
  assert_report (four, CS_LAB_UNDECIDED, 0);
}

static double
naive_entropy (const CsFactor *joint, CsLabSet set)
{
  double margin[1 << CS_LAB_MAX_VARIABLES] = { 0 };
  double entropy = 0;
  guint mask = 0;

  for (int v = 0; v < joint->n_vars; v++)
    mask |= (set >> v & 1) << (joint->n_vars - 1 - v);
  for (guint cell = 0; cell < joint->n_cells; cell++)
    margin[cell & mask] += joint->values[cell];
  for (guint cell = 0; cell < joint->n_cells; cell++)
    entropy -= margin[cell] > 0 ? margin[cell] * log (margin[cell]) : 0;
  return entropy;
}

static CsLab *
random_lab (CsRandom *random)
{
  CsLab *lab = preset ("theorem-11");
  double weights[1 << CS_LAB_MAX_VARIABLES];

  cs_lab_set (lab, "size", 3 + (int) cs_random_below (random, 3), NULL);
  for (gsize cell = 0; cell < lab->weights->n_cells; cell++)
    weights[cell] = cs_random_uniform (random);
  g_assert_true (cs_lab_set_weights (lab, weights, NULL));
  return lab;
}

static void
test_information (void)
{
  CsRandom random = cs_random_init (CS_DEFAULT_SEED, 1);

  for (int round = 0; round < 10; round++) {
    g_autoptr (CsLab) lab = random_lab (&random);
    g_autoptr (CsLabReport) report = cs_lab_report_new (lab, NULL, NULL);
    CsLabSet all = cs_lab_report_whole (report);

    for (int i = 0; i < report->n_listed; i++) {
      CsLabSet set = report->listed[i];
      double shared = -naive_entropy (report->joint, set);

      for (CsLabSet one = 1; one <= set; one <<= 1)
        shared += naive_entropy (report->joint, set & one);
      g_assert_cmpfloat_with_epsilon (report->subsets[set].information, shared, 1e-7);
    }
    for (const CsLabPair *pair = report->pairs; pair < report->pairs + report->n_pairs; pair++)
      g_assert_cmpfloat_with_epsilon (
          pair->given_rest.information,
          naive_entropy (report->joint, all ^ 1U << pair->a) +
              naive_entropy (report->joint, all ^ 1U << pair->b) -
              naive_entropy (report->joint, all) -
              naive_entropy (report->joint, all ^ cs_lab_pair_set (pair)),
          1e-7);
  }
}

static void
test_dragging (void)
{
  CsRandom random = cs_random_init (CS_DEFAULT_SEED, 2);

  for (int round = 0; round < 30; round++) {
    g_autoptr (CsLab) lab = random_lab (&random);
    g_autoptr (CsFactor) before = cs_lab_joint (lab);
    gsize cell = cs_random_below (&random, before->n_cells);
    double target = cs_random_uniform (&random) / 4;

    cs_lab_move_cell (lab, cell, target, TRUE);
    g_autoptr (CsFactor) kept = cs_lab_joint (lab);
    g_assert_cmpfloat (fabs (kept->values[cell] - target), <, fabs (before->values[cell] - target));
    for (CsLabSet set = 0; set < before->n_cells - 1; set++)
      g_assert_cmpfloat_with_epsilon (naive_entropy (kept, set), naive_entropy (before, set), 1e-9);

    cs_lab_move_cell (lab, cell, target, FALSE);
    g_autoptr (CsFactor) moved = cs_lab_joint (lab);
    g_assert_cmpfloat_with_epsilon (moved->values[cell], target, 1e-12);
  }
}

static void
test_noise (void)
{
  g_autoptr (CsLab) lab = preset ("table-1");
  int n_fooled = 0;

  cs_lab_set (lab, "q", 0.5, NULL);
  cs_lab_set (lab, "rows", 300, NULL);
  for (int seed = 1; seed <= 100; seed++) {
    cs_lab_set (lab, "seed", seed, NULL);
    g_autoptr (CsLabReport) report = cs_lab_report_new (lab, NULL, NULL);
    n_fooled += report->verdict != CS_LAB_INDEPENDENT;
  }
  g_assert_cmpint (n_fooled, <=, 9);
}

static void
test_embedding (void)
{
  g_autoptr (CsLab) lab = preset ("coins");
  g_autoptr (CsStudy) study = cs_lab_study_new (lab, 9, NULL, NULL);
  CsDataset *dataset = cs_study_dataset (study);
  g_auto (CsNodes) group = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (dataset->domain->n_variables, ==, 9);
  g_assert_true (cs_stage_find_variables (dataset->domain, "Penny,Dime,Bell", &group, NULL));
  g_autoptr (CsLab) back = cs_lab_new_from_data (dataset, group.nodes, group.n, NULL, NULL);
  assert_report (back, CS_LAB_FULL, 3);

  g_assert_null (cs_lab_study_new (lab, 40, NULL, &error));
  g_assert_error (error, CS_ERROR, CS_ERROR_LIMIT);
}

static void
test_lab_command (void)
{
  g_autofree char *data = test_scratch_path ("embedded.csv", NULL);
  g_autofree char *picture = test_scratch_path ("lab.svg", NULL);
  g_autoptr (JsonObject) made = test_cli_json ("lab", "--preset", "table-3", "--rows", "20000",
                                               "--embed", "8", "-o", data, "-o", picture, NULL);
  g_autoptr (JsonObject) typed =
      test_cli_json ("lab", "--table", "1/4,0,0,25%,0,0.25,0.25,0", NULL);

  g_assert_cmpstr (json_object_get_string_member (made, "verdict"), ==, "partial");
  g_assert_cmpstr (json_object_get_string_member (typed, "verdict"), ==, "full");
  g_assert_true (g_file_test (picture, G_FILE_TEST_IS_REGULAR));
  g_assert_cmpint (test_cli (NULL, NULL, "lab", data, NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, NULL, "lab", data, "--variables", "x1,x2,x3", NULL), ==, 0);
  g_assert_cmpint (test_cli (NULL, NULL, "lab", "--q", "1.5", NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, NULL, "lab", "--table", "0,0,0,0,0,0,0,0", NULL), ==, 2);
}

/* `steps` is the XML inside a lesson. */
static CsLesson *
parse (const char *steps, GError **error)
{
  char *text = g_strdup_printf ("<lesson><title>T</title><summary>S</summary>\n%s</lesson>", steps);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return cs_lesson_parse ("9-test.lesson", bytes, error);
}

static const CsLessonPart *
first_part (const CsLesson *lesson)
{
  return ((const CsLessonStep *) lesson->steps->pdata[0])->opening;
}

static CsStage *
stage_of (const char *attributes, GError **error)
{
  g_autofree char *step = g_strdup_printf ("<step %s><title>T</title></step>", attributes);
  g_autoptr (CsLesson) lesson = parse (step, NULL);

  return cs_stage_new (first_part (lesson)->setup, NULL, error);
}

/* The rule is that of Thrun and others (1991), and every robot is there once. */
static void
test_monk_rule (void)
{
  g_autoptr (CsStage) stage = stage_of ("example='monk-1' run='no'", NULL);
  g_autoptr (CsCounter) counter = cs_counter_new (cs_study_dataset (stage->study), NULL);
  const CsDataset *robots = cs_study_dataset (stage->study);
  const int traits[] = { 0, 1, 2, 3, 4, 5 };

  g_assert_cmpfloat_with_epsilon (cs_counter_entropy (counter, traits, 6), log (432), 1e-8);
  for (gsize row = 0; row < robots->n_rows; row++) {
    const char *states[7];

    for (int v = 0; v < 7; v++)
      states[v] = robots->domain->variables[v].states[robots->columns[v][row]];
    g_assert_cmpint (g_str_equal (states[6], "yes"), ==,
                     g_str_equal (states[0], states[1]) || g_str_equal (states[4], "red"));
  }
}

static void
assert_chordless (const CsGraph *graph, CsNodes cycle)
{
  g_assert_cmpint (cycle.n, >=, 4);
  for (int i = 0; i < cycle.n; i++)
    for (int j = i + 1; j < cycle.n; j++)
      g_assert_cmpint (cs_graph_adjacent (graph, cycle.nodes[i], cycle.nodes[j]), ==,
                       j == i + 1 || j - i == cycle.n - 1);
}

static void
test_random_steering (void)
{
  g_autoptr (CsStage) stage = stage_of ("example='hidden-triple' rows='500' run='no'", NULL);
  g_autoptr (CsCounter) counter = cs_counter_new (cs_study_dataset (stage->study), NULL);
  g_autoptr (CsRun) run = cs_run_ref (stage->run);
  CsRandom random = cs_random_init (CS_DEFAULT_SEED, 3);
  int nodes[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 };
  int n_illegal = 0;

  for (int round = 0; round < 150; round++) {
    int position =
        (int) cs_random_below (&random, 4) ? cs_run_n_passes (run) : cs_run_n_passes (run) * 3 / 4;
    g_autoptr (CsGraph) graph = cs_run_graph_at (run, position);

    cs_random_shuffle (&random, nodes, G_N_ELEMENTS (nodes));
    g_autoptr (CsPass) trial =
        cs_steer_try_group (run, position, counter, nodes, 2 + round % 2, NULL);
    if (!trial)
      continue;
    cs_move_apply (&trial->move, graph);
    if (trial->move.verdict == CS_VERDICT_CHORDLESS) {
      assert_chordless (graph, trial->path);
      n_illegal++;
    } else if (cs_steer_is_legal (trial)) {
      g_autoptr (CsRun) former = run;

      run = cs_steer_apply (former, position, trial);
      g_autoptr (CsGraph) made = cs_run_graph (run);
      g_assert_true (cs_graph_equal (made, graph) && cs_graph_is_chordal (made));
      g_assert_cmpfloat_with_epsilon (cs_run_entropy_at (run, position + 1),
                                      cs_graph_entropy (counter, graph), 1e-8);
    }
  }
  g_assert_cmpint (n_illegal, >, 10);
  g_assert_cmpint (cs_run_n_passes (run), >, 3);
}

/* Whatever rival is taken, the standard rules find their way back to the control. */
static void
test_rivals (void)
{
  g_autoptr (CsStage) stage = stage_of ("example='hidden-triple'", NULL);
  const CsStudy *study = stage->study;
  g_autoptr (CsCounter) counter = cs_counter_new (cs_study_dataset (study), NULL);
  g_autoptr (CsGraph) learned = cs_run_graph (stage->run);
  const CsPass *pass = cs_run_get_pass (stage->run, 2);

  g_assert_cmpint (pass->n_rivals, >, 1);
  for (int rival = 0; rival < pass->n_rivals; rival++) {
    g_autoptr (CsPass) trial = cs_steer_try_rival (stage->run, 2, counter, rival);

    if (!cs_steer_is_legal (trial))
      continue;
    g_assert_cmpfloat_with_epsilon (trial->move.decrement, pass->rivals[rival].decrement, 1e-8);
    g_autoptr (CsRun) branch = cs_steer_apply (stage->run, 2, trial);
    g_autoptr (CsRun) on = cs_steer_go_on (branch, 3, study->settings, study->knowledge, NULL);
    cs_run_execute (on, NULL);
    g_assert_cmpint (cs_run_get_start (on)->graph->n_edges, ==, 3);
    g_autoptr (CsGraph) graph = cs_run_graph (on);
    g_assert_true (cs_graph_equal (graph, learned));
  }
}

/* From every chordal graph that lacks two links or more, single links never complete Table 1. */
static void
test_theorem_12 (void)
{
  static const int ends[][2] = { { 0, 1 }, { 0, 2 }, { 0, 3 }, { 1, 2 }, { 1, 3 }, { 2, 3 } };
  g_autoptr (CsStage) stage = stage_of ("example='table-1' rules='paper' depth='1' run='no'", NULL);
  const CsStudy *study = stage->study;
  g_autoptr (CsCounter) counter = cs_counter_new (cs_study_dataset (study), NULL);

  for (guint links = 0; links < 1U << G_N_ELEMENTS (ends); links++) {
    g_autoptr (CsGraph) start = cs_graph_new (4);

    for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
      if (links >> i & 1)
        cs_graph_complete (start, ends[i], 2);
    if (!cs_graph_is_chordal (start))
      continue;

    g_autoptr (CsRun) drawn = cs_steer_begin (study->settings, study->knowledge, counter, start);
    g_autoptr (CsRun) run = cs_steer_go_on (drawn, 0, study->settings, study->knowledge, NULL);
    cs_run_execute (run, NULL);
    g_autoptr (CsGraph) graph = cs_run_graph (run);
    g_assert_cmpint (graph->n_edges, ==, start->n_edges >= 5 ? 6 : start->n_edges);
  }
}

static void
test_lesson_format (void)
{
  g_autoptr (CsLesson) lesson = parse (
      "<step lab='coins' q='1'><title>T</title><text>One\n  {a}.</text><text>{b} {c}</text>"
      "<slider sets='q' stops='0 0.25 to 1'>Q</slider>"
      "<value name='a' of='chance' with='Bell' is='0.5'/>"
      "<value name='b' of='information' with='Bell|Penny,Dime' is='0.70'/>"
      "<value name='d' of='information' with='Bell|Penny,Dime' q='0.6' above='b'/>"
      "<value name='e' of='verdict' is='full'/><value name='f' of='links' below='1'/></step>",
      NULL);
  const CsLessonPart *part = first_part (lesson);
  g_autoptr (CsStage) stage = cs_stage_new (part->setup, NULL, NULL);
  g_autoptr (CsLessonProof) proof = cs_lesson_proof_new (part, stage, NULL, NULL);
  const char *const faulty[] = { "“c”", "“b” is 0.693", "“d”", "“f”" };

  g_assert_cmpstr (lesson->name, ==, "test");
  g_assert_cmpuint (part->slider_stops->len, ==, 5);
  g_assert_cmpfloat (g_array_index (part->slider_stops, double, 3), ==, 0.75);
  g_assert_cmpstr (proof->text, ==, "One 50%.\n0.693 c");
  g_assert_cmpuint (proof->faults->len, ==, G_N_ELEMENTS (faulty));
  for (gsize i = 0; i < G_N_ELEMENTS (faulty); i++)
    g_assert_nonnull (strstr (proof->faults->pdata[i], faulty[i]));
}

static void
test_bad_lessons (void)
{
  static const char *const steps[] = {
    "",
    "<step/>",
    "<step><title>T</title><picture/></step>",
    "<text>T</text>",
    "<step><title>T</step>",
    "<step><title>T</title><question>Q</question><choice right='yes'>A</choice></step>",
    "<step><title>T</title><slider sets='q' stops='0 1'>Q</slider></step>",
    "<step q='1'><title>T</title><slider sets='q' stops='0 to'>Q</slider></step>",
    "<step><title>T</title><value name='a'/></step>",
  };
  static const char *const setups[] = {
    "lab='dice'",
    "lab='coins' depth='2'",
    "example='garden' deep='2'",
    "example='garden' try='Rain,Snow'",
    "example='garden' depth='0'",
    "example='garden' rows='many'",
    "example='garden' try='Rain,Rain'",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (parse (steps[i], &error));
    g_assert_true (g_str_has_prefix (error->message, "9-test.lesson:2: "));
  }
  for (gsize i = 0; i < G_N_ELEMENTS (setups); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (stage_of (setups[i], &error));
    g_assert_nonnull (error);
  }
}

static void
test_lesson_command (void)
{
  g_autofree char *good = test_source_path ("resources/lessons/3-coins.lesson");
  g_autofree char *bad = test_scratch_path (
      "bad.lesson", "<lesson><title>T</title><summary>S</summary><step lab='coins'><title>T</title>"
                    "<value name='n' of='variables' is='4'/></step></lesson>");
  g_autoptr (JsonObject) handout = test_cli_json ("lesson", good, NULL);
  g_autofree char *complaint = NULL;

  g_assert_cmpstr (json_object_get_string_member (handout, "title"), ==, "Two Coins and a Bell");
  g_assert_cmpint (test_cli (NULL, &complaint, "lesson", bad, NULL), ==, 1);
  g_assert_nonnull (strstr (complaint, "Step 1: “n” is 3"));
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lab/paper-tables", test_paper_tables);
  g_test_add_func ("/lab/theorem-11", test_theorem_11);
  g_test_add_func ("/lab/other-verdicts", test_other_verdicts);
  g_test_add_func ("/lab/information", test_information);
  g_test_add_func ("/lab/dragging", test_dragging);
  g_test_add_func ("/lab/noise", test_noise);
  g_test_add_func ("/lab/embedding", test_embedding);
  g_test_add_func ("/lab/command", test_lab_command);
  g_test_add_func ("/steer/random", test_random_steering);
  g_test_add_func ("/steer/rivals", test_rivals);
  g_test_add_func ("/steer/theorem-12", test_theorem_12);
  g_test_add_func ("/lesson/format", test_lesson_format);
  g_test_add_func ("/lesson/bad", test_bad_lessons);
  g_test_add_func ("/lesson/monk-rule", test_monk_rule);
  g_test_add_func ("/lesson/command", test_lesson_command);
  return g_test_run ();
}
