#include "app/compare/lists.h"

GtkWidget *
cs_prose_row_new (const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  g_object_set (row, "title", title, "subtitle", subtitle ? subtitle : "", NULL);
  return row;
}

void
cs_string_list_update (GtkStringList *list, guint first, const char *const *items)
{
  guint n_items = g_list_model_get_n_items (G_LIST_MODEL (list));

  for (; *items && g_strcmp0 (*items, gtk_string_list_get_string (list, first)) == 0; items++)
    first++;
  if (*items || first < n_items)
    gtk_string_list_splice (list, first, n_items - first, items);
}

void
cs_string_list_show_domain (GtkStringList *list, guint first, const CsDomain *domain)
{
  g_autofree const char **names = g_new0 (const char *, domain->n_variables + 1);

  for (int v = 0; v < domain->n_variables; v++)
    names[v] = domain->variables[v].name;
  cs_string_list_update (list, first, names);
}
