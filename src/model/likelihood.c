#include "model/likelihood.h"

#include "model/compare.h"
#include "model/mixture.h"

#include <math.h>

#define BLOCK 2048
#define IMPOSSIBLE (-2)
/* Listing a few completions of a row needs no junction tree, so it works at any width. */
#define MAX_COMPLETIONS 64

typedef struct {
  CsNetwork *network;
  int *row;  /* a state or CS_UNOBSERVED for each variable */
  int *open; /* the unobserved variables */
  int n_open;
  CsJunctionTree *tree; /* made when it is first needed */
  CsInference *inference;
} Scorer;

static void
scorer_clear (Scorer *scorer)
{
  g_clear_pointer (&scorer->inference, cs_inference_free);
  g_clear_pointer (&scorer->tree, cs_junction_tree_free);
  g_clear_pointer (&scorer->network, cs_network_unref);
  g_free (scorer->row);
  g_free (scorer->open);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scorer, scorer_clear)

static double
log_product (const CsNetwork *network, const int *row)
{
  double logarithm = 0;
  double product = 1;

  for (guint f = 0; f < network->factors->len; f++) {
    const CsFactor *factor = cs_network_factor (network, f);
    gsize cell = 0;

    for (int i = 0; i < factor->n_vars; i++)
      cell = cell * network->domain->variables[factor->vars[i]].n_states + row[factor->vars[i]];
    product *= factor->values[cell];
    if (product < 1e-100) {
      logarithm += log (product);
      product = 1;
    }
  }
  return logarithm + log (product);
}

static double
add_logs (double sum, double term)
{
  return isfinite (term) ? fmax (sum, term) + log1p (exp (-fabs (sum - term))) : sum;
}

static double
sum_completions (Scorer *scorer, int n_filled)
{
  if (n_filled == scorer->n_open)
    return log_product (scorer->network, scorer->row);

  int v = scorer->open[n_filled];
  double sum = -INFINITY;
  for (int s = 0; s < scorer->network->domain->variables[v].n_states; s++) {
    scorer->row[v] = s;

    double term = sum_completions (scorer, n_filled + 1);
    sum = add_logs (sum, term);
  }
  return sum;
}

static gboolean
score_row (Scorer *scorer, double *result, GError **error)
{
  const CsDomain *domain = scorer->network->domain;

  *result = -INFINITY;
  scorer->n_open = 0;
  for (int v = 0; v < domain->n_variables; v++)
    if (scorer->row[v] == IMPOSSIBLE)
      return TRUE;
    else if (scorer->row[v] == CS_UNOBSERVED)
      scorer->open[scorer->n_open++] = v;

  if (cs_domain_cells (domain, scorer->open, scorer->n_open) <= MAX_COMPLETIONS) {
    *result = sum_completions (scorer, 0);
    return TRUE;
  }
  if (!scorer->tree) {
    scorer->tree = cs_junction_tree_new (scorer->network, error);
    if (!scorer->tree)
      return FALSE;
    scorer->inference = cs_inference_new (scorer->tree);
  }
  *result = cs_inference_run (scorer->inference, scorer->row);
  return TRUE;
}

/* What each state of the column stands for in the network. */
static int *
translate_states (const CsVariable *column, const CsVariable *variable)
{
  int *states = cs_variable_match (column, variable);

  for (int s = 0; s < column->n_states; s++)
    if (states[s] < 0)
      states[s] = s == column->missing ? CS_UNOBSERVED : IMPOSSIBLE;
  return states;
}

/* How the network's variables are read from the dataset. */
typedef struct {
  const CsDataset *dataset;
  const int *columns; /* for each variable, or -1 */
  GPtrArray *states;  /* likewise, from translate_states() */
} Reading;

static int
read_state (const Reading *reading, int v, gsize row)
{
  int column = reading->columns[v];

  return column < 0
             ? CS_UNOBSERVED
             : ((const int *) reading->states->pdata[v])[reading->dataset->columns[column][row]];
}

/* Whether every row is sure to give every variable a state. */
static gboolean
is_complete (const Reading *reading)
{
  for (guint v = 0; v < reading->states->len; v++) {
    const int *states = reading->states->pdata[v];

    if (!states)
      return FALSE;
    for (int s = 0; s < reading->dataset->domain->variables[reading->columns[v]].n_states; s++)
      if (states[s] < 0)
        return FALSE;
  }
  return TRUE;
}

