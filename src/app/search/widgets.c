#include "app/search/widgets.h"

#include "learn/describe.h"

void
cs_label_show (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text && *text);
}

static void
add_statistic_row (GtkGrid *grid, int row)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "wrap", TRUE, NULL), 1, row,
                   1, 1);
}

/* Labels stay where they can: new ones, and new tooltips, are too slow for scrubbing. */
static void
show_cell (GtkGrid *grid, int column, int row, const char *text, const char *help)
{
  GtkWidget *label = gtk_grid_get_child_at (grid, column, row);

  gtk_label_set_label (GTK_LABEL (label), text);
  if (g_strcmp0 (gtk_widget_get_tooltip_text (label), help) != 0)
    gtk_widget_set_tooltip_text (label, help);
}

void
cs_grid_show_statistics (GtkGrid *grid, const GArray *statistics)
{
  int n_rows = statistics ? (int) statistics->len : 0;

  while (gtk_grid_get_child_at (grid, 0, n_rows))
    gtk_grid_remove_row (grid, n_rows);
  for (int row = 0; row < n_rows; row++) {
    const CsStatistic *statistic = &g_array_index (statistics, CsStatistic, row);

    if (!gtk_grid_get_child_at (grid, 0, row))
      add_statistic_row (grid, row);
    show_cell (grid, 0, row, statistic->label, statistic->help);
    show_cell (grid, 1, row, statistic->value, statistic->help);
  }
  gtk_widget_set_visible (GTK_WIDGET (grid), n_rows > 0);
}

static GtkWidget *
line_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

GtkWidget *
cs_row_new (const char *title, const char *subtitle)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                   TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);

  gtk_box_append (GTK_BOX (lines), line_new (title));
  if (subtitle) {
    GtkWidget *second = line_new (subtitle);

    gtk_widget_set_css_classes (second, (const char *[]){ "caption", "dim-label", NULL });
    gtk_box_append (GTK_BOX (lines), second);
  }
  gtk_box_append (GTK_BOX (content), lines);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, subtitle ? subtitle : "",
                                  -1);
  return row;
}

static GtkBox *
content_of (GtkWidget *row)
{
  return GTK_BOX (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row)));
}

void
cs_row_add_prefix (GtkWidget *row, GtkWidget *widget)
{
  gtk_box_prepend (content_of (row), widget);
}

void
cs_row_add_arrow (GtkWidget *row)
{
  gtk_box_append (content_of (row),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
}

GtkWidget *
cs_row_add_button (GtkWidget *row, GType type, const char *icon, const char *label,
                   const char *action, int target)
{
  GtkWidget *button = g_object_new (type, "icon-name", icon, "tooltip-text", label, "valign",
                                    GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  cs_row_set_action (button, action, target);
  gtk_box_append (content_of (row), button);
  return button;
}

void
cs_row_set_action (gpointer actionable, const char *action, int target)
{
  gtk_actionable_set_action_target (actionable, "i", target);
  gtk_actionable_set_action_name (actionable, action);
}

void
cs_list_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0));)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}
