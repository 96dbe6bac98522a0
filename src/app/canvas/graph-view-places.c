/* Where a graph view's nodes stand, and how its camera looks at them. */
#include "app/canvas/graph-view-private.h"

#include <math.h>

#define GLIDE_SECONDS 0.07 /* in which the distance left falls by a factor of e */
#define MAX_FITTED_ZOOM 1.35
#define MAX_MEASURED_NODES 300
#define MAX_ZOOM 5.0
#define CONTROLS_HEIGHT 22.0

typedef struct {
  CsScene *outline;
  CsEngine engine;
} Order;

static void
show_places (CsGraphView *self, CsPlaces *places)
{
  if (self->scene)
    cs_scene_recall_places (self->scene, places);
  self->hover.area = (CsRect){ 0 };
  cs_graph_view_redraw (self);
}

static void
update_group (CsGraphView *lead)
{
  show_places (lead, lead->places);
  for (guint i = 0; i < lead->followers->len; i++)
    show_places (lead->followers->pdata[i], lead->places);
}

/* Moves each node that `share` of the way to its target, and returns the longest way left. */
static double
approach (CsGraphView *lead, double share)
{
  double longest = 0;

  for (int v = 0; lead->scene && v < lead->scene->n_nodes; v++) {
    const char *label = lead->scene->nodes[v].label;
    const CsPoint *target = cs_places_get (lead->targets, label);
    const CsPoint *now = cs_places_get (lead->places, label);

    if (!target)
      continue;
    CsPoint left =
        now ? (CsPoint){ (target->x - now->x) * (1 - share), (target->y - now->y) * (1 - share) }
            : (CsPoint){ 0 };
    cs_places_set (lead->places, label, (CsPoint){ target->x - left.x, target->y - left.y });
    longest = MAX (longest, fabs (left.x) + fabs (left.y));
  }
  update_group (lead);
  return longest;
}

static void
stop_glide (CsGraphView *self)
{
  if (self->glide_id)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->glide_id);
  self->glide_id = 0;
  g_clear_pointer (&self->targets, g_hash_table_unref);
}

void
cs_graph_view_end_glide (CsGraphView *self)
{
  if (!self->targets)
    return;
  approach (self, 1);
  stop_glide (self);
  g_signal_emit_by_name (self, "placed");
}

