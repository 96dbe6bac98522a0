/* The view of how often the selected run's links and cliques recur. Its actions:
 *
 *   win.bootstrap (shows the view and resamples)
 *   stability.start  stability.export  stability.cliques  stability.table */
#pragma once

#include "app/window.h"

#define CS_TYPE_STABILITY_VIEW (cs_stability_view_get_type ())
G_DECLARE_FINAL_TYPE (CsStabilityView, cs_stability_view, CS, STABILITY_VIEW, AdwBin)

void cs_stability_install (CsWindow *window);
