#include "support/plain-search.h"

#include "count/chi-square.h"

#include <math.h>

#define BIT(node) ((guint64) 1 << (node))
#define EACH(node, set) CS_BITS_FOREACH (node, &(set), 1)
#define TIE 1e-9

typedef struct {
  const CsDataset *dataset;
  const PlainOptions *options;
  gint64 deadline;
  CsGraph *graph;
  double entropy;
  GPtrArray *visited;
  double link_hurdles[64][64];

  PlainPass move;
  PlainPass best;
} Search;

static guint64
all_of (const CsGraph *graph)
{
  return graph->n_nodes == 64 ? G_MAXUINT64 : BIT (graph->n_nodes) - 1;
}

static gsize
cell_of (const CsDataset *dataset, guint64 set, gsize row)
{
  gsize cell = 0;

  EACH (v, set)
  cell = cell * dataset->domain->variables[v].n_states + dataset->columns[v][row];
  return cell;
}

static double *
count (const CsDataset *dataset, guint64 set, gsize *n_cells)
{
  *n_cells = 1;
  EACH (v, set)
  *n_cells *= dataset->domain->variables[v].n_states;

  double *counts = g_new0 (double, *n_cells);
  for (gsize row = 0; row < dataset->n_rows; row++)
    counts[cell_of (dataset, set, row)] += cs_dataset_weight (dataset, row);
  return counts;
}

double
plain_entropy (const CsDataset *dataset, guint64 set)
{
  gsize n_cells;
  g_autofree double *counts = count (dataset, set, &n_cells);
  double n = (double) dataset->n_cases;
  double entropy = 0;

  for (gsize cell = 0; cell < n_cells; cell++)
    if (counts[cell] > 0)
      entropy -= counts[cell] / n * log (counts[cell] / n);
  return entropy;
}

/* Over the states that occur. */
static double
cells_of (const CsDataset *dataset, guint64 set)
{
  double cells = 1;

  EACH (v, set)
  {
    gsize n_states;
    g_autofree double *counts = count (dataset, BIT (v), &n_states);
    int n_seen = 0;

    for (gsize state = 0; state < n_states; state++)
      n_seen += counts[state] > 0;
    cells *= n_seen;
  }
  return cells;
}

static gboolean
is_clique (const CsGraph *graph, guint64 set)
{
  EACH (v, set)
  if (set & ~BIT (v) & ~graph->adjacent[v])
    return FALSE;
  return TRUE;
}

/* Takes away simplicial nodes of the subgraph over `set`, noting the neighbours that each had left.
 */
static gboolean
eliminate (const CsGraph *graph, guint64 set, guint64 *parents)
{
  for (guint64 before = 0; set != before;) {
    before = set;
    EACH (v, before)
    if (is_clique (graph, graph->adjacent[v] & set)) {
      parents[v] = graph->adjacent[v] & set;
      set &= ~BIT (v);
    }
  }
  return set == 0;
}

gboolean
plain_is_chordal (const CsGraph *graph)
{
  guint64 parents[64];

  return eliminate (graph, all_of (graph), parents);
}

double
plain_graph_entropy (const CsDataset *dataset, const CsGraph *chordal)
{
  guint64 parents[64];
  double entropy = 0;

  g_assert_true (eliminate (chordal, all_of (chordal), parents));
  for (int v = 0; v < chordal->n_nodes; v++)
    entropy += plain_entropy (dataset, parents[v] | BIT (v)) - plain_entropy (dataset, parents[v]);
  return entropy;
}

static double
parameters (const Search *search, guint64 set)
{
  guint64 parents[64];
  double sum = 0;

  g_assert_true (eliminate (search->graph, set, parents));
  EACH (v, set)
  sum += (cells_of (search->dataset, BIT (v)) - 1) * cells_of (search->dataset, parents[v]);
  return sum;
}

