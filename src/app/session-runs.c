/* The session's runs: the search under way, the list, and the pass that is being looked at. */
#include "app/session-private.h"
#include "learn/describe.h"

#include <glib/gi18n.h>

static void
note_new_work (CsSession *self)
{
  if (!self->study->example || self->file)
    cs_session_set_dirty (self, TRUE);
}

/* Takes `run` out of the list, but leaves it selected. */
static void
drop_run (CsSession *self, CsRun *run)
{
  g_ptr_array_remove (self->overlaid, run);
  if (run == self->draft)
    self->draft = NULL;
  if (run == self->running)
    g_clear_pointer (&self->running, cs_run_unref);
  else
    g_ptr_array_remove (self->study->runs, run);
}

static void
abandon_search (CsSession *self)
{
  cs_task_cancel (self->search);
  g_clear_pointer (&self->starting, cs_run_unref);
  if (self->running)
    drop_run (self, self->running);
}

static void
select_last_run (CsSession *self)
{
  int n_runs = cs_session_n_runs (self);

  cs_session_select_run (self, n_runs > 0 ? cs_session_nth_run (self, n_runs - 1) : NULL);
}

void
cs_session_reset_runs (CsSession *self)
{
  cs_session_hold (self);
  abandon_search (self);
  self->draft = NULL;
  g_ptr_array_set_size (self->overlaid, 0);
  select_last_run (self);
  cs_session_tell (self, CS_CHANGE_RUNS | CS_CHANGE_BUSY | CS_CHANGES_OF_RUN);
}

static gboolean
replaces_draft (CsSession *self, const CsRun *run)
{
  if (!self->draft || cs_session_is_overlaid (self, self->draft))
    return FALSE;

  g_autofree char *old = cs_describe_settings (cs_run_get_settings (self->draft));
  g_autofree char *new = cs_describe_settings (cs_run_get_settings (run));
  return self->mode == CS_START_DRAFT || g_str_equal (old, new);
}

/* The position at which to show the starting run, or -1 while it has yet to get there. */
static int
first_position (CsSession *self)
{
  gboolean finished = cs_run_get_result (self->starting) != NULL;
  int n_passes = cs_run_n_passes (self->starting);
  int n_shared = 0;

  if (!cs_run_get_start (self->starting))
    return -1;
  if (self->mode != CS_START_RESUME || !self->run)
    return 0;
  for (; n_shared < cs_run_n_passes (self->run); n_shared++) {
    if (n_shared == n_passes)
      return finished ? n_shared : -1;
    if (cs_run_get_pass (self->run, n_shared)->entropy !=
        cs_run_get_pass (self->starting, n_shared)->entropy)
      break;
  }
  return n_shared;
}

static void
show_begun_run (CsSession *self, int position)
{
  if (self->running)
    drop_run (self, self->running);
  if (replaces_draft (self, self->starting))
    drop_run (self, self->draft);
  self->running = g_steal_pointer (&self->starting);
  self->draft = self->mode == CS_START_DRAFT ? self->running : NULL;

  cs_session_select_run (self, self->running);
  if (self->mode == CS_START_PLAY || self->mode == CS_START_RESUME) {
    cs_session_set_playback (self, CS_PLAYBACK_PLAYING);
    cs_session_set_position (self, position);
  }
  cs_session_edited (self, CS_CHANGE_RUNS);
}

void
cs_session_poll_search (CsSession *self)
{
  int position = self->starting ? first_position (self) : -1;

  cs_session_hold (self);
  if (position >= 0)
    show_begun_run (self, position);
  if (self->run && cs_run_n_passes (self->run) != self->n_passes_told) {
    self->n_passes_told = cs_run_n_passes (self->run);
    if (self->playback == CS_PLAYBACK_LATEST)
      cs_session_set_position (self, self->n_passes_told);
    cs_session_edited (self, CS_CHANGE_PASSES);
  }
  cs_session_tell (self, 0);
}

static gpointer
search_work (gpointer run, CsJob *job, GError **error)
{
  cs_run_execute (run, job);
  return NULL;
}

static void
search_done (gpointer owner, gpointer result, gpointer run, const GError *error)
{
  CsSession *self = owner;

  cs_session_hold (self);
  cs_session_poll_search (self);
  g_ptr_array_add (self->study->runs, g_steal_pointer (&self->running));
  note_new_work (self);
  cs_session_tell (self,
                   CS_CHANGE_RUNS | CS_CHANGE_BUSY | (run == self->run ? CS_CHANGE_PASSES : 0));
}

void
cs_session_execute (CsSession *self, CsRun *run, CsStartMode mode)
{
  static const CsWork work = { search_work, search_done, (GDestroyNotify) cs_run_unref };

  g_return_if_fail (cs_run_get_dataset (run) == cs_session_get_dataset (self));

  g_clear_pointer (&self->starting, cs_run_unref);
  self->starting = cs_run_ref (run);
  self->mode = mode;
  cs_task_start (self->search, &work, cs_run_ref (run));
  cs_session_edited (self, CS_CHANGE_BUSY);
}

