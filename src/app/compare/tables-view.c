#include "app/compare/comparer.h"
#include "app/compare/lists.h"
#include "app/compare/table-pane.h"
#include "app/compare/views.h"

G_DECLARE_FINAL_TYPE (CsTablesView, cs_tables_view, CS, TABLES_VIEW, GtkBox)

struct _CsTablesView {
  GtkBox parent_instance;

  CsTablePane *first;
  CsTablePane *second;
  GtkStringList *names;
  GtkSingleSelection *selection;

  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsTablesView, cs_tables_view, GTK_TYPE_BOX)

static void
show_tables (CsTablesView *self)
{
  const CsFindings *findings = cs_comparer_get_findings (cs_comparer_for (self->session));
  GtkStringObject *item = gtk_single_selection_get_selected_item (self->selection);
  const char *variable = item ? gtk_string_object_get_string (item) : NULL;

  if (!findings)
    return;
  cs_table_pane_show (self->first, findings, CS_SIDE_LEARNED, variable);
  cs_table_pane_show (self->second, findings, CS_SIDE_CONTROL, variable);
}

static void
update (gpointer widget)
{
  CsTablesView *self = widget;
  const CsFindings *findings = cs_comparer_get_findings (cs_comparer_for (self->session));

  cs_widget_set_stale (widget, !findings);
  if (findings)
    cs_string_list_show_domain (self->names, NULL, findings->domain);
  show_tables (self);
}

GtkWidget *
cs_tables_view_new (CsSession *session)
{
  CsTablesView *self = g_object_new (cs_tables_view_get_type (), NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (show_tables), self,
                           G_CONNECT_SWAPPED);
  cs_comparer_watch (cs_comparer_for (session), update, self);
  return GTK_WIDGET (self);
}

static void
cs_tables_view_finalize (GObject *object)
{
  g_clear_object (&CS_TABLES_VIEW (object)->session);
  G_OBJECT_CLASS (cs_tables_view_parent_class)->finalize (object);
}

static void
cs_tables_view_class_init (CsTablesViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_tables_view_finalize;
  g_type_ensure (CS_TYPE_TABLE_PANE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/tables-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTablesView, first);
  gtk_widget_class_bind_template_child (widget_class, CsTablesView, second);
  gtk_widget_class_bind_template_child (widget_class, CsTablesView, names);
  gtk_widget_class_bind_template_child (widget_class, CsTablesView, selection);
}

static void
cs_tables_view_init (CsTablesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
