#include "learn/survey/orderings.h"

#include "count/chi-square.h"
#include "graph/dag.h"
#include "learn/directed/order-search.h"
#include "learn/directed/parent-sets.h"

#include <glib/gi18n.h>
#include <math.h>

/* A term this far below another, in nats, is lost in rounding. */
#define NEGLIGIBLE 37
/* The nats that a parent must add to count in an ascent. */
#define PARENT_WORTH 0.3
#define ASCENT_PATIENCE 12

/* Another variable whose place relative to this one matters. */
typedef struct {
  int node;
  guint32 mine;  /* its bit among this variable's candidates, or 0 */
  guint32 yours; /* this variable's bit among its candidates, or 0 */
} Neighbour;

typedef struct {
  int n_candidates;
  int candidates[CS_MAX_CANDIDATES];
  guint32 bound; /* those that must be parents if they come earlier */
  double
      *sums; /* for each set of earlier candidates, ln of the mass of the parent sets it allows */
  GArray *neighbours;
} Node;

struct _CsOrderings {
  int n_nodes;
  Node *nodes;
  GArray *arcs;
  guint most_neighbours;
};

typedef struct {
  CsOrderings *orderings;
  const CsScorer *scorer;
  const CsKnowledge *knowledge;
  const CsGraph *hints;
  int max_parents;
  int max_candidates;
  CsJob *job;
} Builder;

static guint32
bit_of (const Node *node, int candidate)
{
  for (int i = 0; i < node->n_candidates; i++)
    if (node->candidates[i] == candidate)
      return 1U << i;
  return 0;
}

static guint32
mask_of (Node *node, const CsFamily *family)
{
  guint32 mask = 0;

  for (int i = 0; i < family->n_parents; i++) {
    if (!bit_of (node, family->parents[i]))
      node->candidates[node->n_candidates++] = family->parents[i];
    mask |= bit_of (node, family->parents[i]);
  }
  return mask;
}

static double
log_add (double a, double b)
{
  double high = MAX (a, b);
  double gap = MIN (a, b) - high;

  return gap > -NEGLIGIBLE ? high + log1p (exp (gap)) : high;
}

static double
log_prior (int n_nodes, int n_parents)
{
  return cs_log_gamma (n_parents + 1) + cs_log_gamma (n_nodes - n_parents) - cs_log_gamma (n_nodes);
}

/* Joins `child` to its parents in the DAG, then its children and then their other parents, as far
 * as there is `room`. Caller frees. */
static CsGraph *
nearest_hints (const CsGraph *dag, int child, int room)
{
  CsGraph *hints = cs_graph_new (dag->n_nodes);

  CS_BITS_FOREACH (parent, cs_graph_parents (dag, child), dag->n_words)
    cs_graph_add_link (hints, parent, child);
  CS_NEIGHBOURS_FOREACH (other, dag, child)
    if (hints->n_edges < room)
      cs_graph_add_link (hints, other, child);
  CS_NEIGHBOURS_FOREACH (other, dag, child)
    CS_BITS_FOREACH (spouse, cs_graph_parents (dag, other), dag->n_words)
      if (hints->n_edges < room && spouse != child && cs_graph_has_arc (dag, child, other))
        cs_graph_add_link (hints, spouse, child);
  return hints;
}

/* The sums over subsets are the zeta transform (Yates 1937). It skips the bound candidates, which
 * leaves just the parent sets that hold every one of them that comes earlier. */
