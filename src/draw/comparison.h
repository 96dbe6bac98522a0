/* Two graphs on one set of nodes, drawn as in the paper: missing links dotted, extra ones heavy. */
#pragma once

#include "draw/scene.h"
#include "model/compare.h"

typedef enum {
  CS_SIDE_LEARNED = 1 << 0,
  CS_SIDE_CONTROL = 1 << 1,
  CS_SIDE_BOTH = CS_SIDE_LEARNED | CS_SIDE_CONTROL,
} CsSide;

/* The edges of `side`, with a legend. `domain` begins with the learned variables. */
CsScene *cs_scene_new_comparison (const CsDomain *domain, const CsComparison *comparison,
                                  CsSide side);
/* A region round each of `groups`, an array of CsNodes, unless there are very many. */
void cs_scene_mark_groups (CsScene *scene, const GArray *groups);
