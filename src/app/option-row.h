/* The control for one option. Depth and α get a slider too. It emits "changed" when the user has
 * put a new value in the settings. */
#pragma once

#include "learn/learner.h"

#include <gtk/gtk.h>

#define CS_TYPE_OPTION_ROW (cs_option_row_get_type ())
G_DECLARE_FINAL_TYPE (CsOptionRow, cs_option_row, CS, OPTION_ROW, GtkBox)

CsOptionRow *cs_option_row_new (const CsOption *option);
/* Shows the option's value in `settings`, which the row edits in place and does not own. */
void cs_option_row_show (CsOptionRow *self, CsSettings *settings);