static gboolean
on_glide (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CsGraphView *self = CS_GRAPH_VIEW (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds = (double) MAX (now - self->glide_time, 0) / G_TIME_SPAN_SECOND;

  self->glide_time = now;
  if (approach (self, 1 - exp (-seconds / GLIDE_SECONDS)) < 0.5)
    cs_graph_view_end_glide (self);
  return G_SOURCE_CONTINUE;
}

static gpointer
lay_out (gpointer input, CsJob *job, GError **error)
{
  const Order *order = input;

  cs_scene_arrange (order->outline, order->engine, job, error);
  return NULL;
}

static void
on_laid_out (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsGraphView *self = owner;
  const Order *order = input;

  gtk_label_set_text (GTK_LABEL (self->problem), error ? error->message : "");
  gtk_widget_set_visible (self->problem, error != NULL);

  stop_glide (self);
  self->targets = cs_places_new ();
  cs_scene_store_places (order->outline, self->targets);
  if (cs_graph_view_is_ready (self) && cs_widget_animates (owner)) {
    self->glide_time = g_get_monotonic_time ();
    self->glide_id = gtk_widget_add_tick_callback (owner, on_glide, NULL, NULL);
  } else {
    cs_graph_view_end_glide (self);
  }
  if (self->outdated)
    cs_graph_view_arrange (self, FALSE);
}

static void
order_free (gpointer data)
{
  cs_scene_unref (((Order *) data)->outline);
  g_free (data);
}

void
cs_graph_view_arrange (CsGraphView *self, gboolean afresh)
{
  static const CsWork work = { lay_out, on_laid_out, order_free };
  CsGraphView *lead = cs_graph_view_lead (self);

  if (!lead->scene)
    return;

  /* The layout then suits the font on show. A large scene is measured by the worker. */
  if (lead->scene->n_nodes <= MAX_MEASURED_NODES) {
    CsTheme theme = cs_widget_get_theme (GTK_WIDGET (lead));

    cs_scene_measure (lead->scene, &theme);
  }

  Order order = { cs_scene_copy_outline (lead->scene), lead->engine };
  order.outline->placed &= !afresh;
  lead->fitted |= afresh;
  lead->outdated = FALSE;
  g_clear_pointer (&lead->laid_out, cs_graph_free);
  lead->laid_out = cs_graph_copy (order.outline->guide);
  cs_task_start (lead->layout, &work, g_memdup2 (&order, sizeof order));
}

/* Nodes start where their namesakes stand, and new ones beside a neighbour. Does nothing unless
 * most are known. */
static void
inherit_places (CsScene *scene, const CsGraph *graph, CsPlaces *places)
{
  CsPoint sum = { 0 };
  int n_known = 0;

  for (int v = 0; v < scene->n_nodes; v++) {
    const CsPoint *at = cs_places_get (places, scene->nodes[v].label);

    if (at)
      sum = (CsPoint){ sum.x + at->x, sum.y + at->y };
    n_known += at != NULL;
  }
  if (n_known == 0 || 3 * n_known < scene->n_nodes)
    return;

  for (int v = 0; v < scene->n_nodes; v++) {
    const CsPoint *at = cs_places_get (places, scene->nodes[v].label);
    CsPoint guess = { sum.x / n_known, sum.y / n_known };

    CS_NEIGHBOURS_FOREACH (other, graph, v)
      if (!at && cs_places_get (places, scene->nodes[other].label))
        guess = *cs_places_get (places, scene->nodes[other].label);
    scene->nodes[v].at = at ? *at : (CsPoint){ guess.x + 50 * cos (v), guess.y + 50 * sin (v) };
  }
  scene->placed = TRUE;
}

void
cs_graph_view_place_scene (CsGraphView *self, gboolean same_nodes)
{
  CsScene *scene = self->scene;

  if (self->leader) {
    show_places (self, self->leader->places);
    return;
  }
  if (!scene || scene->placed) {
    cs_task_cancel (self->layout);
    stop_glide (self);
    g_clear_pointer (&self->laid_out, cs_graph_free);
  }
  if (!scene) {
    g_hash_table_remove_all (self->places);
    self->fitted = TRUE;
    return;
  }

  g_autoptr (CsGraph) graph = cs_scene_layout_graph (scene);
  gboolean settled =
      scene->placed || (same_nodes && self->laid_out && cs_graph_equal (graph, self->laid_out));
  if (!scene->placed)
    inherit_places (scene, graph, self->places);
  g_hash_table_remove_all (self->places);
  if (scene->placed)
    cs_scene_store_places (scene, self->places);
  self->fitted |= !same_nodes && !scene->nodes[0].boxed;
  update_group (self);

  /* A layout under way is let finish, or a stream of scenes would never get one. */
  if (!settled && scene->placed && cs_task_is_busy (self->layout))
    self->outdated = TRUE;
  else if (!settled)
    cs_graph_view_arrange (self, !scene->placed);
}

void
cs_graph_view_follow (CsGraphView *self, CsGraphView *leader)
{
  g_return_if_fail (!self->leader && !leader->leader && self != leader);

  cs_task_cancel (self->layout);
  stop_glide (self);
  self->leader = leader;
  g_ptr_array_add (leader->followers, self);
  show_places (self, leader->places);
}

gboolean
cs_graph_view_is_busy (CsGraphView *self)
{
  CsGraphView *lead = cs_graph_view_lead (self);

  return cs_task_is_busy (lead->layout) || lead->targets;
}

static CsCamera
fitted_camera (CsGraphView *self, CsRect (*bounds) (const CsScene *scene))
{
  CsScene *scene = cs_graph_view_lead (self)->scene;
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (self));
  CsSize size = cs_widget_get_size (GTK_WIDGET (self));
  CsSize plain = { size.width / theme.text_scale, size.height / theme.text_scale };
  double head = gtk_widget_get_visible (self->controls) ? CONTROLS_HEIGHT : 0;

  if (!scene || !scene->placed)
    scene = self->scene;
  cs_scene_measure (scene, &theme);
  /* With controls, just one row of the key is allowed for, so that the graph stays still as entries
   * come and go. */
  double foot = head > 0 ? head : cs_scene_paint_legend (self->scene, NULL, &theme, plain);
  CsCamera camera = cs_camera_fit (scene, bounds (scene), plain, head + foot, MAX_FITTED_ZOOM);
  camera.centre.y -= head / camera.zoom;
  camera.zoom *= theme.text_scale;
  camera.size = size;
  return camera;
}

