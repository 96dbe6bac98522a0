#include "layout/child/piece.h"

#include <gvc.h>

#define POINTS_PER_INCH_REAL 72.0

/* Older versions of Graphviz take strings that are not const. */
static void
set (void *object, const char *name, const char *value)
{
  agsafeset (object, (char *) name, (char *) value, (char *) "");
}

static Agnode_t *
add_node (Agraph_t *graph, int index, const CsLayoutNode *size, const CsPoint *at)
{
  char text[96];

  g_snprintf (text, sizeof text, "n%d", index);
  Agnode_t *node = agnode (graph, text, 1);
  g_snprintf (text, sizeof text, "%.3f", size->width / POINTS_PER_INCH_REAL);
  set (node, "width", text);
  g_snprintf (text, sizeof text, "%.3f", size->height / POINTS_PER_INCH_REAL);
  set (node, "height", text);
  if (at) {
    g_snprintf (text, sizeof text, "%.3f,%.3f", at->x, -at->y);
    set (node, "pos", text);
  }
  return node;
}

void
graphviz_run (const Piece *piece, const char *engine, const char *const *settings,
              const CsPoint *from, CsPoint *points)
{
  static GVC_t *context;
  int n = piece->nodes->len;
  g_autofree Agnode_t **nodes = g_new (Agnode_t *, n);

  if (!context)
    context = gvContext ();

  Agraph_t *graph = agopen ((char *) "g", Agdirected, NULL);
  agattr (graph, AGNODE, (char *) "label", (char *) "");
  agattr (graph, AGNODE, (char *) "shape", (char *) "box");
  agattr (graph, AGNODE, (char *) "fixedsize", (char *) "true");
  set (graph, "splines", "none");
  for (int i = 0; settings[i]; i += 2)
    set (graph, settings[i], settings[i + 1]);
  for (int v = 0; v < n; v++)
    nodes[v] = add_node (graph, v, piece_node (piece, v), from ? &from[v] : NULL);
  for (guint i = 0; i < piece->edges->len; i++)
    agedge (graph, nodes[piece_edge (piece, i).a], nodes[piece_edge (piece, i).b], NULL, 1);

  if (gvLayout (context, graph, engine) != 0)
    exit (EXIT_FAILURE);
  for (int v = 0; v < n; v++)
    points[v] = (CsPoint){ ND_coord (nodes[v]).x, -ND_coord (nodes[v]).y };
  gvFreeLayout (context, graph);
  agclose (graph);
}
