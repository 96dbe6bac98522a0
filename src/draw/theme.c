#include "draw/theme.h"

#include <math.h>

/* Those first are as narrow as a desktop's font, for which a saved layout has left room. */
#define FAMILIES "Cantarell, Noto Sans, Liberation Sans, Sans"

/* The palettes have the hues of Okabe and Ito (2008). Their shades are set to stand out from the
 * background, and from each other under protanopia, deuteranopia and tritanopia. */
static const guint32 light_inks[CS_N_INKS] = {
  [CS_INK_AUTOMATIC] = 0x241f31,
  [CS_INK_BACKGROUND] = 0xffffff,
  [CS_INK_SURFACE] = 0xf6f7fa,
  [CS_INK_TEXT] = 0x241f31,
  [CS_INK_DIM] = 0x63626c,
  [CS_INK_LINE] = 0x7c8494,
  [CS_INK_GRID] = 0xe7e8ec,
  [CS_INK_ACCENT] = 0x1c71d8,
  [CS_INK_GOOD] = 0x00875f,
  [CS_INK_WARNING] = 0xb86e00,
  [CS_INK_BAD] = 0xc7351f,
  [CS_INK_PALETTE] = 0x1c71d8,
  0xd07e00,
  0x06653d,
  0xbb7b9f,
  0x79000e,
  0x219ad5,
  0x8e5500,
  0x4a4e5d,
};

static const guint32 dark_inks[CS_N_INKS] = {
  [CS_INK_AUTOMATIC] = 0xf4f4f6,
  [CS_INK_BACKGROUND] = 0x1e1e1e,
  [CS_INK_SURFACE] = 0x33353b,
  [CS_INK_TEXT] = 0xf4f4f6,
  [CS_INK_DIM] = 0xb0b0b8,
  [CS_INK_LINE] = 0x8d94a3,
  [CS_INK_GRID] = 0x38393d,
  [CS_INK_ACCENT] = 0x78aeed,
  [CS_INK_GOOD] = 0x4fd1a1,
  [CS_INK_WARNING] = 0xf5b942,
  [CS_INK_BAD] = 0xff7b63,
  [CS_INK_PALETTE] = 0x78aeed,
  0xde9b00,
  0x15dd8a,
  0xb474a4,
  0xf4784e,
  0xbee2ff,
  0xf0e268,
  0xb8bcb7,
};

CsColour
cs_colour_mix (CsColour from, CsColour to, double share)
{
  return (CsColour){
    from.red + (to.red - from.red) * share,
    from.green + (to.green - from.green) * share,
    from.blue + (to.blue - from.blue) * share,
    from.alpha + (to.alpha - from.alpha) * share,
  };
}

CsTheme
cs_theme_init (CsThemeFlags flags)
{
  const guint32 *codes = flags & CS_THEME_DARK ? dark_inks : light_inks;
  CsTheme theme = { .flags = flags, .text_scale = 1, .font = FAMILIES };
  CsColour *inks = theme.inks;

  for (int i = 0; i < CS_N_INKS; i++)
    inks[i] = (CsColour){ (codes[i] >> 16) / 255.0, (codes[i] >> 8 & 0xff) / 255.0,
                          (codes[i] & 0xff) / 255.0, 1 };

  if (flags & (CS_THEME_PRINT | CS_THEME_HIGH_CONTRAST)) {
    double extreme = flags & CS_THEME_DARK ? 1 : 0;

    inks[CS_INK_TEXT] = inks[CS_INK_AUTOMATIC] = (CsColour){ extreme, extreme, extreme, 1 };
    inks[CS_INK_DIM] = cs_colour_mix (inks[CS_INK_DIM], inks[CS_INK_TEXT], 0.4);
    inks[CS_INK_LINE] = cs_colour_mix (inks[CS_INK_LINE], inks[CS_INK_TEXT], 0.4);
  }
  if (flags & CS_THEME_HIGH_CONTRAST) {
    inks[CS_INK_SURFACE] = inks[CS_INK_BACKGROUND];
    for (int i = CS_INK_DIM; i < CS_N_INKS; i++)
      inks[i] = cs_colour_mix (inks[i], inks[CS_INK_TEXT], 0.25);
  }
  return theme;
}

CsColour
cs_theme_tint (const CsTheme *theme, CsInk ink, double share)
{
  return cs_colour_mix (theme->inks[CS_INK_BACKGROUND], theme->inks[ink], share);
}

/* Relative luminance, offset as in the contrast ratio of WCAG 2. */
static double
luminance (CsColour colour)
{
  return 0.05 + 0.2126 * pow (colour.red, 2.2) + 0.7152 * pow (colour.green, 2.2) +
         0.0722 * pow (colour.blue, 2.2);
}

static double
contrast (CsColour a, CsColour b)
{
  return fabs (log (luminance (a) / luminance (b)));
}

CsInk
cs_theme_ink_on (const CsTheme *theme, CsColour ground)
{
  double of_text = contrast (theme->inks[CS_INK_TEXT], ground);

  return of_text >= contrast (theme->inks[CS_INK_BACKGROUND], ground) ? CS_INK_TEXT
                                                                      : CS_INK_BACKGROUND;
}
