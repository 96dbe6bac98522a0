#include "draw/run-links.h"

#include "count/graph-fit.h"

#include <math.h>

/* In a graph denser than this, an edge has too many neighbours to be judged given them all. */
#define MAX_EDGES_PER_NODE 12

const char *const cs_origin_words[] = { "single", "joint", "fill-in" };

typedef struct {
  int position;
  CsOrigin origin;
  int removed_at; /* the position at which it last went, or 0 */
  double decrement;
} Arrival;

static gpointer
pair_key (CsEdge edge)
{
  return GUINT_TO_POINTER ((guint) MIN (edge.a, edge.b) << 16 | (guint) MAX (edge.a, edge.b));
}

CsStrengths *
cs_strengths_new (const CsRun *run, CsCounter *counter)
{
  int n_observed = cs_run_get_dataset (run)->domain->n_variables;
  CsStrengths *strengths = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (CsGraph) graph = cs_run_graph (run);

  /* Hidden variables have no counts, and explain an unknown share of what the others have. */
  if (graph->n_nodes > n_observed || graph->n_edges > MAX_EDGES_PER_NODE * graph->n_nodes)
    return strengths;

  g_autofree CsEdge *edges = cs_graph_edges (graph);
  g_autofree double *values = cs_graph_strengths (counter, graph);
  for (int i = 0; i < graph->n_edges; i++) {
    values[i] = MAX (values[i], 0);
    g_hash_table_insert (strengths, pair_key (edges[i]), g_memdup2 (&values[i], sizeof *values));
  }
  return strengths;
}

static gboolean
grows_graph (const CsPass *pass)
{
  return pass->kind == CS_PASS_ADD || pass->kind == CS_PASS_BRIDGE;
}

CsOrigin
cs_pass_origin (const CsPass *pass, int index)
{
  int n_own = pass->move.n_added - pass->move.n_fill;

  if (index >= n_own)
    return CS_ORIGIN_FILL_IN;
  if (pass->kind == CS_PASS_BRIDGE || (pass->kind == CS_PASS_ADD && pass->level > 1 && n_own > 1))
    return CS_ORIGIN_JOINT;
  return CS_ORIGIN_SINGLE;
}

static Arrival *
find_arrival (GHashTable *arrivals, CsEdge edge)
{
  Arrival *arrival = g_hash_table_lookup (arrivals, pair_key (edge));

  if (!arrival) {
    arrival = g_new (Arrival, 1);
    *arrival = (Arrival){ .decrement = NAN };
    g_hash_table_insert (arrivals, pair_key (edge), arrival);
  }
  return arrival;
}

/* Only edges of `graph` are followed, since a run may have taken out a great many others. */
static void
note_pass (GHashTable *arrivals, const CsGraph *graph, const CsPass *pass, int position)
{
  const CsMove *move = &pass->move;

  for (int i = 0; i < move->n_removed; i++)
    if (cs_graph_adjacent (graph, move->removed[i].a, move->removed[i].b))
      find_arrival (arrivals, move->removed[i])->removed_at = position;

  for (int i = 0; i < move->n_added; i++) {
    if (!cs_graph_adjacent (graph, move->added[i].a, move->added[i].b))
      continue;

    Arrival *arrival = find_arrival (arrivals, move->added[i]);
    CsOrigin origin = cs_pass_origin (pass, i);
    gboolean earned = grows_graph (pass) && origin != CS_ORIGIN_FILL_IN;

    if (arrival->removed_at != position)
      *arrival = (Arrival){ position, origin, 0, earned ? move->decrement : NAN };
  }
}

GArray *
cs_run_links (const CsRun *run, int position, const CsGraph *graph, CsStrengths *strengths)
{
  static const Arrival from_start = { .decrement = NAN };
  g_autoptr (GHashTable) arrivals = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree CsEdge *edges = cs_graph_edges (graph);
  GArray *links = g_array_new (FALSE, FALSE, sizeof (CsRunLink));

  for (int i = 0; i < position; i++) {
    const CsPass *pass = cs_run_get_pass (run, i);

    if (cs_pass_accepted (pass) && pass->kind != CS_PASS_ORIENT)
      note_pass (arrivals, graph, pass, i + 1);
  }

  g_array_set_size (links, graph->n_edges);
  for (int i = 0; i < graph->n_edges; i++) {
    const Arrival *arrival = g_hash_table_lookup (arrivals, pair_key (edges[i]));
    const double *strength =
        strengths ? g_hash_table_lookup (strengths, pair_key (edges[i])) : NULL;

    if (!arrival)
      arrival = &from_start;
    g_array_index (links, CsRunLink, i) = (CsRunLink){ edges[i], arrival->origin, arrival->position,
                                                       strength ? *strength : arrival->decrement };
  }
  return links;
}

const CsRunLink *
cs_run_links_find (const GArray *links, int a, int b)
{
  for (guint i = 0; i < links->len; i++)
    if (pair_key (g_array_index (links, CsRunLink, i).edge) == pair_key ((CsEdge){ a, b }))
      return &g_array_index (links, CsRunLink, i);
  return NULL;
}

double
cs_run_top_strength (const CsRun *run, CsStrengths *strengths)
{
  double top = 0;
  GHashTableIter iter;
  gpointer strength;

  if (strengths && g_hash_table_size (strengths) > 0) {
    g_hash_table_iter_init (&iter, strengths);
    while (g_hash_table_iter_next (&iter, NULL, &strength))
      top = fmax (top, *(double *) strength);
    return top;
  }
  for (int i = cs_run_n_passes (run) - 1; i >= 0; i--) {
    const CsPass *pass = cs_run_get_pass (run, i);

    if (cs_pass_accepted (pass) && grows_graph (pass))
      top = fmax (top, pass->move.decrement);
  }
  return top;
}
