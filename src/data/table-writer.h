/* Writing CSV and TSV. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"

/* Appends `text` as one field, quoted where it must be. Text that a spreadsheet would take for a
 * formula gets a leading apostrophe, which our reader removes again. */
void cs_csv_append_field (GString *line, const char *text, char delimiter);

/* Writes a header and the rows, atomically, in the format of the extension: .csv, or .tsv, .tab or
 * .txt with tabs, each with an optional .gz. Any other is CS_ERROR_USAGE. Weights become a last
 * column, Freq. */
gboolean cs_dataset_write (const CsDataset *dataset, const char *path, CsJob *job, GError **error);

typedef struct {
  const char *name;
  const char *const *texts; /* NULL-terminated */
  const void *codes;        /* for each row, the index of its text */
  int width;                /* the bytes of a code */
} CsCodedColumn;

/* The same for any columns. `weights` is nullable. */
gboolean cs_columns_write (const CsCodedColumn *columns, int n_columns, gsize n_rows,
                           const guint32 *weights, const char *path, CsJob *job, GError **error);
