/* A mosaic has a column for each state of a, as wide as that state is common, which is split by
 * the states of b. */
#include "draw/lab.h"
#include "learn/lab/words.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW 102.0
#define GUTTER 44.0
#define TILE_TOP 33.0
#define TILE_HEIGHT 48.0
#define MIN_TILE 22.0
#define GAP 7.0

typedef struct {
  const CsLabReport *report;
  const CsLabPair *pair;
  const CsVariable *a;
  const CsVariable *b;
  cairo_t *cr;
  const CsTheme *theme;
  double y;
} Row;

static double
sum (const double *values, int n)
{
  double total = 0;

  for (int i = 0; i < n; i++)
    total += values[i];
  return total;
}

static void
paint_column (const Row *row, const double *cells, CsRect column, CsInk ink)
{
  int n_states = row->b->n_states;
  double total = sum (cells, n_states);
  double y = column.y;

  for (int s = 0; s < n_states; s++) {
    double height = column.height * cells[s] / total;
    double share = 0.14 + 0.7 * (n_states == 1 ? 1 : (double) s / (n_states - 1));
    CsColour colour = cs_theme_tint (row->theme, ink, share);

    cs_paint_colour (row->cr, colour);
    cairo_rectangle (row->cr, column.x, y, column.width, height);
    cairo_fill (row->cr);
    if (height >= 13 && column.width >= 33) {
      g_autofree char *label = g_strdup_printf (_("%g%%"), round (100 * cells[s] / total));

      cs_paint_text (row->cr, row->theme, column.x + column.width / 2, y + height / 2, label,
                     (CsTextStyle){ 10, .ink = cs_theme_ink_on (row->theme, colour), .align_x = 0.5,
                                    .align_y = 0.5 });
    }
    y += height;
  }
}

/* `cells` is a table over a and b. */
static void
paint_mosaic (const Row *row, const double *cells, double x, double width, const CsLabTest *test)
{
  int n_rows = row->b->n_states;
  double total = sum (cells, row->a->n_states * n_rows);
  double y = row->y + TILE_TOP;

  if (total == 0) {
    cs_paint_ink (row->cr, row->theme, CS_INK_LINE, 1);
    cs_paint_line_style (row->cr, CS_LINE_DOTTED, 1);
    cairo_rectangle (row->cr, x, y, width, TILE_HEIGHT);
    cairo_stroke (row->cr);
    return;
  }
  for (int s = 0; s < row->a->n_states; s++) {
    double part = width * sum (cells + s * n_rows, n_rows) / total;
    CsRect column = { round (x), y, fmax (round (x + part) - round (x) - 1, 0.5), TILE_HEIGHT };

    if (part > 0)
      paint_column (row, cells + s * n_rows, column, test->dependent ? CS_INK_ACCENT : CS_INK_LINE);
    if (part >= 20)
      cs_paint_text (
          row->cr, row->theme, x + part / 2, y + TILE_HEIGHT + 1, row->a->states[s],
          (CsTextStyle){ 10, .ink = CS_INK_DIM, .align_x = 0.5, .max_width = floor (part) });
    x += part;
  }
}

static void
paint_caption (const Row *row, double x, double width, const char *text)
{
  cs_paint_text (row->cr, row->theme, x, row->y + TILE_TOP - 2, text,
                 (CsTextStyle){ 10, .ink = CS_INK_DIM, .align_y = 1, .max_width = floor (width) });
}

/* The states of the rest in their `slice`th combination, with names if there is just one. */
static char *
name_slice (const CsDomain *domain, const int *rest, int n_rest, gsize slice)
{
  if (n_rest == 1)
    return g_strdup_printf (_("%1$s: %2$s"), domain->variables[rest[0]].name,
                               domain->variables[rest[0]].states[slice]);

  GString *name = g_string_new (NULL);
  for (int i = n_rest - 1; i >= 0; i--) {
    const CsVariable *variable = &domain->variables[rest[i]];

    g_string_prepend (name, variable->states[slice % variable->n_states]);
    if (i > 0)
      g_string_prepend (name, " ");
    slice /= variable->n_states;
  }
  return g_string_free (name, FALSE);
}

static void
paint_slices (const Row *row, double x, double room, double best_width)
{
  const CsDomain *domain = row->report->lab->domain;
  const CsLabPair *pair = row->pair;
  int vars[CS_LAB_MAX_VARIABLES];
  int n_rest =
      cs_lab_set_members (cs_lab_report_whole (row->report) & ~cs_lab_pair_set (pair), vars);

  vars[n_rest] = pair->a;
  vars[n_rest + 1] = pair->b;
  g_autoptr (CsFactor) table = cs_factor_marginal (row->report->observed, domain, vars, n_rest + 2);
  int n_each = row->a->n_states * row->b->n_states;
  int n_slices = (int) table->n_cells / n_each;
  int n_places = CLAMP ((int) ((room + GAP) / (MIN_TILE + GAP)), 2, MAX (n_slices, 2));
  int n_shown = n_places < n_slices ? n_places - 1 : n_slices;
  double width = fmin (floor ((room + GAP) / n_places - GAP), best_width);

  for (int slice = 0; slice < n_shown; slice++) {
    g_autofree char *name = width >= 30 ? name_slice (domain, vars, n_rest, slice) : NULL;

    paint_mosaic (row, table->values + slice * n_each, x, width, &pair->given_rest);
    if (name)
      paint_caption (row, x, width + GAP - 2, name);
    x += width + GAP;
  }
  if (n_shown < n_slices) {
    g_autofree char *more = g_strdup_printf ("+%d", n_slices - n_shown);

    cs_paint_text (row->cr, row->theme, x, row->y + TILE_TOP + TILE_HEIGHT / 2, more,
                   (CsTextStyle){ 10, .ink = CS_INK_DIM, .align_y = 0.5 });
  }
}

