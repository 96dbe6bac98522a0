/* A window onto the cells of a table, under a heading for each column. */
#pragma once

#include "data/overview.h"
#include "draw/paint.h"

#define CS_SPREAD_HEADING_HEIGHT 60.0
#define CS_SPREAD_ROW_HEIGHT 26.0

/* It owns its overview and edges. */
typedef struct {
  CsOverview *overview;
  double *edges;  /* where each column starts, and where the last one ends */
  double gutter;  /* the width of the row numbers */
  CsPoint scroll; /* of the cells; the headings and row numbers stay in view */
  int column;     /* of the cursor */
  gsize row;
} CsSpread;

/* Takes a reference to `overview`, and fits the columns to their texts. */
void cs_spread_set_overview (CsSpread *spread, CsOverview *overview);
void cs_spread_clear (CsSpread *spread);

/* The column at `x` in the view, or the nearest one. */
int cs_spread_column_at (const CsSpread *spread, double x);
/* The row at `y` likewise. */
gsize cs_spread_row_at (const CsSpread *spread, double y);

void cs_spread_paint (const CsSpread *spread, cairo_t *cr, const CsTheme *theme, CsSize size,
                      gboolean with_cursor);
/* A cell and what becomes of it, in words. Caller frees. */
char *cs_spread_describe (const CsSpread *spread, int column, gsize row);
