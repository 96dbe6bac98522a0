#include "app/experiments/experiment-results.h"

#include "app/canvas/picture-actions.h"
#include "app/canvas/picture-view.h"
#include "app/experiments/sheet-view.h"
#include "app/experiments/table-export.h"
#include "app/search/widgets.h"
#include "study/experiment-report.h"

#include <glib/gi18n.h>

#define CARD_WIDTH 160
#define CARD_HEIGHT 130
#define LARGE_GRAPH 16 /* nodes, past which a card is twice the size */
#define UPDATE_INTERVAL (400 * G_TIME_SPAN_MILLISECOND)

struct _CsExperimentResults {
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkListBox *findings;
  GtkWidget *gallery_box;
  GtkFlowBox *gallery;
  GtkLabel *gallery_key;
  GtkWidget *table_box;
  CsSheetView *table;
  GtkCheckButton *each_cell;
  GtkWidget *plot_box;
  GtkDropDown *measure;
  CsPictureView *plot;
  GtkLabel *notes;

  CsExperiment *experiment;
  CsGallery *graphs;
  CsMeasure measures[CS_N_MEASURES]; /* of the drop-down's items */
  gint64 next_update;
};

G_DEFINE_FINAL_TYPE (CsExperimentResults, cs_experiment_results, ADW_TYPE_BIN)

static guint open_cell_signal;

/* A long table is brought up to date less often, so that the window stays quick. */
static void
show_table (CsExperimentResults *self)
{
  gint64 began = g_get_monotonic_time ();

  cs_sheet_view_set_sheet (
      self->table,
      cs_experiment_sheet (self->experiment, gtk_check_button_get_active (self->each_cell)));
  self->next_update = began + MAX (UPDATE_INTERVAL, 20 * (g_get_monotonic_time () - began));
}

static void
show_plot (CsExperimentResults *self)
{
  guint item = gtk_drop_down_get_selected (self->measure);
  g_autoptr (CsPicture) picture = NULL;

  if (item != GTK_INVALID_LIST_POSITION)
    picture = cs_experiment_plot (self->experiment, self->measures[item]);
  cs_picture_view_set_picture (self->plot, picture);
  gtk_widget_set_visible (self->plot_box, picture != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "results.export-plot", picture != NULL);
}

static void
list_measures (CsExperimentResults *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  guint n = 0;
  guint chosen = 0;

  for (int m = 0; m < CS_N_MEASURES; m++)
    if (cs_experiment_has_measure (self->experiment, m)) {
      if (m == (int) cs_experiment_main_measure (self->experiment))
        chosen = n;
      self->measures[n++] = m;
      gtk_string_list_append (labels, cs_measure_label (m));
    }
  gtk_drop_down_set_model (self->measure, G_LIST_MODEL (labels));
  gtk_drop_down_set_selected (self->measure, chosen);
}

static void
show_findings (CsExperimentResults *self)
{
  static const char *const icons[] = { "emblem-ok-symbolic", "dialog-question-symbolic",
                                       "window-close-symbolic" };
  static const char *const styles[] = { "success", "warning", "error" };
  g_autoptr (GArray) findings = cs_experiment_findings (self->experiment);

  for (guint i = 0; i < findings->len; i++) {
    const CsFinding *finding = &g_array_index (findings, CsFinding, i);
    g_autofree char *verdict = cs_finding_describe (finding);
    AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
    GtkWidget *icon = gtk_image_new_from_icon_name (icons[finding->trend]);

    g_object_set (row, "title", finding->claim, "subtitle", verdict, NULL);
    gtk_widget_add_css_class (icon, styles[finding->trend]);
    adw_action_row_add_prefix (row, icon);
    gtk_list_box_append (self->findings, GTK_WIDGET (row));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->findings), findings->len > 0);
}

/* The picture is an overlay so that its natural size does not widen the card. */
static GtkWidget *
card_new (CsPicture *picture, const char *title, int scale)
{
  GtkWidget *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "overflow",
                                  GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "tooltip-text", title,
                                   "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1,
                                   "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *frame = g_object_new (GTK_TYPE_OVERLAY, "width-request", scale * CARD_WIDTH,
                                   "height-request", scale * CARD_HEIGHT, NULL);
  CsPictureView *view =
      g_object_new (CS_TYPE_PICTURE_VIEW, "export-name", "graph", "can-focus", FALSE, NULL);

  cs_picture_view_set_picture (view, picture);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_overlay_add_overlay (GTK_OVERLAY (frame), GTK_WIDGET (view));
  gtk_widget_add_css_class (label, "caption-heading");
  gtk_widget_add_css_class (card, "card");
  gtk_box_append (GTK_BOX (card), label);
  gtk_box_append (GTK_BOX (card), frame);
  return card;
}

static void
show_gallery (CsExperimentResults *self)
{
  const CsGallery *graphs = self->graphs;
  int scale = graphs->n_nodes > LARGE_GRAPH ? 2 : 1;
  g_autofree char *styles = cs_gallery_key (self->experiment);
  g_autofree char *key = g_strjoin (" ", _ ("Click a graph to open its run."), styles, NULL);

  gtk_flow_box_set_min_children_per_line (self->gallery, 2 / scale);
  for (guint i = 0; i < graphs->pictures->len; i++) {
    GtkWidget *child = gtk_flow_box_child_new ();

    gtk_flow_box_child_set_child (
        GTK_FLOW_BOX_CHILD (child),
        card_new (graphs->pictures->pdata[i], graphs->titles->pdata[i], scale));
    gtk_accessible_update_property (GTK_ACCESSIBLE (child), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    graphs->titles->pdata[i], -1);
    gtk_flow_box_append (self->gallery, child);
  }
  gtk_label_set_text (self->gallery_key, key);
}

