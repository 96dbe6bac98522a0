/* The one way to do slow work. A task is a slot that runs one piece of work at a time on another
 * thread. Its owner makes it in init and calls cs_task_release() in dispose. It has a boolean
 * property "busy", and emits "tick" about 30 times a second while it is. */
#pragma once

#include "base/job.h"

#include <glib-object.h>

#define CS_TYPE_TASK (cs_task_get_type ())
G_DECLARE_FINAL_TYPE (CsTask, cs_task, CS, TASK, GObject)

typedef struct {
  /* On a worker. It touches nothing but `input`. */
  gpointer (*work) (gpointer input, CsJob *job, GError **error);
  /* On the main thread, unless the work was superseded or cancelled. It takes `result`. */
  void (*done) (gpointer owner, gpointer result, gpointer input, const GError *error);
  GDestroyNotify free_input;  /* nullable; called last, on the main thread */
  GDestroyNotify free_result; /* nullable; for a result that `done` never sees */
} CsWork;

/* `owner` is only handed to `done`; no reference is taken. */
CsTask *cs_task_new (gpointer owner);
/* Cancels the work and drops the owner's reference. */
void cs_task_release (CsTask *self);

/* Takes `input`; `work` must be static. Earlier work is stopped and forgotten, and this begins when
 * that has returned, so it may be called on every move of a slider. */
void cs_task_start (CsTask *self, const CsWork *work, gpointer input);
/* Stops the job. `done` is still called, with whatever `work` returns. */
void cs_task_stop (CsTask *self);
/* Stops the job and forgets it. */
void cs_task_cancel (CsTask *self);

gboolean cs_task_is_busy (CsTask *self);
CsProgress cs_task_get_progress (CsTask *self);

/* Whether work of any task, forgotten work included, has yet to return. */
gboolean cs_tasks_pending (void);