/* Adds ln `factor` to the score of each complete row, a block of rows and one column at a time. */
static void
add_factor (const Reading *reading, const CsFactor *factor, const CsDomain *domain, double *scores)
{
  const CsDataset *dataset = reading->dataset;
  g_autofree double *logs =
      factor->n_cells <= dataset->n_rows ? g_new (double, factor->n_cells) : NULL;

  for (gsize cell = 0; logs && cell < factor->n_cells; cell++)
    logs[cell] = log (factor->values[cell]);
  for (gsize first = 0; first < dataset->n_rows; first += BLOCK) {
    gsize n = MIN (BLOCK, dataset->n_rows - first);
    guint32 cells[BLOCK] = { 0 };

    for (int i = 0; i < factor->n_vars; i++) {
      int v = factor->vars[i];
      const guint8 *column = dataset->columns[reading->columns[v]] + first;
      const int *states = reading->states->pdata[v];
      guint32 n_states = domain->variables[v].n_states;

      for (gsize row = 0; row < n; row++)
        cells[row] = cells[row] * n_states + states[column[row]];
    }
    for (gsize row = 0; row < n; row++)
      scores[first + row] += logs ? logs[cells[row]] : log (factor->values[cells[row]]);
  }
}

static gboolean
score_by_factors (const CsNetwork *network, const Reading *reading, double *scores, CsJob *job,
                  GError **error)
{
  for (guint f = 0; f < network->factors->len && !cs_job_stopped (job); f++)
    add_factor (reading, cs_network_factor (network, f), network->domain, scores);
  return cs_job_check (job, error);
}

static gboolean
score_by_rows (CsNetwork *network, const Reading *reading, double *scores, CsJob *job,
               GError **error)
{
  int n = network->domain->n_variables;
  g_auto (Scorer) scorer = { cs_network_ref (network), g_new0 (int, n), g_new (int, n) };

  for (gsize row = 0; row < reading->dataset->n_rows; row++) {
    if (cs_dataset_weight (reading->dataset, row) == 0)
      continue;
    for (int v = 0; v < n; v++)
      scorer.row[v] = read_state (reading, v, row);
    if (!cs_job_check (job, error) || !score_row (&scorer, &scores[row], error))
      return FALSE;
  }
  return TRUE;
}

static double *
score_whole (CsNetwork *network, const CsDataset *dataset, CsJob *job, GError **error)
{
  g_autoptr (CsNetwork) normalised = cs_network_normalise (network, error);

  if (!normalised)
    return NULL;

  g_autofree int *columns = cs_domain_match (network->domain, dataset->domain);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  for (int v = 0; v < network->domain->n_variables; v++)
    g_ptr_array_add (states, columns[v] < 0
                                 ? NULL
                                 : translate_states (&dataset->domain->variables[columns[v]],
                                                     &network->domain->variables[v]));

  const Reading reading = { dataset, columns, states };
  g_autofree double *scores = g_new0 (double, dataset->n_rows + 1);
  gboolean done = is_complete (&reading)
                      ? score_by_factors (normalised, &reading, scores, job, error)
                      : score_by_rows (normalised, &reading, scores, job, error);
  return done ? g_steal_pointer (&scores) : NULL;
}

double *
cs_network_log_likelihoods (CsNetwork *network, const CsDataset *dataset, CsJob *job,
                            GError **error)
{
  g_autoptr (CsComponents) components = cs_network_unmix (network);
  const CsVariable *selector =
      components ? &network->domain->variables[network->domain->n_variables - 1] : NULL;

  if (!selector || (!selector->hidden && cs_domain_find (dataset->domain, selector->name) >= 0))
    return score_whole (network, dataset, job, error);

  g_autofree double *sums = g_new (double, dataset->n_rows + 1);
  for (guint k = 0; k < components->networks->len; k++) {
    g_autofree double *scores = score_whole (components->networks->pdata[k], dataset, job, error);
    double log_weight = log (g_array_index (components->weights, double, k));

    if (!scores)
      return NULL;
    for (gsize row = 0; row < dataset->n_rows; row++)
      sums[row] = add_logs (k > 0 ? sums[row] : -INFINITY, log_weight + scores[row]);
  }
  return g_steal_pointer (&sums);
}

/* West 1979. An infinite value makes the mean infinite for good. */
void
cs_mean_add (CsMean *mean, double value, double weight)
{
  double step = value - mean->mean;

  mean->weight += weight;
  if (weight == 0 || isinf (mean->mean))
    return;
  mean->mean += step * weight / mean->weight;
  mean->squares += step * weight * (value - mean->mean);
}

double
cs_mean_error (const CsMean *mean)
{
  return sqrt (mean->squares / (mean->weight - 1) / mean->weight);
}
