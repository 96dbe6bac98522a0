#include "draw/picture.h"

#define GAP 12.0
#define TITLE_HEIGHT 26.0

typedef struct {
  GPtrArray *pictures;
  GPtrArray *titles; /* empty when there are none */
  int n_columns;
  int n_rows;
} Grid;

static double
title_height (const Grid *grid)
{
  return grid->titles->len > 0 ? TITLE_HEIGHT : 0;
}

/* Where picture `index` goes, below its title. */
static CsRect
cell_area (const Grid *grid, CsSize size, int index)
{
  double across = (size.width + GAP) / grid->n_columns;
  double down = (size.height + GAP) / grid->n_rows;
  int row = index / grid->n_columns;

  return (CsRect){ across * (index % grid->n_columns), down * row + title_height (grid),
                   across - GAP, down - GAP - title_height (grid) };
}

static CsSize
grid_measure (gpointer data, const CsTheme *theme)
{
  const Grid *grid = data;
  CsSize cell = { 1, 1 };

  for (guint i = 0; i < grid->pictures->len; i++) {
    CsSize size = cs_picture_measure (grid->pictures->pdata[i], theme);

    cell = (CsSize){ MAX (cell.width, size.width), MAX (cell.height, size.height) };
  }
  return (CsSize){ (cell.width + GAP) * grid->n_columns - GAP,
                   (cell.height + title_height (grid) + GAP) * grid->n_rows - GAP };
}

static void
grid_paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const Grid *grid = data;

  for (guint i = 0; i < grid->pictures->len; i++) {
    CsRect area = cell_area (grid, size, i);
    CsTextStyle style = { .bold = TRUE, .align_x = 0.5, .align_y = 0.5, .max_width = area.width };

    cairo_save (cr);
    cairo_translate (cr, area.x, area.y);
    if (grid->titles->len > 0)
      cs_paint_text (cr, theme, area.width / 2, -TITLE_HEIGHT / 2, grid->titles->pdata[i], style);
    cs_picture_paint (grid->pictures->pdata[i], cr, theme, (CsSize){ area.width, area.height });
    cairo_restore (cr);
  }
}

static char *
grid_describe (gpointer data)
{
  const Grid *grid = data;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < grid->pictures->len; i++) {
    g_autofree char *part = cs_picture_describe (grid->pictures->pdata[i]);

    if (grid->titles->len > 0)
      g_string_append_printf (text, "%s\n", (const char *) grid->titles->pdata[i]);
    g_string_append_printf (text, "%s\n", part);
  }
  return g_strchomp (g_string_free (text, FALSE));
}

static gboolean
grid_probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const Grid *grid = data;

  for (guint i = 0; i < grid->pictures->len; i++) {
    CsRect area = cell_area (grid, size, i);

    if (!cs_rect_contains (area, point))
      continue;
    cs_picture_probe (grid->pictures->pdata[i], theme, (CsSize){ area.width, area.height },
                      (CsPoint){ point.x - area.x, point.y - area.y }, hit);
    hit->part = hit->item;
    hit->item = i;
    hit->area.x += area.x;
    hit->area.y += area.y;
    return TRUE;
  }
  return FALSE;
}

static void
grid_free (gpointer data)
{
  Grid *grid = data;

  g_ptr_array_unref (grid->pictures);
  g_ptr_array_unref (grid->titles);
  g_free (grid);
}

CsPicture *
cs_picture_new_grid (CsPicture *const *pictures, const char *const *titles, int n, int n_columns)
{
  static const CsPictureClass class = { grid_measure, grid_paint, grid_describe, grid_probe,
                                        grid_free };
  Grid *grid = g_new (Grid, 1);

  grid->pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_picture_unref);
  grid->titles = g_ptr_array_new_with_free_func (g_free);
  grid->n_columns = MAX (1, MIN (n_columns, n));
  grid->n_rows = MAX (1, (n + grid->n_columns - 1) / grid->n_columns);
  for (int i = 0; i < n; i++) {
    g_ptr_array_add (grid->pictures, cs_picture_ref (pictures[i]));
    if (titles)
      g_ptr_array_add (grid->titles, g_strdup (titles[i]));
  }
  return cs_picture_new (&class, grid);
}
