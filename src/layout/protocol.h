/* What the layout program reads and writes: one serialised GVariant each way. */
#pragma once

#include "layout/places.h"

/* The engine, the clear length of an edge, whether to stay close to the nodes' present places, the
 * nodes and the edges. */
#define CS_LAYOUT_REQUEST_TYPE "(sdba((dd)ddx)a(iii))"
/* The centre of each node. */
#define CS_LAYOUT_REPLY_TYPE "a(dd)"

typedef struct {
  CsPoint at;
  double width;
  double height;
  gint64 component; /* numbered from 0 */
} CsLayoutNode;
