#include "study/shared-counter.h"

struct _CsSharedCounter {
  CsDataset *dataset;
  GMutex lock;
  CsCounter *counter;
};

CsSharedCounter *
cs_shared_counter_new (CsDataset *dataset)
{
  CsSharedCounter *shared = g_atomic_rc_box_new0 (CsSharedCounter);

  shared->dataset = cs_dataset_ref (dataset);
  g_mutex_init (&shared->lock);
  return shared;
}

CsSharedCounter *
cs_shared_counter_ref (CsSharedCounter *shared)
{
  return g_atomic_rc_box_acquire (shared);
}

static void
shared_counter_clear (gpointer data)
{
  CsSharedCounter *shared = data;

  g_clear_pointer (&shared->counter, cs_counter_free);
  g_mutex_clear (&shared->lock);
  cs_dataset_unref (shared->dataset);
}

void
cs_shared_counter_unref (CsSharedCounter *shared)
{
  g_atomic_rc_box_release_full (shared, shared_counter_clear);
}

CsCounter *
cs_shared_counter_get (CsSharedCounter *shared)
{
  g_mutex_lock (&shared->lock);
  /* It has no job, because a counter that one worker stopped would mislead the others. */
  if (!shared->counter)
    shared->counter = cs_counter_new (shared->dataset, NULL);
  g_mutex_unlock (&shared->lock);
  return shared->counter;
}
