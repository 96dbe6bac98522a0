/* A run at one position, set beside a control or another run. Either side may be absent. */
#pragma once

#include "draw/comparison.h"
#include "model/mixture.h"
#include "model/query.h"
#include "study/assessment.h"
#include "study/yardstick.h"

typedef struct {
  CsNetwork *network;       /* NULL if the side is absent, or `problem` says why */
  char *problem;            /* nullable */
  gboolean conditional;     /* the network passes cs_network_is_conditional() */
  CsComponents *components; /* if it is a mixture */
  CsGraph *graph;           /* over the findings' domain; NULL if the side is absent */
} CsContender;

typedef struct {
  int position;
  gboolean of_runs; /* the other side is a run */
  CsDomain *domain; /* the run's variables, then those that only the other side has */
  CsContender learned;
  CsContender other;
  CsGraph *guide;           /* the links of both as they finally stand, for a steady layout */
  CsAssessment *assessment; /* NULL unless both sides are there, and share a variable */
} CsFindings;

/* Slow. `run` is nullable. Fails only with CS_ERROR_STOPPED. */
CsFindings *cs_findings_new (CsYardstick *yardstick, const CsRun *run, int position, CsJob *job,
                             GError **error);
void cs_findings_free (CsFindings *findings);

/* The sides that are there, or the learned one if neither is. */
CsSide cs_findings_sides (const CsFindings *findings);
/* "Learned" or "Control", translated. */
const char *cs_findings_name (const CsFindings *findings, CsSide side);
/* Translated, and the caller's to free: a heading for one side or both, and sentences on how the
 * two compare or why they cannot. */
char *cs_findings_title (const CsFindings *findings, CsSide side);
char *cs_findings_verdict (const CsFindings *findings);

/* The graph of one side or both, with the differences and the control's hidden groups marked. */
CsScene *cs_findings_scene (const CsFindings *findings, CsSide side);

/* Adds to `evidence` a state for all but one member of a hidden group, if possible one that was
 * missed, and returns that last member; or -1 if there is no group. */
int cs_findings_probe_group (const CsFindings *findings, CsEvidence *evidence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFindings, cs_findings_free)
