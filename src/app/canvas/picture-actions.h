/* Exporting and copying the picture that a widget shows. */
#pragma once

#include "draw/picture.h"

#include <gtk/gtk.h>

/* Asks where, suggesting `name` (nullable; without an extension), and writes the picture in the
 * background. */
void cs_widget_export_picture (GtkWidget *widget, CsPicture *picture, const char *name);
void cs_widget_copy_picture (GtkWidget *widget, CsPicture *picture);

/* A menu of the actions picture.copy and picture.export. Caller unrefs. */
GMenu *cs_picture_menu_new (void);
/* The keys for picture.copy and menu.popup. */
void cs_picture_bind_keys (GtkWidgetClass *class);

/* Shows plain text in the toast overlay round `widget`, if there is one. */
void cs_widget_toast (GtkWidget *widget, const char *text);
/* Tells the user that `file` was written, or why not. `error` is nullable. */
void cs_widget_report_export (GtkWidget *widget, GFile *file, const GError *error);