static void
paint_heading (const Row *row, double split, double width)
{
  const CsLabPair *pair = row->pair;
  g_autofree char *names = cs_lab_describe_set (row->report, cs_lab_pair_set (pair));
  g_autofree char *given = g_strdup_printf (
      _("given the rest: %s"), cs_lab_describe_finding (row->report, &pair->given_rest));

  cs_paint_text (row->cr, row->theme, 0, row->y + 16, names,
                 (CsTextStyle){ 12, TRUE, .align_y = 1, .max_width = floor (split - 6) });
  cs_paint_text (row->cr, row->theme, split, row->y + 16, given,
                 (CsTextStyle){ CS_TEXT_SMALL, .align_y = 1, .max_width = floor (width - split),
                                .ink = pair->given_rest.dependent ? CS_INK_ACCENT : CS_INK_DIM });
}

static double
tile_width (CsSize size)
{
  return floor (CLAMP ((size.width - GUTTER - 3 * GAP - 6) / 3, 50, 130));
}

static void
paint_row (const Row *row, CsSize size)
{
  const int vars[] = { row->pair->a, row->pair->b };
  g_autoptr (CsFactor) alone =
      cs_factor_marginal (row->report->observed, row->report->lab->domain, vars, 2);
  double width = tile_width (size);
  double split = GUTTER + width + 2 * GAP + 4;
  int n_states = row->b->n_states;

  paint_heading (row, split, size.width);
  for (int s = 0; s < n_states && n_states <= 4; s++)
    cs_paint_text (row->cr, row->theme, GUTTER - 4,
                   row->y + TILE_TOP + TILE_HEIGHT * (s + 0.5) / n_states, row->b->states[s],
                   (CsTextStyle){ 10, .ink = CS_INK_DIM, .align_x = 1, .align_y = 0.5,
                                  .max_width = GUTTER - 4 });
  paint_caption (row, GUTTER, width + 2 * GAP,
                 cs_lab_describe_finding (row->report, &row->pair->alone));
  paint_mosaic (row, alone->values, GUTTER, width, &row->pair->alone);
  paint_slices (row, split, size.width - split - 2, width);
}

static void
pairs_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const CsLabReport *report = data;
  const CsVariable *variables = report->lab->domain->variables;

  for (int i = 0; i < report->n_pairs; i++) {
    const CsLabPair *pair = &report->pairs[i];
    Row row = { report, pair, &variables[pair->a], &variables[pair->b], cr, theme, i * ROW };

    paint_row (&row, size);
  }
}

static CsSize
pairs_measure (gpointer data, const CsTheme *theme)
{
  const CsLabReport *report = data;

  return (CsSize){ 560, ROW * report->n_pairs };
}

static char *
describe_pair (const CsLabReport *report, const CsLabPair *pair)
{
  g_autofree char *names = cs_lab_describe_set (report, cs_lab_pair_set (pair));
  g_autofree char *alone = cs_lab_describe_test (report, &pair->alone);
  g_autofree char *given = cs_lab_describe_test (report, &pair->given_rest);

  return g_strdup_printf (_("%1$s\nAlone: %2$s\nGiven the rest: %3$s"), names, alone, given);
}

static char *
pairs_describe (gpointer data)
{
  const CsLabReport *report = data;
  GString *text = g_string_new (NULL);

  for (int i = 0; i < report->n_pairs; i++) {
    g_autofree char *pair = describe_pair (report, &report->pairs[i]);

    g_string_append_printf (text, "%s\n", pair);
  }
  return g_string_free (text, FALSE);
}

static gboolean
pairs_probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const CsLabReport *report = data;

  if (point.y < 0 || point.y >= ROW * report->n_pairs)
    return FALSE;
  hit->item = (int) (point.y / ROW);
  hit->tooltip = describe_pair (report, &report->pairs[hit->item]);
  return TRUE;
}

CsPicture *
cs_lab_pairs_picture (CsLabReport *report)
{
  static const CsPictureClass class = { pairs_measure, pairs_paint, pairs_describe, pairs_probe,
                                        (GDestroyNotify) cs_lab_report_unref };

  return cs_picture_new (&class, cs_lab_report_ref (report));
}
