/* A counter that is built by the first worker to need it, and then shared by all. */
#pragma once

#include "count/counter.h"

typedef struct _CsSharedCounter CsSharedCounter;

/* Takes a reference to `dataset` and counts nothing yet. */
CsSharedCounter *cs_shared_counter_new (CsDataset *dataset);
CsSharedCounter *cs_shared_counter_ref (CsSharedCounter *shared);
void cs_shared_counter_unref (CsSharedCounter *shared);

/* May take a sweep over the data, so it is for workers. `shared` owns the result. */
CsCounter *cs_shared_counter_get (CsSharedCounter *shared);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSharedCounter, cs_shared_counter_unref)
