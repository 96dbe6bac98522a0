/* Naming a subdomain and choosing its variables from a list. */
#pragma once

#include "app/window.h"

/* Edits the study's subdomain at `index`. Any other index makes one, from the selection. */
void cs_subdomain_dialog_show (CsWindow *window, int index);
