#include "learn/lookahead/bridge.h"

#include "graph/chordal.h"
#include "learn/lookahead/level.h"
#include "learn/lookahead/lookahead.h"
#include "learn/scan.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_NAMED_GROUPS 3
/* A group is bridged when smaller groups miss this much of what one member shares with the rest. */
#define HIDDEN_SHARE 0.25

typedef struct {
  CsNodes members;
  CsGroupKind kind;
  double strength; /* ln (hurdle / p) in the scan */
  CsKey key;       /* of all that `move` depends on */
  CsMove move;     /* with no links when the group is complete */
} Bridge;

struct _CsBridger {
  const CsRules *rules;
  CsBoard *board;
  CsJob *job;
  CsPairs *scanned;
  GArray *bridges;

  CsJunctionForest *forest;
  int *home; /* for each node, the first clique that holds it */
};

static void
bridge_clear (gpointer data)
{
  Bridge *bridge = data;

  cs_nodes_clear (&bridge->members);
  cs_move_clear (&bridge->move);
}

CsBridger *
cs_bridger_new (const CsRules *rules, CsBoard *board, CsJob *job)
{
  CsBridger *self = g_new (CsBridger, 1);

  *self = (CsBridger){ rules, board, job, cs_pairs_new (board->graph->n_nodes),
                       g_array_new (FALSE, FALSE, sizeof (Bridge)) };
  self->home = g_new (int, board->graph->n_nodes);
  g_array_set_clear_func (self->bridges, bridge_clear);
  return self;
}

void
cs_bridger_free (CsBridger *self)
{
  cs_pairs_free (self->scanned);
  g_array_unref (self->bridges);
  cs_junction_forest_free (self->forest);
  g_free (self->home);
  g_free (self);
}

/* Nothing blocks a set whose members all lie in different components, so a set is scanned only when
 * two of its members have come into one. A sparse graph needs next to no scan. */
static guint64
scan_new_sets (CsBridger *self)
{
  const CsGraph *graph = self->board->graph;
  g_autoptr (CsPairs) wanted = cs_pairs_new (graph->n_nodes);
  guint64 *fresh = self->board->benches[0].bits;
  int order = MIN (MIN (cs_lookahead_group_size (self->rules->depth), self->rules->max_clique),
                   CS_SCAN_MAX_ORDER);
  guint64 scored_before = cs_job_get_progress (self->job).scored;

  for (int node = 0; node < graph->n_nodes; node++) {
    for (int w = 0; w < graph->n_words; w++)
      fresh[w] = cs_board_component (self->board, node)[w] & ~cs_pairs_row (self->scanned, node)[w];
    cs_pairs_add (wanted, node, fresh);
  }

  g_autoptr (GArray) groups =
      cs_scan_space (self->rules->counter, self->rules->space, order, self->rules->alpha,
                     HIDDEN_SHARE, wanted, self->scanned, self->job);
  for (int node = 0; node < graph->n_nodes; node++)
    cs_pairs_add (self->scanned, node, cs_pairs_row (wanted, node));
  for (guint i = 0; i < groups->len; i++) {
    const CsGroup *group = &g_array_index (groups, CsGroup, i);
    Bridge bridge = { cs_nodes_new (group->members.nodes, group->members.n), group->kind,
                      group->log_hurdle - group->log_p, .move = cs_move_init () };

    g_array_append_val (self->bridges, bridge);
  }
  return cs_job_get_progress (self->job).scored - scored_before;
}

/* The members, and the sepsets on the paths between their cliques. Any other node can be eliminated
 * without fill-in, so triangulating these alone gives what the whole graph would. */
static CsNodes
find_span (const CsBridger *self, CsNodes members, guint64 *bits)
{
  const CsClique *cliques = self->forest->cliques;
  int n_words = self->board->graph->n_words;

  memset (bits, 0, n_words * sizeof *bits);
  for (int i = 0; i < members.n; i++) {
    cs_bits_add (bits, members.nodes[i]);
    for (int j = 0; j < i; j++) {
      int a = self->home[members.nodes[i]];
      int b = self->home[members.nodes[j]];

      if (self->board->component[members.nodes[i]] != self->board->component[members.nodes[j]])
        continue;
      while (a != b) {
        int *lower = a > b ? &a : &b;

        for (int s = 0; s < cliques[*lower].sepset.n; s++)
          cs_bits_add (bits, cliques[*lower].sepset.nodes[s]);
        *lower = cliques[*lower].parent;
      }
    }
  }
  return cs_nodes_from_bits (bits, n_words);
}

