/* Minimum description length search (Lam and Bacchus 1994). Links are listed by mutual information.
 * Networks with the same number of arcs form a class, every class gets the same effort, and each is
 * represented by its best fit. The result is the representative with the shortest description. */

#include "learn/directed/dag-passes.h"
#include "learn/directed/dag-search.h"
#include "learn/directed/learners.h"
#include "learn/directed/options.h"

#include <glib/gi18n.h>
#include <math.h>

/* Classes that may follow the shortest description without bettering it. */
#define PATIENCE 10

typedef struct {
  int ends[2];
  int places[2]; /* of each end among the other's partners */
  double information;
} Link;

typedef struct {
  CsFamily family;
  CsScore extensions[]; /* with each of the child's partners as one more parent */
} Scored;

typedef struct {
  CsGraph *dag;
  const Scored **families;
  CsScore score;
  guint64 hash;
} Network;

typedef struct {
  const Network *base;
  int from;
  int to;
  CsScore score;
  guint64 hash;
} Offer;

typedef struct {
  CsDagSearch *self;
  CsSearch *search;
  GArray *links;      /* of Link, strongest first */
  GArray **partners;  /* for each node, the other ends of its links */
  GHashTable *scored; /* of Scored */
  int width;
  int effort;
  double tolerance;
} Mdl;

static int
compare_links (gconstpointer a, gconstpointer b)
{
  double one = ((const Link *) a)->information;
  double other = ((const Link *) b)->information;

  return (one < other) - (one > other);
}

/* The list ends where a link, taken alone, no longer pays for its own description. Returns the
 * refusal of the best link beyond that, which may be empty. */
static CsMove
list_links (Mdl *mdl)
{
  const CsScorer *scorer = &mdl->self->scorer;
  int n = mdl->search->n_nodes;
  g_autofree int *nodes = g_new (int, n);
  g_autofree CsScore *scores = g_new (CsScore, n);
  CsMove refused = cs_move_init ();

  cs_job_begin (mdl->search->job, _ ("Measuring every pair"), n);
  for (int b = 0; b < n; b++) {
    CsFamily alone = { .child = b };
    CsScore before = scorer->score (scorer, &alone);

    nodes[b] = b;
    if (!cs_scorer_extend (scorer, &alone, nodes, b, scores, mdl->search->job))
      break;
    for (int a = 0; a < b; a++) {
      CsScore change = cs_score_minus (scores[a], before);

      if (change.parameters == 0 || !cs_dag_allows_link (mdl->search->knowledge, a, b))
        continue;
      if (cs_score_value (change) > 0) {
        Link link = { { a, b },
                      { (int) mdl->partners[b]->len, (int) mdl->partners[a]->len },
                      change.fit };

        g_array_append_val (mdl->links, link);
        g_array_append_val (mdl->partners[a], b);
        g_array_append_val (mdl->partners[b], a);
      } else if (!(cs_score_value (change) <= refused.gain) &&
                 !cs_graph_adjacent (mdl->self->dag, a, b)) {
        cs_move_clear (&refused);
        refused = cs_move_init ();
        cs_move_add (&refused, (CsEdge){ a, b, FALSE });
        cs_move_set_change (&refused, change, mdl->search->n_cases);
      }
    }
    cs_job_advance (mdl->search->job, 1);
  }
  g_array_sort (mdl->links, compare_links);
  refused.verdict = CS_VERDICT_WEAK;
  return refused;
}

static const Scored *
score_family (const Mdl *mdl, const CsFamily *family)
{
  const CsScorer *scorer = &mdl->self->scorer;
  const GArray *partners = mdl->partners[family->child];
  Scored *scored = g_hash_table_lookup (mdl->scored, family);

  if (scored)
    return scored;

  g_autofree int *others = g_new (int, partners->len);
  g_autofree int *places = g_new (int, partners->len);
  g_autofree CsScore *scores = g_new (CsScore, partners->len);
  int n = 0;

  scored = g_malloc (sizeof *scored + partners->len * sizeof (CsScore));
  scored->family = *family;
  scored->family.score = scorer->score (scorer, family);
  for (guint i = 0; i < partners->len; i++) {
    int other = g_array_index (partners, int, i);

    scored->extensions[i].penalty = INFINITY;
    if (family->n_parents < mdl->self->climb.max_parents && !cs_family_has (family, other) &&
        cs_knowledge_allows_arc (mdl->search->knowledge, other, family->child)) {
      places[n] = (int) i;
      others[n++] = other;
    }
  }
  if (cs_scorer_extend (scorer, family, others, n, scores, mdl->search->job))
    for (int i = 0; i < n; i++)
      scored->extensions[places[i]] = scores[i];
  g_hash_table_add (mdl->scored, scored);
  return scored;
}

