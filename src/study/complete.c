#include "study/complete.h"

#include "learn/describe.h"
#include "learn/run-network.h"

#include <glib/gi18n.h>

gboolean
cs_run_has_gaps (const CsRun *run)
{
  const CsDomain *domain = cs_run_get_start (run)->domain;

  for (int v = 0; v < domain->n_variables; v++)
    if (domain->variables[v].missing > 0 || domain->variables[v].hidden)
      return TRUE;
  return cs_run_get_result (run)->networks->len > 1;
}

CsCompletion *
cs_run_complete (const CsRun *run, CsJob *job, GError **error)
{
  g_autoptr (CsNetwork) network = cs_run_network_at (run, cs_run_n_passes (run), NULL, job, error);

  return network ? cs_dataset_complete (cs_run_get_dataset (run), network, job, error) : NULL;
}

char *
cs_describe_completion (const CsCompletion *completion)
{
  const CsDomain *domain = completion->dataset->domain;
  GString *text = g_string_new (NULL);
  g_autofree int *hidden = g_new (int, domain->n_variables);
  int n_hidden = 0;

  for (int v = 0; v < domain->n_variables; v++)
    if (domain->variables[v].hidden)
      hidden[n_hidden++] = v;
  if (completion->n_values > 0)
    g_string_append_printf (text,
                            ngettext ("Filled in %'lu missing value.",
                                      "Filled in %'lu missing values.", completion->n_values),
                            (gulong) completion->n_values);
  else
    g_string_append (text, _ ("No value was missing."));
  if (n_hidden > 0) {
    g_autofree char *names = cs_describe_variables (domain, hidden, n_hidden);

    g_string_append_c (text, ' ');
    g_string_append_printf (
        text, ngettext ("Added a column for %s.", "Added columns for %s.", n_hidden), names);
  }
  if (completion->sampled) {
    g_string_append_c (text, ' ');
    g_string_append (text, _ ("Rows with very many gaps were filled by sampling."));
  }
  return g_string_free (text, FALSE);
}
