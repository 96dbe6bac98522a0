/* The ranges, margins, axes and legend of a plot. */
#include "draw/plot-frame.h"

#include <math.h>

#define LINE_HEIGHT 16.0
#define TITLE_HEIGHT 26.0
#define SAMPLE_WIDTH 22.0
#define MAX_LEGEND_WIDTH 220.0

static const CsTextStyle small = { CS_TEXT_SMALL, .ink = CS_INK_DIM };

static void
widen (CsScale *scale, double value)
{
  if (isfinite (value) && (value > 0 || !scale->log)) {
    scale->min = MIN (scale->min, value);
    scale->max = MAX (scale->max, value);
  }
}

/* Returns whether any series is made of bars. */
static gboolean
cover_data (CsScale *scale, const CsPlot *plot, gboolean across)
{
  gboolean bars = FALSE;

  for (guint s = 0; s < plot->series->len; s++) {
    const CsPlotSeries *series = plot->series->pdata[s];

    bars |= series->shape == CS_SERIES_BARS;
    for (guint i = 0; i < series->points->len; i++) {
      const CsPlotPoint *point = cs_plot_point (series, i);

      widen (scale, across ? point->x : point->y);
      widen (scale, across ? NAN : point->low);
      widen (scale, across ? NAN : point->high);
    }
  }
  for (guint i = 0; across && i < plot->rules->len; i++)
    widen (scale, g_array_index (plot->rules, CsPlotRule, i).value);
  return bars;
}

static CsScale
fit_scale (const CsPlot *plot, gboolean across)
{
  const CsAxis *axis = across ? &plot->x : &plot->y;
  CsScale scale = { INFINITY, -INFINITY, axis->log, 0, 1 };
  gboolean bars = cover_data (&scale, plot, across);

  widen (&scale, axis->min);
  widen (&scale, axis->max);
  widen (&scale, bars && !across ? 0 : NAN);
  if (scale.min > scale.max)
    scale.min = scale.max = 1;

  if (!axis->log && (axis->categories || (bars && across))) {
    scale.min -= 0.6;
    scale.max += 0.6;
  } else if (scale.max - scale.min <= 1e-12 * fabs (scale.max)) {
    double margin = scale.max == 0 ? 1 : fabs (scale.max) * (axis->log ? 0.9 : 0.01);

    scale.min -= margin;
    scale.max += margin;
  } else {
    double margin = across ? 0.03 : 0.07;
    double low = cs_scale_value (&scale, bars && axis->log ? -0.2 : -margin);

    scale.max = cs_scale_value (&scale, 1 + margin);
    scale.min = bars && scale.min == 0 ? 0 : low;
  }

  if (axis->min < scale.max && (axis->min > 0 || !axis->log))
    scale.min = axis->min;
  if (axis->max > scale.min)
    scale.max = axis->max;
  return scale;
}

static CsTicks
axis_ticks (const CsAxis *axis, const CsScale *scale, double spacing)
{
  if (!axis->categories)
    return cs_scale_ticks (scale, spacing, axis->integer);

  CsTicks ticks = { 0 };
  int n = g_strv_length (axis->categories);
  for (int i = 0; i < n; i += 1 + (n - 1) / CS_MAX_TICKS)
    ticks.values[ticks.n++] = i;
  return ticks;
}

static const char *
tick_label (const CsAxis *axis, const CsTicks *ticks, int i)
{
  return axis->categories ? axis->categories[(int) ticks->values[i]] : ticks->labels[i];
}

static double
widest_label (const CsAxis *axis, const CsTicks *ticks, const CsTheme *theme)
{
  double widest = 0;

  for (int i = 0; i < ticks->n; i++) {
    double width = cs_measure_text (theme, tick_label (axis, ticks, i), small).width;

    widest = MAX (widest, width);
  }
  return MIN (widest, 140);
}

static void
paint_sample (cairo_t *cr, const CsTheme *theme, const CsPlotSeries *series, double x, double y)
{
  cs_paint_ink (cr, theme, series->ink, 1);
  if (series->shape == CS_SERIES_BARS) {
    cs_paint_marker (cr, CS_MARKER_SQUARE, x + SAMPLE_WIDTH / 2, y, 5.5);
    return;
  }
  cs_paint_line_style (cr, series->line, series->width);
  cairo_move_to (cr, x, y);
  cairo_line_to (cr, x + SAMPLE_WIDTH, y);
  cairo_stroke (cr);
  cs_paint_marker (cr, series->marker, x + SAMPLE_WIDTH / 2, y, 3.4);
}

double
cs_plot_paint_legend (const CsPlot *plot, cairo_t *cr, const CsTheme *theme, CsRect room)
{
  CsTextStyle style = { CS_TEXT_SMALL, .align_y = 0.5, .max_width = MAX_LEGEND_WIDTH };
  double x = INFINITY;
  double height = 0;

  for (guint s = 0; s < plot->series->len; s++) {
    const CsPlotSeries *series = plot->series->pdata[s];

    if (!series->name)
      continue;
    double sample = series->line == CS_LINE_NONE ? SAMPLE_WIDTH - 8 : SAMPLE_WIDTH;
    double width = sample + 5 + cs_measure_text (theme, series->name, style).width;
    if (x + width > room.width) {
      if (height > 0 && height + LINE_HEIGHT > room.height)
        break;
      x = 0;
      height += LINE_HEIGHT;
    }
    if (cr) {
      double y = room.y + height - LINE_HEIGHT / 2;

      paint_sample (cr, theme, series, room.x + x - (SAMPLE_WIDTH - sample) / 2, y);
      cs_paint_text (cr, theme, room.x + x + sample + 5, y, series->name, style);
    }
    x += width + 14;
  }
  return height;
}

