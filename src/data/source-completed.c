#include "base/error.h"
#include "data/source-parts.h"
#include "data/table-writer.h"

#include <glib/gi18n.h>

/* The texts of `column`, and then the states of `variable` (nullable). `owned` takes the array. */
static const char *const *
list_texts (const CsColumn *column, const CsVariable *variable, GPtrArray *owned)
{
  guint32 n_texts = column->texts.n_texts;
  const char **texts = g_new0 (const char *, n_texts + (variable ? variable->n_states : 0) + 1);

  for (guint32 i = 0; i < n_texts; i++)
    texts[i] = cs_dictionary_text (&column->texts, i);
  for (int s = 0; variable && s < variable->n_states; s++)
    texts[n_texts + s] = variable->states[s];
  g_ptr_array_add (owned, texts);
  return texts;
}

static CsCodedColumn
fill_column (const CsColumn *column, const CsDataset *dataset, const CsDataset *completed, int v,
             GPtrArray *owned)
{
  int missing = dataset->domain->variables[v].missing;
  guint32 *codes = g_new (guint32, dataset->n_rows);

  for (gsize row = 0; row < dataset->n_rows; row++)
    codes[row] = dataset->columns[v][row] == missing
                     ? column->texts.n_texts + completed->columns[v][row]
                     : cs_column_code (column, row);
  g_ptr_array_add (owned, codes);
  return (CsCodedColumn){ column->name,
                          list_texts (column, &completed->domain->variables[v], owned), codes,
                          sizeof *codes };
}

gboolean
cs_source_write_completed (const CsSource *source, const CsDataset *completed, const char *path,
                           CsJob *job, GError **error)
{
  const CsTable *table = source->table;
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (CsCodedColumn));
  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func (g_free);
  int v = 0;

  if (completed->n_rows != table->n_rows)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("Rows with missing values cannot be both left out and completed"));
  for (int c = 0; c < table->n_columns; c++) {
    const CsColumn *column = &table->columns[c];
    gboolean is_variable = cs_plan_makes_variable (&source->plans[c]);
    CsCodedColumn coded = is_variable && source->dataset->domain->variables[v].missing >= 0
                              ? fill_column (column, source->dataset, completed, v, owned)
                              : (CsCodedColumn){ column->name, list_texts (column, NULL, owned),
                                                 column->codes, column->width };

    g_array_append_val (columns, coded);
    v += is_variable;
  }
  for (; v < completed->domain->n_variables; v++) {
    const CsVariable *variable = &completed->domain->variables[v];
    CsCodedColumn coded = { variable->name, (const char *const *) variable->states,
                            completed->columns[v], 1 };

    g_array_append_val (columns, coded);
  }
  return cs_columns_write ((const CsCodedColumn *) columns->data, (int) columns->len, table->n_rows,
                           NULL, path, job, error);
}
