/* The views of the Compare page. Each takes a reference to `session`. */
#pragma once

#include "app/session.h"

/* Both graphs, with the measures and the list of differences. */
GtkWidget *cs_side_by_side_view_new (CsSession *session);
GtkWidget *cs_overlaid_view_new (CsSession *session);
/* The same evidence put to both networks. Actions: query.observe (s: "a=b"), query.clear. */
GtkWidget *cs_query_view_new (CsSession *session);
GtkWidget *cs_tables_view_new (CsSession *session);
/* Cross-validation of every run. Action: validation.start. */
GtkWidget *cs_validation_view_new (CsSession *session);
/* The cross entropy by pass, and the controls that choose a pass. */
GtkWidget *cs_pass_bar_new (CsSession *session);
void cs_pass_bar_show_plot (GtkWidget *bar, gboolean shown);
