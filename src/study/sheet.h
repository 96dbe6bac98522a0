/* A table of text, as the window and the command line both show it. */
#pragma once

#include <glib.h>

typedef struct {
  char *title;
  gboolean numeric; /* aligned at its end */
} CsSheetColumn;

typedef struct {
  GArray *columns;  /* of CsSheetColumn */
  GPtrArray *cells; /* of strings, row by row */
} CsSheet;

CsSheet *cs_sheet_new (void);
void cs_sheet_free (CsSheet *sheet);

/* Copies `title`. */
void cs_sheet_add_column (CsSheet *sheet, const char *title, gboolean numeric);
/* Takes `text` as the next cell. */
void cs_sheet_take (CsSheet *sheet, char *text);
/* For a file: all the digits in the C locale, and nothing for NAN. */
void cs_sheet_add_exact (CsSheet *sheet, double value);

static inline guint
cs_sheet_n_rows (const CsSheet *sheet)
{
  return sheet->cells->len / sheet->columns->len;
}

static inline const CsSheetColumn *
cs_sheet_column (const CsSheet *sheet, guint column)
{
  return &g_array_index (sheet->columns, CsSheetColumn, column);
}

static inline const char *
cs_sheet_cell (const CsSheet *sheet, guint row, guint column)
{
  return g_ptr_array_index (sheet->cells, row * sheet->columns->len + column);
}

/* In aligned columns, for a terminal. Caller frees. */
char *cs_sheet_to_text (const CsSheet *sheet);
gboolean cs_sheet_write_csv (const CsSheet *sheet, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSheet, cs_sheet_free)
