#include "draw/lab.h"
#include "learn/lab/words.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW 27.0
#define PADDING 6.0

/* At least ln 2, so that a bar shrinks with its information instead of always filling the scale. */
static double
full_scale (const CsLabReport *report)
{
  return fmax (report->subsets[cs_lab_report_whole (report)].information, G_LN2);
}

static void
paint_subset (const CsLabReport *report, cairo_t *cr, const CsTheme *theme, CsRect row,
              CsLabSet set)
{
  const CsLabTest *test = &report->subsets[set];
  int vars[CS_LAB_MAX_VARIABLES];
  int n_vars = cs_lab_set_members (set, vars);
  g_autofree char *names = cs_domain_join (report->lab->domain, vars, n_vars, ", ");
  g_autofree char *value = cs_lab_format_nats (test->information);
  CsRect track = { 0, row.y, row.width, ROW - 3 };
  double middle = track.y + track.height / 2;

  cs_paint_ink (cr, theme, CS_INK_LINE, 0.1);
  cs_paint_rounded (cr, track, 4);
  cairo_fill (cr);
  cs_paint_ink (cr, theme, test->dependent ? CS_INK_ACCENT : CS_INK_LINE, 0.4);
  cairo_rectangle (cr, 0, track.y,
                   fmax (row.width * test->information / full_scale (report), 2 * test->dependent),
                   track.height);
  cairo_fill (cr);

  CsSize figure =
      cs_paint_text (cr, theme, row.width - PADDING, middle, value,
                     (CsTextStyle){ 12, test->dependent, .align_x = 1, .align_y = 0.5 });
  cs_paint_text (cr, theme, PADDING, middle, names,
                 (CsTextStyle){ 12, test->dependent, .align_y = 0.5,
                                .max_width = floor (row.width - figure.width - 3 * PADDING) });
}

static void
subsets_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const CsLabReport *report = data;

  for (int i = 0; i < report->n_listed; i++)
    paint_subset (report, cr, theme, (CsRect){ 0, i * ROW, size.width, ROW }, report->listed[i]);
}

static CsSize
subsets_measure (gpointer data, const CsTheme *theme)
{
  const CsLabReport *report = data;

  return (CsSize){ 200, ROW * report->n_listed };
}

static char *
describe_subset (const CsLabReport *report, CsLabSet set)
{
  return cs_lab_describe_test_of (report, set, &report->subsets[set]);
}

static char *
subsets_describe (gpointer data)
{
  const CsLabReport *report = data;
  GString *text = g_string_new (NULL);

  for (int i = 0; i < report->n_listed; i++) {
    g_autofree char *subset = describe_subset (report, report->listed[i]);

    g_string_append_printf (text, "%s\n", subset);
  }
  return g_string_free (text, FALSE);
}

static gboolean
subsets_probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const CsLabReport *report = data;

  if (point.y < 0 || point.y >= ROW * report->n_listed)
    return FALSE;
  hit->item = (int) (point.y / ROW);
  hit->tooltip = describe_subset (report, report->listed[hit->item]);
  return TRUE;
}

CsPicture *
cs_lab_subsets_picture (CsLabReport *report)
{
  static const CsPictureClass class = { subsets_measure, subsets_paint, subsets_describe,
                                        subsets_probe, (GDestroyNotify) cs_lab_report_unref };

  return cs_picture_new (&class, cs_lab_report_ref (report));
}
