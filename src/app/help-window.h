/* The manual, from the pages that are built into the program. */
#pragma once

#include <adwaita.h>

#define CS_TYPE_HELP_WINDOW (cs_help_window_get_type ())
G_DECLARE_FINAL_TYPE (CsHelpWindow, cs_help_window, CS, HELP_WINDOW, AdwWindow)
