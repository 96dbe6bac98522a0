#include "app/compare/lists.h"

/* Without a least width, Pango would find one by breaking the text after every letter. */
static GtkWidget *
prose_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "width-chars", 20, NULL);
}

GtkWidget *
cs_prose_row_new (const char *title, const char *subtitle)
{
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, NULL);

  gtk_box_append (GTK_BOX (lines), prose_new (title));
  if (subtitle) {
    gtk_box_append (GTK_BOX (lines), prose_new (subtitle));
    gtk_widget_set_css_classes (gtk_widget_get_last_child (lines),
                                (const char *[]){ "caption", "dim-label", NULL });
  }
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, subtitle ? subtitle : "",
                                  -1);
  return row;
}

void
cs_string_list_update (GtkStringList *list, const char *const *items)
{
  guint first = 0;
  guint n_items = g_list_model_get_n_items (G_LIST_MODEL (list));

  for (; *items && g_strcmp0 (*items, gtk_string_list_get_string (list, first)) == 0; items++)
    first++;
  if (*items || first < n_items)
    gtk_string_list_splice (list, first, n_items - first, items);
}

void
cs_string_list_show_domain (GtkStringList *list, const char *first, const CsDomain *domain)
{
  g_autofree const char **items = g_new0 (const char *, domain->n_variables + 2);

  items[0] = first;
  for (int v = 0; v < domain->n_variables; v++)
    items[v + 1] = domain->variables[v].name;
  cs_string_list_update (list, first ? items : items + 1);
}
