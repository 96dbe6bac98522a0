/* What becomes of each column of a table, by the user's choice or by a guess. */
#pragma once

#include "base/job.h"
#include "data/import.h"
#include "data/table.h"

/* Why a column has its role. */
typedef enum {
  CS_REASON_NONE,
  CS_REASON_CHOSEN,
  CS_REASON_EMPTY,
  CS_REASON_ROW_NAMES,
  CS_REASON_IDENTIFIER,
  CS_REASON_FREE_TEXT,
  CS_REASON_MANY_NUMBERS,
  CS_REASON_SHARE,
  CS_REASON_COUNT_TABLE,
} CsReason;

typedef struct {
  CsRole role; /* never CS_ROLE_GUESS */
  CsReason reason;
  gboolean like_counts; /* by its name and values, though it is not read as such */
  char mark;            /* the decimal mark of its numbers */
  gboolean mark_in_doubt;
  CsCuts cuts;
} CsPlan;

/* One plan for each column. Caller frees. */
CsPlan *cs_plans_make (const CsTable *table, const CsImport *import, CsJob *job, GError **error);

/* Sets `*weights` to the cases of each row, or to NULL where no column counts them. Caller frees.
 */
gboolean cs_plans_read_weights (const CsTable *table, const CsPlan *plans, guint32 **weights,
                                GError **error);
