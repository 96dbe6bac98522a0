/* XMLBIF 0.3 (Cozman 1998). In a table the child varies fastest, and then the last parent. */
#include "formats/format.h"
#include "formats/xml.h"

#define NAMES_PROPERTY CS_ORIGINAL_NAMES " = "
#define KIND_PROPERTY CS_KIND_PROPERTY " = "

static GPtrArray *
collect_text (xmlNode *parent, const char *name)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  CS_XML_FOREACH (child, parent)
    if (cs_xml_is (child, name))
      g_ptr_array_add (texts, cs_xml_text (child));
  return texts;
}

/* The value of the property that begins with `prefix`, or NULL. Caller frees. */
static char *
find_property (xmlNode *element, const char *prefix)
{
  g_autoptr (GPtrArray) properties = collect_text (element, "PROPERTY");

  for (guint i = 0; i < properties->len; i++)
    if (g_str_has_prefix (properties->pdata[i], prefix))
      return g_strdup ((const char *) properties->pdata[i] + strlen (prefix));
  return NULL;
}

static gboolean
read_variable (CsBuilder *builder, xmlNode *element)
{
  g_autofree char *name = cs_xml_text (cs_xml_child (element, "NAME"));
  g_autofree char *type = cs_xml_attribute (element, "TYPE");
  g_autoptr (GPtrArray) states =
      collect_text (element, cs_xml_child (element, "OUTCOME") ? "OUTCOME" : "VALUE");
  g_autofree char *original_names = find_property (element, NAMES_PROPERTY);

  if (*type && g_ascii_strcasecmp (type, "nature") != 0 &&
      g_ascii_strcasecmp (type, "chance") != 0 && g_ascii_strcasecmp (type, "discrete") != 0)
    return cs_builder_refuse_node (builder, cs_xml_line (element), name, type);
  if (!cs_builder_add_variable (builder, cs_xml_line (element), name, states))
    return FALSE;
  cs_builder_set_original_names (builder, original_names);
  return TRUE;
}

static gboolean
read_definition (CsBuilder *builder, xmlNode *element)
{
  g_autofree char *child = cs_xml_text (cs_xml_child (element, "FOR"));
  g_autoptr (GPtrArray) parents = collect_text (element, "GIVEN");
  const xmlNode *values = cs_xml_child (element, "TABLE");
  CsFactor *table = cs_builder_add_family (builder, cs_xml_line (element), child, parents);
  g_autoptr (GArray) numbers = table ? cs_xml_numbers (builder, values) : NULL;

  return numbers &&
         cs_builder_fill (builder, cs_xml_line (values ? values : element), table, numbers);
}

static gboolean
read_xmlbif (CsBuilder *builder, const char *text, gsize length)
{
  g_autoptr (xmlDoc) document = cs_xml_parse (builder, text, length, "BIF");
  xmlNode *network;

  if (!document)
    return FALSE;
  network = cs_xml_child (xmlDocGetRootElement (document), "NETWORK");
  builder->name = cs_xml_text (cs_xml_child (network, "NAME"));
  builder->original_kind = find_property (network, KIND_PROPERTY);
  CS_XML_FOREACH (element, network)
    if (cs_xml_is (element, "VARIABLE") && !read_variable (builder, element))
      return FALSE;
  CS_XML_FOREACH (element, network)
    if (cs_xml_is (element, "DEFINITION") && !read_definition (builder, element))
      return FALSE;
  return TRUE;
}

static void
write_variable (CsWriter *writer, int v)
{
  const CsVariable *variable = &writer->domain->variables[v];

  cs_writer_markup (writer, "    <VARIABLE TYPE=\"nature\">\n      <NAME>%s</NAME>\n",
                    variable->name);
  for (int s = 0; s < variable->n_states; s++)
    cs_writer_markup (writer, "      <OUTCOME>%s</OUTCOME>\n", variable->states[s]);
  cs_writer_print (writer, "      <PROPERTY>position = (%d, %d)</PROPERTY>\n", writer->spots[v].x,
                   writer->spots[v].y);
  cs_writer_original_names (writer, v, "      <PROPERTY>" NAMES_PROPERTY, "</PROPERTY>\n");
  cs_writer_print (writer, "    </VARIABLE>\n");
}

static void
write_definition (CsWriter *writer, int v)
{
  const CsVariable *variables = writer->domain->variables;
  const CsFactor *table = cs_network_factor (writer->network, v);

  cs_writer_markup (writer, "    <DEFINITION>\n      <FOR>%s</FOR>\n", variables[v].name);
  for (int i = 0; i < table->n_vars - 1; i++)
    cs_writer_markup (writer, "      <GIVEN>%s</GIVEN>\n", variables[table->vars[i]].name);
  cs_writer_print (writer, "      <TABLE>");
  cs_writer_numbers (writer, table->values, table->n_cells, " ");
  cs_writer_print (writer, "</TABLE>\n    </DEFINITION>\n");
}

static void
write_xmlbif (CsWriter *writer)
{
  cs_writer_print (writer,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<BIF VERSION=\"0.3\">\n  <NETWORK>\n    <NAME>%s</NAME>\n",
                   writer->name);
  if (writer->was_markov)
    cs_writer_print (writer, "    <PROPERTY>" KIND_PROPERTY CS_MARKOV_KIND "</PROPERTY>\n");
  for (int v = 0; v < writer->domain->n_variables; v++)
    write_variable (writer, v);
  for (int v = 0; v < writer->domain->n_variables; v++)
    write_definition (writer, v);
  cs_writer_print (writer, "  </NETWORK>\n</BIF>\n");
}

const CsFormat cs_format_xmlbif = {
  .name = "XMLBIF",
  .extensions = { "xml", "xmlbif", "bifxml" },
  .read = read_xmlbif,
  .write = write_xmlbif,
  .naming = &(const CsNaming){ CS_NAME_TEXT, CS_NAME_TEXT },
};
