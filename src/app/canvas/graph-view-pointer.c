/* A graph view under the pointer and the fingers. */
#include "app/canvas/graph-view-private.h"

#include <math.h>

#define DRAG_THRESHOLD 4.0
#define ZOOM_PER_CLICK 1.15
#define PIXELS_PER_CLICK 24.0

/* The caller frees the tooltip. */
static CsHit
probe (CsGraphView *self, CsPoint point)
{
  CsHit hit = { -1, -1 };

  if (!cs_graph_view_is_ready (self))
    return hit;

  CsCamera camera = cs_graph_view_get_camera (self);
  double scale = cs_widget_get_theme (GTK_WIDGET (self)).text_scale;
  camera = (CsCamera){ camera.centre,
                       camera.zoom / scale,
                       { camera.size.width / scale, camera.size.height / scale } };
  cs_scene_probe (self->scene, &camera, (CsPoint){ point.x / scale, point.y / scale }, &hit);
  hit.area = cs_rect_scale (hit.area, scale);
  return hit;
}

static CsHit
find (CsGraphView *self, CsPoint point)
{
  CsHit hit = probe (self, point);

  g_clear_pointer (&hit.tooltip, g_free);
  return hit;
}

static void
set_hover (CsGraphView *self, CsHit hit)
{
  if (hit.item == self->hover.item && hit.part == self->hover.part)
    return;
  self->hover = hit;
  gtk_widget_set_cursor_from_name (self->area, hit.item >= 0 || hit.part >= 0 ? "pointer" : NULL);
  cs_graph_view_redraw (self);
}

static void
on_motion (CsGraphView *self, double x, double y)
{
  self->pointer = (CsPoint){ x, y };
  if (self->drag == CS_DRAG_NONE)
    set_hover (self, find (self, self->pointer));
}

static void
on_leave (CsGraphView *self)
{
  set_hover (self, (CsHit){ -1, -1 });
}

static gboolean
on_query_tooltip (CsGraphView *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text =
      self->drag == CS_DRAG_NONE ? probe (self, (CsPoint){ x, y }).tooltip : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static guint64 *
copy_selection (const CsGraphView *self)
{
  return g_memdup2 (self->selected, (cs_bits_words (self->scene->n_nodes) + 1) * sizeof (guint64));
}

void
cs_graph_view_toggle (CsGraphView *self, int node)
{
  if (!self->selectable)
    return;

  guint64 *selected = copy_selection (self);
  if (cs_bits_has (selected, node))
    cs_bits_remove (selected, node);
  else
    cs_bits_add (selected, node);
  cs_graph_view_take_selection (self, selected);
}

CsRect
cs_graph_view_get_band (const CsGraphView *self)
{
  return cs_rect_between (self->drag_start, self->drag_last);
}

static void
select_band (CsGraphView *self)
{
  CsCamera camera = cs_graph_view_get_camera (self);
  CsRect band = cs_rect_between (cs_camera_to_scene (&camera, self->drag_start),
                                 cs_camera_to_scene (&camera, self->drag_last));
  guint64 *selected = copy_selection (self);

  for (int v = 0; v < self->scene->n_nodes; v++)
    if (cs_rect_overlaps (band, cs_scene_node_box (self->scene, v, camera.zoom)))
      cs_bits_add (selected, v);
  cs_graph_view_take_selection (self, selected);
}

static void
click (CsGraphView *self, CsHit hit)
{
  if (hit.item >= 0) {
    cs_graph_view_toggle (self, hit.item);
    g_signal_emit_by_name (self, "node-activated", hit.item, hit.part);
  } else if (hit.part >= 0) {
    CsEdge edge = cs_scene_edge (self->scene, hit.part)->edge;

    g_signal_emit_by_name (self, "edge-activated", edge.a, edge.b);
  } else {
    cs_graph_view_set_selection (self, (CsNodes){ 0 });
  }
}

static void
on_drag_begin (CsGraphView *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!cs_graph_view_is_ready (self))
    return;

  self->focused = -1;
  self->drag_start = self->drag_last = (CsPoint){ x, y };
  self->dragged = find (self, self->drag_start).item;
  if (button == GDK_BUTTON_SECONDARY) {
    if (self->dragged >= 0 && !cs_bits_has (self->selected, self->dragged))
      cs_graph_view_toggle (self, self->dragged);
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_DENIED);
    cs_graph_view_popup_menu (self, self->drag_start);
  } else {
    self->drag = button == GDK_BUTTON_PRIMARY ? CS_DRAG_PRESSED : CS_DRAG_PAN;
  }
  cs_graph_view_refresh (self);
}

static void
on_drag_update (CsGraphView *self, double dx, double dy, GtkEventController *gesture)
{
  GdkModifierType keys = gtk_event_controller_get_current_event_state (gesture);
  CsPoint at = { self->drag_start.x + dx, self->drag_start.y + dy };
  CsPoint step = { at.x - self->drag_last.x, at.y - self->drag_last.y };

  if (!cs_graph_view_is_ready (self) ||
      (self->drag == CS_DRAG_PRESSED && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  if (self->drag == CS_DRAG_PRESSED)
    self->drag = self->selectable && keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK) ? CS_DRAG_BAND
                 : self->dragged >= 0                                           ? CS_DRAG_NODES
                                                                                : CS_DRAG_PAN;
  self->drag_last = at;
  if (self->drag == CS_DRAG_NODES)
    cs_graph_view_move (self, self->dragged, step);
  else if (self->drag == CS_DRAG_PAN)
    cs_graph_view_pan (self, step);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (CsGraphView *self)
{
  CsDrag drag = cs_graph_view_is_ready (self) ? self->drag : CS_DRAG_NONE;

  self->drag = CS_DRAG_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (drag == CS_DRAG_PRESSED)
    click (self, find (self, self->drag_start));
  else if (drag == CS_DRAG_NODES)
    cs_graph_view_end_move (self);
  else if (drag == CS_DRAG_BAND)
    select_band (self);
}

static void
on_drag_cancel (CsGraphView *self)
{
  if (self->drag == CS_DRAG_PRESSED)
    self->drag = CS_DRAG_NONE;
}

/* Inside something that scrolls, the wheel zooms only with Ctrl. */
static gboolean
on_scroll (CsGraphView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  gboolean wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;

  if (!cs_graph_view_is_ready (self) ||
      (!(keys & GDK_CONTROL_MASK) &&
       gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_SCROLLED_WINDOW)))
    return FALSE;
  if (wheel || keys & GDK_CONTROL_MASK)
    cs_graph_view_zoom (self, pow (ZOOM_PER_CLICK, wheel ? -dy : -dy / PIXELS_PER_CLICK),
                        self->pointer);
  else
    cs_graph_view_pan (self, (CsPoint){ -dx, -dy });
  return TRUE;
}

static void
on_pinch_begin (CsGraphView *self)
{
  self->pinch = 1;
  self->drag = CS_DRAG_NONE;
}

static void
on_pinch (CsGraphView *self, double scale, GtkGesture *gesture)
{
  CsPoint about = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &about.x, &about.y);
  if (cs_graph_view_is_ready (self))
    cs_graph_view_zoom (self, scale / self->pinch, about);
  self->pinch = scale;
}

void
cs_graph_view_init_pointer (CsGraphView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancel), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  gtk_widget_add_controller (self->area, motion);
  gtk_widget_add_controller (self->area, scroll);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (pinch));
}
