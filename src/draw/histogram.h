/* The numbers of a column as a histogram, with the cut points between its bins. */
#pragma once

#include "data/overview.h"
#include "draw/paint.h"
#include "draw/scale.h"

typedef struct {
  GArray *tally; /* from cs_source_tally(), not empty */
  double least;  /* the numbers in view; far outliers are gathered in the bars at the ends */
  double greatest;
  CsCuts cuts;
  int active; /* the cut that is picked out, or -1 */
} CsHistogram;

/* Sets the range from the tally and the cuts. */
void cs_histogram_fit (CsHistogram *histogram);
CsScale cs_histogram_scale (const CsHistogram *histogram, double width);

/* Moves a cut to the roundest number within `slack` of `number`, unless that would pass its
 * neighbours. */
void cs_histogram_move_cut (CsHistogram *histogram, int cut, double number, double slack);
/* These return the cut that is then nearest, or -1 when nothing could be done. */
int cs_histogram_add_cut (CsHistogram *histogram, double number, double slack);
int cs_histogram_remove_cut (CsHistogram *histogram, int cut);

void cs_histogram_paint (const CsHistogram *histogram, cairo_t *cr, const CsTheme *theme,
                         CsSize size);
/* Caller frees. */
char *cs_histogram_describe (const CsHistogram *histogram);
