#include "draw/histogram.h"

#include "data/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define TOP 24.0
#define AXIS_HEIGHT 20.0
#define MAX_BARS 48
#define TAIL_SHARE 0.02

void
cs_histogram_fit (CsHistogram *histogram)
{
  const CsCuts *cuts = &histogram->cuts;
  double least = cs_tally_quantile (histogram->tally, 0);
  double greatest = cs_tally_quantile (histogram->tally, 1);
  double low = cs_tally_quantile (histogram->tally, TAIL_SHARE);
  double high = cs_tally_quantile (histogram->tally, 1 - TAIL_SHARE);

  if (high > low) {
    least = fmax (least, low - (high - low) / 2);
    greatest = fmin (greatest, high + (high - low) / 2);
  }
  if (cuts->n > 0) {
    least = fmin (least, cuts->at[0]);
    greatest = fmax (greatest, cuts->at[cuts->n - 1]);
  }
  histogram->least = least;
  histogram->greatest = greatest > least ? greatest : least + fmax (1, fabs (least) / 2);
}

CsScale
cs_histogram_scale (const CsHistogram *histogram, double width)
{
  return (CsScale){ histogram->least, histogram->greatest, FALSE, MARGIN, width - MARGIN };
}

static double
round_in_view (const CsHistogram *histogram, double number, double slack)
{
  number = CLAMP (number, histogram->least + slack, histogram->greatest - slack);
  return cs_bins_round (number - slack, number + slack);
}

void
cs_histogram_move_cut (CsHistogram *histogram, int cut, double number, double slack)
{
  CsCuts *cuts = &histogram->cuts;
  double low = cut > 0 ? cuts->at[cut - 1] : -INFINITY;
  double high = cut + 1 < cuts->n ? cuts->at[cut + 1] : INFINITY;

  number = round_in_view (histogram, CLAMP (number, low + 2 * slack, high - 2 * slack), slack);
  if (number > low && number < high)
    cuts->at[cut] = number;
}

int
cs_histogram_add_cut (CsHistogram *histogram, double number, double slack)
{
  CsCuts *cuts = &histogram->cuts;
  double at = round_in_view (histogram, number, slack);
  int cut = cs_bins_find (cuts, at);

  if (cuts->n == CS_MAX_BINS - 1 || !isfinite (at) || (cut > 0 && cuts->at[cut - 1] == at))
    return -1;
  memmove (&cuts->at[cut + 1], &cuts->at[cut], (cuts->n++ - cut) * sizeof at);
  cuts->at[cut] = at;
  return cut;
}

int
cs_histogram_remove_cut (CsHistogram *histogram, int cut)
{
  CsCuts *cuts = &histogram->cuts;

  if (cuts->n < 2)
    return -1;
  memmove (&cuts->at[cut], &cuts->at[cut + 1], (--cuts->n - cut) * sizeof *cuts->at);
  return MIN (cut, cuts->n - 1);
}

static double
count_between (const CsHistogram *histogram, double low, double high)
{
  return (double) (cs_tally_below (histogram->tally, high) -
                   cs_tally_below (histogram->tally, low));
}

static double
count_bin (const CsHistogram *histogram, int bin)
{
  const CsCuts *cuts = &histogram->cuts;

  return count_between (histogram, bin > 0 ? cuts->at[bin - 1] : -INFINITY,
                        bin < cuts->n ? cuts->at[bin] : INFINITY);
}

/* A round width, so that each bar spans equally many whole numbers or tenths. */
static double
choose_bar_width (const CsHistogram *histogram)
{
  double range = histogram->greatest - histogram->least;
  double least_width = range / MIN (histogram->tally->len, MAX_BARS);
  double power = pow (10, floor (log10 (least_width)));

  return power * (least_width <= power       ? 1
                  : least_width <= 2 * power ? 2
                  : least_width <= 5 * power ? 5
                                             : 10);
}

static void
add_bars (const CsHistogram *histogram, cairo_t *cr, const CsScale *scale, double base)
{
  double step = choose_bar_width (histogram);
  /* Just below the round numbers, which rounding could otherwise put on either side. */
  double start = (floor (histogram->least / step) - 1e-6) * step;
  double counts[MAX_BARS + 2];
  double most = 1;
  int n = 0;

  for (; n < MAX_BARS + 2 && start + n * step < histogram->greatest; n++) {
    double end = start + (n + 1) * step;

    counts[n] = count_between (histogram, n > 0 ? end - step : -INFINITY,
                               end < histogram->greatest ? end : INFINITY);
    most = fmax (most, counts[n]);
  }
  for (int i = 0; i < n; i++) {
    double left = round (fmax (cs_scale_place (scale, start + i * step), MARGIN / 4));
    double right =
        round (fmin (cs_scale_place (scale, start + (i + 1) * step), scale->to + 0.75 * MARGIN));
    double height = counts[i] > 0 ? fmax (counts[i] / most * (base - TOP - 18), 1.5) : 0;

    cairo_rectangle (cr, left, base - height, fmax (right - left - 1, 1), height);
  }
}

