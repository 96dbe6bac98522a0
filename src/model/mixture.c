#include "model/mixture.h"

#include <math.h>

static CsDomain *
domain_with_selector (const CsDomain *observed, guint n_components)
{
  CsDomain *domain = cs_domain_new ();
  g_autofree char *name = g_strdup ("Component");
  g_auto (GStrv) states = g_new0 (char *, n_components + 1);

  for (int v = 0; v < observed->n_variables; v++)
    cs_domain_add_copy (domain, &observed->variables[v]);
  for (int copy = 2; cs_domain_find (domain, name) >= 0; copy++) {
    g_free (name);
    name = g_strdup_printf ("Component%d", copy);
  }
  for (guint k = 0; k < n_components; k++)
    states[k] = g_strdup_printf ("%u", k + 1);

  int selector = cs_domain_add (domain, name, (const char *const *) states);
  domain->variables[selector].hidden = TRUE;
  return domain;
}

/* `factor` where the selector is `component`, and 1 elsewhere. */
static CsFactor *
gate (const CsFactor *factor, const CsDomain *domain, guint component, GError **error)
{
  g_autofree int *vars = g_new (int, factor->n_vars + 1);

  vars[0] = domain->n_variables - 1;
  memcpy (vars + 1, factor->vars, factor->n_vars * sizeof *vars);

  CsFactor *gated = cs_factor_new (domain, vars, factor->n_vars + 1, error);
  for (gsize cell = 0; gated && cell < gated->n_cells; cell++)
    gated->values[cell] =
        cell / factor->n_cells == component ? factor->values[cell % factor->n_cells] : 1;
  return gated;
}

/* The trees of a mixture may disagree on which way a link runs, so it is no Bayesian network. */
CsNetwork *
cs_network_mix (const GPtrArray *networks, const GArray *weights, GError **error)
{
  CsNetwork *first = g_ptr_array_index (networks, 0);

  if (networks->len == 1)
    return cs_network_ref (first);

  int selector = first->domain->n_variables;
  g_autoptr (CsDomain) domain = domain_with_selector (first->domain, networks->len);
  g_autoptr (CsNetwork) mixture = cs_network_new (CS_NETWORK_MARKOV, first->name, domain);
  CsFactor *shares = cs_factor_new (domain, &selector, 1, NULL);

  memcpy (shares->values, weights->data, networks->len * sizeof (double));
  g_ptr_array_add (mixture->factors, shares);
  mixture->normalised = TRUE;
  for (guint k = 0; k < networks->len; k++) {
    for (int v = 0; v < selector; v++) {
      CsFactor *gated = gate (cs_network_factor (networks->pdata[k], v), domain, k, error);

      if (!gated)
        return NULL;
      g_ptr_array_add (mixture->factors, gated);
    }
  }
  return g_steal_pointer (&mixture);
}

/* Undoes gate(); NULL if `gated` is no such table. */
static CsFactor *
ungate (const CsFactor *gated, const CsDomain *domain, guint component)
{
  int selector = domain->n_variables - 1;
  gsize n_cells = gated->n_cells / domain->variables[selector].n_states;

  if (gated->n_vars < 2 || gated->vars[0] != selector)
    return NULL;
  for (gsize cell = 0; cell < gated->n_cells; cell++)
    if (cell / n_cells != component && gated->values[cell] != 1)
      return NULL;
  return cs_factor_copy (&(CsFactor){ gated->n_vars - 1, gated->vars + 1, n_cells,
                                      gated->values + component * n_cells });
}

static CsNetwork *
take_component (const CsNetwork *mixture, CsDomain *observed, guint component)
{
  g_autoptr (CsNetwork) network = cs_network_new (CS_NETWORK_MARKOV, mixture->name, observed);
  int n = observed->n_variables;

  for (int v = 0; v < n; v++) {
    CsFactor *factor =
        ungate (cs_network_factor (mixture, 1 + component * n + v), mixture->domain, component);

    if (!factor)
      return NULL;
    g_ptr_array_add (network->factors, factor);
  }
  if (!cs_network_is_conditional (network))
    return NULL;
  network->kind = CS_NETWORK_BAYES;
  return g_steal_pointer (&network);
}

