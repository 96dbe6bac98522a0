/* A histogram whose cut points the user drags, adds and removes, by pointer or by key.
 *
 * Signal "edited": the user has settled on other cuts.
 * Actions: cuts.nudge (i: steps), cuts.pick (i: 1 or -1), cuts.add, cuts.remove. */
#pragma once

#include "data/source.h"

#include <gtk/gtk.h>

#define CS_TYPE_CUTS_VIEW (cs_cuts_view_get_type ())
G_DECLARE_FINAL_TYPE (CsCutsView, cs_cuts_view, CS, CUTS_VIEW, GtkWidget)

/* `column` must be in bins. Its numbers are tallied in the background. */
void cs_cuts_view_show (CsCutsView *self, CsSource *source, int column);
const CsCuts *cs_cuts_view_get_cuts (CsCutsView *self);
