/* How the selected run ended, and what to try next. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_RESULT_VIEW (cs_result_view_get_type ())
G_DECLARE_FINAL_TYPE (CsResultView, cs_result_view, CS, RESULT_VIEW, AdwBin)

/* Call once. Takes a reference to `session`. */
void cs_result_view_set_session (CsResultView *self, CsSession *session);
