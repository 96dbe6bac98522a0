#include "data/output.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define BUFFER_SIZE (64 << 10)

gboolean
cs_fail_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
fill (int fd, CsOutputFunc func, gpointer data, GError **error)
{
  g_autoptr (GOutputStream) raw = g_unix_output_stream_new (fd, FALSE);
  g_autoptr (GOutputStream) stream = g_buffered_output_stream_new_sized (raw, BUFFER_SIZE);

  return func (stream, data, error) && g_output_stream_close (stream, NULL, error);
}

static gboolean
write_directly (const char *path, CsOutputFunc func, gpointer data, GError **error)
{
  int fd = g_open (path, O_WRONLY | O_CLOEXEC, 0);

  if (fd < 0)
    return cs_fail_errno (error);
  gboolean done = fill (fd, func, data, error);
  close (fd);
  return done;
}

/* g_file_replace() will not do: it writes a new file, or one with other links, in place. */
static gboolean
replace (const char *path, const GStatBuf *old, CsOutputFunc func, gpointer data, GError **error)
{
  g_autofree char *resolved = realpath (path, NULL);
  const char *target = resolved ? resolved : path;
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".cliquescope-XXXXXX", NULL);

  if (old && g_access (target, W_OK) != 0)
    return cs_fail_errno (error);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (fd < 0)
    return cs_fail_errno (error);
  if (old)
    fchmod (fd, old->st_mode & 0777);

  gboolean done = fill (fd, func, data, error) && (fsync (fd) == 0 || cs_fail_errno (error));
  if (close (fd) != 0 && done)
    done = cs_fail_errno (error);
  if (done && g_rename (temporary, target) != 0)
    done = cs_fail_errno (error);
  if (!done)
    g_unlink (temporary);
  return done;
}

gboolean
cs_output_write (const char *path, CsOutputFunc func, gpointer data, GError **error)
{
  GStatBuf old;
  gboolean exists = g_stat (path, &old) == 0;

  if (exists && !S_ISREG (old.st_mode) ? write_directly (path, func, data, error)
                                       : replace (path, exists ? &old : NULL, func, data, error))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, _ ("“%s” could not be written: "), name);
  return FALSE;
}

static gboolean
write_vector (GOutputStream *stream, gpointer data, GError **error)
{
  const GOutputVector *vector = data;

  return vector->size == 0 ||
         g_output_stream_write_all (stream, vector->buffer, vector->size, NULL, NULL, error);
}

gboolean
cs_output_write_contents (const char *path, const void *contents, gssize length, GError **error)
{
  GOutputVector vector = { contents, length < 0 ? strlen (contents) : (gsize) length };

  return cs_output_write (path, write_vector, &vector, error);
}

gboolean
cs_path_has_extension (const char *path, const char *extension)
{
  gsize n_path = strlen (path);
  gsize n_extension = strlen (extension);

  return n_path >= n_extension && g_ascii_strcasecmp (path + n_path - n_extension, extension) == 0;
}

char *
cs_file_title (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_filename_display_name (name ? name : "");
}
