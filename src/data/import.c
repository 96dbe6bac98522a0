#include "data/import.h"

CsImport *
cs_import_new (void)
{
  CsImport *import = g_new0 (CsImport, 1);

  import->columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return import;
}

CsImport *
cs_import_copy (const CsImport *import)
{
  CsImport *copy = cs_import_new ();
  GHashTable *columns = copy->columns;
  GHashTableIter iter;
  gpointer name;
  gpointer choice;

  if (!import)
    return copy;
  *copy = *import;
  copy->encoding = g_strdup (import->encoding);
  copy->sheet = g_strdup (import->sheet);
  copy->missing = g_strdupv (import->missing);
  copy->columns = columns;
  for (g_hash_table_iter_init (&iter, import->columns);
       g_hash_table_iter_next (&iter, &name, &choice);)
    *cs_import_edit_column (copy, name) = *(const CsColumnChoice *) choice;
  return copy;
}

void
cs_import_free (CsImport *import)
{
  g_free (import->encoding);
  g_free (import->sheet);
  g_strfreev (import->missing);
  g_hash_table_unref (import->columns);
  g_free (import);
}

CsColumnChoice *
cs_import_edit_column (CsImport *import, const char *name)
{
  CsColumnChoice *choice = g_hash_table_lookup (import->columns, name);

  if (!choice) {
    choice = g_new0 (CsColumnChoice, 1);
    g_hash_table_insert (import->columns, g_strdup (name), choice);
  }
  return choice;
}

CsColumnChoice
cs_import_get_column (const CsImport *import, const char *name)
{
  const CsColumnChoice *own = g_hash_table_lookup (import->columns, name);
  CsColumnChoice choice = own ? *own : (CsColumnChoice){ 0 };

  if (!choice.binning)
    choice.binning = import->all.binning ? import->all.binning : CS_BINNING_FREQUENCY;
  if (!choice.n_bins)
    choice.n_bins = import->all.n_bins ? import->all.n_bins : CS_DEFAULT_BINS;
  choice.merge_case = choice.merge_case || import->all.merge_case;
  return choice;
}

const char *const *
cs_import_get_missing (const CsImport *import)
{
  static const char *const usual[] = { "", "?", "NA", NULL };

  return import->missing ? (const char *const *) import->missing : usual;
}

gboolean
cs_import_reads_alike (const CsImport *a, const CsImport *b)
{
  return g_strcmp0 (a->encoding, b->encoding) == 0 && g_strcmp0 (a->sheet, b->sheet) == 0 &&
         a->delimiter == b->delimiter && a->header == b->header && a->first_line == b->first_line;
}
