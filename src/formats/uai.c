/* The format of the UAI inference competitions, for Bayesian and Markov networks. */
#include "formats/format.h"
#include "formats/lexer.h"

#include <glib/gi18n.h>

static const CsSyntax syntax = { .marks = "", .line_comment = "#" };

static gboolean
read_variables (CsLexer *lexer)
{
  CsBuilder *builder = lexer->builder;
  int line = lexer->line;
  int n_variables = cs_lexer_take_count (lexer);

  if (n_variables < 0 || !cs_builder_check_size (builder, line, n_variables, 0))
    return FALSE;
  for (int v = 0; v < n_variables; v++) {
    g_autofree char *name = g_strdup_printf ("x%d", v);
    g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
    int n_states;

    line = lexer->line;
    n_states = cs_lexer_take_count (lexer);
    if (n_states < 0 || !cs_builder_check_size (builder, line, 0, n_states))
      return FALSE;
    for (int s = 0; s < n_states; s++)
      g_ptr_array_add (states, g_strdup_printf ("%d", s));
    if (!cs_builder_add_variable (builder, line, name, states))
      return FALSE;
  }
  return TRUE;
}

static CsFactor *
read_scope (CsLexer *lexer)
{
  g_autoptr (GArray) vars = g_array_new (FALSE, FALSE, sizeof (int));
  int line = lexer->line;
  int n_vars = cs_lexer_take_count (lexer);

  for (int i = 0; i < n_vars; i++) {
    int var = cs_lexer_take_count (lexer);

    if (var >= lexer->builder->domain->n_variables)
      cs_builder_fail (lexer->builder, line,
                       _ ("there is no variable %d; they are numbered from 0"), var);
    if (lexer->builder->error)
      return NULL;
    g_array_append_val (vars, var);
  }
  return n_vars < 0 ? NULL
                    : cs_builder_add_table (lexer->builder, line, (const int *) vars->data, n_vars);
}

static gboolean
read_values (CsLexer *lexer, CsFactor *table)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean possible = FALSE;
  int line = lexer->line;
  int n_cells = cs_lexer_take_count (lexer);

  if (n_cells < 0)
    return FALSE;
  if ((gsize) n_cells != table->n_cells)
    return cs_builder_fail (lexer->builder, line,
                            _ ("wrong size of a table: expected %zu, but found %d"), table->n_cells,
                            n_cells);
  for (int i = 0; i < n_cells; i++) {
    if (!cs_lexer_take_number (lexer, numbers))
      return FALSE;
    possible |= g_array_index (numbers, double, i) > 0;
  }
  if (!possible)
    return cs_builder_fail (lexer->builder, line, _ ("a table holds only zeros"));
  return cs_builder_fill (lexer->builder, line, table, numbers);
}

static gboolean
read_uai (CsBuilder *builder, const char *text, gsize length)
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new ();
  g_auto (CsLexer) lexer;
  int n_tables;

  cs_lexer_init (&lexer, &syntax, builder, text, length);
  if (cs_lexer_accept (&lexer, "MARKOV"))
    builder->kind = CS_NETWORK_MARKOV;
  else if (!cs_lexer_accept (&lexer, "BAYES"))
    return cs_builder_fail (builder, lexer.line, _ ("a UAI file must begin with BAYES or MARKOV"));
  if (!read_variables (&lexer))
    return FALSE;
  n_tables = cs_lexer_take_count (&lexer);
  for (int t = 0; t < n_tables && !builder->error; t++)
    g_ptr_array_add (tables, read_scope (&lexer));
  for (int t = 0; t < n_tables && !builder->error; t++)
    read_values (&lexer, tables->pdata[t]);
  if (lexer.token != CS_TOKEN_END)
    cs_builder_fail (builder, lexer.line, _ ("“%s” follows the last table"), lexer.text->str);
  return !builder->error;
}

static void
write_uai (CsWriter *writer)
{
  const GPtrArray *tables = writer->network->factors;
  gboolean bayes = writer->network->kind == CS_NETWORK_BAYES;
  g_autofree int *order = g_new (int, writer->domain->n_variables);
  g_autofree int *numbers = g_new (int, writer->domain->n_variables);

  for (int v = 0; v < writer->domain->n_variables; v++) {
    numbers[v] = (int) g_ascii_strtoll (writer->domain->variables[v].name + 1, NULL, 10);
    order[numbers[v]] = v;
  }
  cs_writer_print (writer, "%s\n%d\n", bayes ? "BAYES" : "MARKOV", writer->domain->n_variables);
  for (int v = 0; v < writer->domain->n_variables; v++)
    cs_writer_print (writer, "%s%d", v > 0 ? " " : "",
                     writer->domain->variables[order[v]].n_states);
  cs_writer_print (writer, "\n%u\n", tables->len);
  for (guint t = 0; t < tables->len; t++) {
    const CsFactor *table = tables->pdata[bayes ? order[t] : (int) t];

    cs_writer_print (writer, "%d", table->n_vars);
    for (int i = 0; i < table->n_vars; i++)
      cs_writer_print (writer, " %d", numbers[table->vars[i]]);
    cs_writer_print (writer, "\n");
  }
  for (guint t = 0; t < tables->len; t++) {
    const CsFactor *table = tables->pdata[bayes ? order[t] : (int) t];

    cs_writer_print (writer, "\n%zu\n", table->n_cells);
    cs_writer_numbers (writer, table->values, table->n_cells, " ");
    cs_writer_print (writer, "\n");
  }
}

const CsFormat cs_format_uai = {
  .name = "UAI",
  .extensions = { "uai" },
  .read = read_uai,
  .write = write_uai,
  .holds_markov = TRUE,
};
