#include "model/reference.h"

#include "model/hidden-groups.h"
#include "model/infer.h"
#include "model/sample.h"

#define SAMPLE_ROWS 20000
/* Beyond the seeds that a user can give, so that the sample is never one that was learned from. */
#define SAMPLE_SEED G_MAXUINT32
#define MAX_REMEMBERED_CELLS (1 << 23)

struct _CsReference {
  CsNetwork *control;
  gboolean compiled;
  CsJunctionTree *tree; /* NULL if the control is too wide */
  CsInference *inference;
  GHashTable *joints; /* from the GBytes of sorted variables to a CsFactor or NULL */
  gsize n_cells;      /* in `joints` */
  GArray *groups;
  CsDataset *sample;
};

CsReference *
cs_reference_new (CsNetwork *control)
{
  CsReference *reference = g_atomic_rc_box_new0 (CsReference);

  reference->control = cs_network_ref (control);
  reference->joints = g_hash_table_new_full (
      g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, (GDestroyNotify) cs_factor_free);
  return reference;
}

CsReference *
cs_reference_ref (CsReference *reference)
{
  return g_atomic_rc_box_acquire (reference);
}

static void
reference_clear (gpointer data)
{
  CsReference *reference = data;

  g_clear_pointer (&reference->sample, cs_dataset_unref);
  g_clear_pointer (&reference->groups, g_array_unref);
  g_hash_table_unref (reference->joints);
  cs_inference_free (reference->inference);
  cs_junction_tree_free (reference->tree);
  cs_network_unref (reference->control);
}

void
cs_reference_unref (CsReference *reference)
{
  g_atomic_rc_box_release_full (reference, reference_clear);
}

CsNetwork *
cs_reference_get_control (const CsReference *reference)
{
  return reference->control;
}

static gboolean
compile (CsReference *reference)
{
  if (!reference->compiled) {
    reference->compiled = TRUE;
    reference->tree = cs_junction_tree_new (reference->control, NULL);
    if (reference->tree) {
      reference->inference = cs_inference_new (reference->tree);
      cs_inference_run (reference->inference, NULL);
    }
  }
  return reference->tree != NULL;
}

const CsFactor *
cs_reference_get_joint (CsReference *reference, const int *vars, int n_vars)
{
  int *sorted = g_memdup2 (vars, n_vars * sizeof *vars);
  CsFactor *joint = NULL;

  cs_sort_nodes (sorted, n_vars);

  g_autoptr (GBytes) key = g_bytes_new_take (sorted, n_vars * sizeof *vars);
  if (g_hash_table_lookup_extended (reference->joints, key, NULL, (gpointer *) &joint) ||
      !compile (reference))
    return joint;

  if (reference->n_cells > MAX_REMEMBERED_CELLS) {
    g_hash_table_remove_all (reference->joints);
    reference->n_cells = 0;
  }
  joint = cs_inference_joint (reference->inference, sorted, n_vars, NULL);
  reference->n_cells += joint ? joint->n_cells : 0;
  g_hash_table_insert (reference->joints, g_steal_pointer (&key), joint);
  return joint;
}

const GArray *
cs_reference_get_groups (CsReference *reference, CsJob *job)
{
  if (!reference->groups && compile (reference))
    reference->groups = cs_network_hidden_groups (reference->control, job, NULL);
  return reference->groups;
}

CsDataset *
cs_reference_get_sample (CsReference *reference, GError **error)
{
  if (!reference->sample)
    reference->sample = cs_network_sample (reference->control, SAMPLE_ROWS, SAMPLE_SEED, NULL, error);
  return reference->sample;
}
