#include "data/package.h"

#include "base/error.h"
#include "data/limits.h"

#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <zip.h>

#define MAX_DEPTH 64
#define READ_SIZE (64 << 10)

struct _CsPackage {
  zip_t *zip;
  gsize size;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (zip_file_t, zip_fclose)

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

CsPackage *
cs_package_open (const GString *zip, GError **error)
{
  zip_source_t *bytes = zip_source_buffer_create (zip->str, zip->len, 0, NULL);
  CsPackage package = { bytes ? zip_open_from_source (bytes, ZIP_RDONLY, NULL) : NULL, zip->len };

  xmlInitParser ();
  if (package.zip)
    return g_memdup2 (&package, sizeof package);
  zip_source_free (bytes);
  cs_package_fail_damaged (error);
  return NULL;
}

void
cs_package_free (CsPackage *package)
{
  zip_discard (package->zip);
  g_free (package);
}

/* libzip tests the checksum at the end of a part. */
static gboolean
feed (Parse *parse, zip_file_t *part, guint64 size, CsJob *job, GError **error)
{
  char buffer[READ_SIZE];

  cs_job_begin (job, _ ("Reading the workbook"), size);
  for (zip_int64_t n_read = 1; n_read > 0; size -= n_read) {
    if (!cs_job_check (job, error))
      return FALSE;
    n_read = zip_fread (part, buffer, sizeof buffer);
    if (n_read < 0 || (guint64) n_read > size)
      return cs_package_fail_damaged (error);
    xmlParseChunk (parse->context, buffer, (int) n_read, n_read == 0);
    if (parse->error) {
      g_propagate_error (error, g_steal_pointer (&parse->error));
      return FALSE;
    }
    if (!parse->context->wellFormed)
      return cs_package_fail_damaged (error);
    cs_job_advance (job, n_read);
  }
  return parse->depth == 0 || cs_package_fail_damaged (error);
}

gboolean
cs_package_read (CsPackage *package, const char *path, gboolean required,
                 const CsPartReader *reader, gpointer data, CsJob *job, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  xmlSAXHandler handler = { .initialized = XML_SAX2_MAGIC,
                            .startElementNs = open_cb,
                            .endElementNs = close_cb,
                            .characters = text_cb,
                            .ignorableWhitespace = text_cb,
                            .cdataBlock = text_cb,
                            .internalSubset = doctype_cb };
  Parse parse = { reader, data, .text = text };
  zip_stat_t entry;

  if (zip_stat (package->zip, path, ZIP_FL_NOCASE, &entry) != 0)
    return !required || cs_package_fail_damaged (error);
  if (!cs_check_expansion (package->size, entry.size, error))
    return FALSE;

  g_autoptr (zip_file_t) part = zip_fopen_index (package->zip, entry.index, 0);
  if (!part)
    return cs_package_fail_damaged (error);
  parse.context = xmlCreatePushParserCtxt (&handler, &parse, NULL, 0, NULL);
  xmlCtxtUseOptions (parse.context, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  gboolean done = feed (&parse, part, entry.size, job, error);
  xmlFreeDoc (parse.context->myDoc);
  xmlFreeParserCtxt (parse.context);
  return done;
}
