/* What the two XML formats share. Names of elements match in either case. Private to this folder.
 */
#pragma once

#include "formats/builder.h"

#include <libxml/tree.h>

/* Loads nothing external and expands no entity. Fails unless the root element is `root`. */
xmlDoc *cs_xml_parse (CsBuilder *builder, const char *text, gsize length, const char *root);

gboolean cs_xml_is (const xmlNode *element, const char *name);
int cs_xml_line (const xmlNode *element);
/* The first child called `name`, or NULL. `parent` is nullable. */
xmlNode *cs_xml_child (xmlNode *parent, const char *name);

#define CS_XML_FOREACH(child, parent)                                                              \
  for (xmlNode *child = xmlFirstElementChild (parent); child; child = xmlNextElementSibling (child))

/* The caller owns what these return. An element that is NULL counts as empty. */
char *cs_xml_text (const xmlNode *element);
char *cs_xml_attribute (const xmlNode *element, const char *name);
GPtrArray *cs_xml_words (const xmlNode *element);
/* An array of doubles, or NULL after a failure. */
GArray *cs_xml_numbers (CsBuilder *builder, const xmlNode *element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
