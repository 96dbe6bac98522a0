/* Experiments, the race and stability, in the library and on the command line. */
#include "base/error.h"
#include "base/json.h"
#include "learn/methods.h"
#include "learn/run-network.h"
#include "study/examples.h"
#include "study/experiment-pictures.h"
#include "study/experiment-report.h"
#include "study/stability-records.h"
#include "support/files.h"
#include "support/small-networks.h"

#include <math.h>

static CsExperiment *
run_grid (CsGrid grid, int n_threads)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsJob) job = cs_job_new (n_threads);
  CsExperiment *experiment = cs_experiment_new (&grid, NULL, 7, &error);

  g_assert_no_error (error);
  cs_experiment_run (experiment, job);
  return experiment;
}

static CsExperiment *
run_preset (const char *name, int n_repeats)
{
  CsExperiment *experiment = cs_preset_plan (cs_preset_find (name), n_repeats, 1, NULL);

  cs_experiment_run (experiment, NULL);
  return experiment;
}

static double
value (const CsExperiment *experiment, int row, CsMeasure measure)
{
  return cs_experiment_cell (experiment, row, 0)->values[measure];
}

static GStrv
read_lines (const char *path)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_strsplit (g_strchomp (text), "\n", -1);
}

static void
test_figure_7 (void)
{
  g_autoptr (CsExperiment) experiment = run_preset ("figure-7", 3);
  g_autoptr (GArray) findings = cs_experiment_findings (experiment);

  g_assert_cmpfloat (value (experiment, 1, CS_MEASURE_CROSS_ENTROPY), >,
                     10 * value (experiment, 2, CS_MEASURE_CROSS_ENTROPY));
  g_assert_cmpfloat (value (experiment, 1, CS_MEASURE_MISSING), ==, 3);
  g_assert_cmpfloat (value (experiment, 2, CS_MEASURE_MISSING), ==, 0);
  g_assert_cmpuint (findings->len, ==, 3);
  for (guint i = 0; i < findings->len; i++)
    g_assert_cmpint (g_array_index (findings, CsFinding, i).n_true, ==, 3);
}

/* Where a run ends with the paper's links by the same route, it has searched the paper's graphs. */
static void
test_table_4 (void)
{
  g_autoptr (CsExperiment) experiment = run_preset ("table-4", 0);
  g_autoptr (GArray) findings = cs_experiment_findings (experiment);
  const CsFinding *simpler = &g_array_index (findings, CsFinding, 0);
  int n_fewer = 0;
  int n_same = 0;

  g_assert_cmpint (cs_experiment_count_finished (experiment), ==, 20);
  g_assert_cmpfloat (value (experiment, 1, CS_MEASURE_SEARCHED), ==, 6491);
  g_assert_cmpfloat (value (experiment, 3, CS_MEASURE_SEARCHED), ==, 13631);
  g_assert_cmpfloat (cs_experiment_published (experiment, 3, CS_MEASURE_CROSS_ENTROPY), ==, 0.0009);
  for (int row = 0; row < 20; row += 2) {
    n_fewer +=
        value (experiment, row + 1, CS_MEASURE_LINKS) < value (experiment, row, CS_MEASURE_LINKS);
    n_same +=
        value (experiment, row + 1, CS_MEASURE_LINKS) == value (experiment, row, CS_MEASURE_LINKS);
  }
  g_assert_cmpint (simpler->n_true, ==, n_fewer);
  g_assert_cmpint (simpler->n_tied, ==, n_same);
  g_assert_cmpint (simpler->trend == CS_TREND_HOLDS, ==, n_fewer >= 8);
}

