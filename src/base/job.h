/* A job is the handle on one piece of slow work: its stop flag, its progress and its threads.
 * The worker reports and any other thread polls. Every function but ref and unref accepts NULL,
 * which stands for work on one thread that nobody watches or stops. */
#pragma once

#include <glib.h>

#define CS_MAX_THREADS 256

typedef struct _CsJob CsJob;

typedef struct {
  const char *stage; /* a static, translated phrase; NULL before the first stage */
  int level;         /* the search level, or 0 */
  guint64 done;
  guint64 total;  /* 0 when unknown */
  guint64 scored; /* moves scored since the job began */
} CsProgress;

/* `n_threads` 0 means one for each processor. */
CsJob *cs_job_new (int n_threads);
/* A job with its own progress and threads, which stops when `parent` (nullable) does. */
CsJob *cs_job_new_child (CsJob *parent, int n_threads);
CsJob *cs_job_ref (CsJob *job);
void cs_job_unref (CsJob *job);

/* Safe in a signal handler. */
void cs_job_stop (CsJob *job);
gboolean cs_job_stopped (const CsJob *job);
/* Returns FALSE with CS_ERROR_STOPPED once the job has been stopped. */
gboolean cs_job_check (const CsJob *job, GError **error);

void cs_job_begin (CsJob *job, const char *stage, guint64 total);
void cs_job_advance (CsJob *job, guint64 amount);
void cs_job_set_level (CsJob *job, int level);
void cs_job_add_scored (CsJob *job, guint64 n_moves);
CsProgress cs_job_get_progress (const CsJob *job);

int cs_job_get_threads (const CsJob *job);

/* `worker` is below cs_job_get_threads(), and no two calls that run at once share one. */
typedef void (*CsWorkFunc) (gsize item, int worker, gpointer data);

/* Calls `func` for items 0 to `n_items` - 1 on the job's threads, the caller's among them, and
 * waits. Items not begun when the job is stopped are skipped. It costs about a microsecond when
 * called in a loop. `func` must not call it again on the same job: give it a child job. */
void cs_job_parallel (CsJob *job, gsize n_items, CsWorkFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsJob, cs_job_unref)