CsComponents *
cs_network_unmix (const CsNetwork *network)
{
  int selector = network->domain->n_variables - 1;

  if (network->kind != CS_NETWORK_MARKOV || selector < 1)
    return NULL;

  guint n_components = network->domain->variables[selector].n_states;
  if (network->factors->len != 1 + n_components * selector)
    return NULL;

  const CsFactor *shares = cs_network_factor (network, 0);
  if (shares->n_vars != 1 || shares->vars[0] != selector)
    return NULL;

  g_autoptr (CsDomain) observed = cs_domain_new ();
  g_autoptr (CsComponents) components = g_new (CsComponents, 1);
  double total = 0;
  components->networks = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_network_unref);
  components->weights = g_array_new (FALSE, FALSE, sizeof (double));
  for (int v = 0; v < selector; v++)
    cs_domain_add_copy (observed, &network->domain->variables[v]);
  for (guint k = 0; k < n_components; k++) {
    CsNetwork *component = take_component (network, observed, k);

    if (!component)
      return NULL;
    g_ptr_array_add (components->networks, component);
    g_array_append_val (components->weights, shares->values[k]);
    total += shares->values[k];
  }
  return fabs (total - 1) < 1e-6 ? g_steal_pointer (&components) : NULL;
}

void
cs_components_free (CsComponents *components)
{
  g_ptr_array_unref (components->networks);
  g_array_unref (components->weights);
  g_free (components);
}

CsMixedInference *
cs_mixed_inference_new (const CsComponents *components, GError **error)
{
  g_autoptr (CsMixedInference) self = g_new (CsMixedInference, 1);

  *self = (CsMixedInference){
    .components = components,
    .inferences = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_inference_free),
    .shares = g_new (double, components->networks->len),
    .trees = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_junction_tree_free),
  };
  for (guint k = 0; k < components->networks->len; k++) {
    CsJunctionTree *tree = cs_junction_tree_new (components->networks->pdata[k], error);

    if (!tree)
      return NULL;
    g_ptr_array_add (self->trees, tree);
    g_ptr_array_add (self->inferences, cs_inference_new (tree));
  }
  return g_steal_pointer (&self);
}

void
cs_mixed_inference_free (CsMixedInference *inference)
{
  g_ptr_array_unref (inference->inferences);
  g_ptr_array_unref (inference->trees);
  g_free (inference->shares);
  g_free (inference);
}

static const CsDomain *
observed_domain (const CsMixedInference *inference)
{
  return ((const CsNetwork *) inference->components->networks->pdata[0])->domain;
}

double
cs_mixed_inference_run (CsMixedInference *inference, const int *evidence)
{
  int n = (int) inference->inferences->len;
  int selected = evidence[observed_domain (inference)->n_variables];
  double *shares = inference->shares;
  double highest = -INFINITY;
  double total = 0;

  for (int k = 0; k < n; k++) {
    shares[k] = selected != CS_UNOBSERVED && selected != k
                    ? -INFINITY
                    : log (g_array_index (inference->components->weights, double, k)) +
                          cs_inference_run (inference->inferences->pdata[k], evidence);
    highest = MAX (highest, shares[k]);
  }
  if (isinf (highest))
    return highest;
  for (int k = 0; k < n; k++)
    total += shares[k] = exp (shares[k] - highest);
  for (int k = 0; k < n; k++)
    shares[k] /= total;
  return highest + log (total);
}

void
cs_mixed_inference_marginal (CsMixedInference *inference, int var, double *probabilities)
{
  const CsDomain *domain = observed_domain (inference);

  if (var == domain->n_variables) {
    memcpy (probabilities, inference->shares, inference->inferences->len * sizeof (double));
    return;
  }
  memset (probabilities, 0, domain->variables[var].n_states * sizeof *probabilities);
  for (guint k = 0; k < inference->inferences->len; k++) {
    double own[CS_MAX_STATES];

    if (inference->shares[k] == 0)
      continue;
    cs_inference_marginal (inference->inferences->pdata[k], var, own);
    for (int s = 0; s < domain->variables[var].n_states; s++)
      probabilities[s] += inference->shares[k] * own[s];
  }
}