void
cs_session_start_run (CsSession *self, CsStartMode mode)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsRun) run = cs_run_new (self->study->settings, cs_session_get_dataset (self),
                                      self->study->knowledge, &error);

  if (run)
    cs_session_execute (self, run, mode);
  else if (mode != CS_START_DRAFT)
    cs_session_report (self, _ ("Cannot Run the Search"), error);
}

CsTask *
cs_session_get_search (CsSession *self)
{
  return self->search;
}

void
cs_session_add_run (CsSession *self, CsRun *run)
{
  g_return_if_fail (cs_run_get_dataset (run) == cs_session_get_dataset (self));

  cs_session_hold (self);
  if (!g_ptr_array_find (self->study->runs, run, NULL))
    g_ptr_array_add (self->study->runs, cs_run_ref (run));
  note_new_work (self);
  cs_session_select_run (self, run);
  cs_session_tell (self, CS_CHANGE_RUNS);
}

void
cs_session_remove_run (CsSession *self, CsRun *run)
{
  cs_session_hold (self);
  if (run == self->running)
    abandon_search (self);
  else
    drop_run (self, run);
  if (run == self->run)
    select_last_run (self);
  note_new_work (self);
  cs_session_tell (self, CS_CHANGE_RUNS | CS_CHANGE_BUSY);
}

int
cs_session_n_runs (CsSession *self)
{
  return (int) self->study->runs->len + (self->running != NULL);
}

CsRun *
cs_session_nth_run (CsSession *self, int index)
{
  return index < (int) self->study->runs->len ? self->study->runs->pdata[index] : self->running;
}

char *
cs_session_name_run (CsSession *self, const CsRun *run)
{
  g_autofree char *settings = cs_describe_settings (cs_run_get_settings (run));
  guint index = self->study->runs->len;

  g_ptr_array_find (self->study->runs, run, &index);
  return g_strdup_printf (C_ ("a run's number and settings", "%u. %s"), index + 1, settings);
}

CsRun *
cs_session_get_run (CsSession *self)
{
  return self->run;
}

void
cs_session_select_run (CsSession *self, CsRun *run)
{
  g_autoptr (CsRun) old = self->run;

  cs_session_hold (self);
  self->run = run ? cs_run_ref (run) : NULL;
  self->n_passes_told = run ? cs_run_n_passes (run) : 0;
  cs_session_set_trial (self, NULL);
  cs_session_set_playback (self, CS_PLAYBACK_LATEST);
  cs_session_tell (self, run == old ? 0 : CS_CHANGES_OF_RUN);
}

CsDomain *
cs_session_get_domain (CsSession *self)
{
  return self->run ? cs_run_get_start (self->run)->domain : cs_session_get_dataset (self)->domain;
}

gboolean
cs_session_is_overlaid (CsSession *self, const CsRun *run)
{
  return g_ptr_array_find (self->overlaid, run, NULL);
}

void
cs_session_set_overlaid (CsSession *self, CsRun *run, gboolean overlaid)
{
  if (overlaid == cs_session_is_overlaid (self, run))
    return;
  if (overlaid)
    g_ptr_array_add (self->overlaid, run);
  else
    g_ptr_array_remove (self->overlaid, run);
  cs_session_edited (self, CS_CHANGE_RUNS);
}

CsPlayback
cs_session_get_playback (CsSession *self)
{
  return self->playback;
}

void
cs_session_set_playback (CsSession *self, CsPlayback playback)
{
  CsChange changes = playback == self->playback ? 0 : CS_CHANGE_PLAYBACK;

  cs_session_hold (self);
  self->playback = playback;
  if (playback == CS_PLAYBACK_LATEST)
    cs_session_set_position (self, G_MAXINT);
  cs_session_tell (self, changes);
}

int
cs_session_get_position (CsSession *self)
{
  return self->position;
}

void
cs_session_set_position (CsSession *self, int position)
{
  int last = self->run ? cs_run_n_passes (self->run) : 0;

  position = CLAMP (position, 0, last);
  if (position == self->position)
    return;
  cs_session_hold (self);
  self->position = position;
  cs_session_set_trial (self, NULL);
  cs_session_tell (self, CS_CHANGE_POSITION);
}

void
cs_session_seek (CsSession *self, int position)
{
  cs_session_hold (self);
  cs_session_set_playback (self, CS_PLAYBACK_PAUSED);
  cs_session_set_position (self, position);
  cs_session_tell (self, 0);
}

void
cs_session_set_trial (CsSession *self, CsPass *trial)
{
  g_autoptr (CsPass) old = self->trial;

  self->trial = trial;
  if (old || trial)
    cs_session_edited (self, CS_CHANGE_TRIAL);
}

const CsPass *
cs_session_get_trial (CsSession *self)
{
  return self->trial;
}
