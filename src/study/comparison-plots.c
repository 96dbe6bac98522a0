#include "study/comparison-plots.h"

#include "draw/plot.h"

#include <glib/gi18n.h>
#include <math.h>

CsPicture *
cs_cross_entropy_picture (const GArray *trace, int position)
{
  g_autoptr (CsPlot) plot = cs_plot_new (_ ("Pass"), _ ("Cross entropy"));
  gboolean finite = FALSE;
  CsPlotSeries *series = cs_plot_add_series (plot, _ ("Cross entropy"));

  plot->x.integer = plot->no_legend = plot->y.log = TRUE;
  plot->size = (CsSize){ 640, 260 };
  for (guint i = 0; i < trace->len; i++) {
    const CsTracePoint *step = &g_array_index (trace, CsTracePoint, i);
    CsCrossEntropy figure = step->cross_entropy;
    CsPlotPoint *point =
        cs_plot_add_point (series, step->position, isfinite (figure.value) ? figure.value : NAN);

    /* A small late drop shows only on a log scale, which has no place for a perfect match. */
    plot->y.log &= figure.value > 0;
    finite |= isfinite (figure.value) != 0;
    if (figure.estimated) {
      point->low = figure.value - figure.error;
      point->high = figure.value + figure.error;
      if (!plot->title)
        plot->title = g_strdup (_ ("Monte Carlo estimate, with its standard error"));
    }
  }
  cs_plot_add_mark (plot, position, NULL);
  return finite ? cs_plot_picture (g_steal_pointer (&plot)) : NULL;
}

CsPicture *
cs_validations_picture (const CsValidation *const *validations, const char *const *titles, int n)
{
  CsPlot *plot = cs_plot_new (_ ("Fold"), _ ("Gain over no links, nats a case"));

  plot->x.integer = TRUE;
  plot->size = (CsSize){ 640, 260 };
  for (int i = 0; i < n; i++) {
    CsPlotSeries *series = cs_plot_add_series (plot, titles[i]);

    series->shape = CS_SERIES_BARS;
    for (int f = 0; f < validations[i]->n_folds; f++)
      cs_plot_add_point (series, f + 1, validations[i]->gains[f]);
  }
  return cs_plot_picture (plot);
}
