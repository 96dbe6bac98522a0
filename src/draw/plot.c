#include "draw/plot-frame.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DESCRIBED 12

static void
series_free (gpointer data)
{
  CsPlotSeries *series = data;

  g_free (series->name);
  g_array_unref (series->points);
  g_free (series);
}

static void
rule_clear (gpointer data)
{
  g_free (((CsPlotRule *) data)->label);
}

CsPlot *
cs_plot_new (const char *x_label, const char *y_label)
{
  CsPlot *plot = g_new0 (CsPlot, 1);

  plot->x = (CsAxis){ .label = g_strdup (x_label), .min = NAN, .max = NAN };
  plot->y = (CsAxis){ .label = g_strdup (y_label), .min = NAN, .max = NAN };
  plot->size = (CsSize){ 480, 300 };
  plot->series = g_ptr_array_new_with_free_func (series_free);
  plot->rules = g_array_new (FALSE, FALSE, sizeof (CsPlotRule));
  g_array_set_clear_func (plot->rules, rule_clear);
  return plot;
}

void
cs_plot_free (CsPlot *plot)
{
  g_free (plot->title);
  g_free (plot->x.label);
  g_free (plot->y.label);
  g_strfreev (plot->x.categories);
  g_strfreev (plot->y.categories);
  g_ptr_array_unref (plot->series);
  g_array_unref (plot->rules);
  g_free (plot);
}

CsPlotSeries *
cs_plot_add_series (CsPlot *plot, const char *name)
{
  CsPlotSeries *series = g_new0 (CsPlotSeries, 1);
  int index = plot->series->len;

  series->name = g_strdup (name);
  series->ink = cs_ink_nth (index);
  series->marker = CS_MARKER_CIRCLE + index % (CS_MARKER_RING - CS_MARKER_CIRCLE + 1);
  series->width = 2;
  series->marker_radius = 3.4;
  series->max_bar_width = 40;
  series->points = g_array_new (FALSE, FALSE, sizeof (CsPlotPoint));
  g_ptr_array_add (plot->series, series);
  return series;
}

CsPlotPoint *
cs_plot_add_point (CsPlotSeries *series, double x, double y)
{
  CsPlotPoint point = { x, y, NAN, NAN };

  g_array_append_val (series->points, point);
  return &g_array_index (series->points, CsPlotPoint, series->points->len - 1);
}

void
cs_plot_add_mark (CsPlot *plot, double x, const char *label)
{
  CsPlotRule rule = { x, g_strdup (label) };

  g_array_append_val (plot->rules, rule);
}

static CsSize
plot_measure (gpointer data, const CsTheme *theme)
{
  return ((const CsPlot *) data)->size;
}

static void
plot_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  CsPlotFrame frame = cs_plot_frame (data, theme, size, 0);

  cs_plot_paint (data, cr, theme, &frame);
}

static char *
format_value (const CsAxis *axis, double value)
{
  if (axis->categories && value >= 0 && value < g_strv_length (axis->categories))
    return g_strdup (axis->categories[(int) value]);
  return g_strdup_printf (fabs (value) >= 1e4 && fabs (value) < 1e12 ? "%'.0f" : "%.5g", value);
}

static void
append_coordinate (GString *text, const CsAxis *axis, double value)
{
  g_autofree char *figure = format_value (axis, value);

  if (axis->label)
    g_string_append_printf (text, _ ("%s: %s"), axis->label, figure);
  else
    g_string_append (text, figure);
}

static void
append_point (GString *text, const CsPlot *plot, const CsPlotPoint *point, const char *separator)
{
  append_coordinate (text, &plot->x, point->x);
  g_string_append (text, separator);
  append_coordinate (text, &plot->y, point->y);
  if (isfinite (point->low) && isfinite (point->high))
    g_string_append_printf (text, " (%.4g – %.4g)", point->low, point->high);
}

static char *
plot_describe (gpointer data)
{
  const CsPlot *plot = data;
  GString *text = g_string_new (plot->title ? plot->title : _ ("A plot."));

  for (guint s = 0; s < plot->series->len; s++) {
    const CsPlotSeries *series = plot->series->pdata[s];
    int n = series->points->len;
    int n_told = MIN (n, MAX_DESCRIBED);

    if (series->name)
      g_string_append_printf (text, "\n%s", series->name);
    for (int i = 0; i < n_told; i++) {
      g_string_append_c (text, '\n');
      append_point (text, plot, cs_plot_point (series, i * (n - 1) / MAX (1, n_told - 1)), ", ");
    }
  }
  return g_string_free (text, FALSE);
}

static gboolean
plot_probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const CsPlot *plot = data;
  CsPlotFrame frame = cs_plot_frame (plot, theme, size, 0);
  double least = INFINITY;

  if (!cs_rect_contains (cs_rect_grow (frame.area, 6), point))
    return FALSE;
  for (guint s = 0; s < plot->series->len; s++)
    for (guint i = 0; i < ((CsPlotSeries *) plot->series->pdata[s])->points->len; i++) {
      CsPoint at = cs_plot_locate (plot, &frame, s, i);
      double distance = 8 * fabs (at.x - point.x) + fabs (at.y - point.y);

      if (distance < least) {
        least = distance;
        *hit = (CsHit){ s, i, { at.x - 6, at.y - 6, 12, 12 } };
      }
    }
  if (hit->item < 0)
    return FALSE;

  const CsPlotSeries *series = plot->series->pdata[hit->item];
  GString *text = g_string_new (NULL);
  if (series->name)
    g_string_printf (text, "%s\n", series->name);
  append_point (text, plot, cs_plot_point (series, hit->part), "\n");
  hit->tooltip = g_string_free (text, FALSE);
  return TRUE;
}

CsPicture *
cs_plot_picture (CsPlot *plot)
{
  static const CsPictureClass class = { plot_measure, plot_paint, plot_describe, plot_probe,
                                        (GDestroyNotify) cs_plot_free };

  return cs_picture_new (&class, plot);
}
