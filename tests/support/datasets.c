#include "support/datasets.h"

static void
assert_variable_sound (const CsVariable *variable, const guint8 *values, gsize n_rows)
{
  int greatest = variable->missing;

  g_assert_true (*variable->name && g_utf8_validate (variable->name, -1, NULL));
  g_assert_cmpint (variable->n_states, <=, CS_MAX_STATES);
  for (int s = 0; s < variable->n_states; s++)
    g_assert_true (g_utf8_validate (variable->states[s], -1, NULL));
  for (gsize row = 0; row < n_rows; row++)
    greatest = MAX (greatest, values[row]);
  g_assert_cmpint (greatest, <, variable->n_states);
}

void
test_assert_values_sound (const CsDataset *dataset)
{
  g_assert_cmpuint (dataset->n_cases, >, 0);
  g_assert_cmpint (dataset->domain->n_variables, >, 0);
  for (int v = 0; v < dataset->domain->n_variables; v++)
    assert_variable_sound (&dataset->domain->variables[v], dataset->columns[v], dataset->n_rows);
}

void
test_assert_dataset_sound (const CsDataset *dataset)
{
  test_assert_values_sound (dataset);
  for (int v = 0; v < dataset->domain->n_variables; v++) {
    const CsVariable *variable = &dataset->domain->variables[v];

    for (int s = 0; s < variable->n_states; s++)
      g_assert_cmpint (cs_variable_find_state (variable, variable->states[s]), ==, s);
  }
}

static void
assert_variables_equal (const CsVariable *a, const CsVariable *b)
{
  g_assert_cmpstr (a->name, ==, b->name);
  g_assert_cmpstrv (a->states, b->states);
  g_assert_cmpint (a->missing, ==, b->missing);
}

void
test_assert_datasets_equal (const CsDataset *a, const CsDataset *b)
{
  g_assert_cmpint (a->domain->n_variables, ==, b->domain->n_variables);
  g_assert_cmpuint (a->n_rows, ==, b->n_rows);
  g_assert_cmpint (a->estimate_missing, ==, b->estimate_missing);
  for (int v = 0; v < a->domain->n_variables; v++) {
    assert_variables_equal (&a->domain->variables[v], &b->domain->variables[v]);
    g_assert_true (memcmp (a->columns[v], b->columns[v], a->n_rows) == 0);
  }
  for (gsize row = 0; row < a->n_rows; row++)
    g_assert_cmpuint (cs_dataset_weight (a, row), ==, cs_dataset_weight (b, row));
}
