#include "draw/spread.h"

#include "data/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define PADDING 9.0
#define LETTER_WIDTH 7.6
#define MIN_WIDTH 84.0
#define MAX_WIDTH 240.0
#define MEASURED_TEXTS 24
#define BAR_HEIGHT 5.0
#define MAX_TIP_LETTERS 400

static const CsTable *
table_of (const CsSpread *spread)
{
  return spread->overview->source->table;
}

/* By counting letters: shaping the texts of thousands of columns would take seconds. */
static double
estimate_until (const char **text, double limit)
{
  double width = 0;

  for (; **text && width < limit; *text = g_utf8_next_char (*text)) {
    gunichar letter = g_utf8_get_char (*text);

    width += LETTER_WIDTH * (g_unichar_iswide (letter)    ? 1.8
                             : g_unichar_isupper (letter) ? 1.25
                                                          : 1);
  }
  return width;
}

static double
estimate_width (const char *text)
{
  return estimate_until (&text, MAX_WIDTH);
}

/* On one line, and cut at its end if it is too long for `width`. Caller frees. */
static char *
shorten (const char *text, double width)
{
  const char *end = text;

  estimate_until (&end, width);

  g_autofree char *start = g_strdup_printf ("%.*s%s", (int) (end - text), text, *end ? "…" : "");
  return cs_text_excerpt (start);
}

static double
column_width (const CsColumn *column, const CsPlan *plan)
{
  double width = 0;

  for (guint32 i = 0; i < MIN (column->texts.n_texts, MEASURED_TEXTS); i++)
    width = fmax (width, estimate_width (cs_dictionary_text (&column->texts, i)));
  for (int bin = 0; plan->role == CS_ROLE_BINS && bin <= plan->cuts.n; bin++) {
    g_autofree char *name = cs_bins_name (&plan->cuts, bin);

    width = fmax (width, 2 * estimate_width (name) - 2 * PADDING);
  }
  width =
      fmax (width * (plan->role == CS_ROLE_BINS ? 1.1 : 1), 1.1 * estimate_width (column->name));
  return round (CLAMP (width + 2 * PADDING, MIN_WIDTH, MAX_WIDTH));
}

void
cs_spread_set_overview (CsSpread *spread, CsOverview *overview)
{
  const CsTable *table = overview->source->table;
  g_autofree char *last_row = g_strdup_printf ("%'zu", table->n_rows);

  cs_overview_ref (overview);
  cs_spread_clear (spread);
  spread->overview = overview;
  spread->edges = g_new0 (double, table->n_columns + 1);
  for (int c = 0; c < table->n_columns; c++)
    spread->edges[c + 1] =
        spread->edges[c] + column_width (&table->columns[c], &overview->source->plans[c]);
  spread->gutter = round (estimate_width (last_row) + 2 * PADDING);
  spread->column = MIN (spread->column, table->n_columns - 1);
  spread->row = MIN (spread->row, table->n_rows - 1);
}

void
cs_spread_clear (CsSpread *spread)
{
  g_clear_pointer (&spread->overview, cs_overview_unref);
  g_clear_pointer (&spread->edges, g_free);
}

int
cs_spread_column_at (const CsSpread *spread, double x)
{
  int column = 0;

  while (column + 1 < table_of (spread)->n_columns &&
         spread->edges[column + 1] <= x - spread->gutter + spread->scroll.x)
    column++;
  return column;
}

gsize
cs_spread_row_at (const CsSpread *spread, double y)
{
  double row = (y - CS_SPREAD_HEADING_HEIGHT + spread->scroll.y) / CS_SPREAD_ROW_HEIGHT;

  return (gsize) CLAMP (row, 0, (double) table_of (spread)->n_rows - 1);
}

static CsRect
cell_area (const CsSpread *spread, int column, gsize row)
{
  return (CsRect){ round (spread->gutter + spread->edges[column] - spread->scroll.x),
                   round (CS_SPREAD_HEADING_HEIGHT + (double) row * CS_SPREAD_ROW_HEIGHT -
                          spread->scroll.y),
                   spread->edges[column + 1] - spread->edges[column], CS_SPREAD_ROW_HEIGHT };
}

