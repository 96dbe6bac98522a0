/* A table as it was read, the choices that turn it into variables, and the dataset that results.
 * This is the one way in for the window and the command line. A source never changes. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"

#include <gio/gio.h>

typedef struct _CsImport CsImport;
typedef struct _CsSource CsSource;

/* `import` NULL means the default choices. */
CsSource *cs_source_open (GFile *file, const CsImport *import, CsJob *job, GError **error);
/* For data that a program made, such as a sample. Takes a reference to `dataset`. */
CsSource *cs_source_new_from_dataset (CsDataset *dataset, const char *title);
CsSource *cs_source_ref (CsSource *source);
void cs_source_unref (CsSource *source);

/* The source owns what these return. */
CsDataset *cs_source_get_dataset (const CsSource *source);
const char *cs_source_get_title (const CsSource *source);
/* Translated sentences on each guess that was made, and on missing values. NULL-terminated. */
const char *const *cs_source_get_notices (const CsSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSource, cs_source_unref)
