/* Visits every page and view, and audits each. With $CLIQUESCOPE_SCREENSHOTS set to a folder, as by
 * build-aux/make-screenshots, it also saves the scenes that the manual shows. */
#include "app/window-private.h"
#include "window/driver/driver.h"

static void
run_to_end (CsWindow *window, const char *action)
{
  driver_do (window, action);
  driver_do (window, "win.last-pass");
}

/* Shows and audits each view that `widget` offers, and each view inside those. Returns how many. */
static int
visit_views (CsWindow *window, GtkWidget *widget)
{
  CsViewStack *views = driver_find_type (widget, CS_TYPE_VIEW_STACK);
  int n_visited = 0;

  if (!views) {
    driver_audit (window);
    return 1;
  }

  AdwViewStack *stack = ADW_VIEW_STACK (adw_bin_get_child (ADW_BIN (views)));
  GtkWidget *first = adw_view_stack_get_visible_child (stack);
  for (GtkWidget *view = gtk_widget_get_first_child (GTK_WIDGET (stack)); view;
       view = gtk_widget_get_next_sibling (view)) {
    if (!gtk_widget_get_visible (view))
      continue;
    adw_view_stack_set_visible_child (stack, view);
    g_test_message ("%s", adw_view_stack_get_visible_child_name (stack));
    driver_settle ();
    n_visited += visit_views (window, view);
  }
  adw_view_stack_set_visible_child (stack, first);
  return n_visited;
}

static void
unfold (GtkWidget *widget)
{
  if (GTK_IS_EXPANDER (widget))
    gtk_expander_set_expanded (GTK_EXPANDER (widget), TRUE);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    unfold (child);
}

static void
audit_dialog (CsWindow *window, const char *action)
{
  driver_do (window, action);
  driver_audit (driver_dialog (window));
  driver_do (driver_dialog (window), "window.close");
}

static void
test_every_screen (void)
{
  CsWindow *window = driver_open_window ();
  int n_before_a_run = visit_views (window, GTK_WIDGET (window));

  driver_do (window, "win.select('x5,x6,x9')");
  driver_audit (window);
  driver_do (window, "win.add-subdomain");
  run_to_end (window, "win.run-at-depth(3)");
  unfold (GTK_WIDGET (window));
  g_assert_cmpint (visit_views (window, GTK_WIDGET (window)), >, n_before_a_run);

  driver_do (window, "win.show-pass(1)");
  driver_audit (window);
  audit_dialog (window, "win.new-subdomain");
  audit_dialog (window, "win.shortcuts");
  audit_dialog (window, "win.generate-control");
  audit_dialog (window, "win.help");
  driver_close_window (window);
}

static void
test_other_screens (void)
{
  static const char *const methods[] = { "win.method::mcmc", "win.method::tree-mixture",
                                         "win.method::order-search" };
  CsWindow *window = driver_open_window ();

  driver_do (window, "win.open-example::table-3");
  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++) {
    driver_do (window, methods[i]);
    run_to_end (window, "win.run");
    visit_views (window, cs_window_get_view (window, "search"));
  }
  driver_do (window, "win.bootstrap");
  driver_audit (window);
  driver_do (window, "win.race('')");
  driver_audit (window);
  driver_do (window, "win.page::lessons");
  driver_click (window, "Open the Lab");
  driver_audit (window);
  driver_close_window (window);
}

static void
test_audit_finds_faults (void)
{
  GtkWidget *unnamed[] = {
    gtk_button_new_from_icon_name ("list-add-symbolic"),
    gtk_spin_button_new_with_range (0, 1, 1),
    gtk_switch_new (),
    g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL),
  };
  GtkWindow *window = GTK_WINDOW (gtk_window_new ());

  gtk_window_present (window);
  for (gsize i = 0; i < G_N_ELEMENTS (unnamed); i++) {
    gtk_window_set_child (window, unnamed[i]);

    g_autofree char *faults = driver_faults (window);
    g_assert_nonnull (strstr (faults, "has no accessible name"));
  }
  gtk_window_destroy (window);
}

static void
test_keys_are_distinct (void)
{
  CsWindow *window = driver_open_window ();
  GListModel *shortcuts = G_LIST_MODEL (window->keys);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < g_list_model_get_n_items (shortcuts); i++) {
    g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (shortcuts, i);
    g_autofree char *text = gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut));
    g_auto (GStrv) alternatives = g_strsplit (text, "|", -1);

    for (char **keys = alternatives; *keys; keys++)
      if (!g_hash_table_add (taken, g_strdup (*keys)))
        g_error ("Two commands share %s", *keys);
  }
  g_assert_true (g_hash_table_contains (taken, "<Control>r"));
  driver_close_window (window);
}

static void
capture (CsWindow *window, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (g_getenv ("CLIQUESCOPE_SCREENSHOTS"), name, NULL);

  driver_assert_text (window, text);
  driver_settle ();
  driver_wait (500);
  driver_screenshot (window, path);
}

static void
test_scenes (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-font-name", "Cantarell 11",
                "gtk-decoration-layout", ":close", NULL);

  CsWindow *window = driver_open_window ();

  gtk_window_set_default_size (GTK_WINDOW (window), 1200, 810);
  gtk_widget_remove_css_class (GTK_WIDGET (window), "solid-csd");
  run_to_end (window, "win.run");
  capture (window, "stalled.png", "A quick scan found");
  run_to_end (window, "win.look-deeper");
  driver_click (window, "x5, x6 and x9");
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  capture (window, "hidden-triangle.png", "No pair of");
  driver_close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  if (g_getenv ("CLIQUESCOPE_SCREENSHOTS")) {
    g_test_add_func ("/screens/scenes", test_scenes);
  } else {
    g_test_add_func ("/screens/audit-finds-faults", test_audit_finds_faults);
    g_test_add_func ("/screens/every-screen", test_every_screen);
    g_test_add_func ("/screens/other-screens", test_other_screens);
    g_test_add_func ("/screens/keys-are-distinct", test_keys_are_distinct);
  }
  return g_test_run ();
}
