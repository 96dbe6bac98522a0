/* What lies on the lab's bench: a joint table over a few variables, from a preset or from data. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "model/network.h"
#include "model/plant.h"

#define CS_LAB_MIN_VARIABLES 3
#define CS_LAB_MAX_VARIABLES 6
#define CS_LAB_MAX_CELLS 4096
#define CS_LAB_MAX_ROWS 1000000
/* Infinite data is this many cases in exact proportion: rounding them is far below any test. */
#define CS_LAB_EXACT_CASES 1000000000

typedef struct {
  const char *name;
  const char *title;   /* marked with N_() */
  const char *summary; /* marked with N_() */
  CsPlant plant;
  CsDomain *(*name_variables) (void); /* NULL gives x1, x2, ... and lets their number change */
} CsLabPreset;

/* Ends with a NULL name. */
const CsLabPreset *cs_lab_presets (void);
/* Fails with CS_ERROR_USAGE. */
const CsLabPreset *cs_lab_preset_find (const char *name, GError **error);

/* Read the fields freely, and change them by the functions below. */
typedef struct {
  const CsLabPreset *preset; /* NULL when the table counts real cases */
  CsPlant plant;             /* what the preset's settings now say */
  CsDomain *domain;
  CsFactor *weights; /* over all the variables: counts, or proportional to probabilities */
  gboolean edited;   /* by hand, so that neither `plant` nor the data gives the table */
  int n_rows;        /* of the sample drawn from a preset's table; 0 for infinite data */
  guint64 seed;
} CsLab;

CsLab *cs_lab_new (const CsLabPreset *preset);
/* Counts `vars` in one sweep. Fails with CS_ERROR_USAGE unless there are 3 to 6 different ones, and
 * with CS_ERROR_LIMIT. */
CsLab *cs_lab_new_from_data (CsDataset *dataset, const int *vars, int n_vars, CsJob *job,
                             GError **error);
CsLab *cs_lab_copy (const CsLab *lab);
void cs_lab_free (CsLab *lab);

/* Sets size, q, inner-q, marginal-1 to marginal-6, rows or seed of a preset's lab. All but the last
 * two replace any edits. Fails with CS_ERROR_USAGE. */
gboolean cs_lab_set (CsLab *lab, const char *name, double value, GError **error);
/* The same with `value` as text. */
gboolean cs_lab_parse (CsLab *lab, const char *name, const char *value, GError **error);

/* A number in the C locale, a fraction such as 1/8 or a percentage; NAN for anything else. */
double cs_lab_read_number (const char *text);

/* Replaces all the weights. Fails with CS_ERROR_USAGE if one is negative, if all are zero, or if
 * counts are not whole or too many. */
gboolean cs_lab_set_weights (CsLab *lab, const double *weights, GError **error);
/* Moves one cell as near to `probability` as can be. With `keep_margins` the others move so that
 * every smaller table stays as it is; without, they all shrink or grow in proportion. */
void cs_lab_move_cell (CsLab *lab, gsize cell, double probability, gboolean keep_margins);

/* The sum of the weights. */
double cs_lab_total (const CsLab *lab);
/* The weights as probabilities. Caller frees. */
CsFactor *cs_lab_joint (const CsLab *lab);
/* The state of variable `var` in `cell`. */
int cs_lab_cell_state (const CsLab *lab, gsize cell, int var);
/* "Coin 1 = heads, Coin 2 = tails, Bell = silent". Caller frees. */
char *cs_lab_name_cell (const CsLab *lab, gsize cell);

static inline gboolean
cs_lab_is_exact (const CsLab *lab)
{
  return lab->preset && lab->n_rows == 0;
}

/* The cases that tests and searches see: the counts, the sample, or infinite data. Fails only with
 * CS_ERROR_STOPPED. */
CsDataset *cs_lab_cases (const CsLab *lab, CsJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLab, cs_lab_free)
