#include "learn/lookahead/board.h"

#include "base/random.h"

static guint64 *
members_of (const CsBoard *board, int component)
{
  return board->members + (gsize) component * board->graph->n_words;
}

static void
find_components (CsBoard *board)
{
  const CsGraph *graph = board->graph;

  cs_graph_components (graph, board->component);
  memset (board->members, 0, sizeof (guint64) * graph->n_nodes * graph->n_words);
  for (int node = 0; node < graph->n_nodes; node++)
    cs_bits_add (members_of (board, board->component[node]), node);
}

static void
merge_components (CsBoard *board, int into, int from)
{
  if (into == from)
    return;
  CS_BITS_FOREACH (node, members_of (board, from), board->graph->n_words) {
    board->component[node] = into;
    cs_bits_add (members_of (board, into), node);
  }
}

static guint64
links_key (const CsEdge *links, int n_links)
{
  guint64 key = 0;

  for (int i = 0; i < n_links; i++)
    key ^= cs_mix64 ((guint64) MAX (links[i].a, links[i].b) << 32 | MIN (links[i].a, links[i].b));
  return key;
}

static void
note_visit (CsBoard *board, const CsEdge *changed, int n_changed)
{
  board->key ^= links_key (changed, n_changed);
  g_hash_table_add (board->visited, g_memdup2 (&board->key, sizeof board->key));
}

gboolean
cs_board_revisits (const CsBoard *board, const CsEdge *links, int n_links)
{
  guint64 key = board->key ^ links_key (links, n_links);

  return g_hash_table_contains (board->visited, &key);
}

CsBoard *
cs_board_new (const CsGraph *graph, int n_threads)
{
  CsBoard *board = g_new0 (CsBoard, 1);

  board->n_benches = n_threads;
  board->benches = g_new (CsBench, n_threads);
  /* The padding keeps one thread's memory out of another's cache lines. */
  for (int i = 0; i < n_threads; i++)
    board->benches[i] =
        (CsBench){ cs_graph_copy (graph), g_new (guint64, CS_BENCH_SETS * graph->n_words + 16) };
  board->graph = cs_graph_copy (graph);
  board->component = g_new (int, graph->n_nodes);
  board->members = g_new (guint64, (gsize) graph->n_nodes * graph->n_words);
  board->visited = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  board->watchers = g_ptr_array_new ();
  find_components (board);
  note_visit (board, NULL, 0);
  return board;
}

void
cs_board_free (CsBoard *board)
{
  for (int i = 0; i < board->n_benches; i++) {
    cs_graph_free (board->benches[i].graph);
    g_free (board->benches[i].bits);
  }
  g_free (board->benches);
  cs_graph_free (board->graph);
  g_free (board->component);
  g_free (board->members);
  g_hash_table_unref (board->visited);
  g_ptr_array_unref (board->watchers);
  g_free (board);
}

void
cs_board_watch (CsBoard *board, CsPairs *changed)
{
  g_ptr_array_add (board->watchers, changed);
}

static void
mark (const CsBoard *board, int node, const guint64 *others)
{
  for (guint i = 0; i < board->watchers->len; i++)
    cs_pairs_add (board->watchers->pdata[i], node, others);
}

static void
mark_all_between (const CsBoard *board, const guint64 *nodes, const guint64 *others)
{
  CS_BITS_FOREACH (node, nodes, board->graph->n_words)
    mark (board, node, others);
}

/* A set's gain depends only on which nodes are adjacent to two or more of its members. So a link
 * matters to the sets that hold one of its ends and the other end or a neighbour of that. */
static void
mark_link (const CsBoard *board, CsEdge link)
{
  guint64 *around = board->benches[0].bits;

  for (int side = 0; side < 2; side++) {
    int other = side ? link.a : link.b;

    memcpy (around, cs_graph_neighbours (board->graph, other),
            board->graph->n_words * sizeof *around);
    cs_bits_add (around, other);
    mark (board, side ? link.b : link.a, around);
  }
}

