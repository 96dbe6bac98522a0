#include "app/lab/bars.h"

#include "app/canvas/picture-view.h"
#include "app/canvas/style.h"
#include "draw/lab.h"

#include <math.h>

#define KEY_STEPS 25

struct _CsLabBarView {
  AdwBin parent_instance;

  CsPictureView *view;
  CsLabReport *report;
  int cell;
  gboolean dragging;
  double ceiling; /* held still during a drag */
};

G_DEFINE_FINAL_TYPE (CsLabBarView, cs_lab_bar_view, ADW_TYPE_BIN)

static guint moved_signal;
static guint released_signal;

static void
redraw (CsLabBarView *self)
{
  if (!self->report)
    return;
  if (!self->dragging)
    self->ceiling = cs_lab_joint_ceiling (self->report);

  gboolean marked = self->dragging || gtk_widget_has_visible_focus (GTK_WIDGET (self->view));
  g_autoptr (CsPicture) picture =
      cs_lab_joint_picture (self->report, (CsLabBars){ self->ceiling, marked ? self->cell : -1 });
  cs_picture_view_set_picture (self->view, picture);
}

void
cs_lab_bar_view_set_report (CsLabBarView *self, CsLabReport *report)
{
  g_autoptr (CsLabReport) old = self->report;

  self->report = cs_lab_report_ref (report);
  self->cell = MIN (self->cell, (int) report->joint->n_cells - 1);
  redraw (self);
}

static void
on_drag_begin (CsLabBarView *self, double x, double y, GtkGesture *gesture)
{
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (self->view));
  CsHit hit = { .item = -1 };

  self->dragging = self->report && cs_picture_probe (cs_picture_view_get_picture (self->view),
                                                     &theme, cs_widget_get_size (GTK_WIDGET (self)),
                                                     (CsPoint){ x, y }, &hit);
  g_free (hit.tooltip);
  gtk_gesture_set_state (gesture,
                         self->dragging ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (self->dragging) {
    self->cell = hit.item;
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
    redraw (self);
  }
}

static void
on_drag_update (CsLabBarView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (self->view));
  double y;

  if (self->dragging && gtk_gesture_drag_get_start_point (gesture, NULL, &y))
    g_signal_emit (self, moved_signal, 0, self->cell,
                   cs_lab_joint_probability_at (self->report, &theme,
                                                cs_widget_get_size (GTK_WIDGET (self)),
                                                self->ceiling, y + dy));
}

static void
on_drag_end (CsLabBarView *self)
{
  self->dragging = FALSE;
  redraw (self);
  g_signal_emit (self, released_signal, 0);
}

static gboolean
on_key_pressed (CsLabBarView *self, guint key, guint code, GdkModifierType modifiers)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  if (!self->report || (across == 0 && up == 0))
    return FALSE;
  self->cell = CLAMP (self->cell + across, 0, (int) self->report->joint->n_cells - 1);
  redraw (self);
  if (up != 0)
    g_signal_emit (self, moved_signal, 0, self->cell,
                   self->report->joint->values[self->cell] + up * self->ceiling / KEY_STEPS);
  return TRUE;
}

static void
cs_lab_bar_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_LAB_BAR_VIEW (object)->report, cs_lab_report_unref);
  G_OBJECT_CLASS (cs_lab_bar_view_parent_class)->dispose (object);
}

static void
cs_lab_bar_view_class_init (CsLabBarViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_lab_bar_view_dispose;
  moved_signal = g_signal_new ("moved", CS_TYPE_LAB_BAR_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_DOUBLE);
  released_signal = g_signal_new ("released", CS_TYPE_LAB_BAR_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/cliquescope/Cliquescope/ui/lab/bars.ui");
  gtk_widget_class_bind_template_child (widget_class, CsLabBarView, view);
  gtk_widget_class_bind_template_callback (widget_class, redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cs_lab_bar_view_init (CsLabBarView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "ns-resize");
}
