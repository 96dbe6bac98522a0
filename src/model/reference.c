#include "model/reference.h"

#include "model/hidden-groups.h"
#include "model/sample.h"

#define SAMPLE_ROWS 20000
/* Beyond the seeds that a user can give, so that the sample is never one that was learned from. */
#define SAMPLE_SEED G_MAXUINT32

struct _CsReference {
  CsMarginals *marginals;
  gboolean grouped;
  GArray *groups;
  CsDataset *sample;
};

CsReference *
cs_reference_new (CsNetwork *control)
{
  CsReference *reference = g_atomic_rc_box_new0 (CsReference);

  reference->marginals = cs_marginals_new (control);
  return reference;
}

static void
reference_clear (gpointer data)
{
  CsReference *reference = data;

  g_clear_pointer (&reference->sample, cs_dataset_unref);
  g_clear_pointer (&reference->groups, g_array_unref);
  cs_marginals_free (reference->marginals);
}

void
cs_reference_unref (CsReference *reference)
{
  g_atomic_rc_box_release_full (reference, reference_clear);
}

CsNetwork *
cs_reference_get_control (const CsReference *reference)
{
  return cs_marginals_get_network (reference->marginals);
}

CsMarginals *
cs_reference_get_marginals (const CsReference *reference)
{
  return reference->marginals;
}

const GArray *
cs_reference_get_groups (CsReference *reference, CsJob *job)
{
  if (!reference->grouped) {
    reference->groups = cs_marginals_hidden_groups (reference->marginals, job, NULL);
    reference->grouped = reference->groups || !cs_job_stopped (job);
  }
  return reference->groups;
}

CsDataset *
cs_reference_get_sample (CsReference *reference, GError **error)
{
  if (!reference->sample)
    reference->sample = cs_network_sample (cs_reference_get_control (reference), SAMPLE_ROWS,
                                           SAMPLE_SEED, NULL, error);
  return reference->sample;
}
