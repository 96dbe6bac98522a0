/* Keeps the findings on a session's selected run up to date, for the views of the Compare page. It
 * emits "changed" for new findings or another rival, and "traced" for a new trace. */
#pragma once

#include "app/session.h"
#include "study/findings.h"

#define CS_TYPE_COMPARER (cs_comparer_get_type ())
G_DECLARE_FINAL_TYPE (CsComparer, cs_comparer, CS, COMPARER, GObject)

/* The session owns the result. */
CsComparer *cs_comparer_for (CsSession *session);

/* Nothing is worked out while it is not active. Activating it also takes up stopped work. */
void cs_comparer_set_active (CsComparer *self, gboolean active);
/* Calls `func` whenever `widget` comes on the screen, and on "changed" while it is there. */
void cs_comparer_watch (CsComparer *self, void (*func) (gpointer widget), gpointer widget);

/* Fades a widget that still shows earlier findings. They stay, so that nothing jumps or flickers
 * when the next come quickly. */
void cs_widget_set_stale (GtkWidget *widget, gboolean stale);

/* The finished run of the study that stands in the control's place, or NULL. */
CsRun *cs_comparer_get_rival (CsComparer *self);
void cs_comparer_set_rival (CsComparer *self, CsRun *rival);

/* The comparer owns these. Findings and trace are NULL until they are ready. */
const CsFindings *cs_comparer_get_findings (CsComparer *self);
const GArray *cs_comparer_get_trace (CsComparer *self);
CsTask *cs_comparer_get_task (CsComparer *self);
/* Whether the user has stopped the work on the findings. */
gboolean cs_comparer_is_stopped (CsComparer *self);