static void
test_every_preset_draws (void)
{
  for (const CsPreset *preset = cs_presets (); preset->name; preset++) {
    g_autoptr (CsExperiment) experiment = run_preset (preset->name, 1);
    g_autoptr (GArray) findings = cs_experiment_findings (experiment);
    g_autoptr (CsPicture) plot = cs_experiment_plot (experiment, preset->plotted);
    g_autofree char *description = cs_picture_describe (plot);

    for (int row = 0; row < experiment->n_rows; row++)
      g_assert_null (cs_experiment_cell (experiment, row, 0)->problem);
    g_assert_cmpuint (findings->len, >=, 3);
    g_assert_nonnull (strstr (description, cs_measure_label (preset->plotted)));
  }
}

static void
test_threads_and_summary (void)
{
  CsGrid grid = { "garden,table-2", "300, 100", "lookahead,hill-climb", "1,3", .n_repeats = 4 };
  g_autoptr (CsExperiment) alone = run_grid (grid, 1);
  g_autoptr (CsExperiment) shared = run_grid (grid, 3);

  g_assert_cmpint (alone->n_rows, ==, 16);
  g_assert_cmpuint (cs_experiment_size (alone, 0), ==, 100);
  for (int row = 0; row < alone->n_rows; row++) {
    CsSummary summary = cs_experiment_summarise (shared, row, CS_MEASURE_CROSS_ENTROPY);
    double sum = 0;
    double squares = 0;

    for (int repeat = 0; repeat < 4; repeat++) {
      double each = cs_experiment_cell (alone, row, repeat)->values[CS_MEASURE_CROSS_ENTROPY];

      sum += each;
      squares += each * each;
    }
    g_assert_cmpfloat_with_epsilon (summary.mean, sum / 4, 1e-12);
    g_assert_cmpfloat_with_epsilon (summary.deviation, sqrt ((squares - sum * sum / 4) / 3), 1e-8);
  }
}

/* The opened run is the one that was measured, and its cross entropy is that of the joint tables.
 */
static void
test_open_cell (void)
{
  g_autoptr (CsExperiment) experiment =
      run_grid ((CsGrid){ "garden", "200", "lookahead,k2:order=control", .n_repeats = 3 }, 2);

  for (int row = 0; row < 2; row++) {
    g_autoptr (CsStudy) study = cs_experiment_open (experiment, row, 2, NULL, NULL);
    const CsRun *run = study->runs->pdata[0];
    g_autoptr (CsNetwork) learned =
        cs_run_network_at (run, cs_run_n_passes (run), NULL, NULL, NULL);
    g_autoptr (CsFactor) p = test_joint (study->control);
    g_autoptr (CsFactor) q = test_joint (learned);
    double expected = 0;

    for (gsize i = 0; i < p->n_cells; i++)
      expected += p->values[i] > 0 ? p->values[i] * log (p->values[i] / q->values[i]) : 0;
    g_assert_cmpfloat_with_epsilon (
        cs_experiment_cell (experiment, row, 2)->values[CS_MEASURE_CROSS_ENTROPY], expected, 1e-9);
  }
}

static void
test_stopped (void)
{
  g_autoptr (CsJob) job = cs_job_new (1);
  g_autoptr (CsExperiment) experiment = cs_preset_plan (cs_preset_find ("figure-7"), 0, 1, NULL);
  g_autoptr (GArray) findings = NULL;
  g_auto (GStrv) notes = NULL;

  cs_job_stop (job);
  cs_experiment_run (experiment, job);
  findings = cs_experiment_findings (experiment);
  notes = cs_experiment_notes (experiment);
  g_assert_cmpuint (findings->len, ==, 0);
  g_assert_nonnull (strstr (notes[0], "after 0 of 60 runs"));
  g_assert_null (cs_gallery_new (experiment, NULL));
}

