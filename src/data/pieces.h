/* The rows of a table as several threads read them: in pieces, each coded by the dictionaries of
 * the thread that read it. */
#pragma once

#include "base/job.h"
#include "data/table.h"

typedef struct {
  int worker;
  guint32 n_rows;
  guint32 n_lines;
  guint32 *n_texts; /* of each column's dictionary once the piece was read; fixes the code width */
  guint8 **codes;   /* for each column */
  GError *error;
  guint32 error_line; /* from 1 within the piece, or 0 */
} CsPiece;

/* Joins `pieces`, which are in the file's order, into a table without names. Only now are the
 * texts unquoted and tidied, once for each distinct one. `fields[worker]` (nullable) is that
 * worker's dictionary for each column; they are cleared. Returns NULL if the job is stopped. */
CsTable *cs_pieces_join (const GPtrArray *pieces, CsDictionary *const *fields, int n_workers,
                         int n_columns, CsJob *job, GError **error);
