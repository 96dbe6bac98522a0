/* Studies of cases that are drawn from their control. */
#pragma once

#include "study/study.h"

/* A new study of `n_rows` cases from `control`. Slow; fails as cs_network_sample() does. */
CsStudy *cs_study_new_sample (CsNetwork *control, gsize n_rows, guint64 seed, CsJob *job,
                              GError **error);

/* A copy of `study`, which has a control, with other cases and no runs. With `same_variables` it
 * keeps only the control's variables that its data had, if there are any. */
CsStudy *cs_study_resample (const CsStudy *study, gsize n_rows, guint64 seed,
                            gboolean same_variables, CsJob *job, GError **error);

/* The seed of a fresh sample. It follows from the cases that the study has, so the same steps give
 * the same samples, and a study that is opened again does not draw its own cases twice. */
guint64 cs_study_next_seed (const CsStudy *study);
