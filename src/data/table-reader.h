#pragma once

#include "base/job.h"
#include "data/import.h"
#include "data/table.h"

#include <gio/gio.h>

/* Reads delimited text, ARFF or an xlsx workbook, gzipped or not, telling which by the contents.
 * The table has at least one row and one column. Closes `stream`. */
CsTable *cs_table_read (GInputStream *stream, const CsImport *import, CsJob *job, GError **error);
