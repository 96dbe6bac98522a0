#include "data/package.h"

#include "base/error.h"
#include "data/limits.h"

#include <glib/gi18n.h>
#include <libxml/parser.h>

#define MAX_DEPTH 64
#define READ_SIZE (64 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GsfInput, g_object_unref)

typedef struct {
  const CsPartReader *reader;
  gpointer data;
  xmlParserCtxt *context;
  GString *text;
  int depth;
  GError *error;
} Parse;

gboolean
cs_package_fail_damaged (GError **error)
{
  return cs_fail (error, CS_ERROR_INPUT, _ ("The workbook is damaged or cut short"));
}

const char *
cs_element_get (const CsElement *element, const char *name, GString *value)
{
  for (int i = 0; i < element->n_attributes; i++) {
    const char *const *attribute = element->attributes + 5 * i;

    if (g_str_equal (attribute[0], name)) {
      g_string_append_len (g_string_truncate (value, 0), attribute[3], attribute[4] - attribute[3]);
      /* libxml2 leaves this one reference in place. */
      if (strchr (value->str, '&'))
        g_string_replace (value, "&#38;", "&", 0);
      return value->str;
    }
  }
  return NULL;
}

static void
open_cb (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
         int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
         const xmlChar **attributes)
{
  Parse *parse = data;
  CsElement element = { (const char *) name, n_attributes, (const char *const *) attributes };

  g_string_truncate (parse->text, 0);
  if (parse->error)
    return;
  if (++parse->depth > MAX_DEPTH)
    cs_fail (&parse->error, CS_ERROR_LIMIT,
             _ ("The workbook is nested past the limit of %d levels"), MAX_DEPTH);
  else
    parse->reader->open (parse->data, &element, &parse->error);
}

static void
close_cb (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Parse *parse = data;

  parse->depth--;
  if (!parse->error && parse->reader->close)
    parse->reader->close (parse->data, (const char *) name, parse->text, &parse->error);
  g_string_truncate (parse->text, 0);
}

static void
text_cb (void *data, const xmlChar *text, int length)
{
  Parse *parse = data;

  g_string_append_len (parse->text, (const char *) text, length);
  if (!parse->error && parse->text->len > CS_MAX_LINE_BYTES)
    cs_fail (&parse->error, CS_ERROR_LIMIT, _ ("A cell is longer than the limit of %d MiB"),
             CS_MAX_LINE_BYTES >> 20);
}

/* A workbook never has a DTD, and without one there are no entities to expand. */
static void
doctype_cb (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  Parse *parse = data;

  if (!parse->error)
    cs_package_fail_damaged (&parse->error);
  xmlStopParser (parse->context);
}

/* libgsf logs what is wrong with a file as well as failing, once without its domain. */
static void
filter_log_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (!domain && !g_str_has_prefix (message, "Unable to get child"))
    g_log_default_handler (domain, level, message, data);
}

GsfInfile *
cs_package_open (const GString *zip, GError **error)
{
  static gsize prepared;
  g_autoptr (GsfInput) bytes =
      gsf_input_memory_new ((const guint8 *) zip->str, (gsf_off_t) zip->len, FALSE);

  if (g_once_init_enter (&prepared)) {
    g_log_set_handler ("libgsf:zip", G_LOG_LEVEL_WARNING, filter_log_cb, NULL);
    g_log_set_handler (NULL, G_LOG_LEVEL_WARNING, filter_log_cb, NULL);
    xmlInitParser ();
    g_once_init_leave (&prepared, 1);
  }

  GsfInfile *package = gsf_infile_zip_new (bytes, NULL);
  if (!package)
    cs_package_fail_damaged (error);
  return package;
}

static gboolean
feed (Parse *parse, GsfInput *part, guint64 packed_size, CsJob *job, GError **error)
{
  guint8 buffer[READ_SIZE];

  /* libgsf unpacks no more than the stated size. */
  if (!cs_check_expansion (packed_size, gsf_input_size (part), error))
    return FALSE;
  cs_job_begin (job, _ ("Reading the workbook"), gsf_input_size (part));
  for (gsf_off_t left = gsf_input_size (part); left > 0;) {
    int size = (int) MIN (left, READ_SIZE);

    if (!cs_job_check (job, error))
      return FALSE;
    if (!gsf_input_read (part, size, buffer))
      return cs_package_fail_damaged (error);
    left -= size;
    xmlParseChunk (parse->context, (const char *) buffer, size, left == 0);
    if (parse->error) {
      g_propagate_error (error, g_steal_pointer (&parse->error));
      return FALSE;
    }
    if (!parse->context->wellFormed || (left == 0 && parse->depth != 0))
      return cs_package_fail_damaged (error);
    cs_job_advance (job, size);
  }
  return TRUE;
}

gboolean
cs_package_read (GsfInfile *package, const char *path, gboolean required,
                 const CsPartReader *reader, gpointer data, CsJob *job, GError **error)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  g_autoptr (GsfInput) part = g_object_ref (GSF_INPUT (package));
  g_autoptr (GsfInput) zip = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  xmlSAXHandler handler = { .initialized = XML_SAX2_MAGIC,
                            .startElementNs = open_cb,
                            .endElementNs = close_cb,
                            .characters = text_cb,
                            .ignorableWhitespace = text_cb,
                            .cdataBlock = text_cb,
                            .internalSubset = doctype_cb };
  Parse parse = { reader, data, .text = text };

  for (GStrv name = names; *name && part; name++) {
    g_autoptr (GsfInput) folder = part;

    part = gsf_infile_child_by_name (GSF_INFILE (folder), *name);
  }
  if (!part)
    return !required || cs_package_fail_damaged (error);

  g_object_get (package, "source", &zip, NULL);
  parse.context = xmlCreatePushParserCtxt (&handler, &parse, NULL, 0, NULL);
  xmlCtxtUseOptions (parse.context, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  gboolean done = feed (&parse, part, gsf_input_size (zip), job, error);
  xmlFreeDoc (parse.context->myDoc);
  xmlFreeParserCtxt (parse.context);
  return done;
}