static void
network_free (gpointer data)
{
  Network *network = data;

  cs_graph_free (network->dag);
  g_free (network->families);
  g_free (network);
}

static Network *
first_network (const Mdl *mdl)
{
  const CsGraph *dag = mdl->self->dag;
  Network *network = g_new (Network, 1);

  *network =
      (Network){ cs_graph_copy (dag), g_new (const Scored *, dag->n_nodes), mdl->self->score };
  for (int child = 0; child < dag->n_nodes; child++) {
    CsFamily family = cs_family_of (dag, child);

    network->families[child] = score_family (mdl, &family);
  }
  return network;
}

static Network *
take_offer (const Mdl *mdl, const Offer *offer)
{
  const Network *base = offer->base;
  CsFamily family = cs_family_with (&base->families[offer->to]->family, offer->from);
  Network *network = g_new (Network, 1);

  *network = (Network){ cs_graph_copy (base->dag),
                        g_memdup2 (base->families, base->dag->n_nodes * sizeof *base->families),
                        offer->score, offer->hash };
  cs_graph_add_arc (network->dag, offer->from, offer->to);
  network->families[offer->to] = score_family (mdl, &family);
  return network;
}

/* Keeps `offers` as the best fits, best first. */
static void
rank_offer (const Mdl *mdl, GArray *offers, Offer offer)
{
  const Offer *ranked = (const Offer *) offers->data;
  int place = (int) offers->len;

  while (place > 0 && offer.score.fit > ranked[place - 1].score.fit + mdl->tolerance)
    place--;
  if (place >= mdl->width)
    return;
  offer.hash = offer.base->hash ^ cs_arc_hash (offer.from, offer.to);
  for (guint i = 0; i < offers->len; i++)
    if (ranked[i].hash == offer.hash)
      return;
  if (cs_dag_reaches (offer.base->dag, offer.to, offer.from))
    return;
  g_array_insert_val (offers, place, offer);
  g_array_set_size (offers, MIN ((int) offers->len, mdl->width));
}

static void
offer_links (const Mdl *mdl, const Network *network, GArray *offers)
{
  int n_tried = 0;

  for (guint i = 0; i < mdl->links->len && n_tried < mdl->effort; i++) {
    const Link *link = &g_array_index (mdl->links, Link, i);

    if (cs_graph_adjacent (network->dag, link->ends[0], link->ends[1]))
      continue;
    n_tried++;
    for (int side = 0; side < 2; side++) {
      const Scored *child = network->families[link->ends[!side]];
      CsScore after = child->extensions[link->places[side]];

      if (!isinf (after.penalty))
        rank_offer (
            mdl, offers,
            (Offer){ network, link->ends[side], link->ends[!side],
                     cs_score_plus (network->score, cs_score_minus (after, child->family.score)) });
    }
  }
}

/* The best networks with one more arc than those of `networks`. */
static GPtrArray *
next_class (const Mdl *mdl, const GPtrArray *networks)
{
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (Offer));
  GPtrArray *next = g_ptr_array_new_with_free_func (network_free);

  for (guint i = 0; i < networks->len && !cs_job_stopped (mdl->search->job); i++)
    offer_links (mdl, networks->pdata[i], offers);
  for (guint i = 0; i < offers->len && !cs_job_stopped (mdl->search->job); i++)
    g_ptr_array_add (next, take_offer (mdl, &g_array_index (offers, Offer, i)));
  return next;
}

static CsPass *
class_pass (const Mdl *mdl, const Network *from, const GPtrArray *networks)
{
  double n_cases = mdl->search->n_cases;
  const Network *best = networks->pdata[0];
  CsPass *pass =
      cs_dag_jump (CS_PASS_ADD, 1, from->dag, from->score, best->dag, best->score, n_cases);

  for (guint i = 1; i < MIN (networks->len, 1 + CS_DAG_RIVALS); i++) {
    const Network *other = networks->pdata[i];
    CsMove rival = cs_move_between (from->dag, other->dag);

    cs_move_set_change (&rival, cs_score_minus (other->score, from->score), n_cases);
    if (rival.gain <= 0)
      rival.verdict = CS_VERDICT_WEAK;
    cs_pass_add_outranked (pass, &rival, 1);
  }
  if (pass->move.n_removed > 0) {
    pass->kind = CS_PASS_REORDER;
    pass->note = g_strdup (_ ("The best fit with one more arc grew from another candidate."));
  } else {
    cs_pass_widen_to_family (pass, &best->families[pass->move.added[0].b]->family);
  }
  return pass;
}

