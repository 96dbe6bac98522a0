#include "model/gaps.h"

#include "base/random.h"

static void
add_with_missing_state (CsDomain *domain, const CsVariable *variable)
{
  g_autoptr (GString) marker = g_string_new ("?");
  g_autofree char **states = g_new0 (char *, variable->n_states + 2);

  while (cs_variable_find_state (variable, marker->str) >= 0)
    g_string_append_c (marker, '?');
  memcpy (states, variable->states, variable->n_states * sizeof *states);
  states[variable->n_states] = marker->str;
  cs_domain_add_copy (
      domain, &(CsVariable){ variable->name, variable->n_states + 1, states, variable->n_states });
}

CsDataset *
cs_dataset_with_gaps (const CsDataset *dataset, double share, guint64 seed)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int v = 0; v < dataset->domain->n_variables; v++) {
    const CsVariable *variable = &dataset->domain->variables[v];

    if (variable->missing < 0 && variable->n_states < CS_MAX_STATES)
      add_with_missing_state (domain, variable);
    else
      cs_domain_add_copy (domain, variable);
  }

  CsDataset *copy = cs_dataset_new (domain, dataset->n_rows);
  cs_dataset_take_weights (copy, g_memdup2 (dataset->weights, dataset->n_rows * sizeof (guint32)));
  for (int v = 0; v < domain->n_variables; v++) {
    CsRandom random = cs_random_init (~seed, v); /* apart from the streams of a sample */
    int missing = domain->variables[v].missing;

    for (gsize row = 0; row < dataset->n_rows; row++)
      copy->columns[v][row] =
          missing >= 0 && cs_random_uniform (&random) < share ? missing : dataset->columns[v][row];
  }
  return copy;
}
