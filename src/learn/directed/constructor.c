/* Constructor (Fung and Crawford 1990): each variable is linked to the smallest set found that
 * makes it independent of every other. Each step of a set's growth tests every other variable once.
 */
#include "graph/chordal.h"
#include "learn/describe.h"
#include "learn/directed/dag-passes.h"
#include "learn/directed/learners.h"
#include "learn/directed/options.h"
#include "learn/directed/search.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  CsFamily shield; /* the variable and its neighbours */
  CsTest weakest;  /* of the neighbours' tests, each given the others */
  int outsider;    /* the variable that came nearest to joining, or -1 */
  CsTest outsider_test;
} Boundary;

typedef struct {
  CsSearch *search;
  double log_hurdle;
  Boundary *boundaries;
  const CsGraph *goal; /* what the passes build */
} Constructor;

/* Each statistic overstates the evidence in its own kind of sparse table, so the weaker counts. */
static CsTest
test_neighbour (const CsSearch *search, const CsFamily *shield, int other)
{
  CsTest ratio = cs_independence_test (search->counter, CS_TEST_G2, shield->child, other,
                                       shield->parents, shield->n_parents);
  CsTest pearson = cs_independence_test (search->counter, CS_TEST_PEARSON, shield->child, other,
                                         shield->parents, shield->n_parents);

  return ratio.log_p > pearson.log_p ? ratio : pearson;
}

/* Adds the most dependent variable that is not in the bit set `tried`, if it clears the hurdle. */
static gboolean
grow (const Constructor *self, Boundary *boundary, guint64 *tried)
{
  const CsSearch *search = self->search;
  CsFamily *shield = &boundary->shield;
  g_autofree int *others = g_new (int, search->n_nodes);
  g_autofree CsTest *tests = g_new (CsTest, search->n_nodes);
  int best = 0;
  int n = 0;

  boundary->outsider = -1;
  for (int other = 0; other < search->n_nodes; other++)
    if (other != shield->child && !cs_bits_has (tried, other) && !cs_family_has (shield, other) &&
        !cs_graph_has_link (search->knowledge->forbidden, shield->child, other))
      others[n++] = other;
  if (n == 0 || shield->n_parents == CS_MAX_PARENTS ||
      !cs_independence_tests (search->counter, CS_TEST_G2, shield->child, others, n,
                              shield->parents, shield->n_parents, tests, search->job))
    return FALSE;
  for (int i = 1; i < n; i++)
    if (tests[i].log_p < tests[best].log_p)
      best = i;

  CsTest test = test_neighbour (search, shield, others[best]);
  if (test.log_p > self->log_hurdle) {
    boundary->outsider = others[best];
    boundary->outsider_test = test;
    return FALSE;
  }
  cs_bits_add (tried, others[best]);
  *shield = cs_family_with (shield, others[best]);
  return TRUE;
}

/* Drops the least dependent neighbour, if the others shield the variable from it. */
static gboolean
shrink (const Constructor *self, Boundary *boundary)
{
  const CsSearch *search = self->search;
  CsFamily *shield = &boundary->shield;
  CsFamily smallest = *shield;

  boundary->weakest = (CsTest){ NAN, NAN, NAN };
  for (int i = 0; i < shield->n_parents && !cs_job_stopped (search->job); i++) {
    if (cs_graph_adjacent (search->knowledge->required, shield->child, shield->parents[i]))
      continue;

    CsFamily rest = cs_family_without (shield, shield->parents[i]);
    CsTest test = test_neighbour (search, &rest, shield->parents[i]);
    if (!(test.log_p <= boundary->weakest.log_p)) {
      boundary->weakest = test;
      smallest = rest;
    }
  }
  if (!(boundary->weakest.log_p > self->log_hurdle))
    return FALSE;
  *shield = smallest;
  return TRUE;
}

static void
seed_shield (CsFamily *shield, const CsGraph *graph, const CsGraph *forbidden)
{
  CS_NEIGHBOURS_FOREACH (other, graph, shield->child)
    if (shield->n_parents < CS_MAX_PARENTS && !cs_family_has (shield, other) &&
        !cs_graph_has_link (forbidden, shield->child, other))
      *shield = cs_family_with (shield, other);
}

static void
find_boundary (gsize item, int worker, gpointer data)
{
  const Constructor *self = data;
  const CsKnowledge *knowledge = self->search->knowledge;
  Boundary *boundary = &self->boundaries[item];
  g_autofree guint64 *tried = g_new0 (guint64, knowledge->required->n_words);

  boundary->shield.child = (int) item;
  seed_shield (&boundary->shield, knowledge->required, knowledge->forbidden);
  if (knowledge->start)
    seed_shield (&boundary->shield, knowledge->start, knowledge->forbidden);
  do {
    while (shrink (self, boundary))
      continue;
  } while (grow (self, boundary, tried));
  cs_job_advance (self->search->job, 1);
}

/* Makes `move` if it is adopted, and records it unless the job is stopped. Takes `note`. */
static void
record (const Constructor *self, CsGraph *graph, CsMove move, const CsFamily *region, char *note)
{
  CsSearch *search = self->search;
  double entropy = cs_run_entropy_at (search->run, cs_run_n_passes (search->run));

  if (move.verdict == CS_VERDICT_ADOPTED) {
    cs_move_apply (&move, graph);
    move.decrement = entropy - cs_search_skeleton_entropy (search, graph, self->goal);
    entropy -= move.decrement;
  }

  g_autoptr (CsPass) pass =
      cs_dag_pass (CS_PASS_ADD, 1, move, cs_search_unscored (search, entropy), search->n_cases);
  pass->note = note;
  if (region)
    cs_pass_widen_to_family (pass, region);
  if (!cs_job_stopped (search->job))
    cs_search_append (search, g_steal_pointer (&pass));
}