static void
build_node (gsize child, int worker, gpointer data)
{
  const Builder *builder = data;
  const CsGraph *required = builder->knowledge->required;
  Node *node = &builder->orderings->nodes[child];
  int n_bound = cs_bits_count (cs_graph_neighbours (required, (int) child), required->n_words);
  int n_fixed = cs_family_of (required, (int) child).n_parents;
  int n_free = MIN (MAX (builder->max_candidates, n_bound), CS_MAX_CANDIDATES - n_fixed);
  g_autoptr (CsGraph) hints = nearest_hints (builder->hints, (int) child, n_free);
  g_autoptr (GArray) sets = cs_parent_sets (builder->scorer, builder->knowledge, hints, (int) child,
                                            builder->max_parents, n_free, builder->job);
  g_autofree guint32 *masks = g_new (guint32, sets->len);

  for (guint s = 0; s < sets->len; s++)
    masks[s] = mask_of (node, &g_array_index (sets, CsFamily, s));
  CS_NEIGHBOURS_FOREACH (other, required, (int) child)
    node->bound |= bit_of (node, other);

  guint32 size = 1U << node->n_candidates;
  node->sums = g_new (double, size);
  for (guint32 mask = 0; mask < size; mask++)
    node->sums[mask] = -INFINITY;
  for (guint s = 0; s < sets->len; s++) {
    const CsFamily *family = &g_array_index (sets, CsFamily, s);

    node->sums[masks[s]] =
        cs_score_value (family->score) + log_prior (required->n_nodes, family->n_parents);
  }
  for (guint32 bit = 1; bit < size && !cs_job_stopped (builder->job); bit *= 2)
    for (guint32 mask = bit; !(node->bound & bit) && mask < size; mask = (mask + 1) | bit)
      node->sums[mask] = log_add (node->sums[mask], node->sums[mask ^ bit]);
  cs_job_advance (builder->job, 1);
}

static void
list_neighbours (CsOrderings *self)
{
  for (int child = 0; child < self->n_nodes; child++) {
    Node *node = &self->nodes[child];

    for (int i = 0; i < node->n_candidates; i++) {
      Node *other = &self->nodes[node->candidates[i]];
      guint32 back = bit_of (other, child);

      g_array_append_vals (self->arcs, &(CsEdge){ node->candidates[i], child, TRUE }, 1);
      g_array_append_vals (node->neighbours, &(Neighbour){ node->candidates[i], 1U << i, back }, 1);
      if (!back)
        g_array_append_vals (other->neighbours, &(Neighbour){ child, 0, 1U << i }, 1);
    }
  }
  for (int v = 0; v < self->n_nodes; v++)
    self->most_neighbours = MAX (self->most_neighbours, self->nodes[v].neighbours->len);
}

CsOrderings *
cs_orderings_new (const CsScorer *scorer, const CsKnowledge *knowledge, const CsGraph *hints,
                  int max_parents, int max_candidates, CsJob *job)
{
  int n = knowledge->domain->n_variables;
  g_autoptr (CsOrderings) self = g_new (CsOrderings, 1);

  *self = (CsOrderings){ n, g_new0 (Node, n), g_array_new (FALSE, FALSE, sizeof (CsEdge)) };
  for (int v = 0; v < n; v++)
    self->nodes[v].neighbours = g_array_new (FALSE, FALSE, sizeof (Neighbour));
  cs_job_begin (job, _ ("Scoring parent sets"), n);
  cs_job_parallel (job, n, build_node,
                   &(Builder){ self, scorer, knowledge, hints, max_parents, max_candidates, job });
  if (cs_job_stopped (job))
    return NULL;
  list_neighbours (self);
  return g_steal_pointer (&self);
}

void
cs_orderings_free (CsOrderings *orderings)
{
  for (int v = 0; v < orderings->n_nodes; v++) {
    g_free (orderings->nodes[v].sums);
    g_array_unref (orderings->nodes[v].neighbours);
  }
  g_free (orderings->nodes);
  g_array_unref (orderings->arcs);
  g_free (orderings);
}

const CsEdge *
cs_orderings_arcs (const CsOrderings *orderings, int *n_arcs)
{
  *n_arcs = (int) orderings->arcs->len;
  return (const CsEdge *) orderings->arcs->data;
}

