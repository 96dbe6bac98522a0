#include "data/bins.h"

#include "data/text.h"

#include <math.h>

/* The share of a bin that may be given up for a rounder cut. */
#define ROUNDING_SHARE 0.01
#define DIGIT_BITS 8
#define N_DIGITS (1 << DIGIT_BITS)

/* One digit of an integer that is ordered as the tally's number is. */
static guint
digit_of (const CsTally *tally, int shift)
{
  guint64 bits;

  memcpy (&bits, &tally->number, sizeof bits);
  return (bits >> 63 ? ~bits : bits | (guint64) 1 << 63) >> shift & (N_DIGITS - 1);
}

/* A radix sort, since a column of measurements may have millions of different numbers. */
static void
sort_tallies (CsTally *tallies, guint32 n)
{
  g_autofree CsTally *spare = g_new (CsTally, n + 1);
  CsTally *from = tallies;
  CsTally *to = spare;

  for (int shift = 0; shift < 64 && n > 1; shift += DIGIT_BITS) {
    guint32 starts[N_DIGITS + 1] = { 0 };

    for (guint32 i = 0; i < n; i++)
      starts[digit_of (&from[i], shift) + 1]++;
    if (starts[digit_of (from, shift) + 1] == n)
      continue;
    for (int digit = 1; digit < N_DIGITS; digit++)
      starts[digit] += starts[digit - 1];
    for (guint32 i = 0; i < n; i++)
      to[starts[digit_of (&from[i], shift)]++] = from[i];
    to = from;
    from = to == tallies ? spare : tallies;
  }
  memmove (tallies, from, n * sizeof *tallies);
}

GArray *
cs_bins_tally (const CsColumn *column, const CsProfile *profile, const guint32 *weights,
               gsize n_rows)
{
  guint32 n_texts = column->texts.n_texts;
  GArray *array = g_array_sized_new (FALSE, FALSE, sizeof (CsTally), n_texts + 1);
  CsTally *tallies = (CsTally *) g_array_set_size (array, n_texts)->data;
  guint32 n = 0;
  guint32 n_distinct = 0;

  for (guint32 i = 0; i < n_texts; i++)
    tallies[i] = (CsTally){ profile->numbers[i], weights ? 0 : column->texts.counts[i] };
  for (gsize row = 0; weights && row < n_rows; row++)
    tallies[cs_column_code (column, row)].n_cases += weights[row];
  for (guint32 i = 0; i < n_texts; i++)
    if (!isnan (tallies[i].number) && tallies[i].n_cases > 0)
      tallies[n++] = tallies[i];

  sort_tallies (tallies, n);
  for (guint32 i = 0; i < n; i++) {
    if (n_distinct > 0 && tallies[n_distinct - 1].number == tallies[i].number)
      tallies[n_distinct - 1].n_cases += tallies[i].n_cases;
    else
      tallies[n_distinct++] = tallies[i];
  }
  return g_array_set_size (array, n_distinct);
}

double
cs_bins_round (double low, double high)
{
  if (low < 0 && high >= 0)
    return 0;
  for (int digits = 1; digits < 17; digits++) {
    double middle = cs_number_round (low / 2 + high / 2, digits);

    if (middle > low && middle <= high)
      return middle;
    if (cs_number_round (high, digits) == high)
      return high;
  }
  return high;
}

/* The roundest cut that puts at most `slack` cases on the other side than one after tally `i`. */
static double
round_cut (const GArray *array, guint i, double slack)
{
  const CsTally *tallies = (const CsTally *) array->data;
  guint low = i;
  guint high = i + 1;

  for (double moved = 0; low > 0 && (moved += (double) tallies[low].n_cases) <= slack;)
    low--;
  for (double moved = 0;
       high + 1 < array->len && (moved += (double) tallies[high].n_cases) <= slack;)
    high++;
  return cs_bins_round (tallies[low].number, tallies[high].number);
}

/* Each cut shares the cases that are left among the bins that are left, so that one very common
 * number does not use up several bins. */
CsCuts
cs_bins_by_frequency (const GArray *array, int n_bins)
{
  const CsTally *tallies = (const CsTally *) array->data;
  CsCuts cuts = { 0 };
  double left = 0;
  double in_bin = 0;

  for (guint i = 0; i < array->len; i++)
    left += (double) tallies[i].n_cases;
  for (guint i = 0; i + 1 < array->len && cuts.n + 1 < n_bins; i++) {
    in_bin += (double) tallies[i].n_cases;
    if (in_bin + (double) tallies[i + 1].n_cases / 2 >= left / (n_bins - cuts.n)) {
      left -= in_bin;
      double cut = round_cut (array, i, ROUNDING_SHARE * fmin (in_bin, left / (n_bins - cuts.n)));

      if (cuts.n == 0 || cut > cuts.at[cuts.n - 1])
        cuts.at[cuts.n++] = cut;
      in_bin = 0;
    }
  }
  return cuts;
}

CsCuts
cs_bins_by_width (double least, double greatest, int n_bins)
{
  double width = greatest / n_bins - least / n_bins;
  CsCuts cuts = { 0 };

  for (int i = 1; i < n_bins && width > 0; i++) {
    double exact = least / n_bins * (n_bins - i) + greatest / n_bins * i;
    double cut = cs_bins_round (exact - width * 1e-4, exact + width * 1e-4);

    if (cut > (cuts.n > 0 ? cuts.at[cuts.n - 1] : least) && cut <= greatest)
      cuts.at[cuts.n++] = cut;
  }
  return cuts;
}

int
cs_bins_find (const CsCuts *cuts, double number)
{
  int bin = 0;

  for (int i = 0; i < cuts->n; i++)
    bin += number >= cuts->at[i];
  return bin;
}

char *
cs_bins_name (const CsCuts *cuts, int bin)
{
  g_autofree char *low = bin > 0 ? cs_number_to_text (cuts->at[bin - 1]) : NULL;
  g_autofree char *high = bin < cuts->n ? cs_number_to_text (cuts->at[bin]) : NULL;

  if (low && high)
    return g_strconcat (low, "..", high, NULL);
  return low    ? g_strconcat (">=", low, NULL)
         : high ? g_strconcat ("<", high, NULL)
                : g_strdup ("..");
}
