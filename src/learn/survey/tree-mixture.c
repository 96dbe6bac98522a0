/* Grows a mixture of trees one tree at a time. The growing is done on a part of the cases, so that
 * the rest can say when to stop; the mixture chosen is then fitted to them all. */
#include "base/error.h"
#include "learn/directed/dag-passes.h"
#include "learn/directed/spanning-tree.h"
#include "learn/survey/hold-out.h"
#include "learn/survey/learners.h"
#include "learn/survey/mixture-search.h"
#include "learn/survey/outcome.h"
#include "model/em/cases.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_VARIABLES 2000
#define MAX_ALL_STATES 20000
#define HELD_OUT_SHARE 0.2
/* More rows than this add little to the choice of trees. */
#define MAX_GROWING_ROWS 20000
/* Growing ends when this many sizes in a row are not clearly better. */
#define PATIENCE 2
/* The gain in nats for each case below which the last fit ends. */
#define TOLERANCE 2e-5

typedef struct {
  CsSearch *search;
  CsMixtureSearch finder;
  CsGraph *shown; /* by the last pass */
  CsScore score;  /* likewise */
  CsHoldOut parts;
  GArray *curve;
} Grower;

static double
n_fitted (const Grower *grower)
{
  return (double) grower->finder.em.rows->dataset->n_cases;
}

/* The pass to `mixture`, which takes `note`. Its score is as if measured on all the cases, so that
 * one trace serves every stage. */
static CsPass *
pass_to (const Grower *grower, CsPassKind kind, const CsMixture *mixture, char *note)
{
  double scale = grower->search->n_cases / n_fitted (grower);
  g_autoptr (CsGraph) graph = cs_mixture_graph (mixture);
  CsPass *pass =
      cs_dag_jump (kind, mixture->n_trees, grower->shown, grower->score, graph,
                   (CsScore){ mixture->score.fit * scale, mixture->score.penalty * scale },
                   grower->search->n_cases);

  pass->note = note;
  return pass;
}

static void
adopt (Grower *grower, CsPassKind kind, const CsMixture *mixture, char *note)
{
  CsPass *pass = pass_to (grower, kind, mixture, note);

  cs_move_apply (&pass->move, grower->shown);
  grower->score = (CsScore){ pass->fit, pass->penalty };
  cs_search_append (grower->search, pass);
}

static char *
describe_size (const CsMixture *mixture)
{
  return g_strdup_printf (ngettext ("This is the best mixture of %d tree that EM found.",
                                    "This is the best mixture of %d trees that EM found.",
                                    mixture->n_trees),
                          mixture->n_trees);
}

static CsMixture *
first_tree (Grower *grower)
{
  const CsDataset *dataset = grower->parts.fitted;
  g_autofree double *shares = g_new (double, dataset->n_rows);

  for (gsize row = 0; row < dataset->n_rows; row++)
    shares[row] = dataset->weights[row];

  CsMixture *mixture = cs_mixture_step (&grower->finder.em, shares, 1);
  if (mixture)
    adopt (grower, CS_PASS_ADD, mixture,
           g_strdup (_ ("This is the best single tree, which the mixture grows from.")));
  return mixture;
}

static CsMixture *
grow (Grower *grower, const CsMixture *mixture, int max_trees)
{
  cs_job_set_level (grower->search->job, mixture->n_trees + 1);
  cs_job_begin (grower->search->job, _ ("Adding trees"), max_trees);
  cs_job_advance (grower->search->job, mixture->n_trees);
  return cs_mixture_grow (&grower->finder, mixture);
}

static CsMixture *
grow_to (Grower *grower, int n_trees)
{
  CsMixture *mixture = first_tree (grower);

  for (CsMixture *next;
       mixture && mixture->n_trees < n_trees && (next = grow (grower, mixture, n_trees));) {
    cs_mixture_free (mixture);
    mixture = next;
    adopt (grower, CS_PASS_REORDER, mixture, describe_size (mixture));
  }
  return mixture;
}

/* The log-likelihood of each held-out row, whose mean joins the curve. Caller frees. */
static double *
rate (const Grower *grower, const CsMixture *mixture)
{
  const CsDataset *held_out = grower->parts.held_out;
  double *rates = g_new0 (double, held_out->n_rows);
  double mean =
      cs_mixture_explain (mixture, held_out, rates, NULL, NULL) / (double) held_out->n_cases;

  if ((int) grower->curve->len < mixture->n_trees)
    g_array_append_val (grower->curve, mean);

  double *point = &g_array_index (grower->curve, double, mixture->n_trees - 1);
  *point = MAX (*point, mean);
  return rates;
}

static gboolean
is_clearly_better (const Grower *grower, const CsMixture *larger, const CsMixture *smaller)
{
  g_autofree double *rivals = rate (grower, smaller);
  g_autofree double *rates = rate (grower, larger);

  return cs_hold_out_prefers (&grower->parts, rates, rivals);
}

