/* What a finished run may have missed, and what to try next. */
#pragma once

#include "learn/run.h"

/* It owns its translated sentences. */
typedef struct {
  char *offer;    /* nullable: why another search is worth making */
  int depth;      /* of the lookahead search to offer, or 0 */
  int scan_order; /* of the scan to offer, or 0 */
  char *findings; /* nullable: what was checked and gave no cause for another search */
} CsAdvice;

/* Compares the run with `control` (nullable), and with a scan if one would be quick. `counter` is
 * over the run's dataset. */
CsAdvice *cs_advise (const CsRun *run, CsCounter *counter, const CsNetwork *control, CsJob *job);
void cs_advice_free (CsAdvice *advice);

/* The least lookahead depth that finds larger hidden groups than `settings` do. */
int cs_next_depth (const CsSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAdvice, cs_advice_free)
