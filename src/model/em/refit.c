#include "model/em/refit.h"

#include "model/em/em.h"
#include "model/em/mixed.h"
#include "model/em/solver.h"

#include <glib/gi18n.h>

#define MAX_STEPS 200
/* EM takes no table with a zero. */
#define LEAST_PROBABILITY 1e-20

/* It holds either an estimate or the components of a mixture. */
typedef struct {
  CsCounter *counter;
  CsCases *cases;
  CsEstimate *estimate;
  CsComponents *components;
} Fit;

static void
fit_clear (Fit *fit)
{
  g_clear_pointer (&fit->components, cs_components_free);
  g_clear_pointer (&fit->estimate, cs_estimate_free);
  g_clear_pointer (&fit->cases, cs_cases_free);
  g_clear_pointer (&fit->counter, cs_counter_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fit, fit_clear)

static gboolean
has_missing_state (const CsDomain *domain)
{
  for (int v = 0; v < domain->n_variables; v++)
    if (domain->variables[v].missing > 0)
      return TRUE;
  return FALSE;
}

/* The same tables over `domain`, given that no value is missing. */
static CsNetwork *
strip_missing (const CsNetwork *network, CsDomain *domain)
{
  CsNetwork *bare = cs_network_new (CS_NETWORK_BAYES, NULL, domain);

  for (int v = 0; v < domain->n_variables; v++) {
    const CsFactor *whole = cs_network_factor (network, v);
    CsFactor *factor = cs_factor_new (domain, whole->vars, whole->n_vars, NULL);
    g_autofree guint32 *offsets = g_new0 (guint32, factor->n_cells);
    gsize n = 1;

    for (int i = whole->n_vars - 1; i >= 0; i--)
      n = cs_offsets_extend (offsets, n, domain->variables[whole->vars[i]].n_states,
                             cs_factor_stride (whole, network->domain, whole->vars[i]));
    for (gsize cell = 0; cell < n; cell++)
      factor->values[cell] = MAX (whole->values[offsets[cell]], LEAST_PROBABILITY);
    cs_factor_normalise (factor, domain->variables[v].n_states);
    g_ptr_array_add (bare->factors, factor);
  }
  return bare;
}

static gboolean
fit_components (Fit *fit, int max_steps, CsJob *job, GError **error)
{
  GPtrArray *networks = fit->components->networks;
  g_autoptr (CsDomain) domain =
      cs_domain_without_missing (((const CsNetwork *) networks->pdata[0])->domain);

  for (guint k = 0; k < networks->len; k++) {
    g_autoptr (CsNetwork) whole = networks->pdata[k];

    networks->pdata[k] = strip_missing (whole, domain);
  }
  return cs_components_em (fit->components, fit->cases, max_steps, job, error);
}

static gboolean
fit_network (Fit *fit, const CsNetwork *network, CsDataset *dataset, CsJob *job, GError **error)
{
  int max_steps = has_missing_state (network->domain) ? MAX_STEPS : 0;

  if (!cs_cases_check (dataset, error))
    return FALSE;
  cs_job_begin (job, _ ("Fitting tables by EM"), 0);
  fit->counter = cs_counter_new (dataset, job);
  fit->cases = cs_cases_new (fit->counter, network->domain, job);
  if (!cs_job_check (job, error))
    return FALSE;

  fit->components = cs_network_unmix (network);
  if (fit->components)
    return fit_components (fit, max_steps, job, error);

  g_autoptr (CsNetwork) bare = strip_missing (network, fit->cases->domain);
  fit->estimate = cs_em (fit->cases, bare, max_steps, CS_DEFAULT_SEED, job);
  return cs_job_check (job, error);
}

CsNetwork *
cs_network_refit_by_em (CsNetwork *network, CsDataset *dataset, CsJob *job, GError **error)
{
  g_auto (Fit) fit = { 0 };

  if (!has_missing_state (network->domain))
    return cs_network_ref (network);
  if (!fit_network (&fit, network, dataset, job, error))
    return NULL;
  if (fit.components)
    return cs_network_mix (fit.components->networks, fit.components->weights, error);
  fit.estimate->network->kind = network->kind;
  fit.estimate->network->normalised = TRUE;
  return cs_network_ref (fit.estimate->network);
}

static void
keep_best (CsSolver *solver, gsize index, int worker, gpointer states)
{
  cs_solver_best (solver, (guint8 *) states + solver->block->first);
}

/* Fills the gaps of `rows`, a copy of the distinct rows. */
static void
fill_gaps (const CsEstimate *estimate, CsDataset *rows, CsJob *job)
{
  const CsBlocks *blocks = estimate->blocks;
  g_autofree guint8 *states = g_new0 (guint8, blocks->members->len + 1);

  cs_blocks_solve (blocks, estimate->network, CS_DEFAULT_SEED, keep_best, states, job);
  for (int v = 0; v < rows->domain->n_variables; v++) {
    const GArray *gaps = blocks->cases->gaps->pdata[v];
    const guint32 *slots = blocks->slots->pdata[v];

    for (guint gap = 0; gap < gaps->len; gap++)
      rows->columns[v][g_array_index (gaps, guint32, gap)] = states[slots[gap]];
  }
}

static void
count_filled (CsCompletion *completion, const CsCases *cases)
{
  g_autofree int *n_missing = g_new0 (int, cases->rows->n_rows + 1);

  for (int v = 0; v < cases->rows->domain->n_variables; v++) {
    const GArray *gaps = cases->gaps->pdata[v];

    for (guint gap = 0; gap < gaps->len; gap++)
      n_missing[g_array_index (gaps, guint32, gap)]++;
  }
  for (gsize row = 0; row < completion->dataset->n_rows; row++) {
    completion->n_values += n_missing[cases->places[row]];
    completion->n_rows += n_missing[cases->places[row]] > 0;
  }
}

CsCompletion *
cs_dataset_complete (CsDataset *dataset, CsNetwork *network, CsJob *job, GError **error)
{
  g_auto (Fit) fit = { 0 };

  if (!fit_network (&fit, network, dataset, job, error))
    return NULL;

  const CsCases *cases = fit.cases;
  int n = cases->domain->n_variables;
  g_autoptr (CsDataset) rows = cs_dataset_new (cases->domain, cases->rows->n_rows);
  cs_job_begin (job, _ ("Filling gaps"), 0);
  for (int v = 0; v < n; v++)
    memcpy (rows->columns[v], cases->columns[v], rows->n_rows);
  if (fit.estimate)
    fill_gaps (fit.estimate, rows, job);
  else if (!cs_components_fill (fit.components, cases, rows, job, error))
    return NULL;

  g_autoptr (CsCompletion) completion = g_new0 (CsCompletion, 1);
  completion->sampled = fit.estimate && fit.estimate->blocks->large_method == CS_SOLVE_SAMPLE;
  completion->dataset = cs_dataset_new (cases->domain, dataset->n_rows);
  cs_dataset_take_weights (completion->dataset,
                           g_memdup2 (dataset->weights, dataset->n_rows * sizeof (guint32)));
  for (int v = 0; v < n && !cs_job_stopped (job); v++)
    for (gsize row = 0; row < dataset->n_rows; row++)
      completion->dataset->columns[v][row] = rows->columns[v][cases->places[row]];
  count_filled (completion, cases);
  return cs_job_check (job, error) ? g_steal_pointer (&completion) : NULL;
}

void
cs_completion_free (CsCompletion *completion)
{
  cs_dataset_unref (completion->dataset);
  g_free (completion);
}
