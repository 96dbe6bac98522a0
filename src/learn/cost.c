#include "learn/cost.h"

#include "count/kernel.h"

#include <math.h>

double
cs_cost_of_set (const CsDataset *dataset, int size)
{
  const CsDomain *domain = dataset->domain;
  double states = 0;

  for (int v = 0; v < domain->n_variables; v++)
    states += (double) MAX (domain->variables[v].n_states, 2) / domain->n_variables;

  double cells = pow (states, size);
  double crossed = size == 3 ? pow (states - 1, 3) : cells * (states - 1) / states;
  double on_bitsets =
      4 + 0.6 * cells +
      crossed * (1 + (double) dataset->n_rows / 64 * cs_kernel_choose ()->word_cost);
  double in_sweeps = 30 + 1.5 * (double) dataset->n_rows;
  /* Larger sets come in shorter batches, which share less. */
  return (size > 3 ? 3e-9 : 1e-9) * (dataset->weights ? in_sweeps : fmin (on_bitsets, in_sweeps)) /
         g_get_num_processors ();
}

double
cs_cost_of_growth (const CsDataset *dataset, int depth, double n_triples)
{
  double rows = 0.3 + 0.7 * (double) dataset->n_rows / 10000;
  double span = cbrt (6 * n_triples);

  return rows * (60e-6 * dataset->domain->n_variables + 4e-6 * (MIN (depth, 6) - 1) * span * span);
}
