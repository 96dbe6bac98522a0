#include "learn/directed/local-text.h"

#include "base/json.h"
#include "learn/describe.h"
#include "learn/directed/local-run.h"

#include <glib/gi18n.h>

static char *
describe_conditions (const CsDomain *domain, const CsCondition *conditions, int n)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < n; i++) {
    const CsVariable *variable = &domain->variables[conditions[i].var];

    g_string_append_printf (text, "%s%s = %s", i > 0 ? ", " : "", variable->name,
                            variable->states[conditions[i].state]);
  }
  return g_string_free (text, FALSE);
}

static gboolean
tests_variable (const CsLeaf *leaves, int n_leaves, int var)
{
  for (int i = 0; i < n_leaves; i++)
    for (int k = 0; k < leaves[i].n_conditions; k++)
      if (leaves[i].conditions[k].var == var)
        return TRUE;
  return FALSE;
}

/* A sentence wherever a subtree ignores more parents than the `n_known` of the one above it. */
static void
describe_subtree (const CsLocalModel *model, const CsLeaf *leaves, int n_leaves, int depth,
                  int n_known, GStrvBuilder *sentences)
{
  int ignored[CS_MAX_PARENTS];
  int n = 0;

  for (int i = 0; i < model->family.n_parents; i++)
    if (!tests_variable (leaves, n_leaves, model->family.parents[i]))
      ignored[n++] = model->family.parents[i];
  if (n > n_known) {
    const char *child = model->domain->variables[model->family.child].name;
    g_autofree char *context = describe_conditions (model->domain, leaves->conditions, depth);
    g_autofree char *names = cs_describe_variables (model->domain, ignored, n);
    g_autofree char *sentence =
        depth == 0
            ? g_strdup_printf (_ ("%s is independent of %s."), child, names)
            : g_strdup_printf (_ ("When %s, %s is independent of %s."), context, child, names);

    g_strv_builder_add (sentences, sentence);
  }

  for (int first = 0, end; leaves->n_conditions > depth && first < n_leaves; first = end) {
    end = first + cs_leaves_branch (leaves + first, n_leaves - first, depth);
    describe_subtree (model, leaves + first, end - first, depth + 1, n, sentences);
  }
}

static void
describe_default_row (const CsLocalModel *model, GStrvBuilder *sentences)
{
  const CsFamily *family = &model->family;
  int n_explicit = (int) model->leaves->len - 1;

  if (family->score.parameters >= model->full_parameters)
    return;

  const char *child = model->domain->variables[family->child].name;
  g_autofree char *names =
      cs_describe_variables (model->domain, family->parents, family->n_parents);
  g_autofree char *context =
      describe_conditions (model->domain, g_array_index (model->leaves, CsLeaf, 0).conditions,
                           n_explicit > 0 ? family->n_parents : 0);
  g_autofree char *sentence =
      n_explicit == 0 ? g_strdup_printf (_ ("%s is independent of %s."), child, names)
      : n_explicit == 1
          ? g_strdup_printf (_ ("Except when %s, %s is independent of %s."), context, child, names)
          : g_strdup_printf (
                ngettext ("Outside the %d case with a row of its own, %s is independent of %s.",
                          "Outside the %d cases with rows of their own, %s is independent of %s.",
                          n_explicit),
                n_explicit, child, names);

  g_strv_builder_add (sentences, sentence);
}

GStrv
cs_local_model_independences (const CsLocalModel *model)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();

  if (model->kind == CS_LOCAL_TREE)
    describe_subtree (model, (const CsLeaf *) model->leaves->data, (int) model->leaves->len, 0, 0,
                      sentences);
  else
    describe_default_row (model, sentences);
  return g_strv_builder_end (sentences);
}

char *
cs_local_model_summary (const CsLocalModel *model)
{
  const CsFamily *family = &model->family;
  guint n_rules = model->leaves->len;
  g_autofree char *parents =
      cs_describe_variables (model->domain, family->parents, family->n_parents);

  return g_strdup_printf (
      ngettext ("%s follows from %s by %u rule. Parameters: %.0f, where a full table has %.0f.",
                "%s follows from %s by %u rules. Parameters: %.0f, where a full table has %.0f.",
                n_rules),
      model->domain->variables[family->child].name, parents, n_rules, family->score.parameters,
      model->full_parameters);
}

