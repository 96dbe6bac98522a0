/* The probability of each link: as a graph over a threshold, as a heat map and as a table. */
#include "app/canvas/picture-view.h"
#include "app/experiments/sheet-view.h"
#include "app/result/result.h"
#include "app/search/widgets.h"
#include "app/stability/probability-view.h"
#include "draw/result-pictures.h"
#include "learn/survey/summary.h"

#include <glib/gi18n.h>

#define LEAST_LISTED 0.005

G_DECLARE_FINAL_TYPE (CsPosteriorView, cs_posterior_view, CS, POSTERIOR_VIEW, AdwBin)

struct _CsPosteriorView {
  AdwBin parent_instance;

  GtkLabel *warning;
  CsProbabilityView *graph;
  CsPictureView *heat_map;
  CsSheetView *table;
  GtkStack *forms;
  AdwBin *curves;
  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsPosteriorView, cs_posterior_view, ADW_TYPE_BIN)

static CsSheet *
list_links (const CsRun *run)
{
  g_autoptr (GArray) links = cs_run_likely_links (run, LEAST_LISTED);
  CsSheet *sheet = cs_sheet_new ();

  cs_sheet_add_column (sheet, _ ("Link"), FALSE);
  cs_sheet_add_column (sheet, _ ("Probability"), TRUE);
  for (guint i = 0; i < links->len; i++) {
    const CsLikelyLink *likely = &g_array_index (links, CsLikelyLink, i);

    cs_sheet_take (sheet, cs_domain_join (cs_run_get_start (run)->domain,
                                          (int[]){ likely->link.a, likely->link.b }, 2, " – "));
    cs_sheet_take (sheet, g_strdup_printf ("%.2f", likely->probability));
  }
  return sheet;
}

static void
show_run (gpointer owner, CsChange changes)
{
  CsPosteriorView *self = owner;
  const CsRun *run = cs_session_get_finished_run (self->session);
  g_autoptr (CsPicture) heat_map = run ? cs_run_heat_map (run) : NULL;

  if (!heat_map)
    return;
  gtk_stack_page_set_visible (gtk_stack_get_page (self->forms, GTK_WIDGET (self->curves)),
                              cs_run_has_series (run));
  cs_label_show (self->warning, cs_run_get_disagreement (run));
  cs_picture_view_set_picture (self->heat_map, heat_map);
  cs_sheet_view_set_sheet (self->table, list_links (run));
  cs_probability_view_set_matrix (self->graph, cs_run_get_start (run)->domain,
                                  cs_run_get_result (run)->link_probabilities, NULL,
                                  cs_session_get_study (self->session)->places);
}

static void
cs_posterior_view_dispose (GObject *object)
{
  gtk_widget_insert_action_group (GTK_WIDGET (object), "result", NULL);
  g_clear_object (&CS_POSTERIOR_VIEW (object)->session);
  G_OBJECT_CLASS (cs_posterior_view_parent_class)->dispose (object);
}

static void
cs_posterior_view_class_init (CsPosteriorViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_posterior_view_dispose;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  g_type_ensure (CS_TYPE_PROBABILITY_VIEW);
  g_type_ensure (CS_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/result/posterior-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPosteriorView, warning);
  gtk_widget_class_bind_template_child (widget_class, CsPosteriorView, graph);
  gtk_widget_class_bind_template_child (widget_class, CsPosteriorView, heat_map);
  gtk_widget_class_bind_template_child (widget_class, CsPosteriorView, table);
  gtk_widget_class_bind_template_child (widget_class, CsPosteriorView, forms);
  gtk_widget_class_bind_template_child (widget_class, CsPosteriorView, curves);
}

static void
cs_posterior_view_init (CsPosteriorView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_result_add_form_action (self, self->forms);
}

GtkWidget *
cs_posterior_view_new (CsSession *session)
{
  CsPosteriorView *self = g_object_new (cs_posterior_view_get_type (), NULL);

  self->session = g_object_ref (session);
  adw_bin_set_child (self->curves, cs_series_view_new (session));
  cs_session_watch_mapped (session, CS_CHANGE_PASSES, show_run, self);
  return GTK_WIDGET (self);
}
