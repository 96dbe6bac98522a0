/* Grows a mixture of trees one tree at a time. Each new tree is the best of several trial splits of
 * an old one, and EM then refits them all. The growing is done on a part of the cases, so that the
 * rest can say when to stop; the mixture chosen is then fitted to them all. */
#include "base/error.h"
#include "learn/directed/dag-passes.h"
#include "learn/directed/spanning-tree.h"
#include "learn/survey/learners.h"
#include "learn/survey/mixture-em.h"
#include "learn/survey/outcome.h"
#include "model/em/cases.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_VARIABLES 2000
#define MAX_ALL_STATES 20000
#define HELD_OUT_SHARE 0.2
/* More rows than this add little to the choice of trees. */
#define MAX_GROWING_ROWS 40000
#define TRIAL_STEPS 4
/* A larger mixture must gain this many standard errors on the held-out cases. Growing ends when
 * PATIENCE sizes in a row have not. */
#define STANDARD_ERRORS 2
#define PATIENCE 2
/* The gains in nats for each case below which EM ends. */
#define GROWING_TOLERANCE 5e-4
#define FINAL_TOLERANCE 2e-5

typedef struct {
  CsSearch *search;
  CsMixtureEm em;
  int max_iterations;
  CsRandom random;
  GPtrArray *pending; /* passes that wait for the held-out cases to accept their mixture */
  CsGraph *shown;     /* after those */
  CsScore score;      /* likewise */
} Grower;

/* As if it had been measured on all the cases, so that one trace serves every stage. */
static CsScore
scaled_score (const Grower *grower, const CsMixture *mixture)
{
  double scale = grower->search->n_cases / (double) grower->em.rows->dataset->n_cases;

  return (CsScore){ mixture->score.fit * scale, mixture->score.penalty * scale };
}

static CsPass *
note_pass (Grower *grower, CsPassKind kind, const CsMixture *mixture)
{
  CsGraph *graph = cs_mixture_graph (mixture);
  CsScore score = scaled_score (grower, mixture);
  CsPass *pass = cs_dag_jump (kind, mixture->n_trees, grower->shown, grower->score, graph, score,
                              grower->search->n_cases);

  cs_graph_free (grower->shown);
  grower->shown = graph;
  grower->score = score;
  g_ptr_array_add (grower->pending, pass);
  return pass;
}

static void
flush (Grower *grower)
{
  while (grower->pending->len > 0)
    cs_search_append (grower->search, g_ptr_array_steal_index (grower->pending, 0));
}

/* Takes `mixture` and returns a better one. A step that moves no link joins the next pass. */
static CsMixture *
converge (Grower *grower, CsMixture *mixture, double tolerance, gboolean final)
{
  gboolean done = mixture->n_trees == 1;

  for (int iteration = 1; !done; iteration++) {
    CsMixture *next = cs_mixture_step (&grower->em, mixture->shares, mixture->n_trees);

    if (!next)
      break;

    g_autoptr (CsGraph) graph = cs_mixture_graph (next);
    done = cs_score_value (next->score) - cs_score_value (mixture->score) <
           tolerance * (double) grower->em.rows->dataset->n_cases;
    if (!done && iteration == grower->max_iterations) {
      done = TRUE;
      if (final)
        grower->search->result->stop = CS_STOP_LIMIT;
    }
    cs_mixture_free (mixture);
    mixture = next;
    if (done || !cs_graph_equal (graph, grower->shown))
      note_pass (grower, CS_PASS_REFIT, mixture)->note = g_strdup_printf (
          _ ("Iteration %d shared each case among the trees by how well they explain it, and gave "
             "each tree the best links for its share."),
          iteration);
    if (final)
      flush (grower);
  }
  return mixture;
}

static CsMixture *
try_split (Grower *grower, const CsMixture *mixture)
{
  g_autofree double *shares = cs_mixture_split (mixture, grower->em.rows->dataset, &grower->random);
  CsMixture *trial = cs_mixture_step (&grower->em, shares, mixture->n_trees + 1);

  for (int step = 1; trial && step < TRIAL_STEPS; step++) {
    g_autoptr (CsMixture) before = trial;

    trial = cs_mixture_step (&grower->em, before->shares, before->n_trees);
  }
  return trial;
}

/* The mixture with one more tree, or NULL once the job is stopped. */
static CsMixture *
grow (Grower *grower, const CsMixture *mixture)
{
  int n_trials = 1 + cs_settings_get_int (grower->search->settings, "restarts");
  g_autoptr (CsMixture) best = NULL;

  cs_job_set_level (grower->search->job, mixture->n_trees + 1);
  cs_job_begin (grower->search->job, _ ("Adding a tree"), n_trials + 1);
  for (int t = 0; t < n_trials; t++) {
    g_autoptr (CsMixture) trial = try_split (grower, mixture);

    if (!trial)
      return NULL;
    if (!best || cs_score_value (trial->score) > cs_score_value (best->score)) {
      g_clear_pointer (&best, cs_mixture_free);
      best = g_steal_pointer (&trial);
    }
    cs_job_advance (grower->search->job, 1);
  }
  note_pass (grower, CS_PASS_REORDER, best)->note =
      g_strdup_printf (_ ("One tree was split in two, which makes %d."), best->n_trees);
  return converge (grower, g_steal_pointer (&best), GROWING_TOLERANCE, FALSE);
}

