/* From the lab to the search. */
#pragma once

#include "learn/lab/lab.h"
#include "study/study.h"

#define CS_LAB_MAX_EMBEDDING 1000

/* A study of the lab's cases, with its table as the control, set to search at depth 1. If
 * `n_variables` is not 0 the table is embedded in a random control of that many, which is sampled
 * in its place. Infinite data of a control fails with CS_ERROR_LIMIT past 65,536 combinations.
 * Also fails with CS_ERROR_USAGE and CS_ERROR_STOPPED. */
CsStudy *cs_lab_study_new (const CsLab *lab, int n_variables, CsJob *job, GError **error);

/* `n_rows` cases of `control`, or infinite data for 0. Fails as above. */
CsDataset *cs_control_cases (CsNetwork *control, gsize n_rows, guint64 seed, CsJob *job,
                             GError **error);
