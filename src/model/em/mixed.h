/* EM for the tables and weights of a mixture whose structures are given. The last variable of the
 * cases is its selector. A step costs one propagation for each row and component. Both functions
 * fail as cs_junction_tree_new() does, and with CS_ERROR_STOPPED. */
#pragma once

#include "model/em/cases.h"
#include "model/mixture.h"

/* Improves `components`, whose tables hold no zero, in place, by up to `max_steps` steps. */
gboolean cs_components_em (CsComponents *components, const CsCases *cases, int max_steps,
                           CsJob *job, GError **error);

/* Writes to `rows` the most probable completion of each distinct row, the selector included. */
gboolean cs_components_fill (const CsComponents *components, const CsCases *cases, CsDataset *rows,
                             CsJob *job, GError **error);
