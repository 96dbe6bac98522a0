#include "support/datasets.h"

void
test_assert_dataset_sound (const CsDataset *dataset)
{
  g_assert_cmpuint (dataset->n_cases, >, 0);
  g_assert_cmpint (dataset->domain->n_variables, >, 0);
  for (int v = 0; v < dataset->domain->n_variables; v++) {
    const CsVariable *variable = &dataset->domain->variables[v];

    g_assert_true (*variable->name && g_utf8_validate (variable->name, -1, NULL));
    g_assert_cmpint (variable->n_states, <=, CS_MAX_STATES);
    g_assert_cmpint (variable->missing, <, variable->n_states);
    for (int s = 0; s < variable->n_states; s++) {
      g_assert_true (g_utf8_validate (variable->states[s], -1, NULL));
      g_assert_cmpint (cs_variable_find_state (variable, variable->states[s]), ==, s);
    }
    for (gsize row = 0; row < dataset->n_rows; row++)
      g_assert_cmpint (dataset->columns[v][row], <, variable->n_states);
  }
}