/* The sepset with the smallest table on the path between the cliques of two nodes, among those that
 * hold neither. It separates them. */
static CsNodes
find_separator (const CsBridger *self, CsEdge link)
{
  CsCounter *counter = self->rules->counter;
  CsNodes best = { 0 };
  double least = INFINITY;
  int a = self->home[link.a];
  int b = self->home[link.b];

  while (a != b && self->board->component[link.a] == self->board->component[link.b]) {
    int *lower = a > b ? &a : &b;
    CsNodes sepset = self->forest->cliques[*lower].sepset;
    double cells = cs_counter_cells (counter, sepset.nodes, sepset.n);

    if (!cs_nodes_contain (sepset, link.a) && !cs_nodes_contain (sepset, link.b) &&
        (cells < least || (cells == least && cs_nodes_compare (sepset, best) < 0))) {
      best = sepset;
      least = cells;
    }
    *lower = self->forest->cliques[*lower].parent;
  }
  return best;
}

/* Most groups only echo another, through neighbours of its members. The graph explains a group if
 * each pair that it leaves out is independent given a separator and the other members. */
static gboolean
is_explained (const CsBridger *self, CsNodes members)
{
  CsEdge links[CS_MAX_LINKS];
  int n_links = cs_absent_links (self->board->graph, members.nodes, members.n, links);

  for (int i = 0; i < n_links; i++) {
    CsNodes separator = find_separator (self, links[i]);
    g_autofree int *given = g_new (int, separator.n + members.n);
    int n_given = 0;

    for (int j = 0; j < separator.n; j++)
      given[n_given++] = separator.nodes[j];
    for (int j = 0; j < members.n; j++)
      if (members.nodes[j] != links[i].a && members.nodes[j] != links[i].b &&
          !cs_nodes_contain (separator, members.nodes[j]))
        given[n_given++] = members.nodes[j];

    CsGain gain = cs_rules_link_gain (self->rules, links[i].a, links[i].b, given, n_given);
    if (cs_rules_merit (self->rules, gain, members.n) >= 0)
      return FALSE;
  }
  return TRUE;
}

/* Gives `move` the group's own links and then the fill-in. Returns FALSE if a link is forbidden. */
static gboolean
find_links (const CsBridger *self, CsNodes members, CsNodes span, CsMove *move)
{
  const CsGraph *graph = self->board->graph;
  g_autoptr (CsGraph) local = cs_graph_induce (graph, span.nodes, span.n);
  g_autoptr (CsGraph) forbidden = cs_graph_induce (self->rules->forbidden, span.nodes, span.n);
  g_autofree int *n_states = g_new (int, span.n);
  int places[CS_MAX_SET];
  int n_places = 0;
  gboolean allowed = TRUE;

  for (int i = 0; i < span.n; i++) {
    n_states[i] = cs_counter_states (self->rules->counter, span.nodes[i]);
    if (cs_nodes_contain (members, span.nodes[i]))
      places[n_places++] = i;
  }
  cs_graph_complete (local, places, n_places);
  move->added = g_new (CsEdge, CS_MAX_LINKS);
  move->n_added = cs_absent_links (graph, members.nodes, members.n, move->added);
  for (int i = 0; i < move->n_added; i++)
    allowed &= !cs_graph_adjacent (self->rules->forbidden, move->added[i].a, move->added[i].b);
  if (!allowed || !cs_graph_triangulate (local, n_states, forbidden))
    return FALSE;

  for (int i = 0; i < span.n; i++)
    CS_NEIGHBOURS_FOREACH (j, local, i) {
      CsEdge link = { span.nodes[i], span.nodes[j], FALSE };

      if (i < j && !cs_graph_adjacent (graph, link.a, link.b) &&
          !(cs_nodes_contain (members, link.a) && cs_nodes_contain (members, link.b))) {
        cs_move_add (move, link);
        move->n_fill++;
      }
    }
  return TRUE;
}

