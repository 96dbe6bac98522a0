#include "model/query.h"

#include "base/error.h"
#include "model/compare.h"
#include "model/eliminate.h"
#include "model/mixture.h"

#include <glib/gi18n.h>
#include <math.h>

CsEvidence *
cs_evidence_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
cs_evidence_set (CsEvidence *evidence, const char *name, const char *state)
{
  if (state)
    g_hash_table_insert (evidence, g_strdup (name), g_strdup (state));
  else
    g_hash_table_remove (evidence, name);
}

CsEvidence *
cs_evidence_copy (CsEvidence *evidence)
{
  CsEvidence *copy = cs_evidence_new ();
  GHashTableIter iter;
  gpointer name;
  gpointer state;

  g_hash_table_iter_init (&iter, evidence);
  while (g_hash_table_iter_next (&iter, &name, &state))
    cs_evidence_set (copy, name, state);
  return copy;
}

static gboolean
observe (CsPosterior *posterior, const char *name, const char *state, GError **error)
{
  int v = cs_domain_lookup (posterior->domain, name, error);

  if (v < 0)
    return FALSE;

  const CsVariable *variable = &posterior->domain->variables[v];
  g_autofree char *tidy = g_utf8_normalize (state, -1, G_NORMALIZE_NFC);
  int s = cs_variable_find_state (variable, state);
  if (s < 0 && tidy)
    s = cs_variable_find_state (variable, g_strstrip (tidy));
  if (s < 0) {
    g_autofree char *states = g_strjoinv (", ", variable->states);

    return cs_fail (error, CS_ERROR_INPUT, _ ("“%s” has no state “%s”. Its states are: %s"),
                    variable->name, state, states);
  }
  if (posterior->observed[v] >= 0 && posterior->observed[v] != s)
    return cs_fail (error, CS_ERROR_INPUT,
                    _ ("The evidence is impossible: it gives “%s” two states"), variable->name);
  posterior->observed[v] = s;
  return TRUE;
}

static gboolean
infer (CsNetwork *network, CsPosterior *posterior, GError **error)
{
  g_autoptr (CsJunctionTree) tree = cs_junction_tree_new (network, error);

  if (!tree)
    return FALSE;

  g_autoptr (CsInference) inference = cs_inference_new (tree);
  posterior->log_probability = cs_inference_run (inference, posterior->observed);
  for (int v = 0; isfinite (posterior->log_probability) && v < network->domain->n_variables; v++)
    cs_inference_marginal (inference, v, posterior->marginals->pdata[v]);
  return TRUE;
}

static gboolean
infer_by_parts (const CsComponents *components, CsPosterior *posterior, GError **error)
{
  g_autoptr (CsMixedInference) inference = cs_mixed_inference_new (components, error);

  if (inference)
    posterior->log_probability = cs_mixed_inference_run (inference, posterior->observed);
  for (guint v = 0;
       inference && isfinite (posterior->log_probability) && v < posterior->marginals->len; v++)
    cs_mixed_inference_marginal (inference, (int) v, posterior->marginals->pdata[v]);
  return inference != NULL;
}

CsPosterior *
cs_network_query (CsNetwork *network, CsEvidence *evidence, GError **error)
{
  g_autoptr (CsPosterior) posterior = g_new0 (CsPosterior, 1);
  int n = network->domain->n_variables;
  GHashTableIter iter;
  gpointer name;
  gpointer state;

  posterior->domain = cs_domain_ref (network->domain);
  posterior->marginals = g_ptr_array_new_with_free_func (g_free);
  posterior->observed = g_new (int, n);
  for (int v = 0; v < n; v++)
    posterior->observed[v] = CS_UNOBSERVED;
  g_hash_table_iter_init (&iter, evidence);
  while (g_hash_table_iter_next (&iter, &name, &state))
    if (!observe (posterior, name, state, error))
      return NULL;

  for (int v = 0; v < n; v++)
    g_ptr_array_add (posterior->marginals, g_new (double, network->domain->variables[v].n_states));

  g_autoptr (CsComponents) components = cs_network_unmix (network);
  if (!(components ? infer_by_parts (components, posterior, error)
                   : infer (network, posterior, error)))
    return NULL;
  if (isinf (posterior->log_probability)) {
    cs_fail (error, CS_ERROR_INPUT,
             _ ("The evidence is impossible: this network gives it probability 0"));
    return NULL;
  }
  return g_steal_pointer (&posterior);
}

/* The Bayesian network over `vars`, which hold all their own parents. */
static CsNetwork *
cut_down (const CsNetwork *network, CsNodes vars)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();
  g_autofree int *places = g_new (int, network->domain->n_variables);

  for (int i = 0; i < vars.n; i++)
    places[vars.nodes[i]] = cs_domain_add_copy (domain, &network->domain->variables[vars.nodes[i]]);

  CsNetwork *part = cs_network_new (CS_NETWORK_BAYES, network->name, domain);
  for (int i = 0; i < vars.n; i++) {
    CsFactor *factor = cs_factor_copy (cs_network_factor (network, vars.nodes[i]));

    for (int j = 0; j < factor->n_vars; j++)
      factor->vars[j] = places[factor->vars[j]];
    g_ptr_array_add (part->factors, factor);
  }
  return part;
}

CsPosterior *
cs_network_query_one (CsNetwork *network, int asked, CsEvidence *evidence, GError **error)
{
  guint n_names;
  g_autofree const char **names =
      (const char **) g_hash_table_get_keys_as_array (evidence, &n_names);
  g_autofree int *vars = g_new (int, n_names + 1);
  g_autoptr (CsComponents) components = cs_network_unmix (network);

  if (components || !cs_network_is_conditional (network))
    return cs_network_query (network, evidence, error);
  vars[n_names] = asked;
  for (guint i = 0; i < n_names; i++) {
    vars[i] = cs_domain_lookup (network->domain, names[i], error);
    if (vars[i] < 0)
      return NULL;
  }

  g_autoptr (CsNetwork) bayes = cs_network_to_bayes (network, NULL);
  g_auto (CsNodes) relevant = cs_network_relevant (bayes, vars, (int) n_names + 1);
  g_autoptr (CsNetwork) part = cut_down (bayes, relevant);
  return cs_network_query (part, evidence, error);
}

void
cs_posterior_free (CsPosterior *posterior)
{
  if (!posterior)
    return;
  cs_domain_unref (posterior->domain);
  g_ptr_array_unref (posterior->marginals);
  g_free (posterior->observed);
  g_free (posterior);
}

double
cs_posterior_gap (const CsPosterior *a, const CsPosterior *b, const char *name)
{
  int v = cs_domain_find (a->domain, name);
  int w = cs_domain_find (b->domain, name);

  if (v < 0 || w < 0 || a->domain->variables[v].hidden || b->domain->variables[w].hidden)
    return NAN;

  g_autofree int *states = cs_variable_match (&a->domain->variables[v], &b->domain->variables[w]);
  const double *ours = a->marginals->pdata[v];
  const double *theirs = b->marginals->pdata[w];
  double gap = 0;
  for (int s = 0; s < a->domain->variables[v].n_states; s++)
    gap += fmax (0, ours[s] - (states[s] < 0 ? 0 : theirs[states[s]]));
  return gap;
}