static void
fill (cairo_t *cr, CsColour colour, CsRect area)
{
  cs_paint_colour (cr, colour);
  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  cairo_fill (cr);
}

static void
paint_cell (const CsSpread *spread, cairo_t *cr, const CsTheme *theme, int column, gsize row)
{
  const CsOverview *overview = spread->overview;
  const CsPlan *plan = &overview->source->plans[column];
  CsRect area = cell_area (spread, column, row);
  CsTextStyle style = { .align_y = 0.5, .max_width = area.width - 2 * PADDING };
  double middle = area.y + area.height / 2;
  int bin = cs_overview_find_bin (overview, column, row);

  if (overview->outcomes[column].variable && cs_overview_is_missing (overview, column, row)) {
    CsTextStyle small = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_y = 0.5 };
    CsSize size = cs_measure_text (theme, _ ("missing"), small);

    cs_paint_colour (cr, cs_theme_tint (theme, CS_INK_WARNING, 0.16));
    cs_paint_rounded (cr, (CsRect){ area.x + PADDING - 4, middle - 9, size.width + 8, 18 }, 5);
    cairo_fill (cr);
    cs_paint_text (cr, theme, area.x + PADDING, middle, _ ("missing"), small);
    return;
  }
  if (bin >= 0) {
    g_autofree char *name = cs_bins_name (&plan->cuts, bin);
    CsTextStyle small = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 1, .align_y = 0.5,
                          .max_width = 0.6 * style.max_width };

    style.max_width -=
        4 + cs_paint_text (cr, theme, area.x + area.width - PADDING, middle, name, small).width;
  }

  g_autofree char *text = shorten (cs_column_cell (&table_of (spread)->columns[column], row),
                                   style.max_width + PADDING - (bin >= 0) * 2 * LETTER_WIDTH);
  style.ink = plan->role == CS_ROLE_IGNORED ? CS_INK_DIM : CS_INK_TEXT;
  cs_paint_text (cr, theme, area.x + PADDING, middle, text, style);
}

static void
paint_shares (const CsOverview *overview, cairo_t *cr, const CsTheme *theme, int column, CsRect bar)
{
  const CsOutcome *outcome = &overview->outcomes[column];
  double scale = bar.width / (double) overview->source->dataset->n_cases;

  for (int s = 0; outcome->variable && s < outcome->variable->n_states; s++) {
    double width = scale * (double) outcome->counts[s];
    CsColour colour = s == outcome->variable->missing
                          ? theme->inks[CS_INK_WARNING]
                          : cs_theme_tint (theme, CS_INK_ACCENT, s % 2 ? 0.5 : 0.9);

    fill (cr, colour, (CsRect){ bar.x, bar.y, width > 3 ? width - 1 : width, bar.height });
    bar.x += width;
  }
}

static void
paint_heading (const CsSpread *spread, cairo_t *cr, const CsTheme *theme, int column)
{
  g_autofree char *name = cs_text_excerpt (table_of (spread)->columns[column].name);
  g_autofree char *role = cs_overview_describe_role (spread->overview, column);
  gboolean ignored = spread->overview->source->plans[column].role == CS_ROLE_IGNORED;
  CsRect area = cell_area (spread, column, 0);
  double left = area.x + PADDING;
  double width = area.width - 2 * PADDING;

  if (column == spread->column) {
    fill (cr, cs_theme_tint (theme, CS_INK_ACCENT, 0.16),
          (CsRect){ area.x, 0, area.width, CS_SPREAD_HEADING_HEIGHT });
    fill (cr, theme->inks[CS_INK_ACCENT], (CsRect){ area.x, 0, area.width, 2 });
  }
  cs_paint_text (cr, theme, left, 16, name,
                 (CsTextStyle){ .bold = TRUE,
                                .ink = ignored ? CS_INK_DIM : CS_INK_TEXT,
                                .align_y = 0.5,
                                .max_width = width });
  cs_paint_text (cr, theme, left, 34, role,
                 (CsTextStyle){ CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_y = 0.5,
                                .max_width = width + PADDING });
  paint_shares (spread->overview, cr, theme, column, (CsRect){ left, 46, width, BAR_HEIGHT });
}

