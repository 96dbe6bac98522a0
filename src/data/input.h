/* The bytes of a table: unpacked, decoded on request, and read in pieces with progress. */
#pragma once

#include "base/job.h"

#include <gio/gio.h>

typedef struct _CsInput CsInput;

/* Takes a reference to `stream`. */
CsInput *cs_input_new (GInputStream *stream, CsJob *job, GError **error);
void cs_input_free (CsInput *input);

/* These two may be called only before the first read. */
gboolean cs_input_starts_with (CsInput *input, const char *magic);
gboolean cs_input_decode (CsInput *input, const char *encoding, GError **error);

/* Appends `size` bytes to `text`, or what is left. Fails once the job is stopped. */
gboolean cs_input_read (CsInput *input, GString *text, gsize size, GError **error);
/* Makes `size` bytes the next to be read. */
void cs_input_unread (CsInput *input, const char *bytes, gsize size);
gboolean cs_input_at_end (const CsInput *input);

/* Fails with CS_ERROR_ENCODING unless the first `length` bytes of `text` are UTF-8, and then sets
 * `offset` to the first bad byte. */
gboolean cs_check_utf8 (const GString *text, gsize length, gsize *offset, GError **error);
/* Puts "Line N: " before the message, and returns FALSE. */
gboolean cs_fail_at_line (GError **error, guint64 line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsInput, cs_input_free)