static CsMove
judge (const CsBridger *self, CsNodes members, CsNodes span, CsGraph *graph)
{
  g_auto (CsMove) draft = cs_move_init ();
  CsGain gain;

  if (!find_links (self, members, span, &draft))
    draft.verdict = CS_VERDICT_FORBIDDEN;
  else if (!cs_rules_gain (self->rules, graph, draft.added, draft.n_added, &gain))
    draft.verdict = CS_VERDICT_TOO_LARGE;
  if (draft.verdict != CS_VERDICT_ADOPTED) {
    CsMove refused = draft;

    draft = cs_move_init ();
    return refused;
  }

  CsMove move = cs_rules_describe (self->rules, draft.added, draft.n_added, gain,
                                   self->rules->log_hurdles[members.n]);
  move.n_fill = draft.n_fill;
  move.verdict = move.log_p <= move.log_hurdle ? CS_VERDICT_ADOPTED : CS_VERDICT_WEAK;
  return move;
}

/* A bridge depends on its span and on the nodes that are adjacent to two or more of that. */
static CsKey
surroundings_key (const CsGraph *graph, CsNodes span, guint64 *bits)
{
  guint64 *once = bits;
  guint64 *twice = bits + graph->n_words;
  CsKey key = { 0 };

  memset (bits, 0, 2 * graph->n_words * sizeof *bits);
  for (int i = 0; i < span.n; i++) {
    for (int w = 0; w < graph->n_words; w++) {
      twice[w] |= once[w] & cs_graph_neighbours (graph, span.nodes[i])[w];
      once[w] |= cs_graph_neighbours (graph, span.nodes[i])[w];
    }
    cs_bits_add (twice, span.nodes[i]);
  }
  for (int i = 0; i < span.n; i++) {
    guint64 row = span.nodes[i];

    for (int w = 0; w < graph->n_words; w++)
      row = cs_mix64 (row + 1) ^ (cs_graph_neighbours (graph, span.nodes[i])[w] & twice[w]);
    key = cs_key_add (key, row);
  }
  return key;
}

static void
update_bridge (gsize index, int worker, gpointer data)
{
  const CsBridger *self = data;
  const CsBench *bench = &self->board->benches[worker];
  Bridge *bridge = &g_array_index (self->bridges, Bridge, index);

  if (is_explained (self, bridge->members)) {
    cs_move_clear (&bridge->move);
    return;
  }

  g_auto (CsNodes) span = find_span (self, bridge->members, bench->bits);
  CsKey key = surroundings_key (bench->graph, span, bench->bits);
  if (bridge->move.n_added > 0 && key.low == bridge->key.low && key.high == bridge->key.high)
    return;
  bridge->key = key;
  cs_move_clear (&bridge->move);
  bridge->move = judge (self, bridge->members, span, bench->graph);
}

/* Scored bridges by merit, then the others by the strength of their groups. */
static int
compare_bridges (gconstpointer first, gconstpointer second)
{
  const Bridge *a = *(const Bridge *const *) first;
  const Bridge *b = *(const Bridge *const *) second;
  double of_a = isnan (a->move.log_p) ? a->strength : a->move.log_hurdle - a->move.log_p;
  double of_b = isnan (b->move.log_p) ? b->strength : b->move.log_hurdle - b->move.log_p;

  if (!isnan (a->move.log_p) != !isnan (b->move.log_p))
    return isnan (a->move.log_p) ? 1 : -1;
  if (of_a != of_b)
    return of_a > of_b ? -1 : 1;
  return cs_nodes_compare (a->members, b->members);
}

/* The groups that are still open, best first. */
static GPtrArray *
rank_bridges (const CsBridger *self)
{
  GPtrArray *ranking = g_ptr_array_new ();

  for (guint i = 0; i < self->bridges->len; i++) {
    Bridge *bridge = &g_array_index (self->bridges, Bridge, i);

    if (bridge->move.n_added > 0 &&
        !cs_board_revisits (self->board, bridge->move.added, bridge->move.n_added))
      g_ptr_array_add (ranking, bridge);
  }
  g_ptr_array_sort (ranking, compare_bridges);
  return ranking;
}

