#include "learn/methods.h"

#include "base/error.h"
#include "learn/directed/learners.h"
#include "learn/lookahead/lookahead.h"
#include "learn/survey/learners.h"

#include <glib/gi18n.h>

static const CsLearner *const learners[] = {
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
  cs_fail (error, CS_ERROR_USAGE, _ ("There is no method “%s”; the methods are %s"), name,
           names->str);
  return NULL;
}
