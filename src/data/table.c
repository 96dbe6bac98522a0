#include "data/table.h"

#include "data/summary.h"

CsTable *
cs_table_new (int n_columns, gsize n_rows)
{
  CsTable *table = g_atomic_rc_box_new0 (CsTable);

  table->n_rows = n_rows;
  table->n_columns = n_columns;
  table->columns = g_new0 (CsColumn, n_columns);
  return table;
}

static void
borrow_variable (CsColumn *column, const CsDataset *dataset, int v)
{
  const CsVariable *variable = &dataset->domain->variables[v];
  guint8 *states = dataset->columns[v];

  *column = (CsColumn){
    .name = g_strdup (variable->name), .categorical = TRUE, .width = 1, .codes = states
  };
  for (int s = 0; s < variable->n_states; s++) {
    g_autoptr (GString) text = g_string_new (variable->states[s]);

    /* Two states of one name must still get a number each. */
    while (cs_dictionary_add (&column->texts, text->str, text->len, 0) != (guint32) s)
      g_string_append (text, "′");
  }
  cs_dictionary_freeze (&column->texts);
  cs_column_count_texts (column, dataset->n_rows);
}

static void
spell_weights (CsColumn *column, const CsDataset *dataset)
{
  guint32 *codes = g_new (guint32, dataset->n_rows + 1);

  *column = (CsColumn){ .name = g_strdup ("Freq"), .width = sizeof *codes, .codes = codes };
  for (gsize row = 0; row < dataset->n_rows; row++) {
    char text[16];
    int length = g_snprintf (text, sizeof text, "%u", dataset->weights[row]);

    codes[row] = cs_dictionary_add (&column->texts, text, length, 1);
  }
  cs_dictionary_freeze (&column->texts);
}

CsTable *
cs_table_new_from_dataset (CsDataset *dataset)
{
  int n_variables = dataset->domain->n_variables;
  CsTable *table = cs_table_new (n_variables + (dataset->weights != NULL), dataset->n_rows);

  table->reading = (CsReading){ .format = CS_TABLE_MADE, .has_header = TRUE, .first_line = 1 };
  table->lender = cs_dataset_ref (dataset);
  for (int v = 0; v < n_variables; v++)
    borrow_variable (&table->columns[v], dataset, v);
  if (dataset->weights) {
    spell_weights (&table->columns[n_variables], dataset);
    cs_table_settle_names (table);
    table->reading.n_renamed_columns = 0;
  }
  return table;
}

CsTable *
cs_table_ref (CsTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
column_clear (CsColumn *column)
{
  g_free (column->name);
  g_free (column->codes);
  cs_dictionary_clear (&column->texts);
}

static void
table_clear (gpointer data)
{
  CsTable *table = data;

  for (int c = 0; c < table->n_columns; c++) {
    if (table->lender && c < table->lender->domain->n_variables)
      table->columns[c].codes = NULL;
    column_clear (&table->columns[c]);
  }
  g_free (table->columns);
  g_strfreev (table->reading.sheets);
  g_clear_pointer (&table->lender, cs_dataset_unref);
}

void
cs_table_unref (CsTable *table)
{
  g_atomic_rc_box_release_full (table, table_clear);
}

static gboolean
is_void (const CsColumn *column)
{
  if (*column->name || column->categorical)
    return FALSE;
  for (guint32 i = 0; i < column->texts.n_texts; i++)
    if (column->texts.counts[i] > 0 && *cs_dictionary_text (&column->texts, i))
      return FALSE;
  return TRUE;
}

void
cs_table_settle_names (CsTable *table)
{
  /* Name → the first column that has it. */
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  int n_kept = 0;

  for (int c = 0; c < table->n_columns; c++) {
    if (is_void (&table->columns[c]))
      column_clear (&table->columns[c]);
    else
      table->columns[n_kept++] = table->columns[c];
  }
  table->reading.n_empty_columns = table->n_columns - n_kept;
  table->n_columns = n_kept;

  for (int c = n_kept - 1; c >= 0; c--)
    g_hash_table_insert (owners, g_strdup (table->columns[c].name), &table->columns[c]);
  for (int c = 0; c < n_kept; c++) {
    CsColumn *column = &table->columns[c];

    column->unnamed = !*column->name;
    if (!column->unnamed && g_hash_table_lookup (owners, column->name) == column)
      continue;

    g_autoptr (GString) name = g_string_new (column->name);
    g_string_append_printf (name, column->unnamed ? "V%d" : " (%d)", c + 1);
    while (g_hash_table_contains (owners, name->str))
      g_string_append (name, "′");
    g_free (column->name);
    column->name = g_strdup (name->str);
    g_hash_table_insert (owners, g_strdup (name->str), column);
    table->reading.n_renamed_columns += !column->unnamed;
  }
}

int
cs_table_find (const CsTable *table, const char *name)
{
  for (int c = 0; c < table->n_columns; c++)
    if (g_str_equal (table->columns[c].name, name))
      return c;
  return -1;
}

void
cs_column_count_texts (CsColumn *column, gsize n_rows)
{
  guint64 small[CS_MAX_STATES];
  guint32 *counts = column->texts.counts;

  if (column->width > 1) {
    memset (counts, 0, column->texts.n_texts * sizeof *counts);
    for (gsize row = 0; row < n_rows; row++)
      counts[cs_column_code (column, row)]++;
    return;
  }
  cs_count_states (column->codes, NULL, n_rows, small);
  for (guint32 i = 0; i < column->texts.n_texts; i++)
    counts[i] = small[i];
}

/* What the columns of a dataset lie in. */
typedef struct {
  CsTable *table;
  GPtrArray *recoded;
} Owner;

static void
owner_free (gpointer data)
{
  Owner *owner = data;

  cs_table_unref (owner->table);
  g_ptr_array_unref (owner->recoded);
  g_free (owner);
}

CsDataset *
cs_table_new_dataset (CsTable *table, CsDomain *domain, gsize n_rows)
{
  Owner *owner = g_new (Owner, 1);

  *owner = (Owner){ cs_table_ref (table), g_ptr_array_new_with_free_func (g_free) };
  return cs_dataset_new_borrowing (domain, n_rows, owner, owner_free);
}

void
cs_table_dataset_set (CsDataset *dataset, int v, const CsColumn *column, guint8 *recoded)
{
  dataset->columns[v] = recoded ? recoded : column->codes;
  g_ptr_array_add (((Owner *) dataset->owner)->recoded, recoded);
}
