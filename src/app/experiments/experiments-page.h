/* The Experiments page: the race, the presets and grids. Its action is experiment.run. */
#pragma once

#include "app/window.h"

#define CS_TYPE_EXPERIMENTS_PAGE (cs_experiments_page_get_type ())
G_DECLARE_FINAL_TYPE (CsExperimentsPage, cs_experiments_page, CS, EXPERIMENTS_PAGE, AdwBin)

GtkWidget *cs_experiments_page_new (CsSession *session);

/* Adds actions that show the page and run: win.race (s: a list of methods, or empty for the chosen
 * ones) and win.experiment (s: the name of a preset). */
void cs_experiments_install (CsWindow *window);