CsCamera
cs_graph_view_get_camera (CsGraphView *self)
{
  CsGraphView *lead = cs_graph_view_lead (self);
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (self));

  cs_scene_measure (self->scene, &theme);
  if (lead->fitted)
    return fitted_camera (self, cs_scene_interest);
  return (CsCamera){ lead->centre, lead->zoom, cs_widget_get_size (GTK_WIDGET (self)) };
}

static void
set_camera (CsGraphView *self, CsCamera camera)
{
  CsGraphView *lead = cs_graph_view_lead (self);
  CsRect bounds = cs_scene_bounds (self->scene);

  /* Some of the graph's ground always stays in view. */
  bounds = cs_rect_grow (bounds, MIN (camera.size.width, camera.size.height) * 0.4 / camera.zoom);
  lead->centre = (CsPoint){ CLAMP (camera.centre.x, bounds.x, bounds.x + bounds.width),
                            CLAMP (camera.centre.y, bounds.y, bounds.y + bounds.height) };
  lead->zoom = camera.zoom;
  lead->fitted = FALSE;
  update_group (lead);
}

void
cs_graph_view_pan (CsGraphView *self, CsPoint by)
{
  CsCamera camera = cs_graph_view_get_camera (self);

  camera.centre.x -= by.x / camera.zoom;
  camera.centre.y -= by.y / camera.zoom;
  set_camera (self, camera);
}

void
cs_graph_view_zoom (CsGraphView *self, double factor, CsPoint about)
{
  CsCamera camera = cs_graph_view_get_camera (self);
  CsPoint fixed = cs_camera_to_scene (&camera, about);
  double least = fitted_camera (self, cs_scene_bounds).zoom / 3;
  double zoom = CLAMP (camera.zoom * factor, least, MAX_ZOOM);

  camera.centre.x = fixed.x + (camera.centre.x - fixed.x) * camera.zoom / zoom;
  camera.centre.y = fixed.y + (camera.centre.y - fixed.y) * camera.zoom / zoom;
  camera.zoom = zoom;
  set_camera (self, camera);
}

void
cs_graph_view_fit (CsGraphView *self)
{
  cs_graph_view_lead (self)->fitted = TRUE;
  update_group (cs_graph_view_lead (self));
}

void
cs_graph_view_reveal (CsGraphView *self, int node, gboolean closely)
{
  if (!cs_graph_view_is_ready (self))
    return;

  CsCamera camera = cs_graph_view_get_camera (self);
  double scale = cs_widget_get_theme (GTK_WIDGET (self)).text_scale;
  CsRect box = cs_camera_to_view (&camera, cs_scene_node_box (self->scene, node, camera.zoom));
  CsRect view = { 0, 0, camera.size.width, camera.size.height };
  CsRect both = cs_rect_union (box, view);

  if (closely && cs_scene_is_overview (self->scene, camera.zoom / scale))
    camera.zoom = 0.8 * scale;
  else if (both.width <= view.width && both.height <= view.height)
    return;
  camera.centre = self->scene->nodes[node].at;
  set_camera (self, camera);
}

void
cs_graph_view_move (CsGraphView *self, int node, CsPoint by)
{
  CsGraphView *lead = cs_graph_view_lead (self);

  cs_task_cancel (lead->layout);
  stop_glide (lead);

  CsCamera camera = cs_graph_view_get_camera (self);
  for (int v = 0; v < self->scene->n_nodes; v++)
    if (v == node || (cs_bits_has (self->selected, node) && cs_bits_has (self->selected, v))) {
      const CsSceneNode *moved = &self->scene->nodes[v];

      cs_places_set (
          lead->places, moved->label,
          (CsPoint){ moved->at.x + by.x / camera.zoom, moved->at.y + by.y / camera.zoom });
    }
  set_camera (self, camera);
}

void
cs_graph_view_end_move (CsGraphView *self)
{
  g_signal_emit_by_name (cs_graph_view_lead (self), "moved");
  g_signal_emit_by_name (cs_graph_view_lead (self), "placed");
}
