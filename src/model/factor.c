#include "model/factor.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
check_size (const CsDomain *domain, const int *vars, int n_vars, GError **error)
{
  double cells = cs_domain_cells (domain, vars, n_vars);

  if (cells <= CS_MAX_FACTOR_CELLS)
    return TRUE;
  return cs_fail (error, CS_ERROR_LIMIT,
                  _ ("A table that holds “%s” would have %.3g cells, and the limit is %d"),
                  domain->variables[vars[n_vars - 1]].name, cells, CS_MAX_FACTOR_CELLS);
}

CsFactor *
cs_factor_new (const CsDomain *domain, const int *vars, int n_vars, GError **error)
{
  if (!check_size (domain, vars, n_vars, error))
    return NULL;

  CsFactor *factor = g_new (CsFactor, 1);
  factor->n_vars = n_vars;
  factor->vars = g_memdup2 (vars, n_vars * sizeof *vars);
  factor->n_cells = (gsize) cs_domain_cells (domain, vars, n_vars);
  factor->values = g_new0 (double, factor->n_cells);
  return factor;
}

CsFactor *
cs_factor_copy (const CsFactor *factor)
{
  CsFactor *copy = g_memdup2 (factor, sizeof *factor);

  copy->vars = g_memdup2 (factor->vars, factor->n_vars * sizeof *factor->vars);
  copy->values = g_memdup2 (factor->values, factor->n_cells * sizeof *factor->values);
  return copy;
}

void
cs_factor_free (CsFactor *factor)
{
  if (!factor)
    return;
  g_free (factor->vars);
  g_free (factor->values);
  g_free (factor);
}

int
cs_factor_find (const CsFactor *factor, int var)
{
  for (int i = 0; i < factor->n_vars; i++)
    if (factor->vars[i] == var)
      return i;
  return -1;
}

gsize
cs_factor_stride (const CsFactor *factor, const CsDomain *domain, int var)
{
  gsize stride = 1;

  for (int i = factor->n_vars - 1; i >= 0; i--) {
    if (factor->vars[i] == var)
      return stride;
    stride *= domain->variables[factor->vars[i]].n_states;
  }
  return 0;
}

void
cs_factor_normalise (CsFactor *factor, gsize length)
{
  for (double *run = factor->values; run < factor->values + factor->n_cells; run += length) {
    double sum = 0;

    for (gsize i = 0; i < length; i++)
      sum += run[i];
    for (gsize i = 0; i < length; i++)
      run[i] = sum > 0 ? run[i] / sum : 1.0 / length;
  }
}

/* For each cell of the table over `scope`, the cell of `factor` that agrees with it. */
static void
map_cells (const CsDomain *domain, const CsFactor *scope, const CsFactor *factor, guint32 *map)
{
  gsize n = 1;

  map[0] = 0;
  for (int i = scope->n_vars - 1; i >= 0; i--)
    n = cs_offsets_extend (map, n, domain->variables[scope->vars[i]].n_states,
                           cs_factor_stride (factor, domain, scope->vars[i]));
}

CsFactor *
cs_factor_marginal (const CsFactor *factor, const CsDomain *domain, const int *vars, int n_vars)
{
  CsFactor *marginal = cs_factor_new (domain, vars, n_vars, NULL);
  g_autofree guint32 *map = g_new (guint32, factor->n_cells);

  map_cells (domain, factor, marginal, map);
  for (gsize cell = 0; cell < factor->n_cells; cell++)
    marginal->values[map[cell]] += factor->values[cell];
  return marginal;
}

void
cs_factor_multiply (CsFactor *factor, const CsFactor *other, const CsDomain *domain)
{
  g_autofree guint32 *map = g_new (guint32, factor->n_cells);

  map_cells (domain, factor, other, map);
  for (gsize cell = 0; cell < factor->n_cells; cell++)
    factor->values[cell] *= other->values[map[cell]];
}

static void
add_variables (GArray *scope, const int *vars, int n_vars)
{
  for (int i = 0; i < n_vars; i++) {
    const CsFactor listed = { .n_vars = (int) scope->len, .vars = (int *) scope->data };

    if (cs_factor_find (&listed, vars[i]) < 0)
      g_array_append_val (scope, vars[i]);
  }
}

CsFactor *
cs_factor_combine (const CsDomain *domain, const CsFactor *const *factors, int n_factors,
                   const int *vars, int n_vars, GError **error)
{
  g_autoptr (GArray) scope = g_array_new (FALSE, FALSE, sizeof (int));

  add_variables (scope, vars, n_vars);
  for (int f = 0; f < n_factors; f++)
    add_variables (scope, factors[f]->vars, factors[f]->n_vars);

  g_autoptr (CsFactor) product =
      cs_factor_new (domain, (const int *) scope->data, (int) scope->len, error);
  if (!product)
    return NULL;

  for (gsize cell = 0; cell < product->n_cells; cell++)
    product->values[cell] = 1;
  for (int f = 0; f < n_factors; f++)
    cs_factor_multiply (product, factors[f], domain);

  if (product->n_vars == n_vars)
    return g_steal_pointer (&product);
  return cs_factor_marginal (product, domain, vars, n_vars);
}

double
cs_factor_entropy (const CsFactor *joint)
{
  double entropy = 0;

  for (gsize cell = 0; cell < joint->n_cells; cell++)
    if (joint->values[cell] > 0)
      entropy -= joint->values[cell] * log (joint->values[cell]);
  return entropy;
}

static double
entropy_without (const CsFactor *joint, const CsDomain *domain, int a, int b)
{
  g_autofree int *rest = g_new (int, joint->n_vars);
  int n = 0;

  for (int i = 0; i < joint->n_vars; i++)
    if (joint->vars[i] != a && joint->vars[i] != b)
      rest[n++] = joint->vars[i];

  g_autoptr (CsFactor) marginal = cs_factor_marginal (joint, domain, rest, n);
  return cs_factor_entropy (marginal);
}

double
cs_factor_information (const CsFactor *joint, const CsDomain *domain, int a, int b)
{
  return fmax (0, entropy_without (joint, domain, a, a) + entropy_without (joint, domain, b, b) -
                      entropy_without (joint, domain, a, b) - cs_factor_entropy (joint));
}
