/* The graph that a search is growing, with what makes questions about it quick. */
#pragma once

#include "graph/graph.h"
#include "graph/pairs.h"

/* A thread's own copy of the graph, to try links on, and its working memory. */
typedef struct {
  CsGraph *graph;
  guint64 *bits; /* CS_BENCH_SETS bit sets */
} CsBench;

#define CS_BENCH_SETS 4

typedef struct {
  int n_benches;
  CsBench *benches;
  CsGraph *graph; /* read only */

  int *component;
  guint64 *members; /* for each component, a bit set */
  guint64 key;      /* of the graph */
  GHashTable *visited;
  GPtrArray *watchers; /* of CsPairs, borrowed */
} CsBoard;

/* `graph` is copied, and must be chordal. */
CsBoard *cs_board_new (const CsGraph *graph, int n_threads);
void cs_board_free (CsBoard *board);

/* From now on each change adds pairs to `changed`, such that a set of nodes holding none of them
 * has the gain that it had, and has not become a legal move. */
void cs_board_watch (CsBoard *board, CsPairs *changed);

void cs_board_add (CsBoard *board, const CsEdge *links, int n_links);
void cs_board_remove (CsBoard *board, CsEdge link);

/* Whether adding `links` gives a graph that the board has held before. */
gboolean cs_board_revisits (const CsBoard *board, const CsEdge *links, int n_links);

static inline const guint64 *
cs_board_component (const CsBoard *board, int node)
{
  return board->members + (gsize) board->component[node] * board->graph->n_words;
}

/* Writes the absent pairs of the ascending `nodes`, in order, and returns how many there are. */
int cs_absent_links (const CsGraph *graph, const int *nodes, int n_nodes, CsEdge *links);

/* Whether the graph stays chordal when `nodes` is completed by its absent `links`. */
gboolean cs_board_allows (const CsBoard *board, int worker, const int *nodes, int n_nodes,
                          const CsEdge *links, int n_links);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBoard, cs_board_free)
