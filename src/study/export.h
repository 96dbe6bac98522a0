/* Writes a run to a file, in the format that its extension names. */
#pragma once

#include "draw/trace.h"
#include "study/study.h"

typedef enum {
  CS_FIGURE_GRAPH,
  CS_FIGURE_FOREST,
  CS_FIGURE_TRACE,
  CS_FIGURE_SLIDES,   /* a PDF with one page for each pass */
  CS_FIGURE_HEAT_MAP, /* this and the rest are of draw/result-pictures.h */
  CS_FIGURE_CURVES,
  CS_FIGURE_TREES,
} CsFigureKind;

/* The untranslated words of the command line, indexed by CsFigureKind and NULL-terminated. */
extern const char *const cs_figure_words[];

/* All but `run` may be left zero. It owns nothing. */
typedef struct {
  CsRun *run;
  CsSource *source;     /* needed for a study file */
  const CsStudy *study; /* whose other runs and places a study file keeps */
  CsNetwork *control;
  CsFigureKind figure; /* what an SVG, PDF or PNG shows */
  int rewind;          /* how many passes before the end the graph is taken */
  CsPlaces *places;
  CsEngine engine;            /* lays out the graph when `places` does not */
  const CsTraceRun *overlays; /* other runs, for the trace */
  int n_overlays;
  const char *name; /* of the run, beside those */
} CsExport;

/* Fails with CS_ERROR_USAGE, naming the formats, unless a run can be written under this name. */
gboolean cs_export_check (const char *name, CsFigureKind figure, GError **error);

/* Slow. Adds to `notices` (nullable) a translated sentence on anything that the format could not
 * hold. The old file survives a failure. */
gboolean cs_export_run (const CsExport *export, GFile *file, GPtrArray *notices, CsJob *job,
                        GError **error);
