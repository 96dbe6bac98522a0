/* Everything that can be said of a learned network against its control, or against another run. */
#pragma once

#include "model/cross-entropy.h"
#include "study/link-label.h"

/* It owns what it points to. */
typedef struct {
  CsDomain *domain; /* the learned variables, which every edge here refers to */
  gboolean of_runs; /* the control is only another run, so there are no labels or groups */
  CsComparison *comparison;
  CsGraph *other;       /* the control's own graph, before it was moralised */
  gboolean i_map_known; /* FALSE where the learned side has variables that are summed out */
  CsComplexity learned;
  CsComplexity control;
  CsCrossEntropy cross_entropy; /* its value is NAN where a notice says why there is none */
  GArray *labels;               /* of CsLinkLabel */
  int n_groups;                 /* hidden groups in the control, or -1 if it is too wide to tell */
  int n_groups_found;
  GArray *groups;     /* of CsNodes: those whose members are all among the learned variables */
  GPtrArray *notices; /* of translated sentences; NULL-terminated */
} CsAssessment;

/* Both compare equivalence classes when the two networks are directed, unless `moral` is set, and
 * otherwise moral graphs. Both fail with CS_ERROR_INPUT when no variable is shared, and with
 * CS_ERROR_STOPPED. `counter` is as for cs_run_network_at(). */
CsAssessment *cs_assess_network (CsReference *reference, CsNetwork *network, gboolean moral,
                                 CsJob *job, GError **error);
CsAssessment *cs_assess_run (CsReference *reference, const CsRun *run, int position,
                             const CsCounter *counter, gboolean moral, CsJob *job, GError **error);
/* For a caller that has what cs_run_network_at() gave: `fitted`, or NULL and `problem`. If there is
 * a finished `rival`, `reference` is of its final network. */
CsAssessment *cs_assess_fitted (CsReference *reference, const CsRun *rival, const CsRun *run,
                                int position, CsNetwork *fitted, const GError *problem, CsJob *job,
                                GError **error);
void cs_assessment_free (CsAssessment *assessment);

typedef struct {
  int position;
  CsCrossEntropy cross_entropy;
} CsTracePoint;

/* The cross entropy along a finished run, as an array of CsTracePoint that the caller owns: at
 * every position, or at evenly spaced ones where that would be slow. Positions that have no figure
 * are left out. Fails only with CS_ERROR_STOPPED. */
GArray *cs_trace_cross_entropy (CsReference *reference, const CsRun *run, const CsCounter *counter,
                                CsJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAssessment, cs_assessment_free)
