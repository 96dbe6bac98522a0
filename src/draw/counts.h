/* A table of observed counts against the counts that a model expects. */
#pragma once

#include "data/domain.h"
#include "draw/picture.h"

/* Each cell is a bar for what was observed with a tick at what was expected. Both tables are over
 * `vars`, the last varying fastest. Of a large table it shows the cells that differ most. Copies
 * what it needs. The `item` of a hit is the cell. */
CsPicture *cs_counts_picture (const CsDomain *domain, const int *vars, int n_vars,
                              const double *observed, const double *expected);
