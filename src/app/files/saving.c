/* Saving a study, and asking before unsaved work is lost. */
#include "app/dialogs.h"
#include "app/files/files.h"
#include "base/error.h"
#include "data/output.h"
#include "study/study-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* What waits for the work to be saved or let go. */
typedef enum {
  THEN_NOTHING,
  THEN_CLOSE,
  THEN_TAKE_OFFER,
} Then;

typedef struct _Request Request;

typedef struct {
  Then then;
  guint n_changes;  /* so that work done during a save stays unsaved */
  guint n_studies;  /* so that a save never gives its file to the next study */
  gint64 modified;  /* the time of the study's file when it was last read or written */
  Request *request; /* the save under way */
} Saver;

struct _Request {
  GWeakRef window;
  GApplication *application; /* held, so that the program does not end in mid-write */
  CsStudy *study;
  GFile *file;
  guint n_changes;
  guint n_studies;
};

static Saver *
saver_of (gpointer window)
{
  return g_object_get_data (window, "saver");
}

/* 0 when there is no such file. */
static gint64
modification_time (GFile *file)
{
  const char *path = file ? g_file_peek_path (file) : NULL;
  GStatBuf status;

  if (!path || g_stat (path, &status) != 0)
    return 0;
  return status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

/* Not from within a dialog's answer: GTK 4.8 crashes when a dialog outlives its parent. */
static void
destroy_window (gpointer window)
{
  gtk_window_destroy (window);
  g_object_unref (window);
}

static void
conclude (CsWindow *window, gboolean proceed)
{
  Then then = saver_of (window)->then;

  saver_of (window)->then = THEN_NOTHING;
  cs_session_answer_offer (cs_window_get_session (window), proceed && then == THEN_TAKE_OFFER);
  if (proceed && then == THEN_CLOSE)
    g_idle_add_once (destroy_window, g_object_ref (window));
}

static void
request_free (gpointer data)
{
  Request *request = data;
  g_autoptr (CsWindow) window = g_weak_ref_get (&request->window);

  if (window && saver_of (window)->request == request) {
    saver_of (window)->request = NULL;
    cs_session_toast (cs_window_get_session (window), "%s", _ ("Saving was interrupted"));
    conclude (window, FALSE);
  }
  g_application_release (request->application);
  g_weak_ref_clear (&request->window);
  cs_study_free (request->study);
  g_object_unref (request->file);
  g_free (request);
}

static gpointer
save_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  const char *path = g_file_peek_path (request->file);

  if (path)
    cs_study_save (request->study, path, job, error);
  else
    cs_fail (error, CS_ERROR_USAGE, _ ("A study can be saved only in a folder of this computer"));
  return NULL;
}

static void ask_to_save (CsWindow *window);

static void
save_done (gpointer window, gpointer result, gpointer input, const GError *error)
{
  const Request *request = input;
  Saver *saver = saver_of (window);
  CsSession *session = cs_window_get_session (window);
  g_autofree char *title = cs_file_title (request->file);

  saver->request = NULL;
  if (error) {
    cs_session_report (session, _ ("Cannot Save the Study"), error);
    conclude (window, FALSE);
    return;
  }

  if (request->n_studies == saver->n_studies) {
    if (request->n_changes == saver->n_changes)
      cs_session_set_dirty (session, FALSE);
    cs_session_set_file (session, request->file);
    saver->modified = modification_time (request->file);
  }
  cs_recent_add (request->file);
  cs_session_toast (session, _ ("Saved “%s”"), title);
  if (saver->then && cs_session_is_dirty (session))
    ask_to_save (window);
  else
    conclude (window, TRUE);
}

static void
save_to (CsWindow *window, GFile *file)
{
  static const CsWork work = { save_work, save_done, request_free };
  Saver *saver = saver_of (window);
  Request *request = g_new (Request, 1);

  *request = (Request){
    .application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window))),
    .study = cs_study_copy (cs_session_get_study (cs_window_get_session (window))),
    .file = g_object_ref (file),
    .n_changes = saver->n_changes,
    .n_studies = saver->n_studies,
  };
  g_weak_ref_init (&request->window, window);
  g_application_hold (request->application);
  saver->request = request;
  cs_task_start (cs_window_get_task (window), &work, request);
}

static void
on_replace_answered (gpointer window, CsAnswer answer, gpointer file)
{
  if (answer == CS_ANSWER_DESTRUCTIVE)
    save_to (window, file);
  else
    conclude (window, FALSE);
}

static void
ask_to_replace (CsWindow *window, GFile *file, const char *body)
{
  CsQuestion question = { _ ("Replace the File?"), body, .destructive = _ ("_Replace") };

  cs_ask (window, &question, on_replace_answered, g_object_ref (file), g_object_unref);
}

/* Under another extension the study would not open, and might take the place of its own table. */
static void
save_under_name (CsWindow *window, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  if (cs_is_study_file (uri)) {
    save_to (window, file);
    return;
  }

  g_autofree char *full_uri = g_strconcat (uri, "." CS_STUDY_EXTENSION, NULL);
  g_autoptr (GFile) full = g_file_new_for_uri (full_uri);
  g_autofree char *title = cs_file_title (full);
  g_autofree char *body = g_strdup_printf (_ ("“%s” already exists."), title);
  if (modification_time (full))
    ask_to_replace (window, full, body);
  else
    save_to (window, full);
}

