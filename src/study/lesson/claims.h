/* A lesson's words against the engine: the values that it shows, and what it claims of them. */
#pragma once

#include "study/lesson/stage.h"

/* `text` with each {name} of `values` replaced by its reading. Caller frees. */
char *cs_lesson_fill (const char *text, const GArray *values, const CsStage *stage, CsJob *job,
                      GError **error);

/* It owns what it points to. */
typedef struct {
  char *text;        /* both filled in */
  char *readout;     /* nullable */
  GPtrArray *faults; /* a translated sentence for each untrue claim and each unknown {name} */
} CsLessonProof;

/* Measures every value of `part` on `stage`. Fails as cs_reading_new() does. */
CsLessonProof *cs_lesson_proof_new (const CsLessonPart *part, const CsStage *stage, CsJob *job,
                                    GError **error);
void cs_lesson_proof_free (CsLessonProof *proof);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLessonProof, cs_lesson_proof_free)
