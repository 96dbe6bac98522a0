#include "learn/directed/ordering.h"

#include "graph/dag.h"

#include <math.h>

#define MAX_TURNS 3

/* A node that is a candidate parent of the list's owner, or has the owner as one. */
typedef struct {
  int node;
  guint64 mine;   /* its bit among the owner's candidates, or 0 */
  guint64 theirs; /* the owner's bit among its candidates, or 0 */
} Contact;

typedef struct {
  GArray *contacts;
  int n_met;       /* of its candidates, those that are among its contacts */
  guint64 allowed; /* the candidates that come before it */
  CsParentSet chosen;
  gboolean queued;
  gboolean marked; /* `allowed` has changed since it chose */
} Node;

typedef struct {
  int node;
  double key;
} Place;

struct _CsOrdering {
  const CsFamilyStore *store;
  int n;
  double tolerance;
  CsRandom random;
  double *keys;
  Node *nodes;
  double gain;    /* since it was last taken */
  GArray *queue;  /* of int: nodes that may have a better place */
  GArray *moves;  /* of Place: where nodes stood before the current shake moved them */
  double *values; /* for each gap between the contacts of one node */
};

static gboolean
precedes (const CsOrdering *self, int a, int b)
{
  return self->keys[a] < self->keys[b] || (self->keys[a] == self->keys[b] && a < b);
}

static void
enqueue (CsOrdering *self, int node)
{
  if (!self->nodes[node].queued)
    g_array_append_val (self->queue, node);
  self->nodes[node].queued = TRUE;
}

static void
enqueue_parents (CsOrdering *self, int node, guint64 parents)
{
  CS_WORD_FOREACH (bit, parents)
  enqueue (self, self->store->choices[node].candidates[__builtin_ctzll (bit)]);
}

/* Takes the best allowed set, exploring around it until that brings no better one. */
static void
choose (CsOrdering *self, int node)
{
  const CsChoices *choices = &self->store->choices[node];
  Node *state = &self->nodes[node];
  CsParentSet best = cs_choices_best (choices, state->allowed);

  if (best.parents == state->chosen.parents)
    return;
  while (cs_family_store_explore (self->store, node, best.parents))
    best = cs_choices_best (choices, state->allowed);
  enqueue (self, node);
  enqueue_parents (self, node, state->chosen.parents | best.parents);
  self->gain += best.value - state->chosen.value;
  state->chosen = best;
}

/* Updates what the move allows, and leaves it to the caller to choose parents again. */
static void
set_key (CsOrdering *self, int node, double key)
{
  Node *state = &self->nodes[node];
  const Contact *contacts = (const Contact *) state->contacts->data;

  self->keys[node] = key;
  state->allowed = 0;
  for (guint i = 0; i < state->contacts->len; i++) {
    Node *other = &self->nodes[contacts[i].node];
    guint64 was = other->allowed;

    if (precedes (self, contacts[i].node, node)) {
      state->allowed |= contacts[i].mine;
      other->allowed &= ~contacts[i].theirs;
    } else {
      other->allowed |= contacts[i].theirs;
    }
    other->marked |= other->allowed != was;
  }
}

static void
choose_around (CsOrdering *self, int node)
{
  const GArray *contacts = self->nodes[node].contacts;

  choose (self, node);
  for (guint i = 0; i < contacts->len; i++) {
    int other = g_array_index (contacts, Contact, i).node;

    if (self->nodes[other].marked)
      choose (self, other);
    self->nodes[other].marked = FALSE;
  }
}

static void
move (CsOrdering *self, int node, double key)
{
  g_array_append_val (self->moves, ((Place){ node, self->keys[node] }));
  set_key (self, node, key);
}

static void
sort_contacts (const CsOrdering *self, Contact *contacts, int n)
{
  for (int i = 1; i < n; i++) {
    Contact contact = contacts[i];
    int place = i;

    for (; place > 0 && precedes (self, contact.node, contacts[place - 1].node); place--)
      contacts[place] = contacts[place - 1];
    contacts[place] = contact;
  }
}

/* Fills `values` with the score, up to a constant, of having `node` just before each of its sorted
 * contacts, or after the last. Returns where it is now. */
static int
weigh_gaps (const CsOrdering *self, int node, const Contact *contacts, int n)
{
  const CsParentSet *own = (const CsParentSet *) self->store->choices[node].sets->data;
  guint64 forbidden = 0;
  double others = 0;
  int current = n;

  self->values[n] = own->value;
  for (int i = n - 1; i >= 0; i--) {
    const Node *other = &self->nodes[contacts[i].node];
    const CsChoices *choices = &self->store->choices[contacts[i].node];
    guint64 theirs = contacts[i].theirs;

    if (precedes (self, node, contacts[i].node)) {
      current = i;
      if (other->chosen.parents & theirs)
        others += other->chosen.value - cs_choices_best (choices, other->allowed ^ theirs).value;
    } else if (theirs) {
      others += cs_choices_best (choices, other->allowed | theirs).value - other->chosen.value;
    }
    forbidden |= contacts[i].mine;
    while (own->parents & forbidden)
      own++;
    self->values[i] = own->value + others;
  }
  return current;
}

