/* The views of iterations, link probabilities, chains and mixtures, and the completed table. */
#include "app/canvas/picture-view.h"
#include "data/table-writer.h"
#include "support/files.h"
#include "support/learning.h"
#include "window/driver/driver.h"

static CsWindow *
run_example (const char *action)
{
  CsWindow *window = driver_open_window ();

  driver_do (window, action);
  driver_do (window, "win.run");
  return window;
}

static void
assert_picture (CsWindow *window, const char *view, const char *text)
{
  CsPictureView *shown = driver_find_type (cs_window_get_view (window, view), CS_TYPE_PICTURE_VIEW);
  g_autofree char *description = cs_picture_describe (cs_picture_view_get_picture (shown));

  g_assert_nonnull (strstr (description, text));
  driver_audit (window);
}

static void
test_hidden_cause (void)
{
  CsWindow *window = run_example ("win.open-example::hidden-cause");
  g_autofree char *path = test_scratch_path ("completed.csv", NULL);
  g_autofree char *action = g_strconcat ("win.export-completed-to::", path, NULL);
  g_autofree char *table = NULL;

  driver_do (window, "win.view::iterations");
  driver_assert_text (window, "“Cause” is a parent of Fever, Cough, Aches and Fatigue");
  assert_picture (window, "iterations", "Start 7");
  driver_do (window, action);
  driver_assert_text (window, "Added a column for Cause");
  g_assert_true (g_file_get_contents (path, &table, NULL, NULL));
  g_assert_true (
      g_str_has_prefix (table, "Fever,Cough,Aches,Fatigue,Smoker,Aspirin,Absent,Cause\n"));
  g_assert_null (strchr (table, '?'));
  driver_close_window (window);
}

static void
test_probabilities (void)
{
  CsWindow *window = run_example ("win.open-example::few-cases");

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "export-completed"));
  driver_do (window, "win.view::probabilities");
  driver_audit (window);
  driver_click (window, "Heat Map");
  assert_picture (window, "probabilities", "Fever");
  driver_click (window, "Table");
  driver_assert_text (window, "Flu – Fever");
  driver_do (cs_window_get_view (window, "probabilities"), "result.form::chains");
  assert_picture (window, "probabilities", "Chain 4");
  driver_assert_text (window, "These chains agree");
  g_assert_null (driver_find_id (cs_window_get_view (window, "probabilities"), "warning"));
  driver_close_window (window);
}

static void
test_disagreement (void)
{
  const char *const actions[] = { "win.method::mcmc",
                                  "win.set-option::chains=8",
                                  "win.set-option::candidates=4",
                                  "win.set-option::sweeps=20",
                                  "win.set-option::temperatures=1",
                                  "win.set-option::max-parents=2",
                                  "win.run",
                                  "win.view::probabilities" };
  g_autoptr (CsDataset) dataset = test_planted (20, (int[]){ 3, 3, 3, 0 }, 5000, 1, NULL, NULL);
  g_autofree char *path = test_scratch_path ("groups.csv", NULL);
  CsWindow *window = driver_open_window ();

  g_assert_true (cs_dataset_write (dataset, path, NULL, NULL));
  driver_open_file (window, path);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    driver_do (window, actions[i]);
  driver_assert_text (cs_window_get_view (window, "probabilities"), "The chains disagree");
  driver_audit (window);
  driver_close_window (window);
}

static void
test_trees (void)
{
  CsWindow *window = driver_open_window ();

  driver_do (window, "win.open-example::three-trees");
  driver_do (window, "win.set-option::restarts=0");
  driver_do (window, "win.set-option::max-components=3");
  driver_do (window, "win.run");
  driver_do (window, "win.view::trees");
  driver_assert_text (window, "Tree 3: ");
  driver_audit (window);
  driver_click (window, "Held-Out Fit");
  assert_picture (window, "trees", "held-out");
  driver_do (window, "win.set-option::components=16");
  driver_do (window, "win.set-option::iterations=2");
  driver_do (window, "win.run");
  driver_do (window, "win.view::trees");
  driver_assert_text (window, "Tree 16");
  driver_audit (window);
  driver_close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/results/hidden-cause", test_hidden_cause);
  g_test_add_func ("/results/probabilities", test_probabilities);
  g_test_add_func ("/results/disagreement", test_disagreement);
  g_test_add_func ("/results/trees", test_trees);
  return g_test_run ();
}
