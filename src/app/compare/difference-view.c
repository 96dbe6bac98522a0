#include "app/compare/comparer.h"
#include "app/compare/lists.h"
#include "app/compare/scene-pane.h"
#include "app/compare/views.h"
#include "app/search/widgets.h"
#include "study/assessment-text.h"

#include <glib/gi18n.h>

#define ROWS_AT_A_TIME 20

G_DECLARE_FINAL_TYPE (CsDifferenceView, cs_difference_view, CS, DIFFERENCE_VIEW, GtkBox)

struct _CsDifferenceView {
  GtkBox parent_instance;

  CsScenePane *first;
  CsScenePane *second;
  GtkLabel *verdict;
  GtkLabel *notices;
  GtkGrid *figures;
  GtkWidget *run_button;
  GtkWidget *validate_button;
  GtkListBox *list;
  GtkWidget *more_button;

  CsSession *session;
  gboolean overlaid;
  gboolean borrowed;   /* the nodes stand as on the Search page, or as the user changed that */
  CsPlaces *places;    /* those changes, or NULL */
  GArray *differences; /* of CsDifference; NULL without an assessment */
  guint n_shown;
};

G_DEFINE_FINAL_TYPE (CsDifferenceView, cs_difference_view, GTK_TYPE_BOX)

static const CsFindings *
findings_of (CsDifferenceView *self)
{
  return cs_comparer_get_findings (cs_comparer_for (self->session));
}

static void
show_side (CsDifferenceView *self, CsScenePane *pane, CsSide side, const CsEdge *chosen)
{
  const CsFindings *findings = findings_of (self);
  const CsStudy *study = cs_session_get_study (self->session);
  g_autoptr (CsScene) scene = cs_findings_scene (findings, side);
  g_autofree char *title = cs_findings_title (findings, side);

  self->borrowed = (study->arranged || study->control) &&
                   cs_scene_recall_places (scene, self->places ? self->places : study->places);
  if (chosen) {
    scene->nodes[chosen->a].emphasis = scene->nodes[chosen->b].emphasis = CS_NODE_EMPHASISED;
    for (guint i = 0; i < scene->edges->len; i++) {
      CsSceneEdge *edge = &g_array_index (scene->edges, CsSceneEdge, i);

      if (!cs_edge_joins (edge->edge, chosen->a, chosen->b))
        edge->opacity *= 0.35;
    }
  }
  cs_scene_pane_show (pane, title, scene, NULL);
}

static void
show_graphs (CsDifferenceView *self, const CsEdge *chosen)
{
  const CsFindings *findings = findings_of (self);
  gboolean apart = !self->overlaid && findings->learned.graph && findings->other.graph;

  show_side (self, self->first, apart ? CS_SIDE_LEARNED : cs_findings_sides (findings), chosen);
  gtk_widget_set_visible (GTK_WIDGET (self->second), apart);
  if (apart)
    show_side (self, self->second, CS_SIDE_CONTROL, chosen);
}

static GtkWidget *
difference_row_new (const CsDifference *difference)
{
  g_autofree char *title = g_strdup_printf (C_ ("a kind of difference, and a link", "%s: %s"),
                                            difference->kind, difference->name);

  return cs_prose_row_new (title, difference->reason);
}

static void
show_rows (CsDifferenceView *self, guint n_wanted)
{
  guint n = self->differences ? self->differences->len : 0;

  for (; self->n_shown < MIN (n_wanted, n); self->n_shown++)
    gtk_list_box_append (self->list, difference_row_new (&g_array_index (
                                         self->differences, CsDifference, self->n_shown)));
  gtk_widget_set_visible (GTK_WIDGET (self->list), n > 0);
  gtk_widget_set_visible (self->more_button, self->n_shown < n);
}

static void
show_more (CsDifferenceView *self)
{
  show_rows (self, self->n_shown + 5 * ROWS_AT_A_TIME);
}

static void
show_assessment (CsDifferenceView *self, const CsAssessment *assessment)
{
  g_autoptr (GArray) figures = assessment ? cs_assessment_figures (assessment) : NULL;
  g_autofree char *notices = assessment && assessment->notices->len
                                 ? g_strjoinv ("\n", (GStrv) assessment->notices->pdata)
                                 : NULL;

  cs_grid_show_statistics (self->figures, figures);
  cs_label_show (self->notices, notices);
  g_clear_pointer (&self->differences, g_array_unref);
  cs_list_clear (self->list);
  self->differences = assessment ? cs_assessment_differences (assessment) : NULL;
  self->n_shown = 0;
  show_rows (self, ROWS_AT_A_TIME);
}

