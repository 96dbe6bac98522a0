/* Children in a centred line, which wraps when it is too long. Add them with
 * gtk_widget_set_parent(). */
#pragma once

#include <gtk/gtk.h>

#define CS_TYPE_WRAP_BOX (cs_wrap_box_get_type ())
G_DECLARE_FINAL_TYPE (CsWrapBox, cs_wrap_box, CS, WRAP_BOX, GtkWidget)
