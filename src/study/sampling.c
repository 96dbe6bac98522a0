#include "study/sampling.h"

#include "base/random.h"
#include "model/compare.h"
#include "model/sample.h"

#include <glib/gi18n.h>

/* Short enough to read off the screen and type. */
#define N_SEEDS 999998
#define ROWS_HASHED 256

/* `wanted` (nullable) names the variables to keep. */
static CsSource *
draw_source (CsNetwork *control, const CsDomain *wanted, gsize n_rows, guint64 seed, CsJob *job,
             GError **error)
{
  g_autoptr (CsDataset) sample = cs_network_sample (control, n_rows, seed, job, error);

  if (!sample)
    return NULL;

  g_auto (CsNodes) columns = cs_domain_shared (sample->domain, wanted ? wanted : sample->domain);
  g_autoptr (CsDataset) kept = columns.n > 0 ? cs_dataset_select (sample, columns.nodes, columns.n)
                                             : cs_dataset_ref (sample);
  g_autofree char *title =
      *control->name ? g_strdup_printf (_ ("Sample of %s"), control->name) : NULL;
  return cs_source_new_from_dataset (kept, title ? title : _ ("Sample"));
}

static CsStudy *
mark_as_sample (CsStudy *study, guint64 seed)
{
  g_free (study->description);
  study->description = g_strdup_printf (
      _ ("These cases were drawn from the control with seed %lu."), (unsigned long) seed);
  study->example = TRUE;
  return study;
}

CsStudy *
cs_study_new_sample (CsNetwork *control, gsize n_rows, guint64 seed, CsJob *job, GError **error)
{
  g_autoptr (CsSource) source = draw_source (control, NULL, n_rows, seed, job, error);

  if (!source)
    return NULL;

  CsStudy *study = cs_study_new (source);
  cs_study_set_control (study, control);
  return mark_as_sample (study, seed);
}

CsStudy *
cs_study_resample (const CsStudy *study, gsize n_rows, guint64 seed, gboolean same_variables,
                   CsJob *job, GError **error)
{
  g_autoptr (CsSource) source =
      draw_source (study->control, same_variables ? cs_study_dataset (study)->domain : NULL, n_rows,
                   seed, job, error);

  if (!source)
    return NULL;

  CsStudy *copy = cs_study_copy (study);
  cs_study_set_source (copy, source);
  return mark_as_sample (copy, seed);
}

guint64
cs_study_next_seed (const CsStudy *study)
{
  const CsDataset *dataset = cs_study_dataset (study);
  guint64 hash = 0;

  for (int v = 0; v < dataset->domain->n_variables; v++)
    for (gsize row = 0; row < MIN (dataset->n_rows, ROWS_HASHED); row++)
      hash = cs_mix64 (hash + dataset->columns[v][row] + 1);
  return CS_DEFAULT_SEED + 1 + hash % N_SEEDS;
}
