/* The window's commands that open, save, generate and sample a control. */
#pragma once

#include "app/window.h"

void cs_control_actions_install (CsWindow *window);
