#include "base/job.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <pthread.h>
#include <stdatomic.h>

/* A search hands out work every few microseconds, and waking a sleeping thread takes longer than
 * that, so a thread polls for this long before it sleeps. */
#define POLL_MICROSECONDS 100

typedef struct {
  CsJob *job;
  GThread *thread;
  int index;
} Worker;

/* The locks are pthread's because ThreadSanitizer cannot see into GLib's. */
struct _CsJob {
  atomic_int references;
  CsJob *parent;
  atomic_bool stopped;
  int n_threads;

  _Atomic (const char *) stage;
  atomic_int level;
  _Atomic guint64 done;
  _Atomic guint64 total;
  _Atomic guint64 scored;

  Worker *workers;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  gboolean closing;
  gboolean open; /* whether workers may still join the round */
  atomic_uint round;
  atomic_uint busy;
  CsWorkFunc func;
  gpointer data;
  gsize n_items;
  atomic_size_t next_item;
};

CsJob *
cs_job_new (int n_threads)
{
  return cs_job_new_child (NULL, n_threads);
}

CsJob *
cs_job_new_child (CsJob *parent, int n_threads)
{
  CsJob *job = g_new0 (CsJob, 1);

  job->references = 1;
  job->parent = parent ? cs_job_ref (parent) : NULL;
  job->n_threads = MIN (n_threads > 0 ? n_threads : (int) g_get_num_processors (), CS_MAX_THREADS);
  pthread_mutex_init (&job->lock, NULL);
  pthread_cond_init (&job->changed, NULL);
  return job;
}

CsJob *
cs_job_ref (CsJob *job)
{
  job->references++;
  return job;
}

void
cs_job_unref (CsJob *job)
{
  if (--job->references > 0)
    return;
  if (job->workers) {
    pthread_mutex_lock (&job->lock);
    job->closing = TRUE;
    job->round++;
    pthread_cond_broadcast (&job->changed);
    pthread_mutex_unlock (&job->lock);
    for (int i = 1; i < job->n_threads; i++)
      g_thread_join (job->workers[i].thread);
    g_free (job->workers);
  }
  pthread_cond_destroy (&job->changed);
  pthread_mutex_destroy (&job->lock);
  g_clear_pointer (&job->parent, cs_job_unref);
  g_free (job);
}

void
cs_job_stop (CsJob *job)
{
  if (job)
    job->stopped = TRUE;
}

gboolean
cs_job_stopped (const CsJob *job)
{
  for (; job; job = job->parent)
    if (job->stopped)
      return TRUE;
  return FALSE;
}

gboolean
cs_job_check (const CsJob *job, GError **error)
{
  return !cs_job_stopped (job) || cs_fail (error, CS_ERROR_STOPPED, _ ("Stopped"));
}

void
cs_job_begin (CsJob *job, const char *stage, guint64 total)
{
  if (!job)
    return;
  job->done = 0;
  job->total = total;
  job->stage = stage;
}

void
cs_job_advance (CsJob *job, guint64 amount)
{
  if (job)
    job->done += amount;
}

void
cs_job_set_level (CsJob *job, int level)
{
  if (job)
    job->level = level;
}

void
cs_job_add_scored (CsJob *job, guint64 n_moves)
{
  if (job)
    job->scored += n_moves;
}

CsProgress
cs_job_get_progress (const CsJob *job)
{
  if (!job)
    return (CsProgress){ 0 };
  return (CsProgress){ job->stage, job->level, job->done, job->total, job->scored };
}

int
cs_job_get_threads (const CsJob *job)
{
  return job ? job->n_threads : 1;
}

static void
take_items (CsJob *job, int worker)
{
  for (gsize item; !cs_job_stopped (job) && (item = job->next_item++) < job->n_items;)
    job->func (item, worker, job->data);
}

/* Returns, holding the lock, once (`*word` == `value`) is `wanted`. */
static void
lock_when (CsJob *job, const atomic_uint *word, guint value, gboolean wanted)
{
  gint64 deadline = g_get_monotonic_time () + POLL_MICROSECONDS;

  while ((*word == value) != wanted && g_get_monotonic_time () < deadline)
    continue;
  pthread_mutex_lock (&job->lock);
  while ((*word == value) != wanted)
    pthread_cond_wait (&job->changed, &job->lock);
}

static gpointer
worker_main (gpointer data)
{
  const Worker *worker = data;
  CsJob *job = worker->job;

  for (guint round = 0;;) {
    lock_when (job, &job->round, round, FALSE);
    round = job->round;
    gboolean closing = job->closing;
    if (job->open) {
      job->busy++;
      pthread_mutex_unlock (&job->lock);
      take_items (job, worker->index);
      pthread_mutex_lock (&job->lock);
      if (--job->busy == 0)
        pthread_cond_broadcast (&job->changed);
    }
    pthread_mutex_unlock (&job->lock);
    if (closing)
      return NULL;
  }
}

static void
start_workers (CsJob *job)
{
  job->workers = g_new0 (Worker, job->n_threads);
  for (int i = 1; i < job->n_threads; i++) {
    job->workers[i] = (Worker){ .job = job, .index = i };
    job->workers[i].thread = g_thread_new ("worker", worker_main, &job->workers[i]);
  }
}

void
cs_job_parallel (CsJob *job, gsize n_items, CsWorkFunc func, gpointer data)
{
  if (cs_job_get_threads (job) == 1 || n_items < 2) {
    for (gsize item = 0; item < n_items && !cs_job_stopped (job); item++)
      func (item, 0, data);
    return;
  }
  if (!job->workers)
    start_workers (job);

  pthread_mutex_lock (&job->lock);
  job->func = func;
  job->data = data;
  job->n_items = n_items;
  job->next_item = 0;
  job->open = TRUE;
  job->round++;
  pthread_cond_broadcast (&job->changed);
  pthread_mutex_unlock (&job->lock);

  take_items (job, 0);

  lock_when (job, &job->busy, 0, TRUE);
  job->open = FALSE;
  pthread_mutex_unlock (&job->lock);
}
