/* Graph layout. Graphviz runs in a child program, because it is not thread-safe, cannot be
 * cancelled and may end its process. Any thread may ask for a layout. */
#pragma once

#include "base/job.h"
#include "graph/graph.h"
#include "layout/places.h"

typedef enum {
  CS_ENGINE_AUTOMATIC, /* chosen by size and direction */
  CS_ENGINE_NEATO,
  CS_ENGINE_FDP,
  CS_ENGINE_SFDP,
  CS_ENGINE_DOT,
  CS_ENGINE_CIRCO,
} CsEngine;

/* The untranslated words of files and options, indexed by CsEngine and NULL-terminated. */
extern const char *const cs_engine_words[];

typedef struct {
  double width;
  double height;
} CsSize;

typedef struct {
  const CsGraph *graph;
  const CsSize *sizes; /* of each node */
  const CsPoint *from; /* nullable: where the nodes stand now, which the result stays close to */
  CsEngine engine;
  double gap;     /* the clear length of an edge; 0 for the usual */
  double seconds; /* the time allowed; 0 for the usual */
} CsLayoutRequest;

/* What `engine` comes to for this graph: CS_ENGINE_AUTOMATIC may become CS_ENGINE_DOT. */
CsEngine cs_engine_for (const CsGraph *graph, CsEngine engine);

/* The centre of each node, which the caller frees. Blocks until done. There is always a result:
 * when Graphviz fails or runs out of time, or `job` is stopped, it is `from` or else a plain grid,
 * and `problem` (nullable) says why. */
CsPoint *cs_layout_compute (const CsLayoutRequest *request, CsJob *job, GError **problem);