static void
test_refusals (void)
{
  static const struct {
    CsGrid grid;
    CsError code;
    const char *message;
  } cases[] = {
    { { "garden", "10,000", "k2", .n_repeats = 1 }, CS_ERROR_USAGE, "*thousands*" },
    { { "garden", "1,500", "k2", .n_repeats = 1 }, CS_ERROR_USAGE, "*thousands*" },
    { { "garden", "1.000", "k2", .n_repeats = 1 }, CS_ERROR_USAGE, "*thousands*" },
    { { "garden", "100", "lookahead", .alphas = "0,05", .n_repeats = 1 },
      CS_ERROR_USAGE,
      "*decimal point*" },
    { { "garden", "100", "k2", .depths = "2", .n_repeats = 1 }, CS_ERROR_USAGE, "*“depth”*" },
    { { "garden", "100", "k3", .n_repeats = 1 }, CS_ERROR_USAGE, "*k3*" },
    { { "garden", "100", "k2:2", .n_repeats = 1 }, CS_ERROR_USAGE, "*hill-climb:depth=2*" },
    { { "", "100", "k2", .n_repeats = 1 }, CS_ERROR_USAGE, "*control*" },
    { { "garden", "100,200", "k2", .n_repeats = G_MAXINT }, CS_ERROR_LIMIT, "*at most*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (cs_experiment_new (&cases[i].grid, NULL, 1, &error));
    g_assert_error (error, CS_ERROR, (int) cases[i].code);
    if (!g_pattern_match_simple (cases[i].message, error->message))
      g_error ("“%s” does not match “%s”", error->message, cases[i].message);
  }
}

static double
json_mean (JsonObject *report, guint row, const char *measure)
{
  JsonNode *result = cs_json_element (json_object_get_member (report, "results"), row);

  return cs_json_as_real (cs_json_member (cs_json_member (result, "mean"), measure));
}

static void
test_race_command (void)
{
  g_autofree char *picture = test_scratch_path ("race.svg", NULL);
  g_autofree char *table = test_scratch_path ("race.csv", NULL);
  g_autoptr (JsonObject) report =
      test_cli_json ("experiment", "race", "--method", "k2,pc,hill-climb:depth=2,lookahead", "-o",
                     picture, "-o", table, NULL);
  g_auto (GStrv) lines = read_lines (table);

  for (guint row = 0; row < 4; row++) {
    g_assert_cmpfloat (json_mean (report, row, "groups_found"), ==, row >= 2);
    g_assert_cmpfloat (json_mean (report, row, "missing"), ==, row >= 2 ? 0 : 3);
  }
  g_assert_cmpuint (g_strv_length (lines), ==, 5);
  g_assert_nonnull (strstr (lines[3], ",10000,hill-climb,2,"));
  g_assert_true (g_file_test (picture, G_FILE_TEST_EXISTS));
}

/* Two coins and their parity, 100 times each way: the BIC of the empty and the complete graph. */
static void
test_race_without_control (void)
{
  g_autofree char *data =
      test_scratch_path ("parity.csv", "a,b,c,Freq\n0,0,0,100\n0,1,1,100\n1,0,1,100\n1,1,0,100\n");
  g_autoptr (JsonObject) report =
      test_cli_json ("experiment", "race", data, "--method", "pc,lookahead", NULL);

  g_assert_cmpfloat_with_epsilon (json_mean (report, 0, "bic"), -400 * log (8) - 1.5 * log (400),
                                  1e-4);
  g_assert_cmpfloat_with_epsilon (json_mean (report, 1, "bic"), -400 * log (4) - 3.5 * log (400),
                                  1e-4);
  g_assert_cmpfloat (json_mean (report, 1, "groups_found"), ==, 1);
  g_assert_true (isnan (json_mean (report, 1, "cross_entropy")));
}

static void
test_usage (void)
{
  g_autofree char *list = NULL;

  g_assert_cmpint (test_cli (&list, NULL, "experiment", "--list", NULL), ==, 0);
  g_assert_nonnull (strstr (list, "table-4"));
  g_assert_cmpint (test_cli (NULL, NULL, "experiment", "table-5", NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, NULL, "experiment", "grid", "-o", "x.doc", NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, NULL, "experiment", "grid", "--control", "absent.bif", NULL), ==,
                   1);
  g_assert_cmpint (test_cli (NULL, NULL, "bootstrap", "x.csv", "--resamples", "0", NULL), ==, 2);
  g_assert_cmpint (test_cli (NULL, NULL, "bootstrap", "x.csv", "--threshold", "85", NULL), ==, 2);
}

/* The rare pair stands or falls with one case in 41, which a resample holds with the chance
 * 1 − (40/41)⁴¹. With no penalty, any dependence at all makes a link. */
static void
test_bootstrap_command (void)
{
  g_autofree char *data = test_scratch_path ("rare.csv", "\"=a, b\",c,Freq\nx,x,40\ny,y,1\n");
  g_autofree char *table = test_scratch_path ("stability.csv", NULL);
  g_autofree char *picture = test_scratch_path ("stability.svg", NULL);
  g_autoptr (JsonObject) report =
      test_cli_json ("bootstrap", data, "--method", "chow-liu", "--resamples", "1000", "-o", table,
                     "-o", picture, NULL);
  JsonNode *link = cs_json_element (json_object_get_member (report, "links"), 0);
  g_auto (GStrv) lines = read_lines (table);

  g_assert_cmpfloat_with_epsilon (cs_json_as_real (cs_json_member (link, "frequency")),
                                  1 - pow (40.0 / 41, 41), 0.05);
  g_assert_true (cs_json_is_true (cs_json_member (link, "learned")));
  g_assert_cmpuint (g_strv_length (lines), ==, 2);
  g_assert_nonnull (strstr (lines[1], "'=a, b"));
  g_assert_true (g_file_test (picture, G_FILE_TEST_EXISTS));
}

static JsonNode *
stability_json (const CsStabilityReport *report)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  cs_stability_to_json (report, json_builder_begin_object (builder));
  return json_builder_get_root (json_builder_end_object (builder));
}

