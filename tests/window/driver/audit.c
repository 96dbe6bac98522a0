/* What every screen owes to those who use a screen reader, only a keyboard or a small display. */
#include "window/driver/driver.h"

#define SMALL_WIDTH 1024
#define SMALL_HEIGHT 700

/* Its parts are GTK's business. */
static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) ||
         GTK_IS_SCALE (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_SWITCH (widget) ||
         GTK_IS_TEXT_VIEW (widget) || (GTK_IS_EDITABLE (widget) && !ADW_IS_ENTRY_ROW (widget));
}

static gboolean
is_picture (GtkWidget *widget)
{
  return gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget)) == GTK_ACCESSIBLE_ROLE_IMG &&
         !GTK_IS_IMAGE (widget) && !GTK_IS_PICTURE (widget);
}

/* A button with only an icon is labelled by that icon, which says nothing. */
static gboolean
has_name (GtkWidget *widget)
{
  if (gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
    return TRUE;
  if (GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget)) {
    g_autofree char *text = driver_text (widget);

    return *g_strstrip (text) != '\0';
  }
  return gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget),
                                           GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static gboolean
takes_focus (GtkWidget *widget)
{
  gboolean takes = gtk_widget_get_focusable (widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !takes;
       child = gtk_widget_get_next_sibling (child))
    takes = takes_focus (child);
  return takes && gtk_widget_get_can_focus (widget);
}

/* A row stands in for the control that it activates. */
static gboolean
is_reached_by_row (GtkWidget *widget)
{
  GtkWidget *row = gtk_widget_get_ancestor (widget, ADW_TYPE_ACTION_ROW);

  return row && adw_action_row_get_activatable_widget (ADW_ACTION_ROW (row)) == widget;
}

static void
note_fault (GString *faults, GtkWidget *widget, const char *fault)
{
  const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
  GtkWidget *owner = gtk_widget_get_parent (widget);

  while (owner && !g_str_has_prefix (G_OBJECT_TYPE_NAME (owner), "Cs"))
    owner = gtk_widget_get_parent (owner);
  g_string_append_printf (faults, "%s %s in %s %s\n", G_OBJECT_TYPE_NAME (widget), id ? id : "",
                          owner ? G_OBJECT_TYPE_NAME (owner) : "a dialog", fault);
}

static void
audit (GtkWidget *widget, GString *faults)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_WINDOW_CONTROLS (widget) ||
      ADW_IS_SPLIT_BUTTON (widget) || ADW_IS_ENTRY_ROW (widget) ||
      g_str_equal (G_OBJECT_TYPE_NAME (widget), "AdwToastWidget"))
    return;
  if ((is_control (widget) || is_picture (widget)) && !has_name (widget))
    note_fault (faults, widget, "has no accessible name");
  if (is_picture (widget) && !gtk_test_accessible_has_property (
                                 GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION))
    note_fault (faults, widget, "has no text equivalent");
  if (is_control (widget) && !takes_focus (widget) && !is_reached_by_row (widget))
    note_fault (faults, widget, "is out of the keyboard's reach");
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !is_control (widget);
       child = gtk_widget_get_next_sibling (child))
    audit (child, faults);
}

char *
driver_faults (gpointer window)
{
  GString *faults = g_string_new (NULL);
  int width;
  int height;

  audit (window, faults);
  gtk_widget_measure (window, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (window, GTK_ORIENTATION_VERTICAL, MAX (width, SMALL_WIDTH), &height, NULL,
                      NULL, NULL);
  if (width > SMALL_WIDTH || height > SMALL_HEIGHT)
    g_string_append_printf (faults, "The window needs %d by %d pixels\n", width, height);
  return g_string_free (faults, FALSE);
}

void
driver_audit (gpointer window)
{
  g_autofree char *faults = driver_faults (window);

  if (*faults)
    g_test_fail ();
  g_printerr ("%s", faults);
}
