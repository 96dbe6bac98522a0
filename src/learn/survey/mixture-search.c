#include "learn/survey/mixture-search.h"

#include <math.h>

/* Gains in nats for each case: a climb ends below the first, and a shake succeeds above the second.
 */
#define TOLERANCE 2e-4
#define NEW_PEAK 2e-3
#define SPLIT_TRIALS 2
#define TRIAL_STEPS 4
#define NOISY_STEPS 12
#define NOISE 0.5
#define CROSSED_SHARE 0.3
/* A table whose step costs less than this many additions for each tree gets more patience, but less
 * of it past a few trees. */
#define SMALL_STEP 6e5
#define LARGE_STEP 5e6 /* and one past this gets half */
#define MAX_EFFORT 24
#define FEW_TREES 3

static const CsDataset *
dataset_of (const CsMixtureSearch *search)
{
  return search->em.rows->dataset;
}

static double
gain_per_case (const CsMixtureSearch *search, const CsMixture *from, const CsMixture *to)
{
  return (cs_score_value (to->score) - cs_score_value (from->score)) /
         (double) dataset_of (search)->n_cases;
}

/* Takes `mixture` (nullable), and returns it after at most `n_steps` more. */
static CsMixture *
climb (const CsMixtureSearch *search, CsMixture *mixture, int n_steps)
{
  for (int step = 0; mixture && mixture->n_trees > 1 && step < n_steps; step++) {
    g_autoptr (CsMixture) before = mixture;

    mixture = cs_mixture_step (&search->em, before->shares, before->n_trees);
    if (mixture && gain_per_case (search, before, mixture) < TOLERANCE)
      break;
  }
  return mixture;
}

/* Takes `trial`. Either may be NULL. */
static void
keep_better (CsMixture **best, CsMixture *trial)
{
  CsMixture *worse = trial;

  if (trial && (!*best || cs_score_value (trial->score) > cs_score_value ((*best)->score))) {
    worse = *best;
    *best = trial;
  }
  g_clear_pointer (&worse, cs_mixture_free);
}

/* Shares for one more tree, which takes a part of a random tree's: random cases, or else those in
 * which a random variable has a value that the tree finds unusual. Caller frees. */
static double *
split (const CsMixture *mixture, const CsDataset *dataset, gboolean by_surprise, CsRandom *random)
{
  int n = mixture->n_trees;
  double *shares = g_new (double, dataset->n_rows *(n + 1));
  int var = (int) cs_random_below (random, dataset->domain->n_variables);
  int n_states = dataset->domain->variables[var].n_states;
  double mark = cs_random_uniform (random);
  int tree = 0;

  while (tree < n - 1 && (mark -= mixture->weights[tree]) >= 0)
    tree++;

  const CsFactor *table = cs_network_factor (mixture->trees[tree], var);
  for (gsize row = 0; row < dataset->n_rows; row++) {
    double *into = memcpy (shares + row * (n + 1), mixture->shares + row * n, n * sizeof *shares);
    int given = table->n_vars > 1 ? dataset->columns[table->vars[0]][row] : 0;
    gboolean moves =
        by_surprise ? table->values[given * n_states + dataset->columns[var][row]] * n_states < 1
                    : cs_random_below (random, 2) == 0;

    into[n] = into[tree] * ((moves ? 0.8 : 0) + 0.2 * cs_random_uniform (random));
    into[tree] -= into[n];
  }
  return shares;
}

static CsMixture *
add_tree (CsMixtureSearch *search, const CsMixture *mixture)
{
  CsMixture *best = NULL;

  for (int trial = 0; trial < SPLIT_TRIALS; trial++) {
    g_autofree double *shares = split (mixture, dataset_of (search), trial % 2, &search->random);

    keep_better (&best, climb (search, cs_mixture_step (&search->em, shares, mixture->n_trees + 1),
                               TRIAL_STEPS));
  }
  return climb (search, best, search->max_steps);
}