static CsMixture *
first_tree (Grower *grower)
{
  const CsDataset *dataset = grower->em.rows->dataset;
  g_autofree double *shares = g_new (double, dataset->n_rows);

  for (gsize row = 0; row < dataset->n_rows; row++)
    shares[row] = dataset->weights[row];

  CsMixture *mixture = cs_mixture_step (&grower->em, shares, 1);
  if (mixture)
    note_pass (grower, CS_PASS_ADD, mixture)->note =
        g_strdup (_ ("This is the best single tree, which the mixture grows from."));
  flush (grower);
  return mixture;
}

static CsMixture *
grow_to (Grower *grower, int n_trees)
{
  CsMixture *mixture = first_tree (grower);

  for (CsMixture *next; mixture && mixture->n_trees < n_trees && (next = grow (grower, mixture));) {
    cs_mixture_free (mixture);
    mixture = next;
    flush (grower);
  }
  return mixture;
}

/* A paired comparison of the log-likelihoods of the held-out cases. */
static gboolean
is_clearly_better (const CsDataset *held_out, const double *rates, const double *rivals)
{
  double sum = 0;
  double squares = 0;

  for (gsize row = 0; row < held_out->n_rows; row++) {
    double gain = rates[row] - rivals[row];

    sum += held_out->weights[row] * gain;
    squares += held_out->weights[row] * gain * gain;
  }
  return sum > STANDARD_ERRORS * sqrt (MAX (squares - sum * sum / (double) held_out->n_cases, 0)) &&
         sum > 1;
}

static void
refuse (Grower *grower, const CsMixture *best, const CsMixture *larger)
{
  CsPass *pass = note_pass (grower, CS_PASS_REORDER, best);
  g_autoptr (CsGraph) graph = cs_mixture_graph (larger);

  cs_move_clear (&pass->move);
  pass->move = cs_move_between (grower->shown, graph);
  pass->move.verdict = CS_VERDICT_WEAK;
  pass->level = larger->n_trees;
  pass->note = g_strdup_printf (_ ("With %d trees, the cases held out of the fit are not predicted "
                                   "clearly better than with %d."),
                                larger->n_trees, best->n_trees);
  g_ptr_array_remove_range (grower->pending, 0, grower->pending->len - 1);
  flush (grower);
}

static CsMixture *
grow_while_better (Grower *grower, const CsDataset *held_out, int max_trees)
{
  CsSearch *search = grower->search;
  GArray *curve = cs_result_add_series (search->result, _ ("Held-out cases"))->values;
  g_autofree double *best_rates = g_new0 (double, held_out->n_rows);
  g_autofree double *rates = g_new0 (double, held_out->n_rows);
  g_autoptr (GPtrArray) sizes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mixture_free);
  guint best = 0;

  for (CsMixture *mixture = first_tree (grower); mixture; mixture = grow (grower, mixture)) {
    double rate = cs_mixture_explain (mixture, held_out, rates, NULL, search->job) /
                  (double) held_out->n_cases;

    g_ptr_array_add (sizes, mixture);
    if (cs_job_stopped (search->job))
      break;
    g_array_append_val (curve, rate);
    if (sizes->len == 1 || is_clearly_better (held_out, rates, best_rates)) {
      best = sizes->len - 1;
      memcpy (best_rates, rates, held_out->n_rows * sizeof *rates);
      flush (grower);
    }
    if (mixture->n_trees == max_trees || sizes->len > best + PATIENCE)
      break;
  }

  if (sizes->len == 0)
    return NULL;
  if (best + 1 < sizes->len && !cs_job_stopped (search->job))
    refuse (grower, sizes->pdata[best], sizes->pdata[best + 1]);
  if ((int) best + 1 == max_trees && max_trees > 1)
    cs_search_notice (search,
                      _ ("The held-out cases were still gaining at the limit of %d trees, so more "
                         "may fit better."),
                      max_trees);
  return g_ptr_array_steal_index (sizes, best);
}

/* The rows of `rows` that have a weight. */
static CsDataset *
take_rows (const CsDataset *rows, const guint32 *weights)
{
  g_autofree guint32 *kept = g_new (guint32, rows->n_rows);
  guint32 *kept_weights = g_new (guint32, rows->n_rows);
  gsize n = 0;

  for (gsize row = 0; row < rows->n_rows; row++) {
    kept[n] = row;
    kept_weights[n] = weights[row];
    n += weights[row] > 0;
  }

  CsDataset *part = cs_dataset_new (rows->domain, n);
  for (int v = 0; v < rows->domain->n_variables; v++)
    for (gsize i = 0; i < n; i++)
      part->columns[v][i] = rows->columns[v][kept[i]];
  cs_dataset_take_weights (part, kept_weights);
  return part;
}