/* The longest of the shortest paths that make a link of the group close a cycle with no chord. */
static CsNodes
blocking_path (const CsGraph *graph, const Bridge *bridge)
{
  g_autofree guint64 *avoid = g_new (guint64, graph->n_words);
  CsNodes longest = { 0 };

  for (int i = 0; i < bridge->move.n_added - bridge->move.n_fill; i++) {
    CsEdge link = bridge->move.added[i];

    for (int w = 0; w < graph->n_words; w++)
      avoid[w] = cs_graph_neighbours (graph, link.a)[w] & cs_graph_neighbours (graph, link.b)[w];
    for (int j = 0; j < bridge->members.n; j++)
      cs_bits_add (avoid, bridge->members.nodes[j]);

    g_auto (CsNodes) path = cs_graph_path (graph, link.a, link.b, avoid);
    if (path.n > longest.n) {
      cs_nodes_clear (&longest);
      longest = cs_nodes_new (path.nodes, path.n);
    }
  }
  return longest;
}

static CsMove
copy_addition (const CsMove *move)
{
  CsMove copy = *move;

  copy.added = g_memdup2 (move->added, move->n_added * sizeof *move->added);
  return copy;
}

CsPass *
cs_bridger_choose (CsBridger *self, guint64 *n_scored)
{
  *n_scored += scan_new_sets (self);
  if (self->bridges->len == 0)
    return NULL;

  cs_junction_forest_free (self->forest);
  self->forest = cs_junction_forest_new (self->board->graph);
  for (int c = self->forest->n_cliques - 1; c >= 0; c--)
    for (int i = 0; i < self->forest->cliques[c].members.n; i++)
      self->home[self->forest->cliques[c].members.nodes[i]] = c;
  cs_job_begin (self->job, _ ("Bridging hidden groups"), 0);
  cs_job_parallel (self->job, self->bridges->len, update_bridge, self);

  g_autoptr (GPtrArray) ranking = rank_bridges (self);
  if (ranking->len == 0 || cs_job_stopped (self->job))
    return NULL;

  const Bridge *best = ranking->pdata[0];
  CsPass *pass = cs_pass_new (CS_PASS_BRIDGE, best->move.n_added - best->move.n_fill,
                              copy_addition (&best->move));
  pass->region = cs_nodes_new (best->members.nodes, best->members.n);
  pass->path = blocking_path (self->board->graph, best);
  for (guint i = 1; i < MIN (ranking->len, CS_N_RIVALS + 1); i++) {
    CsMove rival = copy_addition (&((const Bridge *) ranking->pdata[i])->move);

    if (rival.verdict == CS_VERDICT_ADOPTED)
      rival.verdict = CS_VERDICT_OUTRANKED;
    cs_pass_add_rival (pass, rival);
  }
  return pass;
}

void
cs_bridger_report (const CsBridger *self, GPtrArray *notices)
{
  const CsDomain *domain = cs_counter_get_dataset (self->rules->counter)->domain;
  g_autoptr (GPtrArray) ranking = rank_bridges (self);
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_refused = 0;

  for (guint i = 0; i < ranking->len; i++) {
    const Bridge *bridge = ranking->pdata[i];

    if (bridge->move.verdict != CS_VERDICT_TOO_LARGE || n_refused++ >= N_NAMED_GROUPS)
      continue;
    g_autofree char *members =
        cs_domain_join (domain, bridge->members.nodes, bridge->members.n, ", ");
    g_string_append_printf (names, "%s{%s}", names->len ? ", " : "", members);
  }
  if (n_refused > N_NAMED_GROUPS)
    g_string_append (names, "…");
  if (n_refused > 0)
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            ngettext (
                "%u group that depends as a whole was left unlinked, because linking it needs a clique of more than %d variables: %s",
                "%u groups that depend as a whole were left unlinked, because linking them needs a clique of more than %d variables: %s",
                n_refused),
            n_refused, self->rules->max_clique, names->str));
}
