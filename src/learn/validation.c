#include "learn/validation.h"

#include "base/error.h"
#include "base/random.h"
#include "learn/run-network.h"
#include "model/fit.h"
#include "model/likelihood.h"

#include <glib/gi18n.h>

typedef struct {
  const CsSettings *settings;
  CsDataset *dataset;
  const CsKnowledge *knowledge;
  CsJob *job;
  CsMean all;
  CsMean independent;
} Validator;

/* Moves `wanted` of the `n_left` cases in `left` to `held`, every choice being equally likely
 * (selection sampling; Fan, Muller and Rezucha 1962). */
static void
draw_fold (guint32 *left, gsize n_rows, guint64 n_left, guint64 wanted, CsRandom *random,
           guint32 *held, const CsJob *job)
{
  for (gsize row = 0; row < n_rows; row++) {
    held[row] = 0;
    for (guint32 i = 0; i < left[row] && !cs_job_stopped (job); i++)
      if (cs_random_below (random, n_left--) < wanted) {
        held[row]++;
        wanted--;
      }
    left[row] -= held[row];
  }
}

/* Adds the log-likelihood of each case of `test` to `total`, and to `part` if there is one. */
static gboolean
score (CsNetwork *network, const CsDataset *test, CsMean *total, CsMean *part, CsJob *job,
       GError **error)
{
  g_autofree double *values = network ? cs_network_log_likelihoods (network, test, job, error) : NULL;

  for (gsize row = 0; values && row < test->n_rows; row++) {
    cs_mean_add (total, values[row], cs_dataset_weight (test, row));
    if (part)
      cs_mean_add (part, values[row], cs_dataset_weight (test, row));
  }
  return values != NULL;
}

static gboolean
validate_fold (Validator *validator, const guint32 *held, CsMean *fold, GError **error)
{
  CsDataset *dataset = validator->dataset;
  g_autofree guint32 *kept = g_new (guint32, dataset->n_rows);

  for (gsize row = 0; row < dataset->n_rows; row++)
    kept[row] = cs_dataset_weight (dataset, row) - held[row];

  g_autoptr (CsJob) job = cs_job_new_child (validator->job, cs_job_get_threads (validator->job));
  g_autoptr (CsDataset) training = cs_dataset_resample (dataset, kept);
  g_autoptr (CsRun) run = cs_learn (validator->settings, training, validator->knowledge, job, error);
  if (!run || !cs_job_check (job, error))
    return FALSE;

  g_autoptr (CsDataset) test = cs_dataset_resample (dataset, held);
  g_autoptr (CsCounter) counter = cs_counter_new (training, job);
  g_autoptr (CsNetwork) learned = cs_run_network_at (run, cs_run_n_passes (run), counter, job, error);
  if (!score (learned, test, &validator->all, fold, job, error))
    return FALSE;

  g_autoptr (CsGraph) empty = cs_graph_new (dataset->domain->n_variables);
  g_autoptr (CsNetwork) independent = cs_network_fit (counter, empty, CS_DEFAULT_PRIOR, error);
  return score (independent, test, &validator->independent, NULL, job, error);
}

gboolean
cs_validate (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
             int n_folds, guint64 seed, CsJob *job, CsValidation *result, GError **error)
{
  if (n_folds < 2 || n_folds > CS_MAX_FOLDS)
    return cs_fail (error, CS_ERROR_USAGE, _("Cross-validation takes from 2 to %d folds"),
                    CS_MAX_FOLDS);
  if (dataset->n_cases < (guint64) n_folds)
    return cs_fail (error, CS_ERROR_INPUT, _("There are too few cases to make %d folds"), n_folds);

  Validator validator = { settings, dataset, knowledge, job };
  CsRandom random = cs_random_init (seed, 0);
  g_autofree guint32 *left = g_new (guint32, dataset->n_rows);
  g_autofree guint32 *held = g_new (guint32, dataset->n_rows);
  guint64 n_left = dataset->n_cases;

  for (gsize row = 0; row < dataset->n_rows; row++)
    left[row] = cs_dataset_weight (dataset, row);
  cs_job_begin (job, _("Cross-validating"), n_folds);
  for (int f = 0; f < n_folds; f++) {
    guint64 size = n_left / (n_folds - f);
    CsMean fold = { 0 };

    draw_fold (left, dataset->n_rows, n_left, size, &random, held, job);
    n_left -= size;
    if (!validate_fold (&validator, held, &fold, error))
      return FALSE;
    result->folds[f] = fold.mean;
    cs_job_advance (job, 1);
  }

  result->n_folds = n_folds;
  result->mean = validator.all.mean;
  result->error = cs_mean_error (&validator.all);
  result->independent = validator.independent.mean;
  return TRUE;
}
