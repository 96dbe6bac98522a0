#include "formats/xml.h"

#include <glib/gi18n.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#define SPACES " \t\r\n"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

static void
refuse_entity (void *data, const xmlChar *name, int type, const xmlChar *public_id,
               const xmlChar *system_id,
               xmlChar *content) // NOLINT(readability-non-const-parameter)
{
  xmlParserCtxt *parser = data;

  cs_builder_fail (parser->_private, xmlSAX2GetLineNumber (parser),
                   _ ("the file declares the XML entity “%s”, and entities are not read"),
                   (const char *) name);
  xmlStopParser (parser);
}

/* The first error is the cause; the parser goes on to report its consequences. */
static void
keep_error (void *data, const xmlError *error)
{
  const xmlParserCtxt *parser = data;
  g_autofree char *message = g_strdup (error->message ? error->message : "");

  if (error->level == XML_ERR_FATAL || error->code == XML_WAR_UNDECLARED_ENTITY)
    cs_builder_fail (parser->_private, MAX (error->line, 1), _ ("this is not well-formed XML (%s)"),
                     g_strdelimit (g_strstrip (message), "\n", ' '));
}

xmlDoc *
cs_xml_parse (CsBuilder *builder, const char *text, gsize length, const char *root)
{
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  g_autoptr (xmlDoc) document = NULL;
  const xmlNode *top;

  parser->_private = builder;
  parser->sax->entityDecl = refuse_entity;
  /* The handler's second argument is const only in newer versions of libxml2. */
  xmlSetStructuredErrorFunc (parser, (xmlStructuredErrorFunc) keep_error);
  document = xmlCtxtReadMemory (parser, text, (int) length, NULL, NULL,
                                XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_HUGE |
                                    XML_PARSE_COMPACT);
  xmlSetStructuredErrorFunc (NULL, NULL);
  top = xmlDocGetRootElement (document);
  if (!top)
    cs_builder_fail (builder, 1, _ ("the file holds no XML"));
  else if (!cs_xml_is (top, root))
    cs_builder_fail (builder, cs_xml_line (top), _ ("expected the element <%s>, but found <%s>"),
                     root, (const char *) top->name);
  return builder->error ? NULL : g_steal_pointer (&document);
}

gboolean
cs_xml_is (const xmlNode *element, const char *name)
{
  return g_ascii_strcasecmp ((const char *) element->name, name) == 0;
}

int
cs_xml_line (const xmlNode *element)
{
  return (int) xmlGetLineNo (element);
}

xmlNode *
cs_xml_child (xmlNode *parent, const char *name)
{
  CS_XML_FOREACH (child, parent)
    if (cs_xml_is (child, name))
      return child;
  return NULL;
}

static char *
join_text (const xmlNode *first)
{
  GString *text = g_string_new (NULL);

  for (const xmlNode *node = first; node; node = node->next)
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE)
      g_string_append (text, node->content ? (const char *) node->content : "");
  return g_strstrip (g_string_free (text, FALSE));
}

char *
cs_xml_text (const xmlNode *element)
{
  return join_text (element ? element->children : NULL);
}

char *
cs_xml_attribute (const xmlNode *element, const char *name)
{
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    if (g_ascii_strcasecmp ((const char *) attribute->name, name) == 0)
      return join_text (attribute->children);
  return g_strdup ("");
}

GPtrArray *
cs_xml_words (const xmlNode *element)
{
  g_autofree char *text = cs_xml_text (element);
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  char *rest;

  for (char *word = strtok_r (text, SPACES, &rest); word; word = strtok_r (NULL, SPACES, &rest))
    g_ptr_array_add (words, g_strdup (word));
  return words;
}

GArray *
cs_xml_numbers (CsBuilder *builder, const xmlNode *element)
{
  g_autofree char *text = cs_xml_text (element);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  int line = cs_xml_line (element);
  char *rest;

  for (char *word = strtok_r (text, SPACES, &rest); word; word = strtok_r (NULL, SPACES, &rest))
    if (!cs_builder_add_number (builder, line, word, numbers))
      return NULL;
  return g_steal_pointer (&numbers);
}
