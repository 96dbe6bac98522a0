#include "draw/lab.h"

#include <glib/gi18n.h>
#include <math.h>

#define GUTTER 64.0
#define TOP 18.0
#define MARGIN 8.0

typedef struct {
  CsLabReport *report;
  CsLabBars bars;
} Joint;

static double
band_height (const CsLabReport *report)
{
  return report->lab->domain->n_variables > 4 ? 14 : 17;
}

/* Where the bars stand, above one band of states for each variable. */
static CsRect
plot_area (const CsLabReport *report, CsSize size)
{
  double bands = band_height (report) * report->lab->domain->n_variables + 4;

  return (CsRect){ GUTTER, TOP, fmax (size.width - GUTTER - MARGIN, 1),
                   fmax (size.height - TOP - bands, 1) };
}

double
cs_lab_joint_ceiling (const CsLabReport *report)
{
  double highest = 0;
  double ceiling = 2.5 / report->joint->n_cells;

  for (gsize cell = 0; cell < report->joint->n_cells; cell++)
    highest = fmax (highest, fmax (report->joint->values[cell], report->observed->values[cell]));
  /* In steps, so that the scale holds still while a slider moves. */
  while (ceiling < 1.1 * highest)
    ceiling *= 1.5;
  return fmin (ceiling, 1);
}

double
cs_lab_joint_probability_at (const CsLabReport *report, const CsTheme *theme, CsSize size,
                             double ceiling, double y)
{
  double scale = theme->text_scale;
  CsRect plot = plot_area (report, (CsSize){ size.width / scale, size.height / scale });

  return ceiling * fmin (fmax (1 - (y / scale - plot.y) / plot.height, 0), 1);
}

static void
paint_bands (const CsLabReport *report, cairo_t *cr, const CsTheme *theme, CsRect plot)
{
  const CsDomain *domain = report->lab->domain;
  double height = band_height (report);
  gsize n_blocks = 1;

  for (int v = 0; v < domain->n_variables; v++) {
    const CsVariable *variable = &domain->variables[v];
    double y = plot.y + plot.height + 4 + (domain->n_variables - 1 - v) * height;
    CsTextStyle style = { CS_TEXT_SMALL, .align_x = 1, .align_y = 0.5, .max_width = GUTTER - 8 };

    cs_paint_text (cr, theme, GUTTER - 6, y + height / 2 - 1, variable->name, style);
    n_blocks *= variable->n_states;

    double width = plot.width / n_blocks;
    double gap = width > 12 ? 1 : 0;
    style.align_x = 0.5;
    style.max_width = floor (width - 2);
    for (gsize block = 0; block < n_blocks && width >= 1; block++) {
      int state = (int) (block % variable->n_states);
      double x = plot.x + block * width;

      cs_paint_ink (cr, theme, CS_INK_LINE, state % 2 ? 0.36 : 0.13);
      cairo_rectangle (cr, round (x) + gap, round (y), round (x + width) - round (x) - 2 * gap,
                       height - 2);
      cairo_fill (cr);
      if (width >= 40 ||
          (width >= 9 &&
           cs_measure_text (theme, variable->states[state], (CsTextStyle){ CS_TEXT_SMALL }).width <=
               style.max_width))
        cs_paint_text (cr, theme, x + width / 2, y + height / 2 - 1, variable->states[state],
                       style);
    }
  }
}

static double
height_of (const Joint *joint, CsRect plot, double probability)
{
  return plot.y + plot.height * (1 - fmin (probability / joint->bars.ceiling, 1));
}

static void
paint_scale (const Joint *joint, cairo_t *cr, const CsTheme *theme, CsRect plot)
{
  const CsTextStyle style = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 1, .align_y = 0.5 };
  double step = pow (10, floor (log10 (joint->bars.ceiling / 1.2)));

  if (joint->bars.ceiling / step > 4)
    step *= 2;
  else if (joint->bars.ceiling / step < 2)
    step /= 2;
  for (int i = 1; i * step <= joint->bars.ceiling; i++) {
    g_autofree char *label = g_strdup_printf (_ ("%g%%"), 100 * i * step);
    double y = round (height_of (joint, plot, i * step));

    cs_paint_ink (cr, theme, CS_INK_GRID, 1);
    cairo_rectangle (cr, plot.x, y, plot.width, 1);
    cairo_fill (cr);
    cs_paint_text (cr, theme, GUTTER - 6, y, label, style);
  }
}