/* How many of `n` cases fall in a part with this `share`. Past a few, the normal approximation. */
static guint32
draw_binomial (guint32 n, double share, CsRandom *random)
{
  double normal = -6;
  guint32 drawn = 0;

  if (n <= 256) {
    while (n-- > 0)
      drawn += cs_random_uniform (random) < share;
    return drawn;
  }
  for (int i = 0; i < 12; i++)
    normal += cs_random_uniform (random);
  return (guint32) CLAMP (round (n * share + normal * sqrt (n * share * (1 - share))), 0, n);
}

/* Deals the cases at random to the part that the trees grow on and the part held out. Both get the
 * whole of a table too small to part. */
static void
deal (Grower *grower, const CsDataset *rows, double held_share, CsDataset **growing,
      CsDataset **held_out)
{
  double used = MIN (MAX_GROWING_ROWS / (double) rows->n_rows, 1);
  g_autofree guint32 *grown = g_new (guint32, rows->n_rows);
  g_autofree guint32 *held = g_new (guint32, rows->n_rows);
  gboolean any_grown = FALSE;
  gboolean any_held = FALSE;

  for (gsize row = 0; row < rows->n_rows; row++) {
    guint32 n = draw_binomial (rows->weights[row], used, &grower->random);

    held[row] = draw_binomial (n, held_share, &grower->random);
    grown[row] = n - held[row];
    any_grown |= grown[row] > 0;
    any_held |= held[row] > 0;
  }
  *growing = take_rows (rows, any_grown ? grown : rows->weights);
  *held_out = held_share > 0 ? take_rows (rows, any_held ? held : rows->weights) : NULL;
}

static void
set_rows (Grower *grower, const CsSparseRows *rows)
{
  grower->em.rows = rows;
  if (cs_settings_get_bool (grower->search->settings, "prune"))
    grower->em.parameter_cost = log (MAX ((double) rows->dataset->n_cases, 2)) / 2;
}

static CsMixture *
choose (Grower *grower, const CsDataset *rows)
{
  const CsSettings *settings = grower->search->settings;
  int n_trees = cs_settings_get_int (settings, "components");
  g_autoptr (CsDataset) growing = NULL;
  g_autoptr (CsDataset) held_out = NULL;

  deal (grower, rows, n_trees > 0 ? 0 : HELD_OUT_SHARE, &growing, &held_out);

  g_autoptr (CsSparseRows) sparse = cs_sparse_rows_new (growing, grower->search->job);
  if (!sparse)
    return NULL;
  set_rows (grower, sparse);
  return n_trees > 0 ? grow_to (grower, n_trees)
                     : grow_while_better (grower, held_out,
                                          cs_settings_get_int (settings, "max-components"));
}

/* Takes `chosen`, and returns it if the job is stopped. */
static CsMixture *
fit_to_all (Grower *grower, CsMixture *chosen, CsDataset *rows)
{
  CsJob *job = grower->search->job;

  cs_job_set_level (job, chosen->n_trees);
  cs_job_begin (job, _ ("Fitting the trees to all cases"), 0);

  g_autoptr (CsSparseRows) sparse = cs_sparse_rows_new (rows, job);
  g_autofree double *shares = g_new (double, rows->n_rows * chosen->n_trees);
  if (!sparse)
    return chosen;
  set_rows (grower, sparse);
  cs_mixture_explain (chosen, rows, NULL, shares, job);

  CsMixture *mixture =
      cs_job_stopped (job) ? NULL : cs_mixture_step (&grower->em, shares, chosen->n_trees);
  if (!mixture)
    return chosen;
  cs_mixture_free (chosen);
  note_pass (grower, CS_PASS_REFIT, mixture)->note =
      g_strdup (_ ("The number of trees is settled, and from here on EM fits them to all cases."));
  flush (grower);
  return converge (grower, mixture, FINAL_TOLERANCE, TRUE);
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
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_pass_free);
  Grower grower = {
    .search = search,
    .em = { .knowledge = search->knowledge, .job = job },
    .max_iterations = cs_settings_get_int (search->settings, "iterations"),
    .random = cs_random_init ((guint64) cs_settings_get_real (search->settings, "seed"), 0),
    .pending = pending,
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
  .help = N_ ("Further random splits to try for each new tree"),
  .initial = "5",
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
  .summary = N_ ("Parts the cases into groups, each with its own tree of links"),
  .version = 1,
  .options = (const CsOption *const[]){ &components, &max_components, &restarts, &prune,
                                        &cs_option_iterations, &cs_option_seed, NULL },
  .check = check,
  .learn = learn,
};
