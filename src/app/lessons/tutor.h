/* Takes a window through a lesson.
 *
 * Actions, under "win.": lesson (s: a name, or "name/3" for its third step), lesson-answer (i),
 * lesson-close, and next and previous, which step through the lesson or else through the run. */
#pragma once

#include "app/window.h"

#define CS_TYPE_TUTOR (cs_tutor_get_type ())
G_DECLARE_FINAL_TYPE (CsTutor, cs_tutor, CS, TUTOR, GObject)

void cs_lessons_install (CsWindow *window);
