/* Keeping the user's work. The actions, under "win.": save, save-as, save-file (s: a path). */
#pragma once

#include "app/window.h"

void cs_files_install (CsWindow *window);

/* Its parts. */
void cs_autosave_install (CsWindow *window);
void cs_recent_install (CsWindow *window);
void cs_recent_add (GFile *file);
