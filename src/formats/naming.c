#include "formats/naming.h"

#define MAX_NUMBER_DIGITS 9

static gboolean
is_plain_number (const char *name)
{
  gsize digits = strspn (name, "0123456789");

  return digits > 0 && digits <= MAX_NUMBER_DIGITS && !name[digits] &&
         (*name != '0' || digits == 1);
}

static gboolean
holds (CsNameRule rule, gunichar c)
{
  if (rule == CS_NAME_TEXT)
    return !g_unichar_iscntrl (c) && c != 0xfffe && c != 0xffff;
  if (c >= 128)
    return FALSE;
  return g_ascii_isalnum (c) || c == '_' ||
         (rule == CS_NAME_QUOTED && strchr ("+-./<>?@#&*!~^:", (int) c));
}

/* Spelled out, because “<5” and “>5” must not both become “_5”. */
static const char *
spell (gunichar c, gboolean first)
{
  switch (c) {
  case '<':
    return "lt";
  case '>':
    return "gt";
  case '=':
    return "eq";
  case '+':
    return "plus";
  case '-':
    return first ? "minus" : "_";
  default:
    return "_";
  }
}

char *
cs_naming_fit (const char *name, CsNameRule rule, const char *const *keywords)
{
  g_autofree char *ascii = rule == CS_NAME_TEXT ? NULL : g_str_to_ascii (name, "C");
  GString *fitted = g_string_new (NULL);
  gboolean identifier =
      rule == CS_NAME_IDENTIFIER || (rule == CS_NAME_OR_NUMBER && !is_plain_number (name));

  for (const char *p = ascii ? ascii : name; *p; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);
    const char *word = spell (c, fitted->len == 0);

    if (holds (rule, c))
      g_string_append_unichar (fitted, c);
    else if (*word != '_' || !g_str_has_suffix (fitted->str, "_"))
      g_string_append (fitted, word);
  }
  if (fitted->len == 0 || (identifier && !g_ascii_isalpha (fitted->str[0])))
    g_string_prepend_c (fitted, 'x');
  if (keywords && g_strv_contains (keywords, fitted->str))
    g_string_append_c (fitted, '_');
  return g_string_free (fitted, FALSE);
}

static GStrv
fit_all (const char *const *names, int n, CsNameRule rule, const char *const *keywords)
{
  /* From each name in use to the last suffix tried after it. */
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  GStrv fitted = g_new0 (char *, n + 1);

  for (int i = 0; i < n; i++) {
    fitted[i] = cs_naming_fit (names[i], rule, keywords);
    if (g_str_equal (fitted[i], names[i]))
      g_hash_table_insert (taken, fitted[i], GINT_TO_POINTER (1));
  }
  for (int i = 0; i < n; i++) {
    gpointer stem;
    gpointer last;

    if (g_str_equal (fitted[i], names[i]))
      continue;
    if (g_hash_table_lookup_extended (taken, fitted[i], &stem, &last)) {
      int suffix = GPOINTER_TO_INT (last);

      do {
        g_free (fitted[i]);
        fitted[i] = g_strdup_printf ("%s_%d", (const char *) stem, ++suffix);
      } while (g_hash_table_contains (taken, fitted[i]));
      g_hash_table_insert (taken, stem, GINT_TO_POINTER (suffix));
    }
    g_hash_table_insert (taken, fitted[i], GINT_TO_POINTER (1));
  }
  return fitted;
}

static CsDomain *
number_all (const CsDomain *domain)
{
  CsDomain *renamed = cs_domain_new ();
  gboolean numbered = TRUE;
  char name[16];

  for (int v = 0; v < domain->n_variables; v++) {
    g_snprintf (name, sizeof name, "x%d", v);
    numbered &= cs_domain_find (domain, name) >= 0;
  }
  for (int v = 0; v < domain->n_variables; v++) {
    g_snprintf (name, sizeof name, "x%d", v);
    cs_domain_add_numbered (renamed, numbered ? domain->variables[v].name : name,
                            domain->variables[v].n_states);
  }
  return renamed;
}

