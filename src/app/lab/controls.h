/* The sliders of a preset. It changes nothing itself, but emits "set" (name, double value) with the
 * arguments for cs_lab_set(). */
#pragma once

#include "learn/lab/lab.h"

#include <adwaita.h>

#define CS_TYPE_LAB_CONTROLS (cs_lab_controls_get_type ())
G_DECLARE_FINAL_TYPE (CsLabControls, cs_lab_controls, CS, LAB_CONTROLS, AdwBin)

/* `lab` has a preset. */
void cs_lab_controls_show (CsLabControls *self, const CsLab *lab);
