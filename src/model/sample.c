/* Logic sampling (Henrion 1988), a block of rows and one variable at a time, so that every loop is
 * short, straight and in the cache. */
#include "model/sample.h"

#include "base/error.h"
#include "base/random.h"
#include "graph/dag.h"
#include "model/mixture.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLOCK 2048
#define DRAW_RANGE 0x1p31

typedef struct {
  const CsNetwork *network;
  const int *order;
  GPtrArray *thresholds; /* for each variable and row of its table, the running sums of the row */
  CsDataset *dataset;
  guint64 seed;
  CsJob *job;
} Sampler;

/* A draw picks the state whose number is how many thresholds it reaches. A state of probability 0
 * shares its threshold with a neighbour, and so is never picked. */
static guint32 *
list_thresholds (const CsFactor *factor, int n_states)
{
  guint32 *thresholds = g_new (guint32, factor->n_cells);

  for (gsize row = 0; row < factor->n_cells; row += n_states) {
    double total = 0;
    double sum = 0;

    for (int s = 0; s < n_states; s++)
      total += factor->values[row + s];
    for (int s = 0; s < n_states; s++) {
      sum += factor->values[row + s];
      thresholds[row + s] = (guint32) round (total > 0 ? sum / total * DRAW_RANGE : DRAW_RANGE);
    }
  }
  return thresholds;
}

static void
draw_variable (const Sampler *sampler, int v, gsize first, gsize n)
{
  const CsDomain *domain = sampler->network->domain;
  const CsFactor *factor = cs_network_factor (sampler->network, v);
  const guint32 *thresholds = sampler->thresholds->pdata[v];
  CsRandom random = cs_random_init (sampler->seed, first / BLOCK * domain->n_variables + v);
  guint8 states[BLOCK] = { 0 };
  guint32 draws[BLOCK];
  guint32 rows[BLOCK] = { 0 };

  for (gsize i = 0; i < n; i += 2) {
    guint64 bits = cs_random_next (&random);

    draws[i] = bits >> 33;
    draws[i + 1] = bits & G_MAXINT32;
  }
  for (int p = 0; p < factor->n_vars - 1; p++) {
    const guint8 *parent = sampler->dataset->columns[factor->vars[p]] + first;
    guint32 stride = cs_factor_stride (factor, domain, factor->vars[p]);

    for (gsize i = 0; i < n; i++)
      rows[i] += parent[i] * stride;
  }
  for (int s = 0; s < domain->variables[v].n_states - 1; s++, thresholds++)
    for (gsize i = 0; i < n; i++)
      states[i] += draws[i] >= thresholds[rows[i]];
  /* Fresh memory that is read before it is written would be mapped twice. */
  memcpy (sampler->dataset->columns[v] + first, states, n);
}

static void
draw_block (gsize block, int worker, gpointer data)
{
  const Sampler *sampler = data;
  gsize n = MIN (BLOCK, sampler->dataset->n_rows - block * BLOCK);

  for (int i = 0; i < sampler->network->domain->n_variables; i++)
    draw_variable (sampler, sampler->order[i], block * BLOCK, n);
  cs_job_advance (sampler->job, n);
}

static CsDataset *
select_visible (CsDataset *dataset)
{
  const CsDomain *domain = dataset->domain;
  g_autofree int *visible = g_new (int, domain->n_variables);
  int n = 0;

  for (int v = 0; v < domain->n_variables; v++)
    if (!domain->variables[v].hidden)
      visible[n++] = v;
  return n < domain->n_variables ? cs_dataset_select (dataset, visible, n)
                                 : cs_dataset_ref (dataset);
}

static CsDataset *
draw_cases (CsNetwork *network, gsize n_rows, guint64 seed, CsJob *job, GError **error)
{
  CsDomain *domain = network->domain;
  g_autoptr (CsNetwork) bayes = cs_network_to_bayes (network, error);
  if (!bayes)
    return NULL;

  g_autoptr (CsGraph) dag = cs_network_graph (bayes);
  g_autofree int *order = cs_graph_topological_order (dag);
  g_return_val_if_fail (order, NULL);

  g_autoptr (GPtrArray) thresholds = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (CsDataset) dataset = cs_dataset_new (domain, n_rows);
  for (int v = 0; v < domain->n_variables; v++)
    g_ptr_array_add (thresholds,
                     list_thresholds (cs_network_factor (bayes, v), domain->variables[v].n_states));

  cs_job_begin (job, _ ("Sampling"), n_rows);
  cs_job_parallel (job, (n_rows + BLOCK - 1) / BLOCK, draw_block,
                   &(Sampler){ bayes, order, thresholds, dataset, seed, job });
  return cs_job_check (job, error) ? g_steal_pointer (&dataset) : NULL;
}