/* Among equally good places it picks one at random, so the search drifts across plateaus. */
static void
place_best (CsOrdering *self, int node)
{
  Contact *contacts = (Contact *) self->nodes[node].contacts->data;
  int n = (int) self->nodes[node].contacts->len;

  if (n == 0)
    return;
  sort_contacts (self, contacts, n);

  int current = weigh_gaps (self, node, contacts, n);
  int best = current;
  for (int gap = 0; gap <= n; gap++)
    if (self->values[gap] > self->values[best] + self->tolerance)
      best = gap;
  if (best == current)
    return;

  int chosen = best;
  for (int gap = 0, n_tied = 0; gap <= n; gap++)
    if (self->values[gap] >= self->values[best] - self->tolerance / 2 &&
        cs_random_below (&self->random, ++n_tied) == 0)
      chosen = gap;

  double low =
      chosen > 0 ? self->keys[contacts[chosen - 1].node] : self->keys[contacts[0].node] - 1;
  double high = chosen < n ? self->keys[contacts[chosen].node] : low + 1;
  move (self, node, (low + high) / 2);
  choose_around (self, node);
}

static void
drain_queue (CsOrdering *self, gboolean placing)
{
  while (self->queue->len > 0) {
    guint index = (guint) cs_random_below (&self->random, self->queue->len);
    int node = g_array_index (self->queue, int, index);

    g_array_remove_index_fast (self->queue, index);
    if (placing && !cs_job_stopped (self->store->job))
      place_best (self, node);
    self->nodes[node].queued = FALSE;
  }
}

static double
take_gain (CsOrdering *self)
{
  double gain = self->gain;

  self->gain = 0;
  g_array_set_size (self->moves, 0);
  return gain > self->tolerance ? gain : 0;
}

double
cs_ordering_settle (CsOrdering *self)
{
  for (int node = 0; node < self->n; node++)
    enqueue (self, node);
  drain_queue (self, TRUE);
  return take_gain (self);
}

static gboolean
is_arc (const CsOrdering *self, int node, const Contact *contact, gboolean inwards)
{
  return inwards ? (self->nodes[node].chosen.parents & contact->mine) != 0
                 : (self->nodes[contact->node].chosen.parents & contact->theirs) != 0;
}

/* Moves `node` just past `pivot`, together with its ancestors (going back) or its descendants
 * (going on) that lie between them, so that only the arcs at the pivot are disturbed. */
static void
tuck (CsOrdering *self, int node, int pivot, gboolean back, double scale)
{
  const GArray *contacts = self->nodes[node].contacts;
  double distance = fabs (self->keys[node] - self->keys[pivot]);
  double offset = scale * (back ? -1 : 1) / (1 + distance);

  move (self, node, self->keys[pivot] + offset);
  for (guint i = 0; i < contacts->len; i++) {
    const Contact *contact = &g_array_index (contacts, Contact, i);

    if (is_arc (self, node, contact, back) && contact->node != pivot &&
        (back ? self->keys[contact->node] > self->keys[pivot]
              : self->keys[contact->node] < self->keys[pivot]))
      tuck (self, contact->node, pivot, back, scale);
  }
}

static void
choose_around_moves (CsOrdering *self, guint first)
{
  for (guint i = first; i < self->moves->len; i++)
    choose_around (self, g_array_index (self->moves, Place, i).node);
}

/* Changes which of the two comes first, by tucking one or the other. */
static void
swap (CsOrdering *self, int a, int b)
{
  guint first = self->moves->len;
  gboolean back = (gboolean) cs_random_below (&self->random, 2);
  gboolean a_moves = precedes (self, b, a) == back;

  tuck (self, a_moves ? a : b, a_moves ? b : a, back,
        0.5 * (1 - cs_random_uniform (&self->random)));
  choose_around_moves (self, first);
}

/* Turns a random arc at `node` around and returns its other end. */
static int
turn_arc (CsOrdering *self, int node)
{
  const GArray *contacts = self->nodes[node].contacts;
  int other = node;

  for (guint i = 0, n_arcs = 0; i < contacts->len; i++) {
    const Contact *contact = &g_array_index (contacts, Contact, i);

    if ((is_arc (self, node, contact, TRUE) || is_arc (self, node, contact, FALSE)) &&
        cs_random_below (&self->random, ++n_arcs) == 0)
      other = contact->node;
  }
  if (other != node)
    swap (self, node, other);
  return other;
}

/* Brings before `node` the members of a parent set that it would prefer. FALSE if there is none. */
static gboolean
grant_wish (CsOrdering *self, int node)
{
  const CsChoices *choices = &self->store->choices[node];
  const CsParentSet *sets = (const CsParentSet *) choices->sets->data;
  int n_better = 0;

  while (sets[n_better].parents & ~self->nodes[node].allowed)
    n_better++;
  if (n_better == 0)
    return FALSE;

  /* The best sets, and those that are nearest to the present one, are the most promising. */
  guint64 index = cs_random_below (&self->random, 1 + cs_random_below (&self->random, n_better));
  guint64 wish = sets[cs_random_below (&self->random, 2) ? index : n_better - 1 - index].parents;
  CS_WORD_FOREACH (bit, wish)
  {
    int parent = choices->candidates[__builtin_ctzll (bit)];

    if (precedes (self, node, parent))
      swap (self, node, parent);
  }
  return TRUE;
}

