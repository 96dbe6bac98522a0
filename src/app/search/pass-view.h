/* What the selected pass did and why, with its test, its counts and its rivals. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_PASS_VIEW (cs_pass_view_get_type ())
G_DECLARE_FINAL_TYPE (CsPassView, cs_pass_view, CS, PASS_VIEW, AdwBin)

/* Call once. Takes a reference to `session`. */
void cs_pass_view_set_session (CsPassView *self, CsSession *session);
