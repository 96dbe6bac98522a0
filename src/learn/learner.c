#include "learn/learner.h"

#include "base/error.h"
#include "base/random.h"

#include <glib/gi18n.h>
#include <math.h>

const CsOption cs_option_seed = {
  .name = "seed",
  .type = CS_OPTION_INT,
  .label = N_ ("Seed"),
  .help = N_ ("The same seed gives the same result"),
  .initial = G_STRINGIFY (CS_DEFAULT_SEED),
  .max = G_MAXINT,
  .advanced = TRUE,
};

static const CsChoice yes_or_no[] = { { "yes" }, { "no" }, { NULL } };

const CsOption *
cs_learner_find_option (const CsLearner *learner, const char *name)
{
  for (const CsOption *const *option = learner->options; option && *option; option++)
    if (g_str_equal ((*option)->name, name))
      return *option;
  return NULL;
}

CsSettings *
cs_settings_new (const CsLearner *learner)
{
  CsSettings *settings = g_new (CsSettings, 1);

  *settings = (CsSettings){ learner, g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  return settings;
}

CsSettings *
cs_settings_copy (const CsSettings *settings)
{
  CsSettings *copy = cs_settings_new (settings->learner);
  GHashTableIter iter;
  gpointer option;
  gpointer text;

  g_hash_table_iter_init (&iter, settings->values);
  while (g_hash_table_iter_next (&iter, &option, &text))
    g_hash_table_insert (copy->values, option, g_strdup (text));
  return copy;
}

void
cs_settings_free (CsSettings *settings)
{
  if (!settings)
    return;
  g_hash_table_unref (settings->values);
  g_free (settings);
}

/* The shortest text that reads back as `value`. */
static char *
format_number (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", value), NULL) != value)
    g_ascii_dtostr (text, sizeof text, value);
  return g_strdup (text);
}

static char *
parse_number (const CsOption *option, const char *text, GError **error)
{
  char *end;
  double value = g_ascii_strtod (text, &end);
  gboolean whole = option->type == CS_OPTION_INT;

  if (end != text && !*end && value >= option->min && value <= option->max &&
      (!whole || value == floor (value)))
    return format_number (value);

  g_autofree char *min = format_number (option->min);
  g_autofree char *max = format_number (option->max);
  cs_fail (error, CS_ERROR_USAGE,
           whole ? _ ("“%s” takes a whole number from %s to %s, not “%s”")
                 : _ ("“%s” takes a number from %s to %s, not “%s”"),
           option->name, min, max, text);
  return NULL;
}

static char *
parse_choice (const CsOption *option, const CsChoice *choices, const char *text, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (const CsChoice *choice = choices; choice->value; choice++) {
    if (g_ascii_strcasecmp (choice->value, text) == 0)
      return g_strdup (choice->value);
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", choice->value);
  }
  cs_fail (error, CS_ERROR_USAGE, _ ("“%s” takes one of %s, not “%s”"), option->name, list->str,
           text);
  return NULL;
}

gboolean
cs_settings_set (CsSettings *settings, const char *name, const char *text, GError **error)
{
  const CsOption *option = cs_learner_find_option (settings->learner, name);
  char *value;

  if (!option)
    return cs_fail (error, CS_ERROR_USAGE, _ ("The method “%s” has no option “%s”"),
                    settings->learner->name, name);
  if (!text) {
    g_hash_table_remove (settings->values, option);
    return TRUE;
  }

  if (option->type == CS_OPTION_TEXT)
    value = g_strdup (text);
  else if (option->type == CS_OPTION_INT || option->type == CS_OPTION_REAL)
    value = parse_number (option, text, error);
  else
    value = parse_choice (option, option->type == CS_OPTION_BOOL ? yes_or_no : option->choices,
                          text, error);
  if (value)
    g_hash_table_insert (settings->values, (gpointer) option, value);
  return value != NULL;
}

void
cs_settings_set_number (CsSettings *settings, const char *name, double value)
{
  const CsOption *option = cs_learner_find_option (settings->learner, name);

  g_return_if_fail (option);

  value = CLAMP (value, option->min, option->max);
  g_hash_table_insert (settings->values, (gpointer) option,
                       format_number (option->type == CS_OPTION_INT ? round (value) : value));
}

static const char *
initial_value (const CsSettings *settings, const CsOption *option)
{
  const char *text = option->initial_for ? option->initial_for (settings) : option->initial;

  return text ? text : "";
}

const char *
cs_settings_get (const CsSettings *settings, const char *name)
{
  const CsOption *option = cs_learner_find_option (settings->learner, name);

  g_return_val_if_fail (option, "");

  const char *text = g_hash_table_lookup (settings->values, option);
  return text ? text : initial_value (settings, option);
}

int
cs_settings_get_int (const CsSettings *settings, const char *name)
{
  return (int) cs_settings_get_real (settings, name);
}

double
cs_settings_get_real (const CsSettings *settings, const char *name)
{
  return g_ascii_strtod (cs_settings_get (settings, name), NULL);
}

gboolean
cs_settings_get_bool (const CsSettings *settings, const char *name)
{
  return g_str_equal (cs_settings_get (settings, name), "yes");
}

gboolean
cs_settings_is_default (const CsSettings *settings, const char *name)
{
  const CsOption *option = cs_learner_find_option (settings->learner, name);

  g_return_val_if_fail (option, TRUE);

  return g_str_equal (cs_settings_get (settings, name), initial_value (settings, option));
}

void
cs_settings_to_arguments (const CsSettings *settings, GStrvBuilder *arguments)
{
  g_autofree char *method = g_strconcat ("--method=", settings->learner->name, NULL);

  g_strv_builder_add (arguments, method);
  for (const CsOption *const *option = settings->learner->options; option && *option; option++) {
    const char *name = (*option)->name;
    g_autofree char *argument =
        (*option)->type == CS_OPTION_BOOL
            ? g_strconcat (cs_settings_get_bool (settings, name) ? "--" : "--no-", name, NULL)
            : g_strconcat ("--", name, "=", cs_settings_get (settings, name), NULL);

    if (!cs_settings_is_default (settings, name))
      g_strv_builder_add (arguments, argument);
  }
}
