/* Steering by hand: the actions, and their place in the inspector.
 *
 * Actions, under "win.": try-group, try-rival (i), apply-trial, dismiss-trial, undo-move, go-on,
 * choose-start, start-from (s: the path or URI of a network), and the stateful draw. */
#pragma once

#include "app/window.h"

#define CS_TYPE_STEERING (cs_steering_get_type ())
G_DECLARE_FINAL_TYPE (CsSteering, cs_steering, CS, STEERING, AdwBin)

void cs_steer_install (CsWindow *window);