/* Records the classes up to the shortest description. Returns the pass beyond it, or NULL. */
static CsPass *
search_classes (const Mdl *mdl)
{
  CsDagSearch *self = mdl->self;
  g_autoptr (GPtrArray) networks = g_ptr_array_new_with_free_func (network_free);
  GQueue pending = G_QUEUE_INIT;

  cs_job_begin (mdl->search->job, _ ("Comparing networks of each size"), 0);
  g_ptr_array_add (networks, first_network (mdl));
  while (pending.length < PATIENCE) {
    g_autoptr (GPtrArray) last = networks;

    networks = next_class (mdl, last);
    if (networks->len == 0)
      break;

    const Network *best = networks->pdata[0];
    g_queue_push_tail (&pending, class_pass (mdl, last->pdata[0], networks));
    if (cs_score_value (best->score) <= cs_score_value (self->score) + mdl->tolerance)
      continue;
    for (CsPass *pass; (pass = g_queue_pop_head (&pending));) {
      if (pass->move.gain <= 0 && !pass->note)
        pass->note = g_strdup (_ ("This lengthens the description, but a larger network that grows "
                                  "from it has a shorter one."));
      cs_move_apply (&pass->move, self->dag);
      cs_search_append (mdl->search, pass);
    }
    self->score = best->score;
  }

  CsPass *beyond = g_queue_pop_head (&pending);
  g_queue_clear_full (&pending, (GDestroyNotify) cs_pass_free);
  return beyond;
}

static void
learn (CsRun *run, CsJob *job)
{
  CsDagSearch self = cs_dag_search_begin (run, CS_SCORE_MDL, job);
  CsSearch *search = self.search;
  g_autoptr (GPtrArray) partners = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GHashTable) scored =
      g_hash_table_new_full (cs_family_hash, cs_family_equal, g_free, NULL);

  for (int node = 0; node < search->n_nodes; node++)
    g_ptr_array_add (partners, g_array_new (FALSE, FALSE, sizeof (int)));

  Mdl mdl = { &self,
              search,
              links,
              (GArray **) partners->pdata,
              scored,
              cs_settings_get_int (search->settings, "networks"),
              cs_settings_get_int (search->settings, "links"),
              cs_scorer_tolerance (&self.scorer) };
  g_auto (CsMove) unlisted = list_links (&mdl);
  g_autoptr (CsPass) beyond = search_classes (&mdl);
  CsMove *refused = beyond ? &beyond->move : &unlisted;

  if (refused->n_added > 0 && !cs_job_stopped (job)) {
    refused->verdict = CS_VERDICT_WEAK;

    CsPass *pass =
        cs_dag_pass (beyond ? beyond->kind : CS_PASS_ADD, 1, *refused, self.score, search->n_cases);
    *refused = cs_move_init ();
    pass->note =
        g_strdup (beyond ? _ ("No larger network that was tried has a shorter description.")
                         : _ ("This pair shares too little information to pay for a link, "
                              "so the list of links ends before it."));
    cs_search_append (search, pass);
  }
  cs_dag_search_finish (&self);
}

static const CsOption option_networks = {
  .name = "networks",
  .type = CS_OPTION_INT,
  .label = N_ ("Networks of each size"),
  .help = N_ ("How many candidates with the same number of arcs are extended"),
  .initial = "8",
  .min = 1,
  .max = 100,
  .advanced = TRUE,
};

static const CsOption option_links = {
  .name = "links",
  .type = CS_OPTION_INT,
  .label = N_ ("Links tried"),
  .help = N_ ("How far down the list of links each candidate looks for its next arc"),
  .initial = "10000",
  .min = 1,
  .max = 1e6,
  .advanced = TRUE,
};

const CsLearner cs_learner_mdl = {
  .name = "mdl",
  .label = N_ ("MDL"),
  .summary = N_ (
      "Builds networks from the most dependent pairs and keeps the one that describes the data most briefly"),
  .version = 1,
  .directed = TRUE,
  .options = (const CsOption *const[]){ &option_networks, &option_links, &cs_option_max_parents,
                                        &cs_option_order, NULL },
  .check = cs_options_check_dag,
  .learn = learn,
};
