/* How widgets paint pictures. */
#pragma once

#include "draw/picture.h"

#include <adwaita.h>

/* Follows the dark and high-contrast styles, and the widget's font: larger type in CSS, as in a
 * presentation, enlarges the whole picture. */
CsTheme cs_widget_get_theme (GtkWidget *widget);
/* Redraws `widget` whenever the style changes. */
void cs_widget_follow_theme (GtkWidget *widget);
CsSize cs_widget_get_size (GtkWidget *widget);
/* FALSE when the user has asked for reduced motion, or the widget is off the screen. */
gboolean cs_widget_animates (GtkWidget *widget);

typedef void (*CsPaintFunc) (gpointer widget, cairo_t *cr, const CsTheme *theme, CsSize size);

/* A widget's picture as last painted, which GTK can show again at no cost. It starts as zeros. */
typedef struct {
  GskRenderNode *node;
  CsSize size;
  int scale;
  CsTheme theme;
} CsPainting;

/* Shows it over the whole widget, calling `paint` first if it is clear, or if the widget's size or
 * theme has changed. */
void cs_painting_snapshot (CsPainting *painting, GtkWidget *widget, GtkSnapshot *snapshot,
                           CsPaintFunc paint);
void cs_painting_clear (CsPainting *painting);

/* Takes `image`, which is in CAIRO_FORMAT_ARGB32. Caller unrefs. */
GdkTexture *cs_texture_from_image (cairo_surface_t *image);

GdkRGBA cs_theme_rgba (const CsTheme *theme, CsInk ink, double opacity);
/* Marks what the pointer is over. */
void cs_snapshot_outline (GtkSnapshot *snapshot, const CsTheme *theme, CsRect area);

/* Opens `menu` at a point of `widget`. */
void cs_widget_popup_menu (GtkWidget *widget, GMenuModel *menu, CsPoint at);
