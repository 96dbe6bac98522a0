#include "study/sheet.h"

#include "data/output.h"
#include "data/table-writer.h"

#include <math.h>

static void
column_clear (gpointer data)
{
  g_free (((CsSheetColumn *) data)->title);
}

CsSheet *
cs_sheet_new (void)
{
  CsSheet *sheet = g_new (CsSheet, 1);

  sheet->columns = g_array_new (FALSE, FALSE, sizeof (CsSheetColumn));
  sheet->cells = g_ptr_array_new_with_free_func (g_free);
  g_array_set_clear_func (sheet->columns, column_clear);
  return sheet;
}

void
cs_sheet_free (CsSheet *sheet)
{
  g_array_unref (sheet->columns);
  g_ptr_array_unref (sheet->cells);
  g_free (sheet);
}

void
cs_sheet_add_column (CsSheet *sheet, const char *title, gboolean numeric)
{
  CsSheetColumn column = { g_strdup (title), numeric };

  g_array_append_val (sheet->columns, column);
}

void
cs_sheet_take (CsSheet *sheet, char *text)
{
  g_ptr_array_add (sheet->cells, text);
}

void
cs_sheet_add_exact (CsSheet *sheet, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  cs_sheet_take (
      sheet,
      g_strdup (isnan (value) ? "" : g_ascii_formatd (digits, sizeof digits, "%.15g", value)));
}

/* Line 0 holds the titles. */
static const char *
line_cell (const CsSheet *sheet, guint line, guint column)
{
  return line == 0 ? cs_sheet_column (sheet, column)->title
                   : cs_sheet_cell (sheet, line - 1, column);
}

static int
terminal_width (const char *text)
{
  int width = 0;

  for (const char *p = text; *p; p = g_utf8_next_char (p))
    width +=
        1 + g_unichar_iswide (g_utf8_get_char (p)) - g_unichar_iszerowidth (g_utf8_get_char (p));
  return width;
}

char *
cs_sheet_to_text (const CsSheet *sheet)
{
  guint n_columns = sheet->columns->len;
  g_autofree int *widths = g_new0 (int, n_columns);
  GString *text = g_string_new (NULL);

  for (guint line = 0; line <= cs_sheet_n_rows (sheet); line++)
    for (guint c = 0; c < n_columns; c++)
      widths[c] = MAX (widths[c], terminal_width (line_cell (sheet, line, c)));
  for (guint line = 0; line <= cs_sheet_n_rows (sheet); line++) {
    int gap = 0;

    for (guint c = 0; c < n_columns; c++) {
      const char *cell = line_cell (sheet, line, c);
      int spare = widths[c] - terminal_width (cell);
      gboolean numeric = cs_sheet_column (sheet, c)->numeric;

      g_string_append_printf (text, "%*s%s", gap + (numeric ? spare : 0), "", cell);
      gap = 2 + (numeric ? 0 : spare);
    }
    g_string_append_c (text, '\n');
  }
  return g_string_free (text, FALSE);
}

gboolean
cs_sheet_write_csv (const CsSheet *sheet, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint line = 0; line <= cs_sheet_n_rows (sheet); line++)
    for (guint c = 0; c < sheet->columns->len; c++) {
      const char *cell = line_cell (sheet, line, c);

      if (*cell)
        cs_csv_append_field (text, cell, ',');
      g_string_append_c (text, c + 1 < sheet->columns->len ? ',' : '\n');
    }
  return cs_output_write_contents (path, text->str, (gssize) text->len, error);
}
