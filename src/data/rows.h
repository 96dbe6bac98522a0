/* Reads the rows of a text on all of a job's threads. */
#pragma once

#include "data/dialect.h"
#include "data/input.h"

/* `input` stands at the first row of data, below `n_lines_above` lines. The table has the names
 * and the reading of `dialect`, as they are. */
CsTable *cs_rows_read (CsInput *input, const CsDialect *dialect, guint64 n_lines_above, CsJob *job,
                       GError **error);
