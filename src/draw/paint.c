#include "draw/paint.h"

#include <math.h>

void
cs_paint_colour (cairo_t *cr, CsColour colour)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha);
}

void
cs_paint_ink (cairo_t *cr, const CsTheme *theme, CsInk ink, double opacity)
{
  CsColour colour = theme->inks[ink];

  colour.alpha *= opacity;
  cs_paint_colour (cr, colour);
}

void
cs_paint_line_style (cairo_t *cr, CsLine line, double width)
{
  double unit = MAX (width, 1.5);
  const double dashed[] = { 3.5 * unit, 2.5 * unit };
  const double dotted[] = { 0, 2.4 * unit };
  const double dash_dot[] = { 3.5 * unit, 2.4 * unit, 0, 2.4 * unit };

  cairo_set_line_width (cr, line == CS_LINE_NONE ? 0 : width);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, line == CS_LINE_DOTTED || line == CS_LINE_DASH_DOT ? CAIRO_LINE_CAP_ROUND
                                                                             : CAIRO_LINE_CAP_BUTT);
  if (line == CS_LINE_DASHED)
    cairo_set_dash (cr, dashed, G_N_ELEMENTS (dashed), 0);
  else if (line == CS_LINE_DOTTED)
    cairo_set_dash (cr, dotted, G_N_ELEMENTS (dotted), 0);
  else if (line == CS_LINE_DASH_DOT)
    cairo_set_dash (cr, dash_dot, G_N_ELEMENTS (dash_dot), 0);
  else
    cairo_set_dash (cr, NULL, 0, 0);
}

void
cs_paint_rounded (cairo_t *cr, CsRect rect, double radius)
{
  double r = MAX (0, MIN (radius, MIN (rect.width, rect.height) / 2));
  double right = rect.x + rect.width - r;
  double bottom = rect.y + rect.height - r;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, rect.y + r, r, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, r, 0, G_PI_2);
  cairo_arc (cr, rect.x + r, bottom, r, G_PI_2, G_PI);
  cairo_arc (cr, rect.x + r, rect.y + r, r, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

/* Corners alternate between the two radii. */
static void
add_polygon (cairo_t *cr, CsPoint centre, int n_corners, double turn, double even, double odd)
{
  for (int i = 0; i < n_corners; i++) {
    double angle = turn + 2 * G_PI * i / n_corners;
    double radius = i % 2 ? odd : even;

    cairo_line_to (cr, centre.x + radius * sin (angle), centre.y - radius * cos (angle));
  }
  cairo_close_path (cr);
}

void
cs_paint_marker (cairo_t *cr, CsMarker marker, double x, double y, double radius)
{
  CsPoint centre = { x, y };

  cairo_new_path (cr);
  switch (marker) {
  case CS_MARKER_NONE:
    return;
  case CS_MARKER_CIRCLE:
    cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
    break;
  case CS_MARKER_SQUARE:
    add_polygon (cr, centre, 4, G_PI_4, 1.25 * radius, 1.25 * radius);
    break;
  case CS_MARKER_DIAMOND:
    add_polygon (cr, centre, 4, 0, 1.35 * radius, 1.35 * radius);
    break;
  case CS_MARKER_TRIANGLE:
  case CS_MARKER_TRIANGLE_DOWN:
    add_polygon (cr, centre, 3, marker == CS_MARKER_TRIANGLE ? 0 : G_PI, 1.4 * radius,
                 1.4 * radius);
    break;
  case CS_MARKER_STAR:
    add_polygon (cr, centre, 10, 0, 1.6 * radius, 0.7 * radius);
    break;
  case CS_MARKER_RING:
    cairo_arc (cr, x, y, 1.1 * radius, 0, 2 * G_PI);
    cairo_new_sub_path (cr);
    cairo_arc_negative (cr, x, y, 0.65 * radius, 2 * G_PI, 0);
    break;
  case CS_MARKER_CROSS:
    cairo_move_to (cr, x - radius, y - radius);
    cairo_line_to (cr, x + radius, y + radius);
    cairo_move_to (cr, x - radius, y + radius);
    cairo_line_to (cr, x + radius, y - radius);
    cs_paint_line_style (cr, CS_LINE_SOLID, radius / 2);
    cairo_stroke (cr);
    return;
  }
  cairo_fill (cr);
}
