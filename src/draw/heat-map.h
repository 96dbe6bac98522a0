/* A matrix as shaded cells, with the values written in where there is room. */
#pragma once

#include "draw/picture.h"

typedef struct {
  int n_rows;
  int n_columns;
  const char *const *row_labels;
  const char *const *column_labels;
  const double *values;    /* row by row; NAN leaves a cell empty */
  const char *value_label; /* what a value is, such as "Probability" */
  double min;              /* the ends of the scale. Below 0 it takes a second colour */
  double max;
} CsHeatMap;

/* Copies everything. The `item` of a hit is the row and its `part` the column. */
CsPicture *cs_heat_map_picture (const CsHeatMap *map);
