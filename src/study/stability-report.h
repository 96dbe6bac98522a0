/* How sure a run's links and cliques are, as words and tables. The caller owns every result. */
#pragma once

#include "learn/bootstrap.h"
#include "study/sheet.h"

#define CS_DEFAULT_RESAMPLES 200
#define CS_MAX_RESAMPLES 100000

/* A link or a clique. */
typedef struct {
  CsNodes members; /* the ends of a link are in its commoner direction */
  double frequency;
  gboolean learned; /* the run has it too */
} CsRecurrence;

/* It never changes once made. */
typedef struct {
  CsRun *run;
  CsGraph *graph; /* the run's, over the observed variables */
  CsStability *stability;
  int n_asked;
  guint64 seed;
  /* Of CsRecurrence, most frequent first. The links include the run's that never recur. */
  GArray *links;
  GArray *cliques;
} CsStabilityReport;

/* Learns from resamples with the settings and knowledge of the finished `run`. When `job` is
 * stopped it reports on those that had finished, or fails with CS_ERROR_STOPPED if none had. */
CsStabilityReport *cs_stability_report_new (CsRun *run, int n_resamples, guint64 seed, CsJob *job,
                                            GError **error);
/* The same from a bootstrap that was made before. Takes `stability`. */
CsStabilityReport *cs_stability_report_take (CsRun *run, CsStability *stability, int n_asked,
                                             guint64 seed);
CsStabilityReport *cs_stability_report_ref (CsStabilityReport *report);
void cs_stability_report_unref (CsStabilityReport *report);

/* How often a link is an arc that starts at its member `from`, 0 or 1. */
double cs_stability_arc_share (const CsStabilityReport *report, const CsRecurrence *link, int from);

/* About how many seconds that would take. */
double cs_stability_estimate (const CsRun *run, int n_resamples);

/* Sentences on how many of the run's links recur in at least `threshold` of the resamples. */
char *cs_stability_describe (const CsStabilityReport *report, double threshold);
/* Both list what recurs in at least `threshold` of the resamples. The run's own links are always
 * listed. */
CsSheet *cs_stability_link_sheet (const CsStabilityReport *report, double threshold);
CsSheet *cs_stability_clique_sheet (const CsStabilityReport *report, double threshold);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStabilityReport, cs_stability_report_unref)
