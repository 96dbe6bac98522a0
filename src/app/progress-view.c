#include "app/progress-view.h"

#include "learn/describe.h"

#include <glib/gi18n.h>

/* Work that ends sooner than this would only make the view flicker. */
#define PATIENCE (200 * G_TIME_SPAN_MILLISECOND)

struct _CsProgressView {
  AdwBin parent_instance;

  GtkLabel *stage;
  GtkLabel *detail;
  GtkProgressBar *bar;
  CsTask *task;
  gint64 began;
  int pass;
};

G_DEFINE_FINAL_TYPE (CsProgressView, cs_progress_view, ADW_TYPE_BIN)

static void
on_busy (CsProgressView *self)
{
  self->began = g_get_monotonic_time ();
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_tick (CsProgressView *self)
{
  CsProgress progress = cs_task_get_progress (self->task);

  if (g_get_monotonic_time () - self->began < PATIENCE)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_label_set_text (self->stage, progress.stage ? progress.stage : _ ("Working"));
  if (progress.total > 0)
    gtk_progress_bar_set_fraction (self->bar, (double) progress.done / (double) progress.total);
  else
    gtk_progress_bar_pulse (self->bar);

  gtk_widget_set_visible (GTK_WIDGET (self->detail), progress.level > 0);
  if (progress.level > 0) {
    g_autofree char *count = cs_describe_count ((double) progress.scored);
    g_autofree char *detail =
        self->pass > 0 ? g_strdup_printf (_ ("Pass %d · level %d\n%s moves scored"), self->pass,
                                          progress.level, count)
                       : g_strdup_printf (_ ("Level %d\n%s moves scored"), progress.level, count);

    gtk_label_set_text (self->detail, detail);
  }
}

static void
stop (GtkWidget *widget, const char *name, GVariant *parameter)
{
  cs_task_stop (CS_PROGRESS_VIEW (widget)->task);
}

void
cs_progress_view_set_task (CsProgressView *self, CsTask *task)
{
  self->task = g_object_ref (task);
  g_signal_connect_object (task, "notify::busy", G_CALLBACK (on_busy), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (task, "tick", G_CALLBACK (on_tick), self, G_CONNECT_SWAPPED);
}

void
cs_progress_view_set_pass (CsProgressView *self, int pass)
{
  self->pass = pass;
}

static void
cs_progress_view_dispose (GObject *object)
{
  g_clear_object (&CS_PROGRESS_VIEW (object)->task);
  G_OBJECT_CLASS (cs_progress_view_parent_class)->dispose (object);
}

static void
cs_progress_view_class_init (CsProgressViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_progress_view_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/progress-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsProgressView, stage);
  gtk_widget_class_bind_template_child (widget_class, CsProgressView, detail);
  gtk_widget_class_bind_template_child (widget_class, CsProgressView, bar);
  gtk_widget_class_install_action (widget_class, "progress.stop", NULL, stop);
}

static void
cs_progress_view_init (CsProgressView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
