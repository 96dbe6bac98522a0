#include "data/dataset.h"

CsDataset *
cs_dataset_new_borrowing (CsDomain *domain, gsize n_rows, gpointer owner,
                          GDestroyNotify release_owner)
{
  CsDataset *dataset = g_atomic_rc_box_new0 (CsDataset);

  dataset->domain = cs_domain_ref (domain);
  dataset->n_rows = n_rows;
  dataset->n_cases = n_rows;
  dataset->columns = g_new0 (guint8 *, domain->n_variables + 1);
  dataset->owner = owner;
  dataset->release_owner = release_owner;
  return dataset;
}

CsDataset *
cs_dataset_new (CsDomain *domain, gsize n_rows)
{
  guint8 *values = g_malloc0_n (n_rows + 1, MAX (domain->n_variables, 1));
  CsDataset *dataset = cs_dataset_new_borrowing (domain, n_rows, values, g_free);

  for (int v = 0; v < domain->n_variables; v++)
    dataset->columns[v] = values + v * n_rows;
  return dataset;
}

void
cs_dataset_take_weights (CsDataset *dataset, guint32 *weights)
{
  g_free (dataset->weights);
  dataset->weights = weights;
  dataset->n_cases = weights ? 0 : dataset->n_rows;
  for (gsize row = 0; weights && row < dataset->n_rows; row++)
    dataset->n_cases += weights[row];
}

CsDataset *
cs_dataset_ref (CsDataset *dataset)
{
  return g_atomic_rc_box_acquire (dataset);
}

static void
dataset_clear (gpointer data)
{
  CsDataset *dataset = data;

  if (dataset->release_owner)
    dataset->release_owner (dataset->owner);
  g_free (dataset->columns);
  g_free (dataset->weights);
  cs_domain_unref (dataset->domain);
}

void
cs_dataset_unref (CsDataset *dataset)
{
  g_atomic_rc_box_release_full (dataset, dataset_clear);
}

/* A dataset over `domain` whose columns the caller points into `dataset`. */
static CsDataset *
new_view (CsDataset *dataset, CsDomain *domain, const guint32 *weights)
{
  CsDataset *view = cs_dataset_new_borrowing (domain, dataset->n_rows, cs_dataset_ref (dataset),
                                              (GDestroyNotify) cs_dataset_unref);

  view->estimate_missing = dataset->estimate_missing;
  cs_dataset_take_weights (view, g_memdup2 (weights, dataset->n_rows * sizeof *weights));
  return view;
}

CsDataset *
cs_dataset_select (CsDataset *dataset, const int *vars, int n_vars)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int i = 0; i < n_vars; i++)
    cs_domain_add_copy (domain, &dataset->domain->variables[vars[i]]);

  CsDataset *view = new_view (dataset, domain, dataset->weights);
  for (int i = 0; i < n_vars; i++)
    view->columns[i] = dataset->columns[vars[i]];
  return view;
}

CsDataset *
cs_dataset_resample (CsDataset *dataset, const guint32 *counts)
{
  int n_variables = dataset->domain->n_variables;
  gsize n_cases = 0;

  /* Plain rows count many times faster than weighted ones, so they stay plain. */
  if (dataset->weights) {
    CsDataset *view = new_view (dataset, dataset->domain, counts);

    memcpy (view->columns, dataset->columns, n_variables * sizeof *view->columns);
    return view;
  }

  for (gsize row = 0; row < dataset->n_rows; row++)
    n_cases += counts[row];
  g_autofree guint32 *rows = g_new (guint32, n_cases + 1);
  for (gsize row = 0, next = 0; row < dataset->n_rows; row++)
    for (guint32 copy = 0; copy < counts[row]; copy++)
      rows[next++] = row;

  CsDataset *sample = cs_dataset_new (dataset->domain, n_cases);
  sample->estimate_missing = dataset->estimate_missing;
  for (int v = 0; v < n_variables; v++) {
    const guint8 *from = dataset->columns[v];
    guint8 *to = sample->columns[v];

    for (gsize i = 0; i < n_cases; i++)
      to[i] = from[rows[i]];
  }
  return sample;
}