/* Pearson's χ² is the sum of O / E over the cases, less their number. */
static double
pearson (const Search *search, guint64 region, double *df)
{
  const CsDataset *dataset = search->dataset;
  g_autofree double *ratios = g_new (double, dataset->n_rows);
  gsize n_cells;
  g_autofree double *observed = count (dataset, region, &n_cells);
  guint64 parents[64];
  double sum = 0;

  for (gsize row = 0; row < dataset->n_rows; row++)
    ratios[row] = observed[cell_of (dataset, region, row)] / (double) dataset->n_cases;
  g_assert_true (eliminate (search->graph, region, parents));
  EACH (v, region)
  {
    g_autofree double *family = count (dataset, parents[v] | BIT (v), &n_cells);
    g_autofree double *given = count (dataset, parents[v], &n_cells);

    for (gsize row = 0; row < dataset->n_rows; row++)
      ratios[row] *= given[cell_of (dataset, parents[v], row)] /
                     family[cell_of (dataset, parents[v] | BIT (v), row)];
  }
  for (gsize row = 0; row < dataset->n_rows; row++)
    if (cs_dataset_weight (dataset, row) > 0)
      sum += ratios[row] * cs_dataset_weight (dataset, row);
  *df = cells_of (dataset, region) - 1 - parameters (search, region);
  return sum - (double) dataset->n_cases;
}

static void
toggle (CsGraph *graph, const PlainPass *move)
{
  for (int i = 0; i < move->n_links; i++)
    if (cs_graph_adjacent (graph, move->links[i].a, move->links[i].b))
      cs_graph_remove (graph, move->links[i].a, move->links[i].b);
    else
      cs_graph_add (graph, move->links[i]);
}

static gboolean
in_subdomain (const Search *search, guint64 set)
{
  for (const guint64 *subdomain = search->options->subdomains; *subdomain; subdomain++)
    if ((set & ~*subdomain) == 0)
      return TRUE;
  return __builtin_popcountll (set) == 2 || !search->options->subdomains[0];
}

static double
log_hurdle (const Search *search, int size)
{
  int n_sets = 0;

  for (guint64 set = 0; set <= all_of (search->graph); set++)
    n_sets += __builtin_popcountll (set) == size && in_subdomain (search, set);
  return log (search->options->alpha / pow (2, size - 1) / n_sets);
}

typedef struct {
  guint64 region;
  int largest;
  double cells;
} Cliques;

/* Those that hold a link of the move, which the graph has. */
static Cliques
new_cliques (const Search *search)
{
  Cliques cliques = { 0 };

  for (int i = 0; i < search->move.n_links; i++) {
    CsEdge link = search->move.links[i];
    guint64 common = search->graph->adjacent[link.a] & search->graph->adjacent[link.b];

    for (guint64 part = common;; part = (part - 1) & common) {
      guint64 clique = part | BIT (link.a) | BIT (link.b);

      if (is_clique (search->graph, clique)) {
        cliques.region |= clique;
        cliques.largest = MAX (cliques.largest, __builtin_popcountll (clique));
        cliques.cells = fmax (cliques.cells, cells_of (search->dataset, clique));
      }
      if (part == 0)
        break;
    }
  }
  return cliques;
}

static void
test_by_deviance (const Search *search, PlainPass *move)
{
  move->statistic = fabs (2 * (double) search->dataset->n_cases * move->decrement);
  move->log_p = cs_chi_square_log_p (move->statistic, move->df);
}

static double
miss (const PlainPass *move)
{
  return move->log_p - move->log_hurdle;
}

static void
consider (Search *search)
{
  PlainPass *move = &search->move;
  guint64 ends = 0;
  double df;

  for (int i = 0; i < move->n_links; i++)
    ends |= BIT (move->links[i].a) | BIT (move->links[i].b);
  toggle (search->graph, move);

  gboolean legal = is_clique (search->graph, ends) && in_subdomain (search, ends) &&
                   plain_is_chordal (search->graph);
  for (guint i = 0; legal && i < search->visited->len; i++)
    legal = !cs_graph_equal (search->graph, search->visited->pdata[i]);
  Cliques cliques = legal ? new_cliques (search) : (Cliques){ .largest = G_MAXINT };
  legal = cliques.largest <= search->options->max_clique;
  if (legal) {
    move->decrement = search->entropy - plain_graph_entropy (search->dataset, search->graph);
    move->df = search->options->paper ? 0 : parameters (search, all_of (search->graph));
  }
  toggle (search->graph, move);
  if (!legal)
    return;

  if (search->options->paper) {
    if (search->best.n_links > 0 && move->decrement <= search->best.decrement + 1e-13)
      return;
    move->statistic = pearson (search, cliques.region, &move->df);
    move->log_p = cs_chi_square_log_p (move->statistic, move->df);
    move->log_hurdle = log (search->options->alpha);
    move->accepted = move->decrement > 1e-12 && miss (move) <= 0;
    search->best = *move;
    return;
  }

  move->df -= parameters (search, all_of (search->graph));
  move->log_hurdle = log_hurdle (search, __builtin_popcountll (ends));
  move->accepted = TRUE;
  test_by_deviance (search, move);
  if (miss (move) > (search->best.n_links > 0 ? miss (&search->best) - TIE : 0))
    return;

  double statistic = pearson (search, cliques.region, &df);
  if ((double) search->dataset->n_cases >= pow (cliques.cells, 1.5) ||
      cs_chi_square_log_p (statistic, df) <= move->log_hurdle)
    search->best = *move;
}

