/* Lines and dots written straight into an image. Cairo spends microseconds setting up each shape,
 * which is most of a frame when there are thousands of tiny ones. */
#pragma once

#include "draw/paint.h"

typedef struct {
  cairo_surface_t *image;
  guint32 *pixels;
  int stride;     /* in pixels */
  double scale;   /* from user space to pixels */
  CsPoint origin; /* of user space, in pixels */
  int low[2];     /* the clip, in x and in y */
  int high[2];
} CsRaster;

/* Returns FALSE unless `cr` draws upright into an image. Its clip must be a rectangle. The raster
 * serves until its matrix or clip changes, and may be used in turn with it. */
gboolean cs_raster_init (CsRaster *raster, cairo_t *cr);

/* Both are antialiased. A line's ends are cut level or upright, so it suits thin lines. */
void cs_raster_line (const CsRaster *raster, CsPoint from, CsPoint to, double width,
                     CsColour colour);
void cs_raster_dot (const CsRaster *raster, CsPoint centre, double radius, CsColour colour);
