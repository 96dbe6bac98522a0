#include "draw/picture.h"

struct _CsPicture {
  const CsPictureClass *class;
  gpointer data;
};

CsPicture *
cs_picture_new (const CsPictureClass *class, gpointer data)
{
  CsPicture *picture = g_atomic_rc_box_new (CsPicture);

  *picture = (CsPicture){ class, data };
  return picture;
}

CsPicture *
cs_picture_ref (CsPicture *picture)
{
  return g_atomic_rc_box_acquire (picture);
}

static void
picture_clear (gpointer data)
{
  CsPicture *picture = data;

  if (picture->class->free)
    picture->class->free (picture->data);
}

void
cs_picture_unref (CsPicture *picture)
{
  g_atomic_rc_box_release_full (picture, picture_clear);
}

/* A picture's own functions see no scale, so one that holds others does not apply it twice. */
static CsTheme
unscaled (const CsTheme *theme)
{
  CsTheme plain = *theme;

  plain.text_scale = 1;
  return plain;
}

static CsSize
scale_size (CsSize size, double factor)
{
  return (CsSize){ size.width * factor, size.height * factor };
}

CsSize
cs_picture_measure (CsPicture *picture, const CsTheme *theme)
{
  CsTheme plain = unscaled (theme);

  return scale_size (picture->class->measure (picture->data, &plain), theme->text_scale);
}

void
cs_picture_paint (CsPicture *picture, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  CsTheme plain = unscaled (theme);

  if (size.width < 1 || size.height < 1)
    return;
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, size.width, size.height);
  cairo_clip (cr);
  cairo_scale (cr, theme->text_scale, theme->text_scale);
  picture->class->paint (picture->data, cr, &plain, scale_size (size, 1 / theme->text_scale));
  cairo_restore (cr);
}

gboolean
cs_picture_probe (CsPicture *picture, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  CsTheme plain = unscaled (theme);
  double scale = theme->text_scale;

  *hit = (CsHit){ .item = -1, .part = -1 };
  if (!picture->class->probe ||
      !picture->class->probe (picture->data, &plain, scale_size (size, 1 / scale),
                              (CsPoint){ point.x / scale, point.y / scale }, hit))
    return FALSE;

  hit->area = cs_rect_scale (hit->area, scale);
  return TRUE;
}

char *
cs_picture_describe (CsPicture *picture)
{
  return picture->class->describe (picture->data);
}
