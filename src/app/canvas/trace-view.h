/* The trace of the session's run, as a scrubber for pointer and keyboard.
 * Signal "changed": it shows another trace. */
#pragma once

#include "app/session.h"
#include "draw/trace.h"

#include <adwaita.h>

#define CS_TYPE_TRACE_VIEW (cs_trace_view_get_type ())
G_DECLARE_FINAL_TYPE (CsTraceView, cs_trace_view, CS, TRACE_VIEW, GtkWidget)

/* Call once, first. Takes a reference to `session`. */
void cs_trace_view_set_session (CsTraceView *self, CsSession *session);
/* NULL when there is no run. */
CsTrace *cs_trace_view_get_trace (CsTraceView *self);

/* The selected run and then those overlaid on it, as an array of CsTraceRun that owns its runs and
 * names. There must be a selected run. */
GArray *cs_session_traced_runs (CsSession *session);
