#include "base/names.h"

GStrv
cs_names_split (const char *text, char separator, guint max_parts)
{
  GPtrArray *parts = g_ptr_array_new ();
  g_autoptr (GString) part = g_string_new (NULL);

  for (const char *c = text; *c; c++) {
    if (*c == '\\' && c[1] && (c[1] == separator || strchr (",=\\", c[1]))) {
      g_string_append_c (part, *++c);
    } else if (*c == separator && parts->len + 1 != max_parts) {
      g_ptr_array_add (parts, g_strdup (part->str));
      g_string_truncate (part, 0);
    } else {
      g_string_append_c (part, *c);
    }
  }
  g_ptr_array_add (parts, g_strdup (part->str));
  g_ptr_array_add (parts, NULL);
  return (GStrv) g_ptr_array_free (parts, FALSE);
}

char *
cs_names_escape (const char *name)
{
  GString *escaped = g_string_new (NULL);

  for (const char *c = name; *c; c++) {
    if (strchr (",=\\", *c))
      g_string_append_c (escaped, '\\');
    g_string_append_c (escaped, *c);
  }
  return g_string_free (escaped, FALSE);
}
