/* One connected component, as the layout program works on it. */
#pragma once

#include "graph/graph.h"
#include "layout/protocol.h"

/* The width over the height of the space that a layout is likely to be shown in. */
#define ASPECT 1.4

typedef struct {
  GArray *nodes; /* of CsLayoutNode */
  GArray *edges; /* of CsEdge, between indices into `nodes` */
  CsPoint *points;
} Piece;

typedef struct {
  CsPoint low;
  CsPoint high;
} Box;

static inline const CsLayoutNode *
piece_node (const Piece *piece, int index)
{
  return &g_array_index (piece->nodes, CsLayoutNode, index);
}

static inline CsEdge
piece_edge (const Piece *piece, int index)
{
  return g_array_index (piece->edges, CsEdge, index);
}

/* Runs a Graphviz engine, and exits if it fails. `settings` alternates the names and values of
 * graph attributes, and ends with NULL. `from` (nullable) gives each node's `pos`, and may be the
 * array `points` that receives the result. */
void graphviz_run (const Piece *piece, const char *engine, const char *const *settings,
                   const CsPoint *from, CsPoint *points);

/* Sets the piece's points. With `near`, they resemble the places that its nodes came with. */
void piece_arrange (Piece *piece, const char *engine, double gap, gboolean near);
Box piece_bounds (const Piece *piece, const CsPoint *points);

/* Moves the pieces so that they stand in tidy rows, the largest first. */
void pieces_pack (Piece *pieces, int n, double gap);
