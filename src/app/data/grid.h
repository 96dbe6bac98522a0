/* The cells of a table under a heading for each column. It paints only what is in view, so its
 * cost does not grow with the rows or the columns; a GtkColumnView builds widgets for every column.
 *
 * Signal "column-chosen" (int): the user has moved the cursor to another column. */
#pragma once

#include "data/overview.h"

#include <gtk/gtk.h>

#define CS_TYPE_GRID (cs_grid_get_type ())
G_DECLARE_FINAL_TYPE (CsGrid, cs_grid, CS, GRID, GtkWidget)

/* Takes a reference to `overview`. The view stays where it is if the table is the same. */
void cs_grid_set_overview (CsGrid *self, CsOverview *overview);
/* Puts the cursor in `column`, and scrolls to it. */
void cs_grid_set_column (CsGrid *self, int column);
