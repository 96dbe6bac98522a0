/* Filling the gaps of a table from what a finished run has learned. */
#pragma once

#include "learn/run.h"
#include "model/em/refit.h"

/* Whether completing would add anything: a missing value, a hidden variable or each case's tree. */
gboolean cs_run_has_gaps (const CsRun *run);

/* Completes the run's data under its network. Fails with CS_ERROR_LIMIT or CS_ERROR_STOPPED. */
CsCompletion *cs_run_complete (const CsRun *run, CsJob *job, GError **error);

/* Translated sentences on what was filled in. Caller frees. */
char *cs_describe_completion (const CsCompletion *completion);