void
cs_spread_paint (const CsSpread *spread, cairo_t *cr, const CsTheme *theme, CsSize size,
                 gboolean with_cursor)
{
  int first_column = cs_spread_column_at (spread, spread->gutter);
  int last_column = cs_spread_column_at (spread, size.width);
  gsize first_row = cs_spread_row_at (spread, CS_SPREAD_HEADING_HEIGHT);
  gsize last_row = cs_spread_row_at (spread, size.height);
  CsRect cursor = cell_area (spread, spread->column, spread->row);
  CsColour margin = cs_theme_tint (theme, CS_INK_TEXT, 0.04);
  double bottom = cell_area (spread, 0, last_row + 1).y;

  fill (cr, theme->inks[CS_INK_BACKGROUND], (CsRect){ 0, 0, size.width, size.height });
  if (spread->column >= first_column && spread->column <= last_column)
    fill (cr, cs_theme_tint (theme, CS_INK_ACCENT, 0.06),
          (CsRect){ cursor.x, 0, cursor.width, bottom });
  for (gsize row = first_row; row <= last_row; row++) {
    fill (cr, theme->inks[CS_INK_GRID],
          (CsRect){ 0, cell_area (spread, 0, row + 1).y - 1, size.width, 1 });
    for (int c = first_column; c <= last_column; c++)
      paint_cell (spread, cr, theme, c, row);
  }
  if (with_cursor && cs_rect_overlaps (cursor, (CsRect){ 0, 0, size.width, size.height })) {
    cs_paint_ink (cr, theme, CS_INK_ACCENT, 1);
    cs_paint_line_style (cr, CS_LINE_SOLID, 2);
    cs_paint_rounded (cr, cs_rect_grow (cursor, -1), 4);
    cairo_stroke (cr);
  }

  fill (cr, margin, (CsRect){ 0, 0, spread->gutter, size.height });
  for (gsize row = first_row; row <= last_row; row++) {
    g_autofree char *number = g_strdup_printf ("%'zu", row + 1);

    cs_paint_text (cr, theme, spread->gutter - PADDING,
                   cell_area (spread, 0, row).y + CS_SPREAD_ROW_HEIGHT / 2, number,
                   (CsTextStyle){ CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_x = 1, .align_y = 0.5 });
  }

  fill (cr, margin, (CsRect){ 0, 0, size.width, CS_SPREAD_HEADING_HEIGHT });
  for (int c = first_column; c <= last_column; c++) {
    CsRect area = cell_area (spread, c, 0);

    paint_heading (spread, cr, theme, c);
    if (area.x + area.width > spread->gutter)
      fill (cr, theme->inks[CS_INK_GRID], (CsRect){ area.x + area.width - 1, 0, 1, bottom });
  }
  fill (cr, margin, (CsRect){ 0, 0, spread->gutter, CS_SPREAD_HEADING_HEIGHT });
  fill (cr, theme->inks[CS_INK_GRID], (CsRect){ 0, CS_SPREAD_HEADING_HEIGHT - 1, size.width, 1 });
}

char *
cs_spread_describe (const CsSpread *spread, int column, gsize row)
{
  const CsColumn *source = &table_of (spread)->columns[column];
  const char *whole = cs_column_cell (source, row);
  g_autofree char *text =
      g_utf8_substring (whole, 0, MIN (g_utf8_strlen (whole, -1), MAX_TIP_LETTERS));
  g_autofree char *name = cs_text_excerpt (source->name);
  int bin = cs_overview_find_bin (spread->overview, column, row);

  if (cs_overview_is_missing (spread->overview, column, row))
    return g_strdup_printf (_ ("%s, row %'.0f: missing, written “%s”"), name, (double) row + 1,
                            text);
  if (bin < 0)
    return g_strdup_printf (_ ("%s, row %'.0f: %s"), name, (double) row + 1, text);

  g_autofree char *bin_name = cs_bins_name (&spread->overview->source->plans[column].cuts, bin);
  return g_strdup_printf (_ ("%s, row %'.0f: %s, in the bin %s"), name, (double) row + 1, text,
                          bin_name);
}
