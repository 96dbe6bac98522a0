#include "base/error.h"
#include "model/infer-private.h"
#include "model/mixture.h"

#include <glib/gi18n.h>
#include <math.h>

static CsTreeAxis *
list_axes (const CsFactor *factor, const CsDomain *domain)
{
  CsTreeAxis *axes = g_new (CsTreeAxis, factor->n_vars);

  for (int i = 0; i < factor->n_vars; i++)
    axes[i] = (CsTreeAxis){ factor->vars[i], domain->variables[factor->vars[i]].n_states,
                            cs_factor_stride (factor, domain, factor->vars[i]) };
  return axes;
}

static void
add_clique (CsJunctionTree *tree, const CsClique *clique)
{
  const CsDomain *domain = tree->network->domain;
  g_autofree int *vars = g_new (int, clique->members.n);
  int n = 0;

  for (; n < clique->sepset.n; n++)
    vars[n] = clique->sepset.nodes[n];
  for (int i = 0; i < clique->members.n; i++)
    if (!cs_nodes_contain (clique->sepset, clique->members.nodes[i])) {
      tree->home[clique->members.nodes[i]] = tree->n_cliques;
      vars[n++] = clique->members.nodes[i];
    }

  CsFactor *potential = cs_factor_combine (domain, NULL, 0, vars, n, NULL);
  tree->cliques[tree->n_cliques++] = (CsTreeClique){ potential, list_axes (potential, domain), n,
                                                     clique->sepset.n, clique->parent };
}

/* Keeps a long product of factors in range. */
static void
rescale (CsFactor *factor)
{
  double largest = 0;

  for (gsize cell = 0; cell < factor->n_cells; cell++)
    largest = MAX (largest, factor->values[cell]);
  for (gsize cell = 0; largest > 0 && cell < factor->n_cells; cell++)
    factor->values[cell] /= largest;
}

/* The homes of a complete set lie on one path from a root, and the last holds the whole set. */
static int
last_home (const CsJunctionTree *tree, const int *vars, int n_vars)
{
  int c = 0;

  for (int i = 0; i < n_vars; i++)
    c = MAX (c, tree->home[vars[i]]);
  return c;
}

gboolean
cs_junction_tree_holds (const CsJunctionTree *tree, const int *vars, int n_vars)
{
  const CsFactor *potential = tree->cliques[last_home (tree, vars, n_vars)].potential;

  for (int i = 0; i < n_vars; i++)
    if (cs_factor_find (potential, vars[i]) < 0)
      return FALSE;
  return TRUE;
}

static void
add_factor (CsJunctionTree *tree, guint index)
{
  const CsDomain *domain = tree->network->domain;
  const CsFactor *factor = cs_network_factor (tree->network, index);
  int c = last_home (tree, factor->vars, factor->n_vars);

  tree->families[index] = (CsTreeFamily){ list_axes (factor, domain), factor->n_vars, c };
  cs_factor_multiply (tree->cliques[c].potential, factor, domain);
  rescale (tree->cliques[c].potential);
}

static gboolean
check_size (const CsJunctionForest *forest, const CsDomain *domain, int max_cells, GError **error)
{
  double cells = 0;

  if (forest->n_cliques == 0)
    return cs_fail (error, CS_ERROR_INPUT, _ ("The network has no variables"));
  for (int c = 0; c < forest->n_cliques; c++)
    cells +=
        cs_domain_cells (domain, forest->cliques[c].members.nodes, forest->cliques[c].members.n);
  if (cells <= max_cells)
    return TRUE;
  return cs_fail (error, CS_ERROR_LIMIT,
                  _ ("The network is too large for exact inference in memory: its cliques need "
                     "%.3g cells, and the limit is %d"),
                  cells, max_cells);
}

CsJunctionTree *
cs_junction_tree_new (CsNetwork *network, GError **error)
{
  return cs_junction_tree_new_within (network, CS_MAX_TREE_CELLS, error);
}

CsJunctionTree *
cs_junction_tree_new_within (CsNetwork *network, int max_cells, GError **error)
{
  g_autoptr (CsGraph) moral = cs_network_moral_graph (network);
  g_autoptr (CsJunctionForest) forest = cs_graph_cliques (moral, network->domain);

  if (!check_size (forest, network->domain, max_cells, error))
    return NULL;

  g_autoptr (CsJunctionTree) tree = g_new0 (CsJunctionTree, 1);
  tree->network = cs_network_ref (network);
  tree->cliques = g_new (CsTreeClique, forest->n_cliques);
  tree->families = g_new (CsTreeFamily, network->factors->len);
  tree->home = g_new (int, network->domain->n_variables);
  for (int c = 0; c < forest->n_cliques; c++)
    add_clique (tree, &forest->cliques[c]);
  for (guint f = 0; f < network->factors->len; f++)
    add_factor (tree, f);

  g_autoptr (CsInference) inference = cs_inference_new (tree);
  tree->log_mass = cs_inference_run (inference, NULL);
  if (!isfinite (tree->log_mass)) {
    cs_fail (error, CS_ERROR_INPUT, _ ("The network’s tables rule out every case"));
    return NULL;
  }
  return g_steal_pointer (&tree);
}

void
cs_junction_tree_free (CsJunctionTree *tree)
{
  if (!tree)
    return;
  for (int c = 0; c < tree->n_cliques; c++) {
    cs_factor_free (tree->cliques[c].potential);
    g_free (tree->cliques[c].axes);
  }
  for (guint f = 0; f < tree->network->factors->len; f++)
    g_free (tree->families[f].axes);
  g_free (tree->cliques);
  g_free (tree->families);
  g_free (tree->home);
  cs_network_unref (tree->network);
  g_free (tree);
}

/* Each variable given those before it in its home clique. */
static gboolean
add_conditionals (CsNetwork *bayes, CsNetwork *markov, GError **error)
{
  const CsDomain *domain = markov->domain;
  g_autoptr (CsJunctionTree) tree = cs_junction_tree_new (markov, error);

  if (!tree)
    return FALSE;

  g_autoptr (CsInference) inference = cs_inference_new (tree);
  cs_inference_run (inference, NULL);
  cs_inference_distribute (inference);
  for (int v = 0; v < domain->n_variables; v++) {
    CsFactor posterior = *tree->cliques[tree->home[v]].potential;

    posterior.values = inference->beliefs[tree->home[v]].values;

    CsFactor *factor =
        cs_factor_marginal (&posterior, domain, posterior.vars, cs_factor_find (&posterior, v) + 1);
    cs_factor_normalise (factor, domain->variables[v].n_states);
    g_ptr_array_add (bayes->factors, factor);
  }
  return TRUE;
}

CsNetwork *
cs_network_to_bayes (CsNetwork *network, GError **error)
{
  if (network->kind == CS_NETWORK_BAYES)
    return cs_network_ref (network);

  g_autoptr (CsNetwork) bayes = cs_network_new (CS_NETWORK_BAYES, network->name, network->domain);
  if (cs_network_is_conditional (network))
    for (guint f = 0; f < network->factors->len; f++)
      g_ptr_array_add (bayes->factors, cs_factor_copy (cs_network_factor (network, f)));
  else if (!add_conditionals (bayes, network, error))
    return NULL;
  return g_steal_pointer (&bayes);
}

CsNetwork *
cs_network_normalise (CsNetwork *network, GError **error)
{
  g_autoptr (CsComponents) components = network->normalised ? NULL : cs_network_unmix (network);

  if (network->normalised || network->kind == CS_NETWORK_BAYES || components)
    return cs_network_ref (network);
  return cs_network_to_bayes (network, error);
}