/* Each row is taken from a sample of the component that its selector picks. */
static CsDataset *
sample_mixture (CsDomain *domain, const CsComponents *components, gsize n_rows, guint64 seed,
                CsJob *job, GError **error)
{
  g_autoptr (CsDataset) dataset = cs_dataset_new (domain, n_rows);
  guint8 *picks = dataset->columns[domain->n_variables - 1];
  CsRandom random = cs_random_init (seed, 0);

  for (gsize row = 0; row < n_rows; row++) {
    double mark = cs_random_uniform (&random);

    while (picks[row] + 1U < components->weights->len &&
           (mark -= g_array_index (components->weights, double, picks[row])) >= 0)
      picks[row]++;
  }
  for (guint k = 0; k < components->networks->len; k++) {
    g_autoptr (CsDataset) part =
        draw_cases (components->networks->pdata[k], n_rows, cs_mix64 (seed) + k + 1, job, error);

    if (!part)
      return NULL;
    for (int v = 0; v < part->domain->n_variables; v++)
      for (gsize row = 0; row < n_rows; row++)
        dataset->columns[v][row] |= picks[row] == k ? part->columns[v][row] : 0;
  }
  return g_steal_pointer (&dataset);
}

CsDataset *
cs_network_sample (CsNetwork *network, gsize n_rows, guint64 seed, CsJob *job, GError **error)
{
  CsDomain *domain = network->domain;
  double most_rows =
      MIN (CS_MAX_CASES, floor (CS_MAX_SAMPLE_VALUES / MAX (domain->n_variables, 1)));

  if (n_rows > most_rows) {
    cs_fail (error, CS_ERROR_LIMIT, _ ("A sample of this network may have at most %.0f rows"),
             most_rows);
    return NULL;
  }

  g_autoptr (CsComponents) components = cs_network_unmix (network);
  g_autoptr (CsDataset) dataset =
      components ? sample_mixture (domain, components, n_rows, seed, job, error)
                 : draw_cases (network, n_rows, seed, job, error);
  return dataset ? select_visible (dataset) : NULL;
}

typedef struct {
  gsize cell;
  double remainder;
} Share;

static int
by_remainder (gconstpointer a, gconstpointer b)
{
  const Share *x = a;
  const Share *y = b;

  return (x->remainder < y->remainder) - (x->remainder > y->remainder);
}

/* Whole numbers in the proportions of `joint` that sum to `n_cases`, by largest remainders. */
static guint32 *
apportion (const double *joint, gsize n_cells, guint32 n_cases)
{
  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (Share));
  guint32 *counts = g_new0 (guint32, n_cells);
  guint32 left = n_cases;
  double total = 0;

  for (gsize cell = 0; cell < n_cells; cell++)
    total += joint[cell];
  for (gsize cell = 0; cell < n_cells; cell++)
    if (joint[cell] > 0) {
      double exact = joint[cell] / total * n_cases;

      counts[cell] = MIN ((guint32) exact, left);
      left -= counts[cell];
      g_array_append_vals (shares, &(Share){ cell, exact - counts[cell] }, 1);
    }
  g_array_sort (shares, by_remainder);
  for (guint i = 0; i < left && i < shares->len; i++)
    counts[g_array_index (shares, Share, i).cell]++;
  return counts;
}

CsDataset *
cs_dataset_from_joint (CsDomain *domain, const double *joint, guint32 n_cases)
{
  gsize n_cells = 1;
  gsize n_rows = 0;

  for (int v = 0; v < domain->n_variables; v++)
    n_cells *= domain->variables[v].n_states;

  guint32 *counts = apportion (joint, n_cells, n_cases);
  for (gsize cell = 0; cell < n_cells; cell++)
    n_rows += counts[cell] > 0;

  CsDataset *dataset = cs_dataset_new (domain, n_rows);
  for (gsize cell = 0, row = 0; cell < n_cells; cell++) {
    gsize rest = cell;

    if (counts[cell] == 0)
      continue;
    for (int v = domain->n_variables - 1; v >= 0; v--) {
      dataset->columns[v][row] = rest % domain->variables[v].n_states;
      rest /= domain->variables[v].n_states;
    }
    counts[row++] = counts[cell];
  }
  cs_dataset_take_weights (dataset, counts);
  return dataset;
}
