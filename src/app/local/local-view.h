/* The view of a run's local structure: one variable's rules, and its independences in words. */
#pragma once

#include "app/window.h"

/* Adds the view "local", which is offered for a finished run with default tables or trees. */
void cs_local_install (CsWindow *window);
