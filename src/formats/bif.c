/* The Bayesian Interchange Format, version 0.15 (Cozman 1998), and its later dialects. */
#include "formats/format.h"
#include "formats/lexer.h"

#include <glib/gi18n.h>

static const CsSyntax syntax = { .marks = "{}()[],;|",
                                 .line_comment = "//",
                                 .block_comments = TRUE };

/* Commas are optional, and some programs leave names with spaces unquoted. So a list is read both
 * ways, and the context chooses. */
typedef struct {
  GPtrArray *words;
  GPtrArray *phrases; /* the words between commas, joined */
} Names;

static void
names_clear (Names *names)
{
  g_clear_pointer (&names->words, g_ptr_array_unref);
  g_clear_pointer (&names->phrases, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, names_clear)

static Names
read_names (CsLexer *lexer)
{
  Names names = { g_ptr_array_new_with_free_func (g_free),
                  g_ptr_array_new_with_free_func (g_free) };

  while (cs_lexer_at_name (lexer)) {
    GString *phrase = g_string_new (NULL);

    while (cs_lexer_at_name (lexer)) {
      if (phrase->len > 0)
        g_string_append_c (phrase, ' ');
      g_string_append (phrase, lexer->text->str);
      g_ptr_array_add (names.words, cs_lexer_take (lexer));
    }
    g_ptr_array_add (names.phrases, g_string_free (phrase, FALSE));
    cs_lexer_accept (lexer, ",");
  }
  return names;
}

static GPtrArray *
names_of_length (const Names *names, int length)
{
  return (int) names->phrases->len == length ? names->phrases : names->words;
}

static GPtrArray *
names_of_variables (const Names *names, const CsDomain *domain)
{
  if (names->phrases->len == 1 && cs_domain_lookup (domain, names->phrases->pdata[0], NULL) < 0)
    return names->words;
  return names->phrases;
}

/* `value` receives that of the property `key`. Both are nullable. */
static gboolean
read_properties (CsLexer *lexer, const char *key, char **value)
{
  while (cs_lexer_accept (lexer, "property")) {
    if (key && !*value && cs_lexer_accept (lexer, key) && cs_lexer_accept (lexer, "="))
      *value = cs_lexer_take (lexer);
    if (!cs_lexer_skip_past (lexer, ";"))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_header (CsLexer *lexer)
{
  g_auto (Names) name = read_names (lexer);

  if (name.phrases->len > 0 && !lexer->builder->name)
    lexer->builder->name = g_strdup (name.phrases->pdata[0]);
  return cs_lexer_skip_past (lexer, "{") &&
         read_properties (lexer, CS_KIND_PROPERTY, &lexer->builder->original_kind) &&
         cs_lexer_expect (lexer, "}");
}

static gboolean
read_type (CsLexer *lexer, const char *name)
{
  g_auto (Names) names = { 0 };
  const GPtrArray *states;
  int line = lexer->line;
  int n_states;

  if (lexer->token == CS_TOKEN_WORD && !cs_lexer_at (lexer, "discrete"))
    return cs_builder_refuse_node (lexer->builder, line, name, lexer->text->str);
  if (!cs_lexer_expect (lexer, "discrete") || !cs_lexer_expect (lexer, "[") ||
      (n_states = cs_lexer_take_count (lexer)) < 0 || !cs_lexer_expect (lexer, "]") ||
      !cs_lexer_expect (lexer, "{"))
    return FALSE;
  names = read_names (lexer);
  if (!cs_lexer_expect (lexer, "}"))
    return FALSE;
  cs_lexer_accept (lexer, ";");
  states = names_of_length (&names, n_states);
  if ((int) states->len != n_states)
    return cs_builder_fail (lexer->builder, line,
                            _ ("wrong count of states for “%s”: expected %d, but found %u"), name,
                            n_states, states->len);
  return cs_builder_add_variable (lexer->builder, line, name, states);
}

static gboolean
read_variable (CsLexer *lexer)
{
  g_auto (Names) name = read_names (lexer);
  g_autofree char *original_names = NULL;

  if (!cs_lexer_expect (lexer, "{") ||
      !read_properties (lexer, CS_ORIGINAL_NAMES, &original_names) ||
      !cs_lexer_expect (lexer, "type") ||
      !read_type (lexer, name.phrases->len == 1 ? name.phrases->pdata[0] : "") ||
      !read_properties (lexer, CS_ORIGINAL_NAMES, &original_names))
    return FALSE;
  cs_builder_set_original_names (lexer->builder, original_names);
  return cs_lexer_expect (lexer, "}");
}

/* “( child | parents )”, or in old files “( child parents )”. */
static CsFactor *
read_family (CsLexer *lexer)
{
  const CsDomain *domain = lexer->builder->domain;
  g_auto (Names) first = { 0 };
  g_auto (Names) second = { 0 };
  g_autofree char *child = NULL;
  GPtrArray *family;
  int line = lexer->line;

  if (!cs_lexer_expect (lexer, "("))
    return NULL;
  first = read_names (lexer);
  family = names_of_variables (&first, domain);
  child = family->len > 0 ? g_ptr_array_steal_index (family, 0) : g_strdup ("");
  if (family->len == 0 && cs_lexer_accept (lexer, "|")) {
    second = read_names (lexer);
    family = names_of_variables (&second, domain);
  }
  if (!cs_lexer_expect (lexer, ")"))
    return NULL;
  return cs_builder_add_family (lexer->builder, line, child, family);
}

typedef struct {
  CsFactor *table;
  gsize width;
  gsize n_rows;
  guint8 *given; /* for each row */
  GArray *numbers;
} Block;

static gboolean
read_numbers (CsLexer *lexer, Block *block, gsize needed)
{
  int line = lexer->line;

  g_array_set_size (block->numbers, 0);
  while (lexer->token == CS_TOKEN_WORD) {
    if (!cs_lexer_take_number (lexer, block->numbers))
      return FALSE;
    cs_lexer_accept (lexer, ",");
  }
  return cs_builder_check_count (lexer->builder, line, block->table, block->numbers->len, needed) &&
         (cs_lexer_at (lexer, "}") || cs_lexer_expect (lexer, ";"));
}

static gboolean
set_row (CsBuilder *builder, int line, Block *block, gsize row, const double *values, gsize stride)
{
  double *cells = block->table->values + row * block->width;

  if (block->given[row])
    return cs_builder_fail (builder, line, _ ("a row of “%s” is given twice"),
                            cs_builder_child (builder, block->table)->name);
  block->given[row] = TRUE;
  for (gsize s = 0; s < block->width; s++)
    cells[s] = values[s * stride];
  return cs_builder_normalise_row (builder, line, block->table, cells);
}

/* In a whole table the child varies slowest. */
static gboolean
read_whole_table (CsLexer *lexer, Block *block)
{
  int line = lexer->line;

  if (!read_numbers (lexer, block, block->table->n_cells))
    return FALSE;
  for (gsize row = 0; row < block->n_rows; row++)
    if (!set_row (lexer->builder, line, block, row, &g_array_index (block->numbers, double, row),
                  block->n_rows))
      return FALSE;
  return TRUE;
}

static gboolean
read_labelled_row (CsLexer *lexer, Block *block)
{
  CsBuilder *builder = lexer->builder;
  const CsFactor *table = block->table;
  int line = lexer->line;
  g_auto (Names) names = read_names (lexer);
  const GPtrArray *labels = names_of_length (&names, table->n_vars - 1);
  gsize row = 0;

  if (!cs_lexer_expect (lexer, ")"))
    return FALSE;
  if ((int) labels->len != table->n_vars - 1)
    return cs_builder_fail (builder, line, _ ("a row of “%s” must name one state of each parent"),
                            cs_builder_child (builder, table)->name);
  for (guint i = 0; i < labels->len; i++) {
    int state = cs_builder_find_state (builder, line, table->vars[i], labels->pdata[i]);

    if (state < 0)
      return FALSE;
    row = row * builder->domain->variables[table->vars[i]].n_states + state;
  }
  return read_numbers (lexer, block, block->width) &&
         set_row (builder, line, block, row, (const double *) block->numbers->data, 1);
}

/* The states of the parents in one row of a table. */
static char *
label_row (const CsDomain *domain, const CsFactor *table, gsize row)
{
  GString *label = g_string_new (NULL);

  for (int i = table->n_vars - 2; i >= 0; i--) {
    const CsVariable *parent = &domain->variables[table->vars[i]];

    g_string_prepend (label, parent->states[row % parent->n_states]);
    g_string_prepend (label, i > 0 ? ", " : "");
    row /= parent->n_states;
  }
  return g_string_free (label, FALSE);
}

static gboolean
read_rows (CsLexer *lexer, Block *block)
{
  CsBuilder *builder = lexer->builder;
  g_autoptr (GArray) fallback = NULL;
  int line = lexer->line;
  gboolean ok = cs_lexer_expect (lexer, "{");

  while (ok && read_properties (lexer, NULL, NULL) && !cs_lexer_accept (lexer, "}")) {
    if (cs_lexer_accept (lexer, "(")) {
      ok = read_labelled_row (lexer, block);
    } else if (cs_lexer_accept (lexer, "table")) {
      ok = read_whole_table (lexer, block);
    } else if (!fallback && cs_lexer_accept (lexer, "default")) {
      ok = read_numbers (lexer, block, block->width);
      fallback = g_array_copy (block->numbers);
    } else {
      ok = cs_lexer_unexpected (lexer, "}");
    }
  }
  for (gsize row = 0; row < block->n_rows && !builder->error; row++) {
    if (!block->given[row] && fallback) {
      set_row (builder, line, block, row, (const double *) fallback->data, 1);
    } else if (!block->given[row]) {
      g_autofree char *label = label_row (builder->domain, block->table, row);

      cs_builder_fail (builder, line, _ ("the table of “%s” lacks the row (%s)"),
                       cs_builder_child (builder, block->table)->name, label);
    }
  }
  return !builder->error;
}

static gboolean
read_probability (CsLexer *lexer)
{
  Block block = { .table = read_family (lexer) };
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree guint8 *given = NULL;

  if (!block.table)
    return FALSE;
  block.width = cs_builder_child (lexer->builder, block.table)->n_states;
  block.n_rows = block.table->n_cells / block.width;
  block.given = given = g_new0 (guint8, block.n_rows);
  block.numbers = numbers;
  return read_rows (lexer, &block);
}

static gboolean
skip_block (CsLexer *lexer)
{
  if (!cs_lexer_skip_past (lexer, "{"))
    return FALSE;
  for (int depth = 1; depth > 0; cs_lexer_advance (lexer)) {
    if (lexer->token == CS_TOKEN_END)
      return cs_lexer_unexpected (lexer, "}");
    if (lexer->token == CS_TOKEN_MARK)
      depth += cs_lexer_at (lexer, "{") - cs_lexer_at (lexer, "}");
  }
  return TRUE;
}

static gboolean
read_blocks (CsBuilder *builder, const char *text, gsize length, gboolean tables)
{
  g_auto (CsLexer) lexer;
  gboolean ok = TRUE;

  cs_lexer_init (&lexer, &syntax, builder, text, length);
  while (ok && lexer.token != CS_TOKEN_END) {
    if (cs_lexer_accept (&lexer, "network"))
      ok = read_header (&lexer);
    else if (cs_lexer_accept (&lexer, "variable"))
      ok = tables ? skip_block (&lexer) : read_variable (&lexer);
    else if (cs_lexer_accept (&lexer, "probability"))
      ok = tables ? read_probability (&lexer) : skip_block (&lexer);
    else if (!cs_lexer_accept (&lexer, ";"))
      ok = cs_lexer_unexpected (&lexer, builder->lines->len ? "probability" : "variable");
  }
  return !builder->error;
}

/* A table may come before the variables that it names. */
static gboolean
read_bif (CsBuilder *builder, const char *text, gsize length)
{
  return read_blocks (builder, text, length, FALSE) && read_blocks (builder, text, length, TRUE);
}

static void
write_variable (CsWriter *writer, int v)
{
  const CsVariable *variable = &writer->domain->variables[v];
  g_autofree char *states = g_strjoinv (", ", variable->states);

  cs_writer_print (writer, "variable %s {\n  type discrete [ %d ] { %s };\n", variable->name,
                   variable->n_states, states);
  cs_writer_original_names (writer, v, "  property " CS_ORIGINAL_NAMES " = \"", "\";\n");
  cs_writer_print (writer, "}\n");
}

/* The first parent varies fastest, because some readers ignore the labels and assume that order. */
static void
write_probability (CsWriter *writer, int v)
{
  const CsVariable *variables = writer->domain->variables;
  const CsFactor *table = cs_network_factor (writer->network, v);
  gsize width = variables[v].n_states;

  cs_writer_print (writer, "probability ( %s", variables[v].name);
  cs_writer_parents (writer, v, " | ", ", ");
  cs_writer_print (writer, " ) {\n");
  for (gsize place = 0; place < table->n_cells / width; place++) {
    g_autofree char *label = NULL;
    gsize rest = place;
    gsize row = 0;

    for (int i = 0; i < table->n_vars - 1; i++) {
      int n_states = variables[table->vars[i]].n_states;

      row = row * n_states + rest % n_states;
      rest /= n_states;
    }
    label = label_row (writer->domain, table, row);
    cs_writer_print (writer, table->n_vars > 1 ? "  (%s) " : "  table%s ", label);
    cs_writer_numbers (writer, table->values + row * width, width, ", ");
    cs_writer_print (writer, ";\n");
  }
  cs_writer_print (writer, "}\n");
}

static void
write_bif (CsWriter *writer)
{
  cs_writer_print (
      writer, "network %s {\n%s}\n", writer->name,
      writer->was_markov ? "  property " CS_KIND_PROPERTY " = \"" CS_MARKOV_KIND "\";\n" : "");
  for (int v = 0; v < writer->domain->n_variables; v++)
    write_variable (writer, v);
  for (int v = 0; v < writer->domain->n_variables; v++)
    write_probability (writer, v);
}

static const char *const keywords[] = { "network",  "variable", "probability", "property", "type",
                                        "discrete", "default",  "table",       NULL };

const CsFormat cs_format_bif = {
  .name = "BIF",
  .extensions = { "bif" },
  .read = read_bif,
  .write = write_bif,
  .naming = &(const CsNaming){ CS_NAME_IDENTIFIER, CS_NAME_OR_NUMBER, keywords },
};
