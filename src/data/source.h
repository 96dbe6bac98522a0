/* A table as it was read, the choices that turn it into variables, and the dataset that results.
 * This is the one way in for the window and the command line. A source never changes. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "data/import.h"

#include <gio/gio.h>

typedef struct _CsSource CsSource;

/* The format is told by the contents. `import` NULL means the default choices. Errors name the
 * file; after CS_ERROR_ENCODING it is worth asking the user for import->encoding. */
CsSource *cs_source_open (GFile *file, const CsImport *import, CsJob *job, GError **error);
/* For a pipe, which can be read only once. */
CsSource *cs_source_read_stream (GInputStream *stream, const char *title, const CsImport *import,
                                 CsJob *job, GError **error);
/* For pasted text. Takes a reference to `bytes`. */
CsSource *cs_source_read_bytes (GBytes *bytes, const char *title, const CsImport *import,
                                CsJob *job, GError **error);
/* For data that a program made, such as a sample. Takes a reference to `dataset`. */
CsSource *cs_source_new_from_dataset (CsDataset *dataset, const char *title);
/* The same table under other choices. Reads it again only if the reading choices differ. */
CsSource *cs_source_rechoose (const CsSource *source, const CsImport *import, CsJob *job,
                              GError **error);
CsSource *cs_source_ref (CsSource *source);
void cs_source_unref (CsSource *source);

/* The source owns what these return. */
CsDataset *cs_source_get_dataset (const CsSource *source);
const char *cs_source_get_title (const CsSource *source);
const CsImport *cs_source_get_import (const CsSource *source);
/* NULL unless the table was read from a file. */
GFile *cs_source_get_file (const CsSource *source);
/* Translated sentences on each guess that was made, and on missing values. NULL-terminated. */
const char *const *cs_source_get_notices (const CsSource *source);
/* The notice on the missing-value policy and the numbers affected, to show beside a result. NULL
 * when no value is missing. */
const char *cs_source_get_missing_notice (const CsSource *source);

/* Writes the table as cs_dataset_write() would, with each missing value of a variable replaced by
 * its state in `completed` and every other cell as it was read. `completed` has the rows and the
 * variables of the source's dataset; any further variables become new columns. */
gboolean cs_source_write_completed (const CsSource *source, const CsDataset *completed,
                                    const char *path, CsJob *job, GError **error);

/* The command-line options that repeat `import`, one to an element, not yet quoted for a shell.
 * Caller frees. */
GStrv cs_import_to_arguments (const CsImport *import);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSource, cs_source_unref)
