/* The Compare page, and the commands on controls. Its actions, all under "win.":
 *
 *   compare-view (s: side-by-side, overlaid, query, tables, validation)      stateful
 *   compare-with (i: a run, or -1 for the control)
 *   observe (s: "a=b", or "a" to take it back)  cross-validate
 *   generate-control  open-control  open-control-file (s)  remove-control
 *   save-control  save-control-file (s)  save-cases  save-cases-file (s)  sample  resample */
#pragma once

#include "app/window.h"

GtkWidget *cs_compare_page_new (CsSession *session);
void cs_compare_install (CsWindow *window);
