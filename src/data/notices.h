/* Translated sentences on the guesses that were made. The caller frees what these return. */
#pragma once

#include "data/variables.h"

GStrv cs_notices_make (const CsTable *table, const CsImport *import, const CsPlan *plans,
                       const CsDataset *dataset, const CsGaps *gaps);
/* NULL when no value is missing. */
char *cs_notice_on_gaps (const CsImport *import, const CsDataset *dataset, const CsGaps *gaps);

/* Why a column has its role, in a few words; NULL when there is nothing to say. Static. */
const char *cs_reason_describe (CsReason reason);
/* Whether two states differ only in letter case. `a` and `b` are set to the first such pair. */
gboolean cs_variable_find_case_twins (const CsVariable *variable, int *a, int *b);
