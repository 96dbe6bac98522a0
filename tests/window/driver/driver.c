#include "window/driver/driver.h"

#include "app/application.h"
#include "support/files.h"

#include <locale.h>

static CsApplication *application;

void
driver_init (int *argc, char ***argv)
{
  static const char *const folders[] = { "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                         "XDG_STATE_HOME" };
  g_autofree char *schemas = test_build_path ("data");
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *path = test_scratch_path (folders[i], NULL);

    g_mkdir_with_parents (path, 0700);
    g_setenv (folders[i], path, TRUE);
  }
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);

  application = cs_application_new ();
  g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
  /* GTK 4.8 leaks a date whenever it looks for recent files that are too old. */
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-max-age", -1, NULL);
}

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

void
driver_wait (int milliseconds)
{
  gboolean over = FALSE;

  g_timeout_add (milliseconds, raise_flag, &over);
  while (!over)
    g_main_context_iteration (NULL, TRUE);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer flag)
{
  return raise_flag (flag);
}

static void
await_frame (GtkWidget *window)
{
  gboolean drawn = FALSE;
  guint id = gtk_widget_add_tick_callback (window, on_frame, &drawn, NULL);

  DRIVER_WAIT_UNTIL (drawn || !gtk_widget_get_mapped (window));
  if (!drawn)
    gtk_widget_remove_tick_callback (window, id);
}

void
driver_settle (void)
{
  /* Drawing can start more work, as when a view is first shown. */
  do {
    DRIVER_WAIT_UNTIL (!cs_tasks_pending ());
    driver_wait (1);

    GListModel *windows = gtk_window_get_toplevels ();
    for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      await_frame (window);
    }
  } while (cs_tasks_pending ());
}

CsWindow *
driver_open_window (void)
{
  CsWindow *window = cs_application_new_window (application);

  gtk_window_set_default_size (GTK_WINDOW (window), 1024, 700);
  gtk_window_present (GTK_WINDOW (window));
  driver_settle ();
  return window;
}

void
driver_close_window (CsWindow *window)
{
  CsSession *session = cs_window_get_session (window);

  g_object_add_weak_pointer (G_OBJECT (session), (gpointer *) &session);
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_destroy (GTK_WINDOW (window));
  driver_settle ();
  for (int i = 0; i < 100 && (window || session); i++)
    driver_wait (10);
  g_assert_null (window);
  g_assert_null (session);
}

void
driver_start (gpointer widget, const char *action)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (action, &name, &target, &error);
  g_assert_no_error (error);
  if (!gtk_widget_activate_action_variant (widget, name, target))
    g_error ("There is no action %s", name);
}

void
driver_do (gpointer widget, const char *action)
{
  driver_start (widget, action);
  driver_settle ();
}

void
driver_open_file (CsWindow *window, const char *path)
{
  cs_session_set_dirty (cs_window_get_session (window), FALSE);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.open-file", "s", path);
  driver_settle ();
}

char *
driver_write_coins (int n_coins, int n_rows)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("x0");
  g_autofree int *row = g_new (int, n_coins);

  for (int v = 1; v < n_coins; v++)
    g_string_append_printf (text, ",x%d", v);
  for (int r = 0; r < n_rows; r++)
    for (int v = 0; v < n_coins; v++) {
      row[v] = v == 2 ? row[0] ^ row[1] : v == 4 ? row[3] : g_rand_boolean (random);
      g_string_append_printf (text, "%c%d", v == 0 ? '\n' : ',', row[v]);
    }

  g_autofree char *name = g_strdup_printf ("coins-%d.csv", n_coins);
  return test_scratch_path (name, text->str);
}

typedef gboolean (*Match) (GtkWidget *widget, gconstpointer data);

