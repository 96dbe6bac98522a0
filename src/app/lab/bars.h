/* The lab's joint table as bars to drag, or to move with the arrow keys. It changes nothing itself,
 * but emits "moved" (int cell, double probability), and "released" when a drag ends. */
#pragma once

#include "learn/lab/report.h"

#include <adwaita.h>

#define CS_TYPE_LAB_BAR_VIEW (cs_lab_bar_view_get_type ())
G_DECLARE_FINAL_TYPE (CsLabBarView, cs_lab_bar_view, CS, LAB_BAR_VIEW, AdwBin)

/* Takes a reference to `report`. */
void cs_lab_bar_view_set_report (CsLabBarView *self, CsLabReport *report);
