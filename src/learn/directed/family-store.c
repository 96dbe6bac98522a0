#include "learn/directed/family-store.h"

#include <math.h>

/* A survey admits this many candidates of each kind. Those that only might help stop at half the
 * list, which leaves room for those that do. */
#define N_ADMITTED 3
#define ROOM_FOR_HOPEFULS (CS_MAX_CANDIDATES / 2)

typedef struct {
  guint64 parents; /* first, for g_int64_equal() */
  double value;
  int n_extended; /* candidates that have been tried as one more parent */
  gboolean reduced;
  gboolean surveyed;
} Known;

static guint
known_hash (gconstpointer parents)
{
  return (guint) (*(const guint64 *) parents * 0x9e3779b97f4a7c15U >> 32);
}

static double
value_of (const CsFamilyStore *store, int child, guint64 parents, CsScore score)
{
  return cs_score_value (score) +
         store->bonus * __builtin_popcountll (parents & store->choices[child].required);
}

static void
keep (const CsChoices *choices, CsParentSet set)
{
  CsParentSet *sets = (CsParentSet *) choices->sets->data;
  guint place = 0;

  for (; place < choices->sets->len && sets[place].value >= set.value; place++)
    if (!(sets[place].parents & ~set.parents))
      return;

  guint n = place;
  for (guint i = place; i < choices->sets->len; i++)
    if (set.parents & ~sets[i].parents)
      sets[n++] = sets[i];
  g_array_set_size (choices->sets, n);
  g_array_insert_val (choices->sets, place, set);
}

CsFamily
cs_family_store_unpack (const CsFamilyStore *store, int child, guint64 parents)
{
  CsFamily family = { .child = child };

  CS_WORD_FOREACH (bit, parents)
  family.parents[family.n_parents++] = store->choices[child].candidates[__builtin_ctzll (bit)];
  cs_sort_nodes (family.parents, family.n_parents);
  return family;
}

static Known *
know (const CsFamilyStore *store, int child, guint64 parents)
{
  const CsChoices *choices = &store->choices[child];
  Known *known = g_hash_table_lookup (choices->known, &parents);

  if (!known) {
    CsFamily family = cs_family_store_unpack (store, child, parents);

    known = g_new0 (Known, 1);
    known->parents = parents;
    known->value = value_of (store, child, parents, store->scorer->score (store->scorer, &family));
    g_hash_table_add (choices->known, known);
    keep (choices, (CsParentSet){ known->value, parents });
  }
  return known;
}

void
cs_family_store_offer (const CsFamilyStore *store, int child, guint64 parents)
{
  if (__builtin_popcountll (parents) <= store->max_parents)
    know (store, child, parents);
}

guint64
cs_family_store_admit (const CsFamilyStore *store, int child, int node, int room)
{
  CsChoices *choices = &store->choices[child];

  for (int i = 0; i < choices->n_candidates; i++)
    if (choices->candidates[i] == node)
      return (guint64) 1 << i;
  if (choices->n_candidates >= room || node == child ||
      !cs_knowledge_allows_arc (store->knowledge, node, child))
    return 0;

  guint64 bit = (guint64) 1 << choices->n_candidates;
  choices->candidates[choices->n_candidates++] = node;
  if (cs_graph_adjacent (store->knowledge->required, node, child))
    choices->required |= bit;
  return bit;
}

CsFamilyStore *
cs_family_store_new (const CsScorer *scorer, const CsKnowledge *knowledge, int max_parents,
                     const CsGraph *dag, CsScore score, CsJob *job)
{
  CsFamilyStore *store = g_new (CsFamilyStore, 1);
  double bonus = knowledge->required->n_edges > 0 ? 1 + 2 * fabs (cs_score_value (score)) : 0;

  *store = (CsFamilyStore){
    scorer, knowledge, job, max_parents, bonus, dag->n_nodes, g_new0 (CsChoices, dag->n_nodes)
  };
  for (int child = 0; child < dag->n_nodes; child++) {
    guint64 parents = 0;

    store->choices[child].sets = g_array_new (FALSE, FALSE, sizeof (CsParentSet));
    store->choices[child].known = g_hash_table_new_full (known_hash, g_int64_equal, g_free, NULL);
    CS_BITS_FOREACH (parent, cs_graph_parents (dag, child), dag->n_words)
      parents |= cs_family_store_admit (store, child, parent, CS_MAX_CANDIDATES);
    know (store, child, 0);
    know (store, child, parents);
  }
  return store;
}