static void
refuse (Grower *grower, const CsMixture *larger, const CsMixture *best)
{
  CsPass *pass = pass_to (
      grower, CS_PASS_REORDER, larger,
      g_strdup_printf (
          _ ("With %d trees, the cases held out of the fit are not predicted clearly better than with %d."),
          larger->n_trees, best->n_trees));

  cs_pass_refuse (pass, grower->score, grower->search->n_cases);
  cs_search_append (grower->search, pass);
}

/* Takes `best`. A further tree may only have made up for a poor peak, so the smaller sizes get
 * another chance, from above. */
static CsMixture *
shrink_while_as_good (Grower *grower, CsMixture *best)
{
  cs_job_begin (grower->search->job, _ ("Trying fewer trees"), 0);
  while (best->n_trees > 2) {
    g_autoptr (CsMixture) smaller = cs_mixture_shrink (&grower->finder, best);

    if (!smaller || is_clearly_better (grower, best, smaller))
      break;
    cs_mixture_free (best);
    best = g_steal_pointer (&smaller);
    adopt (grower, CS_PASS_REORDER, best,
           g_strdup (_ (
               "With one tree fewer, the cases held out of the fit are predicted about as well.")));
  }
  return best;
}

static CsMixture *
grow_while_better (Grower *grower, int max_trees)
{
  g_autoptr (GPtrArray) refused = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mixture_free);
  CsMixture *best = first_tree (grower);

  if (!best)
    return NULL;
  grower->curve = cs_result_add_series (grower->search->result, _ ("Held-out cases"))->values;
  for (CsMixture *last = best; last->n_trees < max_trees && refused->len < PATIENCE &&
                               (last = grow (grower, last, max_trees));) {
    if (is_clearly_better (grower, last, best)) {
      cs_mixture_free (best);
      g_ptr_array_set_size (refused, 0);
      best = last;
      adopt (grower, CS_PASS_REORDER, best, describe_size (best));
    } else {
      g_ptr_array_add (refused, last);
    }
  }
  if (refused->len > 0)
    refuse (grower, refused->pdata[0], best);

  best = shrink_while_as_good (grower, best);
  if (best->n_trees == max_trees && max_trees > 1)
    cs_search_notice (
        grower->search,
        _ ("The held-out cases were still gaining at the limit of %d trees, so more may fit better."),
        max_trees);
  return best;
}

static void
set_rows (Grower *grower, const CsSparseRows *rows)
{
  grower->finder.em.rows = rows;
  if (cs_settings_get_bool (grower->search->settings, "prune"))
    grower->finder.em.parameter_cost = log (MAX (n_fitted (grower), 2)) / 2;
}

static CsMixture *
choose (Grower *grower, const CsDataset *rows)
{
  const CsSettings *settings = grower->search->settings;
  int n_trees = cs_settings_get_int (settings, "components");

  grower->parts = cs_hold_out_deal (rows, n_trees > 0 ? 0 : HELD_OUT_SHARE, MAX_GROWING_ROWS,
                                    &grower->finder.random);

  g_autoptr (CsSparseRows) sparse = cs_sparse_rows_new (grower->parts.fitted, grower->search->job);
  if (!sparse)
    return NULL;
  set_rows (grower, sparse);
  return n_trees > 0 ? grow_to (grower, n_trees)
                     : grow_while_better (grower, cs_settings_get_int (settings, "max-components"));
}

/* Takes `mixture`, and returns a better one. An iteration that moves no link joins the next pass.
 */
static CsMixture *
converge (Grower *grower, CsMixture *mixture)
{
  gboolean done = mixture->n_trees == 1;

  for (int iteration = 1; !done; iteration++) {
    CsMixture *next = cs_mixture_step (&grower->finder.em, mixture->shares, mixture->n_trees);

    if (!next)
      break;

    g_autoptr (CsGraph) graph = cs_mixture_graph (next);
    done = cs_score_value (next->score) - cs_score_value (mixture->score) <
           TOLERANCE * n_fitted (grower);
    if (!done && iteration == grower->finder.max_steps) {
      done = TRUE;
      grower->search->result->stop = CS_STOP_LIMIT;
    }
    cs_mixture_free (mixture);
    mixture = next;
    if (done || !cs_graph_equal (graph, grower->shown))
      adopt (
          grower, CS_PASS_REFIT, mixture,
          g_strdup_printf (
              _ ("Iteration %d shared each case among the trees by how well they explain it, and gave "
                 "each tree the best links for its share."),
              iteration));
  }
  return mixture;
}

