/* What marks a count table, and what programs add to one: shares and rows of totals. */
#pragma once

#include "data/table.h"

typedef enum {
  CS_NOT_COUNTS,
  CS_MAYBE_COUNTS, /* also the name of a measurement, such as a weight */
  CS_LIKELY_COUNTS,
  CS_SURELY_COUNTS,
} CsCountName;

CsCountName cs_column_judge_name (const CsColumn *column);
/* Whether it is named like Percent or Cumulative Frequency. */
gboolean cs_column_is_share (const CsColumn *column);
/* Whether a text is a word such as Total. */
gboolean cs_text_is_total (const char *text);

/* Removes the rows of totals and subtotals from a count table that is not yet shared, but only if
 * each is exactly the sum of the rows that it stands for. Returns how many there were. */
int cs_table_drop_margins (CsTable *table);
