/* A region is the rounded convex hull of its members. Where that would take in other nodes, it is a
 * band along the members' shortest spanning tree instead. */
#include "draw/scene-paint.h"

#include <math.h>

static int
compare_points (gconstpointer first, gconstpointer second)
{
  const CsPoint *a = first;
  const CsPoint *b = second;

  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static double
turn (CsPoint a, CsPoint b, CsPoint c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Andrew's monotone chain (1979), in O(n log n). `hull` has room for 2n points. */
static int
convex_hull (CsPoint *points, int n, CsPoint *hull)
{
  int size = 0;

  qsort (points, n, sizeof *points, compare_points);
  for (int side = 0; side < 2; side++) {
    int least = size + 2;

    for (int i = 0; i < n; i++) {
      CsPoint next = points[side ? n - 1 - i : i];

      while (size >= least && turn (hull[size - 2], hull[size - 1], next) <= 0)
        size--;
      hull[size++] = next;
    }
    size--;
  }
  return size;
}

/* The hull of the centres of the members' rounded corners. `radius` receives the corners'. */
static CsPoint *
members_hull (const CsScene *scene, CsNodes members, double zoom, int *n_points, double *radius)
{
  g_autofree CsPoint *corners = g_new (CsPoint, 4 * members.n);
  CsPoint *hull = g_new (CsPoint, 8 * members.n);

  *radius = MIN (cs_scene_node_radius (scene, members.nodes[0], zoom), 15 / MIN (zoom, 1));
  for (int i = 0; i < members.n; i++) {
    CsRect box = cs_rect_grow (cs_scene_node_box (scene, members.nodes[i], zoom), 0.01 - *radius);

    for (int k = 0; k < 4; k++)
      corners[4 * i + k] =
          (CsPoint){ box.x + (k & 1 ? box.width : 0), box.y + (k & 2 ? box.height : 0) };
  }
  *n_points = convex_hull (corners, 4 * members.n, hull);
  return hull;
}

static gboolean
holds_others (const CsScene *scene, CsNodes members, const CsPoint *hull, int n, double reach)
{
  for (int v = 0; v < scene->n_nodes; v++) {
    gboolean inside = TRUE;

    for (int i = 0; i < n && inside; i++) {
      CsPoint a = hull[i];
      CsPoint b = hull[(i + 1) % n];

      inside = turn (a, b, scene->nodes[v].at) >= -reach * hypot (b.x - a.x, b.y - a.y);
    }
    if (inside && !cs_nodes_contain (members, v))
      return TRUE;
  }
  return FALSE;
}

static double
outward (CsPoint a, CsPoint b)
{
  return atan2 (a.x - b.x, b.y - a.y);
}

/* Always clockwise, so that overlapping shapes fill as one. */
static void
add_rounded_hull (cairo_t *cr, const CsPoint *hull, int n, double radius)
{
  cairo_new_sub_path (cr);
  for (int i = 0; i < n; i++) {
    double from = outward (hull[(i + n - 1) % n], hull[i]);
    double sweep = remainder (outward (hull[i], hull[(i + 1) % n]) - from, 2 * G_PI);

    cairo_arc (cr, hull[i].x, hull[i].y, radius, from, from + fabs (sweep));
  }
  cairo_close_path (cr);
}

/* Prim's algorithm, in O(n²). */
static void
add_spanning_band (cairo_t *cr, const CsScene *scene, CsNodes members, double radius)
{
  g_autofree CsPoint *points = g_new (CsPoint, members.n);
  g_autofree CsPoint *anchors = g_new (CsPoint, members.n);
  CsPoint last = scene->nodes[members.nodes[0]].at;

  for (int i = 0; i < members.n; i++) {
    points[i] = scene->nodes[members.nodes[members.n - 1 - i]].at;
    anchors[i] = last;
  }
  for (int left = members.n - 1; left > 0; left--) {
    double least = INFINITY;
    int next = 0;

    for (int i = 0; i < left; i++) {
      double now = pow (points[i].x - anchors[i].x, 2) + pow (points[i].y - anchors[i].y, 2);
      double offered = pow (points[i].x - last.x, 2) + pow (points[i].y - last.y, 2);

      if (offered < now)
        anchors[i] = last;
      if (MIN (now, offered) < least) {
        least = MIN (now, offered);
        next = i;
      }
    }
    add_rounded_hull (cr, (CsPoint[]){ points[next], anchors[next] }, 2, radius);
    last = points[next];
    points[next] = points[left - 1];
    anchors[next] = anchors[left - 1];
  }
}

static void
paint_name (const CsScene *scene, cairo_t *cr, const CsTheme *theme, double zoom,
            const CsSceneRegion *region, double padding)
{
  CsTextStyle style = { CS_TEXT_SMALL,  .bold = TRUE, .ink = region->ink,
                        .align_x = 0.5, .align_y = 1, .max_width = 160 };
  CsRect top = cs_scene_node_box (scene, region->members.nodes[0], zoom);
  double scale = 1 / MIN (zoom, 1);

  for (int i = 1; i < region->members.n; i++) {
    CsRect box = cs_scene_node_box (scene, region->members.nodes[i], zoom);

    if (box.y < top.y)
      top = box;
  }
  cairo_save (cr);
  cairo_translate (cr, top.x + top.width / 2, top.y - padding - 1);
  cairo_scale (cr, scale, scale);
  cs_paint_text (cr, theme, 0, 0, region->name, style);
  cairo_restore (cr);
}

static void
paint_region (const CsScene *scene, cairo_t *cr, const CsTheme *theme, double zoom,
              const CsSceneRegion *region, double padding)
{
  CsInk ink = region->ink ? region->ink : CS_INK_ACCENT;
  double strength = (theme->flags & CS_THEME_HIGH_CONTRAST ? 1.6 : 1) * region->opacity;
  CsNodes members = region->members;
  double radius;
  int n;
  g_autofree CsPoint *hull = members_hull (scene, members, zoom, &n, &radius);

  if (holds_others (scene, members, hull, n, radius)) {
    add_spanning_band (cr, scene, members, padding * 0.7);
    for (int i = 0; i < members.n; i++)
      cs_paint_rounded (cr,
                        cs_rect_grow (cs_scene_node_box (scene, members.nodes[i], zoom), padding),
                        radius + padding);
    cs_paint_ink (cr, theme, ink, 0.17 * strength);
    cairo_fill (cr);
  } else {
    add_rounded_hull (cr, hull, n, radius + padding);
    cs_paint_ink (cr, theme, ink, 0.11 * strength);
    cairo_fill_preserve (cr);
    cs_paint_ink (cr, theme, ink, (region->name ? 0.5 : 0.2) * strength);
    cs_paint_line_style (cr, CS_LINE_SOLID, 1 / MIN (zoom, 1));
    cairo_stroke (cr);
  }
  if (region->name)
    paint_name (scene, cr, theme, zoom, region, padding);
}

void
cs_scene_paint_regions (const CsScene *scene, cairo_t *cr, const CsTheme *theme, double zoom)
{
  for (guint i = 0; i < scene->regions->len; i++) {
    const CsSceneRegion *region = &g_array_index (scene->regions, CsSceneRegion, i);
    /* Margins differ, so that regions which share a node keep separate outlines. */
    double padding = region->name ? 11 + 3 * (i % 3) : 8;

    if (region->members.n > 0 && region->opacity > 0)
      paint_region (scene, cr, theme, zoom, region, padding / sqrt (MIN (zoom, 1)));
  }
}