/* Takes `chosen`, and returns it if the job is stopped. */
static CsMixture *
fit_to_all (Grower *grower, CsMixture *chosen, CsDataset *rows)
{
  CsJob *job = grower->search->job;

  cs_job_set_level (job, chosen->n_trees);
  cs_job_begin (job, _ ("Fitting the trees to all cases"), 0);

  g_autoptr (CsSparseRows) sparse = cs_sparse_rows_new (rows, job);
  if (!sparse)
    return chosen;
  set_rows (grower, sparse);

  CsMixture *mixture = cs_mixture_step_from (&grower->finder.em, chosen);
  if (!mixture)
    return chosen;
  cs_mixture_free (chosen);
  adopt (
      grower, CS_PASS_REFIT, mixture,
      g_strdup (_ ("The number of trees is settled, and from here on EM fits them to all cases.")));
  return converge (grower, mixture);
}

static void
hand_over (CsSearch *search, CsMixture *mixture)
{
  for (int n_left = mixture->n_trees; n_left > 0; n_left--) {
    int heaviest = 0;

    for (int tree = 1; tree < mixture->n_trees; tree++)
      if (mixture->weights[tree] > mixture->weights[heaviest])
        heaviest = tree;
    cs_search_add_network (search, mixture->trees[heaviest], mixture->weights[heaviest]);
    mixture->weights[heaviest] = -1;
  }
}

static void
learn (CsRun *run, CsJob *job)
{
  cs_job_begin (job, _ ("Finding the first tree"), 0);

  CsSearch *search = cs_search_new (run, job);
  Grower grower = {
    .search = search,
    .finder = { .em = { .knowledge = search->knowledge, .job = job },
                .patience = cs_settings_get_int (search->settings, "restarts"),
                .max_steps = cs_settings_get_int (search->settings, "iterations"),
                .random = cs_random_init ((guint64) cs_settings_get_real (search->settings, "seed"), 0), },
    .shown = cs_graph_new (search->n_nodes),
  };

  for (int v = 0; v < search->n_nodes && !cs_job_stopped (job); v++)
    grower.score.fit -= search->n_cases * cs_counter_entropy (search->counter, &v, 1);
  cs_search_begin (search, grower.shown, grower.score);

  g_autoptr (CsDataset) rows = cs_dataset_distinct (search->dataset, NULL, job);
  g_autoptr (CsMixture) mixture = rows ? choose (&grower, rows) : NULL;
  if (mixture) {
    mixture = fit_to_all (&grower, mixture, rows);
    hand_over (search, mixture);
  }
  cs_hold_out_clear (&grower.parts);
  cs_graph_free (grower.shown);
  cs_search_finish (search);
}

static gboolean
check (const CsSettings *settings, const CsDataset *dataset, const CsKnowledge *knowledge,
       GError **error)
{
  const CsDomain *domain = dataset->domain;
  int n_states = 0;

  for (int v = 0; v < domain->n_variables; v++)
    n_states += domain->variables[v].n_states;
  if (domain->n_variables > MAX_VARIABLES || n_states > MAX_ALL_STATES)
    return cs_fail (error, CS_ERROR_LIMIT,
                    _ ("This method takes at most %d variables, with %d states between them"),
                    MAX_VARIABLES, MAX_ALL_STATES);
  return cs_cases_check (dataset, error) && cs_spanning_tree_check (knowledge, error);
}

static const CsOption components = {
  .name = "components",
  .type = CS_OPTION_INT,
  .label = N_ ("Trees"),
  .help = N_ ("How many trees to mix; with 0, cases held out of the fit choose the number"),
  .initial = "0",
  .min = 0,
  .max = CS_MAX_TREES,
};

static const CsOption max_components = {
  .name = "max-components",
  .type = CS_OPTION_INT,
  .label = N_ ("Most trees"),
  .help = N_ ("The held-out cases may choose up to this many"),
  .initial = "6",
  .min = 1,
  .max = CS_MAX_TREES,
  .advanced = TRUE,
};

static const CsOption restarts = {
  .name = "restarts",
  .type = CS_OPTION_INT,
  .label = N_ ("Restarts"),
  .help = N_ (
      "How often in a row shaking the trees may fail before the search moves on; a small table gets more"),
  .initial = "2",
  .min = 0,
  .max = 1000,
  .advanced = TRUE,
};

static const CsOption prune = {
  .name = "prune",
  .type = CS_OPTION_BOOL,
  .label = N_ ("Leave out weak links"),
  .help = N_ ("A link must gain more than its parameters cost, so a tree may be in several pieces"),
  .initial = "yes",
  .advanced = TRUE,
};

const CsLearner cs_learner_tree_mixture = {
  .name = "tree-mixture",
  .label = N_ ("Mixture of trees"),
  .summary = N_ (
      "Parts the cases into groups, each with its own tree of links. With 0 trees, it chooses their number"),
  .version = 1,
  .options = (const CsOption *const[]){ &components, &max_components, &restarts, &prune,
                                        &cs_option_iterations, &cs_option_seed, NULL },
  .check = check,
  .learn = learn,
};
