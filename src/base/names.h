/* Lists of names as people type them, where a backslash escapes a comma, `=` or itself. */
#pragma once

#include <glib.h>

/* Splits at each unescaped `separator`, into at most `max_parts` parts (0 for no limit), and
 * removes the escapes. The caller owns the result. */
GStrv cs_names_split (const char *text, char separator, guint max_parts);

/* The caller owns the result, which cs_names_split() reads back as `name`. */
char *cs_names_escape (const char *name);
