#include "learn/survey/outcome.h"

#include <glib/gi18n.h>

const CsOption cs_option_iterations = {
  .name = "iterations",
  .type = CS_OPTION_INT,
  .label = N_ ("Most iterations"),
  .help = N_ ("EM gives up after this many, even if the score is still rising"),
  .initial = "100",
  .min = 1,
  .max = 10000,
  .advanced = TRUE,
};

void
cs_pass_refuse (CsPass *pass, CsScore kept, double n_cases)
{
  pass->move.verdict = CS_VERDICT_WEAK;
  pass->fit = kept.fit;
  pass->penalty = kept.penalty;
  pass->entropy = -kept.fit / n_cases;
}

static int
column_of (const CsSearch *search, int node)
{
  return node < search->n_nodes ? search->columns[node] : node;
}

void
cs_search_add_network (CsSearch *search, const CsNetwork *network, double weight)
{
  int n = network->domain->n_variables;
  g_autofree int *nodes = g_new (int, n);
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int node = 0; node < n; node++)
    nodes[column_of (search, node)] = node;
  for (int v = 0; v < n; v++)
    cs_domain_add_copy (domain, &network->domain->variables[nodes[v]]);

  CsNetwork *copy = cs_network_new (network->kind, NULL, domain);
  for (int v = 0; v < n; v++) {
    CsFactor *factor = cs_factor_copy (cs_network_factor (network, nodes[v]));

    for (int i = 0; i < factor->n_vars; i++)
      factor->vars[i] = column_of (search, factor->vars[i]);
    g_ptr_array_add (copy->factors, factor);
  }
  g_ptr_array_add (search->result->networks, copy);
  g_array_append_val (search->result->weights, weight);
}
