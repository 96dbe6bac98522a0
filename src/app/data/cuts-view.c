#include "app/data/cuts-view.h"

#include "app/canvas/style.h"
#include "app/task.h"
#include "draw/histogram.h"

#include <math.h>

#define HEIGHT 140
#define REACH 10.0
#define N_STEPS 100

typedef struct {
  CsSource *source;
  int column;
} Subject;

struct _CsCutsView {
  GtkWidget parent_instance;

  CsTask *task;
  Subject subject;
  CsHistogram histogram; /* its tally is NULL until that is ready */
  int picked;            /* the cut that the keys move */
  gboolean dragging;
  double dragged_from;
};

G_DEFINE_FINAL_TYPE (CsCutsView, cs_cuts_view, GTK_TYPE_WIDGET)

static guint edited_signal;

static void
show_active (CsCutsView *self, int cut)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->picked = CLAMP (self->picked, 0, MAX (self->histogram.cuts.n - 1, 0));
  if (cut < 0 && gtk_widget_is_focus (widget) && self->histogram.cuts.n > 0)
    cut = self->picked;
  self->histogram.active = cut;
  gtk_widget_queue_draw (widget);
  if (self->histogram.tally) {
    g_autofree char *text = cs_histogram_describe (&self->histogram);

    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    text, -1);
  }
}

static void
refresh (CsCutsView *self)
{
  if (!self->dragging)
    show_active (self, -1);
}

static void
subject_free (gpointer subject)
{
  cs_source_unref (((Subject *) subject)->source);
  g_free (subject);
}

static gpointer
tally_work (gpointer input, CsJob *job, GError **error)
{
  const Subject *subject = input;

  return cs_source_tally (subject->source, subject->column);
}

static void
tally_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsCutsView *self = owner;
  g_autoptr (GArray) tally = result;

  g_clear_pointer (&self->histogram.tally, g_array_unref);
  if (tally->len > 0) {
    self->histogram.tally = g_steal_pointer (&tally);
    if (!self->dragging)
      cs_histogram_fit (&self->histogram);
  }
  refresh (self);
}

void
cs_cuts_view_show (CsCutsView *self, CsSource *source, int column)
{
  static const CsWork work = { tally_work, tally_done, subject_free,
                               (GDestroyNotify) g_array_unref };
  g_autoptr (CsSource) old = self->subject.source;

  if (!old || old->table != source->table || column != self->subject.column) {
    g_clear_pointer (&self->histogram.tally, g_array_unref);
    self->dragging = FALSE;
  }
  self->subject = (Subject){ cs_source_ref (source), column };
  if (!self->dragging)
    self->histogram.cuts = source->plans[column].cuts;
  cs_source_ref (source);
  cs_task_start (self->task, &work, g_memdup2 (&self->subject, sizeof self->subject));
  refresh (self);
}

const CsCuts *
cs_cuts_view_get_cuts (CsCutsView *self)
{
  return &self->histogram.cuts;
}

/* In the widget's own pixels. */
static CsScale
get_scale (CsCutsView *self)
{
  double zoom = cs_widget_get_theme (GTK_WIDGET (self)).text_scale;
  CsScale scale =
      cs_histogram_scale (&self->histogram, gtk_widget_get_width (GTK_WIDGET (self)) / zoom);

  scale.from *= zoom;
  scale.to *= zoom;
  return scale;
}

static double
get_step (const CsCutsView *self)
{
  return (self->histogram.greatest - self->histogram.least) / N_STEPS;
}

static int
find_cut (CsCutsView *self, double x)
{
  CsScale scale = get_scale (self);
  double nearest = REACH;
  int found = -1;

  for (int cut = 0; self->histogram.tally && cut < self->histogram.cuts.n; cut++) {
    double distance = fabs (cs_scale_place (&scale, self->histogram.cuts.at[cut]) - x);

    if (distance < nearest) {
      nearest = distance;
      found = cut;
    }
  }
  return found;
}

/* Reports an edit that left `cut` nearest, unless that is -1. */
static void
settle (CsCutsView *self, int cut)
{
  if (cut < 0)
    return;
  self->picked = cut;
  self->dragging = FALSE;
  refresh (self);
  g_signal_emit (self, edited_signal, 0);
}

static void
on_motion (CsCutsView *self, double x, double y)
{
  int cut = self->dragging ? self->picked : find_cut (self, x);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cut >= 0 ? "col-resize" : NULL);
  show_active (self, cut);
}

