/* The lab. It emits "changed" whenever it shows a new report.
 *
 * Actions: lab.preset (s), lab.undo, lab.resample, lab.learn and lab.export. */
#pragma once

#include "app/session.h"
#include "learn/lab/report.h"

#include <adwaita.h>

#define CS_TYPE_LAB_VIEW (cs_lab_view_get_type ())
G_DECLARE_FINAL_TYPE (CsLabView, cs_lab_view, CS, LAB_VIEW, AdwBin)

/* Takes a reference to `session`. */
CsLabView *cs_lab_view_new (CsSession *session);

/* Shows a copy of `lab`. What was there can be had back with lab.undo. */
void cs_lab_view_set_lab (CsLabView *self, const CsLab *lab);
const CsLab *cs_lab_view_get_lab (CsLabView *self);
/* Counts the session's selection in the background, and then activates win.lab. */
void cs_lab_view_open_selection (CsLabView *self);

/* For one idea at a time: shows the joint table with just the parts that `parts` names, from
 * controls, alone (the pairs, but not given the rest), pairs, subsets, verdict and depth. NULL
 * shows the whole lab. */
void cs_lab_view_show_parts (CsLabView *self, const char *parts);
