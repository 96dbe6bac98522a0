/* cliquescope-layout: lays out one graph, as layout/protocol.h describes, and exits. */
#include "layout/child/piece.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static GVariant *
read_request (void)
{
  GByteArray *input = g_byte_array_new ();
  guint8 buffer[1 << 14];

  for (gsize n; (n = fread (buffer, 1, sizeof buffer, stdin)) > 0;)
    g_byte_array_append (input, buffer, n);

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (input);
  return g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (CS_LAYOUT_REQUEST_TYPE), bytes, FALSE));
}

static void
piece_clear (gpointer data)
{
  Piece *piece = data;

  g_array_unref (piece->nodes);
  g_array_unref (piece->edges);
  g_free (piece->points);
}

/* An array of Piece, or NULL if the request makes no sense. `index` receives each node's place in
 * its piece. */
static GArray *
split (const CsLayoutNode *nodes, gsize n_nodes, const CsEdge *edges, gsize n_edges, int *index)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));

  g_array_set_clear_func (pieces, piece_clear);
  for (gsize v = 0; v < n_nodes; v++) {
    if (nodes[v].component < 0 || nodes[v].component > pieces->len)
      return NULL;
    if (nodes[v].component == pieces->len) {
      Piece piece = { g_array_new (FALSE, FALSE, sizeof *nodes),
                      g_array_new (FALSE, FALSE, sizeof *edges) };

      g_array_append_val (pieces, piece);
    }
    GArray *members = g_array_index (pieces, Piece, nodes[v].component).nodes;
    index[v] = members->len;
    g_array_append_val (members, nodes[v]);
  }

  for (gsize i = 0; i < n_edges; i++) {
    CsEdge edge = edges[i];

    if ((gsize) edge.a >= n_nodes || (gsize) edge.b >= n_nodes ||
        nodes[edge.a].component != nodes[edge.b].component)
      return NULL;
    CsEdge local = { index[edge.a], index[edge.b], edge.directed };
    g_array_append_val (g_array_index (pieces, Piece, nodes[edge.a].component).edges, local);
  }
  return n_nodes > 0 ? g_steal_pointer (&pieces) : NULL;
}

static gboolean
answer (GVariant *request)
{
  g_autoptr (GVariant) node_list = NULL;
  g_autoptr (GVariant) edge_list = NULL;
  const char *engine;
  double gap;
  gboolean near;
  gsize n_nodes;
  gsize n_edges;

  g_variant_get (request, "(&sdb@*@*)", &engine, &gap, &near, &node_list, &edge_list);
  const CsLayoutNode *nodes = g_variant_get_fixed_array (node_list, &n_nodes, sizeof *nodes);
  const CsEdge *edges = g_variant_get_fixed_array (edge_list, &n_edges, sizeof *edges);
  g_autofree int *index = g_new (int, n_nodes);
  g_autoptr (GArray) pieces = split (nodes, n_nodes, edges, n_edges, index);

  if (!pieces)
    return FALSE;
  for (guint i = 0; i < pieces->len; i++)
    piece_arrange (&g_array_index (pieces, Piece, i), engine, gap, near);
  pieces_pack ((Piece *) pieces->data, pieces->len, MIN (gap, 46));

  /* An array of fixed-size items is serialised as those items. */
  for (gsize v = 0; v < n_nodes; v++)
    fwrite (&g_array_index (pieces, Piece, nodes[v].component).points[index[v]], sizeof (CsPoint),
            1, stdout);
  return fflush (stdout) == 0;
}

int
main (void)
{
  /* A layout may run for hours, and must not outlive whoever asked for it. */
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (isatty (STDIN_FILENO)) {
    g_printerr ("This program is a part of Cliquescope, and is not for use by hand.\n");
    return 2;
  }

  g_autoptr (GVariant) request = read_request ();
  /* Graphviz never frees all that it takes, so a leak check at exit would always fail. */
  _exit (answer (request) ? EXIT_SUCCESS : EXIT_FAILURE);
}