static void
paint_bar (const Joint *joint, cairo_t *cr, const CsTheme *theme, CsRect plot, gsize cell)
{
  const CsLabReport *report = joint->report;
  double probability = report->joint->values[cell];
  double slot = plot.width / report->joint->n_cells;
  double width = slot < 3 ? fmax (slot, 1) : fmin (0.76 * slot, 56);
  double middle = plot.x + (cell + 0.5) * slot;
  double top = height_of (joint, plot, probability);
  double label_y = top;
  gboolean focused = (int) cell == joint->bars.focus;

  cs_paint_ink (cr, theme, CS_INK_ACCENT, focused ? 0.9 : 0.55);
  cairo_rectangle (cr, middle - width / 2, top, width, plot.y + plot.height - top);
  cairo_fill (cr);

  /* A grip, which also shows where an empty bar is. */
  cs_paint_ink (cr, theme, focused ? CS_INK_TEXT : CS_INK_ACCENT, 1);
  if (slot >= 6) {
    cs_paint_rounded (cr, (CsRect){ middle - width / 2 - 1, top - 2.5, width + 2, 5 }, 2.5);
    cairo_fill (cr);
  }

  if (report->lab->n_rows > 0) {
    double y = height_of (joint, plot, report->observed->values[cell]);

    cs_paint_ink (cr, theme, CS_INK_TEXT, 1);
    cs_paint_marker (cr, CS_MARKER_DIAMOND, middle, y, fmin (slot / 3, 3.5));
    label_y = fmin (top, y);
  }
  if (slot >= 38) {
    g_autofree char *label = g_strdup_printf (_ ("%g%%"), round (1000 * probability) / 10);

    cs_paint_text (cr, theme, middle, label_y - 4, label,
                   (CsTextStyle){ CS_TEXT_SMALL, focused, .align_x = 0.5, .align_y = 1 });
  }
}

static void
joint_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const Joint *joint = data;
  CsRect plot = plot_area (joint->report, size);

  paint_scale (joint, cr, theme, plot);
  paint_bands (joint->report, cr, theme, plot);
  for (gsize cell = 0; cell < joint->report->joint->n_cells; cell++)
    paint_bar (joint, cr, theme, plot, cell);
  if (joint->report->lab->n_rows > 0)
    cs_paint_text (cr, theme, size.width - MARGIN, 0, _ ("◆ share in the sample"),
                   (CsTextStyle){ CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 1 });
}

static CsSize
joint_measure (gpointer data, const CsTheme *theme)
{
  const CsLabReport *report = ((const Joint *) data)->report;

  return (CsSize){ 560, 110 + band_height (report) * report->lab->domain->n_variables };
}

static char *
describe_cell (const CsLabReport *report, gsize cell)
{
  g_autofree char *name = cs_lab_name_cell (report->lab, cell);

  return g_strdup_printf (_ ("%1$s: %2$.3g%%"), name, 100 * report->joint->values[cell]);
}

static char *
joint_describe (gpointer data)
{
  const Joint *joint = data;
  const CsFactor *table = joint->report->joint;
  gsize highest = 0;

  if (joint->bars.focus >= 0)
    return describe_cell (joint->report, joint->bars.focus);
  for (gsize cell = 0; cell < table->n_cells; cell++)
    if (table->values[cell] > table->values[highest])
      highest = cell;

  g_autofree char *cell = describe_cell (joint->report, highest);
  return g_strdup_printf (_ ("A bar for each combination of states. The highest is %s."), cell);
}

static gboolean
joint_probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const CsLabReport *report = ((const Joint *) data)->report;
  CsRect plot = plot_area (report, size);
  double slot = plot.width / report->joint->n_cells;

  if (!cs_rect_contains ((CsRect){ plot.x, 0, plot.width, plot.y + plot.height + 6 }, point))
    return FALSE;
  hit->item = MIN ((int) ((point.x - plot.x) / slot), (int) report->joint->n_cells - 1);
  hit->area = (CsRect){ plot.x + hit->item * slot, 1, slot, size.height - 2 };
  hit->tooltip = describe_cell (report, hit->item);
  return TRUE;
}

static void
joint_free (gpointer data)
{
  cs_lab_report_unref (((Joint *) data)->report);
  g_free (data);
}

CsPicture *
cs_lab_joint_picture (CsLabReport *report, CsLabBars bars)
{
  static const CsPictureClass class = { joint_measure, joint_paint, joint_describe, joint_probe,
                                        joint_free };
  Joint joint = { cs_lab_report_ref (report), bars };

  if (bars.ceiling == 0)
    joint.bars.ceiling = cs_lab_joint_ceiling (report);
  return cs_picture_new (&class, g_memdup2 (&joint, sizeof joint));
}
