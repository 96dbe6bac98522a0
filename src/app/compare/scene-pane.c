#include "app/compare/scene-pane.h"

#include "app/search/widgets.h"

struct _CsScenePane {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *problem;
  CsGraphView *view;
};

G_DEFINE_FINAL_TYPE (CsScenePane, cs_scene_pane, GTK_TYPE_BOX)

CsGraphView *
cs_scene_pane_get_view (CsScenePane *self)
{
  return self->view;
}

void
cs_scene_pane_show (CsScenePane *self, const char *title, CsScene *scene, const char *problem)
{
  gtk_label_set_text (self->title, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  cs_label_show (self->problem, problem);
  cs_graph_view_set_scene (self->view, scene);
}

static void
cs_scene_pane_class_init (CsScenePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (CS_TYPE_GRAPH_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/scene-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsScenePane, title);
  gtk_widget_class_bind_template_child (widget_class, CsScenePane, problem);
  gtk_widget_class_bind_template_child (widget_class, CsScenePane, view);
}

static void
cs_scene_pane_init (CsScenePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
