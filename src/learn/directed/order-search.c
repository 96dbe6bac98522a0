#include "learn/directed/order-search.h"

#include "graph/dag.h"
#include "learn/directed/ordering.h"
#include "learn/pass.h"

#include <glib/gi18n.h>

#define SHAKES_PER_NODE 4
#define FIRM_GAIN 10
#define FEW_NODES 16
#define FEW_PARENTS 5
#define ROOM_FOR_NEIGHBOURS (CS_MAX_CANDIDATES * 3 / 4)

typedef struct {
  const CsOrderOptions *options;
  CsFamilyStore *store;
  CsOrdering *ordering;
  const CsGraph *dag;
  const CsGraph *moral;
  const CsGraph *firm; /* the DAG without the arcs that it could easily give up */
  int round;
} Walk;

static void
admit_neighbours (const Walk *walk, const CsGraph *graph, int child)
{
  CS_NEIGHBOURS_FOREACH (node, graph, child)
    cs_family_store_admit (walk->store, child, node, ROOM_FOR_NEIGHBOURS);
}

static void
offer_groups (const Walk *walk, int child, guint64 parents)
{
  const GPtrArray *groups = walk->options->groups;

  for (guint i = 0; groups && i < groups->len; i++) {
    CsNodes members = ((const CsSubdomain *) groups->pdata[i])->members;
    guint64 others = 0;

    if (!cs_nodes_contain (members, child))
      continue;
    for (int k = 0; k < members.n; k++)
      others |= cs_family_store_admit (walk->store, child, members.nodes[k], ROOM_FOR_NEIGHBOURS);
    cs_family_store_offer (walk->store, child, others);
    cs_family_store_offer (walk->store, child, others | parents);
  }
}

static CsGraph *
firm_arcs (const Walk *walk)
{
  CsGraph *firm = cs_graph_new (walk->store->n_nodes);

  for (int child = 0; child < firm->n_nodes; child++) {
    const CsChoices *choices = &walk->store->choices[child];
    guint64 parents = cs_ordering_parents (walk->ordering, child);

    CS_WORD_FOREACH (bit, parents)
    if (cs_choices_best (choices, parents).value >
        cs_choices_best (choices, parents ^ bit).value + FIRM_GAIN)
      cs_graph_add_arc (firm, choices->candidates[__builtin_ctzll (bit)], child);
  }
  return firm;
}

static void
mark_descendants (const CsGraph *dag, int node, guint64 *marks)
{
  cs_bits_add (marks, node);
  CS_NEIGHBOURS_FOREACH (child, dag, node)
    if (cs_graph_has_arc (dag, node, child) && !cs_bits_has (marks, child))
      mark_descendants (dag, child, marks);
}

/* Looks among all the variables for candidates, and prepares the sets that a move is likely to
 * need. */
static void
widen_choices (gsize item, int worker, gpointer data)
{
  const Walk *walk = data;
  int child = (int) item;
  g_autofree guint64 *descendants = g_new0 (guint64, walk->dag->n_words);
  guint64 parents = cs_ordering_parents (walk->ordering, child);

  mark_descendants (walk->firm, child, descendants);
  admit_neighbours (walk, walk->dag, child);
  admit_neighbours (walk, walk->moral, child);
  cs_family_store_survey (walk->store, child, parents, descendants);
  cs_family_store_survey (walk->store, child, 0, descendants);
  CS_WORD_FOREACH (bit, parents)
  cs_family_store_survey (walk->store, child, parents ^ bit, descendants);

  offer_groups (walk, child, parents);
  cs_family_store_explore (walk->store, child, parents);
  cs_family_store_explore (walk->store, child, 0);
  CS_WORD_FOREACH (bit, parents)
  cs_family_store_explore (walk->store, child, parents ^ bit);
  while (cs_family_store_explore (
      walk->store, child, cs_choices_best (&walk->store->choices[child], G_MAXUINT64).parents))
    continue;
}

static gboolean
report (const Walk *walk, double gain)
{
  if (gain > 0 && walk->options->improved && !cs_job_stopped (walk->store->job)) {
    g_autoptr (CsGraph) dag = cs_ordering_dag (walk->ordering);

    walk->options->improved (dag, walk->round, walk->options->data);
  }
  return gain > 0;
}

/* Wide families cost the most to score, and most are only passed through. So in a large network the
 * limit on parents stays one ahead of the widest family in use. */
static int
limit_parents (const Walk *walk, const CsGraph *dag)
{
  int limit = dag->n_nodes <= FEW_NODES ? CS_MAX_PARENTS : FEW_PARENTS;

  for (int node = 0; node < dag->n_nodes; node++)
    limit = MAX (limit, cs_family_of (dag, node).n_parents + 1);
  return MIN (limit, walk->options->max_parents);
}

/* Returns whether the score rose. */
static gboolean
run_round (Walk *walk)
{
  CsJob *job = walk->store->job;
  int n = walk->store->n_nodes;
  g_autoptr (CsGraph) dag = cs_ordering_dag (walk->ordering);
  g_autoptr (CsGraph) moral = cs_graph_moralise (dag);
  g_autoptr (CsGraph) firm = firm_arcs (walk);

  walk->store->max_parents = limit_parents (walk, dag);
  walk->firm = firm;
  walk->dag = dag;
  walk->moral = moral;
  cs_job_parallel (job, n, widen_choices, walk);

  double gain = cs_ordering_refresh (walk->ordering);
  gboolean rose = report (walk, gain + cs_ordering_settle (walk->ordering));
  for (int shake = 0; shake < SHAKES_PER_NODE * n && !cs_job_stopped (job); shake++)
    rose |= report (walk, cs_ordering_shake (walk->ordering, shake % n));
  return rose;
}

CsScore
cs_order_search (const CsScorer *scorer, const CsKnowledge *knowledge,
                 const CsOrderOptions *options, CsGraph *dag, CsJob *job)
{
  CsScore before = cs_scorer_total (scorer, dag);
  g_autoptr (CsFamilyStore) store =
      cs_family_store_new (scorer, knowledge, options->max_parents, dag, before, job);
  g_autoptr (CsOrdering) ordering = cs_ordering_new (store, dag, options->seed);
  Walk walk = { options, store, ordering };

  for (int n_idle = 0; n_idle < options->patience && !cs_job_stopped (job);) {
    if (options->improved && n_idle == 0)
      cs_job_begin (job, _("Trying other orderings"), options->patience);
    walk.round++;
    n_idle = run_round (&walk) ? 0 : n_idle + 1;
    if (options->improved)
      cs_job_advance (job, 1);
  }

  g_autoptr (CsGraph) found = cs_ordering_dag (ordering);
  CsScore after = cs_scorer_total (scorer, found);
  if (cs_score_value (after) <= cs_score_value (before) + cs_scorer_tolerance (scorer))
    return before;

  g_auto (CsMove) move = cs_move_between (dag, found);
  cs_move_apply (&move, dag);
  return after;
}
