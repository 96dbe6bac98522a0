/* A task's stage, progress bar and Stop button. It shows itself only while the task has been busy
 * for long enough to notice. */
#pragma once

#include "app/task.h"

#include <adwaita.h>

#define CS_TYPE_PROGRESS_VIEW (cs_progress_view_get_type ())
G_DECLARE_FINAL_TYPE (CsProgressView, cs_progress_view, CS, PROGRESS_VIEW, AdwBin)

/* Call once. Takes a reference to `task`. */
void cs_progress_view_set_task (CsProgressView *self, CsTask *task);
/* The pass that a search is working on, to show beside its level; 0 for none. */
void cs_progress_view_set_pass (CsProgressView *self, int pass);
