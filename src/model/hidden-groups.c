#include "model/hidden-groups.h"

#include "base/error.h"
#include "graph/dag.h"
#include "model/compare.h"

#include <glib/gi18n.h>

/* Of a larger factor only the whole set is tried. */
#define MAX_SUBSET_VARIABLES 10

GArray *
cs_groups_new (void)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (CsNodes));

  g_array_set_clear_func (groups, (GDestroyNotify) cs_nodes_clear);
  return groups;
}

void
cs_groups_add (GArray *groups, const int *members, int n)
{
  CsNodes group = cs_nodes_new (members, n);

  cs_sort_nodes (group.nodes, n);
  g_array_append_val (groups, group);
}

static gboolean
is_listed (const GArray *groups, const int *members, int n)
{
  for (guint g = 0; g < groups->len; g++) {
    CsNodes group = g_array_index (groups, CsNodes, g);

    if (group.n == n && memcmp (group.nodes, members, n * sizeof *members) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Links the places in `joint` of each marginally dependent pair. */
static CsGraph *
dependent_pairs (const CsFactor *joint, const CsDomain *domain)
{
  CsGraph *graph = cs_graph_new (joint->n_vars);

  for (int i = 0; i < joint->n_vars; i++)
    for (int j = 0; j < i; j++) {
      int pair[] = { joint->vars[i], joint->vars[j] };
      g_autoptr (CsFactor) table = cs_factor_marginal (joint, domain, pair, 2);

      if (cs_factor_information (table, domain, pair[0], pair[1]) > CS_NO_INFORMATION)
        cs_graph_add_link (graph, i, j);
    }
  return graph;
}

/* `places` lists `n` of the variables of `joint` by their place in it. */
static void
try_subset (GArray *groups, const CsFactor *joint, const CsDomain *domain, const CsGraph *pairs,
            const int *places, int n)
{
  g_autoptr (CsGraph) part = cs_graph_induce (pairs, places, n);
  g_autofree int *members = g_new (int, n);

  if (cs_graph_components (part, members) == 1)
    return;
  for (int i = 0; i < n; i++)
    members[i] = joint->vars[places[i]];
  cs_sort_nodes (members, n);

  g_autoptr (CsFactor) table = cs_factor_marginal (joint, domain, members, n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      if (cs_factor_information (table, domain, members[i], members[j]) <= CS_NO_INFORMATION)
        return;
  if (!is_listed (groups, members, n))
    cs_groups_add (groups, members, n);
}

static void
search_table (GArray *groups, const CsFactor *joint, const CsDomain *domain)
{
  g_autoptr (CsGraph) pairs = dependent_pairs (joint, domain);
  g_autofree int *places = g_new (int, joint->n_vars);
  guint n_subsets = joint->n_vars <= MAX_SUBSET_VARIABLES ? 1U << joint->n_vars : 1;

  for (guint left_out = 0; left_out < n_subsets; left_out++) {
    int n = 0;

    for (int i = 0; i < joint->n_vars; i++)
      if (!domain->variables[joint->vars[i]].hidden &&
          (i >= MAX_SUBSET_VARIABLES || !(left_out >> i & 1)))
        places[n++] = i;
    if (n >= 3)
      try_subset (groups, joint, domain, pairs, places, n);
  }
}

GArray *
cs_marginals_hidden_groups (CsMarginals *marginals, CsJob *job, GError **error)
{
  const CsNetwork *network = cs_marginals_get_network (marginals);
  g_autoptr (GArray) groups = cs_groups_new ();

  for (guint f = 0; f < network->factors->len; f++) {
    const CsFactor *factor = cs_network_factor (network, f);

    if (!cs_job_check (job, error))
      return NULL;
    if (factor->n_vars < 3)
      continue;

    const CsFactor *joint = cs_marginals_get (marginals, factor->vars, factor->n_vars);
    if (!joint) {
      cs_fail (error, CS_ERROR_LIMIT, _ ("The network is too wide to find its hidden groups"));
      return NULL;
    }
    search_table (groups, joint, network->domain);
  }
  return g_steal_pointer (&groups);
}

GArray *
cs_network_hidden_groups (CsNetwork *network, CsJob *job, GError **error)
{
  g_autoptr (CsMarginals) marginals = cs_marginals_new (network);

  return cs_marginals_hidden_groups (marginals, job, error);
}

int
cs_groups_count_found (const GArray *groups, const CsDomain *group_domain, const CsGraph *graph,
                       const CsDomain *domain)
{
  g_autofree int *match = cs_domain_match (group_domain, domain);
  g_autoptr (CsGraph) moral = cs_graph_moralise (graph);
  g_autoptr (CsGraph) matched = cs_graph_induce (moral, match, group_domain->n_variables);
  int n_found = 0;

  for (guint g = 0; g < groups->len; g++) {
    CsNodes group = g_array_index (groups, CsNodes, g);

    n_found += cs_graph_is_complete (matched, group.nodes, group.n);
  }
  return n_found;
}
