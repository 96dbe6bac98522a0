#include "data/workbook.h"

#include "base/error.h"
#include "data/cells.h"
#include "data/limits.h"

#include <glib/gi18n.h>

#define MAX_SHEETS 1000

typedef struct {
  char *name;
  char *path;
  gboolean hidden;
} Entry;

typedef struct {
  CsCells cells;
  GHashTable *parts; /* a relationship's id, and the last word of its type → the part's path */
  GArray *entries;
  GString *value;
} Workbook;

static void
entry_clear (gpointer data)
{
  g_free (((Entry *) data)->name);
  g_free (((Entry *) data)->path);
}

static gboolean
open_relationship (gpointer data, const CsElement *element, GError **error)
{
  Workbook *book = data;

  if (!cs_element_get (element, "Target", book->value))
    return TRUE;

  g_autofree char *path = g_canonicalize_filename (book->value->str, "/xl");
  if (cs_element_get (element, "Id", book->value))
    g_hash_table_insert (book->parts, g_strdup (book->value->str), g_strdup (path + 1));
  if (cs_element_get (element, "Type", book->value))
    g_hash_table_insert (book->parts, g_path_get_basename (book->value->str), g_strdup (path + 1));
  return TRUE;
}

static gboolean
open_in_workbook (gpointer data, const CsElement *element, GError **error)
{
  Workbook *book = data;

  if (cs_element_get (element, "date1904", book->value))
    book->cells.dates_from_1904 = strchr ("1t", *book->value->str) != NULL;
  if (!g_str_equal (element->name, "sheet"))
    return TRUE;

  const char *id = cs_element_get (element, "id", book->value);
  const char *path = id ? g_hash_table_lookup (book->parts, id) : NULL;
  if (!path || !cs_element_get (element, "name", book->value) || book->entries->len == MAX_SHEETS)
    return cs_package_fail_damaged (error);

  Entry entry = { g_utf8_normalize (book->value->str, -1, G_NORMALIZE_NFC), g_strdup (path) };
  entry.hidden =
      cs_element_get (element, "state", book->value) && !g_str_equal (book->value->str, "visible");
  g_array_append_val (book->entries, entry);
  return TRUE;
}

static gboolean
read_shared_parts (Workbook *book, GError **error)
{
  static const CsPartReader relationships = { open_relationship };
  static const CsPartReader workbook = { open_in_workbook };
  CsCells *cells = &book->cells;

  if (!cs_package_read (cells->package, "xl/_rels/workbook.xml.rels", FALSE, &relationships, book,
                        cells->job, error) ||
      !cs_package_read (cells->package, "xl/workbook.xml", FALSE, &workbook, book, cells->job,
                        error))
    return FALSE;
  if (book->entries->len == 0)
    return cs_fail (
        error, CS_ERROR_INPUT,
        _ ("It is a zip archive but not an .xlsx workbook: unpack it, or save it as .xlsx or CSV"));

  const char *strings = g_hash_table_lookup (book->parts, "sharedStrings");
  const char *styles = g_hash_table_lookup (book->parts, "styles");
  return (!strings || cs_cells_read_strings (cells, strings, error)) &&
         (!styles || cs_cells_read_styles (cells, styles, error));
}

static gboolean
read_chosen (const Workbook *book, const char *choice, CsSheet *sheet, GError **error)
{
  guint64 number = 0;
  gboolean is_table = FALSE;

  g_ascii_string_to_unsigned (choice, 10, 1, book->entries->len, &number, NULL);
  for (guint i = 0; i < book->entries->len; i++)
    if (g_str_equal (sheet->names[i], choice))
      number = i + 1;
  if (number == 0) {
    g_autofree char *names = g_strjoinv (", ", sheet->names);

    return cs_fail (error, CS_ERROR_INPUT, _ ("There is no sheet “%s”; the sheets are: %s"), choice,
                    names);
  }
  sheet->index = (int) number - 1;
  sheet->csv = cs_cells_read_sheet (
      &book->cells, g_array_index (book->entries, Entry, sheet->index).path, &is_table, error);
  return sheet->csv != NULL;
}

static gboolean
read_first_table (const Workbook *book, CsSheet *sheet, GError **error)
{
  gboolean is_table = FALSE;

  for (guint i = 0; i < book->entries->len && !is_table; i++) {
    const Entry *entry = &g_array_index (book->entries, Entry, i);

    if (entry->hidden)
      continue;
    g_autoptr (GBytes) csv = cs_cells_read_sheet (&book->cells, entry->path, &is_table, error);
    if (!csv)
      return FALSE;
    if (is_table || !sheet->csv || g_bytes_get_size (csv) > g_bytes_get_size (sheet->csv)) {
      g_clear_pointer (&sheet->csv, g_bytes_unref);
      sheet->csv = g_steal_pointer (&csv);
      sheet->index = (int) i;
    }
  }
  return sheet->csv || read_chosen (book, sheet->names[0], sheet, error);
}

gboolean
cs_workbook_read (CsInput *input, const char *choice, CsSheet *sheet, CsJob *job, GError **error)
{
  guint64 budget = cs_memory_budget ();
  g_autoptr (GString) zip = g_string_new (NULL);

  while (!cs_input_at_end (input))
    if (!cs_check_memory (4 * zip->len, budget, error) ||
        !cs_input_read (input, zip, 1 << 20, error))
      return FALSE;

  g_autoptr (CsPackage) package = cs_package_open (zip, error);
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) date_styles = g_array_new (FALSE, FALSE, sizeof (gboolean));
  g_autoptr (GHashTable) parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GString) value = g_string_new (NULL);
  Workbook book = { { package, strings, date_styles, FALSE, budget, job }, parts, entries, value };

  g_array_set_clear_func (entries, entry_clear);
  if (!package || !read_shared_parts (&book, error))
    return FALSE;
  sheet->names = g_new0 (char *, entries->len + 1);
  for (guint i = 0; i < entries->len; i++)
    sheet->names[i] = g_strdup (g_array_index (entries, Entry, i).name);
  return choice ? read_chosen (&book, choice, sheet, error)
                : read_first_table (&book, sheet, error);
}

void
cs_sheet_clear (CsSheet *sheet)
{
  g_strfreev (sheet->names);
  g_clear_pointer (&sheet->csv, g_bytes_unref);
}
