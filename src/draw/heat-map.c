#include "draw/heat-map.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LABEL_WIDTH 120.0
#define LINE_HEIGHT 13.0
#define KEY_HEIGHT 34.0
#define MAX_CELL 56.0
#define MAX_SHADES 400 /* along a side; beyond it, a block shows its most extreme value */
#define N_DESCRIBED 10

typedef struct {
  int n_rows;
  int n_columns;
  GStrv rows;
  GStrv columns;
  double *values;
  char *value_label;
  double min;
  double max;
} Map;

typedef struct {
  CsRect area;
  CsSize cell;
  gboolean upright; /* whether column labels are turned to read upward */
} Frame;

static const CsTextStyle label_style = { CS_TEXT_SMALL, .max_width = MAX_LABEL_WIDTH };

/* Of a long list, a sample is measured. */
static double
widest (const CsTheme *theme, GStrv labels, int n)
{
  double width = 0;

  for (int i = 0; i < n; i += 1 + n / 100) {
    CsSize size = cs_measure_text (theme, labels[i], label_style);

    width = MAX (width, size.width);
  }
  return width;
}

static CsSize
map_measure (gpointer data, const CsTheme *theme)
{
  const Map *map = data;
  double side = CLAMP (440.0 / MAX (map->n_rows, map->n_columns), 14, 44);
  double top = widest (theme, map->columns, map->n_columns);

  side = MIN (side, 1600.0 / MAX (map->n_rows, map->n_columns));
  return (CsSize){ MAX (240, widest (theme, map->rows, map->n_rows) + 20 + side * map->n_columns),
                   (top > side - 4 ? top : LINE_HEIGHT) + 14 + side * map->n_rows + KEY_HEIGHT };
}

static Frame
map_frame (const Map *map, const CsTheme *theme, CsSize size)
{
  double left = MIN (widest (theme, map->rows, map->n_rows) + 12, size.width / 3);
  double columns = widest (theme, map->columns, map->n_columns);
  Frame frame = { .cell.width = CLAMP ((size.width - left - 8) / map->n_columns, 0.01, MAX_CELL) };
  double top = LINE_HEIGHT + 14;

  for (int round = 0; round < 2; round++) {
    frame.upright |= columns > frame.cell.width - 4;
    if (frame.upright)
      top = MIN (columns + 14, size.height / 3);
    frame.cell.height = CLAMP ((size.height - top - KEY_HEIGHT) / map->n_rows, 0.01, MAX_CELL);
    if (map->n_rows == map->n_columns)
      frame.cell.width = frame.cell.height = MIN (frame.cell.width, frame.cell.height);
  }
  frame.area.width = frame.cell.width * map->n_columns;
  frame.area.height = frame.cell.height * map->n_rows;
  frame.area.x = round (left + (size.width - left - 8 - frame.area.width) / 2);
  frame.area.y = round (top + (size.height - top - KEY_HEIGHT - frame.area.height) / 2);
  return frame;
}

static CsColour
shade (const Map *map, const CsTheme *theme, double value)
{
  double zero = MAX (map->min, 0);
  double reach = value < zero ? map->min - zero : map->max - zero;
  double share = reach == 0 ? 0 : CLAMP ((value - zero) / reach, 0, 1);

  return cs_colour_mix (cs_theme_tint (theme, CS_INK_LINE, 0.1),
                        theme->inks[value < zero ? CS_INK_BAD : CS_INK_ACCENT], share);
}

static CsRect
cell_box (const Frame *frame, int row, int column)
{
  return (CsRect){ frame->area.x + column * frame->cell.width,
                   frame->area.y + row * frame->cell.height, frame->cell.width,
                   frame->cell.height };
}

