/* Carries out the plans for a table's columns. */
#pragma once

#include "data/plan.h"

/* The missing values of the columns in use, in cases, before any row is left out. */
typedef struct {
  guint64 n_values;
  guint64 n_cases; /* with one or more */
  int n_variables;
} CsGaps;

/* States are in natural order, with the missing one last, and only those that occur. The dataset
 * may keep a reference to `table`. */
CsDataset *cs_variables_make (CsTable *table, const CsImport *import, const CsPlan *plans,
                              CsGaps *gaps, CsJob *job, GError **error);

static inline gboolean
cs_plan_makes_variable (const CsPlan *plan)
{
  return plan->role == CS_ROLE_STATES || plan->role == CS_ROLE_BINS;
}
