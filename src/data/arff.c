#include "data/arff.h"

#include "base/error.h"
#include "data/input.h"
#include "data/limits.h"
#include "data/text.h"

#include <glib/gi18n.h>

/* Sparse rows are written out in full, and a piece of them must still fit in memory. */
#define MAX_REWRITTEN_SIZE (64 << 20)

struct _CsArff {
  GPtrArray *first_values; /* of each nominal attribute, as a field; NULL for the others */
};

typedef struct {
  const char *at;
  const char *end;
} Cursor;

static Cursor
cursor_on (CsSpan line)
{
  return (Cursor){ line.start, line.start + line.length };
}

/* The next character after any spaces, or 0 at a comment or the end of the line. */
static char
peek (Cursor *cursor)
{
  while (cursor->at < cursor->end && g_ascii_isspace (*cursor->at))
    cursor->at++;
  return cursor->at == cursor->end || *cursor->at == '%' ? '\0' : *cursor->at;
}

static gboolean
accept (Cursor *cursor, const char *word)
{
  gsize length = strlen (word);

  if (!peek (cursor) || (gsize) (cursor->end - cursor->at) < length ||
      g_ascii_strncasecmp (cursor->at, word, length) != 0)
    return FALSE;
  cursor->at += length;
  return TRUE;
}

static void
append_quoted (GString *out, char c)
{
  if (c == '"')
    g_string_append_c (out, '"');
  g_string_append_c (out, c);
}

/* Appends a value as a quoted CSV field. An unquoted one ends at any of `stops`. */
static gboolean
copy_value (Cursor *cursor, const char *stops, GString *out, GError **error)
{
  char quote = peek (cursor);

  g_string_append_c (out, '"');
  if (quote != '\'' && quote != '"') {
    for (; cursor->at < cursor->end && !strchr (stops, *cursor->at); cursor->at++) {
      if (*cursor->at == '%' && g_ascii_isspace (cursor->at[-1]))
        break;
      append_quoted (out, *cursor->at);
    }
    g_string_append_c (out, '"');
    return TRUE;
  }
  for (cursor->at++; cursor->at < cursor->end;) {
    char c = *cursor->at++;

    if (c == quote) {
      g_string_append_c (out, '"');
      return TRUE;
    }
    if (c == '\\' && cursor->at < cursor->end) {
      c = *cursor->at++;
      c = c == 'n' || c == 'r' || c == 't' ? ' ' : c;
    }
    append_quoted (out, c);
  }
  return cs_fail (error, CS_ERROR_INPUT, _ ("A quotation mark is never closed"));
}

static gboolean
rewrite_dense (Cursor *cursor, GString *out, GError **error)
{
  while (copy_value (cursor, ",\t", out, error)) {
    if (!peek (cursor))
      return TRUE;
    accept (cursor, ",");
    if (peek (cursor) == '{')
      return cs_fail (error, CS_ERROR_INPUT,
                      _ ("Weights in braces are not read: put them in a column named Freq"));
    g_string_append_c (out, ',');
  }
  return FALSE;
}

/* Appends what a sparse row means by leaving out the attributes from `from` up to `to`. */
static void
append_zeros (const CsArff *arff, guint from, guint to, GString *out)
{
  for (guint a = from; a < to; a++) {
    g_string_append (out, arff->first_values->pdata[a] ? arff->first_values->pdata[a] : "0");
    g_string_append_c (out, ',');
  }
}

static gboolean
rewrite_sparse (const CsArff *arff, Cursor *cursor, GString *out, GError **error)
{
  guint n_attributes = arff->first_values->len;
  guint next = 0;

  if (out->len > MAX_REWRITTEN_SIZE)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("The rows are too sparse to be read in full"));
  while (g_ascii_isdigit (peek (cursor))) {
    guint index = 0;

    for (; cursor->at < cursor->end && g_ascii_isdigit (*cursor->at); cursor->at++)
      index = MIN (10 * index + g_ascii_digit_value (*cursor->at), n_attributes);
    if (index < next || index == n_attributes)
      return cs_fail (error, CS_ERROR_INPUT,
                      _ ("An attribute number is out of order, or past the last attribute"));
    append_zeros (arff, next, index, out);
    if (!copy_value (cursor, ",}", out, error))
      return FALSE;
    g_string_append_c (out, ',');
    next = index + 1;
    accept (cursor, ",");
  }
  append_zeros (arff, next, n_attributes, out);
  return (accept (cursor, "}") && !peek (cursor)) ||
         cs_fail (error, CS_ERROR_INPUT, _ ("A sparse row must end with a closing brace"));
}

