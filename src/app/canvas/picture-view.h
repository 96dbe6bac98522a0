/* Shows a picture in the current style, with its tooltips and its text description. Give each one
 * an accessible label.
 *
 * Its natural size is the picture's, and it paints at whatever size it gets.
 * Property "fit-height" (FALSE): never be shorter than the picture, as in a scrolled column.
 * Property "export-name": the file name to suggest, without an extension.
 * Signal "activated" (int item, int part): a click on something that the picture's probe finds.
 * Actions, also in its context menu: picture.export, picture.copy. */
#pragma once

#include "draw/picture.h"

#include <adwaita.h>

#define CS_TYPE_PICTURE_VIEW (cs_picture_view_get_type ())
G_DECLARE_FINAL_TYPE (CsPictureView, cs_picture_view, CS, PICTURE_VIEW, GtkWidget)

/* Takes a reference to `picture` (nullable). Set the same one again after its data has changed. */
void cs_picture_view_set_picture (CsPictureView *self, CsPicture *picture);
CsPicture *cs_picture_view_get_picture (CsPictureView *self);
