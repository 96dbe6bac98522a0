/* The words and figures beside the graph: on the selected pass, or on the result. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_INSPECTOR (cs_inspector_get_type ())
G_DECLARE_FINAL_TYPE (CsInspector, cs_inspector, CS, INSPECTOR, AdwBin)

/* Call once. Takes a reference to `session`. */
void cs_inspector_set_session (CsInspector *self, CsSession *session);
AdwBin *cs_inspector_get_steering (CsInspector *self);