static GtkWidget *
find (GtkWidget *root, Match match, gconstpointer data)
{
  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (match (root, data))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child;
       child = gtk_widget_get_next_sibling (child)) {
    GtkWidget *found = find (child, match, data);

    if (found)
      return found;
  }
  return NULL;
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return g_type_is_a (G_OBJECT_TYPE (widget), *(const GType *) type);
}

gpointer
driver_find_type (gpointer root, GType type)
{
  return find (root, has_type, &type);
}

static gboolean
has_id (GtkWidget *widget, gconstpointer id)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0;
}

gpointer
driver_find_id (gpointer root, const char *id)
{
  return find (root, has_id, id);
}

static gboolean
collect_text (GtkWidget *widget, gconstpointer text)
{
  if (GTK_IS_LABEL (widget))
    g_string_append_printf ((GString *) text, "%s\n", gtk_label_get_text (GTK_LABEL (widget)));
  return FALSE;
}

char *
driver_text (gpointer root)
{
  GString *text = g_string_new (NULL);

  find (root, collect_text, text);
  return g_string_free (text, FALSE);
}

void
driver_assert_text (gpointer root, const char *text)
{
  gint64 give_up = g_get_monotonic_time () + 30 * G_TIME_SPAN_SECOND;

  for (;; driver_wait (10)) {
    g_autofree char *shown = driver_text (root);

    if (strstr (shown, text))
      return;
    if (g_get_monotonic_time () > give_up)
      g_error ("“%s” is not on the screen, which shows:\n%s", text, shown);
  }
}

/* The button or row that `widget` is, or lies in. */
static GtkWidget *
control_of (GtkWidget *widget)
{
  while (widget && !GTK_IS_BUTTON (widget) && !GTK_IS_CHECK_BUTTON (widget) &&
         !GTK_IS_MENU_BUTTON (widget) && !GTK_IS_LIST_BOX_ROW (widget) &&
         !GTK_IS_EXPANDER (widget) && !g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    widget = gtk_widget_get_parent (widget);
  return widget;
}

static gboolean
is_named (GtkWidget *widget, gconstpointer label)
{
  return (g_strcmp0 (gtk_widget_get_tooltip_text (widget), label) == 0 ||
          (GTK_IS_LABEL (widget) &&
           g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), label))) &&
         control_of (widget);
}

void
driver_click (gpointer root, const char *label)
{
  GtkWidget *control = control_of (find (root, is_named, label));

  if (!control || !gtk_widget_is_sensitive (control))
    g_error ("There is no “%s” to click among:\n%s", label, driver_text (root));
  /* Activating a button would first animate it for a quarter of a second. */
  if (GTK_IS_BUTTON (control))
    g_signal_emit_by_name (control, "clicked");
  else if (GTK_IS_MENU_BUTTON (control))
    gtk_menu_button_popup (GTK_MENU_BUTTON (control));
  else
    gtk_widget_activate (control);
  driver_settle ();
}

GtkWindow *
driver_dialog (CsWindow *window)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;) {
    g_autoptr (GtkWindow) dialog = g_list_model_get_item (windows, i);

    if (gtk_window_get_transient_for (dialog) == GTK_WINDOW (window) &&
        gtk_widget_get_visible (GTK_WIDGET (dialog)))
      return dialog;
  }
  return NULL;
}

void
driver_screenshot (gpointer widget, const char *path)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_native (widget));
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (window);
  g_autoptr (GskRenderNode) node = NULL;

  gtk_widget_queue_draw (window);
  await_frame (window);
  await_frame (window);

  GtkSnapshot *snapshot = gtk_snapshot_new ();
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, gdk_paintable_get_intrinsic_width (paintable),
                                               gdk_paintable_get_intrinsic_height (paintable));
  gdk_paintable_snapshot (paintable, snapshot, bounds.size.width, bounds.size.height);
  node = gtk_snapshot_free_to_node (snapshot);

  g_autoptr (GdkTexture) texture =
      gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (window)), node, &bounds);
  g_assert_true (gdk_texture_save_to_png (texture, path));
}
