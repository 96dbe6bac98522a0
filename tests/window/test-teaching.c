/* The lab, steering by hand and presenting, end to end. tests/lessons walks the lessons. */
#include "app/lab/table.h"
#include "app/lessons/lessons-page.h"
#include "app/lessons/panel.h"
#include "support/files.h"
#include "window/driver/driver.h"

static CsWindow *window;
static CsSession *session;

static void
open_window (void)
{
  window = driver_open_window ();
  session = cs_window_get_session (window);
}

static void
look (const char *name)
{
  const char *folder = g_getenv ("CLIQUESCOPE_SCREENSHOTS");
  g_autofree char *path = g_strdup_printf ("%s/%s.png", folder ? folder : "", name);

  if (folder)
    driver_screenshot (window, path);
  driver_audit (window);
}

static void
slide (const char *id, double stop)
{
  gtk_range_set_value (driver_find_type (driver_find_id (window, id), GTK_TYPE_SCALE), stop);
  driver_settle ();
}

static void
type_first_cell (const char *text)
{
  GtkEditable *entry =
      driver_find_type (driver_find_type (window, CS_TYPE_LAB_TABLE), GTK_TYPE_ENTRY);

  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
  driver_settle ();
}

static int
n_links_shown (void)
{
  g_autoptr (CsGraph) graph =
      cs_run_graph_at (cs_session_get_run (session), cs_session_get_position (session));

  return graph->n_edges;
}

static void
skip_to_end (void)
{
  cs_session_set_playback (session, CS_PLAYBACK_LATEST);
  driver_settle ();
}

static void
test_lab (void)
{
  open_window ();
  driver_do (window, "win.page::lessons");
  look ("lab-0-list");
  driver_click (window, "Open the Lab");
  CsLabView *lab = cs_window_get_lab (window);
  driver_assert_text (lab, "Fully pseudo-independent");
  look ("lab-1-coins");

  slide ("q", 50);
  driver_assert_text (lab, "Truly independent");
  driver_click (lab, "Undo");
  driver_assert_text (lab, "It takes depth 3");

  driver_do (lab, "lab.preset::theorem-11");
  slide ("size", 3);
  driver_assert_text (lab, "It takes depth 15");
  slide ("rows", 0);
  driver_assert_text (lab, "Too few cases to tell");
  look ("lab-2-six");

  driver_do (lab, "lab.preset::table-3");
  driver_assert_text (lab, "Partly pseudo-independent");
  driver_click (lab, "Table");
  type_first_cell ("-1");
  g_assert_false (cs_lab_view_get_lab (lab)->edited);
  type_first_cell ("1/2");
  driver_assert_text (lab, "Not pseudo-independent");
  look ("lab-3-table");

  driver_do (lab, "lab.preset::coins");
  slide ("extra", 4);
  driver_click (lab, "Learn Its Graph");
  g_assert_cmpint (cs_session_get_dataset (session)->domain->n_variables, ==, 8);
  skip_to_end ();
  int n_easy = n_links_shown ();
  look ("lab-4-learned");
  driver_do (window, "win.set-option('depth=3')");
  driver_do (window, "win.run");
  skip_to_end ();
  g_assert_cmpint (n_links_shown (), ==, n_easy + 3);
  driver_close_window (window);
}

static void
test_own_data (void)
{
  g_autofree char *path = test_source_path ("data/examples/monk-1.csv");

  open_window ();
  driver_open_file (window, path);
  driver_do (window, "win.select('Head,Body,Class')");
  driver_do (window, "win.open-in-lab");
  driver_assert_text (window, "Fully pseudo-independent");
  driver_assert_text (window, "432 cases");
  look ("lab-5-own");

  /* A lesson must leave the user's study alone. */
  CsSource *source = cs_session_get_study (session)->source;
  driver_do (window, "win.lesson::entropy");
  CsWindow *room =
      gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (window)))->data;
  g_assert_true (room != window);
  driver_assert_text (room, "Each bubble is a variable");
  g_assert_true (cs_session_get_study (session)->source == source);
  g_assert_null (driver_find_type (window, CS_TYPE_LESSON_PANEL));
  driver_close_window (room);
  driver_close_window (window);
}

static void
join (const char *first, const char *second)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.select", "s", first);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.select", "s", second);
  driver_settle ();
}

