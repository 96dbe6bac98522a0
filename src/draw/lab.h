/* The lab's pictures. Each takes a reference to its report. */
#pragma once

#include "draw/picture.h"
#include "learn/lab/report.h"

typedef struct {
  double ceiling; /* the probability at the top; 0 fits the bars */
  int focus;      /* the cell to mark, or -1 */
} CsLabBars;

/* One bar for each cell of the joint table. The `item` of a hit is the cell. */
CsPicture *cs_lab_joint_picture (CsLabReport *report, CsLabBars bars);
/* The ceiling that fits the bars, with room to drag them higher. */
double cs_lab_joint_ceiling (const CsLabReport *report);
/* The probability that height `y` stands for when that picture is painted at `size`. */
double cs_lab_joint_probability_at (const CsLabReport *report, const CsTheme *theme, CsSize size,
                                    double ceiling, double y);

/* Each pair as a mosaic, alone and, with `given`, for each combination of the rest. An independent
 * pair splits along a level line. The `item` of a hit is the pair. */
CsPicture *cs_lab_pairs_picture (CsLabReport *report, gboolean given);
/* The information in each subset. The `item` of a hit is its place in the report's list. */
CsPicture *cs_lab_subsets_picture (CsLabReport *report);

/* All three, under the verdict. */
CsPicture *cs_lab_picture (CsLabReport *report);
