#include "model/likelihood.h"

#include "model/compare.h"
#include "model/infer.h"

#include <math.h>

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
sum_completions (Scorer *scorer, int n_filled)
{
  if (n_filled == scorer->n_open)
    return log_product (scorer->network, scorer->row);

  int v = scorer->open[n_filled];
  double sum = -INFINITY;
  for (int s = 0; s < scorer->network->domain->variables[v].n_states; s++) {
    scorer->row[v] = s;

    double term = sum_completions (scorer, n_filled + 1);
    if (isfinite (term))
      sum = fmax (sum, term) + log1p (exp (-fabs (sum - term)));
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

double *
cs_network_log_likelihoods (CsNetwork *network, const CsDataset *dataset, CsJob *job,
                            GError **error)
{
  int n = network->domain->n_variables;
  g_auto (Scorer) scorer = { cs_network_normalise (network, error), g_new0 (int, n),
                             g_new (int, n) };

  if (!scorer.network)
    return NULL;

  g_autofree int *columns = cs_domain_match (network->domain, dataset->domain);
  g_autofree double *results = g_new (double, dataset->n_rows + 1);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  for (int v = 0; v < n; v++)
    g_ptr_array_add (states, columns[v] < 0
                                 ? NULL
                                 : translate_states (&dataset->domain->variables[columns[v]],
                                                     &network->domain->variables[v]));

  for (gsize row = 0; row < dataset->n_rows; row++) {
    for (int v = 0; v < n; v++)
      scorer.row[v] = columns[v] < 0
                          ? CS_UNOBSERVED
                          : ((const int *) states->pdata[v])[dataset->columns[columns[v]][row]];
    if (!cs_job_check (job, error) || !score_row (&scorer, &results[row], error))
      return NULL;
  }
  return g_steal_pointer (&results);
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
