/* A picture is anything that can paint itself at a size. The screen and every export use the same
 * one. Only one thread at a time may use a picture. */
#pragma once

#include "draw/paint.h"

#include <gio/gio.h>

/* What lies under the pointer. */
typedef struct {
  int item; /* both mean what the kind of picture says, and start as -1 */
  int part;
  CsRect area;   /* outlined while the pointer is there; may be left empty */
  char *tooltip; /* nullable plain text, which the caller frees */
} CsHit;

typedef struct {
  /* The size at which it looks best. It must cope with any other. */
  CsSize (*measure) (gpointer data, const CsTheme *theme);
  /* Into the rectangle from the origin to `size`. The background is already there. */
  void (*paint) (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size);
  /* Translated sentences for someone who cannot see it. Caller frees. */
  char *(*describe) (gpointer data);
  /* Nullable. Fills `hit` and returns TRUE when there is something at `point`. */
  gboolean (*probe) (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit);
  GDestroyNotify free; /* nullable */
} CsPictureClass;

typedef struct _CsPicture CsPicture;

/* `class` must be static. Takes `data`. */
CsPicture *cs_picture_new (const CsPictureClass *class, gpointer data);
/* Pictures in rows of `n_columns`, each under its title (`titles` is nullable). Takes references.
 * The `item` of a hit is the index of the picture, and its `part` is that picture's item. */
CsPicture *cs_picture_new_grid (CsPicture *const *pictures, const char *const *titles, int n,
                                int n_columns);
CsPicture *cs_picture_ref (CsPicture *picture);
void cs_picture_unref (CsPicture *picture);

/* These apply the theme's text scale. */
CsSize cs_picture_measure (CsPicture *picture, const CsTheme *theme);
void cs_picture_paint (CsPicture *picture, cairo_t *cr, const CsTheme *theme, CsSize size);
gboolean cs_picture_probe (CsPicture *picture, const CsTheme *theme, CsSize size, CsPoint point,
                           CsHit *hit);
char *cs_picture_describe (CsPicture *picture);

/* Whether the name ends in .svg, .pdf or .png, in either case. */
gboolean cs_picture_can_export (const char *name);
/* Writes it at its natural size in the print theme, in the format that the file's extension names.
 * Fails with CS_ERROR_USAGE for any other extension. The old file survives a failure. */
gboolean cs_picture_export (CsPicture *picture, GFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPicture, cs_picture_unref)
