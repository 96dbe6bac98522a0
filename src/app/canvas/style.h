/* The theme in which a widget paints. */
#pragma once

#include "draw/theme.h"

#include <adwaita.h>

/* Follows the dark and high-contrast styles, and the widget's font: larger type in CSS, as in a
 * presentation, enlarges the whole picture. */
CsTheme cs_widget_get_theme (GtkWidget *widget);
/* Redraws `widget` whenever the style changes. */
void cs_widget_follow_theme (GtkWidget *widget);
