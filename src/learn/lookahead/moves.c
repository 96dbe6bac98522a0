/* A move is a set of nodes: its links are the set's absent pairs, and each node is an end of one.
 * So level i has O(p^(i+1)) moves at most, and far fewer are legal: members in one component must
 * be within two steps of each other, or of a chain of other members. */
#include "learn/lookahead/moves.h"

#include "count/chi-square.h"

#include <glib/gi18n.h>
#include <math.h>

#define LOT 64

typedef struct {
  CsCriticalValues critical;
  guint64 n_scored;
  guint n_found;
  CsCandidate found[LOT];
} Worker;

struct _CsMoves {
  const CsRules *rules;
  const CsBoard *board;
  CsJob *job;
  Worker *workers;

  int level;
  int size;
  CsPool *pool;
};

CsMoves *
cs_moves_new (const CsRules *rules, const CsBoard *board, CsJob *job)
{
  CsMoves *self = g_new (CsMoves, 1);

  *self = (CsMoves){ rules, board, job, g_new0 (Worker, cs_job_get_threads (job)) };
  return self;
}

void
cs_moves_free (CsMoves *self)
{
  g_free (self->workers);
  g_free (self);
}

/* Keeps the nodes that are not adjacent to at least `least` and at most `most` of `prefix`. */
static void
keep_by_absences (const CsGraph *graph, const int *prefix, int n, int least, int most,
                  guint64 *next)
{
  for (int w = 0; w < graph->n_words; w++) {
    guint64 at_least[CS_MAX_SET + 2];

    at_least[0] = next[w];
    for (int i = 0; i < n; i++) {
      at_least[i + 1] = 0;
      for (int count = i + 1; count > 0; count--)
        at_least[count] |= at_least[count - 1] & ~cs_graph_neighbours (graph, prefix[i])[w];
    }
    at_least[n + 1] = 0;
    next[w] = at_least[CLAMP (least, 0, n + 1)] & ~at_least[CLAMP (most + 1, 0, n + 1)];
  }
}

/* Keeps the last members that leave no member cut off from the others of its component. */
static void
keep_near (const CsBoard *board, const int *prefix, int n, guint64 *next, guint64 *bits)
{
  const CsGraph *graph = board->graph;
  int n_words = graph->n_words;
  guint64 *near = bits;
  guint64 *near_any = bits + n_words;

  memset (near_any, 0, n_words * sizeof *bits);
  for (int i = 0; i < n; i++) {
    gboolean has_fellow = FALSE;
    gboolean has_near = FALSE;

    memcpy (near, cs_graph_neighbours (graph, prefix[i]), n_words * sizeof *bits);
    CS_NEIGHBOURS_FOREACH (other, graph, prefix[i])
      for (int w = 0; w < n_words; w++)
        near[w] |= cs_graph_neighbours (graph, other)[w];
    for (int j = 0; j < n; j++) {
      has_fellow |= j != i && board->component[prefix[j]] == board->component[prefix[i]];
      has_near |= j != i && cs_bits_has (near, prefix[j]);
    }
    for (int w = 0; w < n_words; w++) {
      near_any[w] |= near[w];
      if (has_fellow && !has_near)
        next[w] &= near[w];
    }
  }
  for (int i = 0; i < n; i++)
    for (int w = 0; w < n_words; w++)
      next[w] &= near_any[w] | ~cs_board_component (board, prefix[i])[w];
}

static void
narrow (const int *prefix, int n, guint64 *next, int worker, gpointer data)
{
  const CsMoves *self = data;
  const CsGraph *graph = self->board->graph;
  int n_later = self->size - n - 1;
  int n_absent = 0;

  for (int i = 0; i < n; i++) {
    int n_own = 0;

    for (int j = 0; j < n; j++)
      n_own += j != i && !cs_graph_adjacent (graph, prefix[i], prefix[j]);
    n_absent += n_own;
    for (int w = 0; w < graph->n_words; w++) {
      next[w] &= ~cs_graph_neighbours (self->rules->forbidden, prefix[i])[w];
      if (n_later == 0 && n_own == 0)
        next[w] &= ~cs_graph_neighbours (graph, prefix[i])[w];
    }
  }

  /* The links of a move are connected, or the graph would have a square with no chord. So each
   * later member brings at least one link. */
  int budget = self->level - n_absent / 2;
  int least = n_later == 0 ? MAX (budget, 1) : budget - n_later * (n + self->size) / 2;
  keep_by_absences (graph, prefix, n, least, budget - n_later, next);
  if (n_later == 0 && cs_bits_next (next, graph->n_words, 0) >= 0)
    keep_near (self->board, prefix, n, next, self->board->benches[worker].bits);
}

/* No move with `df` and less dependence than this can reach the pool's floor. */
static CsFixed
least_dependence (const CsMoves *self, Worker *worker, double df)
{
  double floor = cs_pool_floor (self->pool);
  double log_p = self->rules->log_hurdles[self->size] - floor;

  if (self->rules->paper ? floor <= 0 : log_p >= 0)
    return G_MININT64;
  if (self->rules->paper)
    return (CsFixed) (floor * (1 - 1e-12));
  /* Rounding the floor down lets a critical value serve while the floor creeps up. */
  log_p = log_p < -4 ? ceil (log_p) : log_p;
  return (CsFixed) fmin (cs_critical_values_get (&worker->critical, log_p, df) / 2 /
                             cs_counter_real (self->rules->counter, 1),
                         0x1p62);
}

