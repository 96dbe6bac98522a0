/* Lessons and the lab bring studies of their own, which must never cost the user theirs. */
#pragma once

#include "app/window.h"

/* Whether the session holds nothing but an example as it came. */
gboolean cs_classroom_is_free (CsSession *session);

/* Takes `study` and shows it: in `window` if that is free, and otherwise in a second window, which
 * is used again for as long as it stays free. Returns the window. */
CsWindow *cs_classroom_open (CsWindow *window, CsStudy *study);