char *
cs_local_model_rule (const CsLocalModel *model, const CsLeaf *leaf)
{
  const CsVariable *child = &model->domain->variables[model->family.child];
  g_autofree char *context =
      describe_conditions (model->domain, leaf->conditions, leaf->n_conditions);
  g_autoptr (GString) shares = g_string_new (NULL);
  g_autofree char *cases =
      g_strdup_printf (ngettext ("%'d case", "%'d cases", leaf->cases), leaf->cases);

  for (int state = 0; state < child->n_states; state++)
    g_string_append_printf (shares, "%sP(%s) = %.3f", state > 0 ? ", " : "", child->states[state],
                            leaf->probabilities[state]);
  if (leaf->n_conditions > 0)
    return g_strdup_printf (_ ("If %s: %s (%s)"), context, shares->str, cases);
  return g_strdup_printf (model->leaves->len > 1 ? _ ("Otherwise: %s (%s)") : _ ("Always: %s (%s)"),
                          shares->str, cases);
}

char *
cs_local_text (const CsRun *run)
{
  g_autoptr (GPtrArray) models = cs_run_local_models (run, NULL);

  if (models->len == 0)
    return NULL;

  GString *text = g_string_new (NULL);
  for (guint i = 0; i < models->len; i++) {
    const CsLocalModel *model = models->pdata[i];
    g_autofree char *summary = cs_local_model_summary (model);
    g_auto (GStrv) independences = cs_local_model_independences (model);

    g_string_append_printf (text, "\n%s\n", summary);
    for (guint k = 0; k < model->leaves->len; k++) {
      g_autofree char *rule =
          cs_local_model_rule (model, &g_array_index (model->leaves, CsLeaf, k));

      g_string_append_printf (text, "  %s\n", rule);
    }
    for (char **sentence = independences; *sentence; sentence++)
      g_string_append_printf (text, "  %s\n", *sentence);
  }
  return g_string_free (text, FALSE);
}

static void
add_rule (const CsLocalModel *model, const CsLeaf *leaf, JsonBuilder *builder)
{
  const CsVariable *variables = model->domain->variables;
  const CsVariable *child = &variables[model->family.child];

  cs_json_begin_object (builder, NULL);
  cs_json_begin_object (builder, "if");
  for (int i = 0; i < leaf->n_conditions; i++) {
    const CsVariable *parent = &variables[leaf->conditions[i].var];

    cs_json_string (builder, parent->name, parent->states[leaf->conditions[i].state]);
  }
  json_builder_end_object (builder);
  cs_json_int (builder, "cases", leaf->cases);
  cs_json_begin_object (builder, "probabilities");
  for (int state = 0; state < child->n_states; state++)
    cs_json_real (builder, child->states[state], leaf->probabilities[state]);
  json_builder_end_object (builder);
  json_builder_end_object (builder);
}

static void
add_model (const CsLocalModel *model, JsonBuilder *builder)
{
  g_auto (GStrv) independences = cs_local_model_independences (model);

  cs_json_begin_object (builder, NULL);
  cs_json_string (builder, "variable", model->domain->variables[model->family.child].name);
  cs_json_real (builder, "parameters", model->family.score.parameters);
  cs_json_real (builder, "full_parameters", model->full_parameters);
  cs_json_begin_array (builder, "rules");
  for (guint i = 0; i < model->leaves->len; i++)
    add_rule (model, &g_array_index (model->leaves, CsLeaf, i), builder);
  json_builder_end_array (builder);
  cs_json_strings (builder, "independences", (const char *const *) independences);
  json_builder_end_object (builder);
}

void
cs_local_add_json (const CsRun *run, JsonBuilder *builder)
{
  if (cs_local_kind (cs_run_get_settings (run)) == CS_LOCAL_TABLE)
    return;

  g_autoptr (GPtrArray) models = cs_run_local_models (run, NULL);
  cs_json_begin_array (builder, "local");
  for (guint i = 0; i < models->len; i++)
    add_model (models->pdata[i], builder);
  json_builder_end_array (builder);
}