static void
flush (const CsMoves *self, Worker *worker)
{
  cs_pool_offer (self->pool, worker->found, worker->n_found);
  worker->n_found = 0;
}

static void
sorted_set (const int *prefix, int n_prefix, int last, int *nodes)
{
  memcpy (nodes, prefix, n_prefix * sizeof *nodes);
  nodes[n_prefix] = last;
  cs_sort_nodes (nodes, n_prefix + 1);
}

static void
offer (const CsMoves *self, Worker *worker, const int *nodes, CsGain gain)
{
  worker->found[worker->n_found++] = cs_candidate_init (
      self->board->graph, nodes, self->size, cs_rules_merit (self->rules, gain, self->size));
  if (worker->n_found == LOT)
    flush (self, worker);
}

/* The gain of completing the ascending `nodes`. Returns FALSE if that is not legal. */
static gboolean
score_set (const CsMoves *self, int worker, const int *nodes, int n_nodes, CsGain *gain)
{
  CsEdge links[CS_MAX_LINKS];
  int n_links = cs_absent_links (self->board->graph, nodes, n_nodes, links);

  return cs_board_allows (self->board, worker, nodes, n_nodes, links, n_links) &&
         cs_rules_gain (self->rules, self->board->benches[worker].graph, links, n_links, gain);
}

/* A last member from another component adds its information with the prefix, and changes nothing
 * else. That is most moves of a sparse graph, and they are counted as one batch. */
static int
score_strangers (const CsMoves *self, int worker, const int *prefix, const int *last, int n_last)
{
  CsCounter *counter = self->rules->counter;
  int n_prefix = self->size - 1;
  int nodes[CS_MAX_SET];
  CsFixed joint[CS_WALK_BATCH];
  CsFixed alone[CS_WALK_BATCH];
  CsGain base;

  sorted_set (prefix, n_prefix - 1, prefix[n_prefix - 1], nodes);
  if (n_last == 0 || !score_set (self, worker, nodes, n_prefix, &base))
    return 0;
  base.dependence += cs_counter_sum (counter, NULL, 0) - cs_counter_sum (counter, prefix, n_prefix);
  cs_counter_sums (counter, prefix, n_prefix, last, n_last, joint);
  cs_counter_sums (counter, NULL, 0, last, n_last, alone);

  double cells = cs_counter_cells (counter, prefix, n_prefix);
  CsFixed least[CS_MAX_STATES + 1];
  guint64 known[CS_MAX_STATES / 64 + 1] = { 0 };
  for (int i = 0; i < n_last; i++) {
    int states = cs_counter_states (counter, last[i]);
    CsGain gain = { base.dependence + joint[i] - alone[i], base.df + (cells - 1) * (states - 1) };

    if (!cs_bits_has (known, states)) {
      least[states] = least_dependence (self, &self->workers[worker], gain.df);
      cs_bits_add (known, states);
    }
    if (gain.dependence >= least[states]) {
      sorted_set (prefix, n_prefix, last[i], nodes);
      offer (self, &self->workers[worker], nodes, gain);
    }
  }
  return n_last;
}

static void
visit (const int *prefix, int *last, int n_last, int worker, gpointer data)
{
  const CsMoves *self = data;
  const int *component = self->board->component;
  int n_strangers = 0;
  int n_scored = 0;

  for (int i = 0; i < n_last; i++) {
    gboolean stranger = TRUE;
    int nodes[CS_MAX_SET];
    CsGain gain;

    for (int j = 0; j < self->size - 1; j++)
      stranger &= component[prefix[j]] != component[last[i]];
    if (stranger) {
      last[n_strangers++] = last[i];
      continue;
    }
    sorted_set (prefix, self->size - 1, last[i], nodes);
    if (cs_job_stopped (self->job) || !score_set (self, worker, nodes, self->size, &gain))
      continue;
    n_scored++;
    if (gain.dependence >= least_dependence (self, &self->workers[worker], gain.df))
      offer (self, &self->workers[worker], nodes, gain);
  }
  n_scored += score_strangers (self, worker, prefix, last, n_strangers);
  self->workers[worker].n_scored += n_scored;
  if (n_scored > 0)
    cs_job_add_scored (self->job, n_scored);
}

guint64
cs_moves_offer (CsMoves *self, int level, const CsPairs *wanted, CsPool *pool)
{
  guint64 n_scored = 0;

  self->level = level;
  self->pool = pool;
  for (self->size = 2; self->size <= MIN (level + 1, self->rules->max_clique); self->size++) {
    CsWalk walk = { .size = self->size,
                    .wanted = wanted,
                    .stage = _ ("Scoring moves"),
                    .narrow = narrow,
                    .visit = visit,
                    .data = self };
    int n_pairs = self->size * (self->size - 1) / 2;

    if (n_pairs >= level && n_pairs - level <= self->board->graph->n_edges)
      cs_space_walk (self->rules->space, &walk, self->job);
  }
  for (int i = 0; i < cs_job_get_threads (self->job); i++) {
    flush (self, &self->workers[i]);
    n_scored += self->workers[i].n_scored;
    self->workers[i].n_scored = 0;
  }
  cs_pool_settle (pool);
  return n_scored;
}
