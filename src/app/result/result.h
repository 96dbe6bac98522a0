/* The views of results that are more than one graph, and the export of a completed table. */
#pragma once

#include "app/window.h"

/* Adds the views probabilities, chains, iterations, trees and held-out, and the actions
 * export-completed and export-completed-to (s: a path). */
void cs_result_install (CsWindow *window);

/* The selected run, if it has finished. */
CsRun *cs_session_get_finished_run (CsSession *session);

GtkWidget *cs_posterior_view_new (CsSession *session);
GtkWidget *cs_series_view_new (CsSession *session);
GtkWidget *cs_trees_view_new (CsSession *session);
