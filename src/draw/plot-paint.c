/* The series and reference lines of a plot. */
#include "draw/plot-frame.h"

#include <math.h>

#define MARKER_SPACING 7.0
#define MIN_PARTED_BAR 2.5 /* narrower bars merge, as gaps between them would shimmer */

typedef struct {
  const CsPlot *plot;
  cairo_t *cr;
  const CsTheme *theme;
  const CsPlotFrame *frame;
} Painter;

static double
place (const CsScale *scale, double value)
{
  return isfinite (value) && (value > 0 || !scale->log) ? cs_scale_place (scale, value) : NAN;
}

static gboolean
is_drawn (CsPoint point)
{
  return isfinite (point.x) && isfinite (point.y);
}

/* The width of one bar of a series. `offset` receives its distance from the middle of its group. */
static double
bar_width (const CsPlot *plot, const CsPlotFrame *frame, int series, double *offset)
{
  const CsPlotSeries *own = plot->series->pdata[series];
  double pitch = frame->area.width / (frame->x.log ? 2 : frame->x.max - frame->x.min);
  int n_bars = 0;
  int rank = 0;

  if (own->points->len > 1 && !plot->x.categories && !plot->x.integer)
    pitch = fabs (place (&frame->x, cs_plot_point (own, 1)->x) -
                  place (&frame->x, cs_plot_point (own, 0)->x));
  for (int s = 0; s < (int) plot->series->len; s++)
    if (((const CsPlotSeries *) plot->series->pdata[s])->shape == CS_SERIES_BARS) {
      rank += s < series;
      n_bars++;
    }

  double width = MIN (0.72 * pitch / n_bars, own->max_bar_width);
  *offset = (rank - (n_bars - 1) / 2.0) * width;
  return width;
}

CsPoint
cs_plot_locate (const CsPlot *plot, const CsPlotFrame *frame, int series, int index)
{
  const CsPlotSeries *own = plot->series->pdata[series];
  const CsPlotPoint *point = cs_plot_point (own, index);
  double offset = 0;

  if (own->shape == CS_SERIES_BARS)
    bar_width (plot, frame, series, &offset);
  return (CsPoint){ place (&frame->x, point->x) + offset, place (&frame->y, point->y) };
}

/* A spread that reaches below a log axis runs to its foot. */
static double
place_spread (const CsPlotFrame *frame, double value)
{
  return frame->y.log && value <= 0 ? frame->y.from : place (&frame->y, value);
}

static void
paint_whisker (const Painter *p, const CsPlotPoint *point, double x)
{
  double low = place_spread (p->frame, point->low);
  double high = place_spread (p->frame, point->high);

  if (!isfinite (low + high + x))
    return;
  cs_paint_line_style (p->cr, CS_LINE_SOLID, 1.2);
  cairo_move_to (p->cr, x, low);
  cairo_line_to (p->cr, x, high);
  for (int end = 0; end < 2; end++) {
    cairo_move_to (p->cr, x - 3, end ? high : low);
    cairo_rel_line_to (p->cr, 6, 0);
  }
  cairo_stroke (p->cr);
}

static void
paint_bars (const Painter *p, int s)
{
  const CsPlotSeries *series = p->plot->series->pdata[s];
  double offset;
  double width = bar_width (p->plot, p->frame, s, &offset);
  double base = p->frame->y.log ? p->frame->y.from : place (&p->frame->y, 0);
  CsPoint last = { NAN, NAN };

  gboolean merged = width < MIN_PARTED_BAR;
  width = merged ? ceil (width / 0.72) : width > 5 ? width - 1 : width;
  for (guint i = 0; i < series->points->len; i++) {
    const CsPlotPoint *point = cs_plot_point (series, i);
    CsPoint at = cs_plot_locate (p->plot, p->frame, s, i);

    if (!is_drawn (at) || (at.x - last.x < 0.5 && fabs (at.y - base) <= fabs (last.y - base)))
      continue;
    last = at;
    if (p->frame->y.log)
      at.y = MIN (at.y, base - 1.5);
    cs_paint_colour (p->cr, cs_theme_tint (p->theme, point->ink ? point->ink : series->ink, 0.85));
    cairo_rectangle (p->cr, merged ? round (at.x - width / 2) : at.x - width / 2, at.y, width,
                     base - at.y);
    cairo_fill (p->cr);
    cs_paint_ink (p->cr, p->theme, CS_INK_TEXT, 0.8);
    paint_whisker (p, point, at.x);
  }
}

static gboolean
has_spread (const Painter *p, const CsPlotPoint *point)
{
  return isfinite (place (&p->frame->x, point->x) + place_spread (p->frame, point->low) +
                   place_spread (p->frame, point->high));
}

static void
paint_band (const Painter *p, const CsPlotSeries *series)
{
  int n = series->points->len;

  for (int start = 0, end = 0; start < n; start = end + 1) {
    for (end = start; end < n && has_spread (p, cs_plot_point (series, end));)
      end++;
    if (end == start)
      continue;

    if (end == start + 1 || series->line == CS_LINE_NONE) {
      cs_paint_ink (p->cr, p->theme, series->ink, 0.7);
      for (int i = start; i < end; i++)
        paint_whisker (p, cs_plot_point (series, i),
                       place (&p->frame->x, cs_plot_point (series, i)->x));
      continue;
    }
    for (int i = start; i < 2 * end - start; i++) {
      const CsPlotPoint *point = cs_plot_point (series, i < end ? i : 2 * end - 1 - i);

      cairo_line_to (p->cr, place (&p->frame->x, point->x),
                     place_spread (p->frame, i < end ? point->high : point->low));
    }
    cs_paint_ink (p->cr, p->theme, series->ink, 0.15);
    cairo_fill (p->cr);
  }
}

