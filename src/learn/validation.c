#include "learn/validation.h"

#include "base/binomial.h"
#include "base/error.h"
#include "base/random.h"
#include "learn/run-network.h"
#include "model/fit.h"
#include "model/likelihood.h"

#include <glib/gi18n.h>
#include <math.h>

/* A row of a count table with more cases than this is split by one binomial draw. */
#define MANY_CASES 1000

typedef struct {
  const CsSettings *settings;
  CsDataset *dataset;
  const CsKnowledge *knowledge;
  CsJob *job;
  CsMean all;
  CsMean independent;
  CsMean gain;
  CsValidation *result;
} Validator;

/* Moves `wanted` of the `n_left` cases in `left` to `held`, every choice being equally likely
 * (selection sampling; Fan, Muller and Rezucha 1962). */
static void
draw_fold (guint32 *left, gsize n_rows, guint64 n_left, guint64 wanted, CsRandom *random,
           guint32 *held, const CsJob *job)
{
  for (gsize row = 0; row < n_rows; row++) {
    held[row] = 0;
    if (left[row] > MANY_CASES) {
      guint64 drawn = cs_random_binomial (random, left[row], (double) wanted / (double) n_left);

      n_left -= left[row];
      held[row] = CLAMP (drawn, wanted - MIN (wanted, n_left), wanted);
      wanted -= held[row];
    }
    for (guint32 i = 0; left[row] <= MANY_CASES && i < left[row] && !cs_job_stopped (job); i++)
      if (cs_random_below (random, n_left--) < wanted) {
        held[row]++;
        wanted--;
      }
    left[row] -= held[row];
  }
}

/* ln P of each row under the graph with no links. It scores the same values as `learned` does: a
 * missing one only if that has a state for it. */
static double *
score_independent (Validator *validator, const CsCounter *training, const CsDataset *dataset,
                   const CsDomain *learned)
{
  double *scores = g_new0 (double, dataset->n_rows);

  for (int v = 0; v < dataset->domain->n_variables; v++) {
    const CsVariable *column = &dataset->domain->variables[v];
    const CsVariable *variable = &learned->variables[cs_domain_find (learned, column->name)];
    int skipped = column->missing >= 0 &&
                          cs_variable_find_state (variable, column->states[column->missing]) < 0
                      ? column->missing
                      : -1;
    double prior = CS_DEFAULT_PRIOR / MAX (column->n_states - (skipped >= 0), 1);
    guint32 counts[CS_MAX_STATES];
    double logs[CS_MAX_STATES];
    double total = CS_DEFAULT_PRIOR;

    cs_counter_table (training, &v, 1, counts);
    for (int s = 0; s < column->n_states; s++)
      total += s == skipped ? 0 : counts[s];
    for (int s = 0; s < column->n_states; s++)
      logs[s] = s == skipped ? 0 : log ((counts[s] + prior) / total);
    for (gsize row = 0; row < dataset->n_rows; row++)
      scores[row] += logs[dataset->columns[v][row]];
    validator->result->skipped |= skipped >= 0;
  }
  return scores;
}

static void
record_fold (Validator *validator, const CsDataset *test, const double *scores,
             const double *baseline)
{
  CsValidation *result = validator->result;
  CsMean fold = { 0 };
  CsMean gain = { 0 };

  for (gsize row = 0; row < test->n_rows; row++) {
    double weight = cs_dataset_weight (test, row);

    cs_mean_add (&fold, scores[row], weight);
    cs_mean_add (&gain, scores[row] - baseline[row], weight);
    cs_mean_add (&validator->all, scores[row], weight);
    cs_mean_add (&validator->independent, baseline[row], weight);
    cs_mean_add (&validator->gain, scores[row] - baseline[row], weight);
  }
  result->folds[result->n_folds] = fold.mean;
  result->gains[result->n_folds++] = gain.mean;
}

