/* The counts behind a pass. */
#pragma once

#include "draw/picture.h"
#include "learn/run.h"

/* The table of the pass at `index`, against what the graph without its edges expects. NULL when no
 * single table of modest size decides the pass. `counter` is over the run's dataset. */
CsPicture *cs_evidence_picture (const CsCounter *counter, const CsRun *run, int index);