static void
update (gpointer widget)
{
  CsDifferenceView *self = widget;
  const CsFindings *findings = findings_of (self);
  g_autofree char *verdict = findings ? cs_findings_verdict (findings) : NULL;

  cs_widget_set_stale (gtk_widget_get_parent (GTK_WIDGET (self->first)), !findings);
  cs_label_show (self->verdict, verdict);
  gtk_widget_set_visible (self->run_button, findings && !findings->learned.graph);
  gtk_widget_set_visible (self->validate_button,
                          findings && findings->learned.graph && !findings->other.graph);
  show_assessment (self, findings ? findings->assessment : NULL);
  if (findings)
    show_graphs (self, NULL);
}

static void
on_row_selected (CsDifferenceView *self, GtkListBoxRow *row)
{
  if (!self->differences || !findings_of (self))
    return;

  const CsEdge *edge =
      row ? &g_array_index (self->differences, CsDifference, gtk_list_box_row_get_index (row)).edge
          : NULL;
  CsGraphView *view = cs_scene_pane_get_view (self->first);
  show_graphs (self, edge);
  if (edge && cs_graph_view_get_scene (view)->placed)
    cs_graph_view_reveal (view, edge->a, TRUE);
}

static void
on_edge_activated (CsDifferenceView *self, int a, int b)
{
  gtk_list_box_unselect_all (self->list);
  for (guint i = 0; self->differences && i < self->differences->len; i++)
    if (cs_edge_joins (g_array_index (self->differences, CsDifference, i).edge, a, b)) {
      show_rows (self, i + 1);

      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) i);
      gtk_list_box_select_row (self->list, row);
      gtk_widget_grab_focus (GTK_WIDGET (row));
    }
}

static void
forget_places (gpointer owner, CsChange changes)
{
  g_clear_pointer (&CS_DIFFERENCE_VIEW (owner)->places, g_hash_table_unref);
}

static void
on_placed (CsDifferenceView *self, CsGraphView *view)
{
  forget_places (self, 0);
  if (!self->borrowed || !cs_graph_view_get_scene (view))
    return;
  self->places = cs_places_new ();
  cs_scene_store_places (cs_graph_view_get_scene (view), self->places);
}

static GtkWidget *
difference_view_new (CsSession *session, gboolean overlaid)
{
  CsDifferenceView *self = g_object_new (cs_difference_view_get_type (), NULL);

  self->session = g_object_ref (session);
  self->overlaid = overlaid;
  cs_session_watch (session, CS_CHANGE_CONTROL, forget_places, self);
  cs_comparer_watch (cs_comparer_for (session), update, self);
  return GTK_WIDGET (self);
}

GtkWidget *
cs_side_by_side_view_new (CsSession *session)
{
  return difference_view_new (session, FALSE);
}

GtkWidget *
cs_overlaid_view_new (CsSession *session)
{
  return difference_view_new (session, TRUE);
}

static void
cs_difference_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_DIFFERENCE_VIEW (object)->differences, g_array_unref);
  G_OBJECT_CLASS (cs_difference_view_parent_class)->dispose (object);
}

static void
cs_difference_view_finalize (GObject *object)
{
  forget_places (object, 0);
  g_clear_object (&CS_DIFFERENCE_VIEW (object)->session);
  G_OBJECT_CLASS (cs_difference_view_parent_class)->finalize (object);
}

static void
cs_difference_view_class_init (CsDifferenceViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_difference_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_difference_view_finalize;
  g_type_ensure (CS_TYPE_SCENE_PANE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/difference-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, first);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, second);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, verdict);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, notices);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, figures);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, run_button);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, validate_button);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, list);
  gtk_widget_class_bind_template_child (widget_class, CsDifferenceView, more_button);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
cs_difference_view_init (CsDifferenceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  CsGraphView *first = cs_scene_pane_get_view (self->first);
  CsGraphView *second = cs_scene_pane_get_view (self->second);
  cs_graph_view_follow (second, first);
  g_signal_connect_swapped (first, "edge-activated", G_CALLBACK (on_edge_activated), self);
  g_signal_connect_swapped (second, "edge-activated", G_CALLBACK (on_edge_activated), self);
  g_signal_connect_object (first, "placed", G_CALLBACK (on_placed), self, G_CONNECT_SWAPPED);
}
