#include "support/planted.h"

#include "model/sample.h"

#include <math.h>

static CsFactor *
plant_table (const CsDomain *domain, int parent, int child, CsRandom *random)
{
  int n_states = domain->variables[child].n_states;
  CsFactor *table = parent < 0 ? cs_factor_new (domain, &child, 1, NULL)
                               : cs_factor_new (domain, (int[]){ parent, child }, 2, NULL);
  int follows[CS_MAX_STATES];

  for (int s = 0; s < n_states; s++)
    follows[s] = s;
  cs_random_shuffle (random, follows, n_states);
  for (gsize cell = 0; cell < table->n_cells; cell++) {
    gboolean usual = parent >= 0 && follows[cell / n_states] == (int) (cell % n_states);

    table->values[cell] = (1 + cs_random_uniform (random)) * (usual ? 5 * (n_states - 1) : 1);
  }
  cs_factor_normalise (table, n_states);
  return table;
}

static CsNetwork *
plant_tree (CsDomain *domain, CsRandom *random)
{
  CsNetwork *tree = cs_network_new (CS_NETWORK_BAYES, NULL, domain);
  int n = domain->n_variables;
  g_autofree int *order = g_new (int, n);

  for (int v = 0; v < n; v++)
    order[v] = v;
  cs_random_shuffle (random, order, n);
  g_ptr_array_set_size (tree->factors, n);
  for (int i = 0; i < n; i++)
    tree->factors->pdata[order[i]] =
        plant_table (domain, i > 0 ? order[cs_random_below (random, i)] : -1, order[i], random);
  return tree;
}

CsComponents *
test_plant_trees (int n_variables, int n_states, const double *weights, int n_trees, guint64 seed)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();
  CsComponents *planted = g_new (CsComponents, 1);
  CsRandom random = cs_random_init (seed, 0);

  for (int v = 0; v < n_variables; v++) {
    g_autofree char *name = g_strdup_printf ("x%d", v + 1);

    cs_domain_add_numbered (domain, name, n_states);
  }
  planted->networks = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_network_unref);
  planted->weights =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), weights, n_trees);
  for (int k = 0; k < n_trees; k++)
    g_ptr_array_add (planted->networks, plant_tree (domain, &random));
  return planted;
}

CsDataset *
test_sample_trees (const CsComponents *planted, gsize n_rows, guint64 seed)
{
  g_autoptr (CsNetwork) mixture = cs_network_mix (planted->networks, planted->weights, NULL);

  return cs_network_sample (mixture, n_rows, seed, NULL, NULL);
}

gboolean
test_trees_recovered (const CsRun *run, const CsComponents *planted, double tolerance)
{
  const CsResult *result = cs_run_get_result (run);
  guint n_found = 0;

  for (guint k = 0; k < planted->networks->len; k++) {
    g_autoptr (CsGraph) links = cs_network_moral_graph (planted->networks->pdata[k]);

    for (guint i = 0; i < result->networks->len; i++) {
      g_autoptr (CsGraph) learned = cs_network_moral_graph (result->networks->pdata[i]);

      n_found += cs_graph_equal (links, learned) &&
                 fabs (g_array_index (result->weights, double, i) -
                       g_array_index (planted->weights, double, k)) <= tolerance;
    }
  }
  return n_found == planted->networks->len && n_found == result->networks->len;
}
