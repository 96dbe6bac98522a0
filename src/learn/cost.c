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
  return 1e-9 * (dataset->weights ? in_sweeps : fmin (on_bitsets, in_sweeps)) /
         g_get_num_processors ();
}
