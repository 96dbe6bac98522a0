/* One question, put to both networks of some findings. */
#pragma once

#include "study/findings.h"

typedef struct {
  const char *name;       /* static and translated: "Learned", "Control" */
  CsNetwork *network;     /* nullable */
  CsPosterior *posterior; /* NULL if the side is absent, or `problem` says why */
  char *problem;          /* nullable */
} CsSideAnswer;

/* It owns what it points to. */
typedef struct {
  CsEvidence *evidence;
  CsSideAnswer sides[2]; /* the learned one, then the other */
} CsAnswers;

/* Copies what it needs. Quick: the posteriors come from cs_answers_compute(), which is slow. */
CsAnswers *cs_answers_new (const CsFindings *findings, CsEvidence *evidence);
void cs_answers_compute (CsAnswers *answers, CsJob *job);
CsAnswers *cs_answers_ref (CsAnswers *answers);
void cs_answers_unref (CsAnswers *answers);

/* The graphs of `findings`, overlaid, with each variable as a bar chart of what the sides say. */
CsScene *cs_answers_scene (const CsAnswers *answers, const CsFindings *findings);
/* Why a side has no answer, as translated sentences; or NULL. Caller frees. */
char *cs_answers_problem (const CsAnswers *answers);

/* The name of the variable on which the sides differ most, which the answers own; or NULL. */
const char *cs_answers_most_telling (const CsAnswers *answers);
/* Translated sentences on the variable `name` (nullable) and on the evidence. Caller frees. */
char *cs_answers_verdict (const CsAnswers *answers, const char *name);
/* What each side says of that variable, state by state. NULL if neither has an answer. */
CsPicture *cs_answers_picture (const CsAnswers *answers, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAnswers, cs_answers_unref)
