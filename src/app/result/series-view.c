/* The curves beside a run: its chains, its starts, or its fit to held-out cases. */
#include "app/canvas/picture-view.h"
#include "app/result/result.h"
#include "draw/result-pictures.h"
#include "learn/survey/summary.h"

G_DECLARE_FINAL_TYPE (CsSeriesView, cs_series_view, CS, SERIES_VIEW, AdwBin)

struct _CsSeriesView {
  AdwBin parent_instance;

  CsPictureView *plot;
  GtkLabel *caption;
  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsSeriesView, cs_series_view, ADW_TYPE_BIN)

static void
show_run (gpointer owner, CsChange changes)
{
  CsSeriesView *self = owner;
  const CsRun *run = cs_session_get_finished_run (self->session);
  g_autoptr (CsPicture) plot = run ? cs_run_series_plot (run) : NULL;
  g_autofree char *caption = plot ? cs_describe_series (run) : NULL;

  cs_picture_view_set_picture (self->plot, plot);
  gtk_label_set_text (self->caption, caption ? caption : "");
}

static void
cs_series_view_dispose (GObject *object)
{
  g_clear_object (&CS_SERIES_VIEW (object)->session);
  G_OBJECT_CLASS (cs_series_view_parent_class)->dispose (object);
}

static void
cs_series_view_class_init (CsSeriesViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_series_view_dispose;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/result/series-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSeriesView, plot);
  gtk_widget_class_bind_template_child (widget_class, CsSeriesView, caption);
}

static void
cs_series_view_init (CsSeriesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_series_view_new (CsSession *session)
{
  CsSeriesView *self = g_object_new (cs_series_view_get_type (), NULL);

  self->session = g_object_ref (session);
  cs_session_watch_mapped (session, CS_CHANGE_PASSES, show_run, self);
  return GTK_WIDGET (self);
}
