/* The joint posterior of variables that share no clique: messages that carry them travel inwards
 * until they meet. It costs the cliques on the way times the states carried. */
#include "base/error.h"
#include "model/infer-private.h"

#include <glib/gi18n.h>

/* The largest table that carried variables may swell a clique to. */
#define MAX_CELLS (1 << 22)

typedef struct {
  CsInference *inference;
  const CsDomain *domain;
  CsFactor wanted;  /* its variables only */
  GPtrArray *parts; /* of CsFactor: messages on their way, and the results of whole trees */
  GArray *targets;  /* of int: the clique that each part is bound for, or -1 */
  gboolean *met;    /* for each wanted variable */
} Query;

static gboolean
is_needed (const Query *query, int c)
{
  for (guint i = 0; i < query->targets->len; i++)
    if (g_array_index (query->targets, int, i) == c)
      return TRUE;
  for (int i = 0; i < query->wanted.n_vars; i++)
    if (!query->met[i] && query->inference->tree->home[query->wanted.vars[i]] == c)
      return TRUE;
  return FALSE;
}

static gboolean
is_complete (const Query *query)
{
  for (guint i = 0; i < query->targets->len; i++)
    if (g_array_index (query->targets, int, i) >= 0)
      return FALSE;
  for (int i = 0; i < query->wanted.n_vars; i++)
    if (!query->met[i])
      return FALSE;
  return TRUE;
}

static CsFactor *
copy_belief (const Query *query, const CsBelief *belief)
{
  g_autofree int *vars = g_new (int, belief->n_open);

  for (int i = 0; i < belief->n_open; i++)
    vars[i] = belief->open[belief->n_open - 1 - i]->var;
  return cs_factor_copy (&(CsFactor){ belief->n_open, vars, belief->n_cells, belief->values });
}

static gboolean
visit (Query *query, int c, GError **error)
{
  const CsBelief *belief = &query->inference->beliefs[c];
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (int));
  CsFactor *own = copy_belief (query, belief);

  g_ptr_array_add (inputs, own);
  for (int i = (int) query->targets->len - 1; i >= 0; i--)
    if (g_array_index (query->targets, int, i) == c) {
      g_ptr_array_add (inputs, g_ptr_array_steal_index (query->parts, i));
      g_array_remove_index (query->targets, i);
    }
  for (int i = 0; i < query->wanted.n_vars; i++)
    for (guint f = 0; f < inputs->len; f++)
      if (cs_factor_find (inputs->pdata[f], query->wanted.vars[i]) >= 0) {
        g_array_append_val (kept, query->wanted.vars[i]);
        query->met[i] = TRUE;
        break;
      }

  double cells = belief->n_cells;
  for (guint i = 0; i < kept->len; i++)
    if (cs_factor_find (own, g_array_index (kept, int, i)) < 0)
      cells *= query->domain->variables[g_array_index (kept, int, i)].n_states;
  if (cells > MAX (MAX_CELLS, belief->n_cells))
    return cs_fail (error, CS_ERROR_LIMIT,
                    _ ("The network is too wide for so many variables at once"));

  int n_sepset = belief->n_open - belief->n_open_rest;
  int target = n_sepset && !is_complete (query) ? query->inference->tree->cliques[c].parent : -1;
  if (target >= 0) {
    cs_factor_normalise (own, belief->n_cells / belief->n_sepset_cells);
    for (int i = 0; i < n_sepset; i++)
      if (cs_factor_find (&query->wanted, own->vars[i]) < 0)
        g_array_append_val (kept, own->vars[i]);
  }

  CsFactor *part = cs_factor_combine (query->domain, (const CsFactor *const *) inputs->pdata,
                                      inputs->len, (const int *) kept->data, kept->len, error);
  if (!part)
    return FALSE;
  g_ptr_array_add (query->parts, part);
  g_array_append_val (query->targets, target);
  return TRUE;
}

CsFactor *
cs_inference_joint (CsInference *inference, const int *vars, int n_vars, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autoptr (GArray) targets = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree gboolean *met = g_new0 (gboolean, n_vars);
  Query query = {
    inference, inference->tree->network->domain, { n_vars, (int *) vars }, parts, targets, met
  };

  cs_inference_distribute (inference);
  for (int c = inference->tree->n_cliques - 1; c >= 0 && !is_complete (&query); c--)
    if (is_needed (&query, c) && !visit (&query, c, error))
      return NULL;
  return cs_factor_combine (query.domain, (const CsFactor *const *) parts->pdata, parts->len, vars,
                            n_vars, error);
}
