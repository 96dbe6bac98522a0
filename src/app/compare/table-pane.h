/* The tables that one network has for a variable, a page at a time. */
#pragma once

#include "study/findings.h"

#include <gtk/gtk.h>

#define CS_TYPE_TABLE_PANE (cs_table_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsTablePane, cs_table_pane, CS, TABLE_PANE, GtkBox)

/* Hides the pane if the findings lack that side. `variable` is a name, or NULL. */
void cs_table_pane_show (CsTablePane *self, const CsFindings *findings, CsSide side,
                         const char *variable);