CsDomain *
cs_naming_apply (const CsNaming *naming, const CsDomain *domain)
{
  g_autofree const char **names = NULL;
  g_auto (GStrv) fitted = NULL;
  CsDomain *renamed;

  if (!naming)
    return number_all (domain);
  names = g_new (const char *, domain->n_variables);
  for (int v = 0; v < domain->n_variables; v++)
    names[v] = domain->variables[v].name;
  fitted = fit_all (names, domain->n_variables, naming->variables, naming->keywords);
  renamed = cs_domain_new ();
  for (int v = 0; v < domain->n_variables; v++) {
    const CsVariable *variable = &domain->variables[v];
    g_auto (GStrv) states =
        fit_all ((const char *const *) variable->states, variable->n_states, naming->states,
                 naming->states == CS_NAME_QUOTED ? NULL : naming->keywords);

    cs_domain_add (renamed, fitted[v], (const char *const *) states);
  }
  return renamed;
}

GPtrArray *
cs_naming_changes (const CsDomain *original, const CsDomain *renamed)
{
  GPtrArray *changes = g_ptr_array_new_with_free_func (g_free);

  for (int v = 0; v < original->n_variables; v++) {
    const CsVariable *old = &original->variables[v];
    const CsVariable *new = &renamed->variables[v];

    if (!g_str_equal (old->name, new->name))
      g_ptr_array_add (changes, g_strdup_printf ("“%s” → %s", old->name, new->name));
    for (int s = 0; s < old->n_states; s++)
      if (!g_str_equal (old->states[s], new->states[s]))
        g_ptr_array_add (
            changes, g_strdup_printf ("“%s” → %s (%s)", old->states[s], new->states[s], old->name));
  }
  return changes;
}

/* As in a URI, but with “~” for “%”, which starts a comment in a Hugin file. */
static void
append_encoded (GString *text, const char *name)
{
  for (const char *p = name; *p; p++)
    if (g_ascii_isalnum (*p) || *p == '_')
      g_string_append_c (text, *p);
    else
      g_string_append_printf (text, "~%02X", (guchar) *p);
}

char *
cs_naming_encode (const CsVariable *original, const CsVariable *renamed)
{
  GString *text;

  if (g_str_equal (original->name, renamed->name) &&
      g_strv_equal ((const char *const *) original->states, (const char *const *) renamed->states))
    return NULL;
  text = g_string_new (NULL);
  append_encoded (text, original->name);
  for (int s = 0; s < original->n_states; s++)
    append_encoded (g_string_append_c (text, '.'), original->states[s]);
  return g_string_free (text, FALSE);
}

static gboolean
add_decoded (CsDomain *domain, const char *property, int n_states)
{
  g_auto (GStrv) parts = g_strsplit (property, ".", n_states + 2);
  g_auto (GStrv) names = g_new0 (char *, n_states + 2);

  if ((int) g_strv_length (parts) != n_states + 1)
    return FALSE;
  for (int i = 0; i <= n_states; i++) {
    g_autofree char *name = g_uri_unescape_string (g_strdelimit (parts[i], "~", '%'), NULL);

    if (!name || !g_utf8_validate (name, -1, NULL) ||
        g_strv_contains ((const char *const *) names + 1, name))
      return FALSE;
    names[i] = g_steal_pointer (&name);
  }
  return *names[0] && cs_domain_find (domain, names[0]) < 0 &&
         cs_domain_add (domain, names[0], (const char *const *) names + 1) >= 0;
}

CsDomain *
cs_naming_restore (const CsNaming *naming, const CsDomain *domain, GHashTable *properties)
{
  g_autoptr (CsDomain) original = cs_domain_new ();
  g_autoptr (CsDomain) rewritten = NULL;

  for (int v = 0; v < domain->n_variables; v++) {
    const CsVariable *variable = &domain->variables[v];
    const char *property = g_hash_table_lookup (properties, GINT_TO_POINTER (v));

    if (property ? !add_decoded (original, property, variable->n_states)
                 : cs_domain_find (original, variable->name) >= 0)
      return NULL;
    if (!property)
      cs_domain_add_copy (original, variable);
  }
  rewritten = cs_naming_apply (naming, original);
  for (int v = 0; v < domain->n_variables; v++) {
    g_autofree char *edit = cs_naming_encode (&domain->variables[v], &rewritten->variables[v]);

    if (edit && g_hash_table_contains (properties, GINT_TO_POINTER (v)))
      return NULL;
  }
  return g_steal_pointer (&original);
}
