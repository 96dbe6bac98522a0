/* The cross entropy Σ P·ln (P/Q) of a learned network Q to a control P (the Kullback-Leibler
 * divergence). Variables and states are matched by name; hidden and unmatched variables are summed
 * out. It is computed on cliques, and estimated from a sample only where they are too large. */
#pragma once

#include "model/reference.h"

typedef struct {
  double value; /* in nats; INFINITY when Q rules out a case that P allows */
  gboolean estimated;
  double error; /* the standard error of an estimate, and otherwise 0 */
} CsCrossEntropy;

/* Fails with CS_ERROR_INPUT when no variable is shared, with CS_ERROR_LIMIT when not even an
 * estimate can be made, and with CS_ERROR_STOPPED. */
gboolean cs_reference_cross_entropy (CsReference *reference, CsNetwork *learned, CsJob *job,
                                     CsCrossEntropy *result, GError **error);
