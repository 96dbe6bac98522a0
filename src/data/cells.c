#include "data/cells.h"

#include "base/error.h"
#include "data/limits.h"
#include "data/table-writer.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_SHEET_ROWS (1 << 24)
#define MAX_SHEET_COLUMNS 20000
#define MAX_DAYS 2900000

/* The text of a string, which may come in runs and with a pronunciation that is not part of it. */
typedef struct {
  GString *text;
  gboolean in_pronunciation;
} Runs;

static void
open_run (Runs *runs, const char *name)
{
  if (g_str_equal (name, "rPh"))
    runs->in_pronunciation = TRUE;
}

static void
close_run (Runs *runs, const char *name, const GString *text)
{
  if (g_str_equal (name, "rPh"))
    runs->in_pronunciation = FALSE;
  else if (g_str_equal (name, "t") && !runs->in_pronunciation &&
           runs->text->len <= CS_MAX_LINE_BYTES)
    g_string_append (runs->text, text->str);
  if (strstr (text->str, "_x000D_"))
    g_string_replace (runs->text, "_x000D_", "", 0);
}

typedef struct {
  CsCells *cells;
  Runs runs;
  guint64 size;
} Strings;

static gboolean
open_string (gpointer data, const CsElement *element, GError **error)
{
  open_run (&((Strings *) data)->runs, element->name);
  return TRUE;
}

static gboolean
close_string (gpointer data, const char *name, const GString *text, GError **error)
{
  Strings *strings = data;

  close_run (&strings->runs, name, text);
  if (!g_str_equal (name, "si"))
    return TRUE;
  g_ptr_array_add (strings->cells->strings, g_strdup (strings->runs.text->str));
  strings->size += strings->runs.text->len + 48;
  g_string_truncate (strings->runs.text, 0);
  return cs_check_memory (2 * strings->size, strings->cells->budget, error);
}

gboolean
cs_cells_read_strings (CsCells *cells, const char *path, GError **error)
{
  static const CsPartReader reader = { open_string, close_string };
  g_autoptr (GString) text = g_string_new (NULL);
  Strings strings = { cells, { text } };

  return cs_package_read (cells->package, path, FALSE, &reader, &strings, cells->job, error);
}

static guint64
get_number (const CsElement *element, const char *name, GString *scratch)
{
  const char *value = cs_element_get (element, name, scratch);

  return value ? g_ascii_strtoull (value, NULL, 10) : 0;
}

typedef struct {
  CsCells *cells;
  GHashTable *date_formats;
  GString *value;
  gboolean in_cell_styles;
} Styles;

static gboolean
shows_date (const char *code)
{
  for (const char *c = code; c && *c; c++) {
    if (strchr ("ymdhs", g_ascii_tolower (*c)))
      return TRUE;
    if (*c == '"' || *c == '[')
      c = strchr (c + 1, *c == '"' ? '"' : ']');
    else if (strchr ("\\_*", *c) && c[1])
      c++;
    if (!c)
      break;
  }
  return FALSE;
}

static gboolean
open_style (gpointer data, const CsElement *element, GError **error)
{
  Styles *styles = data;
  guint format = get_number (element, "numFmtId", styles->value);

  if (g_str_equal (element->name, "cellXfs")) {
    styles->in_cell_styles = TRUE;
  } else if (g_str_equal (element->name, "numFmt")) {
    if (shows_date (cs_element_get (element, "formatCode", styles->value)))
      g_hash_table_add (styles->date_formats, GUINT_TO_POINTER (format));
  } else if (g_str_equal (element->name, "xf") && styles->in_cell_styles) {
    gboolean is_date = (format >= 14 && format <= 22) || (format >= 45 && format <= 47) ||
                       g_hash_table_contains (styles->date_formats, GUINT_TO_POINTER (format));

    g_array_append_val (styles->cells->date_styles, is_date);
  }
  return TRUE;
}

gboolean
cs_cells_read_styles (CsCells *cells, const char *path, GError **error)
{
  static const CsPartReader reader = { open_style };
  g_autoptr (GHashTable) date_formats = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  Styles styles = { cells, date_formats, value };

  return cs_package_read (cells->package, path, FALSE, &reader, &styles, cells->job, error);
}

typedef struct {
  gsize end; /* in the text */
  guint n_fields;
} Row;

typedef struct {
  const CsCells *cells;
  GString *text; /* the rows, without padding or line ends */
  GArray *rows;
  guint n_fields; /* in the open row */
  guint n_filled;
  guint width;
  guint n_wide_rows;

  guint column; /* of the open cell, from 1 */
  GString *type;
  gboolean is_date;
  Runs runs;
  GString *scratch;
} Sheet;

static gboolean
end_row (Sheet *sheet, GError **error)
{
  Row row = { sheet->text->len, MAX (sheet->n_fields, 1) };

  g_array_append_val (sheet->rows, row);
  sheet->width = MAX (sheet->width, row.n_fields);
  sheet->n_wide_rows += sheet->n_filled > 1;
  sheet->n_fields = sheet->n_filled = sheet->column = 0;
  if (sheet->rows->len > MAX_SHEET_ROWS)
    return cs_package_fail_damaged (error);
  return TRUE;
}

