/* Cairo turns the type of an SVG file into outlines, which look the same everywhere but cannot be
 * searched or selected. A transcript is the same type as invisible SVG text, to lay over them. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* From now on cs_paint_text() on `cr` appends to `transcript`, which must outlive `cr`. */
void cs_transcript_attach (cairo_t *cr, GString *transcript);
