/* How sure a run's links and cliques are, as words, tables and JSON. The caller owns every
 * result. */
#pragma once

#include "learn/bootstrap.h"
#include "study/sheet.h"

#include <json-glib/json-glib.h>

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
CsStabilityReport *cs_stability_report_ref (CsStabilityReport *report);
void cs_stability_report_unref (CsStabilityReport *report);

/* About how many seconds that would take. */
double cs_stability_estimate (const CsRun *run, int n_resamples);

/* Sentences on how many of the run's links recur in at least `threshold` of the resamples. */
char *cs_stability_describe (const CsStabilityReport *report, double threshold);
/* Both list what recurs in at least `threshold` of the resamples. The run's own links are always
 * listed. */
CsSheet *cs_stability_link_sheet (const CsStabilityReport *report, double threshold);
CsSheet *cs_stability_clique_sheet (const CsStabilityReport *report, double threshold);

/* Every link, and then every clique. */
gboolean cs_stability_write_csv (const CsStabilityReport *report, const char *path, GError **error);
/* Adds members to the object that `builder` is in. */
void cs_stability_to_json (const CsStabilityReport *report, JsonBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStabilityReport, cs_stability_report_unref)
