#include "data/source-parts.h"

#include "base/error.h"
#include "data/notices.h"
#include "data/output.h"
#include "data/table-reader.h"

#include <glib/gi18n.h>

CsSource *
cs_source_new_from_parts (const CsSource *parts)
{
  CsSource *source = g_atomic_rc_box_new (CsSource);

  *source = *parts;
  source->notices = cs_notices_make (source->table, source->import, source->plans, source->dataset,
                                     &source->gaps);
  source->missing_notice = cs_notice_on_gaps (source->import, source->dataset, &source->gaps);
  return source;
}

static CsSource *
interpret (CsTable *table, const char *title, const CsImport *import, CsJob *job, GError **error)
{
  g_autofree CsPlan *plans = cs_plans_make (table, import, job, error);
  CsSource parts = { 0 };

  if (!plans ||
      !(parts.dataset = cs_variables_make (table, import, plans, &parts.gaps, job, error)))
    return NULL;
  parts.title = g_strdup (title);
  parts.import = cs_import_copy (import);
  parts.table = cs_table_ref (table);
  parts.plans = g_steal_pointer (&plans);
  return cs_source_new_from_parts (&parts);
}

CsSource *
cs_source_read_stream (GInputStream *stream, const char *title, const CsImport *import, CsJob *job,
                       GError **error)
{
  g_autoptr (CsImport) choices = cs_import_copy (import);
  g_autoptr (CsTable) table = cs_table_read (stream, choices, job, error);
  CsSource *source = table ? interpret (table, title, choices, job, error) : NULL;

  if (!source)
    g_prefix_error (error, _ ("“%s”: "), title);
  return source;
}

CsSource *
cs_source_open (GFile *file, const CsImport *import, CsJob *job, GError **error)
{
  g_autofree char *title = cs_file_title (file);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  CsSource *source =
      stream ? cs_source_read_stream (G_INPUT_STREAM (stream), title, import, job, error) : NULL;

  if (source)
    source->file = g_object_ref (file);
  return source;
}

CsSource *
cs_source_read_bytes (GBytes *bytes, const char *title, const CsImport *import, CsJob *job,
                      GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);
  CsSource *source = cs_source_read_stream (stream, title, import, job, error);

  if (source)
    source->bytes = g_bytes_ref (bytes);
  return source;
}

/* Counts the missing values, and lists the names that they have in `import`. */
static CsGaps
find_gaps (const CsDataset *dataset, CsImport *import)
{
  g_autoptr (GPtrArray) markers = g_ptr_array_new ();
  g_autofree guint8 *incomplete = g_new0 (guint8, dataset->n_rows + 1);
  CsGaps gaps = { 0 };

  for (int v = 0; v < dataset->domain->n_variables; v++) {
    const CsVariable *variable = &dataset->domain->variables[v];
    guint64 n_before = gaps.n_values;

    if (variable->missing < 0)
      continue;
    if (!g_ptr_array_find_with_equal_func (markers, variable->states[variable->missing],
                                           g_str_equal, NULL))
      g_ptr_array_add (markers, variable->states[variable->missing]);
    for (gsize row = 0; row < dataset->n_rows; row++)
      if (dataset->columns[v][row] == variable->missing) {
        gaps.n_values += cs_dataset_weight (dataset, row);
        gaps.n_cases += incomplete[row] ? 0 : cs_dataset_weight (dataset, row);
        incomplete[row] = TRUE;
      }
    gaps.n_variables += gaps.n_values > n_before;
  }
  g_ptr_array_add (markers, NULL);
  import->missing = g_strdupv ((GStrv) markers->pdata);
  return gaps;
}

