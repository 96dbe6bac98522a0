/* The mapping from values to a stretch of a picture, and the round values to mark on it. */
#pragma once

#include <glib.h>

#define CS_MAX_TICKS 40

typedef struct {
  double min;
  double max;
  gboolean log;
  double from; /* where `min` is drawn */
  double to;
} CsScale;

typedef struct {
  int n;
  double values[CS_MAX_TICKS];
  char labels[CS_MAX_TICKS][32];
} CsTicks;

double cs_scale_place (const CsScale *scale, double value);
double cs_scale_value (const CsScale *scale, double place);

/* Round values within the scale, about `spacing` or more apart when drawn: multiples of 1, 2 or 5
 * times a power of ten (Heckbert 1990), or on a log scale powers of ten. */
CsTicks cs_scale_ticks (const CsScale *scale, double spacing, gboolean integer);