void
cs_board_add (CsBoard *board, const CsEdge *links, int n_links)
{
  for (int i = 0; i < n_links; i++) {
    mark_link (board, links[i]);
    cs_graph_add (board->graph, links[i]);
    for (int bench = 0; bench < board->n_benches; bench++)
      cs_graph_add (board->benches[bench].graph, links[i]);
    merge_components (board, board->component[links[i].a], board->component[links[i].b]);
  }
  note_visit (board, links, n_links);
}

/* A removal also breaks paths, which may free moves far away. A path that used the link can go
 * round by a common neighbour, unless the set holds that node or two of its neighbours. */
void
cs_board_remove (CsBoard *board, CsEdge link)
{
  CsGraph *graph = board->graph;
  int detour;

  cs_graph_remove (graph, link.a, link.b);
  for (int bench = 0; bench < board->n_benches; bench++)
    cs_graph_remove (board->benches[bench].graph, link.a, link.b);
  mark_link (board, link);
  if (cs_graph_common_neighbours (graph, link.a, link.b, &detour, 1) > 0) {
    mark (board, detour, cs_board_component (board, detour));
    mark_all_between (board, cs_graph_neighbours (graph, detour),
                      cs_graph_neighbours (graph, detour));
  } else {
    find_components (board);
    mark_all_between (board, cs_board_component (board, link.a),
                      cs_board_component (board, link.b));
  }
  note_visit (board, &link, 1);
}

int
cs_absent_links (const CsGraph *graph, const int *nodes, int n_nodes, CsEdge *links)
{
  int n_links = 0;

  for (int i = 0; i < n_nodes; i++)
    for (int j = i + 1; j < n_nodes; j++)
      if (!cs_graph_adjacent (graph, nodes[i], nodes[j]))
        links[n_links++] = (CsEdge){ nodes[i], nodes[j], FALSE };
  return n_links;
}

/* Whether a path through `open` nodes joins a and b. It searches from both ends, the narrower front
 * first, so a small side ends it early. Uses up `open`, and three more bit sets after it. */
static gboolean
joined (const CsGraph *graph, int a, int b, guint64 *open)
{
  int n_words = graph->n_words;
  guint64 *front[2] = { open + n_words, open + 2 * n_words };
  guint64 *next = open + 3 * n_words;
  int width[2] = { 1, 1 };

  memset (front[0], 0, 2 * n_words * sizeof *open);
  cs_bits_add (front[0], a);
  cs_bits_add (front[1], b);
  while (width[0] > 0 && width[1] > 0) {
    int side = width[1] < width[0];

    memset (next, 0, n_words * sizeof *next);
    CS_BITS_FOREACH (node, front[side], n_words)
      for (int w = 0; w < n_words; w++)
        next[w] |= cs_graph_neighbours (graph, node)[w];
    for (int w = 0; w < n_words; w++) {
      if (next[w] & front[!side][w])
        return TRUE;
      front[side][w] = next[w] & open[w];
      open[w] &= ~next[w];
    }
    width[side] = cs_bits_count (front[side], n_words);
  }
  return FALSE;
}

/* A move is legal when the common neighbours of each link's ends, with the rest of the set,
 * separate those ends. In a chordal graph a shortest path around a common neighbour keeps among
 * that node's neighbours, so most searches are local. */
gboolean
cs_board_allows (const CsBoard *board, int worker, const int *nodes, int n_nodes,
                 const CsEdge *links, int n_links)
{
  const CsGraph *graph = board->graph;
  guint64 *open = board->benches[worker].bits;

  for (int i = 0; i < n_links; i++) {
    const guint64 *of_a = cs_graph_neighbours (graph, links[i].a);
    const guint64 *of_b = cs_graph_neighbours (graph, links[i].b);
    const guint64 *within = cs_board_component (board, links[i].a);
    int common;

    if (!cs_bits_has (within, links[i].b))
      continue;
    if (cs_graph_common_neighbours (graph, links[i].a, links[i].b, &common, 1) > 0)
      within = cs_graph_neighbours (graph, common);
    for (int w = 0; w < graph->n_words; w++)
      open[w] = within[w] & ~(of_a[w] & of_b[w]);
    for (int j = 0; j < n_nodes; j++)
      cs_bits_remove (open, nodes[j]);
    if (joined (graph, links[i].a, links[i].b, open))
      return FALSE;
  }
  return TRUE;
}
