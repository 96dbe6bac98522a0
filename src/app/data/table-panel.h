/* The choices that hold for the whole table: missing values, numbers, and how the file is read. */
#pragma once

#include "app/data/chooser.h"

#include <adwaita.h>

#define CS_TYPE_TABLE_PANEL (cs_table_panel_get_type ())
G_DECLARE_FINAL_TYPE (CsTablePanel, cs_table_panel, CS, TABLE_PANEL, AdwBin)

/* Call once. `chooser` is only watched, with no reference kept. */
void cs_table_panel_set_chooser (CsTablePanel *self, CsChooser *chooser);
