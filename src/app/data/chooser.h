/* Applies the user's import choices to the session's table, in the background.
 *
 * Signal "changed": there is a new overview, or a choice was refused, and no other is waiting. */
#pragma once

#include "app/session.h"
#include "data/overview.h"

#define CS_TYPE_CHOOSER (cs_chooser_get_type ())
G_DECLARE_FINAL_TYPE (CsChooser, cs_chooser, CS, CHOOSER, GObject)

CsChooser *cs_chooser_new (CsSession *session);
CsSession *cs_chooser_get_session (CsChooser *self);
CsTask *cs_chooser_get_task (CsChooser *self);
/* NULL until the first is ready. */
CsOverview *cs_chooser_get_overview (CsChooser *self);

/* The latest choices, to be changed in place before cs_chooser_apply(). */
CsImport *cs_chooser_edit (CsChooser *self);
void cs_chooser_apply (CsChooser *self);
