/* A graph view under the keyboard, and its search for a node. */
#include "app/canvas/graph-view-private.h"

#include <math.h>

#define PAN_STEP 60.0
#define MOVE_STEP 12.0

static void
set_focused (CsGraphView *self, int node, gboolean closely)
{
  self->focused = node;
  if (node >= 0)
    cs_graph_view_reveal (self, node, closely);
  cs_graph_view_refresh (self);
}

/* The nearest node that lies that way, or the nearest to the middle when none has the focus. */
static int
next_node (CsGraphView *self, CsPoint way)
{
  const CsSceneNode *nodes = self->scene->nodes;
  CsPoint from =
      self->focused >= 0 ? nodes[self->focused].at : cs_graph_view_get_camera (self).centre;
  double least = INFINITY;
  int next = self->focused;

  for (int v = 0; v < self->scene->n_nodes; v++) {
    double dx = nodes[v].at.x - from.x;
    double dy = nodes[v].at.y - from.y;
    double ahead = dx * way.x + dy * way.y;
    double cost = fabs (ahead) + 2 * fabs (dx * way.y - dy * way.x);

    if ((ahead > 1 || self->focused < 0) && cost < least) {
      least = cost;
      next = v;
    }
  }
  return next;
}

static void
on_arrow (CsGraphView *self, CsPoint way, GdkModifierType keys)
{
  if (keys & GDK_CONTROL_MASK) {
    cs_graph_view_pan (self, (CsPoint){ -way.x * PAN_STEP, -way.y * PAN_STEP });
  } else if (keys & GDK_SHIFT_MASK && self->focused >= 0) {
    cs_graph_view_move (self, self->focused, (CsPoint){ way.x * MOVE_STEP, way.y * MOVE_STEP });
    cs_graph_view_end_move (self);
  } else {
    set_focused (self, next_node (self, way), FALSE);
  }
}

/* With both ends of an edge selected, Enter stands for a click on that edge. */
static gboolean
activate (CsGraphView *self)
{
  g_auto (CsNodes) ends = cs_graph_view_dup_selection (self);

  if (ends.n == 2 && cs_scene_find_edge (self->scene, ends.nodes[0], ends.nodes[1]))
    g_signal_emit_by_name (self, "edge-activated", ends.nodes[0], ends.nodes[1]);
  else if (self->focused >= 0)
    g_signal_emit_by_name (self, "node-activated", self->focused, -1);
  else
    return FALSE;
  return TRUE;
}

static gboolean
escape (CsGraphView *self)
{
  if (self->focused < 0 &&
      cs_bits_count (self->selected, cs_bits_words (self->scene->n_nodes)) == 0)
    return FALSE;
  set_focused (self, -1, FALSE);
  cs_graph_view_set_selection (self, (CsNodes){ 0 });
  return TRUE;
}

static gboolean
on_node_key (CsGraphView *self, guint key)
{
  int bar = (int) gdk_keyval_to_unicode (key) - '1';

  if (self->focused < 0)
    return FALSE;
  if (key == GDK_KEY_space && self->selectable)
    cs_graph_view_toggle (self, self->focused);
  else if (bar >= 0 && bar < MIN (9, self->scene->nodes[self->focused].n_bars))
    g_signal_emit_by_name (self, "node-activated", self->focused, bar);
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key (CsGraphView *self, guint key, guint code, GdkModifierType keys)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean plain = !(keys & GDK_CONTROL_MASK);

  if (!gtk_widget_is_focus (widget) || !cs_graph_view_is_ready (self) || keys & GDK_ALT_MASK)
    return FALSE;

  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    on_arrow (self, (CsPoint){ key == GDK_KEY_Left ? -1 : 1, 0 }, keys);
    return TRUE;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    on_arrow (self, (CsPoint){ 0, key == GDK_KEY_Up ? -1 : 1 }, keys);
    return TRUE;
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    return gtk_widget_activate_action (widget, "graph.zoom-in", NULL);
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    return gtk_widget_activate_action (widget, "graph.zoom-out", NULL);
  case GDK_KEY_0:
  case GDK_KEY_KP_0:
    return gtk_widget_activate_action (widget, "graph.fit", NULL);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    return plain && activate (self);
  case GDK_KEY_Escape:
    return escape (self);
  default:
    return plain && on_node_key (self, key);
  }
}

/* The first node after `after` whose label holds the text. With `after` -1 a whole label wins. */
static void
find_from (CsGraphView *self, int after)
{
  g_autofree char *text = g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->finder)), -1);
  int n = cs_graph_view_is_ready (self) && *text ? self->scene->n_nodes : 0;
  int found = -1;

  for (int i = 1; i <= n; i++) {
    int v = (after + i) % n;
    g_autofree char *label = g_utf8_casefold (self->scene->nodes[v].label, -1);

    if (found < 0 ? strstr (label, text) != NULL : after < 0 && g_str_equal (label, text))
      found = v;
  }
  if (found < 0 && *text)
    gtk_widget_add_css_class (self->finder, "error");
  else
    gtk_widget_remove_css_class (self->finder, "error");
  set_focused (self, found, TRUE);
}

static void
on_search_changed (CsGraphView *self)
{
  find_from (self, -1);
}

static void
on_next_match (CsGraphView *self)
{
  find_from (self, self->focused);
}

static void
on_search_ended (CsGraphView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_set_visible (self->finder, FALSE);
}

void
cs_graph_view_init_keys (CsGraphView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (self->finder, "changed", G_CALLBACK (on_search_changed), self);
  g_signal_connect_swapped (self->finder, "next-match", G_CALLBACK (on_next_match), self);
  g_signal_connect_swapped (self->finder, "activate", G_CALLBACK (on_search_ended), self);
  g_signal_connect_swapped (self->finder, "stop-search", G_CALLBACK (on_search_ended), self);
}