/* Points that share a column of pixels are drawn as that column's extremes. */
static void
paint_line (const Painter *p, int s)
{
  const CsPlotSeries *series = p->plot->series->pdata[s];
  int n = series->points->len;
  CsPoint last = { NAN, NAN };

  for (int i = 0; i < n;) {
    CsPoint at = cs_plot_locate (p->plot, p->frame, s, i++);
    double low = at.y;
    double high = at.y;

    if (!is_drawn (at)) {
      last = at;
      continue;
    }
    if (!is_drawn (last))
      cairo_move_to (p->cr, at.x, at.y);
    else if (series->shape == CS_SERIES_STEPS)
      cairo_line_to (p->cr, at.x, last.y);
    cairo_line_to (p->cr, at.x, at.y);

    for (last = at; i < n; i++) {
      CsPoint next = cs_plot_locate (p->plot, p->frame, s, i);

      if (!is_drawn (next) || fabs (next.x - at.x) >= 1)
        break;
      last = next;
      low = MIN (low, next.y);
      high = MAX (high, next.y);
    }
    if (high > low) {
      cairo_line_to (p->cr, last.x, low == at.y ? high : low);
      cairo_line_to (p->cr, last.x, low == at.y ? last.y : high);
      cairo_line_to (p->cr, last.x, last.y);
    }
  }
  cs_paint_ink (p->cr, p->theme, series->ink, 1);
  cs_paint_line_style (p->cr, series->line, series->width);
  cairo_stroke (p->cr);
}

/* Where they crowd, a series' own markers are thinned out, and those of single points much less. */
static void
paint_markers (const Painter *p, int s)
{
  const CsPlotSeries *series = p->plot->series->pdata[s];
  gboolean crowded =
      series->line != CS_LINE_NONE && series->points->len * MARKER_SPACING > p->frame->area.width;
  double radius = series->marker_radius;
  double spacing = crowded ? 8 * MARKER_SPACING : radius;
  CsPoint last[2] = { { NAN, NAN }, { NAN, NAN } };

  for (guint i = 0; i < series->points->len; i++) {
    const CsPlotPoint *point = cs_plot_point (series, i);
    gboolean own = point->marker != CS_MARKER_NONE;
    CsMarker marker = own ? point->marker : series->marker;
    CsPoint at = cs_plot_locate (p->plot, p->frame, s, i);
    double distance = hypot (at.x - last[own].x, at.y - last[own].y);

    if (marker == CS_MARKER_NONE || !is_drawn (at) || distance < (own ? radius : spacing))
      continue;
    last[own] = at;
    /* A rim parts a marker from its line, but would eat into a close neighbour. */
    if (!(distance < 2 * radius + 2)) {
      cs_paint_ink (p->cr, p->theme, CS_INK_BACKGROUND, 1);
      cs_paint_marker (p->cr, marker >= CS_MARKER_RING ? CS_MARKER_CIRCLE : marker, at.x, at.y,
                       radius + 1);
    }
    cs_paint_ink (p->cr, p->theme, point->ink ? point->ink : series->ink, 1);
    cs_paint_marker (p->cr, marker, at.x, at.y, radius);
  }
}

/* `clear` is where the last label ended. */
static void
paint_rule (const Painter *p, const CsPlotRule *rule, double *clear)
{
  CsRect area = p->frame->area;
  double at = floor (place (&p->frame->x, rule->value)) + 0.5;
  CsTextStyle style = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .max_width = area.width };

  if (!isfinite (at))
    return;
  cs_paint_ink (p->cr, p->theme, CS_INK_DIM, 0.5);
  cs_paint_line_style (p->cr, CS_LINE_DASHED, 1);
  cairo_move_to (p->cr, at, area.y);
  cairo_rel_line_to (p->cr, 0, area.height);
  cairo_stroke (p->cr);
  if (!rule->label)
    return;

  CsSize size = cs_measure_text (p->theme, rule->label, style);
  double x = at + 4 + size.width > p->frame->size.width ? at - 4 - size.width : at + 4;
  if (x >= *clear) {
    cs_paint_text (p->cr, p->theme, x, area.y, rule->label, style);
    *clear = x + size.width + 4;
  }
}

void
cs_plot_paint (const CsPlot *plot, cairo_t *cr, const CsTheme *theme, const CsPlotFrame *frame)
{
  Painter p = { plot, cr, theme, frame };
  CsRect clip = cs_rect_grow (frame->area, 6);
  double clear = -INFINITY;

  cairo_save (cr);
  cs_plot_paint_axes (plot, cr, theme, frame);
  for (guint i = 0; i < plot->rules->len; i++)
    paint_rule (&p, &g_array_index (plot->rules, CsPlotRule, i), &clear);

  cairo_rectangle (cr, floor (clip.x), floor (clip.y), ceil (clip.width), ceil (clip.height));
  cairo_clip (cr);
  for (guint s = 0; s < plot->series->len; s++) {
    const CsPlotSeries *series = plot->series->pdata[s];

    if (series->shape == CS_SERIES_BARS)
      paint_bars (&p, s);
    else
      paint_band (&p, series);
  }
  for (guint s = 0; s < plot->series->len; s++)
    if (((const CsPlotSeries *) plot->series->pdata[s])->shape != CS_SERIES_BARS) {
      if (((const CsPlotSeries *) plot->series->pdata[s])->line != CS_LINE_NONE)
        paint_line (&p, s);
      paint_markers (&p, s);
    }
  cairo_restore (cr);
}
