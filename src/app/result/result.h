/* The views of results that are more than one graph, and the export of a completed table. */
#pragma once

#include "app/window.h"

/* Adds the views probabilities, iterations and trees, and the actions
 * export-completed and export-completed-to (s: a path). */
void cs_result_install (CsWindow *window);

/* The selected run, if it has finished. */
CsRun *cs_session_get_finished_run (CsSession *session);

/* Gives `view` the action result.form (s), which shows the child of `forms` with that name. The
 * group holds `forms`, so remove it in dispose. */
void cs_result_add_form_action (gpointer view, GtkStack *forms);

GtkWidget *cs_posterior_view_new (CsSession *session);
GtkWidget *cs_series_view_new (CsSession *session);
GtkWidget *cs_trees_view_new (CsSession *session);