static void
offer_graphs (CsExperimentResults *self, CsGallery *gallery)
{
  g_clear_pointer (&self->graphs, cs_gallery_free);
  self->graphs = gallery;
  for (GtkFlowBoxChild *card; (card = gtk_flow_box_get_child_at_index (self->gallery, 0));)
    gtk_flow_box_remove (self->gallery, GTK_WIDGET (card));
  if (gallery)
    show_gallery (self);
  gtk_widget_set_visible (self->gallery_box, gallery != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "results.export-graphs", gallery != NULL);
}

/* What says most comes first: the plot over sample sizes, or else the graphs, unless they are so
 * large that they would push the table out of sight. */
static void
order_sections (CsExperimentResults *self)
{
  GtkBox *column = GTK_BOX (gtk_widget_get_parent (self->table_box));
  GtkWidget *first = NULL;

  if (self->experiment->sizes->len > 1)
    first = self->plot_box;
  else if (self->graphs && self->graphs->n_nodes <= LARGE_GRAPH)
    first = self->gallery_box;
  gtk_box_reorder_child_after (column, self->plot_box, GTK_WIDGET (self->notes));
  gtk_box_reorder_child_after (column, self->gallery_box, GTK_WIDGET (self->notes));
  if (first)
    gtk_box_reorder_child_after (column, first, GTK_WIDGET (self->findings));
}

void
cs_experiment_results_begin (CsExperimentResults *self, CsExperiment *experiment)
{
  g_autofree char *subtitle = cs_experiment_describe (experiment);

  g_clear_pointer (&self->experiment, cs_experiment_unref);
  self->experiment = cs_experiment_ref (experiment);
  gtk_label_set_text (self->title, cs_experiment_title (experiment));
  cs_label_show (self->subtitle, subtitle);
  cs_label_show (self->notes, NULL);
  cs_list_clear (self->findings);
  gtk_widget_set_visible (GTK_WIDGET (self->findings), FALSE);
  offer_graphs (self, NULL);
  gtk_drop_down_set_model (self->measure, NULL);
  gtk_check_button_set_active (self->each_cell, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->each_cell), experiment->n_repeats > 1);
  show_plot (self);
  show_table (self);
}

void
cs_experiment_results_update (CsExperimentResults *self)
{
  if (g_get_monotonic_time () > self->next_update)
    show_table (self);
}

void
cs_experiment_results_finish (CsExperimentResults *self, CsGallery *gallery)
{
  g_auto (GStrv) notes = cs_experiment_notes (self->experiment);
  g_autofree char *text = g_strjoinv ("\n", notes);

  cs_label_show (self->notes, text);
  show_findings (self);
  offer_graphs (self, gallery);
  order_sections (self);
  show_table (self);
  list_measures (self);
}

static void
open_cb (CsExperimentResults *self)
{
  int line = cs_sheet_view_get_selected (self->table);
  int per_row = gtk_check_button_get_active (self->each_cell) ? self->experiment->n_repeats : 1;

  if (line >= 0)
    g_signal_emit (self, open_cell_signal, 0, line / per_row, line % per_row);
}

static void
open_selected (GtkWidget *widget, const char *name, GVariant *parameter)
{
  open_cb (CS_EXPERIMENT_RESULTS (widget));
}

static void
graph_activated_cb (CsExperimentResults *self, GtkFlowBoxChild *card)
{
  int row = g_array_index (self->graphs->rows, int, gtk_flow_box_child_get_index (card));

  if (row >= 0)
    g_signal_emit (self, open_cell_signal, 0, row, 0);
}

static gboolean
write_table (gconstpointer experiment, const char *path, GError **error)
{
  return cs_experiment_write_csv (experiment, path, error);
}

static void
export_table (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const CsTableExport export = { "experiment.csv", write_table,
                                        (GBoxedCopyFunc) cs_experiment_ref,
                                        (GDestroyNotify) cs_experiment_unref };

  cs_widget_export_table (widget, &export, CS_EXPERIMENT_RESULTS (widget)->experiment);
}

static void
export_plot (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (CS_EXPERIMENT_RESULTS (widget)->plot), "picture.export",
                              NULL);
}

static void
export_graphs (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (CsPicture) picture = cs_gallery_picture (CS_EXPERIMENT_RESULTS (widget)->graphs);

  cs_widget_export_picture (widget, picture, "graphs");
}

static void
cs_experiment_results_finalize (GObject *object)
{
  CsExperimentResults *self = CS_EXPERIMENT_RESULTS (object);

  g_clear_pointer (&self->experiment, cs_experiment_unref);
  g_clear_pointer (&self->graphs, cs_gallery_free);
  G_OBJECT_CLASS (cs_experiment_results_parent_class)->finalize (object);
}

static void
cs_experiment_results_class_init (CsExperimentResultsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_experiment_results_finalize;
  open_cell_signal = g_signal_new ("open-cell", CS_TYPE_EXPERIMENT_RESULTS, G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  g_type_ensure (CS_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/experiments/experiment-results.ui");
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, title);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, subtitle);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, findings);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, gallery_box);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, gallery);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, gallery_key);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, table_box);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, table);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, each_cell);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, plot_box);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, measure);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, plot);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentResults, notes);
  gtk_widget_class_bind_template_callback (widget_class, graph_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, open_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_plot);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
  gtk_widget_class_install_action (widget_class, "results.open", NULL, open_selected);
  gtk_widget_class_install_action (widget_class, "results.export-table", NULL, export_table);
  gtk_widget_class_install_action (widget_class, "results.export-plot", NULL, export_plot);
  gtk_widget_class_install_action (widget_class, "results.export-graphs", NULL, export_graphs);
}

static void
cs_experiment_results_init (CsExperimentResults *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