static gboolean
rewrite_row (CsSpan line, GString *out, gconstpointer arff, GError **error)
{
  Cursor cursor = cursor_on (line);

  if (!peek (&cursor))
    return TRUE;
  return accept (&cursor, "{") ? rewrite_sparse (arff, &cursor, out, error)
                               : rewrite_dense (&cursor, out, error);
}

gboolean
cs_arff_detect (const GString *head)
{
  for (gsize at = 0; at < head->len;) {
    Cursor cursor = cursor_on (cs_next_line (head, &at));

    if (peek (&cursor))
      return accept (&cursor, "@relation") || accept (&cursor, "@attribute");
  }
  return FALSE;
}

gboolean
cs_arff_has_data (const GString *head)
{
  for (gsize at = 0; at < head->len;) {
    Cursor cursor = cursor_on (cs_next_line (head, &at));

    if (accept (&cursor, "@data"))
      return TRUE;
  }
  return FALSE;
}

static gboolean
read_attribute (CsArff *arff, CsDialect *dialect, Cursor *cursor, GError **error)
{
  g_autoptr (GString) field = g_string_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);

  if (!copy_value (cursor, " \t{", field, error))
    return FALSE;
  cs_span_read ((CsSpan){ field->str, field->len }, name);
  if (!peek (cursor))
    return cs_fail (error, CS_ERROR_INPUT, _ ("The attribute has no type"));
  if (accept (cursor, "relational"))
    return cs_fail (error, CS_ERROR_INPUT, _ ("A relational attribute does not fit in a table"));

  gboolean nominal = accept (cursor, "{");
  if (nominal && !copy_value (cursor, ",}", g_string_truncate (field, 0), error))
    return FALSE;
  g_ptr_array_add (dialect->names, g_strdup (name->str));
  g_ptr_array_add (arff->first_values, nominal ? g_strdup (field->str) : NULL);
  return TRUE;
}

CsArff *
cs_arff_read_header (CsDialect *dialect, const GString *head, GError **error)
{
  g_autoptr (CsArff) arff = g_new (CsArff, 1);
  gsize at = 0;

  arff->first_values = g_ptr_array_new_with_free_func (g_free);
  *dialect = (CsDialect){
    .reading = { .format = CS_TABLE_ARFF, .delimiter = ',', .has_header = TRUE, .first_line = 1 },
    .names = g_ptr_array_new_with_free_func (g_free),
    .delimiter = ',',
    .rewrite = rewrite_row,
    .rewrite_data = arff,
  };
  for (guint line = 1; at < head->len; line++) {
    Cursor cursor = cursor_on (cs_next_line (head, &at));

    if (!peek (&cursor) || accept (&cursor, "@relation"))
      continue;
    if (dialect->names->len > 0 && accept (&cursor, "@data")) {
      dialect->body = at;
      dialect->n_required = (int) dialect->names->len;
      return g_steal_pointer (&arff);
    }
    if (accept (&cursor, "@attribute")
            ? !read_attribute (arff, dialect, &cursor, error)
            : !cs_fail (error, CS_ERROR_INPUT, _ ("Expected @attribute lines, and then @data"))) {
      cs_fail_at_line (error, line);
      return NULL;
    }
  }
  cs_fail (error, CS_ERROR_INPUT, _ ("The ARFF header has no @data line within its first %d MiB"),
           CS_MAX_LINE_BYTES >> 20);
  return NULL;
}

void
cs_arff_mark_nominal (const CsArff *arff, CsTable *table)
{
  for (int c = 0; c < table->n_columns; c++)
    table->columns[c].categorical = arff->first_values->pdata[c] != NULL;
}

void
cs_arff_free (CsArff *arff)
{
  g_ptr_array_unref (arff->first_values);
  g_free (arff);
}
