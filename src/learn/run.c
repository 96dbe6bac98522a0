#include "learn/run.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <pthread.h>
#include <stdatomic.h>

const char *const cs_stop_words[] = { "converged", "complete", "limit", "interrupted", NULL };

struct _CsRun {
  CsSettings *settings;
  CsDataset *dataset;
  CsKnowledge *knowledge;
  int version;

  gint64 began;

  _Atomic (CsStart *) start;
  _Atomic (CsResult *) result;
  pthread_mutex_t lock; /* guards the array, not the passes in it */
  GPtrArray *passes;
};

static void
series_free (gpointer data)
{
  CsSeries *series = data;

  g_free (series->name);
  g_array_unref (series->values);
  g_free (series);
}

CsResult *
cs_result_new (CsStop stop)
{
  CsResult *result = g_new0 (CsResult, 1);

  result->stop = stop;
  result->networks = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_network_unref);
  result->weights = g_array_new (FALSE, FALSE, sizeof (double));
  result->series = g_ptr_array_new_with_free_func (series_free);
  result->notices = g_ptr_array_new_with_free_func (g_free);
  return result;
}

void
cs_result_free (CsResult *result)
{
  if (!result)
    return;
  g_ptr_array_unref (result->networks);
  g_array_unref (result->weights);
  g_free (result->link_probabilities);
  g_ptr_array_unref (result->series);
  g_ptr_array_unref (result->notices);
  g_free (result);
}

CsSeries *
cs_result_add_series (CsResult *result, const char *name)
{
  CsSeries *series = g_new (CsSeries, 1);

  *series = (CsSeries){ g_strdup (name), g_array_new (FALSE, FALSE, sizeof (double)) };
  g_ptr_array_add (result->series, series);
  return series;
}

CsRun *
cs_run_new_unchecked (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
                      int version)
{
  CsRun *run = g_atomic_rc_box_new0 (CsRun);

  run->settings = cs_settings_copy (settings);
  run->dataset = cs_dataset_ref (dataset);
  run->knowledge = knowledge ? cs_knowledge_copy_for (knowledge, dataset->domain)
                             : cs_knowledge_new (dataset->domain);
  run->version = version;
  run->passes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_pass_free);
  pthread_mutex_init (&run->lock, NULL);
  return run;
}

CsRun *
cs_run_new (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
            GError **error)
{
  const CsLearner *learner = settings->learner;
  g_autoptr (CsRun) run = cs_run_new_unchecked (settings, dataset, knowledge, learner->version);

  if (dataset->n_cases == 0 || dataset->domain->n_variables == 0) {
    cs_fail (
        error, CS_ERROR_INPUT,
        _ ("There is nothing to learn from: the table has no cases, or no variable is in use"));
    return NULL;
  }
  if (!cs_knowledge_check (run->knowledge, error) ||
      (learner->check && !learner->check (settings, dataset, run->knowledge, error)))
    return NULL;
  return g_steal_pointer (&run);
}

CsRun *
cs_run_ref (CsRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

static void
run_clear (gpointer data)
{
  CsRun *run = data;
  CsStart *start = run->start;

  if (start) {
    cs_domain_unref (start->domain);
    cs_graph_free (start->graph);
    g_free (start);
  }
  cs_result_free (run->result);
  g_ptr_array_unref (run->passes);
  pthread_mutex_destroy (&run->lock);
  cs_knowledge_free (run->knowledge);
  cs_dataset_unref (run->dataset);
  cs_settings_free (run->settings);
}

void
cs_run_unref (CsRun *run)
{
  g_atomic_rc_box_release_full (run, run_clear);
}

void
cs_run_execute (CsRun *run, CsJob *job)
{
  g_return_if_fail (!run->start);

  g_autoptr (CsJob) own = job ? NULL : cs_job_new (1);
  run->began = g_get_monotonic_time ();
  run->settings->learner->learn (run, job ? job : own);
  g_warn_if_fail (run->start && run->result);
}

CsRun *
cs_learn (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge, CsJob *job,
          GError **error)
{
  CsRun *run = cs_run_new (settings, dataset, knowledge, error);

  if (run)
    cs_run_execute (run, job);
  return run;
}

void
cs_run_begin (CsRun *run, const CsStart *start)
{
  g_return_if_fail (!run->start);

  CsStart *copy = g_memdup2 (start, sizeof *start);
  copy->domain = cs_domain_ref (start->domain ? start->domain : run->dataset->domain);
  copy->graph = cs_graph_copy (start->graph);
  run->start = copy;
}

void
cs_run_append (CsRun *run, CsPass *pass)
{
  pthread_mutex_lock (&run->lock);
  g_ptr_array_add (run->passes, pass);
  pthread_mutex_unlock (&run->lock);
}

void
cs_run_finish (CsRun *run, CsResult *result)
{
  g_return_if_fail (!run->result);

  if (result->seconds == 0 && run->began)
    result->seconds = (double) (g_get_monotonic_time () - run->began) / G_USEC_PER_SEC;
  if (result->n_scored == 0)
    for (int i = 0; i < cs_run_n_passes (run); i++)
      result->n_scored += cs_run_get_pass (run, i)->n_scored;
  run->result = result;
}

int
cs_run_get_version (const CsRun *run)
{
  return run->version;
}

const CsSettings *
cs_run_get_settings (const CsRun *run)
{
  return run->settings;
}

const CsKnowledge *
cs_run_get_knowledge (const CsRun *run)
{
  return run->knowledge;
}

CsDataset *
cs_run_get_dataset (const CsRun *run)
{
  return run->dataset;
}

const CsStart *
cs_run_get_start (const CsRun *run)
{
  return run->start;
}

const CsResult *
cs_run_get_result (const CsRun *run)
{
  return run->result;
}

int
cs_run_n_passes (const CsRun *run)
{
  pthread_mutex_t *lock = (pthread_mutex_t *) &run->lock;

  pthread_mutex_lock (lock);
  int n_passes = (int) run->passes->len;
  pthread_mutex_unlock (lock);
  return n_passes;
}

const CsPass *
cs_run_get_pass (const CsRun *run, int index)
{
  pthread_mutex_t *lock = (pthread_mutex_t *) &run->lock;

  pthread_mutex_lock (lock);
  const CsPass *pass = (guint) index < run->passes->len ? run->passes->pdata[index] : NULL;
  pthread_mutex_unlock (lock);
  g_return_val_if_fail (pass, NULL);
  return pass;
}

CsGraph *
cs_run_graph_at (const CsRun *run, int position)
{
  CsGraph *graph = cs_graph_copy (cs_run_get_start (run)->graph);

  for (int i = 0; i < position; i++) {
    const CsPass *pass = cs_run_get_pass (run, i);

    if (cs_pass_accepted (pass))
      cs_move_apply (&pass->move, graph);
  }
  return graph;
}

double
cs_run_entropy_at (const CsRun *run, int position)
{
  return position > 0 ? cs_run_get_pass (run, position - 1)->entropy
                      : cs_run_get_start (run)->entropy;
}

CsGraph *
cs_run_graph (const CsRun *run)
{
  return cs_run_graph_at (run, cs_run_n_passes (run));
}

int
cs_run_find_pass (const CsRun *run, int position, int a, int b)
{
  for (int i = position - 1; i >= 0; i--) {
    const CsPass *pass = cs_run_get_pass (run, i);

    for (int j = 0; cs_pass_accepted (pass) && j < pass->move.n_added; j++) {
      CsEdge edge = pass->move.added[j];

      if ((edge.a == a && edge.b == b) || (edge.a == b && edge.b == a))
        return i;
    }
  }
  return -1;
}