static void
paint_cell (const Map *map, cairo_t *cr, const CsTheme *theme, CsRect box, double value)
{
  CsColour colour = shade (map, theme, value);
  CsTextStyle style = { CS_TEXT_SMALL, .align_x = 0.5, .align_y = 0.5 };
  char figure[32];

  cs_paint_colour (cr, colour);
  cs_paint_rounded (cr, cs_rect_grow (box, -0.75), 2.5);
  cairo_fill (cr);
  if (box.width < 30 || box.height < LINE_HEIGHT)
    return;

  g_snprintf (figure, sizeof figure, fabs (value) < 10 && map->max < 10 ? "%.2f" : "%.0f", value);
  style.ink = cs_theme_ink_on (theme, colour);
  if (cs_measure_text (theme, figure, style).width < box.width - 2)
    cs_paint_text (cr, theme, box.x + box.width / 2, box.y + box.height / 2, figure, style);
}

/* Small cells are the pixels of an image. */
static void
paint_shades (const Map *map, cairo_t *cr, const CsTheme *theme, CsRect area)
{
  int width = MIN (map->n_columns, (int) CLAMP (area.width, 1, MAX_SHADES));
  int height = MIN (map->n_rows, (int) CLAMP (area.height, 1, MAX_SHADES));
  g_autofree double *extremes = g_new0 (double, (gsize) width *height);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);

  for (int row = 0; row < map->n_rows; row++)
    for (int column = 0; column < map->n_columns; column++) {
      double value = map->values[(gsize) row * map->n_columns + column];
      double *kept =
          &extremes[row * height / map->n_rows * width + column * width / map->n_columns];

      if (fabs (value) > fabs (*kept))
        *kept = value;
    }
  for (int i = 0; i < width * height; i++) {
    CsColour colour = shade (map, theme, extremes[i]);

    pixels[i] = (guint32) (colour.red * 255) << 16 | (guint32) (colour.green * 255) << 8 |
                (guint32) (colour.blue * 255);
  }
  cairo_surface_mark_dirty (image);

  cairo_save (cr);
  cairo_translate (cr, area.x, area.y);
  cairo_scale (cr, area.width / width, area.height / height);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (image);
}

static void
paint_labels (const Map *map, cairo_t *cr, const CsTheme *theme, const Frame *frame)
{
  CsTextStyle style = { CS_TEXT_SMALL, .align_x = 1, .align_y = 0.5,
                        .max_width = MIN (MAX_LABEL_WIDTH, frame->area.x - 8) };

  for (int row = 0; row < map->n_rows; row += (int) ceil (11 / frame->cell.height))
    cs_paint_text (cr, theme, frame->area.x - 6, frame->area.y + (row + 0.5) * frame->cell.height,
                   map->rows[row], style);

  style = (CsTextStyle){ CS_TEXT_SMALL, .align_x = 0.5, .align_y = 1 };
  if (frame->upright)
    style = (CsTextStyle){ CS_TEXT_SMALL, .align_y = 0.5, .angle = -G_PI_2,
                           .max_width = MIN (MAX_LABEL_WIDTH, frame->area.y - 8) };
  for (int column = 0; column < map->n_columns; column += (int) ceil (11 / frame->cell.width))
    cs_paint_text (cr, theme, frame->area.x + (column + 0.5) * frame->cell.width, frame->area.y - 5,
                   map->columns[column], style);
}

static void
paint_key (const Map *map, cairo_t *cr, const CsTheme *theme, CsPoint centre)
{
  const int n_steps = 20;
  const double step = 5;
  CsTextStyle style = { CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_y = 0.5 };
  g_autofree char *low = g_strdup_printf ("%s   %.3g", map->value_label, map->min);
  g_autofree char *high = g_strdup_printf ("%.3g", map->max);
  double lead = cs_measure_text (theme, low, style).width + 6;
  double x = round (MAX (2, centre.x - (lead + n_steps * step + 20) / 2) + lead);

  cs_paint_text (cr, theme, x - lead, centre.y, low, style);
  for (int i = 0; i < n_steps; i++) {
    cs_paint_colour (cr, shade (map, theme, map->min + (map->max - map->min) * i / (n_steps - 1)));
    cairo_rectangle (cr, x + i * step, round (centre.y) - 5, step, 10);
    cairo_fill (cr);
  }
  cs_paint_text (cr, theme, x + n_steps * step + 6, centre.y, high, style);
}

