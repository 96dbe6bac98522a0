/* What a lesson puts on screen: the lab, or a study with a run at some pass. docs/teaching.md lists
 * the settings. */
#pragma once

#include "learn/lab/lab.h"
#include "study/lesson/lesson.h"
#include "study/study.h"

/* It owns what it points to. */
typedef struct {
  CsLab *lab; /* either this or `study` */
  CsStudy *study;
  CsRun *run; /* nullable */
  int position;
  CsNodes selection;
  CsPass *trial; /* nullable */
} CsStage;

static inline gboolean
cs_setup_is_for_lab (CsSetup *setup)
{
  return g_hash_table_contains (setup, "lab") && !g_hash_table_contains (setup, "page");
}

/* Makes the data and runs the search. Fails on a setting that is unknown or wrong, and with
 * CS_ERROR_STOPPED. */
CsStage *cs_stage_new (CsSetup *setup, CsJob *job, GError **error);
void cs_stage_free (CsStage *stage);

/* The variables of `domain` in a list such as "Rain,Grass"; "#2" is the second, whatever its name.
 * Fails by returning FALSE. Caller clears `nodes` either way. */
gboolean cs_stage_find_variables (const CsDomain *domain, const char *list, CsNodes *nodes,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStage, cs_stage_free)
