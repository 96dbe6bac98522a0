/* The cells of a workbook's sheets, as a spreadsheet would save them to CSV. */
#pragma once

#include "data/package.h"

/* What the sheets of a workbook share. */
typedef struct {
  CsPackage *package;
  GPtrArray *strings;
  GArray *date_styles; /* a gboolean for each style */
  gboolean dates_from_1904;
  guint64 budget;
  CsJob *job;
} CsCells;

/* Each `path` is a part of the package. */
gboolean cs_cells_read_strings (CsCells *cells, const char *path, GError **error);
gboolean cs_cells_read_styles (CsCells *cells, const char *path, GError **error);
/* `is_table` tells whether two or more rows have two or more cells. */
GBytes *cs_cells_read_sheet (const CsCells *cells, const char *path, gboolean *is_table,
                             GError **error);
