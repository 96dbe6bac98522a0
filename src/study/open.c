#include "study/open.h"

#include "base/random.h"
#include "formats/formats.h"
#include "model/sample.h"
#include "study/sampling.h"
#include "study/study-file.h"

/* Whether one domain has every variable of the other. */
static gboolean
domains_nest (const CsDomain *a, const CsDomain *b)
{
  int n_shared = 0;

  for (int v = 0; v < a->n_variables; v++)
    n_shared += cs_domain_find (b, a->variables[v].name) >= 0;
  return n_shared > 1 && n_shared == MIN (a->n_variables, b->n_variables);
}

static gboolean
open_network (CsOpened *opened, GFile *file, const CsDomain *open_domain, CsJob *job,
              GError **error)
{
  g_autoptr (CsNetwork) network = cs_network_read (file, opened->notices, error);

  if (!network)
    return FALSE;
  if (open_domain && domains_nest (network->domain, open_domain)) {
    opened->kind = CS_OPENED_CONTROL;
    opened->control = g_steal_pointer (&network);
    return TRUE;
  }

  opened->kind = CS_OPENED_SAMPLE;
  opened->study =
      cs_study_new_sample (network, CS_DEFAULT_SAMPLE_ROWS, CS_DEFAULT_SEED, job, error);
  return opened->study != NULL;
}

CsOpened *
cs_open (GFile *file, const CsImport *import, const CsDomain *open_domain, CsJob *job,
         GError **error)
{
  g_autoptr (CsOpened) opened = g_new0 (CsOpened, 1);
  g_autofree char *name = g_file_get_basename (file);

  opened->notices = g_ptr_array_new_with_free_func (g_free);
  if (name && cs_is_network_file (name)) {
    if (!open_network (opened, file, open_domain, job, error))
      return NULL;
  } else if (name && cs_is_study_file (name)) {
    opened->kind = CS_OPENED_STUDY;
    opened->study = cs_study_load (file, job, error);
  } else {
    g_autoptr (CsSource) source = cs_source_open (file, import, job, error);

    opened->kind = CS_OPENED_TABLE;
    opened->study = source ? cs_study_new (source) : NULL;
  }
  return (opened->study || opened->control) && cs_job_check (job, error) ? g_steal_pointer (&opened)
                                                                         : NULL;
}

void
cs_opened_free (CsOpened *opened)
{
  g_clear_pointer (&opened->study, cs_study_free);
  g_clear_pointer (&opened->control, cs_network_unref);
  g_ptr_array_unref (opened->notices);
  g_free (opened);
}
