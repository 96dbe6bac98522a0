/* The strokes and type that pictures are made of. Text is always plain, never markup. */
#pragma once

#include "draw/theme.h"
#include "layout/layout.h"

#include <pango/pangocairo.h>

#define CS_TEXT_SMALL 11.0
#define CS_TEXT_BODY 13.0
#define CS_TEXT_TITLE 15.0

typedef cairo_rectangle_t CsRect;

/* All zeros is body text in the text colour, with its top left corner at the point given. */
typedef struct {
  double size;
  gboolean bold;
  CsInk ink;
  double align_x;   /* 0 starts at the point, 0.5 is centred on it and 1 ends at it */
  double align_y;   /* likewise, from the top */
  double max_width; /* longer text is cut with an ellipsis, or wrapped; 0 for no limit */
  gboolean wrap;
  double angle; /* about the point, in radians, clockwise */
} CsTextStyle;

typedef enum {
  CS_MARKER_NONE,
  CS_MARKER_CIRCLE,
  CS_MARKER_SQUARE,
  CS_MARKER_DIAMOND,
  CS_MARKER_TRIANGLE,
  CS_MARKER_TRIANGLE_DOWN,
  CS_MARKER_STAR,
  CS_MARKER_RING,
  CS_MARKER_CROSS,
} CsMarker;

typedef enum {
  CS_LINE_SOLID,
  CS_LINE_DASHED,
  CS_LINE_DOTTED,
  CS_LINE_DASH_DOT,
  CS_LINE_NONE,
} CsLine;

void cs_paint_colour (cairo_t *cr, CsColour colour);
void cs_paint_ink (cairo_t *cr, const CsTheme *theme, CsInk ink, double opacity);
/* Sets the width, dashes and ends of the next stroke. */
void cs_paint_line_style (cairo_t *cr, CsLine line, double width);
/* Adds to the path. */
void cs_paint_rounded (cairo_t *cr, CsRect rect, double radius);
/* In the current colour. */
void cs_paint_marker (cairo_t *cr, CsMarker marker, double x, double y, double radius);

/* Both return the size of the text. Shaped text is cached, so neither is costly in a frame. */
CsSize cs_paint_text (cairo_t *cr, const CsTheme *theme, double x, double y, const char *text,
                      CsTextStyle style);
CsSize cs_measure_text (const CsTheme *theme, const char *text, CsTextStyle style);

/* With a space for each control character but the line feed, so that XML can hold it. Caller
 * frees. */
char *cs_text_printable (const char *text);

static inline CsRect
cs_rect_grow (CsRect rect, double margin)
{
  return (CsRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                   rect.height + 2 * margin };
}

static inline CsRect
cs_rect_scale (CsRect rect, double factor)
{
  return (CsRect){ rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor };
}

static inline CsRect
cs_rect_between (CsPoint a, CsPoint b)
{
  return (CsRect){ MIN (a.x, b.x), MIN (a.y, b.y), ABS (a.x - b.x), ABS (a.y - b.y) };
}

static inline CsRect
cs_rect_union (CsRect a, CsRect b)
{
  double x = MIN (a.x, b.x);
  double y = MIN (a.y, b.y);

  return (CsRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                   MAX (a.y + a.height, b.y + b.height) - y };
}

static inline gboolean
cs_rect_overlaps (CsRect a, CsRect b)
{
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
         b.y <= a.y + a.height;
}

static inline gboolean
cs_rect_contains (CsRect rect, CsPoint point)
{
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
         point.y < rect.y + rect.height;
}
