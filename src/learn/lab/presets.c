#include "base/error.h"
#include "learn/lab/lab.h"

#include <glib/gi18n.h>

static CsDomain *
name_coins (void)
{
  CsDomain *domain = cs_domain_new ();
  const char *const sides[] = { _ ("heads"), _ ("tails"), NULL };
  const char *const sounds[] = { _ ("rings"), _ ("silent"), NULL };

  cs_domain_add (domain, _ ("Penny"), sides);
  cs_domain_add (domain, _ ("Dime"), sides);
  cs_domain_add (domain, _ ("Bell"), sounds);
  return domain;
}

const CsLabPreset *
cs_lab_presets (void)
{
  static const CsLabPreset presets[] = {
    { "coins",
      N_ ("Two Coins and a Bell"),
      N_ ("Pearl’s example: a bell rings when two fair coins land the same way up."),
      { .size = 3, .q = 1 },
      name_coins },
    { "table-1",
      N_ ("Table 1: A Parity Gate"),
      N_ ("Three random bits, and a fourth that says whether their sum is odd."),
      { .size = 4, .q = 1 } },
    { "table-2",
      N_ ("Table 2: Uneven Odds"),
      N_ ("Three variables that hide their dependence although none is a fair coin."),
      { .size = 3, .q = 0.25, .marginals = { 0.6, 0.4, 0.2 } } },
    { "table-3",
      N_ ("Table 3: Partly Hidden"),
      N_ ("One pair is plainly dependent, and the third variable hides from both."),
      { .size = 3, .q = 2.0 / 3, .inner = 2, .inner_q = 0.85 } },
    { "theorem-11",
      N_ ("Theorem 11: Any Size"),
      N_ ("Any number of variables can depend on each other while every smaller group is independent."),
      { .size = 5, .q = 0.9 } },
    { NULL },
  };

  return presets;
}

const CsLabPreset *
cs_lab_preset_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const CsLabPreset *preset = cs_lab_presets (); preset->name; preset++) {
    if (g_str_equal (preset->name, name))
      return preset;
    g_string_append_printf (names, "%s%s", names->len ? ", " : "", preset->name);
  }
  cs_fail (error, CS_ERROR_USAGE, _ ("There is no preset “%s”; choose from %s"), name, names->str);
  return NULL;
}
