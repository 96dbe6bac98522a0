/* What the runs over one dataset are measured against: a control, a finished run, or nothing. It
 * works things out when they are first needed and keeps them, so only one thread at a time may use
 * it. Getters return what it owns. */
#pragma once

#include "learn/run.h"
#include "model/reference.h"
#include "study/shared-counter.h"

typedef struct _CsYardstick CsYardstick;

/* Takes references. Quick. `control` and `rival` are nullable, and a rival comes first. */
CsYardstick *cs_yardstick_new (CsSharedCounter *counter, CsNetwork *control, CsRun *rival);
CsYardstick *cs_yardstick_ref (CsYardstick *yardstick);
void cs_yardstick_unref (CsYardstick *yardstick);

const CsRun *cs_yardstick_get_rival (const CsYardstick *yardstick);
/* Of the control, or of the rival's final network. NULL when there is neither, or when `error` says
 * why the rival cannot be fitted. */
CsReference *cs_yardstick_get_reference (CsYardstick *yardstick, CsJob *job, GError **error);
/* The counter to fit runs with. Its variables also have the control's states that the data never
 * shows, so that a rare state does not make the cross entropy infinite. */
const CsCounter *cs_yardstick_get_counter (CsYardstick *yardstick);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsYardstick, cs_yardstick_unref)