static void
paint_bin (const CsHistogram *histogram, cairo_t *cr, const CsTheme *theme, CsSize size, int bin)
{
  const CsCuts *cuts = &histogram->cuts;
  CsScale scale = cs_histogram_scale (histogram, size.width);
  double left = bin > 0 ? cs_scale_place (&scale, cuts->at[bin - 1]) : 0;
  double right = bin < cuts->n ? cs_scale_place (&scale, cuts->at[bin]) : size.width;
  double share = count_bin (histogram, bin) / count_between (histogram, -INFINITY, INFINITY);
  g_autofree char *label = g_strdup_printf (_ ("%.0f%%"), 100 * share);
  CsTextStyle style = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 0.5 };

  cairo_save (cr);
  cairo_rectangle (cr, left, 0, right - left, size.height);
  cairo_clip (cr);
  cs_paint_colour (cr, cs_theme_tint (theme, CS_INK_ACCENT, bin % 2 ? 0.5 : 0.9));
  add_bars (histogram, cr, &scale, size.height - AXIS_HEIGHT);
  cairo_fill (cr);
  cairo_restore (cr);
  if (cs_measure_text (theme, label, style).width + 2 < right - left)
    cs_paint_text (cr, theme, (left + right) / 2, TOP, label, style);
}

static void
paint_cut (const CsHistogram *histogram, cairo_t *cr, const CsTheme *theme, CsSize size, int cut)
{
  CsScale scale = cs_histogram_scale (histogram, size.width);
  double x = round (cs_scale_place (&scale, histogram->cuts.at[cut]));
  gboolean active = cut == histogram->active;

  cs_paint_ink (cr, theme, CS_INK_TEXT, 1);
  cairo_rectangle (cr, x - (active ? 1 : 0.5), 12, active ? 2 : 1, size.height - AXIS_HEIGHT - 12);
  cairo_fill (cr);
  cs_paint_marker (cr, CS_MARKER_CIRCLE, x, 12, 5);
  if (!active)
    return;

  g_autofree char *label = cs_number_to_text (histogram->cuts.at[cut]);
  CsTextStyle style = { CS_TEXT_SMALL, TRUE, CS_INK_BACKGROUND, 0.5, 0.5 };
  double width = cs_measure_text (theme, label, style).width + 14;
  x = CLAMP (x, width / 2, size.width - width / 2);
  cs_paint_rounded (cr, (CsRect){ x - width / 2, 3, width, 18 }, 9);
  cairo_fill (cr);
  cs_paint_text (cr, theme, x, 12, label, style);
}

void
cs_histogram_paint (const CsHistogram *histogram, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  CsScale scale = cs_histogram_scale (histogram, size.width);
  double base = size.height - AXIS_HEIGHT;

  if (!isfinite (scale.max - scale.min) || size.width < 4 * MARGIN)
    return;
  for (int bin = 0; bin <= histogram->cuts.n; bin++)
    paint_bin (histogram, cr, theme, size, bin);

  CsTicks ticks = cs_scale_ticks (&scale, 48, FALSE);
  for (int i = 0; i < ticks.n; i++) {
    double x = round (cs_scale_place (&scale, ticks.values[i]));

    cs_paint_text (cr, theme, x, base + 5, ticks.labels[i],
                   (CsTextStyle){ CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 0.5 });
    cs_paint_ink (cr, theme, CS_INK_DIM, 1);
    cairo_rectangle (cr, x - 0.5, base, 1, 4);
    cairo_fill (cr);
  }
  cairo_rectangle (cr, 0, base, size.width, 1);
  cairo_fill (cr);

  for (int cut = 0; cut < histogram->cuts.n; cut++)
    if (cut != histogram->active)
      paint_cut (histogram, cr, theme, size, cut);
  if (histogram->active >= 0)
    paint_cut (histogram, cr, theme, size, histogram->active);
}

char *
cs_histogram_describe (const CsHistogram *histogram)
{
  GString *text = g_string_new (NULL);

  if (histogram->active >= 0)
    g_string_append_printf (text, _ ("Cut point %d of %d is at %g. "), histogram->active + 1,
                            histogram->cuts.n, histogram->cuts.at[histogram->active]);
  for (int bin = 0; bin <= histogram->cuts.n; bin++) {
    g_autofree char *name = cs_bins_name (&histogram->cuts, bin);
    double n = count_bin (histogram, bin);

    g_string_append_printf (
        text, ngettext ("The bin %s has %'.0f case. ", "The bin %s has %'.0f cases. ", (gulong) n),
        name, n);
  }
  return g_strchomp (g_string_free (text, FALSE));
}