static gboolean
validate_fold (Validator *validator, const guint32 *held, GError **error)
{
  CsDataset *dataset = validator->dataset;
  g_autofree guint32 *kept = g_new (guint32, dataset->n_rows);

  for (gsize row = 0; row < dataset->n_rows; row++)
    kept[row] = cs_dataset_weight (dataset, row) - held[row];

  g_autoptr (CsJob) job = cs_job_new_child (validator->job, cs_job_get_threads (validator->job));
  g_autoptr (CsDataset) training = cs_dataset_resample (dataset, kept);
  g_autoptr (CsRun) run =
      cs_learn (validator->settings, training, validator->knowledge, job, error);
  if (!run || !cs_job_check (job, error))
    return FALSE;

  g_autoptr (CsDataset) test = cs_dataset_resample (dataset, held);
  g_autoptr (CsCounter) counter = cs_counter_new (training, job);
  g_autoptr (CsNetwork) learned =
      cs_run_network_at (run, cs_run_n_passes (run), counter, job, error);
  g_autofree double *scores =
      learned ? cs_network_log_likelihoods (learned, test, job, error) : NULL;
  if (!scores)
    return FALSE;

  g_autofree double *baseline = score_independent (validator, counter, test, learned->domain);
  record_fold (validator, test, scores, baseline);
  return TRUE;
}

gboolean
cs_validate (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
             int n_folds, guint64 seed, CsJob *job, CsValidation *result, GError **error)
{
  if (n_folds < 2 || n_folds > CS_MAX_FOLDS)
    return cs_fail (error, CS_ERROR_USAGE, _ ("Cross-validation takes from 2 to %d folds"),
                    CS_MAX_FOLDS);
  if (dataset->n_cases < (guint64) n_folds)
    return cs_fail (error, CS_ERROR_INPUT, _ ("There are too few cases to make %d folds"), n_folds);

  Validator validator = { settings, dataset, knowledge, job, .result = result };
  CsRandom random = cs_random_init (seed, 0);
  g_autofree guint32 *left = g_new (guint32, dataset->n_rows);
  g_autofree guint32 *held = g_new (guint32, dataset->n_rows);
  guint64 n_left = dataset->n_cases;

  for (gsize row = 0; row < dataset->n_rows; row++)
    left[row] = cs_dataset_weight (dataset, row);
  *result = (CsValidation){ 0 };
  cs_job_begin (job, _ ("Cross-validating"), n_folds);
  for (int f = 0; f < n_folds; f++) {
    guint64 size = n_left / (n_folds - f);

    draw_fold (left, dataset->n_rows, n_left, size, &random, held, job);
    n_left -= size;
    if (!validate_fold (&validator, held, error))
      return FALSE;
    cs_job_advance (job, 1);
  }

  result->mean = validator.all.mean;
  result->error = cs_mean_error (&validator.all);
  result->independent = validator.independent.mean;
  result->gain_error = cs_mean_error (&validator.gain);
  return TRUE;
}

char *
cs_validation_describe (const CsValidation *validation)
{
  if (isinf (validation->mean))
    return g_strdup ("−∞");
  return g_strdup_printf ("−%.4f ± %.4f", fabs (validation->mean), validation->error);
}

char *
cs_validation_verdict (const CsValidation *validation)
{
  double gain = validation->mean - validation->independent;

  if (isinf (gain))
    return g_strdup (_ ("It rules out a case that was held out."));
  if (fabs (gain) <= 2 * validation->gain_error + CS_NO_INFORMATION)
    return g_strdup (_ ("It predicts new cases about as well as a graph with no links."));
  return g_strdup_printf (
      gain > 0
          ? _ ("It predicts new cases better than a graph with no links, by %.4f ± %.4f nats a case.")
          : _ ("It predicts new cases worse than a graph with no links, by %.4f ± %.4f nats a case, so it fits noise."),
      fabs (gain), validation->gain_error);
}

const CsValidation *
cs_validations_best (const CsValidation *const *validations, int n)
{
  const CsValidation *best = n > 1 ? validations[0] : NULL;
  gboolean tied = FALSE;

  for (int i = 1; i < n; i++) {
    double lead = validations[i]->mean - best->mean;

    if (validations[i]->skipped != best->skipped)
      return NULL;
    if (lead > CS_NO_INFORMATION)
      best = validations[i];
    if (lead >= -CS_NO_INFORMATION)
      tied = lead <= CS_NO_INFORMATION;
  }
  return tied ? NULL : best;
}
