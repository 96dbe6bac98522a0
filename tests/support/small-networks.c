#include "support/small-networks.h"

#define MOST 16

void
test_random_states (CsRandom *random, int *n_states, int n)
{
  for (int v = 0; v < n; v++)
    n_states[v] = 2 + (int) cs_random_below (random, 2);
}

CsNetwork *
test_random_network (CsRandom *random, CsNetworkKind kind, const int *n_states, int n,
                     gboolean zeros)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();
  CsNetwork *network = cs_network_new (kind, "random", domain);
  int rank[MOST];

  for (int v = 0; v < n; v++) {
    g_autofree char *name = g_strdup_printf ("v%d", v);

    cs_domain_add_numbered (domain, name, n_states[v]);
    rank[v] = v;
  }
  cs_random_shuffle (random, rank, n);
  for (int v = 0; v < n; v++) {
    int vars[MOST];
    int size = 0;

    for (int u = 0; u < n; u++)
      if (rank[u] < rank[v] && size < 3 && cs_random_below (random, 3) == 0)
        vars[size++] = u;
    vars[size++] = v;
    cs_random_shuffle (random, vars, kind == CS_NETWORK_BAYES ? size - 1 : size);

    CsFactor *factor = cs_factor_new (domain, vars, size, NULL);
    for (gsize cell = 0; cell < factor->n_cells; cell++)
      if (!zeros || cell == 0 || cs_random_below (random, 5) > 0)
        factor->values[cell] = 0.1 + 3 * cs_random_uniform (random);
    if (kind == CS_NETWORK_BAYES)
      cs_factor_normalise (factor, n_states[v]);
    g_ptr_array_add (network->factors, factor);
  }
  return network;
}

void
test_cell_states (const CsFactor *factor, const CsDomain *domain, gsize cell, int *states)
{
  for (int i = factor->n_vars - 1; i >= 0; i--) {
    states[factor->vars[i]] = (int) (cell % domain->variables[factor->vars[i]].n_states);
    cell /= domain->variables[factor->vars[i]].n_states;
  }
}

gsize
test_cell_of (const CsFactor *factor, const CsDomain *domain, const int *states)
{
  gsize cell = 0;

  for (int i = 0; i < factor->n_vars; i++)
    cell = cell * domain->variables[factor->vars[i]].n_states + states[factor->vars[i]];
  return cell;
}

CsFactor *
test_joint (const CsNetwork *network)
{
  const CsDomain *domain = network->domain;
  int states[MOST];

  for (int v = 0; v < domain->n_variables; v++)
    states[v] = v;

  CsFactor *joint = cs_factor_new (domain, states, domain->n_variables, NULL);
  for (gsize cell = 0; cell < joint->n_cells; cell++) {
    test_cell_states (joint, domain, cell, states);
    joint->values[cell] = 1;
    for (guint f = 0; f < network->factors->len; f++) {
      const CsFactor *factor = cs_network_factor (network, f);

      joint->values[cell] *= factor->values[test_cell_of (factor, domain, states)];
    }
  }
  cs_factor_normalise (joint, joint->n_cells);
  return joint;
}

CsGraph *
test_graph_of (const CsDomain *domain, const char *edges)
{
  g_auto (GStrv) words = g_strsplit (edges, " ", -1);
  CsGraph *graph = cs_graph_new (domain->n_variables);

  for (GStrv word = words; *word; word++) {
    g_auto (GStrv) ends = g_strsplit_set (*word, "->", 2);

    cs_graph_add (graph, (CsEdge){ cs_domain_find (domain, ends[0]),
                                   cs_domain_find (domain, ends[1]), strchr (*word, '>') != NULL });
  }
  return graph;
}

CsDomain *
test_binary_domain (const char *names)
{
  g_auto (GStrv) words = g_strsplit (names, " ", -1);
  CsDomain *domain = cs_domain_new ();

  for (GStrv word = words; *word; word++)
    cs_domain_add_numbered (domain, *word, 2);
  return domain;
}
