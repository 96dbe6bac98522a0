/* What the files of the trace share. */
#pragma once

#include "draw/plot-frame.h"
#include "draw/trace.h"

struct _CsTrace {
  CsRun *run;
  int n_passes; /* of those shown */
  double control_entropy;
  CsPlot *entropy;
  CsPlot *changes;

  /* The plots as last fitted to a size. */
  CsSize size;
  CsPlotFrame upper;
  CsPlotFrame lower; /* from the foot of the upper one */
};

/* By how much the pass that led to `position` changed the entropy, or would have; or NAN. */
double cs_trace_decrement (const CsTrace *trace, int position);