static gboolean
open_cell (Sheet *sheet, const CsElement *element, GError **error)
{
  const GArray *date_styles = sheet->cells->date_styles;
  guint64 style = get_number (element, "s", sheet->scratch);
  const char *place = cs_element_get (element, "r", sheet->scratch);
  guint column = 0;

  for (; place && g_ascii_isupper (*place) && column <= MAX_SHEET_COLUMNS; place++)
    column = 26 * column + (*place - 'A' + 1);
  if (column == 0)
    column = sheet->column + 1;
  if (column <= sheet->column || column > MAX_SHEET_COLUMNS)
    return cs_package_fail_damaged (error);

  sheet->column = column;
  sheet->is_date = style < date_styles->len && g_array_index (date_styles, gboolean, style);
  if (!cs_element_get (element, "t", sheet->type))
    g_string_assign (sheet->type, "n");
  g_string_truncate (sheet->runs.text, 0);
  return TRUE;
}

static gboolean
open_in_sheet (gpointer data, const CsElement *element, GError **error)
{
  Sheet *sheet = data;

  if (g_str_equal (element->name, "c"))
    return open_cell (sheet, element, error);
  if (g_str_equal (element->name, "row"))
    for (guint64 row = get_number (element, "r", sheet->scratch); sheet->rows->len + 1 < row;)
      if (!end_row (sheet, error))
        return FALSE;
  open_run (&sheet->runs, element->name);
  return TRUE;
}

static void
spell_date (GString *text, double days, gboolean from_1904)
{
  gint64 seconds = llround ((days - (from_1904 ? 24107 : 25569)) * 86400);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (seconds);
  g_autofree char *spelled = g_date_time_format (time, seconds % 86400 == 0 ? "%F"
                                                       : days < 1           ? "%T"
                                                                            : "%F %T");

  g_string_assign (text, spelled);
}

/* Spreadsheets store 17 digits and show 15. */
static void
spell_number (const Sheet *sheet, GString *text)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  char *end = NULL;

  if (!sheet->is_date && strspn (text->str, "0123456789") == text->len)
    return;
  double number = g_ascii_strtod (text->str, &end);
  if (*end)
    return;
  if (sheet->is_date && number >= 0 && number < MAX_DAYS)
    spell_date (text, number, sheet->cells->dates_from_1904);
  else
    g_string_assign (text, g_ascii_formatd (digits, sizeof digits, "%.15g", number));
}

static gboolean
close_cell (Sheet *sheet, GError **error)
{
  const GPtrArray *strings = sheet->cells->strings;
  GString *value = sheet->runs.text;
  guint64 index = 0;

  if (value->len == 0 || sheet->column <= sheet->n_fields)
    return TRUE;
  if (g_str_equal (sheet->type->str, "s")) {
    if (!g_ascii_string_to_unsigned (value->str, 10, 0, G_MAXUINT, &index, NULL) ||
        index >= strings->len)
      return cs_package_fail_damaged (error);
    g_string_assign (value, strings->pdata[index]);
  } else if (g_str_equal (sheet->type->str, "b")) {
    g_string_assign (value, *value->str == '0' ? "FALSE" : "TRUE");
  } else if (g_str_equal (sheet->type->str, "n")) {
    spell_number (sheet, value);
  }

  for (guint field = MAX (sheet->n_fields, 1); field < sheet->column; field++)
    g_string_append_c (sheet->text, ',');
  cs_csv_append_field (sheet->text, value->str, ',');
  sheet->n_fields = sheet->column;
  sheet->n_filled++;
  return cs_check_memory (4 * sheet->text->len, sheet->cells->budget, error);
}

static gboolean
close_in_sheet (gpointer data, const char *name, const GString *text, GError **error)
{
  Sheet *sheet = data;

  if (g_str_equal (name, "v"))
    g_string_assign (sheet->runs.text, text->str);
  else if (g_str_equal (name, "c"))
    return close_cell (sheet, error);
  else if (g_str_equal (name, "row"))
    return end_row (sheet, error);
  else
    close_run (&sheet->runs, name, text);
  return TRUE;
}

/* Makes the rows that are not empty equally long. */
static GBytes *
pad_rows (const Sheet *sheet, GError **error)
{
  const Row *rows = (const Row *) sheet->rows->data;
  guint64 size = sheet->text->len + sheet->rows->len;

  for (guint r = 0; r < sheet->rows->len; r++)
    size += rows[r].end > (r ? rows[r - 1].end : 0) ? sheet->width - rows[r].n_fields : 0;
  if (!cs_check_expansion (sheet->text->len, size, error) ||
      !cs_check_memory (2 * size, sheet->cells->budget, error))
    return NULL;

  char *csv = g_malloc (size + 1);
  char *next = csv;
  for (gsize r = 0, start = 0; r < sheet->rows->len; start = rows[r++].end) {
    gsize n_commas = rows[r].end > start ? sheet->width - rows[r].n_fields : 0;

    next = mempcpy (next, sheet->text->str + start, rows[r].end - start);
    next = (char *) memset (next, ',', n_commas) + n_commas;
    *next++ = '\n';
  }
  return g_bytes_new_take (csv, next - csv);
}

GBytes *
cs_cells_read_sheet (const CsCells *cells, const char *path, gboolean *is_table, GError **error)
{
  static const CsPartReader reader = { open_in_sheet, close_in_sheet };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) type = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  Sheet sheet = { cells, text, rows, .type = type, .runs = { value }, .scratch = scratch };

  if (!cs_package_read (cells->package, path, TRUE, &reader, &sheet, cells->job, error))
    return NULL;
  *is_table = sheet.n_wide_rows > 1;
  return pad_rows (&sheet, error);
}
