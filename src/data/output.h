/* The one way to write a file. The new contents replace the old in one step once they are on the
 * disk, so a failure, a full disk or a kill leaves the old file whole. A link is followed, the
 * permissions are kept, and a device or pipe is written directly. Errors name the file. */
#pragma once

#include <gio/gio.h>

/* Must not close `stream`, which is buffered. */
typedef gboolean (*CsOutputFunc) (GOutputStream *stream, gpointer data, GError **error);

gboolean cs_output_write (const char *path, CsOutputFunc func, gpointer data, GError **error);
/* A `length` of -1 means that `contents` is a string. */
gboolean cs_output_write_contents (const char *path, const void *contents, gssize length,
                                   GError **error);

/* Whether `path` ends in `extension`, such as ".csv", in any letter case. */
gboolean cs_path_has_extension (const char *path, const char *extension);
/* The file's name without its folder, in valid UTF-8. Caller frees. */
char *cs_file_title (GFile *file);
/* Sets `error` from errno, and returns FALSE. */
gboolean cs_fail_errno (GError **error);