static void
test_stability_is_kept (void)
{
  g_autoptr (CsStudy) study = cs_example_study (cs_example_find ("rare-state", NULL), NULL);
  g_autoptr (CsSettings) settings = cs_settings_new (cs_learner_find ("hill-climb", NULL));
  g_autoptr (CsRun) run = cs_learn (settings, cs_study_dataset (study), NULL, NULL, NULL);
  g_autoptr (CsRun) other = cs_learn (study->settings, cs_study_dataset (study), NULL, NULL, NULL);
  g_autoptr (CsStabilityReport) report = cs_stability_report_new (run, 20, 3, NULL, NULL);
  g_autoptr (JsonNode) saved = stability_json (report);
  g_autoptr (CsStabilityReport) read = cs_stability_from_json (saved, run);
  g_autoptr (JsonNode) again = stability_json (read);
  g_autofree char *name = cs_stability_attachment_name (run);
  g_autofree char *other_name = cs_stability_attachment_name (other);

  g_assert_cmpuint (report->cliques->len, >, 0);
  g_assert_true (json_node_equal (saved, again));
  g_assert_cmpstr (name, !=, other_name);
  json_object_set_double_member (
      json_node_get_object (cs_json_element (cs_json_member (saved, "cliques"), 0)), "frequency",
      2);
  g_assert_null (cs_stability_from_json (saved, run));
  g_assert_null (cs_stability_from_json (NULL, run));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/experiment/figure-7", test_figure_7);
  g_test_add_func ("/experiment/table-4", test_table_4);
  g_test_add_func ("/experiment/every-preset-draws", test_every_preset_draws);
  g_test_add_func ("/experiment/threads-and-summary", test_threads_and_summary);
  g_test_add_func ("/experiment/open-cell", test_open_cell);
  g_test_add_func ("/experiment/stopped", test_stopped);
  g_test_add_func ("/experiment/refusals", test_refusals);
  g_test_add_func ("/experiment/usage", test_usage);
  g_test_add_func ("/race/command", test_race_command);
  g_test_add_func ("/race/without-control", test_race_without_control);
  g_test_add_func ("/stability/command", test_bootstrap_command);
  g_test_add_func ("/stability/is-kept", test_stability_is_kept);
  return g_test_run ();
}