static CsMixture *
drop_tree (const CsMixtureSearch *search, const CsMixture *mixture)
{
  CsMixture *best = NULL;

  for (int dropped = 0; dropped < mixture->n_trees; dropped++) {
    CsMixture rest = *mixture;

    rest.n_trees--;
    rest.trees[dropped] = rest.trees[rest.n_trees];
    rest.weights[dropped] = rest.weights[rest.n_trees];
    keep_better (&best, climb (search, cs_mixture_step_from (&search->em, &rest), TRIAL_STEPS / 2));
  }
  return climb (search, best, search->max_steps);
}

/* Two random trees trade the tables of some variables. */
static CsMixture *
cross (CsMixtureSearch *search, const CsMixture *mixture)
{
  CsDomain *domain = dataset_of (search)->domain;
  int n = mixture->n_trees;
  int a = (int) cs_random_below (&search->random, n);
  int b = (a + 1 + (int) cs_random_below (&search->random, n - 1)) % n;
  g_autoptr (CsNetwork) one = cs_network_new (CS_NETWORK_MARKOV, NULL, domain);
  g_autoptr (CsNetwork) other = cs_network_new (CS_NETWORK_MARKOV, NULL, domain);
  CsMixture crossed = *mixture;

  for (int v = 0; v < domain->n_variables; v++) {
    gboolean traded = cs_random_uniform (&search->random) < CROSSED_SHARE;

    g_ptr_array_add (one->factors,
                     cs_factor_copy (cs_network_factor (mixture->trees[traded ? b : a], v)));
    g_ptr_array_add (other->factors,
                     cs_factor_copy (cs_network_factor (mixture->trees[traded ? a : b], v)));
  }
  crossed.trees[a] = one;
  crossed.trees[b] = other;
  return cs_mixture_step_from (&search->em, &crossed);
}

/* Takes `mixture` (nullable) through steps whose noise dies away, and then climbs. */
static CsMixture *
anneal (CsMixtureSearch *search, CsMixture *mixture)
{
  CsMixtureEm em = search->em;

  for (int left = NOISY_STEPS; mixture && left > 0; left--) {
    g_autoptr (CsMixture) before = mixture;

    em.noise = NOISE * left / NOISY_STEPS;
    em.seed = cs_random_next (&search->random);
    mixture = cs_mixture_step (&em, before->shares, before->n_trees);
  }
  return climb (search, mixture, search->max_steps);
}

static CsMixture *
shake (CsMixtureSearch *search, const CsMixture *mixture, int round)
{
  if (round % 2 == 0 || mixture->n_trees == CS_MAX_TREES)
    return anneal (search, cross (search, mixture));

  g_autoptr (CsMixture) larger = add_tree (search, mixture);
  return larger ? drop_tree (search, larger) : NULL;
}

/* Few variables overlap the trees most, and so need the most shakes; they also cost the least. */
static int
choose_patience (const CsMixtureSearch *search, int n_trees)
{
  double cost = cs_sparse_rows_cost (search->em.rows);
  double effort =
      MIN (SMALL_STEP / cost, MAX_EFFORT) * MIN (pow ((double) FEW_TREES / n_trees, 2), 1);

  return cost > LARGE_STEP ? (search->patience + 1) / 2
                           : (int) (search->patience * MAX (effort, 1));
}

/* Takes `best` (nullable). */
static CsMixture *
polish (CsMixtureSearch *search, CsMixture *best)
{
  CsJob *job = search->em.job;
  int patience = best && best->n_trees > 1 ? choose_patience (search, best->n_trees) : 0;

  for (int round = 0, n_idle = 0; n_idle < patience && !cs_job_stopped (job); round++) {
    CsMixture *trial = shake (search, best, round);

    n_idle = trial && gain_per_case (search, best, trial) > NEW_PEAK ? 0 : n_idle + 1;
    keep_better (&best, trial);
  }
  if (cs_job_stopped (job))
    g_clear_pointer (&best, cs_mixture_free);
  return best;
}

CsMixture *
cs_mixture_grow (CsMixtureSearch *search, const CsMixture *mixture)
{
  return polish (search, add_tree (search, mixture));
}

CsMixture *
cs_mixture_shrink (CsMixtureSearch *search, const CsMixture *mixture)
{
  return polish (search, drop_tree (search, mixture));
}
