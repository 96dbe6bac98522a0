#pragma once

#include "app/window.h"

#define CS_TYPE_APPLICATION (cs_application_get_type ())
G_DECLARE_FINAL_TYPE (CsApplication, cs_application, CS, APPLICATION, AdwApplication)

CsApplication *cs_application_new (void);
/* A window on the first example, not yet shown. GTK owns it. */
CsWindow *cs_application_new_window (CsApplication *self);
