/* The trace of a run: its entropy after each pass, above the size of each change on a log scale. */
#pragma once

#include "draw/picture.h"
#include "learn/run.h"

typedef struct {
  const CsRun *run;
  const char *name; /* nullable */
} CsTraceRun;

typedef struct _CsTrace CsTrace;

/* The entropy of the control's graph fitted to the counter's rows: its moral graph, unless the
 * learner is `directed`. NAN unless the data has all of its variables. Slow. */
double cs_control_entropy (const CsNetwork *control, CsCounter *counter, gboolean directed);

/* Shows the passes made so far, and takes a reference to the `main` run alone. `control_entropy`
 * may be NAN. */
CsTrace *cs_trace_new (CsTraceRun main, const CsTraceRun *overlays, int n_overlays,
                       double control_entropy);
CsTrace *cs_trace_ref (CsTrace *trace);
void cs_trace_unref (CsTrace *trace);

/* Takes a reference. The `item` of a hit is a position. */
CsPicture *cs_trace_picture (CsTrace *trace);

/* For the picture at `size`; these apply the theme's text scale too. The position nearest to `x`:
 */
int cs_trace_position_at (CsTrace *trace, const CsTheme *theme, CsSize size, double x);
/* Marks `position`, and veils the passes after it. */
void cs_trace_paint_cursor (CsTrace *trace, cairo_t *cr, const CsTheme *theme, CsSize size,
                            int position);

/* "Entropy 5.91 nats, 0.032 above the control", or NULL where it is unknown. Caller frees. */
char *cs_trace_describe_entropy (const CsTrace *trace, int position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTrace, cs_trace_unref)
