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

typedef enum {
  CS_START_AFRESH,
  CS_START_NEAR,  /* improve on the given points, moving them little */
  CS_START_FIXED, /* keep the given points, and only route the edges */
} CsLayoutStart;

typedef struct {
  const CsGraph *graph;
  const CsGraph *routed; /* nullable: the edges to route, if they are not those of `graph` */
  const CsSize *sizes;   /* of each node */
  CsLayoutStart start;
  const CsPoint *points; /* of each node; unused when starting afresh */
  CsEngine engine;
  double gap;     /* the clear length of an edge; 0 for the usual */
  double seconds; /* the time allowed; 0 for the usual */
} CsLayoutRequest;

/* A curve from the centre of node a to that of node b: 3k + 1 points of cubic Bézier segments. */
typedef struct {
  int a;
  int b;
  int n_points;
  CsPoint *points;
} CsRoute;

typedef struct {
  CsPoint *points; /* the centre of each node */
  GArray *routes;  /* of CsRoute, for those edges of a small graph that must bend round a node */
} CsLayout;

/* Blocks until done. There is always a result: when Graphviz fails or runs out of time, or `job` is
 * stopped, it is a plain arrangement and `problem` (nullable) says why. */
CsLayout *cs_layout_compute (const CsLayoutRequest *request, CsJob *job, GError **problem);
void cs_layout_free (CsLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLayout, cs_layout_free)
