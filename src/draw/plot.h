/* A plot of series against two axes. Its maker sets the public fields freely, and then turns it
 * into a picture. Every function copies the strings that it is given. */
#pragma once

#include "draw/picture.h"

typedef struct {
  char *label;
  gboolean log;     /* values that are not positive are left out */
  gboolean integer; /* ticks at whole numbers only */
  gboolean hidden;  /* of x: no ticks or label, as above another plot */
  double min;       /* both start as NAN, which fits the data */
  double max;
  GStrv categories; /* nullable, owned: names for the values 0, 1, ... in place of numbers */
} CsAxis;

typedef struct {
  double x;
  double y;   /* NAN breaks the line */
  double low; /* the spread; both start as NAN */
  double high;
  CsMarker marker; /* overrides the series' */
  CsInk ink;       /* likewise */
} CsPlotPoint;

typedef enum {
  CS_SERIES_LINE,  /* its spread is a band */
  CS_SERIES_STEPS, /* a value holds until the next */
  CS_SERIES_BARS,  /* side by side with other such series; the spread is a whisker */
} CsSeriesShape;

/* Each new series starts with its own colour and marker. Markers are left out where they crowd. */
typedef struct {
  char *name; /* nullable: then it is not in the legend */
  CsSeriesShape shape;
  CsInk ink;
  CsLine line;
  CsMarker marker;
  double width;
  double marker_radius;
  double max_bar_width;
  GArray *points; /* of CsPlotPoint, in order of x */
} CsPlotSeries;

typedef struct {
  char *title; /* nullable, owned */
  CsAxis x;
  CsAxis y;
  gboolean no_legend;
  CsSize size;       /* its natural size */
  GPtrArray *series; /* of CsPlotSeries */
  GArray *rules;     /* private */
} CsPlot;

CsPlot *cs_plot_new (const char *x_label, const char *y_label);
void cs_plot_free (CsPlot *plot);

/* The plot owns the series. */
CsPlotSeries *cs_plot_add_series (CsPlot *plot, const char *name);
/* The result is valid until the next point is added. */
CsPlotPoint *cs_plot_add_point (CsPlotSeries *series, double x, double y);
/* A dashed reference line up the plot. `label` is nullable. */
void cs_plot_add_mark (CsPlot *plot, double x, const char *label);

/* Takes `plot`. The `item` of a hit is the nearest series and its `part` the point. */
CsPicture *cs_plot_picture (CsPlot *plot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPlot, cs_plot_free)
