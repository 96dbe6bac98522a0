/* Cutting a column of numbers into ranges. */
#pragma once

#include "data/profile.h"

typedef struct {
  double number;
  guint64 n_cases;
} CsTally;

/* The distinct numbers of a column in ascending order, as an array of CsTally. `weights` is
 * nullable. */
GArray *cs_bins_tally (const CsColumn *column, const CsProfile *profile, const guint32 *weights,
                       gsize n_rows);

/* `array` is such a tally. Ties can leave fewer than `n_bins`. Each cut is the shortest decimal
 * that splits almost the same way. */
CsCuts cs_bins_by_frequency (const GArray *array, int n_bins);
CsCuts cs_bins_by_width (double least, double greatest, int n_bins);

int cs_bins_find (const CsCuts *cuts, double number);
/* "<2", "2..5" or ">=5", in every locale. Caller frees. */
char *cs_bins_name (const CsCuts *cuts, int bin);
/* The shortest decimal above `low` and at most `high`. */
double cs_bins_round (double low, double high);
