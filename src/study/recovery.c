#include "study/recovery.h"

#include "data/output.h"
#include "study/study-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define STUDY_NAME "unsaved." CS_STUDY_EXTENSION
#define NOTE_NAME "origin"
#define NOTE_GROUP "Study"

struct _CsRecovery {
  char *folder; /* NULL until it is locked */
  int lock;
  gboolean kept;
  gint64 time;
};

static char *
root_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "cliquescope", "recovery", NULL);
}

CsRecovery *
cs_recovery_new (void)
{
  return g_atomic_rc_box_new0 (CsRecovery);
}

static gboolean
lock_folder (CsRecovery *recovery, const char *folder)
{
  int lock = g_open (folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);

  if (lock < 0)
    return FALSE;
  /* On a file system without locks, offering live work is better than keeping no copy. */
  if (flock (lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close (lock);
    return FALSE;
  }
  recovery->folder = g_strdup (folder);
  recovery->lock = lock;
  return TRUE;
}

CsRecovery *
cs_recovery_find (void)
{
  g_autofree char *root = root_folder ();
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  CsRecovery *newest = NULL;

  for (const char *name; folders && (name = g_dir_read_name (folders));) {
    g_autofree char *folder = g_build_filename (root, name, NULL);
    g_autoptr (CsRecovery) found = cs_recovery_new ();
    GStatBuf status;

    if (!lock_folder (found, folder) || fstatat (found->lock, STUDY_NAME, &status, 0) != 0)
      continue;
    found->kept = TRUE;
    found->time = status.st_mtime;
    if (!newest || found->time > newest->time) {
      g_clear_pointer (&newest, cs_recovery_unref);
      newest = g_steal_pointer (&found);
    }
  }
  return newest;
}

CsRecovery *
cs_recovery_ref (CsRecovery *recovery)
{
  return g_atomic_rc_box_acquire (recovery);
}

static void
recovery_clear (gpointer data)
{
  CsRecovery *recovery = data;

  if (!recovery->folder)
    return;
  if (!recovery->kept) {
    g_autoptr (GDir) files = g_dir_open (recovery->folder, 0, NULL);

    for (const char *name; files && (name = g_dir_read_name (files));)
      unlinkat (recovery->lock, name, 0);
    g_rmdir (recovery->folder);
  }
  close (recovery->lock);
  g_free (recovery->folder);
}

void
cs_recovery_unref (CsRecovery *recovery)
{
  g_atomic_rc_box_release_full (recovery, recovery_clear);
}

void
cs_recovery_claim (CsRecovery *recovery)
{
  recovery->kept = FALSE;
}

static gboolean
make_folder (CsRecovery *recovery, GError **error)
{
  g_autofree char *root = root_folder ();
  g_autofree char *folder = g_build_filename (root, "XXXXXX", NULL);

  return (g_mkdir_with_parents (root, 0700) == 0 && g_mkdtemp (folder) &&
          lock_folder (recovery, folder)) ||
         cs_fail_errno (error);
}

gboolean
cs_recovery_write (CsRecovery *recovery, const CsStudy *study, GFile *file, CsJob *job,
                   GError **error)
{
  if (!recovery->folder && !make_folder (recovery, error))
    return FALSE;

  g_autofree char *note_path = g_build_filename (recovery->folder, NOTE_NAME, NULL);
  g_autofree char *study_path = g_build_filename (recovery->folder, STUDY_NAME, NULL);
  g_autofree char *title = cs_study_title (study, file);
  g_autofree char *uri = file ? g_file_get_uri (file) : NULL;
  g_autoptr (GKeyFile) note = g_key_file_new ();

  g_key_file_set_string (note, NOTE_GROUP, "Title", title);
  if (uri)
    g_key_file_set_string (note, NOTE_GROUP, "File", uri);
  return g_key_file_save_to_file (note, note_path, error) &&
         cs_study_save (study, study_path, job, error);
}

CsStudy *
cs_recovery_read (const CsRecovery *recovery, CsJob *job, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (recovery->folder, STUDY_NAME, NULL);

  return cs_study_load (file, job, error);
}

static char *
read_note (const CsRecovery *recovery, const char *key)
{
  g_autofree char *path = g_build_filename (recovery->folder, NOTE_NAME, NULL);
  g_autoptr (GKeyFile) note = g_key_file_new ();

  g_key_file_load_from_file (note, path, G_KEY_FILE_NONE, NULL);
  return g_key_file_get_string (note, NOTE_GROUP, key, NULL);
}

char *
cs_recovery_get_title (const CsRecovery *recovery)
{
  char *title = read_note (recovery, "Title");

  return title ? title : g_strdup (STUDY_NAME);
}

GFile *
cs_recovery_get_file (const CsRecovery *recovery)
{
  g_autofree char *uri = read_note (recovery, "File");
  g_autofree char *path = uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  GStatBuf status;

  if (!path || (g_stat (path, &status) == 0 && status.st_mtime > recovery->time))
    return NULL;
  return g_file_new_for_path (path);
}

GDateTime *
cs_recovery_get_time (const CsRecovery *recovery)
{
  return g_date_time_new_from_unix_local (recovery->time);
}
