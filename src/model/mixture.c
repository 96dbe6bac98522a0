#include "model/mixture.h"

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
