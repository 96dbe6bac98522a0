/* The colours and type of every picture. */
#pragma once

#include <glib.h>

#define CS_PALETTE_SIZE 8

typedef struct {
  double red;
  double green;
  double blue;
  double alpha;
} CsColour;

typedef enum {
  CS_THEME_LIGHT = 0,
  CS_THEME_DARK = 1 << 0,
  CS_THEME_HIGH_CONTRAST = 1 << 1,
  CS_THEME_PRINT = 1 << 2, /* for exports: black on white */
} CsThemeFlags;

/* Pictures name a colour by its role, so that one picture serves every theme. */
typedef enum {
  CS_INK_AUTOMATIC, /* whatever suits the thing drawn */
  CS_INK_BACKGROUND,
  CS_INK_SURFACE, /* of nodes, cells and cards */
  CS_INK_TEXT,
  CS_INK_DIM, /* secondary text */
  CS_INK_LINE,
  CS_INK_GRID,
  CS_INK_ACCENT,
  CS_INK_GOOD,
  CS_INK_WARNING,
  CS_INK_BAD,
  CS_INK_PALETTE, /* the first colour of the palette: see cs_ink_nth() */
  CS_N_INKS = CS_INK_PALETTE + CS_PALETTE_SIZE,
} CsInk;

/* Colours that stay apart under colour blindness. They repeat after CS_PALETTE_SIZE. */
static inline CsInk
cs_ink_nth (int index)
{
  return (CsInk) (CS_INK_PALETTE + index % CS_PALETTE_SIZE);
}

/* A plain value. */
typedef struct {
  CsThemeFlags flags;
  double text_scale; /* a picture is painted this much larger, and need not mind it */
  char font[64];     /* a family */
  CsColour inks[CS_N_INKS];
} CsTheme;

CsTheme cs_theme_init (CsThemeFlags flags);

/* `from` at 0 and `to` at 1. */
CsColour cs_colour_mix (CsColour from, CsColour to, double share);
/* The background tinted with `ink`, by a `share` from 0 to 1. */
CsColour cs_theme_tint (const CsTheme *theme, CsInk ink, double share);
/* CS_INK_TEXT or CS_INK_BACKGROUND, whichever is easier to read on `ground`. */
CsInk cs_theme_ink_on (const CsTheme *theme, CsColour ground);
