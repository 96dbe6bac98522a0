/* A lesson, as read from its XML file. docs/teaching.md describes the format. Its text is
 * translated on reading, and it never changes afterwards. */
#pragma once

#include <glib.h>

#define CS_LESSON_MAX_CHOICES 3

/* Settings, from name to text, that say what is on screen: see study/lesson/stage.h. */
typedef GHashTable CsSetup;

/* A quantity that the engine computes, and what the lesson's words claim of it. Each bound is
 * nullable, and is a number or the name of another value. */
typedef struct {
  char *name;
  char *measure;
  char *argument; /* nullable */
  CsSetup *setup; /* nullable: it is measured here, and not on what is shown */
  int n_repeats;  /* above 1, it is a mean over so many seeds */
  char *is;
  char *within;
  char *above;
  char *below;
} CsLessonValue;

/* What is shown and said, either before a question is answered or after. */
typedef struct {
  CsSetup *setup;
  GString *text;  /* paragraphs, in which {name} is a value and *stars* stress a term */
  GArray *values; /* of CsLessonValue */
  char *readout;  /* nullable: text whose values follow the window */
  char *slider_label;
  char *slider_setting; /* nullable: the one that a slider changes */
  GArray *slider_stops; /* of double */
} CsLessonPart;

typedef struct {
  char *title;
  CsLessonPart *opening;
  char *question; /* NULL, like `answer`, when the step asks nothing */
  GPtrArray *choices;
  int right;
  CsLessonPart *answer;
} CsLessonStep;

typedef struct {
  char *name; /* its file's, without the number and the extension */
  char *title;
  char *summary;
  GPtrArray *steps; /* of CsLessonStep */
} CsLesson;

/* Fails with CS_ERROR_INPUT, naming the file and the line. */
CsLesson *cs_lesson_parse (const char *filename, GBytes *contents, GError **error);
void cs_lesson_unref (CsLesson *lesson);

/* The lessons in a resource folder, whose path ends with a slash, in order of their files' names.
 */
GPtrArray *cs_lessons_load (const char *folder, GError **error);

/* Caller unrefs. */
CsSetup *cs_setup_copy (CsSetup *setup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLesson, cs_lesson_unref)
