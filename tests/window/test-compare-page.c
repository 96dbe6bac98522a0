/* The Compare page and the commands on controls, end to end. */
#include "app/compare/comparer.h"
#include "app/compare/scene-pane.h"
#include "model/cross-entropy.h"
#include "support/files.h"
#include "window/driver/driver.h"

static CsScene *
scene_on_show (CsWindow *window)
{
  return cs_graph_view_get_scene (driver_find_type (window, CS_TYPE_GRAPH_VIEW));
}

static int
count_edges (CsWindow *window, CsEdgeStyle style)
{
  const GArray *edges = scene_on_show (window)->edges;
  int n = 0;

  for (guint i = 0; i < edges->len; i++)
    n += g_array_index (edges, CsSceneEdge, i).style == style;
  return n;
}

static void
do_with (CsWindow *window, const char *action, const char *path)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, g_variant_new_string (path));
  driver_settle ();
}

static void
test_graphs (void)
{
  CsWindow *window = driver_open_window ();
  CsSession *session = cs_window_get_session (window);

  driver_do (window, "win.page::compare");
  driver_assert_text (window, "Run a search, and its result is compared here.");
  driver_click (window, "Run");
  cs_session_set_playback (session, CS_PLAYBACK_LATEST);
  driver_assert_text (window, "3 links are missing. 1 hidden group was not found.");
  driver_assert_text (window, "It belongs to the hidden group of x5, x6 and x9.");
  driver_audit (window);

  driver_click (window, "Overlaid");
  g_assert_cmpint (count_edges (window, CS_EDGE_MISSING), ==, 3);
  driver_do (window, "win.show-pass(0)");
  g_assert_cmpint (count_edges (window, CS_EDGE_MISSING), ==, 14);
  driver_click (window, "Next Pass");
  g_assert_cmpint (count_edges (window, CS_EDGE_MISSING), ==, 13);
  g_assert_nonnull (cs_comparer_get_trace (cs_comparer_for (session)));

  driver_do (window, "win.look-deeper");
  cs_session_set_playback (session, CS_PLAYBACK_LATEST);
  driver_assert_text (window, "The two graphs are the same.");
  driver_do (window, "win.compare-with(0)");
  driver_assert_text (window, "3 links are only in the first run.");
  g_assert_cmpint (count_edges (window, CS_EDGE_EXTRA), ==, 3);
  driver_do (window, "win.remove-run(0)");
  driver_assert_text (window, "Learned over the control");
  driver_close_window (window);
}

static void
test_query_and_tables (void)
{
  CsWindow *window = driver_open_window ();

  driver_do (window, "win.run");
  cs_session_set_playback (cs_window_get_session (window), CS_PLAYBACK_LATEST);
  driver_do (window, "win.compare-view::query");
  driver_click (window, "Test a Hidden Group");
  driver_assert_text (window, "The two networks differ on x9 by 40.");
  g_assert_cmpfloat_with_epsilon (scene_on_show (window)->nodes[8].second_bars[0], 0.9, 1e-9);
  driver_audit (window);

  /* A click on another state moves the evidence, and a second one takes it back. */
  g_signal_emit_by_name (driver_find_type (window, CS_TYPE_GRAPH_VIEW), "node-activated", 4, 1);
  driver_settle ();
  g_assert_cmpfloat_with_epsilon (scene_on_show (window)->nodes[8].second_bars[0], 0.1, 1e-9);
  g_signal_emit_by_name (driver_find_type (window, CS_TYPE_GRAPH_VIEW), "node-activated", 4, 1);
  driver_settle ();
  g_assert_cmpfloat_with_epsilon (scene_on_show (window)->nodes[8].second_bars[0], 0.5, 1e-9);

  driver_click (window, "Tables");
  driver_assert_text (window, "P(x1 | x5)");
  driver_audit (window);

  driver_do (window, "win.open-example::table-1");
  driver_do (window, "win.compare-view::query");

  const CsDomain *domain = cs_session_get_domain (cs_window_get_session (window));
  gboolean refused = FALSE;
  /* The last variable of the gate follows from the rest, so one of its states is impossible. */
  for (int step = 0; step <= domain->n_variables; step++) {
    const CsVariable *variable = &domain->variables[MIN (step, domain->n_variables - 1)];
    g_autofree char *assignment =
        g_strconcat (variable->name, "=", variable->states[step == domain->n_variables], NULL);

    do_with (window, "observe", assignment);

    g_autofree char *text = driver_text (window);
    refused ^= strstr (text, "Control: The evidence is impossible") != NULL;
  }
  g_assert_true (refused);
  driver_close_window (window);
}