static gboolean
is_late (const Search *search)
{
  return search->deadline && g_get_monotonic_time () > search->deadline;
}

/* Extends the move to `level` links in every way, from the pair numbered `first` on. */
static void
list_moves (Search *search, int level, int first)
{
  int n = search->graph->n_nodes;

  if (search->move.n_links == level) {
    consider (search);
    return;
  }
  for (int pair = first; pair < n * n && (search->move.n_links > 0 || !is_late (search)); pair++)
    if (pair / n < pair % n && !cs_graph_adjacent (search->graph, pair / n, pair % n)) {
      search->move.links[search->move.n_links++] = (CsEdge){ pair / n, pair % n, FALSE };
      list_moves (search, level, pair + 1);
      search->move.n_links--;
    }
}

static void
list_removals (Search *search)
{
  g_autofree CsEdge *edges = cs_graph_edges (search->graph);
  double before = parameters (search, all_of (search->graph));

  for (int i = 0; i < search->graph->n_edges; i++) {
    PlainPass move = { 1, { edges[i] }, .removal = TRUE, .accepted = TRUE };

    toggle (search->graph, &move);
    if (plain_is_chordal (search->graph)) {
      move.decrement = search->entropy - plain_graph_entropy (search->dataset, search->graph);
      move.df = before - parameters (search, all_of (search->graph));
      move.log_hurdle = fmax (log_hurdle (search, 2), search->link_hurdles[edges[i].a][edges[i].b]);
      test_by_deviance (search, &move);
      if (miss (&move) > (search->best.n_links > 0 ? miss (&search->best) + TIE : 0))
        search->best = move;
    }
    toggle (search->graph, &move);
  }
}

/* Level 0 prunes. Returns whether the graph changed. */
static gboolean
make_pass (Search *search, int level, GArray *passes)
{
  search->best = (PlainPass){ 0 };
  search->entropy = plain_graph_entropy (search->dataset, search->graph);
  if (level == 0)
    list_removals (search);
  else
    list_moves (search, level, 0);
  if (search->best.n_links > 0)
    g_array_append_val (passes, search->best);
  if (!search->best.accepted)
    return FALSE;

  toggle (search->graph, &search->best);
  g_ptr_array_add (search->visited, cs_graph_copy (search->graph));
  for (int i = 0; i < search->best.n_links; i++)
    search->link_hurdles[search->best.links[i].a][search->best.links[i].b] =
        search->best.log_hurdle;
  return TRUE;
}

GArray *
plain_search (const CsDataset *dataset, const PlainOptions *options)
{
  g_autoptr (CsGraph) graph = cs_graph_new (dataset->domain->n_variables);
  g_autoptr (GPtrArray) visited = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_graph_free);
  g_autoptr (GArray) passes = g_array_new (FALSE, FALSE, sizeof (PlainPass));
  Search search = { dataset, options, .graph = graph, .visited = visited };

  if (options->seconds > 0)
    search.deadline = g_get_monotonic_time () + (gint64) (options->seconds * G_USEC_PER_SEC);
  for (int level = 1; level <= options->depth;) {
    gboolean changed = make_pass (&search, level, passes) ||
                       (level == 1 && !options->paper && make_pass (&search, 0, passes));

    level = !changed ? level + 1 : options->paper ? level : 1;
  }
  return is_late (&search) ? NULL : g_steal_pointer (&passes);
}