static void
weigh (CsOrdering *ordering, const CsOrderings *orderings)
{
  ordering->log_mass = 0;
  for (int v = 0; v < orderings->n_nodes; v++)
    ordering->log_mass += orderings->nodes[v].sums[ordering->masks[v]];
}

CsOrdering
cs_ordering_init (const CsOrderings *orderings, const CsGraph *dag)
{
  int n = orderings->n_nodes;
  CsOrdering ordering = { g_new (double, n), g_new0 (guint32, n) };
  g_autofree int *order = cs_graph_topological_order (dag);

  for (int i = 0; i < n; i++)
    ordering.keys[order[i]] = (i + 0.5) / n;
  for (int v = 0; v < n; v++)
    for (int i = 0; i < orderings->nodes[v].n_candidates; i++)
      if (ordering.keys[orderings->nodes[v].candidates[i]] < ordering.keys[v])
        ordering.masks[v] |= 1U << i;
  weigh (&ordering, orderings);
  return ordering;
}

void
cs_ordering_clear (CsOrdering *ordering)
{
  g_free (ordering->keys);
  g_free (ordering->masks);
}

/* Rates a family by the mass of all its subsets, so that a search over DAGs is one over orderings.
 */
static CsScore
score_by_mass (const CsScorer *scorer, const CsFamily *family)
{
  const Node *node = &((const CsOrderings *) scorer->data)->nodes[family->child];
  guint32 mask = 0;

  for (int i = 0; i < family->n_parents; i++) {
    guint32 bit = bit_of (node, family->parents[i]);

    if (!bit)
      return (CsScore){ .penalty = INFINITY };
    mask |= bit;
  }
  if (node->sums[mask] == -INFINITY)
    return (CsScore){ .penalty = INFINITY };
  return (CsScore){ node->sums[mask], PARENT_WORTH * family->n_parents };
}

/* The arcs that carry the ordering's mass. Caller frees. */
static CsGraph *
essential_arcs (const CsOrdering *ordering, const CsOrderings *orderings)
{
  CsGraph *dag = cs_graph_new (orderings->n_nodes);

  for (int v = 0; v < orderings->n_nodes; v++) {
    const Node *node = &orderings->nodes[v];
    guint32 mask = ordering->masks[v];

    for (int i = 0; i < node->n_candidates; i++) {
      guint32 bit = 1U << i;

      if (!(node->bound & bit) && node->sums[mask] - node->sums[mask & ~bit] < PARENT_WORTH)
        mask &= ~bit;
      if (mask & bit && cs_family_of (dag, v).n_parents < CS_MAX_PARENTS)
        cs_graph_add_arc (dag, node->candidates[i], v);
    }
  }
  return dag;
}

CsOrdering
cs_ordering_ascend (const CsOrdering *ordering, const CsOrderings *orderings,
                    const CsKnowledge *knowledge, guint64 seed, CsJob *job)
{
  CsScorer scorer = { .score = score_by_mass,
                      .batch = CS_SCORE_MAX_BATCH,
                      .data = (gpointer) orderings };
  g_autoptr (CsGraph) dag = essential_arcs (ordering, orderings);

  cs_order_search (
      &scorer, knowledge,
      &(CsOrderOptions){ .max_parents = CS_MAX_PARENTS, .patience = ASCENT_PATIENCE, .seed = seed },
      dag, job);
  return cs_ordering_init (orderings, dag);
}

/* A stretch of keys between two neighbours, in which the mass does not change. */
typedef struct {
  double end; /* the key of `next` */
  const Neighbour *next;
  double weight;
} Stretch;

static void
sort_neighbours (const CsOrdering *ordering, const Node *node, Stretch *stretches)
{
  int n = (int) node->neighbours->len;

  for (int i = 0; i < n; i++) {
    const Neighbour *neighbour = &g_array_index (node->neighbours, Neighbour, i);
    double key = ordering->keys[neighbour->node];
    int place = i;

    for (; place > 0 && stretches[place - 1].end > key; place--)
      stretches[place] = stretches[place - 1];
    stretches[place] = (Stretch){ key, neighbour };
  }
  stretches[n] = (Stretch){ 1 };
}

