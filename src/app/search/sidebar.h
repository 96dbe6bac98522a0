/* The settings of the next run, the list of runs, and Run. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_SIDEBAR (cs_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (CsSidebar, cs_sidebar, CS, SIDEBAR, AdwBin)

/* Call once. Takes a reference to `session`. */
void cs_sidebar_set_session (CsSidebar *self, CsSession *session);
GtkWidget *cs_sidebar_get_run_button (CsSidebar *self);