static void
test_steering (void)
{
  open_window ();
  driver_do (window, "win.run");
  skip_to_end ();
  CsRun *searched = cs_session_get_run (session);

  cs_session_seek (session, 3);
  driver_do (window, "win.try-rival(0)");
  g_assert_cmpint (cs_session_get_position (session), ==, 2);
  driver_assert_text (window, "Entropy drop");
  look ("steer-1-rival");
  driver_click (window, "Apply");
  g_assert_true (cs_session_get_run (session) != searched);
  g_assert_cmpint (n_links_shown (), ==, 3);
  driver_do (window, "win.undo-move");
  g_assert_true (cs_session_get_run (session) == searched);
  g_assert_cmpint (cs_session_n_runs (session), ==, 1);

  skip_to_end ();
  driver_do (window, "win.select('x5,x6,x9')");
  driver_do (window, "win.try-group");
  driver_assert_text (window, "It passes the test");
  look ("steer-2-group");
  driver_click (window, "Apply");
  g_assert_cmpint (n_links_shown (), ==, 14);
  look ("steer-3-applied");

  driver_do (window, "win.select('x1,x7')");
  driver_do (window, "win.try-group");
  driver_assert_text (window, "would have no chord");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "apply-trial"));
  look ("steer-4-illegal");
  driver_click (window, "Dismiss");
  driver_click (window, "Go On");
  skip_to_end ();
  g_assert_cmpint (cs_session_n_runs (session), ==, 3);
  g_assert_cmpint (cs_run_get_start (cs_session_get_run (session))->graph->n_edges, ==, 14);
  driver_close_window (window);
}

static void
test_start_graph (void)
{
  g_autofree char *control = test_source_path ("data/examples/hidden-triple.bif");
  g_autofree char *stranger = test_source_path ("data/examples/garden.bif");

  open_window ();
  driver_do (window, "win.draw");
  join ("x5", "x6");
  join ("x5", "x9");
  join ("x1", "x10");
  g_assert_cmpint (n_links_shown (), ==, 3);
  join ("x10", "x1");
  g_assert_cmpint (n_links_shown (), ==, 2);
  g_assert_cmpint (cs_session_n_runs (session), ==, 1);
  look ("steer-5-drawn");
  driver_do (window, "win.go-on");
  skip_to_end ();
  g_assert_cmpint (n_links_shown (), ==, 14);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.start-from", "s", control);
  driver_settle ();
  g_assert_cmpint (cs_run_n_passes (cs_session_get_run (session)), ==, 0);
  g_assert_cmpint (n_links_shown (), ==, 14);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.start-from", "s", stranger);
  driver_settle ();
  driver_assert_text (driver_dialog (window), "matched by name");
  gtk_window_destroy (driver_dialog (window));
  driver_close_window (window);
}

static void
test_pen_in_lesson (void)
{
  open_window ();
  driver_do (window, "win.lesson::chordal/5");
  join ("Sprinkler", "Grass");
  g_assert_cmpint (cs_session_get_trial (session)->path.n, ==, 4);
  join ("Rain", "Sprinkler");
  join ("Sprinkler", "Grass");
  driver_assert_text (window, "Links: 6. Above the floor: 0 nats.");

  driver_do (window, "win.lesson-close");
  driver_assert_text (window, "Method");
  join ("Rain", "Shoes");
  g_assert_cmpint (n_links_shown (), ==, 6);
  driver_close_window (window);
}

static void
test_presenting (void)
{
  open_window ();
  driver_do (window, "win.lesson::coins/5");
  driver_do (window, "win.presentation");
  look ("show-1");
  driver_do (window, "win.next");
  driver_assert_text (window, "The answer: Yes");
  look ("show-2");
  driver_do (window, "win.next");
  driver_do (window, "win.previous");
  driver_assert_text (window, "The answer: Yes");

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  driver_do (window, "win.lesson::entropy/2");
  driver_do (window, "win.next");
  DRIVER_WAIT_UNTIL (cs_session_get_position (session) == 1);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  driver_do (window, "win.next");
  look ("show-3");

  driver_do (window, "win.lesson-close");
  driver_do (window, "win.next");
  g_assert_cmpint (cs_session_get_position (session), ==, 2);
  driver_do (window, "win.lab");
  look ("show-4");
  driver_close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/teaching/lab", test_lab);
  g_test_add_func ("/teaching/own-data", test_own_data);
  g_test_add_func ("/teaching/steering", test_steering);
  g_test_add_func ("/teaching/start-graph", test_start_graph);
  g_test_add_func ("/teaching/pen-in-lesson", test_pen_in_lesson);
  g_test_add_func ("/teaching/presenting", test_presenting);
  return g_test_run ();
}
