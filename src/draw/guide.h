/* Which graph a run's layout follows, and when its nodes may keep their places. */
#pragma once

#include "learn/run.h"

/* The run's latest graph, or no edges at all while it is too dense to have a shape. Caller frees.
 */
CsGraph *cs_guide_from_run (const CsRun *run);
/* The control's moral graph over `domain`. NULL unless it has nearly all the variables. */
CsGraph *cs_guide_from_control (const CsNetwork *control, const CsDomain *domain);

/* Whether places made for `guide` will do for `graph`: most of its edges were foreseen, and none
 * ends at a node that was set aside as isolated. */
gboolean cs_guide_serves (const CsGraph *guide, const CsGraph *graph);
