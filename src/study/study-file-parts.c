#include "study/study-file-parts.h"

#include "base/error.h"
#include "data/limits.h"
#include "data/table.h"
#include "learn/graph-json.h"

#include <glib/gi18n.h>

#define MAGIC "Cliquescope study "
/* Raised only by a change that an older reader cannot pass over. */
#define VERSION 1
#define MAX_HEADING 64
#define MAX_PARTS 200000
#define MAX_JSON_DEPTH 32
#define READ_SIZE (1 << 20)
/* What json-glib's tree takes, at worst, for each byte of text. */
#define JSON_MEMORY_FACTOR 48

struct _CsParts {
  GHashTable *queues; /* name → GQueue of GBytes */
  guint64 budget;
  guint64 used;
};

GOutputStream *
cs_parts_begin (GOutputStream *file, GError **error)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);

  if (!g_output_stream_printf (file, NULL, NULL, error, MAGIC "%d\n", VERSION))
    return NULL;
  return g_object_new (G_TYPE_CONVERTER_OUTPUT_STREAM, "base-stream", file, "converter", gzip,
                       "close-base-stream", FALSE, NULL);
}

gboolean
cs_parts_write (GOutputStream *parts, const char *name, const void *bytes, gsize size,
                GError **error)
{
  return g_output_stream_printf (parts, NULL, NULL, error, "%s %zu\n", name, size) &&
         (size == 0 || g_output_stream_write_all (parts, bytes, size, NULL, NULL, error)) &&
         g_output_stream_write_all (parts, "\n", 1, NULL, NULL, error);
}

gboolean
cs_parts_write_json (GOutputStream *parts, const char *name, JsonBuilder *builder, GError **error)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (builder));
  g_autofree char *text = json_to_string (root, FALSE);
  /* One stray byte in a name must not make a study that cannot be opened. */
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return cs_parts_write (parts, name, valid, strlen (valid), error);
}

static int
bits_for (guint64 n_values)
{
  int bits = 1;

  while (n_values > (guint64) 1 << bits)
    bits *= 2;
  return bits;
}

gboolean
cs_parts_write_codes (GOutputStream *parts, const char *name, const void *codes, int width,
                      gsize n_codes, guint64 n_values, GError **error)
{
  int bits = bits_for (n_values);
  gsize per_word = 64 / bits;
  g_autofree guint64 *words = g_new (guint64, n_codes / per_word + 1);

  for (gsize first = 0; first < n_codes; first += per_word) {
    guint64 word = 0;

    for (gsize i = MIN (first + per_word, n_codes); i-- > first;)
      word = word << bits | cs_codes_get (codes, width, i);
    words[first / per_word] = GUINT64_TO_LE (word);
  }
  return cs_parts_write (parts, name, words, (n_codes * bits + 7) / 8, error);
}

static gboolean
fail_cut (GError **error)
{
  return cs_fail (error, CS_ERROR_INPUT, _ ("The study is cut short: the end of it is missing"));
}

static gboolean
fail_damaged (GError **error)
{
  return cs_fail (error, CS_ERROR_INPUT,
                  _ ("The study is damaged: its bytes have changed since it was saved"));
}

