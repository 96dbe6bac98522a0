/* A control network made ready for many comparisons. It remembers what it has worked out, so only
 * one thread at a time may use it. Getters return what it owns. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "model/marginals.h"

typedef struct _CsReference CsReference;

/* Takes a reference to `control`. Quick: the work is done when it is first needed. */
CsReference *cs_reference_new (CsNetwork *control);
void cs_reference_unref (CsReference *reference);

CsNetwork *cs_reference_get_control (const CsReference *reference);
CsMarginals *cs_reference_get_marginals (const CsReference *reference);

/* As cs_network_hidden_groups(), and NULL where that fails. */
const GArray *cs_reference_get_groups (CsReference *reference, CsJob *job);
/* One fixed sample of the control, for estimates. Fails as cs_network_sample() does. */
CsDataset *cs_reference_get_sample (CsReference *reference, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsReference, cs_reference_unref)
