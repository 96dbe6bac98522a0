#include "draw/raster.h"

#include <math.h>

static CsPoint
to_pixels (const CsRaster *raster, CsPoint point)
{
  return (CsPoint){ raster->origin.x + point.x * raster->scale,
                    raster->origin.y + point.y * raster->scale };
}

gboolean
cs_raster_init (CsRaster *raster, cairo_t *cr)
{
  cairo_surface_t *image = cairo_get_group_target (cr);
  CsPoint density;
  CsPoint offset;
  CsPoint low;
  CsPoint high;
  cairo_matrix_t m;

  cairo_get_matrix (cr, &m);
  if (cairo_surface_get_type (image) != CAIRO_SURFACE_TYPE_IMAGE ||
      cairo_image_surface_get_format (image) != CAIRO_FORMAT_ARGB32 || m.xy != 0 || m.yx != 0 ||
      m.xx != m.yy || m.xx <= 0)
    return FALSE;

  cairo_surface_get_device_scale (image, &density.x, &density.y);
  cairo_surface_get_device_offset (image, &offset.x, &offset.y);
  *raster = (CsRaster){ image,
                        (guint32 *) cairo_image_surface_get_data (image),
                        cairo_image_surface_get_stride (image) / 4,
                        m.xx * density.x,
                        { m.x0 * density.x + offset.x, m.y0 * density.y + offset.y } };
  cairo_clip_extents (cr, &low.x, &low.y, &high.x, &high.y);
  low = to_pixels (raster, low);
  high = to_pixels (raster, high);
  raster->low[0] = (int) fmax (round (low.x), 0);
  raster->low[1] = (int) fmax (round (low.y), 0);
  raster->high[0] = (int) fmin (round (high.x), cairo_image_surface_get_width (image));
  raster->high[1] = (int) fmin (round (high.y), cairo_image_surface_get_height (image));
  return raster->pixels != NULL;
}

static guint32
pack_opaque (CsColour colour)
{
  return 0xff000000 | (guint32) lround (255 * colour.red) << 16 |
         (guint32) lround (255 * colour.green) << 8 | (guint32) lround (255 * colour.blue);
}

/* Two channels at a time. Mixing with an opaque colour is "over" for premultiplied pixels. */
static inline void
blend (guint32 *pixel, guint32 opaque, double coverage)
{
  guint32 share = (guint32) (256 * coverage);
  guint32 even = (opaque & 0xff00ff) * share + (*pixel & 0xff00ff) * (256 - share);
  guint32 odd = (opaque >> 8 & 0xff00ff) * share + (*pixel >> 8 & 0xff00ff) * (256 - share);

  *pixel = (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/* The pixel that holds `value` along an axis, or the nearest bound of the clip. */
static inline int
clip_to (const CsRaster *raster, int axis, double value)
{
  return (int) CLAMP (value, raster->low[axis], raster->high[axis]);
}

/* Walks along the axis in which the line is longer, and covers a span across it at each step. */
void
cs_raster_line (const CsRaster *raster, CsPoint from, CsPoint to, double width, CsColour colour)
{
  CsPoint a = to_pixels (raster, from);
  CsPoint b = to_pixels (raster, to);
  int along = fabs (b.y - a.y) > fabs (b.x - a.x);
  const int steps[] = { 1, raster->stride };
  guint32 opaque = pack_opaque (colour);

  if (along) {
    a = (CsPoint){ a.y, a.x };
    b = (CsPoint){ b.y, b.x };
  }
  if (a.x == b.x)
    return;

  double slope = (b.y - a.y) / (b.x - a.x);
  double reach = width * raster->scale * sqrt (1 + slope * slope) / 2;
  int end = clip_to (raster, along, MAX (a.x, b.x) + 0.5);

  cairo_surface_flush (raster->image);
  for (int i = clip_to (raster, along, MIN (a.x, b.x) + 0.5); i < end; i++) {
    double middle = a.y + slope * (i + 0.5 - a.x);
    guint32 *line = raster->pixels + (gsize) i * steps[along];

    for (int j = clip_to (raster, !along, middle - reach);
         j < raster->high[!along] && j < middle + reach; j++)
      blend (line + (gsize) j * steps[!along], opaque,
             colour.alpha * (MIN (j + 1, middle + reach) - MAX (j, middle - reach)));
  }
  cairo_surface_mark_dirty (raster->image);
}

void
cs_raster_dot (const CsRaster *raster, CsPoint centre, double radius, CsColour colour)
{
  CsPoint at = to_pixels (raster, centre);
  double reach = radius * raster->scale + 0.5;
  guint32 opaque = pack_opaque (colour);

  cairo_surface_flush (raster->image);
  for (int y = clip_to (raster, 1, at.y - reach); y < clip_to (raster, 1, at.y + reach + 1); y++)
    for (int x = clip_to (raster, 0, at.x - reach); x < clip_to (raster, 0, at.x + reach + 1);
         x++) {
      CsPoint way = { x + 0.5 - at.x, y + 0.5 - at.y };
      double coverage = reach - sqrt (way.x * way.x + way.y * way.y);

      blend (raster->pixels + (gsize) y * raster->stride + x, opaque,
             colour.alpha * CLAMP (coverage, 0, 1));
    }
  cairo_surface_mark_dirty (raster->image);
}
