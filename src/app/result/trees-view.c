/* The trees of a mixture side by side, each under its weight. */
#include "app/canvas/graph-view.h"
#include "app/result/result.h"
#include "draw/result-pictures.h"
#include "learn/survey/summary.h"

G_DECLARE_FINAL_TYPE (CsTreesView, cs_trees_view, CS, TREES_VIEW, AdwBin)

struct _CsTreesView {
  AdwBin parent_instance;

  GtkGrid *grid;
  GtkWidget *switcher;
  GtkStack *forms;
  AdwBin *curves;
  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsTreesView, cs_trees_view, ADW_TYPE_BIN)

static void
add_tree (CsTreesView *self, const CsRun *run, guint tree)
{
  const CsResult *result = cs_run_get_result (run);
  int n_columns = cs_trees_columns (result->networks->len);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/io/github/cliquescope/Cliquescope/ui/result/tree-card.ui");
  CsGraphView *graph = CS_GRAPH_VIEW (gtk_builder_get_object (builder, "graph"));
  g_autoptr (CsScene) scene = cs_run_tree_scene (run, tree);
  g_autofree char *title = cs_describe_tree (run, tree);

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), title);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (gtk_builder_get_object (builder, "weight")),
                                 g_array_index (result->weights, double, tree));
  gtk_accessible_update_property (GTK_ACCESSIBLE (graph), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_grid_attach (self->grid, GTK_WIDGET (gtk_builder_get_object (builder, "card")),
                   (int) tree % n_columns, (int) tree / n_columns, 1, 1);
  cs_graph_view_set_scene (graph, scene);
}

static void
show_run (gpointer owner, CsChange changes)
{
  CsTreesView *self = owner;
  const CsRun *run = cs_session_get_finished_run (self->session);

  for (GtkWidget *card; (card = gtk_widget_get_last_child (GTK_WIDGET (self->grid)));)
    gtk_grid_remove (self->grid, card);
  if (!run || !cs_run_has_trees (run))
    return;
  gtk_widget_set_visible (self->switcher, cs_run_has_series (run));
  if (!cs_run_has_series (run))
    gtk_stack_set_visible_child_name (self->forms, "trees");
  for (guint tree = 0; tree < cs_run_get_result (run)->networks->len; tree++)
    add_tree (self, run, tree);
}

static void
cs_trees_view_dispose (GObject *object)
{
  gtk_widget_insert_action_group (GTK_WIDGET (object), "result", NULL);
  g_clear_object (&CS_TREES_VIEW (object)->session);
  G_OBJECT_CLASS (cs_trees_view_parent_class)->dispose (object);
}

static void
cs_trees_view_class_init (CsTreesViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_trees_view_dispose;
  g_type_ensure (CS_TYPE_GRAPH_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/result/trees-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTreesView, grid);
  gtk_widget_class_bind_template_child (widget_class, CsTreesView, switcher);
  gtk_widget_class_bind_template_child (widget_class, CsTreesView, forms);
  gtk_widget_class_bind_template_child (widget_class, CsTreesView, curves);
}

static void
cs_trees_view_init (CsTreesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_result_add_form_action (self, self->forms);
}

GtkWidget *
cs_trees_view_new (CsSession *session)
{
  CsTreesView *self = g_object_new (cs_trees_view_get_type (), NULL);

  self->session = g_object_ref (session);
  adw_bin_set_child (self->curves, cs_series_view_new (session));
  cs_session_watch_mapped (session, CS_CHANGE_PASSES, show_run, self);
  return GTK_WIDGET (self);
}
