#include "app/canvas/style.h"

#include <math.h>

/* GNOME's usual type, 11 points at 96 dots an inch. */
#define USUAL_FONT_PIXELS (11 * 96 / 72.0)
#define CURVE_TOLERANCE 0.15 /* pixels */

CsTheme
cs_widget_get_theme (GtkWidget *widget)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  PangoContext *context = gtk_widget_get_pango_context (widget);
  const PangoFontDescription *font = pango_context_get_font_description (context);
  double pixels = pango_units_to_double (pango_font_description_get_size (font));
  CsTheme theme =
      cs_theme_init ((adw_style_manager_get_dark (style) ? CS_THEME_DARK : 0) |
                     (adw_style_manager_get_high_contrast (style) ? CS_THEME_HIGH_CONTRAST : 0));

  if (!pango_font_description_get_size_is_absolute (font))
    pixels *= 96 / 72.0;
  theme.text_scale = CLAMP (round (20 * pixels / USUAL_FONT_PIXELS) / 20, 1, 3);
  if (pango_font_description_get_family (font))
    g_strlcpy (theme.font, pango_font_description_get_family (font), sizeof theme.font);
  return theme;
}

void
cs_widget_follow_theme (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

gboolean
cs_widget_animates (GtkWidget *widget)
{
  return gtk_widget_get_mapped (widget) && adw_get_enable_animations (widget);
}

GdkTexture *
cs_texture_from_image (cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = cairo_image_surface_get_stride (image);

  cairo_surface_flush (image);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (image), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, image);
  if (stride * height == 0)
    return NULL;
  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 pixels, stride);
}

CsSize
cs_widget_get_size (GtkWidget *widget)
{
  return (CsSize){ gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
}

void
cs_painting_clear (CsPainting *painting)
{
  g_clear_pointer (&painting->node, gsk_render_node_unref);
}

/* Takes `image`. A texture suits the graphics card, but GTK's Cairo renderer converts each of its
 * pixels anew in every frame. */
static GskRenderNode *
image_node_new (GtkWidget *widget, cairo_surface_t *image, CsSize size)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float) size.width, (float) size.height);

  if (!GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget)))) {
    g_autoptr (GdkTexture) texture = cs_texture_from_image (image);

    return texture ? gsk_texture_node_new (texture, &bounds) : NULL;
  }

  GskRenderNode *node = gsk_cairo_node_new (&bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return node;
}

static gboolean
is_current (const CsPainting *painting, const CsPainting *wanted)
{
  return painting->node && painting->size.width == wanted->size.width &&
         painting->size.height == wanted->size.height && painting->scale == wanted->scale &&
         painting->theme.flags == wanted->theme.flags &&
         painting->theme.text_scale == wanted->theme.text_scale &&
         g_str_equal (painting->theme.font, wanted->theme.font);
}

void
cs_painting_snapshot (CsPainting *painting, GtkWidget *widget, GtkSnapshot *snapshot,
                      CsPaintFunc paint)
{
  int scale = gtk_widget_get_scale_factor (widget);
  CsPainting wanted = { NULL, cs_widget_get_size (widget), scale, cs_widget_get_theme (widget) };

  if (!is_current (painting, &wanted)) {
    cairo_surface_t *image = cairo_image_surface_create (
        CAIRO_FORMAT_ARGB32, (int) wanted.size.width * scale, (int) wanted.size.height * scale);

    cairo_surface_set_device_scale (image, scale, scale);
    cairo_t *cr = cairo_create (image);
    cairo_set_tolerance (cr, CURVE_TOLERANCE);
    paint (widget, cr, &wanted.theme, wanted.size);
    cairo_destroy (cr);
    wanted.node = image_node_new (widget, image, wanted.size);
    cs_painting_clear (painting);
    *painting = wanted;
  }
  if (painting->node)
    gtk_snapshot_append_node (snapshot, painting->node);
}

GdkRGBA
cs_theme_rgba (const CsTheme *theme, CsInk ink, double opacity)
{
  CsColour colour = theme->inks[ink];

  return (GdkRGBA){ (float) colour.red, (float) colour.green, (float) colour.blue,
                    (float) opacity };
}

void
cs_snapshot_outline (GtkSnapshot *snapshot, const CsTheme *theme, CsRect area)
{
  GdkRGBA colour = cs_theme_rgba (theme, CS_INK_TEXT, 0.7);
  GskRoundedRect outline;

  if (area.width <= 0 || area.height <= 0)
    return;
  gsk_rounded_rect_init_from_rect (
      &outline,
      &GRAPHENE_RECT_INIT ((float) area.x, (float) area.y, (float) area.width, (float) area.height),
      (float) MIN (5, MIN (area.width, area.height) / 2));
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ 1.5f, 1.5f, 1.5f, 1.5f },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

static gboolean
remove_popover (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* The chosen item is activated after the menu has closed, and still needs its parent then. */
static void
on_menu_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, remove_popover, g_object_ref (popover), g_object_unref);
}

void
cs_widget_popup_menu (GtkWidget *widget, GMenuModel *menu, CsPoint at)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);

  gtk_widget_set_parent (popover, widget);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                               &(GdkRectangle){ (int) at.x, (int) at.y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_menu_closed), NULL);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (gtk_widget_unparent), popover,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}
