/* Small pieces that the Search page's lists and panels share. */
#pragma once

#include <adwaita.h>

/* Sets plain text, and hides the label when `text` is NULL or empty. */
void cs_label_show (GtkLabel *label, const char *text);

/* Fills `grid` from a nullable array of CsStatistic, and hides it when there are none. */
void cs_grid_show_statistics (GtkGrid *grid, const GArray *statistics);

/* A list row with plain text in one or two lines. `subtitle` is nullable. */
GtkWidget *cs_row_new (const char *title, const char *subtitle);
void cs_row_add_prefix (GtkWidget *row, GtkWidget *widget);
/* Shows that the row leads somewhere. */
void cs_row_add_arrow (GtkWidget *row);
/* An icon button at the row's end, of `type`, that activates `action` with the integer `target`. */
GtkWidget *cs_row_add_button (GtkWidget *row, GType type, const char *icon, const char *label,
                              const char *action, int target);
void cs_row_set_action (gpointer actionable, const char *action, int target);
void cs_list_clear (GtkListBox *list);