typedef struct {
  GWeakRef window;
  gboolean chosen;
} Choice;

static void
on_file_chosen (gpointer window, GFile *file, gpointer choice)
{
  ((Choice *) choice)->chosen = TRUE;
  save_under_name (window, file);
}

static void
choice_free (gpointer data)
{
  Choice *choice = data;
  g_autoptr (CsWindow) window = g_weak_ref_get (&choice->window);

  if (window && !choice->chosen)
    conclude (window, FALSE);
  g_weak_ref_clear (&choice->window);
  g_free (choice);
}

static char *
title_of (CsSession *session)
{
  return cs_study_title (cs_session_get_study (session), cs_session_get_file (session));
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const CsFileKind kinds[] = { { _ ("Studies"), CS_STUDY_EXTENSION }, { NULL } };
  g_autofree char *title = title_of (cs_window_get_session (window));
  g_autoptr (GRegex) extension = g_regex_new ("(\\.[[:alpha:]]+)?(\\.gz)?$", 0, 0, NULL);
  g_auto (GStrv) parts = g_regex_split (extension, g_strdelimit (title, "/", '-'), 0);
  g_autofree char *name = g_strconcat (parts[0] ? parts[0] : "", "." CS_STUDY_EXTENSION, NULL);
  Choice *choice = g_new0 (Choice, 1);

  g_weak_ref_init (&choice->window, window);
  cs_choose_file (window, _ ("Save the Study"), kinds, name, on_file_chosen, choice, choice_free);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GFile *file = cs_session_get_file (cs_window_get_session (window));
  gint64 modified = modification_time (file);

  if (!file) {
    save_as (NULL, NULL, window);
  } else if (modified && modified != saver_of (window)->modified && !saver_of (window)->request) {
    g_autofree char *title = cs_file_title (file);
    g_autofree char *body = g_strdup_printf (
        _ ("“%s” may have been changed by another window or program. Saving replaces those changes."),
        title);

    ask_to_replace (window, file, body);
  } else {
    save_to (window, file);
  }
}

static void
save_file (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  save_under_name (window, file);
}

static void
on_save_answered (gpointer window, CsAnswer answer, gpointer data)
{
  if (answer == CS_ANSWER_ACCEPT)
    save (NULL, NULL, window);
  else
    conclude (window, answer == CS_ANSWER_DESTRUCTIVE);
}

static void
ask_to_save (CsWindow *window)
{
  CsSession *session = cs_window_get_session (window);
  g_autofree char *title = title_of (session);
  g_autofree char *body =
      g_strdup_printf (_ ("Your work on “%s” will be lost unless it is saved."), title);
  CsQuestion question = { _ ("Save Changes?"), body,
                          .accept = cs_session_get_file (session) ? _ ("_Save") : _ ("_Save As…"),
                          .destructive = _ ("_Discard") };

  cs_ask (window, &question, on_save_answered, NULL, NULL);
}

static void
hold_back (CsWindow *window, Then then)
{
  Saver *saver = saver_of (window);
  gboolean waiting = saver->then || saver->request;

  saver->then = then;
  if (!waiting)
    ask_to_save (window);
}

static void
guard_offer (gpointer window)
{
  hold_back (window, THEN_TAKE_OFFER);
}

static gboolean
on_close_request (CsWindow *window)
{
  if (!cs_session_is_dirty (cs_window_get_session (window)) && !saver_of (window)->request)
    return FALSE;
  hold_back (window, THEN_CLOSE);
  return TRUE;
}

static void
on_changed (gpointer window, CsChange changes)
{
  Saver *saver = saver_of (window);
  CsSession *session = cs_window_get_session (window);

  saver->n_changes++;
  if (changes & CS_CHANGE_STUDY) {
    saver->n_studies++;
    /* A study that arrives with unsaved work was not just read from its file. */
    saver->modified = cs_session_is_dirty (session)
                          ? saver->modified
                          : modification_time (cs_session_get_file (session));
  }
}

void
cs_files_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "save", save },
    { "save-as", save_as },
    { "save-file", save_file, "s" },
  };
  static const CsWindowCommand commands[] = {
    { "win.save", N_ ("_Save the Study"), "<Control>s", CS_MENU_FILE },
    { "win.save-as", N_ ("Save the Study _As…"), "<Control><Shift>s", CS_MENU_FILE },
  };
  CsSession *session = cs_window_get_session (window);

  g_object_set_data_full (G_OBJECT (window), "saver", g_new0 (Saver, 1), g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Files"), commands, G_N_ELEMENTS (commands));
  cs_session_set_guard (session, guard_offer, window);
  cs_session_watch (session, CS_CHANGE_STUDY | CS_CHANGE_FILE, on_changed, window);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  cs_autosave_install (window);
  cs_recent_install (window);
}
