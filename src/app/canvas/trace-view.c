#include "app/canvas/trace-view.h"

#include "app/canvas/picture-view.h"
#include "app/canvas/style.h"

#include <math.h>

#define PAGE_SHARE 10 /* Page Up and Page Down go this many times through a run */

struct _CsTraceView {
  GtkWidget parent_instance;

  CsPictureView *picture;
  GtkWidget *hint;

  CsSession *session;
  CsTrace *trace;
  CsTask *fitting;
  gboolean asked;            /* whether the control is fitted, or being so */
  double control_entropy[2]; /* for an undirected and for a directed learner */
};

G_DEFINE_FINAL_TYPE (CsTraceView, cs_trace_view, GTK_TYPE_WIDGET)

typedef struct {
  CsNetwork *control;
  CsSharedCounter *counter;
  double entropy[2];
} Fit;

static void
traced_run_clear (gpointer data)
{
  CsTraceRun *traced = data;

  cs_run_unref ((CsRun *) traced->run);
  g_free ((char *) traced->name);
}

static void
add_traced_run (GArray *runs, CsSession *session, CsRun *run)
{
  CsTraceRun traced = { cs_run_ref (run), cs_session_name_run (session, run) };

  g_array_append_val (runs, traced);
}

GArray *
cs_session_traced_runs (CsSession *session)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (CsTraceRun));

  g_array_set_clear_func (runs, traced_run_clear);
  add_traced_run (runs, session, cs_session_get_run (session));
  for (int i = 0; i < cs_session_n_runs (session); i++) {
    CsRun *run = cs_session_nth_run (session, i);

    if (run != cs_session_get_run (session) && cs_session_is_overlaid (session, run))
      add_traced_run (runs, session, run);
  }
  return runs;
}

static void
show_trace (CsTraceView *self)
{
  const CsRun *run = cs_session_get_run (self->session);

  g_clear_pointer (&self->trace, cs_trace_unref);
  if (run) {
    g_autoptr (GArray) runs = cs_session_traced_runs (self->session);
    const CsTraceRun *traced = (const CsTraceRun *) runs->data;

    self->trace =
        cs_trace_new (traced[0], traced + 1, (int) runs->len - 1,
                      self->control_entropy[cs_run_get_settings (run)->learner->directed]);
  }

  g_autoptr (CsPicture) picture = run ? cs_trace_picture (self->trace) : NULL;
  cs_picture_view_set_picture (self->picture, picture);
  gtk_widget_set_visible (self->hint, run == NULL);
  g_signal_emit_by_name (self, "changed");
}

static gpointer
fit_control (gpointer input, CsJob *job, GError **error)
{
  Fit *fit = input;

  for (int directed = 0; directed < 2; directed++)
    fit->entropy[directed] =
        cs_control_entropy (fit->control, cs_shared_counter_get (fit->counter), directed);
  return NULL;
}

static void
on_fitted (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsTraceView *self = owner;

  memcpy (self->control_entropy, ((Fit *) input)->entropy, sizeof self->control_entropy);
  show_trace (self);
}

static void
fit_free (gpointer data)
{
  Fit *fit = data;

  cs_network_unref (fit->control);
  cs_shared_counter_unref (fit->counter);
  g_free (fit);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  static const CsWork work = { fit_control, on_fitted, fit_free };
  CsTraceView *self = owner;
  CsNetwork *control = cs_session_get_study (self->session)->control;

  if (changes & (CS_CHANGE_DATA | CS_CHANGE_CONTROL)) {
    cs_task_cancel (self->fitting);
    self->control_entropy[0] = self->control_entropy[1] = NAN;
    self->asked = FALSE;
  }
  if (control && !self->asked && cs_session_get_run (self->session)) {
    Fit fit = { cs_network_ref (control),
                cs_shared_counter_ref (cs_session_get_counter (self->session)) };

    self->asked = TRUE;
    cs_task_start (self->fitting, &work, g_memdup2 (&fit, sizeof fit));
  }
  if (changes & ~CS_CHANGE_POSITION)
    show_trace (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cs_trace_view_set_session (CsTraceView *self, CsSession *session)
{
  self->session = g_object_ref (session);
  cs_session_watch (session,
                    CS_CHANGE_DATA | CS_CHANGE_CONTROL | CS_CHANGE_RUNS | CS_CHANGE_PASSES |
                        CS_CHANGE_POSITION,
                    on_session_changed, self);
}

CsTrace *
cs_trace_view_get_trace (CsTraceView *self)
{
  return self->trace;
}

static void
on_drag (CsTraceView *self, double x, double y, GtkGestureDrag *drag)
{
  GtkWidget *picture = GTK_WIDGET (self->picture);
  CsTheme theme = cs_widget_get_theme (picture);

  if (!self->trace ||
      !gtk_gesture_get_point (GTK_GESTURE (drag),
                              gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (drag)),
                              &x, &y))
    return;
  gtk_widget_grab_focus (picture);
  cs_session_seek (self->session,
                   cs_trace_position_at (self->trace, &theme, cs_widget_get_size (picture), x));
}

static gboolean
on_key (CsTraceView *self, guint key, guint code, GdkModifierType keys)
{
  static const struct {
    guint key;
    const char *action;
  } bindings[] = {
    { GDK_KEY_Left, "win.step-back" },  { GDK_KEY_Right, "win.step-forward" },
    { GDK_KEY_Home, "win.first-pass" }, { GDK_KEY_End, "win.last-pass" },
    { GDK_KEY_space, "win.play" },
  };

  if (!self->trace || !gtk_widget_is_focus (GTK_WIDGET (self->picture)))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    if (key == bindings[i].key)
      return gtk_widget_activate_action (GTK_WIDGET (self), bindings[i].action, NULL);
  if (key != GDK_KEY_Page_Up && key != GDK_KEY_Page_Down)
    return FALSE;

  int page = 1 + cs_run_n_passes (cs_session_get_run (self->session)) / PAGE_SHARE;
  cs_session_seek (self->session, cs_session_get_position (self->session) +
                                      (key == GDK_KEY_Page_Up ? -page : page));
  return TRUE;
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsTraceView *self = CS_TRACE_VIEW (widget);
  CsSize size = cs_widget_get_size (widget);
  CsTheme theme = cs_widget_get_theme (widget);

  GTK_WIDGET_CLASS (cs_trace_view_parent_class)->snapshot (widget, snapshot);
  if (!self->trace)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) size.width, (float) size.height));
  cs_trace_paint_cursor (self->trace, cr, &theme, size, cs_session_get_position (self->session));
  cairo_destroy (cr);
}

static void
dispose (GObject *object)
{
  g_clear_pointer (&CS_TRACE_VIEW (object)->fitting, cs_task_release);
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_TRACE_VIEW);
  G_OBJECT_CLASS (cs_trace_view_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  CsTraceView *self = CS_TRACE_VIEW (object);

  g_clear_pointer (&self->trace, cs_trace_unref);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (cs_trace_view_parent_class)->finalize (object);
}

static void
cs_trace_view_class_init (CsTraceViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = dispose;
  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->snapshot = snapshot;
  g_signal_new ("changed", CS_TYPE_TRACE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_css_name (widget_class, "trace");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/canvas/trace-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTraceView, picture);
  gtk_widget_class_bind_template_child (widget_class, CsTraceView, hint);
}

static void
cs_trace_view_init (CsTraceView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->fitting = cs_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self->picture), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  cs_widget_follow_theme (GTK_WIDGET (self));
}
