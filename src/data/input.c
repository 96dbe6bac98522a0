#include "data/input.h"

#include "base/error.h"
#include "data/gunzip.h"

#include <glib/gi18n.h>

#define MAGIC_SIZE 32

struct _CsInput {
  GInputStream *stream;
  GSeekable *origin; /* for progress; NULL for a pipe */
  goffset reported;
  CsJob *job;
  char *encoding;
  GString *pending;
  gboolean drained;
};

/* Puts `converter` (nullable) and a buffer to peek into on top of the stream. */
static gboolean
add_layer (CsInput *input, GConverter *converter, GError **error)
{
  g_autoptr (GInputStream) below = input->stream;
  g_autoptr (GInputStream) converted =
      converter ? g_converter_input_stream_new (below, converter) : g_object_ref (below);
  gssize n_read = 1;

  input->stream = g_buffered_input_stream_new_sized (converted, 64 << 10);
  GBufferedInputStream *buffered = G_BUFFERED_INPUT_STREAM (input->stream);
  while (n_read > 0 && g_buffered_input_stream_get_available (buffered) < MAGIC_SIZE)
    n_read = g_buffered_input_stream_fill (buffered, MAGIC_SIZE, NULL, error);
  return n_read >= 0;
}

static goffset
measure (GSeekable *seekable)
{
  goffset start = g_seekable_tell (seekable);

  if (!g_seekable_seek (seekable, 0, G_SEEK_END, NULL, NULL))
    return 0;
  goffset size = g_seekable_tell (seekable);
  g_seekable_seek (seekable, start, G_SEEK_SET, NULL, NULL);
  return size;
}

CsInput *
cs_input_new (GInputStream *stream, CsJob *job, GError **error)
{
  g_autoptr (CsInput) input = g_new0 (CsInput, 1);

  input->stream = g_object_ref (stream);
  input->job = job;
  input->pending = g_string_new (NULL);
  if (G_IS_SEEKABLE (stream) && g_seekable_can_seek (G_SEEKABLE (stream)))
    input->origin = G_SEEKABLE (stream);
  cs_job_begin (job, _ ("Reading the table"), input->origin ? measure (input->origin) : 0);

  if (!add_layer (input, NULL, error))
    return NULL;
  if (cs_input_starts_with (input, "\x1f\x8b")) {
    g_autoptr (GConverter) gunzip = cs_gunzip_new ();

    if (!add_layer (input, gunzip, error))
      return NULL;
  }
  return g_steal_pointer (&input);
}

void
cs_input_free (CsInput *input)
{
  g_object_unref (input->stream);
  g_string_free (input->pending, TRUE);
  g_free (input->encoding);
  g_free (input);
}

gboolean
cs_input_starts_with (CsInput *input, const char *magic)
{
  gsize size = 0;
  const void *bytes =
      g_buffered_input_stream_peek_buffer (G_BUFFERED_INPUT_STREAM (input->stream), &size);

  return size >= strlen (magic) && memcmp (bytes, magic, strlen (magic)) == 0;
}

gboolean
cs_input_decode (CsInput *input, const char *encoding, GError **error)
{
  /* With GNU libiconv, GLib crashes on a converter that it fails to make. */
  g_autofree char *trial = g_convert ("", 0, "UTF-8", encoding, NULL, NULL, NULL);
  g_autoptr (GCharsetConverter) decoder =
      trial ? g_charset_converter_new ("UTF-8", encoding, NULL) : NULL;
  g_autoptr (GInputStream) below = NULL;

  if (!decoder)
    return cs_fail (error, CS_ERROR_USAGE, _ ("There is no encoding named “%s”"), encoding);
  below = input->stream;
  input->stream = g_converter_input_stream_new (below, G_CONVERTER (decoder));
  input->encoding = g_strdup (encoding);
  return TRUE;
}

static gboolean
fail_to_read (const CsInput *input, GError *cause, GError **error)
{
  if (input->encoding && (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_INVALID_DATA) ||
                          g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)))
    return cs_fail (error, CS_ERROR_ENCODING, _ ("The text is not in the encoding %s"),
                    input->encoding);
  g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}

gboolean
cs_input_read (CsInput *input, GString *text, gsize size, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gsize n_pending = MIN (size, input->pending->len);
  gsize n_read = 0;

  if (!cs_job_check (input->job, error))
    return FALSE;
  g_string_append_len (text, input->pending->str, (gssize) n_pending);
  g_string_erase (input->pending, 0, (gssize) n_pending);
  size -= n_pending;
  if (size == 0 || input->drained)
    return TRUE;

  gsize length = text->len;
  g_string_set_size (text, length + size);
  g_input_stream_read_all (input->stream, text->str + length, size, &n_read, NULL, &cause);
  g_string_set_size (text, length + n_read);
  input->drained = n_read < size;
  if (input->origin) {
    goffset position = g_seekable_tell (input->origin);

    cs_job_advance (input->job, position - input->reported);
    input->reported = position;
  }
  return !cause || fail_to_read (input, cause, error);
}

void
cs_input_unread (CsInput *input, const char *bytes, gsize size)
{
  g_string_prepend_len (input->pending, bytes, (gssize) size);
}

gboolean
cs_input_at_end (const CsInput *input)
{
  return input->drained && input->pending->len == 0;
}

gboolean
cs_check_utf8 (const GString *text, gsize length, gsize *offset, GError **error)
{
  const char *end = NULL;

  if (g_utf8_validate_len (text->str, length, &end))
    return TRUE;
  *offset = end - text->str;
  if (*end == '\0')
    return cs_fail (error, CS_ERROR_ENCODING,
                    _ ("There is a zero byte, which text has only in UTF-16 and the like"));
  return cs_fail (error, CS_ERROR_ENCODING,
                  _ ("This is not UTF-8 text: it has another encoding, or is not a table"));
}

gboolean
cs_fail_at_line (GError **error, guint64 line)
{
  g_prefix_error (error, _ ("Line %.0f: "), (double) line);
  return FALSE;
}