/* Gives each stretch the logarithm of its mass, up to a constant, and returns the highest. An
 * impossible term is counted apart, because it could not be subtracted again. */
static double
rate_stretches (const CsOrdering *ordering, const CsOrderings *orderings, const Node *node,
                Stretch *stretches)
{
  int n = (int) node->neighbours->len;
  int first = 0; /* the stretches that are possible */
  int last = n;
  guint32 mask = 0;
  double others = 0;

  stretches[0].weight = node->sums[0];
  for (int i = 0; i < n; i++) {
    const Neighbour *next = stretches[i].next;

    if (next->yours) {
      const double *sums = orderings->nodes[next->node].sums;
      double with = sums[ordering->masks[next->node] | next->yours];
      double without = sums[ordering->masks[next->node] & ~next->yours];

      if (with == -INFINITY)
        first = i + 1;
      else if (without == -INFINITY)
        last = MIN (last, i);
      else
        others += without - with;
    }
    mask |= next->mine;
    stretches[i + 1].weight = node->sums[mask] + others;
  }

  double highest = -INFINITY;
  for (int i = 0; i <= n; i++) {
    if (i < first || i > last)
      stretches[i].weight = -INFINITY;
    highest = MAX (highest, stretches[i].weight);
  }
  return highest;
}

/* Independent uniform keys make every ordering equally likely, and only the keys of a variable's
 * neighbours matter to it, so a draw does not depend on the number of variables. */
static void
redraw (CsOrdering *ordering, const CsOrderings *orderings, int v, double coldness,
        CsRandom *random, Stretch *stretches)
{
  const Node *node = &orderings->nodes[v];
  int n = (int) node->neighbours->len;

  sort_neighbours (ordering, node, stretches);

  double highest = rate_stretches (ordering, orderings, node, stretches);
  double total = 0;
  for (int i = 0; i <= n; i++) {
    double gap = coldness * (stretches[i].weight - highest);

    if (gap > -NEGLIGIBLE)
      total += exp (gap) * (stretches[i].end - (i > 0 ? stretches[i - 1].end : 0));
    stretches[i].weight = total;
  }

  double mark = cs_random_uniform (random) * total;
  int chosen = 0;
  while (chosen < n && stretches[chosen].weight <= mark)
    chosen++;

  double begin = chosen > 0 ? stretches[chosen - 1].end : 0;
  ordering->keys[v] = begin + cs_random_uniform (random) * (stretches[chosen].end - begin);
  ordering->masks[v] = 0;
  for (int i = 0; i < n; i++) {
    const Neighbour *other = stretches[i].next;
    guint32 *theirs = &ordering->masks[other->node];

    ordering->masks[v] |= i < chosen ? other->mine : 0;
    *theirs = i < chosen ? *theirs & ~other->yours : *theirs | other->yours;
  }
}

void
cs_ordering_sweep (CsOrdering *ordering, const CsOrderings *orderings, double coldness,
                   CsRandom *random)
{
  g_autofree Stretch *stretches = g_new (Stretch, orderings->most_neighbours + 1);

  for (int v = 0; v < orderings->n_nodes; v++)
    redraw (ordering, orderings, v, coldness, random, stretches);
  weigh (ordering, orderings);
}

void
cs_ordering_add_arcs (const CsOrdering *ordering, const CsOrderings *orderings, double *sums)
{
  for (int v = 0; v < orderings->n_nodes; v++) {
    const Node *node = &orderings->nodes[v];
    guint32 mask = ordering->masks[v];

    for (guint32 bit = 1; bit < 1U << node->n_candidates; bit *= 2, sums++)
      if (mask & bit)
        *sums += node->bound & bit ? 1 : 1 - exp (node->sums[mask ^ bit] - node->sums[mask]);
  }
}
