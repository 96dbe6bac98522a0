#include "app/canvas/picture-view.h"
#include "app/compare/comparer.h"
#include "app/compare/views.h"
#include "app/search/widgets.h"
#include "learn/describe.h"
#include "study/comparison-plots.h"

#include <glib/gi18n.h>
#include <math.h>

G_DECLARE_FINAL_TYPE (CsPassBar, cs_pass_bar, CS, PASS_BAR, GtkBox)

struct _CsPassBar {
  GtkBox parent_instance;

  GtkLabel *position;
  GtkWidget *back;
  GtkWidget *forward;
  GtkRange *slider;
  CsPictureView *picture;
  GtkLabel *reason;

  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsPassBar, cs_pass_bar, GTK_TYPE_BOX)

static const char *
explain_no_trace (CsPassBar *self)
{
  CsComparer *comparer = cs_comparer_for (self->session);
  const CsRun *run = cs_session_get_run (self->session);

  if (!cs_session_get_study (self->session)->control && !cs_comparer_get_rival (comparer))
    return _ ("The cross entropy needs a control, or a second run to compare with.");
  if (!run || !cs_run_get_result (run))
    return _ ("The cross entropy of each pass appears here once a search has finished.");
  return cs_comparer_get_trace (comparer) ? _ ("No pass has a finite cross entropy.") : "";
}

static void
show_trace (gpointer widget)
{
  CsPassBar *self = widget;
  const GArray *trace = cs_comparer_get_trace (cs_comparer_for (self->session));
  g_autoptr (CsPicture) picture =
      trace ? cs_cross_entropy_picture (trace, cs_session_get_position (self->session)) : NULL;

  cs_picture_view_set_picture (self->picture, picture);
  cs_label_show (self->reason, picture ? NULL : explain_no_trace (self));
}

static void
on_slid (CsPassBar *self)
{
  cs_session_seek (self->session, (int) lround (gtk_range_get_value (self->slider)));
}

static void
show_position (gpointer owner, CsChange changes)
{
  CsPassBar *self = owner;
  const CsRun *run = cs_session_get_run (self->session);
  int position = cs_session_get_position (self->session);
  int last = run ? cs_run_n_passes (run) : 0;
  g_autofree char *text = run ? cs_describe_position (run, position) : NULL;

  gtk_label_set_text (self->position, text ? text : "");
  cs_row_set_action (self->back, "win.show-pass", position - 1);
  cs_row_set_action (self->forward, "win.show-pass", position + 1);
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (self->slider)), last > 0);
  g_signal_handlers_block_by_func (self->slider, on_slid, self);
  gtk_range_set_range (self->slider, 0, MAX (last, 1));
  gtk_range_set_value (self->slider, position);
  g_signal_handlers_unblock_by_func (self->slider, on_slid, self);
  show_trace (self);
}

static void
on_point_activated (CsPassBar *self, int series, int point)
{
  const GArray *trace = cs_comparer_get_trace (cs_comparer_for (self->session));

  if (trace && (guint) point < trace->len)
    cs_session_seek (self->session, g_array_index (trace, CsTracePoint, point).position);
}

GtkWidget *
cs_pass_bar_new (CsSession *session)
{
  CsPassBar *self = g_object_new (cs_pass_bar_get_type (), NULL);
  CsComparer *comparer = cs_comparer_for (session);

  self->session = g_object_ref (session);
  cs_comparer_watch (comparer, show_trace, self);
  g_signal_connect_object (comparer, "traced", G_CALLBACK (show_trace), self, G_CONNECT_SWAPPED);
  cs_session_watch_mapped (session, CS_CHANGE_PASSES | CS_CHANGE_POSITION, show_position, self);
  return GTK_WIDGET (self);
}

void
cs_pass_bar_show_plot (GtkWidget *bar, gboolean shown)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (CS_PASS_BAR (bar)->picture)), shown);
}

static void
cs_pass_bar_finalize (GObject *object)
{
  g_clear_object (&CS_PASS_BAR (object)->session);
  G_OBJECT_CLASS (cs_pass_bar_parent_class)->finalize (object);
}

static void
cs_pass_bar_class_init (CsPassBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_pass_bar_finalize;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/pass-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPassBar, position);
  gtk_widget_class_bind_template_child (widget_class, CsPassBar, back);
  gtk_widget_class_bind_template_child (widget_class, CsPassBar, forward);
  gtk_widget_class_bind_template_child (widget_class, CsPassBar, slider);
  gtk_widget_class_bind_template_child (widget_class, CsPassBar, picture);
  gtk_widget_class_bind_template_child (widget_class, CsPassBar, reason);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_point_activated);
}

static void
cs_pass_bar_init (CsPassBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
