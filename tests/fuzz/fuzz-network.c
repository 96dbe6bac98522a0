#include "formats/formats.h"
#include "fuzz/fuzz.h"

#include <math.h>

/* A larger network would spend the fuzzer's time on writing it. */
#define MAX_WRITTEN_CELLS 2000
#define MAX_CONVERTED_CELLS 5000

static const char *const file_names[] = { "n.bif", "n.xml", "n.net", "n.xdsl", "n.uai" };

static gsize
check_tables (const CsNetwork *network)
{
  gsize n_cells = 0;

  for (guint f = 0; f < network->factors->len; f++)
    n_cells += cs_network_factor (network, f)->n_cells;
  if (n_cells > MAX_WRITTEN_CELLS)
    return n_cells;
  for (guint f = 0; f < network->factors->len; f++) {
    const CsFactor *table = cs_network_factor (network, f);

    for (gsize i = 0; i < table->n_cells; i++)
      g_assert_true (isfinite (table->values[i]) && table->values[i] >= 0);
  }
  g_assert_true (network->kind == CS_NETWORK_MARKOV || cs_network_is_conditional (network));
  return n_cells;
}

static void
check_same (const CsNetwork *network, const CsNetwork *copy, gboolean keeps_names)
{
  g_assert_cmpint (copy->domain->n_variables, ==, network->domain->n_variables);
  for (int v = 0; v < network->domain->n_variables; v++) {
    const CsVariable *variable = &network->domain->variables[v];
    int found = keeps_names ? cs_domain_find (copy->domain, variable->name) : v;

    g_assert_cmpint (found, >=, 0);
    g_assert_cmpint (copy->domain->variables[found].n_states, ==, variable->n_states);
    if (keeps_names)
      g_assert_cmpstrv (copy->domain->variables[found].states, variable->states);
    for (gsize i = 0;
         network->kind == CS_NETWORK_BAYES && i < cs_network_factor (network, v)->n_cells; i++)
      g_assert_cmpfloat_with_epsilon (cs_network_factor (copy, found)->values[i],
                                      cs_network_factor (network, v)->values[i], 1e-12);
  }
}

/* Whatever can be written must read back the same. */
static void
check_round_trip (CsNetwork *network, const char *file_name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = cs_network_serialise (network, file_name, NULL, &error);
  g_autoptr (CsNetwork) copy = NULL;

  fuzz_check_outcome (contents, error);
  if (!contents)
    return;
  copy = cs_network_parse (file_name, contents, NULL, &error);
  g_assert_no_error (error);
  check_same (network, copy, !g_str_has_suffix (file_name, ".uai"));
}

static gboolean
is_quick_to_convert (const CsNetwork *network)
{
  double n_cells = 1;

  for (int v = 0; v < network->domain->n_variables; v++)
    n_cells *= network->domain->variables[v].n_states;
  return network->kind == CS_NETWORK_BAYES || n_cells <= MAX_CONVERTED_CELLS;
}

/* Every reader gets every input, so that each seed is an ordinary file. */
void
fuzz_one (GBytes *input)
{
  for (gsize f = 0; f < G_N_ELEMENTS (file_names); f++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (CsNetwork) network = cs_network_parse (file_names[f], input, NULL, &error);

    fuzz_check_outcome (network, error);
    if (network && check_tables (network) <= MAX_WRITTEN_CELLS && is_quick_to_convert (network))
      for (gsize to = 0; to < G_N_ELEMENTS (file_names); to++)
        check_round_trip (network, file_names[to]);
  }
}