static void
link_boundary (const Constructor *self, CsGraph *graph, const Boundary *boundary)
{
  const CsDomain *domain = self->search->dataset->domain;
  const CsFamily *shield = &boundary->shield;
  CsMove move = cs_move_init ();

  for (int i = 0; i < shield->n_parents; i++)
    if (!cs_graph_adjacent (graph, shield->child, shield->parents[i]))
      cs_move_add (&move, (CsEdge){ shield->child, shield->parents[i], FALSE });
  if (move.n_added == 0)
    return;

  g_autofree char *names = cs_describe_variables (domain, shield->parents, shield->n_parents);
  cs_move_set_test (&move, boundary->weakest, self->log_hurdle);
  record (self, graph, move, shield,
          g_strdup_printf (_ ("Given %s, %s looks independent of every other variable. The test "
                              "shown is that of its weakest neighbour."),
                           names, domain->variables[shield->child].name));
}

/* The boundaries' links added to `graph`, and made chordal if that is allowed. Caller frees. */
static CsGraph *
join_boundaries (const Constructor *self, const CsGraph *graph)
{
  CsSearch *search = self->search;
  g_autoptr (CsGraph) joined = cs_graph_copy (graph);
  g_autoptr (CsGraph) forbidden = cs_graph_new (search->n_nodes);
  g_autofree int *n_states = g_new (int, search->n_nodes);

  for (int a = 0; a < search->n_nodes; a++) {
    const CsFamily *shield = &self->boundaries[a].shield;

    n_states[a] = cs_counter_states (search->counter, a);
    for (int i = 0; i < shield->n_parents; i++)
      cs_graph_add_link (joined, a, shield->parents[i]);
    CS_NEIGHBOURS_FOREACH (b, search->knowledge->forbidden, a)
      if (cs_graph_has_link (search->knowledge->forbidden, a, b))
        cs_graph_add_link (forbidden, a, b);
  }

  g_autoptr (CsGraph) chordal = cs_graph_copy (joined);
  if (cs_graph_triangulate (chordal, n_states, forbidden))
    return g_steal_pointer (&chordal);
  cs_search_notice (search, _ ("The graph is not chordal, because forbidden links stood in the "
                               "way of filling it in."));
  return g_steal_pointer (&joined);
}

static void
fill_in (const Constructor *self, CsGraph *graph)
{
  CsMove move = cs_move_between (graph, self->goal);

  move.n_fill = move.n_added;
  if (move.n_added > 0)
    record (self, graph, move, NULL,
            g_strdup (_ ("These links only give every cycle a chord, so that the network is "
                         "decomposable. No test asked for them.")));
}

static void
refuse_best_outsider (const Constructor *self, CsGraph *graph)
{
  const Boundary *best = NULL;

  for (int node = 0; node < graph->n_nodes; node++) {
    const Boundary *boundary = &self->boundaries[node];

    if (boundary->outsider >= 0 && boundary->outsider_test.df > 0 &&
        !cs_graph_adjacent (graph, node, boundary->outsider) &&
        (!best || boundary->outsider_test.log_p < best->outsider_test.log_p))
      best = boundary;
  }
  if (!best)
    return;

  CsMove move = cs_move_init ();
  CsFamily region = cs_family_with (&best->shield, best->outsider);
  cs_move_add (&move, (CsEdge){ best->shield.child, best->outsider, FALSE });
  cs_move_set_test (&move, best->outsider_test, self->log_hurdle);
  move.verdict = CS_VERDICT_WEAK;
  record (self, graph, move, &region, NULL);
}

static void
learn (CsRun *run, CsJob *job)
{
  CsSearch *search = cs_search_new (run, job);
  int n = search->n_nodes;
  g_autoptr (CsGraph) graph = cs_graph_new (n);
  g_autofree Boundary *boundaries = g_new0 (Boundary, n);
  double alpha = cs_settings_get_real (search->settings, "alpha");
  Constructor self = { search, log (alpha / MAX (n * (n - 1) / 2, 1)), boundaries };

  for (int a = 0; a < n; a++)
    CS_NEIGHBOURS_FOREACH (b, search->knowledge->required, a)
      cs_graph_add_link (graph, a, b);
  cs_search_begin (search, graph,
                   cs_search_unscored (search, cs_search_skeleton_entropy (search, graph, graph)));

  cs_job_begin (job, _ ("Finding the neighbours of each variable"), n);
  cs_job_parallel (job, n, find_boundary, &self);

  g_autoptr (CsGraph) goal = cs_job_stopped (job) ? NULL : join_boundaries (&self, graph);
  self.goal = goal;
  for (int node = 0; node < n && !cs_job_stopped (job); node++)
    link_boundary (&self, graph, &boundaries[node]);
  if (!cs_job_stopped (job)) {
    fill_in (&self, graph);
    refuse_best_outsider (&self, graph);
  }
  cs_search_finish (search);
}

static gboolean
check (const CsSettings *settings, const CsDataset *dataset, const CsKnowledge *knowledge,
       GError **error)
{
  return cs_options_check_size (dataset, CS_DIRECTED_MAX_VARIABLES, error);
}

static const CsOption option_alpha = CS_OPTION_ALPHA (
    N_ ("About the chance of any link among variables that are independent"), "0.05");

const CsLearner cs_learner_constructor = {
  .name = "constructor",
  .label = N_ ("Constructor"),
  .summary = N_ ("Links each variable to the few that shield it from all the others"),
  .version = 1,
  .options = (const CsOption *const[]){ &option_alpha, NULL },
  .check = check,
  .learn = learn,
};