/* Returns FALSE. */
static gboolean
explain (const GError *cause, GError **error)
{
  if (!cause || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    return fail_cut (error);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    return fail_damaged (error);
  g_propagate_error (error, g_error_copy (cause));
  return FALSE;
}

/* Reads a short line, with its end if it has one. */
static gboolean
read_heading (GInputStream *stream, char line[MAX_HEADING], GError **error)
{
  g_autoptr (GError) cause = NULL;

  memset (line, 0, MAX_HEADING);
  for (int i = 0; i + 1 < MAX_HEADING; i++)
    if (g_input_stream_read (stream, &line[i], 1, NULL, &cause) < 1 || line[i] == '\n')
      break;
  return !cause || explain (cause, error);
}

static gboolean
read_version (GInputStream *file, GError **error)
{
  char line[MAX_HEADING];
  char *end = NULL;

  if (!read_heading (file, line, error))
    return FALSE;
  if (!*line)
    return cs_fail (error, CS_ERROR_INPUT, _ ("The file is empty"));
  if (strncmp (line, MAGIC, MIN (strlen (line), strlen (MAGIC))) != 0)
    return cs_fail (error, CS_ERROR_INPUT, _ ("It is not a Cliquescope study"));
  if (!strchr (line, '\n'))
    return fail_cut (error);

  guint64 version = g_ascii_strtoull (line + strlen (MAGIC), &end, 10);
  if (*end == '\r')
    return cs_fail (error, CS_ERROR_INPUT,
                    _ ("The study is damaged: its line ends were converted as if it were text"));
  if (*end != '\n' || version == 0)
    return fail_damaged (error);
  if (version > VERSION)
    return cs_fail (
        error, CS_ERROR_INPUT,
        _ ("The study was saved by a later version of Cliquescope, which is needed to open it"));
  return TRUE;
}

gboolean
cs_parts_claim_memory (CsParts *parts, guint64 size, GError **error)
{
  parts->used += size;
  return cs_check_memory (parts->used, parts->budget, error);
}

/* The buffer grows as the bytes arrive, whatever size the heading claims. */
static GBytes *
read_body (GInputStream *stream, gsize size, CsJob *job, GError **error)
{
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GError) cause = NULL;

  while (body->len <= size) {
    gsize start = body->len;
    gsize wanted = MIN (size + 1 - start, READ_SIZE);
    gsize n_read = 0;

    if (!cs_job_check (job, error))
      return NULL;
    g_string_set_size (body, start + wanted);
    g_input_stream_read_all (stream, body->str + start, wanted, &n_read, NULL, &cause);
    if (n_read < wanted) {
      explain (cause, error);
      return NULL;
    }
  }
  if (body->str[size] != '\n') {
    fail_damaged (error);
    return NULL;
  }
  g_string_truncate (body, size);
  return g_string_free_to_bytes (g_steal_pointer (&body));
}

static void
queue_free (gpointer queue)
{
  g_queue_free_full (queue, (GDestroyNotify) g_bytes_unref);
}

static gboolean
read_part (CsParts *parts, GInputStream *stream, char *heading, CsJob *job, GError **error)
{
  char *space = strchr (heading, ' ');
  char *end = NULL;
  guint64 size = space ? g_ascii_strtoull (space + 1, &end, 10) : 0;

  if (!*heading)
    return fail_cut (error);
  if (!space || *end != '\n' || size > G_MAXINT64 / 4)
    return fail_damaged (error);
  *space = '\0';

  GBytes *body =
      cs_parts_claim_memory (parts, size, error) ? read_body (stream, size, job, error) : NULL;
  if (!body)
    return FALSE;
  if (!g_hash_table_contains (parts->queues, heading))
    g_hash_table_insert (parts->queues, g_strdup (heading), g_queue_new ());
  g_queue_push_tail (g_hash_table_lookup (parts->queues, heading), body);
  return TRUE;
}

CsParts *
cs_parts_read (GInputStream *file, CsJob *job, GError **error)
{
  g_autoptr (CsParts) parts = g_new0 (CsParts, 1);
  g_autoptr (GInputStream) buffered = g_buffered_input_stream_new_sized (file, 64 << 10);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) unpacked = g_converter_input_stream_new (buffered, G_CONVERTER (gunzip));
  g_autoptr (GInputStream) stream = g_buffered_input_stream_new (unpacked);
  char heading[MAX_HEADING];

  parts->queues = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, queue_free);
  parts->budget = cs_memory_budget ();
  if (!read_version (buffered, error))
    return NULL;
  for (int n = 0; n < MAX_PARTS; n++) {
    if (!read_heading (stream, heading, error))
      return NULL;
    if (!*heading && n > 0)
      return g_steal_pointer (&parts);
    if (!read_part (parts, stream, heading, job, error))
      return NULL;
  }
  cs_fail (error, CS_ERROR_LIMIT, _ ("The study has more than the limit of %'d parts"), MAX_PARTS);
  return NULL;
}

