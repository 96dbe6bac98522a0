/* The dialog that generates a control, shows it, and opens a sample of it. */
#pragma once

#include "app/window.h"

void cs_generate_window_present (CsWindow *parent);
