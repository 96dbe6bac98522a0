#include "formats/writer.h"

#include "graph/dag.h"

#define COLUMN_WIDTH 130
#define ROW_HEIGHT 90

static int *
rank_by_generation (const CsNetwork *network)
{
  g_autoptr (CsGraph) graph = cs_network_graph (network);
  g_autofree int *order = cs_graph_topological_order (graph);
  int *rank = g_new0 (int, graph->n_nodes);

  for (int i = 0; i < graph->n_nodes; i++)
    CS_BITS_FOREACH (parent, cs_graph_parents (graph, order[i]), graph->n_words)
      rank[order[i]] = MAX (rank[order[i]], rank[parent] + 1);
  return rank;
}

static CsSpot *
place_by_generation (const CsNetwork *network)
{
  int n = network->domain->n_variables;
  g_autofree int *rank = rank_by_generation (network);
  g_autofree int *in_row = g_new0 (int, n);
  CsSpot *spots = g_new (CsSpot, n);

  for (int v = 0; v < n; v++)
    spots[v] = (CsSpot){ COLUMN_WIDTH * ++in_row[rank[v]], ROW_HEIGHT * (rank[v] + 1) };
  return spots;
}

void
cs_writer_init (CsWriter *writer, const CsNetwork *network, const CsNaming *naming)
{
  *writer = (CsWriter){
    .network = network,
    .domain = cs_naming_apply (naming, network->domain),
    .name = cs_naming_fit (network->name, CS_NAME_IDENTIFIER, naming ? naming->keywords : NULL),
    .spots = network->kind == CS_NETWORK_BAYES ? place_by_generation (network) : NULL,
    .out = g_string_new (NULL),
  };
}

void
cs_writer_clear (CsWriter *writer)
{
  cs_domain_unref (writer->domain);
  g_free (writer->name);
  g_free (writer->spots);
  if (writer->out)
    g_string_free (writer->out, TRUE);
}

void
cs_writer_print (CsWriter *writer, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (writer->out, format, arguments);
  va_end (arguments);
}

void
cs_writer_markup (CsWriter *writer, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (writer->out, text);
}

void
cs_writer_numbers (CsWriter *writer, const double *values, gsize n, const char *separator)
{
  for (gsize i = 0; i < n; i++) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd (digits, sizeof digits, "%.15g", values[i]);
    if (g_ascii_strtod (digits, NULL) != values[i])
      g_ascii_dtostr (digits, sizeof digits, values[i]);
    g_string_append (writer->out, i > 0 ? separator : "");
    g_string_append (writer->out, digits);
  }
}

void
cs_writer_parents (CsWriter *writer, int var, const char *before, const char *separator)
{
  const CsFactor *table = cs_network_factor (writer->network, var);
  g_autofree char *names =
      cs_domain_join (writer->domain, table->vars, table->n_vars - 1, separator);

  if (table->n_vars > 1)
    cs_writer_print (writer, "%s%s", before, names);
}

void
cs_writer_original_names (CsWriter *writer, int var, const char *before, const char *after)
{
  g_autofree char *names =
      cs_naming_encode (&writer->network->domain->variables[var], &writer->domain->variables[var]);

  if (names)
    cs_writer_print (writer, "%s%s%s", before, names, after);
}
