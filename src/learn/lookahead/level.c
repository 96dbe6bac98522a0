/* After a change only the moves that it touched are scored again. Their old entries stay in the
 * pool, so each entry is checked against the graph when it comes to the top. */
#include "learn/lookahead/level.h"

#include <math.h>

#define USUAL_MAX_CAPACITY (1 << 16)

struct _CsLevel {
  int n_links;
  const CsRules *rules;
  CsBoard *board;
  CsMoves *moves;
  CsJob *job;

  CsPool *pool;
  guint capacity;
  gboolean filled;
  CsPairs *changed;
};

CsLevel *
cs_level_new (int n_links, const CsRules *rules, CsBoard *board, CsMoves *moves, CsJob *job)
{
  CsLevel *level = g_new (CsLevel, 1);

  *level = (CsLevel){ n_links, rules, board, moves, job };
  level->capacity = 256 + 4 * board->graph->n_nodes;
  level->pool = cs_pool_new (level->capacity);
  level->changed = cs_pairs_new (board->graph->n_nodes);
  cs_board_watch (board, level->changed);
  return level;
}

void
cs_level_free (CsLevel *level)
{
  cs_pool_free (level->pool);
  cs_pairs_free (level->changed);
  g_free (level);
}

/* Whether `candidate` is still a legal move with its merit. If so, gives its links and gain. */
static gboolean
still_stands (const CsLevel *level, const CsCandidate *candidate, CsEdge *links, CsGain *gain)
{
  CsGraph *graph = level->board->benches[0].graph;
  int nodes[CS_MAX_SET];

  for (int i = 0; i < candidate->n_nodes; i++)
    nodes[i] = candidate->nodes[i];

  CsCandidate now = cs_candidate_init (graph, nodes, candidate->n_nodes, candidate->merit);
  int n_links = cs_absent_links (graph, nodes, candidate->n_nodes, links);
  return cs_candidate_compare (&now, candidate) == 0 &&
         cs_board_allows (level->board, 0, nodes, candidate->n_nodes, links, n_links) &&
         cs_rules_gain (level->rules, graph, links, n_links, gain) &&
         cs_rules_merit (level->rules, *gain, candidate->n_nodes) == candidate->merit;
}

/* The best moves in order, as they are judged. */
typedef struct {
  GArray *standing; /* of CsCandidate: taken from the pool and still good */
  CsMove leaders[CS_N_RIVALS + 1];
  int n_leaders;
  int chosen; /* among the leaders, or -1 */
  gboolean decided;
} Ranking;

/* Only a thin table lets a lower move be chosen. Any other verdict at the top decides the pass. */
static void
rank (Ranking *ranking, CsMove move)
{
  gboolean chosen = !ranking->decided && move.verdict == CS_VERDICT_ADOPTED;

  ranking->decided |= move.verdict != CS_VERDICT_THIN;
  if (!chosen && move.verdict == CS_VERDICT_ADOPTED)
    move.verdict = CS_VERDICT_OUTRANKED;
  if (ranking->n_leaders > CS_N_RIVALS)
    cs_move_clear (chosen ? &ranking->leaders[--ranking->n_leaders] : &move);
  if (chosen)
    ranking->chosen = ranking->n_leaders;
  if (ranking->n_leaders <= CS_N_RIVALS)
    ranking->leaders[ranking->n_leaders++] = move;
}

/* Returns FALSE if the pool ran dry while better moves than none may lie under its floor. */
static gboolean
go_down_the_pool (const CsLevel *level, Ranking *ranking)
{
  GArray *standing = ranking->standing;
  CsEdge links[CS_MAX_LINKS];
  CsCandidate candidate;
  CsGain gain;

  while ((!ranking->decided || ranking->n_leaders <= CS_N_RIVALS) && !cs_job_stopped (level->job)) {
    if (!cs_pool_take (level->pool, &candidate))
      return cs_pool_floor (level->pool) == -INFINITY;
    if (standing->len > 0 &&
        cs_candidate_compare (&candidate,
                              &g_array_index (standing, CsCandidate, standing->len - 1)) == 0)
      continue;
    if (!still_stands (level, &candidate, links, &gain))
      continue;
    g_array_append_val (standing, candidate);
    if (!cs_board_revisits (level->board, links, level->n_links))
      rank (ranking, cs_rules_judge (level->rules, level->board->benches[0].graph, links,
                                     level->n_links, candidate.n_nodes, gain));
  }
  return TRUE;
}

static CsPass *
make_pass (const CsLevel *level, const Ranking *ranking)
{
  int first = MAX (ranking->chosen, 0);
  CsPass *pass = cs_pass_new (CS_PASS_ADD, level->n_links, ranking->leaders[first]);

  pass->region =
      cs_links_region (level->board->benches[0].graph, pass->move.added, pass->move.n_added);
  for (int i = 0; i < ranking->n_leaders; i++)
    if (i != first)
      cs_pass_add_rival (pass, ranking->leaders[i]);
  return pass;
}

CsPass *
cs_level_choose (CsLevel *level, guint64 *n_scored)
{
  while (!cs_job_stopped (level->job)) {
    g_autoptr (GArray) standing = g_array_new (FALSE, FALSE, sizeof (CsCandidate));
    Ranking ranking = { .standing = standing, .chosen = -1 };

    *n_scored += cs_moves_offer (level->moves, level->n_links,
                                 level->filled ? level->changed : NULL, level->pool);
    cs_pairs_clear (level->changed);
    level->filled = go_down_the_pool (level, &ranking);
    if (level->filled && !cs_job_stopped (level->job)) {
      cs_pool_offer (level->pool, (const CsCandidate *) standing->data, standing->len);
      return ranking.n_leaders > 0 ? make_pass (level, &ranking) : NULL;
    }

    for (int i = 0; i < ranking.n_leaders; i++)
      cs_move_clear (&ranking.leaders[i]);
    level->capacity = MAX (MIN (2 * level->capacity, USUAL_MAX_CAPACITY), 4 * standing->len);
    cs_pool_reset (level->pool, level->capacity);
  }
  return NULL;
}
