/* An assessment in plain, translated words. The text is never markup. The caller owns each result.
 */
#pragma once

#include "learn/describe.h"
#include "study/assessment.h"

/* "10 variables · 12 links". Quick. */
char *cs_control_describe (const CsNetwork *control);

/* One or two sentences on how near the graph is. */
char *cs_assessment_verdict (const CsAssessment *assessment);
/* The measures, as an array of CsStatistic. */
GArray *cs_assessment_figures (const CsAssessment *assessment);

typedef struct {
  CsEdge edge;
  char *name;       /* "a–b" */
  const char *kind; /* "Missing", "Redundant"... */
  char *reason;     /* nullable */
} CsDifference;

/* The missing, extra and misdirected edges in that order, as an array of CsDifference. */
GArray *cs_assessment_differences (const CsAssessment *assessment);
