#include "app/compare/generate-form.h"

#include <glib/gi18n.h>

static const CsOption *const shape_options[] = {
  &(const CsOption){ "variables", CS_OPTION_INT, N_ ("Variables"), NULL, "10", .min = 1,
                     .max = CS_MAX_VARIABLES },
  &(const CsOption){ "states", CS_OPTION_INT, N_ ("States of each"), NULL, "2", .min = 2,
                     .max = CS_MAX_STATES - 1 },
  &(const CsOption){ "links", CS_OPTION_INT, N_ ("Links (0 to choose)"),
                     N_ ("Those of hidden groups count too. 0 gives a sparse graph in one piece"),
                     "0", .max = 1e6 },
  &(const CsOption){ "max-clique", CS_OPTION_INT, N_ ("Largest clique (0 to choose)"),
                     N_ ("One clique reaches this size, if there are links enough"), "0",
                     .max = CS_MAX_PLANT_SIZE },
  &(const CsOption){ "seed", CS_OPTION_INT, N_ ("Seed"),
                     N_ ("Another seed gives another network of the same kind"),
                     G_STRINGIFY (CS_DEFAULT_SEED), .max = G_MAXINT },
  &(const CsOption){ "rare", CS_OPTION_REAL, N_ ("Rare state"),
                     N_ ("The probability of the first state of x1. 0 leaves it to chance"), "0",
                     .max = 1, .advanced = TRUE },
  NULL,
};

static const CsChoice kinds[] = {
  { "full", N_ ("Fully hidden") },
  { "partial", N_ ("Partly hidden") },
  { "nested", N_ ("With an inner group") },
  { NULL },
};

static const CsOption *const group_options[] = {
  &(const CsOption){ "size", CS_OPTION_INT, N_ ("Variables"), NULL, "3", .min = 3,
                     .max = CS_MAX_PLANT_SIZE },
  &(const CsOption){
      "kind", CS_OPTION_CHOICE, N_ ("Kind"),
      N_ ("No pair of a fully hidden group is dependent, and one pair of a partly hidden group is. An inner group is itself hidden"),
      "full", .choices = kinds },
  &(const CsOption){
      "q", CS_OPTION_REAL, N_ ("Strength (q)"),
      N_ ("How often the members’ states add up to an even number, if each has two. 0.5 is independence, and 0 and 1 are the extremes"),
      "0.9", .max = 1 },
  &(const CsOption){ "inner", CS_OPTION_INT, N_ ("Size of the inner group"), NULL, "3", .min = 3,
                     .max = CS_MAX_PLANT_SIZE - 1, .advanced = TRUE },
  &(const CsOption){ "inner-q", CS_OPTION_REAL, N_ ("Inner strength"),
                     N_ ("The q of the inner group, or of the dependent pair"), "0.7", .max = 1,
                     .advanced = TRUE },
  &(const CsOption){ "marginals", CS_OPTION_TEXT, N_ ("Marginals, as in 0.6/0.4/0.2"),
                     N_ ("The probability of each member’s first state. Left empty, they are even"),
                     "", .advanced = TRUE },
  &(const CsOption){ "at", CS_OPTION_TEXT, N_ ("Members, as in 5/6/9"),
                     N_ ("The numbers of the group’s variables. Left empty, they are random"), "",
                     .advanced = TRUE },
  NULL,
};

const CsLearner cs_shape_form = { .options = shape_options };
const CsLearner cs_group_form = { .options = group_options };

CsGenerateOptions
cs_shape_form_read (const CsSettings *settings)
{
  int n_links = cs_settings_get_int (settings, "links");

  return (CsGenerateOptions){
    .n_variables = cs_settings_get_int (settings, "variables"),
    .n_states = cs_settings_get_int (settings, "states"),
    .n_links = n_links > 0 ? n_links : -1,
    .max_clique = cs_settings_get_int (settings, "max-clique"),
    .rare = cs_settings_get_real (settings, "rare"),
    .seed = (guint64) cs_settings_get_real (settings, "seed"),
  };
}

/* In the words of --plant, where a comma would end the setting and so can only be a decimal one. */
static void
append_setting (GString *text, const CsSettings *settings, const char *name)
{
  g_autofree char *value = g_strstrip (g_strdup (cs_settings_get (settings, name)));

  if (*value)
    g_string_append_printf (text, ",%s=%s", name, g_strdelimit (value, ",", '.'));
}

gboolean
cs_group_form_read (const CsSettings *settings, CsPlant *plant, GError **error)
{
  const char *kind = cs_settings_get (settings, "kind");
  g_autoptr (GString) text = g_string_new (cs_settings_get (settings, "size"));

  if (g_str_equal (kind, "nested"))
    append_setting (text, settings, "inner");
  else
    g_string_append_printf (text, ",%s", kind);
  append_setting (text, settings, "q");
  append_setting (text, settings, "inner-q");
  append_setting (text, settings, "marginals");
  append_setting (text, settings, "at");
  return cs_plant_parse (text->str, plant, error);
}
