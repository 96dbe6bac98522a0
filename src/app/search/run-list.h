/* The runs of a study, to select, overlay or remove. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_RUN_LIST (cs_run_list_get_type ())
G_DECLARE_FINAL_TYPE (CsRunList, cs_run_list, CS, RUN_LIST, AdwBin)

/* Call once. Takes a reference to `session`. */
void cs_run_list_set_session (CsRunList *self, CsSession *session);