void
cs_parts_free (CsParts *parts)
{
  g_hash_table_unref (parts->queues);
  g_free (parts);
}

guint
cs_parts_count (const CsParts *parts, const char *name)
{
  const GQueue *queue = g_hash_table_lookup (parts->queues, name);

  return queue ? queue->length : 0;
}

GBytes *
cs_parts_take (CsParts *parts, const char *name, GError **error)
{
  if (cs_parts_count (parts, name) > 0)
    return g_queue_pop_head (g_hash_table_lookup (parts->queues, name));
  cs_json_fail (error, name);
  return NULL;
}

/* The closing quote of the string whose text starts at `c`, or NULL. */
static const char *
skip_string (const char *c)
{
  for (; *c != '"'; c++) {
    if (!*c)
      return NULL;
    if (*c != '\\')
      continue;
    c++;
    if (*c == 'u' ? !g_str_has_prefix (c, "u00") || g_str_has_prefix (c, "u0000") ||
                        !g_ascii_isxdigit (c[3]) || !g_ascii_isxdigit (c[4])
                  : !*c || !strchr ("\"\\/bfnrt", *c))
      return NULL;
  }
  return c;
}

/* json-glib recurses without bound, and its scanner takes much that is not JSON, such as escapes
 * that leave a string invalid. This lets through only tokens that it reads safely. */
static gboolean
is_plain_json (const char *text)
{
  int depth = 0;

  for (const char *c = text; *c; c++) {
    depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
    if (depth > MAX_JSON_DEPTH || (depth <= 0 && c[1]))
      return FALSE;
    if (*c == '"' ? !(c = skip_string (c + 1))
                  : !g_ascii_isalnum (*c) && !strchr ("{}[],:+-. ", *c))
      return FALSE;
  }
  return *text == '{';
}

JsonNode *
cs_parts_take_json (CsParts *parts, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = cs_parts_take (parts, name, error);
  gsize size = 0;
  const char *text = bytes ? g_bytes_get_data (bytes, &size) : NULL;

  if (!bytes || !cs_check_memory (parts->used + JSON_MEMORY_FACTOR * size, parts->budget, error))
    return NULL;

  g_autoptr (JsonParser) parser = json_parser_new ();
  if (size > 0 && g_utf8_validate_len (text, size, NULL) && is_plain_json (text) &&
      json_parser_load_from_data (parser, text, (gssize) size, NULL))
    return json_parser_steal_root (parser);
  cs_json_fail (error, name);
  return NULL;
}

/* Returns the greatest code. */
static guint32
unpack (const guint8 *packed, int bits, void *codes, int width, gsize n_codes)
{
  gsize per_word = 64 / bits;
  gsize size = (n_codes * bits + 7) / 8;
  guint32 greatest = 0;

  for (gsize first = 0, at = 0; first < n_codes; first += per_word, at += sizeof (guint64)) {
    guint64 word = 0;

    memcpy (&word, packed + at, MIN (sizeof word, size - at));
    word = GUINT64_FROM_LE (word);
    for (gsize i = first; i < MIN (first + per_word, n_codes); i++, word >>= bits) {
      guint32 code = word & (((guint64) 1 << bits) - 1);

      cs_codes_set (codes, width, i, code);
      greatest = MAX (greatest, code);
    }
  }
  return greatest;
}

void *
cs_parts_take_codes (CsParts *parts, const char *name, gsize n_codes, guint64 n_values,
                     GError **error)
{
  g_autoptr (GBytes) bytes = cs_parts_take (parts, name, error);
  int bits = bits_for (n_values);
  int width = MAX (bits / 8, 1);

  if (!bytes)
    return NULL;
  if (g_bytes_get_size (bytes) == (n_codes * bits + 7) / 8) {
    if (!cs_parts_claim_memory (parts, n_codes * width, error))
      return NULL;

    g_autofree void *codes = g_malloc_n (n_codes + 1, width);
    if (unpack (g_bytes_get_data (bytes, NULL), bits, codes, width, n_codes) < n_values)
      return g_steal_pointer (&codes);
  }
  cs_json_fail (error, name);
  return NULL;
}