CsSource *
cs_source_new_from_dataset (CsDataset *dataset, const char *title)
{
  CsSource parts = { .title = g_strdup (title),
                     .import = cs_import_new (),
                     .table = cs_table_new_from_dataset (dataset),
                     .dataset = cs_dataset_ref (dataset) };

  parts.gaps = find_gaps (dataset, parts.import);
  parts.plans = g_new0 (CsPlan, parts.table->n_columns);
  for (int c = 0; c < parts.table->n_columns; c++) {
    parts.plans[c].mark = '.';
    parts.plans[c].role = c < dataset->domain->n_variables ? CS_ROLE_STATES : CS_ROLE_COUNTS;
    if (parts.plans[c].role == CS_ROLE_COUNTS)
      cs_import_edit_column (parts.import, parts.table->columns[c].name)->role = CS_ROLE_COUNTS;
  }
  return cs_source_new_from_parts (&parts);
}

static gboolean
datasets_equal (const CsDataset *a, const CsDataset *b)
{
  if (a->n_rows != b->n_rows || a->domain->n_variables != b->domain->n_variables ||
      a->estimate_missing != b->estimate_missing || !a->weights != !b->weights ||
      (a->weights && memcmp (a->weights, b->weights, a->n_rows * sizeof *a->weights) != 0))
    return FALSE;
  for (int v = 0; v < a->domain->n_variables; v++) {
    const CsVariable *x = &a->domain->variables[v];
    const CsVariable *y = &b->domain->variables[v];

    if (!g_str_equal (x->name, y->name) || x->missing != y->missing ||
        !g_strv_equal ((const char *const *) x->states, (const char *const *) y->states) ||
        (a->columns[v] != b->columns[v] && memcmp (a->columns[v], b->columns[v], a->n_rows) != 0))
      return FALSE;
  }
  return TRUE;
}

CsSource *
cs_source_rechoose (const CsSource *source, const CsImport *import, CsJob *job, GError **error)
{
  if (cs_import_reads_alike (source->import, import)) {
    CsSource *other = interpret (source->table, source->title, import, job, error);

    if (other) {
      g_set_object (&other->file, source->file);
      other->bytes = source->bytes ? g_bytes_ref (source->bytes) : NULL;
    }
    /* A choice that changes nothing must not cost the runs, which hold on to the dataset. */
    if (other && datasets_equal (other->dataset, source->dataset)) {
      cs_dataset_unref (other->dataset);
      other->dataset = cs_dataset_ref (source->dataset);
    }
    return other;
  }
  if (source->file)
    return cs_source_open (source->file, import, job, error);
  if (source->bytes)
    return cs_source_read_bytes (source->bytes, source->title, import, job, error);
  cs_fail (error, CS_ERROR_INPUT,
           _ ("Only the cells of “%s” are kept, so it cannot be read in another way"),
           source->title);
  return NULL;
}

CsSource *
cs_source_ref (CsSource *source)
{
  return g_atomic_rc_box_acquire (source);
}

void
cs_source_clear (CsSource *source)
{
  g_free (source->title);
  g_clear_pointer (&source->import, cs_import_free);
  g_clear_pointer (&source->table, cs_table_unref);
  g_free (source->plans);
  g_clear_pointer (&source->dataset, cs_dataset_unref);
  g_strfreev (source->notices);
  g_free (source->missing_notice);
  g_clear_object (&source->file);
  g_clear_pointer (&source->bytes, g_bytes_unref);
}

void
cs_source_unref (CsSource *source)
{
  g_atomic_rc_box_release_full (source, (GDestroyNotify) cs_source_clear);
}

CsDataset *
cs_source_get_dataset (const CsSource *source)
{
  return source->dataset;
}

const char *
cs_source_get_title (const CsSource *source)
{
  return source->title;
}

const CsImport *
cs_source_get_import (const CsSource *source)
{
  return source->import;
}

GFile *
cs_source_get_file (const CsSource *source)
{
  return source->file;
}

const char *const *
cs_source_get_notices (const CsSource *source)
{
  return (const char *const *) source->notices;
}

const char *
cs_source_get_missing_notice (const CsSource *source)
{
  return source->missing_notice;
}
