/* The quantities that a lesson may speak of. docs/teaching.md lists them. */
#pragma once

#include "study/lesson/stage.h"

typedef struct {
  double number;   /* NAN for words, and where the stage has no such thing */
  char *text;      /* as it is shown */
  const char *key; /* nullable: an untranslated word for `text` */
} CsReading;

void cs_reading_free (CsReading *reading);

/* Measures `value` on `stage`, or under its own setup if it has one. Fails on an unknown measure
 * or a wrong argument, and as cs_stage_new() does. */
CsReading *cs_reading_new (const CsLessonValue *value, const CsStage *stage, CsJob *job,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsReading, cs_reading_free)
