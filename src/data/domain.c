#include "data/domain.h"

#include "base/error.h"

#include <glib/gi18n.h>

CsDomain *
cs_domain_new (void)
{
  CsDomain *domain = g_atomic_rc_box_new0 (CsDomain);

  domain->index = g_hash_table_new (g_str_hash, g_str_equal);
  return domain;
}

CsDomain *
cs_domain_ref (CsDomain *domain)
{
  return g_atomic_rc_box_acquire (domain);
}

static void
domain_clear (gpointer data)
{
  CsDomain *domain = data;

  for (int v = 0; v < domain->n_variables; v++) {
    g_free (domain->variables[v].name);
    g_strfreev (domain->variables[v].states);
  }
  g_free (domain->variables);
  g_hash_table_unref (domain->index);
}

void
cs_domain_unref (CsDomain *domain)
{
  g_atomic_rc_box_release_full (domain, domain_clear);
}

int
cs_domain_add_copy (CsDomain *domain, const CsVariable *variable)
{
  int v = domain->n_variables;

  g_return_val_if_fail (cs_domain_find (domain, variable->name) < 0, -1);

  if ((v & (v - 1)) == 0)
    domain->variables = g_renew (CsVariable, domain->variables, MAX (2 * v, 1));
  domain->variables[v] = *variable;
  domain->variables[v].name = g_strdup (variable->name);
  domain->variables[v].states = g_strdupv (variable->states);
  g_hash_table_insert (domain->index, domain->variables[v].name, GINT_TO_POINTER (v + 1));
  return domain->n_variables++;
}

int
cs_domain_add (CsDomain *domain, const char *name, const char *const *states)
{
  CsVariable variable = { .name = (char *) name,
                          .n_states = (int) g_strv_length ((GStrv) states),
                          .states = (GStrv) states,
                          .missing = -1 };

  return cs_domain_add_copy (domain, &variable);
}

int
cs_domain_add_numbered (CsDomain *domain, const char *name, int n_states)
{
  g_auto (GStrv) states = g_new0 (char *, n_states + 1);

  for (int s = 0; s < n_states; s++)
    states[s] = g_strdup_printf ("%d", s);
  return cs_domain_add (domain, name, (const char *const *) states);
}

int
cs_domain_find (const CsDomain *domain, const char *name)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (domain->index, name)) - 1;
}

int
cs_variable_find_state (const CsVariable *variable, const char *state)
{
  for (int s = 0; s < variable->n_states; s++)
    if (g_str_equal (variable->states[s], state))
      return s;
  return -1;
}

int
cs_domain_lookup (const CsDomain *domain, const char *name, GError **error)
{
  g_autofree char *composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  int v = cs_domain_find (domain, name);

  if (v < 0 && composed)
    v = cs_domain_find (domain, g_strstrip (composed));
  if (v < 0)
    cs_fail (error, CS_ERROR_INPUT, _ ("There is no variable named “%s”"), name);
  return v;
}

double
cs_domain_cells (const CsDomain *domain, const int *vars, int n_vars)
{
  double cells = 1;

  for (int i = 0; i < n_vars; i++)
    cells *= domain->variables[vars[i]].n_states;
  return cells;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const CsVariable *variables = data;

  return strcmp (variables[*(const int *) a].name, variables[*(const int *) b].name);
}

int *
cs_domain_order_by_name (const CsDomain *domain)
{
  int *order = g_new (int, domain->n_variables + 1);

  for (int v = 0; v < domain->n_variables; v++)
    order[v] = v;
  g_qsort_with_data (order, domain->n_variables, sizeof *order, compare_names, domain->variables);
  return order;
}

char *
cs_domain_join (const CsDomain *domain, const int *vars, int n_vars, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < n_vars; i++)
    g_string_append_printf (text, "%s%s", i ? separator : "", domain->variables[vars[i]].name);
  return g_string_free (text, FALSE);
}
