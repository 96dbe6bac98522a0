/* The pictures of a run in the window: the views "graph" and "forest", the player and the exports.
 *
 *   win.play  win.step-back  win.step-forward  win.first-pass  win.last-pass  win.speed (d)
 *   win.export (s)         asks where to write graph, forest, trace, slides, structure, network or
 *                          passes
 *   win.export-file (ss)   one of those words and a path
 *   win.copy-picture  win.copy-command */
#pragma once

#include "app/window.h"

void cs_canvas_install (CsWindow *window);

/* Its parts. */
GtkWidget *cs_graph_pane_new (CsSession *session);
GtkWidget *cs_forest_pane_new (CsSession *session);
void cs_exports_install (CsWindow *window);

/* The pass to show at work: a trial, or the one at the position. NULL while the result is shown. */
const CsPass *cs_session_get_news (CsSession *session);
