/* The Data page: the table, what became of each column, and the choices that overrule the guesses.
 */
#pragma once

#include "app/data/chooser.h"
#include "app/window.h"

#define CS_TYPE_DATA_PAGE (cs_data_page_get_type ())
G_DECLARE_FINAL_TYPE (CsDataPage, cs_data_page, CS, DATA_PAGE, AdwBin)

GtkWidget *cs_data_page_new (CsSession *session);
CsChooser *cs_data_page_get_chooser (CsDataPage *self);
/* Does nothing when there is no such column. */
void cs_data_page_show_column (CsDataPage *self, const char *name);

/* Adds the offer to read a file in another way, and these actions under "win.":
 *
 *   paste-table  import-option (s: "--ignore=id", as on the command line)  show-column (s) */
void cs_data_install (CsWindow *window);
