/* One column: its role and the reason for it, its bins and its states. */
#pragma once

#include "app/data/chooser.h"

#include <adwaita.h>

#define CS_TYPE_COLUMN_PANEL (cs_column_panel_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnPanel, cs_column_panel, CS, COLUMN_PANEL, AdwBin)

/* Shows a column of the chooser's overview. No reference to `chooser` is kept. */
void cs_column_panel_show (CsColumnPanel *self, CsChooser *chooser, int column);
