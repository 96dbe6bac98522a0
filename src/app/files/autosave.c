/* Keeps a copy of unsaved work, and offers the copies that a crash left behind. */
#include "app/application.h"
#include "app/dialogs.h"
#include "app/files/files.h"
#include "study/recovery.h"

#include <glib/gi18n.h>

#define LEAST_PAUSE_MILLISECONDS 1000
/* The pause is this many times as long as the last copy took, so a large study costs little. */
#define PAUSE_FACTOR 10

typedef struct {
  CsWindow *window;
  CsTask *writing;
  CsTask *reading;
  CsRecovery *recovery; /* NULL while all is saved */
  gboolean stale;
  gboolean warned;
  guint pause;
  guint timer;
  guint search;
  GtkApplication *application;
} Autosave;

typedef struct {
  GApplication *application; /* held, so that a copy that is no longer wanted gets removed */
  CsRecovery *recovery;
  CsStudy *study;
  GFile *file;
  gint64 began;
} Copy;

static Autosave *
autosave_of (gpointer window)
{
  return g_object_get_data (window, "autosave");
}

static void
copy_free (gpointer data)
{
  Copy *copy = data;

  cs_recovery_unref (copy->recovery);
  cs_study_free (copy->study);
  g_clear_object (&copy->file);
  g_application_release (copy->application);
  g_free (copy);
}

static gpointer
write_work (gpointer input, CsJob *job, GError **error)
{
  const Copy *copy = input;

  cs_recovery_write (copy->recovery, copy->study, copy->file, job, error);
  return NULL;
}

static void schedule (Autosave *self);

static void
write_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  Autosave *self = owner;
  gint64 milliseconds = (g_get_monotonic_time () - ((const Copy *) input)->began) / 1000;

  self->pause = (guint) MAX (PAUSE_FACTOR * milliseconds, LEAST_PAUSE_MILLISECONDS);
  if (error && !self->warned)
    cs_session_toast_action (cs_window_get_session (self->window),
                             _ ("No copy of your work can be kept in case of a crash"), _ ("_Save"),
                             "win.save");
  self->warned = error != NULL;
  schedule (self);
}

static void
write_copy (gpointer data)
{
  static const CsWork work = { write_work, write_done, copy_free };
  Autosave *self = data;
  CsSession *session = cs_window_get_session (self->window);
  GFile *file = cs_session_get_file (session);

  self->timer = 0;
  if (cs_task_is_busy (self->writing))
    return;
  if (!self->recovery)
    self->recovery = cs_recovery_new ();
  self->stale = FALSE;

  Copy copy = { G_APPLICATION (self->application), cs_recovery_ref (self->recovery),
                cs_study_copy (cs_session_get_study (session)), file ? g_object_ref (file) : NULL,
                g_get_monotonic_time () };
  g_application_hold (copy.application);
  cs_task_start (self->writing, &work, g_memdup2 (&copy, sizeof copy));
}

static void
schedule (Autosave *self)
{
  if (self->stale && !self->timer)
    self->timer = g_timeout_add_once (self->pause, write_copy, self);
}

static void
drop_copy (Autosave *self)
{
  self->stale = FALSE;
  self->pause = LEAST_PAUSE_MILLISECONDS;
  cs_task_cancel (self->writing);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->recovery, cs_recovery_unref);
}

static void
on_changed (gpointer window, CsChange changes)
{
  Autosave *self = autosave_of (window);

  if (!self)
    return;
  self->stale = cs_session_is_dirty (cs_window_get_session (window));
  if (self->stale)
    schedule (self);
  else
    drop_copy (self);
}

static gpointer
read_work (gpointer recovery, CsJob *job, GError **error)
{
  return cs_recovery_read (recovery, job, error);
}

/* This window if it shows only an untouched example, and else a new one. */
static CsWindow *
find_free_window (const Autosave *self)
{
  CsSession *session = cs_window_get_session (self->window);

  if (cs_session_get_study (session)->example && !cs_session_get_file (session) &&
      !cs_session_is_dirty (session) && !cs_task_is_busy (cs_window_get_task (self->window)))
    return self->window;

  CsWindow *window = cs_application_new_window (CS_APPLICATION (self->application));
  g_clear_handle_id (&autosave_of (window)->search, g_source_remove);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void offer_leftover (gpointer data);

static void
read_done (gpointer owner, gpointer study, gpointer recovery, const GError *error)
{
  Autosave *self = owner;

  if (!study) {
    cs_session_report (cs_window_get_session (self->window), _ ("Cannot Recover the Work"), error);
    return;
  }

  CsWindow *window = find_free_window (self);
  CsSession *session = cs_window_get_session (window);
  g_autoptr (GFile) file = cs_recovery_get_file (recovery);

  cs_session_set_study (session, study, file);
  cs_session_set_dirty (session, TRUE);
  cs_recovery_claim (recovery);
  autosave_of (window)->recovery = cs_recovery_ref (recovery);
  offer_leftover (self);
}

static void
on_answered (gpointer window, CsAnswer answer, gpointer recovery)
{
  static const CsWork work = { read_work, read_done, (GDestroyNotify) cs_recovery_unref,
                               (GDestroyNotify) cs_study_free };
  Autosave *self = autosave_of (window);

  if (answer == CS_ANSWER_ACCEPT) {
    cs_task_start (self->reading, &work, cs_recovery_ref (recovery));
  } else if (answer == CS_ANSWER_DESTRUCTIVE) {
    cs_recovery_claim (recovery);
    offer_leftover (self);
  }
}

static void
offer_leftover (gpointer data)
{
  Autosave *self = data;
  CsRecovery *recovery = cs_recovery_find ();

  self->search = 0;
  if (!recovery)
    return;

  g_autofree char *title = cs_recovery_get_title (recovery);
  g_autoptr (GDateTime) time = cs_recovery_get_time (recovery);
  g_autofree char *when = g_date_time_format (time, "%x %R");
  g_autofree char *body = g_strdup_printf (
      _ ("Cliquescope ended before your work on “%s” was saved. A copy was kept on %s."), title,
      when);
  CsQuestion question = { _ ("Recover Unsaved Work?"), body, .accept = _ ("_Recover"),
                          .destructive = _ ("_Discard") };
  cs_ask (self->window, &question, on_answered, recovery, (GDestroyNotify) cs_recovery_unref);
}

static void
on_window_removed (CsWindow *window, GtkWindow *removed)
{
  Autosave *self = GTK_WINDOW (window) == removed ? autosave_of (window) : NULL;

  if (!self)
    return;
  drop_copy (self);
  cs_task_release (self->writing);
  cs_task_release (self->reading);
  g_clear_handle_id (&self->search, g_source_remove);
  g_object_set_data (G_OBJECT (window), "autosave", NULL);
}

void
cs_autosave_install (CsWindow *window)
{
  Autosave *self = g_new0 (Autosave, 1);

  self->window = window;
  self->application = gtk_window_get_application (GTK_WINDOW (window));
  self->writing = cs_task_new (self);
  self->reading = cs_task_new (self);
  self->search = g_idle_add_once (offer_leftover, self);
  g_object_set_data_full (G_OBJECT (window), "autosave", self, g_free);
  cs_session_watch (cs_window_get_session (window), CS_CHANGE_FILE, on_changed, window);
  g_signal_connect_object (self->application, "window-removed", G_CALLBACK (on_window_removed),
                           window, G_CONNECT_SWAPPED);
}
