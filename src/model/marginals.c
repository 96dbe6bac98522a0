/* Variables of one clique are read off a junction tree. Others are found by elimination among their
 * ancestors, which are often narrow even where the whole network is far too wide for a tree. */
#include "model/marginals.h"

#include "model/eliminate.h"
#include "model/infer.h"

#define MAX_REMEMBERED_CELLS (1 << 23)
/* Where elimination may do the work, a tree is built at once only if it is small. A larger one is
 * built when elimination fails. */
#define SMALL_TREE_CELLS (1 << 20)
#define LARGE_TREE_CELLS (1 << 25)
#define MAX_JOINT_CELLS (1 << 22)

struct _CsMarginals {
  CsNetwork *network;
  int cells_tried;      /* the limit under which a tree was last tried, or 0 */
  CsNetwork *bayes;     /* the same distribution; NULL if that would take a tree */
  CsJunctionTree *tree; /* nullable */
  CsInference *inference;
  GHashTable *joints; /* from the GBytes of sorted variables to a CsFactor or NULL */
  gsize n_cells;      /* in `joints` */
};

CsMarginals *
cs_marginals_new (CsNetwork *network)
{
  CsMarginals *marginals = g_new0 (CsMarginals, 1);

  marginals->network = cs_network_ref (network);
  marginals->joints = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, (GDestroyNotify) cs_factor_free);
  return marginals;
}

void
cs_marginals_free (CsMarginals *marginals)
{
  g_hash_table_unref (marginals->joints);
  cs_inference_free (marginals->inference);
  cs_junction_tree_free (marginals->tree);
  g_clear_pointer (&marginals->bayes, cs_network_unref);
  cs_network_unref (marginals->network);
  g_free (marginals);
}

CsNetwork *
cs_marginals_get_network (const CsMarginals *marginals)
{
  return marginals->network;
}

static void
try_tree (CsMarginals *marginals, int max_cells)
{
  if (marginals->tree || marginals->cells_tried >= max_cells)
    return;
  marginals->cells_tried = max_cells;
  marginals->tree = cs_junction_tree_new_within (marginals->network, max_cells, NULL);
  if (marginals->tree) {
    marginals->inference = cs_inference_new (marginals->tree);
    cs_inference_run (marginals->inference, NULL);
  }
}

static void
compile (CsMarginals *marginals)
{
  CsNetwork *network = marginals->network;

  if (network->kind == CS_NETWORK_BAYES || cs_network_is_conditional (network))
    marginals->bayes = cs_network_to_bayes (network, NULL);
  try_tree (marginals, marginals->bayes ? SMALL_TREE_CELLS : CS_MAX_TREE_CELLS);
}

static CsFactor *
work_out (CsMarginals *marginals, const int *vars, int n_vars)
{
  const CsDomain *domain = marginals->network->domain;

  if (marginals->cells_tried == 0)
    compile (marginals);

  gboolean at_hand = marginals->tree && cs_junction_tree_holds (marginals->tree, vars, n_vars);
  if (!at_hand && cs_domain_cells (domain, vars, n_vars) > MAX_JOINT_CELLS)
    return NULL;

  g_autoptr (GPtrArray) factors =
      marginals->bayes && !at_hand ? cs_network_eliminate (marginals->bayes, vars, n_vars) : NULL;
  if (factors)
    return cs_factor_combine (domain, (const CsFactor *const *) factors->pdata, (int) factors->len,
                              vars, n_vars, NULL);
  try_tree (marginals, LARGE_TREE_CELLS);
  return marginals->tree ? cs_inference_joint (marginals->inference, vars, n_vars, NULL) : NULL;
}

const CsFactor *
cs_marginals_get (CsMarginals *marginals, const int *vars, int n_vars)
{
  int *sorted = g_memdup2 (vars, n_vars * sizeof *vars);
  CsFactor *joint = NULL;

  cs_sort_nodes (sorted, n_vars);

  g_autoptr (GBytes) key = g_bytes_new_take (sorted, n_vars * sizeof *vars);
  if (g_hash_table_lookup_extended (marginals->joints, key, NULL, (gpointer *) &joint))
    return joint;

  if (marginals->n_cells > MAX_REMEMBERED_CELLS) {
    g_hash_table_remove_all (marginals->joints);
    marginals->n_cells = 0;
  }
  joint = work_out (marginals, sorted, n_vars);
  marginals->n_cells += joint ? joint->n_cells : 0;
  g_hash_table_insert (marginals->joints, g_steal_pointer (&key), joint);
  return joint;
}