static void
test_generate_and_resample (void)
{
  CsWindow *window = driver_open_window ();
  CsSession *session = cs_window_get_session (window);

  driver_do (window, "win.generate-control");
  driver_audit (driver_dialog (window));
  for (int n = 0; n < 3; n++)
    driver_click (driver_dialog (window), "Add a Group");
  driver_assert_text (driver_dialog (window), "need at least 12 variables");
  for (int n = 0; n < 2; n++)
    driver_click (driver_dialog (window), "Remove This Group");
  driver_click (driver_dialog (window), "Sample");
  driver_do (window, "win.set-option::depth=1");
  driver_do (window, "win.run");
  cs_session_set_playback (session, CS_PLAYBACK_LATEST);
  driver_do (window, "win.page::compare");
  driver_assert_text (window, "2 hidden groups were not found");

  g_autoptr (CsDataset) first = cs_dataset_ref (cs_session_get_dataset (session));
  driver_click (window, "Resample");
  g_assert_cmpuint (cs_session_get_dataset (session)->n_rows, ==, first->n_rows);
  g_assert_cmpint (
      memcmp (cs_session_get_dataset (session)->columns[0], first->columns[0], first->n_rows), !=,
      0);
  g_assert_cmpint (cs_session_n_runs (session), ==, 1);
  driver_assert_text (window, "1. Lookahead, depth 1");
  driver_assert_text (window, "2 hidden groups were not found");
  driver_close_window (window);
}

static void
test_own_data (void)
{
  CsWindow *window = driver_open_window ();
  CsSession *session = cs_window_get_session (window);
  g_autoptr (CsNetwork) control = cs_network_ref (cs_session_get_study (session)->control);
  g_autofree char *network = test_scratch_path ("control.xdsl", NULL);
  g_autofree char *data = test_scratch_path ("sample.csv", NULL);

  do_with (window, "save-control-file", network);
  driver_assert_text (driver_dialog (window), "they were renamed");
  driver_click (driver_dialog (window), "Close");
  do_with (window, "save-cases-file", data);
  driver_open_file (window, data);
  g_assert_cmpuint (cs_session_get_dataset (session)->n_cases, ==, 10000);
  driver_do (window, "win.run");
  driver_do (window, "win.page::compare");
  driver_assert_text (window, "There is no control to compare with.");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "resample"));
  driver_click (window, "Cross-Validate");
  driver_assert_text (window, "It predicts new cases better than a graph with no links");
  driver_audit (window);

  do_with (window, "open-control-file", network);
  driver_do (window, "win.remove-control");
  g_assert_null (cs_session_get_study (session)->control);
  driver_do (window, "win.restore-control");

  g_autoptr (CsReference) reference = cs_reference_new (control);
  CsCrossEntropy gap;
  g_assert_true (cs_reference_cross_entropy (reference, cs_session_get_study (session)->control,
                                             NULL, &gap, NULL));
  g_assert_cmpfloat (gap.value, <, 1e-9);

  /* A sample never takes the place of unsaved work without a question. */
  const CsDataset *own = cs_session_get_dataset (session);
  driver_do (window, "win.resample");
  driver_click (driver_dialog (window), "Cancel");
  g_assert_true (cs_session_get_dataset (session) == own);
  driver_close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/compare-page/graphs", test_graphs);
  g_test_add_func ("/compare-page/query-and-tables", test_query_and_tables);
  g_test_add_func ("/compare-page/generate-and-resample", test_generate_and_resample);
  g_test_add_func ("/compare-page/own-data", test_own_data);
  return g_test_run ();
}
