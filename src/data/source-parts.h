/* The inside of a source, for the page that shows it and the file that keeps it. */
#pragma once

#include "data/source.h"
#include "data/variables.h"

struct _CsSource {
  char *title;
  CsImport *import;
  CsTable *table;
  CsPlan *plans; /* one for each column; those that make variables are in the dataset's order */
  CsGaps gaps;
  CsDataset *dataset;
  GStrv notices;
  char *missing_notice;

  /* Where the table can be read again. Both are NULL for a pipe, a sample or a saved study. */
  GFile *file;
  GBytes *bytes;
};

/* Makes a source of parts that agree. Copies `parts` and takes over all that it points to. The
 * notices are made here. */
CsSource *cs_source_new_from_parts (const CsSource *parts);
/* Frees what `source` points to, any of which may be NULL. */
void cs_source_clear (CsSource *source);
