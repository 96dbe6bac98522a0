/* The discrete part of Hugin's NET language (Hugin API Reference Manual, “The NET Language”). */
#include "formats/format.h"
#include "formats/lexer.h"

#include <glib/gi18n.h>

static const CsSyntax syntax = { .marks = "{}()=;|,", .line_comment = "%" };

static const char *const other_kinds[] = { "continuous", "decision", "utility", "function",
                                           "instance",   "temporal", NULL };

/* The words and strings of an attribute's value, whatever their brackets. */
static GPtrArray *
read_value (CsLexer *lexer)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  while (lexer->token != CS_TOKEN_END && !cs_lexer_at (lexer, ";") && !cs_lexer_at (lexer, "}")) {
    if (cs_lexer_at_name (lexer))
      g_ptr_array_add (items, g_strdup (lexer->text->str));
    cs_lexer_advance (lexer);
  }
  return cs_lexer_expect (lexer, ";") ? g_steal_pointer (&items) : NULL;
}

static gboolean
read_data (CsLexer *lexer, GArray *numbers)
{
  while (!cs_lexer_accept (lexer, ";"))
    if (!cs_lexer_accept (lexer, "(") && !cs_lexer_accept (lexer, ")") &&
        !cs_lexer_accept (lexer, ",") && !cs_lexer_take_number (lexer, numbers))
      return FALSE;
  return TRUE;
}

/* A block in braces, as a table from each attribute's name to its value. With `data`, the numbers
 * of the attribute “data” go there instead. */
static GHashTable *
read_attributes (CsLexer *lexer, GArray *data)
{
  g_autoptr (GHashTable) attributes =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  if (!cs_lexer_expect (lexer, "{"))
    return NULL;
  while (lexer->token == CS_TOKEN_WORD) {
    g_autofree char *key = cs_lexer_take (lexer);
    GPtrArray *value;

    if (!cs_lexer_expect (lexer, "="))
      return NULL;
    if (data && g_ascii_strcasecmp (key, "data") == 0)
      value = read_data (lexer, data) ? g_ptr_array_new () : NULL;
    else
      value = read_value (lexer);
    if (!value)
      return NULL;
    g_hash_table_insert (attributes, g_ascii_strdown (key, -1), value);
  }
  return cs_lexer_expect (lexer, "}") ? g_steal_pointer (&attributes) : NULL;
}

static const char *
get_single (GHashTable *attributes, const char *key)
{
  const GPtrArray *value = g_hash_table_lookup (attributes, key);

  return value && value->len == 1 ? value->pdata[0] : NULL;
}

static gboolean
read_header (CsLexer *lexer)
{
  g_autoptr (GHashTable) attributes = read_attributes (lexer, NULL);

  if (attributes && !lexer->builder->name)
    lexer->builder->name = g_strdup (get_single (attributes, "name"));
  if (attributes && !lexer->builder->original_kind)
    lexer->builder->original_kind = g_strdup (get_single (attributes, CS_KIND_PROPERTY));
  return attributes != NULL;
}

/* Numbered and interval nodes may leave their labels empty. */
static void
label_states (GPtrArray *states, const GPtrArray *values)
{
  for (guint s = 0; s < states->len; s++) {
    if (*(const char *) states->pdata[s])
      continue;
    g_free (states->pdata[s]);
    if (values && values->len == states->len)
      states->pdata[s] = g_strdup (values->pdata[s]);
    else if (values && values->len == states->len + 1)
      states->pdata[s] = g_strjoin ("..", values->pdata[s], values->pdata[s + 1], NULL);
    else
      states->pdata[s] = g_strdup_printf ("%u", s);
  }
}

static gboolean
read_node (CsLexer *lexer)
{
  int line = lexer->line;
  g_autofree char *name = cs_lexer_take (lexer);
  g_autoptr (GHashTable) attributes = read_attributes (lexer, NULL);
  GPtrArray *states = attributes ? g_hash_table_lookup (attributes, "states") : NULL;

  if (!states)
    return cs_builder_fail (lexer->builder, line, _ ("the variable “%s” has no states"), name);
  label_states (states, g_hash_table_lookup (attributes, "state_values"));
  if (!cs_builder_add_variable (lexer->builder, line, name, states))
    return FALSE;
  cs_builder_set_original_names (lexer->builder, get_single (attributes, CS_ORIGINAL_NAMES));
  return TRUE;
}

static CsFactor *
read_family (CsLexer *lexer)
{
  g_autoptr (GPtrArray) parents = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *child = NULL;
  int line = lexer->line;

  if (!cs_lexer_expect (lexer, "("))
    return NULL;
  child = cs_lexer_take (lexer);
  if (cs_lexer_accept (lexer, "|"))
    for (; cs_lexer_at_name (lexer); cs_lexer_accept (lexer, ","))
      g_ptr_array_add (parents, cs_lexer_take (lexer));
  if (!cs_lexer_expect (lexer, ")"))
    return NULL;
  return cs_builder_add_family (lexer->builder, line, child, parents);
}

