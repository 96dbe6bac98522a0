/* The plots of a comparison. The caller owns each result. */
#pragma once

#include "draw/picture.h"
#include "learn/validation.h"
#include "study/assessment.h"

/* `trace` is from cs_trace_cross_entropy(), and `position` is marked. The `part` of a hit is an
 * index into the trace. NULL if no figure is finite. */
CsPicture *cs_cross_entropy_picture (const GArray *trace, int position);

/* How much better than no links each of `n` validations predicts, fold by fold. */
CsPicture *cs_validations_picture (const CsValidation *const *validations,
                                   const char *const *titles, int n);
