/* Between a lesson's stage and the real views. */
#pragma once

#include "app/window.h"
#include "study/lesson/stage.h"

/* Puts `stage` in the lab, or in place of the window's study, asking nothing. */
void cs_window_set_stage (CsWindow *window, const CsStage *stage);
/* Brings forward the page, the view and the parts that `setup` names, and starts what it says. */
void cs_window_present_setup (CsWindow *window, CsSetup *setup);

/* A copy of what the window holds now: its lab if `setup` is for the lab, or else its study. */
CsStage *cs_window_dup_stage (CsWindow *window, CsSetup *setup);

/* The optional parts of the Search page, by the names that a setup's "show" lists. Caller frees. */
char *cs_window_list_panes (CsWindow *window);
void cs_window_show_panes (CsWindow *window, const char *names);
/* Activates the detailed action that `setup` gives under `name`, if any. */
void cs_window_follow_setup (CsWindow *window, CsSetup *setup, const char *name);