static gboolean
read_potential (CsLexer *lexer)
{
  CsBuilder *builder = lexer->builder;
  int line = lexer->line;
  CsFactor *table = read_family (lexer);
  g_autoptr (GArray) data = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GHashTable) attributes = table ? read_attributes (lexer, data) : NULL;

  if (!attributes)
    return FALSE;
  if (g_hash_table_contains (attributes, "data"))
    return cs_builder_fill (builder, line, table, data);
  if (g_hash_table_contains (attributes, "model_data"))
    return cs_builder_fail (builder, line,
                            _ ("“%s” is given by an expression; only tables can be read"),
                            cs_builder_child (builder, table)->name);
  if (g_hash_table_size (attributes) > 0)
    return cs_builder_fail (builder, line,
                            _ ("the potential of “%s” has attributes, but no “data”"),
                            cs_builder_child (builder, table)->name);
  /* The language defines an empty potential as uniform. */
  for (gsize i = 0; i < table->n_cells; i++)
    table->values[i] = 1.0 / cs_builder_child (builder, table)->n_states;
  return TRUE;
}

static gboolean
read_element (CsLexer *lexer, gboolean in_class)
{
  if (cs_lexer_accept (lexer, "net"))
    return read_header (lexer);
  if (cs_lexer_accept (lexer, "potential"))
    return read_potential (lexer);
  cs_lexer_accept (lexer, "discrete");
  if (cs_lexer_accept (lexer, "node"))
    return read_node (lexer);
  for (const char *const *kind = other_kinds; *kind; kind++)
    if (cs_lexer_accept (lexer, *kind)) {
      cs_lexer_accept (lexer, "node");
      return cs_builder_refuse_node (lexer->builder, lexer->line, lexer->text->str, *kind);
    }
  if (!in_class || lexer->token != CS_TOKEN_WORD)
    return cs_lexer_unexpected (lexer, lexer->builder->lines->len ? "potential" : "node");
  cs_lexer_advance (lexer);
  return cs_lexer_expect (lexer, "=") && cs_lexer_skip_past (lexer, ";");
}

static gboolean
read_hugin (CsBuilder *builder, const char *text, gsize length)
{
  g_auto (CsLexer) lexer;

  builder->weights = TRUE;
  cs_lexer_init (&lexer, &syntax, builder, text, length);
  if (cs_lexer_accept (&lexer, "class")) {
    builder->name = cs_lexer_take (&lexer);
    cs_lexer_expect (&lexer, "{");
    while (!builder->error && !cs_lexer_accept (&lexer, "}"))
      read_element (&lexer, TRUE);
    if (lexer.token != CS_TOKEN_END)
      cs_builder_fail (builder, lexer.line, _ ("only a file with a single class can be read"));
  }
  while (!builder->error && lexer.token != CS_TOKEN_END)
    read_element (&lexer, FALSE);
  return !builder->error;
}

static void
write_node (CsWriter *writer, int v, int height)
{
  const CsVariable *variable = &writer->domain->variables[v];

  cs_writer_print (writer, "node %s\n{\n  states = (", variable->name);
  for (int s = 0; s < variable->n_states; s++)
    cs_writer_print (writer, " \"%s\"", variable->states[s]);
  /* Here y grows upwards. */
  cs_writer_print (writer, " );\n  position = (%d %d);\n", writer->spots[v].x,
                   height - writer->spots[v].y);
  cs_writer_original_names (writer, v, "  " CS_ORIGINAL_NAMES " = \"", "\";\n");
  cs_writer_print (writer, "}\n");
}

/* One level of brackets for each variable from `level` on. */
static void
write_data (CsWriter *writer, const CsFactor *table, int level, const double *values, gsize n_cells)
{
  gsize stride = n_cells / writer->domain->variables[table->vars[level]].n_states;

  cs_writer_print (writer, "(");
  if (level == table->n_vars - 1)
    cs_writer_numbers (writer, values, n_cells, " ");
  else
    for (gsize i = 0; i < n_cells; i += stride)
      write_data (writer, table, level + 1, values + i, stride);
  cs_writer_print (writer, ")");
}

static void
write_hugin (CsWriter *writer)
{
  int height = 0;

  for (int v = 0; v < writer->domain->n_variables; v++)
    height = MAX (height, writer->spots[v].y);
  cs_writer_print (writer, "net\n{\n  name = \"%s\";\n  node_size = (100 40);\n%s}\n", writer->name,
                   writer->was_markov ? "  " CS_KIND_PROPERTY " = \"" CS_MARKOV_KIND "\";\n" : "");
  for (int v = 0; v < writer->domain->n_variables; v++)
    write_node (writer, v, height);
  for (int v = 0; v < writer->domain->n_variables; v++) {
    const CsFactor *table = cs_network_factor (writer->network, v);

    cs_writer_print (writer, "potential ( %s", writer->domain->variables[v].name);
    cs_writer_parents (writer, v, " | ", " ");
    cs_writer_print (writer, " )\n{\n  data = ");
    write_data (writer, table, 0, table->values, table->n_cells);
    cs_writer_print (writer, ";\n}\n");
  }
}

static const char *const keywords[] = { "net",      "node",       "potential", "class",
                                        "discrete", "continuous", "decision",  "utility",
                                        "function", "instance",   "temporal",  "data",
                                        "states",   NULL };

const CsFormat cs_format_hugin = {
  .name = "Hugin NET",
  .extensions = { "net" },
  .read = read_hugin,
  .write = write_hugin,
  .naming = &(const CsNaming){ CS_NAME_IDENTIFIER, CS_NAME_QUOTED, keywords },
};