void
cs_family_store_free (CsFamilyStore *store)
{
  for (int child = 0; child < store->n_nodes; child++) {
    g_array_unref (store->choices[child].sets);
    g_hash_table_unref (store->choices[child].known);
  }
  g_free (store->choices);
  g_free (store);
}

static void
extend (const CsFamilyStore *store, int child, Known *known)
{
  const CsChoices *choices = &store->choices[child];
  CsFamily family = cs_family_store_unpack (store, child, known->parents);
  int others[CS_MAX_CANDIDATES];
  guint64 larger[CS_MAX_CANDIDATES];
  CsScore scores[CS_MAX_CANDIDATES];
  int n = 0;

  for (; known->n_extended < choices->n_candidates; known->n_extended++) {
    larger[n] = known->parents | (guint64) 1 << known->n_extended;
    others[n] = choices->candidates[known->n_extended];
    n += larger[n] != known->parents;
  }
  if (!cs_scorer_extend (store->scorer, &family, others, n, scores, store->job))
    return;
  for (int i = 0; i < n; i++) {
    double value = value_of (store, child, larger[i], scores[i]);

    if (value > known->value + cs_scorer_tolerance (store->scorer))
      keep (choices, (CsParentSet){ value, larger[i] });
  }
}

gboolean
cs_family_store_explore (const CsFamilyStore *store, int child, guint64 parents)
{
  Known *known = know (store, child, parents);

  gboolean may_grow = known->n_extended < store->choices[child].n_candidates &&
                      __builtin_popcountll (parents) < store->max_parents;

  if (known->reduced && !may_grow)
    return FALSE;
  if (may_grow)
    extend (store, child, known);
  known->reduced = TRUE;
  CS_WORD_FOREACH (bit, parents)
  know (store, child, parents ^ bit);
  return TRUE;
}

/* Takes the best of `scores` out of the running, and returns its index or -1. */
static int
take_best (const int *others, const CsScore *scores, gboolean *taken, int n, const guint64 *avoid)
{
  int best = -1;

  for (int i = 0; i < n; i++)
    if (!taken[i] && !(avoid && cs_bits_has (avoid, others[i])) && !isinf (scores[i].penalty) &&
        (best < 0 || cs_score_value (scores[i]) > cs_score_value (scores[best])))
      best = i;
  if (best >= 0)
    taken[best] = TRUE;
  return best;
}

void
cs_family_store_survey (const CsFamilyStore *store, int child, guint64 parents,
                        const guint64 *descendants)
{
  Known *known = know (store, child, parents);
  CsFamily family = cs_family_store_unpack (store, child, parents);

  if (known->surveyed || family.n_parents >= store->max_parents)
    return;
  known->surveyed = TRUE;

  g_autofree int *others = g_new (int, store->n_nodes);
  g_autofree CsScore *scores = g_new (CsScore, store->n_nodes);
  g_autofree gboolean *taken = g_new0 (gboolean, store->n_nodes);
  int n = 0;

  for (int node = 0; node < store->n_nodes; node++)
    if (node != child && !cs_family_has (&family, node) &&
        cs_knowledge_allows_arc (store->knowledge, node, child))
      others[n++] = node;
  if (!cs_scorer_extend (store->scorer, &family, others, n, scores, store->job))
    return;

  for (int round = 0; round < 2 * N_ADMITTED; round++) {
    int i = take_best (others, scores, taken, n, round < N_ADMITTED ? NULL : descendants);

    if (i < 0)
      return;

    gboolean helps = value_of (store, child, parents, scores[i]) > known->value;
    cs_family_store_admit (store, child, others[i],
                           helps && !cs_bits_has (descendants, others[i]) ? CS_MAX_CANDIDATES
                                                                          : ROOM_FOR_HOPEFULS);
  }
}