static void
on_drag_begin (CsCutsView *self, double x, double y)
{
  int cut = find_cut (self, x);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->dragging = cut >= 0;
  if (self->dragging) {
    self->picked = cut;
    self->dragged_from = self->histogram.cuts.at[cut];
    show_active (self, cut);
  }
}

static void
on_drag_update (CsCutsView *self, double dx, double dy)
{
  CsScale scale = get_scale (self);

  if (!self->dragging || !self->histogram.tally || dx == 0)
    return;
  cs_histogram_move_cut (&self->histogram, self->picked,
                         cs_scale_value (&scale, cs_scale_place (&scale, self->dragged_from) + dx),
                         get_step (self) / 2);
  show_active (self, self->picked);
}

static void
on_drag_end (CsCutsView *self)
{
  if (self->dragging && self->histogram.cuts.at[self->picked] != self->dragged_from)
    settle (self, self->picked);
  self->dragging = FALSE;
}

static void
on_released (CsCutsView *self, int n_presses, double x, double y)
{
  CsScale scale = get_scale (self);
  int cut = find_cut (self, x);

  if (n_presses == 2 && self->histogram.tally)
    settle (self, cut >= 0 ? cs_histogram_remove_cut (&self->histogram, cut)
                           : cs_histogram_add_cut (&self->histogram, cs_scale_value (&scale, x),
                                                   get_step (self) / 2));
}

static void
edit (GtkWidget *widget, const char *name, GVariant *target)
{
  CsCutsView *self = CS_CUTS_VIEW (widget);
  CsHistogram *histogram = &self->histogram;
  const CsCuts *cuts = &histogram->cuts;
  int cut = self->picked;
  double step = get_step (self);

  if (!histogram->tally || self->dragging)
    return;
  if (g_str_equal (name, "cuts.add")) {
    double low = cuts->n > 0 ? cuts->at[cut] : histogram->least;
    double high = cut + 1 < cuts->n ? cuts->at[cut + 1] : histogram->greatest;

    settle (self, cs_histogram_add_cut (histogram, low / 2 + high / 2, (high - low) / 8));
  } else if (g_str_equal (name, "cuts.remove")) {
    settle (self, cs_histogram_remove_cut (histogram, cut));
  } else if (g_str_equal (name, "cuts.pick")) {
    self->picked += g_variant_get_int32 (target) > 0 ? 1 : -1;
    refresh (self);
  } else if (cuts->n > 0) {
    cs_histogram_move_cut (histogram, cut, cuts->at[cut] + step * g_variant_get_int32 (target),
                           step / 2);
    settle (self, cut);
  }
}

static void
cs_cuts_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = (int) (HEIGHT * cs_widget_get_theme (widget).text_scale);
}

static void
cs_cuts_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsTheme theme = cs_widget_get_theme (widget);
  CsSize size = cs_widget_get_size (widget);

  if (!CS_CUTS_VIEW (widget)->histogram.tally)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) size.width, (float) size.height));
  cairo_scale (cr, theme.text_scale, theme.text_scale);
  cs_histogram_paint (&CS_CUTS_VIEW (widget)->histogram, cr, &theme,
                      (CsSize){ size.width / theme.text_scale, size.height / theme.text_scale });
  cairo_destroy (cr);
}

static void
cs_cuts_view_dispose (GObject *object)
{
  CsCutsView *self = CS_CUTS_VIEW (object);

  g_clear_pointer (&self->task, cs_task_release);
  g_clear_pointer (&self->subject.source, cs_source_unref);
  g_clear_pointer (&self->histogram.tally, g_array_unref);
  G_OBJECT_CLASS (cs_cuts_view_parent_class)->dispose (object);
}

static void
cs_cuts_view_class_init (CsCutsViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_cuts_view_dispose;
  widget_class->measure = cs_cuts_view_measure;
  widget_class->snapshot = cs_cuts_view_snapshot;
  edited_signal = g_signal_new ("edited", CS_TYPE_CUTS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action (widget_class, "cuts.nudge", "i", edit);
  gtk_widget_class_install_action (widget_class, "cuts.pick", "i", edit);
  gtk_widget_class_install_action (widget_class, "cuts.add", NULL, edit);
  gtk_widget_class_install_action (widget_class, "cuts.remove", NULL, edit);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "cuts.nudge", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "cuts.nudge", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, 0, "cuts.pick", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, 0, "cuts.pick", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Insert, 0, "cuts.add", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "cuts.remove", NULL);
}

static void
cs_cuts_view_init (CsCutsView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->task = cs_task_new (self);
  self->histogram.active = -1;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  cs_widget_follow_theme (GTK_WIDGET (self));
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (refresh), NULL);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (refresh), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}
