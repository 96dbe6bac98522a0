/* The whole lab on one sheet: the verdict, the joint table, and the pairs beside the subsets. */
#include "draw/lab.h"

#include "learn/lab/words.h"

#include <glib/gi18n.h>

#define MARGIN 16.0
#define HEADER 68.0
#define TITLE 26.0
#define SIDE 220.0

typedef struct {
  CsLabReport *report;
  CsPicture *joint;
  CsPicture *pairs;
  CsPicture *subsets;
} Sheet;

/* The sheet is scaled already, so its parts must not be scaled again. */
static CsTheme
unscaled (const CsTheme *theme)
{
  CsTheme inner = *theme;

  inner.text_scale = 1;
  return inner;
}

static CsSize
sheet_measure (gpointer data, const CsTheme *theme)
{
  const Sheet *sheet = data;
  CsTheme inner = unscaled (theme);
  CsSize pairs = cs_picture_measure (sheet->pairs, &inner);

  return (CsSize){ pairs.width + SIDE + 3 * MARGIN,
                   HEADER + 2 * TITLE + 3 * MARGIN +
                       cs_picture_measure (sheet->joint, &inner).height +
                       MAX (pairs.height, cs_picture_measure (sheet->subsets, &inner).height) };
}

/* Returns the height used. */
static double
paint_part (CsPicture *part, cairo_t *cr, const CsTheme *theme, CsPoint at, double width,
            const char *title)
{
  CsTheme inner = unscaled (theme);
  CsSize size = { width, cs_picture_measure (part, &inner).height };

  cs_paint_text (cr, theme, at.x, at.y, title, (CsTextStyle){ .bold = TRUE });
  cairo_save (cr);
  cairo_translate (cr, at.x, at.y + TITLE);
  cs_picture_paint (part, cr, &inner, size);
  cairo_restore (cr);
  return TITLE + size.height + MARGIN;
}

static void
sheet_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const Sheet *sheet = data;
  g_autofree char *reason = cs_lab_describe_reason (sheet->report);
  g_autofree char *depth = cs_lab_describe_depth (sheet->report);
  double width = size.width - 2 * MARGIN;
  double y = MARGIN + HEADER;

  cs_paint_text (cr, theme, MARGIN, MARGIN, cs_lab_describe_verdict (sheet->report),
                 (CsTextStyle){ CS_TEXT_TITLE, TRUE });
  cs_paint_text (cr, theme, MARGIN, MARGIN + 22, reason, (CsTextStyle){ .max_width = width });
  cs_paint_text (cr, theme, MARGIN, MARGIN + 39, depth, (CsTextStyle){ .max_width = width });
  y += paint_part (sheet->joint, cr, theme, (CsPoint){ MARGIN, y }, width,
                   _ ("Chance of Each Combination"));
  paint_part (sheet->pairs, cr, theme, (CsPoint){ MARGIN, y }, width - SIDE - MARGIN,
              _ ("Two at a Time"));
  paint_part (sheet->subsets, cr, theme, (CsPoint){ size.width - MARGIN - SIDE, y }, SIDE,
              _ ("Shared Information"));
}

static char *
sheet_describe (gpointer data)
{
  const Sheet *sheet = data;

  return cs_lab_describe_reason (sheet->report);
}

static void
sheet_free (gpointer data)
{
  Sheet *sheet = data;

  cs_lab_report_unref (sheet->report);
  cs_picture_unref (sheet->joint);
  cs_picture_unref (sheet->pairs);
  cs_picture_unref (sheet->subsets);
  g_free (sheet);
}

CsPicture *
cs_lab_picture (CsLabReport *report)
{
  static const CsPictureClass class = { sheet_measure, sheet_paint, sheet_describe, NULL,
                                        sheet_free };
  Sheet sheet = { cs_lab_report_ref (report),
                  cs_lab_joint_picture (report, (CsLabBars){ .focus = -1 }),
                  cs_lab_pairs_picture (report, TRUE), cs_lab_subsets_picture (report) };

  return cs_picture_new (&class, g_memdup2 (&sheet, sizeof sheet));
}
