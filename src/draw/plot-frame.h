/* A plot fitted to a size, for pictures that stack plots or draw over one. */
#pragma once

#include "draw/plot.h"
#include "draw/scale.h"

typedef struct {
  double value;
  char *label;
} CsPlotRule;

typedef struct {
  CsSize size;
  CsRect area; /* within the axes */
  CsScale x;
  CsScale y;
  CsTicks x_ticks;
  CsTicks y_ticks;
} CsPlotFrame;

/* The area starts at least `left` from the edge, which lets stacked plots line up. */
CsPlotFrame cs_plot_frame (const CsPlot *plot, const CsTheme *theme, CsSize size, double left);
void cs_plot_paint (const CsPlot *plot, cairo_t *cr, const CsTheme *theme,
                    const CsPlotFrame *frame);

/* The part of that which is not data: title, legend, grid and axes. */
void cs_plot_paint_axes (const CsPlot *plot, cairo_t *cr, const CsTheme *theme,
                         const CsPlotFrame *frame);
/* Paints the legend in rows from the top left of `room`, and returns its height. With no `cr` it
 * only measures. */
double cs_plot_paint_legend (const CsPlot *plot, cairo_t *cr, const CsTheme *theme, CsRect room);

/* Where a point is drawn; not finite when it is left out. */
CsPoint cs_plot_locate (const CsPlot *plot, const CsPlotFrame *frame, int series, int index);

static inline const CsPlotPoint *
cs_plot_point (const CsPlotSeries *series, int index)
{
  return &g_array_index (series->points, CsPlotPoint, index);
}
