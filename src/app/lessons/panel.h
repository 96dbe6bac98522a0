/* The words and controls of a lesson's step. Its buttons activate the window's lesson actions, and
 * it emits "moved" (double value) for its slider. */
#pragma once

#include "app/task.h"
#include "study/lesson/lesson.h"

#include <adwaita.h>

#define CS_TYPE_LESSON_PANEL (cs_lesson_panel_get_type ())
G_DECLARE_FINAL_TYPE (CsLessonPanel, cs_lesson_panel, CS, LESSON_PANEL, AdwBin)

typedef struct {
  CsLesson *lesson;
  int step;
  gboolean answered;
  int choice; /* -1 when the answer was shown without one */
} CsLessonPlace;

static inline const CsLessonStep *
cs_lesson_place_step (CsLessonPlace place)
{
  return place.lesson->steps->pdata[place.step];
}

static inline const CsLessonPart *
cs_lesson_place_part (CsLessonPlace place)
{
  return place.answered ? cs_lesson_place_step (place)->answer
                        : cs_lesson_place_step (place)->opening;
}

/* Shows the progress of `task`, and takes a reference to it. */
CsLessonPanel *cs_lesson_panel_new (CsTask *task);

/* Shows the headings at once. The rest waits for cs_lesson_panel_set_text(). */
void cs_lesson_panel_begin (CsLessonPanel *self, CsLessonPlace place);
/* Both take a lesson's text with its values filled in. */
void cs_lesson_panel_set_text (CsLessonPanel *self, const char *text);
void cs_lesson_panel_set_readout (CsLessonPanel *self, const char *text);
void cs_lesson_panel_set_slider (CsLessonPanel *self, double value);