static void
map_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const Map *map = data;
  Frame frame = map_frame (map, theme, size);

  if (MIN (frame.cell.width, frame.cell.height) < 9 || map->n_rows * map->n_columns > 2500)
    paint_shades (map, cr, theme, frame.area);
  else
    for (int i = 0; i < map->n_rows * map->n_columns; i++)
      if (!isnan (map->values[i]))
        paint_cell (map, cr, theme, cell_box (&frame, i / map->n_columns, i % map->n_columns),
                    map->values[i]);
  paint_labels (map, cr, theme, &frame);
  paint_key (map, cr, theme,
             (CsPoint){ MIN (frame.area.x + frame.area.width / 2, size.width - 110),
                        frame.area.y + frame.area.height + KEY_HEIGHT / 2 });
}

static char *
describe_cell (const Map *map, gsize cell)
{
  /* Translators: a row, a column, what a value is, and the value */
  return g_strdup_printf (_ ("%s and %s\n%s: %.4g"), map->rows[cell / map->n_columns],
                          map->columns[cell % map->n_columns], map->value_label, map->values[cell]);
}

static char *
map_describe (gpointer data)
{
  const Map *map = data;
  GString *text = g_string_new (_ ("A heat map. Its largest values:"));
  gsize best[N_DESCRIBED + 1];
  int n = 0;

  for (gsize cell = 0; cell < (gsize) map->n_rows * map->n_columns; cell++) {
    int i = n;

    if (isnan (map->values[cell]))
      continue;
    for (; i > 0 && map->values[cell] > map->values[best[i - 1]]; i--)
      best[i] = best[i - 1];
    best[i] = cell;
    n = MIN (n + 1, N_DESCRIBED);
  }
  for (int i = 0; i < n; i++) {
    g_autofree char *line = describe_cell (map, best[i]);

    g_string_append_printf (text, "\n%s", line);
  }
  return g_string_free (text, FALSE);
}

static gboolean
map_probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const Map *map = data;
  Frame frame = map_frame (map, theme, size);

  if (!cs_rect_contains (frame.area, point))
    return FALSE;

  int row = MIN ((int) ((point.y - frame.area.y) / frame.cell.height), map->n_rows - 1);
  int column = MIN ((int) ((point.x - frame.area.x) / frame.cell.width), map->n_columns - 1);
  gsize cell = (gsize) row * map->n_columns + column;
  if (isnan (map->values[cell]))
    return FALSE;
  *hit = (CsHit){ row, column, cell_box (&frame, row, column), describe_cell (map, cell) };
  return TRUE;
}

static void
map_free (gpointer data)
{
  Map *map = data;

  g_strfreev (map->rows);
  g_strfreev (map->columns);
  g_free (map->values);
  g_free (map->value_label);
  g_free (map);
}

static GStrv
copy_labels (const char *const *labels, int n)
{
  GStrv copy = g_new0 (char *, n + 1);

  for (int i = 0; i < n; i++)
    copy[i] = g_strdup (labels[i]);
  return copy;
}

CsPicture *
cs_heat_map_picture (const CsHeatMap *map)
{
  static const CsPictureClass class = { map_measure, map_paint, map_describe, map_probe, map_free };
  Map copy = {
    map->n_rows,
    map->n_columns,
    copy_labels (map->row_labels, map->n_rows),
    copy_labels (map->column_labels, map->n_columns),
    g_memdup2 (map->values, sizeof (double) * map->n_rows * map->n_columns),
    g_strdup (map->value_label ? map->value_label : _ ("Value")),
    map->min,
    map->max,
  };

  return cs_picture_new (&class, g_memdup2 (&copy, sizeof copy));
}
