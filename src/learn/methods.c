#include "learn/methods.h"

#include "base/error.h"

#include <glib/gi18n.h>

#define WEAK __attribute__ ((weak))
extern const CsLearner cs_learner_lookahead WEAK, cs_learner_chow_liu WEAK,
    cs_learner_polytree WEAK, cs_learner_kutato WEAK, cs_learner_k2 WEAK, cs_learner_mdl WEAK,
    cs_learner_pc WEAK, cs_learner_constructor WEAK, cs_learner_hill_climb WEAK,
    cs_learner_order_search WEAK, cs_learner_structural_em WEAK, cs_learner_mcmc WEAK,
    cs_learner_tree_mixture WEAK;

static const CsLearner *learners[] = {
  &cs_learner_lookahead,
  &cs_learner_order_search,
  &cs_learner_hill_climb,
  &cs_learner_chow_liu,
  &cs_learner_polytree,
  &cs_learner_kutato,
  &cs_learner_k2,
  &cs_learner_mdl,
  &cs_learner_pc,
  &cs_learner_constructor,
  &cs_learner_structural_em,
  &cs_learner_mcmc,
  &cs_learner_tree_mixture,
  NULL,
};

static __attribute__ ((constructor)) void
drop_absent (void)
{
  for (gsize i = 0, n = 0; i < G_N_ELEMENTS (learners); i++) {
    const CsLearner *learner = g_steal_pointer (&learners[i]);

    if (learner)
      learners[n++] = learner;
  }
}

const CsLearner *const *
cs_learners (void)
{
  return learners;
}

const CsLearner *
cs_learner_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const CsLearner *const *learner = learners; *learner; learner++) {
    if (g_str_equal ((*learner)->name, name))
      return *learner;
    g_string_append_printf (names, "%s%s", names->len ? ", " : "", (*learner)->name);
  }
  cs_fail (error, CS_ERROR_USAGE,
           _("There is no method “%s”; the methods are %s"), name, names->str);
  return NULL;
}
