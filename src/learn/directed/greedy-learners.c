/* The learners that are settings of one greedy search: hill climbing, Kutató and K2. */
#include "learn/directed/dag-passes.h"
#include "learn/directed/dag-search.h"
#include "learn/directed/learners.h"
#include "learn/directed/local-run.h"
#include "learn/directed/options.h"

#include <glib/gi18n.h>

static const CsOption option_depth = CS_OPTION_PARENTS_AT_ONCE ("1");

static const CsOption option_tabu = {
  .name = "tabu",
  .type = CS_OPTION_INT,
  .label = N_ ("Tabu steps"),
  .help = N_ ("How many steps may fail to raise the score before the search gives up"),
  .initial = "0",
  .min = 0,
  .max = 1000,
  .advanced = TRUE,
};

static const CsOption option_restarts = {
  .name = "restarts",
  .type = CS_OPTION_INT,
  .label = N_ ("Restarts"),
  .help = N_ ("How often to change the best network at random and climb again"),
  .initial = "0",
  .min = 0,
  .max = 100000,
  .advanced = TRUE,
};

static void
learn_hill_climb (CsRun *run, CsJob *job)
{
  const CsSettings *settings = cs_run_get_settings (run);
  CsDagSearch self = cs_dag_search_begin (run, cs_options_score_kind (settings), job);

  self.climb.depth = cs_settings_get_int (settings, "depth");
  self.climb.tabu = cs_settings_get_int (settings, "tabu");
  self.climb.restarts = cs_settings_get_int (settings, "restarts");
  self.climb.seed = cs_settings_get_int (settings, "seed");
  cs_dag_search_climb (&self);
  cs_dag_search_finish (&self);
}

const CsLearner cs_learner_hill_climb = {
  .name = "hill-climb",
  .label = N_ ("Hill climbing"),
  .summary = N_ ("Adds, removes or reverses the arc that raises the score most, until none does"),
  .version = 1,
  .directed = TRUE,
  .options =
      (const CsOption *const[]){ &option_depth, &cs_option_score, &cs_option_local,
                                 &cs_option_prior_cases, &cs_option_max_parents, &cs_option_order,
                                 &option_tabu, &option_restarts, &cs_option_seed, NULL },
  .check = cs_options_check_dag,
  .learn = learn_hill_climb,
};

static const CsOption option_alpha = CS_OPTION_ALPHA (
    N_ ("An arc is added only if its fall in entropy is less likely than this by chance"), "0.001");

/* Herskovits and Cooper 1990. */
static void
learn_kutato (CsRun *run, CsJob *job)
{
  CsDagSearch self = cs_dag_search_begin (run, CS_SCORE_LIKELIHOOD, job);

  self.climb.alpha = cs_settings_get_real (cs_run_get_settings (run), "alpha");
  cs_dag_search_climb (&self);
  cs_dag_search_finish (&self);
}

const CsLearner cs_learner_kutato = {
  .name = "kutato",
  .label = N_ ("Kutató"),
  .summary = N_ ("Adds the arc that lowers the entropy most, while the fall is significant"),
  .version = 1,
  .directed = TRUE,
  .options =
      (const CsOption *const[]){ &option_alpha, &cs_option_max_parents, &cs_option_order, NULL },
  .check = cs_options_check_dag,
  .learn = learn_kutato,
};

/* How strongly `early` is asked to come before `late`. An arc outweighs all other wishes. */
static int
precedence (const CsDagSearch *self, const int *places, int early, int late)
{
  const int *tiers = self->search->knowledge->tiers;

  if (cs_graph_has_arc (self->dag, early, late))
    return self->search->n_nodes;
  return (places[early] > 0 && places[early] < places[late]) ||
         (tiers[early] > 0 && tiers[early] < tiers[late]);
}

/* The order of the columns, changed as far as the option `order`, the tiers and the arcs that are
 * already there demand. Caller frees. */
static int *
choose_ordering (const CsDagSearch *self)
{
  const CsSearch *search = self->search;
  int n = search->n_nodes;
  g_auto (CsNodes) named = { 0 };
  g_autofree int *places = g_new0 (int, n);
  g_autofree int *waiting = g_new0 (int, n);
  int *ordering = g_new (int, n);

  cs_options_read_order (search->settings, search->dataset->domain, &named, NULL);
  for (int i = 0; i < named.n; i++)
    places[named.nodes[i]] = i + 1;
  for (int late = 0; late < n; late++)
    for (int early = 0; early < n; early++)
      waiting[late] += precedence (self, places, early, late);

  for (int i = 0; i < n; i++) {
    int next = 0;

    for (int node = 1; node < n; node++)
      if (waiting[node] < waiting[next] ||
          (waiting[node] == waiting[next] && search->columns[node] < search->columns[next]))
        next = node;
    ordering[i] = next;
    waiting[next] = G_MAXINT;
    for (int node = 0; node < n; node++)
      waiting[node] -= precedence (self, places, next, node);
  }
  return ordering;
}

/* Cooper and Herskovits 1992. */
static void
learn_k2 (CsRun *run, CsJob *job)
{
  CsDagSearch self = cs_dag_search_begin (run, CS_SCORE_K2, job);
  g_autofree int *ordering = choose_ordering (&self);

  cs_dag_impose_order (self.search->knowledge, ordering, self.search->n_nodes);
  self.climb.turns = ordering;
  cs_dag_search_climb (&self);
  if (!*cs_settings_get (self.search->settings, "order"))
    cs_search_notice (self.search, _ ("No ordering was given, so the arcs follow the order of the "
                                      "columns. The data did not choose their directions."));
  cs_dag_search_finish (&self);
}

const CsLearner cs_learner_k2 = {
  .name = "k2",
  .label = N_ ("K2"),
  .summary = N_ ("Gives each variable in turn its best parents among those before it"),
  .version = 1,
  .directed = TRUE,
  .options =
      (const CsOption *const[]){ &cs_option_local, &cs_option_order, &cs_option_max_parents, NULL },
  .check = cs_options_check_dag,
  .learn = learn_k2,
};
