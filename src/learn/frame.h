/* A learning problem with its variables renumbered in byte order of their names. A search that
 * breaks ties by number in a frame cannot depend on the order of the columns. */
#pragma once

#include "count/counter.h"
#include "learn/knowledge.h"
#include "learn/pass.h"

/* It owns what it points to. */
typedef struct {
  int n;
  int *outer; /* for each variable, its number in the original dataset */
  int *inner; /* the inverse */
  CsDataset *dataset;
  CsCounter *counter;
  CsKnowledge *knowledge;
} CsFrame;

/* `knowledge` is nullable. */
CsFrame *cs_frame_new (CsDataset *dataset, const CsKnowledge *knowledge, CsJob *job);
void cs_frame_free (CsFrame *frame);

/* Renumber in place, from the frame to the original dataset. */
void cs_frame_export_nodes (const CsFrame *frame, CsNodes nodes);
void cs_frame_export_pass (const CsFrame *frame, CsPass *pass);
/* Caller frees. */
CsGraph *cs_frame_export_graph (const CsFrame *frame, const CsGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFrame, cs_frame_free)
