/* Ready-made experiments: those of Xiang, Wong and Cercone's section 8, and their question on K2.
 */
#pragma once

#include "study/experiment.h"

typedef enum {
  CS_TREND_HOLDS, /* in at least four trials of five */
  CS_TREND_MIXED,
  CS_TREND_FAILS, /* in fewer than half */
} CsTrend;

/* A statement, tried once for each control and seed. The strings are static. */
typedef struct {
  const char *name;
  const char *claim; /* translated */
  int n_true;
  int n_tied; /* the runs that it sets against each other came out the same */
  int n_tried;
  CsTrend trend;
} CsFinding;

typedef struct {
  CsMeasure measure;
  const double *values; /* one for each row; NAN where the paper gives none */
} CsPublished;

typedef struct _CsClaim CsClaim;

struct _CsPreset {
  const char *name;
  const char *title; /* these three are marked with N_() */
  const char *summary;
  const char *caveat; /* nullable: how it differs from the paper's experiment */
  CsGrid grid;
  guint measures; /* to show: a bit for each CsMeasure */
  CsMeasure plotted;
  const char *const *control_labels; /* nullable */
  CsPublished published[5];          /* ends with NULL values */
  const CsClaim *claims;             /* private */
};

/* Ends with a NULL name. */
const CsPreset *cs_presets (void);
/* NULL when there is none. */
const CsPreset *cs_preset_find (const char *name);

/* `n_repeats` 0 means the preset's own number. Fails as cs_experiment_new() does. */
CsExperiment *cs_preset_plan (const CsPreset *preset, int n_repeats, guint64 seed, GError **error);

/* The paper's figure for a row, or NAN. */
double cs_experiment_published (const CsExperiment *experiment, int row, CsMeasure measure);
/* An array of CsFinding that the caller owns, from the trials whose runs have all finished. Empty
 * for an experiment that is not a preset. */
GArray *cs_experiment_findings (const CsExperiment *experiment);