/* Settles the nodes that were disturbed, and goes back if the score has fallen. Returns the gain.
 */
static double
keep_or_undo (CsOrdering *self)
{
  drain_queue (self, TRUE);
  if (self->gain < -self->tolerance) {
    for (guint i = self->moves->len; i-- > 0;) {
      Place place = g_array_index (self->moves, Place, i);

      set_key (self, place.node, place.key);
    }
    choose_around_moves (self, 0);
    drain_queue (self, FALSE);
  }
  return take_gain (self);
}

double
cs_ordering_adopt (CsOrdering *self, const CsGraph *dag)
{
  g_autofree int *order = cs_graph_topological_order (dag);

  for (int i = 0; i < self->n; i++)
    move (self, order[i], i);
  choose_around_moves (self, 0);
  return keep_or_undo (self);
}

double
cs_ordering_shake (CsOrdering *self, int node)
{
  int turns = (int) cs_random_below (&self->random, MAX_TURNS + 1);

  if (turns == 0 && !grant_wish (self, node))
    turns = 1;
  for (; turns > 0; turns--) {
    int other = turn_arc (self, node);

    if (cs_random_below (&self->random, 2))
      node = other;
  }
  return keep_or_undo (self);
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer self)
{
  return precedes (self, *(const int *) a, *(const int *) b) ? -1 : 1;
}

static void
space_keys (CsOrdering *self)
{
  g_autofree int *order = g_new (int, self->n);

  for (int node = 0; node < self->n; node++)
    order[node] = node;
  g_qsort_with_data (order, self->n, sizeof *order, compare_places, self);
  for (int i = 0; i < self->n; i++)
    self->keys[order[i]] = i;
}

static Contact *
find_contact (const CsOrdering *self, int owner, int node)
{
  GArray *contacts = self->nodes[owner].contacts;

  for (guint i = 0; i < contacts->len; i++)
    if (g_array_index (contacts, Contact, i).node == node)
      return &g_array_index (contacts, Contact, i);
  g_array_append_val (contacts, ((Contact){ .node = node }));
  return &g_array_index (contacts, Contact, contacts->len - 1);
}

double
cs_ordering_refresh (CsOrdering *self)
{
  space_keys (self);
  for (int node = 0; node < self->n; node++) {
    const CsChoices *choices = &self->store->choices[node];
    Node *state = &self->nodes[node];

    for (; state->n_met < choices->n_candidates; state->n_met++) {
      int other = choices->candidates[state->n_met];
      guint64 bit = (guint64) 1 << state->n_met;

      find_contact (self, node, other)->mine = bit;
      find_contact (self, other, node)->theirs = bit;
      if (precedes (self, other, node))
        state->allowed |= bit;
    }
    choose (self, node);
  }
  drain_queue (self, FALSE);
  return take_gain (self);
}

CsOrdering *
cs_ordering_new (const CsFamilyStore *store, const CsGraph *dag, guint64 seed)
{
  CsOrdering *self = g_new (CsOrdering, 1);
  g_autofree int *order = cs_graph_topological_order (dag);
  int n = dag->n_nodes;

  *self = (CsOrdering){
    .store = store,
    .n = n,
    .tolerance = cs_scorer_tolerance (store->scorer) + 1e-12 * store->bonus,
    .random = cs_random_init (seed, 0),
    .keys = g_new (double, n),
    .nodes = g_new0 (Node, n),
    .queue = g_array_new (FALSE, FALSE, sizeof (int)),
    .moves = g_array_new (FALSE, FALSE, sizeof (Place)),
    .values = g_new (double, n),
  };
  for (int i = 0; i < n; i++) {
    self->keys[order[i]] = i;
    self->nodes[i].contacts = g_array_new (FALSE, FALSE, sizeof (Contact));
    self->nodes[i].chosen = cs_choices_best (&store->choices[i], 0);
  }
  cs_ordering_refresh (self);
  return self;
}

void
cs_ordering_free (CsOrdering *self)
{
  for (int node = 0; node < self->n; node++)
    g_array_unref (self->nodes[node].contacts);
  g_array_unref (self->queue);
  g_array_unref (self->moves);
  g_free (self->nodes);
  g_free (self->keys);
  g_free (self->values);
  g_free (self);
}

guint64
cs_ordering_parents (const CsOrdering *self, int node)
{
  return self->nodes[node].chosen.parents;
}

CsGraph *
cs_ordering_dag (const CsOrdering *self)
{
  CsGraph *dag = cs_graph_new (self->n);

  for (int node = 0; node < self->n; node++) {
    CsFamily family = cs_family_store_unpack (self->store, node, self->nodes[node].chosen.parents);

    for (int i = 0; i < family.n_parents; i++)
      cs_graph_add_arc (dag, family.parents[i], node);
  }
  return dag;
}
