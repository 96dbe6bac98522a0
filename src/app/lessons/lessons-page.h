/* The Lessons page: the list of lessons, and the lab.
 *
 * Actions, under "win.": lesson-list, lab and open-in-lab. */
#pragma once

#include "app/lab/lab-view.h"
#include "app/window.h"

#define CS_TYPE_LESSONS_PAGE (cs_lessons_page_get_type ())
G_DECLARE_FINAL_TYPE (CsLessonsPage, cs_lessons_page, CS, LESSONS_PAGE, AdwBin)

GtkWidget *cs_lessons_page_new (CsSession *session);

/* The window's lab, which is built if need be. */
CsLabView *cs_window_get_lab (CsWindow *window);

/* The bundled lessons, as an array of CsLesson that lasts as long as the program. */
const GPtrArray *cs_bundled_lessons (void);

void cs_lab_install (CsWindow *window);