static CsRect
legend_room (const CsPlot *plot, CsSize size)
{
  double left = plot->y.label ? 28 : 8;

  return (CsRect){ left, (plot->title ? TITLE_HEIGHT : 0) + 4, size.width - left - 8,
                   size.height / 3 };
}

CsPlotFrame
cs_plot_frame (const CsPlot *plot, const CsTheme *theme, CsSize size, double left)
{
  CsPlotFrame frame = { size, .x = fit_scale (plot, TRUE), .y = fit_scale (plot, FALSE) };
  CsRect room = legend_room (plot, size);
  double legend = plot->no_legend ? 0 : cs_plot_paint_legend (plot, NULL, theme, room);
  double top = room.y + legend + (legend > 0 ? 6 : 2);
  double foot = plot->x.hidden ? 4 : LINE_HEIGHT + 6 + (plot->x.label ? LINE_HEIGHT + 2 : 0);

  frame.y.to = top;
  frame.y.from = MAX (top + 1, size.height - foot);
  frame.y_ticks = axis_ticks (&plot->y, &frame.y, frame.y.from - top < 140 ? 17 : 32);

  double labels = widest_label (&plot->y, &frame.y_ticks, theme) + (plot->y.label ? 32 : 12);
  frame.x.from = ceil (MAX (left, labels));
  frame.x.to = MAX (frame.x.from + 1, size.width - 14);
  frame.x_ticks = axis_ticks (&plot->x, &frame.x, 52);
  frame.area = (CsRect){ frame.x.from, top, frame.x.to - frame.x.from, frame.y.from - top };
  return frame;
}

static void
paint_y_axis (const CsPlot *plot, cairo_t *cr, const CsTheme *theme, const CsPlotFrame *frame)
{
  CsRect area = frame->area;
  CsTextStyle style = { CS_TEXT_SMALL, FALSE, CS_INK_DIM, 1, 0.5, 140 };

  for (int i = 0; i < frame->y_ticks.n; i++) {
    double y = round (cs_scale_place (&frame->y, frame->y_ticks.values[i]));

    cs_paint_ink (cr, theme, CS_INK_GRID, 1);
    cairo_rectangle (cr, area.x, y, area.width, 1);
    cairo_fill (cr);
    cs_paint_text (cr, theme, area.x - 6, y, tick_label (&plot->y, &frame->y_ticks, i), style);
  }
  if (plot->y.label)
    cs_paint_text (cr, theme, 4, area.y + area.height / 2, plot->y.label,
                   (CsTextStyle){ CS_TEXT_SMALL, .align_x = 0.5, .max_width = area.height + 24,
                                  .angle = -G_PI_2 });
}

static void
paint_x_axis (const CsPlot *plot, cairo_t *cr, const CsTheme *theme, const CsPlotFrame *frame)
{
  CsRect area = frame->area;
  double bottom = round (area.y + area.height);
  CsTextStyle style = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 0.5 };
  double clear = -INFINITY;

  cs_paint_ink (cr, theme, CS_INK_LINE, plot->x.hidden ? 0.4 : 1);
  cairo_rectangle (cr, area.x, bottom, area.width, 1);
  cairo_fill (cr);
  if (plot->x.hidden)
    return;

  if (plot->x.categories)
    style.max_width = MAX (24, area.width / MAX (1, frame->x_ticks.n) - 4);
  for (int i = 0; i < frame->x_ticks.n; i++) {
    const char *label = tick_label (&plot->x, &frame->x_ticks, i);
    double x = floor (cs_scale_place (&frame->x, frame->x_ticks.values[i]));
    double half = cs_measure_text (theme, label, style).width / 2;
    double centre = MIN (x + 0.5, frame->size.width - half);

    cs_paint_ink (cr, theme, CS_INK_LINE, 1);
    cairo_rectangle (cr, x, bottom, 1, 4);
    cairo_fill (cr);
    if (centre - half >= clear) {
      cs_paint_text (cr, theme, centre, bottom + 5, label, style);
      clear = centre + half + 3;
    }
  }
  if (plot->x.label)
    cs_paint_text (cr, theme, area.x + area.width / 2, bottom + LINE_HEIGHT + 5, plot->x.label,
                   (CsTextStyle){ CS_TEXT_SMALL, .align_x = 0.5, .max_width = area.width });
}

void
cs_plot_paint_axes (const CsPlot *plot, cairo_t *cr, const CsTheme *theme, const CsPlotFrame *frame)
{
  CsRect room = legend_room (plot, frame->size);

  if (plot->title)
    cs_paint_text (cr, theme, room.x, 6, plot->title,
                   (CsTextStyle){ .bold = TRUE, .max_width = room.width });
  if (!plot->no_legend)
    cs_plot_paint_legend (plot, cr, theme, room);
  paint_y_axis (plot, cr, theme, frame);
  paint_x_axis (plot, cr, theme, frame);
}
