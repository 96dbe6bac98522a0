#include "learn/directed/local-run.h"

#include "learn/describe.h"
#include "learn/directed/options.h"
#include "model/fit.h"

#include <glib/gi18n.h>

/* In the order of CsLocalKind. */
static const CsChoice kinds[] = {
  { "table", N_("Full tables") },
    { "default", N_("Default tables") },
      { "tree", N_("Decision trees") }, { NULL, NULL },
    };

const CsOption cs_option_local = {
  .name = "local",
  .type = CS_OPTION_CHOICE,
  .label = N_("Local structure"),
      .help =
          N_("Default tables and trees let many rows of a table share their numbers, so that a "
             "variable can afford more parents"),
              .initial = "table", .choices = kinds,
      };

CsLocalKind
cs_local_kind (const CsSettings *settings)
{
  return cs_options_choice (settings, &cs_option_local);
}

void
cs_search_fit_local (CsSearch *search, const CsGraph *dag)
{
  CsDomain *domain = cs_run_get_dataset (search->run)->domain;
  CsScoreRule rule = cs_options_score_rule (search->settings, search->dataset);
  g_autoptr (CsNetwork) network = cs_network_new (CS_NETWORK_BAYES, "", domain);
  double used = 0;
  double full = 0;

  g_ptr_array_set_size (network->factors, search->n_nodes);
  for (int child = 0; child < search->n_nodes; child++) {
    CsFamily family = cs_family_of (dag, child);
    int nodes[CS_MAX_PARENTS + 1];
    int vars[CS_MAX_PARENTS + 1];

    for (int i = 0; i <= family.n_parents; i++) {
      nodes[i] = i < family.n_parents ? family.parents[i] : child;
      vars[i] = search->columns[nodes[i]];
    }

    CsFactor *factor = cs_factor_new (domain, vars, family.n_parents + 1, NULL);
    if (!factor)
      return;
    network->factors->pdata[search->columns[child]] = factor;

    g_autoptr (CsLocalModel) model =
        cs_local_model_new (&rule, cs_local_kind (search->settings), search->counter, &family);
    if (model) {
      cs_local_model_expand (model, factor);
      used += model->family.score.parameters;
      full += model->full_parameters;
    } else {
      g_autofree guint32 *counts = g_new (guint32, factor->n_cells);

      cs_counter_table (search->counter, nodes, factor->n_vars, counts);
      for (gsize cell = 0; cell < factor->n_cells; cell++)
        factor->values[cell] = counts[cell];
      cs_factor_estimate (factor, domain, CS_DEFAULT_PRIOR);
    }
  }
  g_ptr_array_add (search->result->networks, g_steal_pointer (&network));
  g_array_append_val (search->result->weights, (double){ 1 });
  cs_search_notice (search,
                    _("Parameters: %.0f with local structure, where full tables would take %.0f."),
                       used, full);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer variables)
{
  return strcmp (((const CsVariable *) variables)[*(const int *) a].name,
                 ((const CsVariable *) variables)[*(const int *) b].name);
}

GPtrArray *
cs_run_local_models (const CsRun *run, CsJob *job)
{
  GPtrArray *models = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_local_model_free);
  CsLocalKind kind = cs_local_kind (cs_run_get_settings (run));
  CsDataset *dataset = cs_run_get_dataset (run);

  if (kind == CS_LOCAL_TABLE)
    return models;

  CsScoreRule rule = cs_options_score_rule (cs_run_get_settings (run), dataset);
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, job);
  g_autoptr (CsGraph) dag = cs_run_graph (run);
  for (int child = 0; child < dataset->domain->n_variables && !cs_job_stopped (job); child++) {
    int n_parents = cs_bits_count (cs_graph_parents (dag, child), dag->n_words);

    if (n_parents == 0 || n_parents > CS_MAX_PARENTS)
      continue;

    /* The search met the parents in the order of their names, which broke its ties. */
    CsFamily family = cs_family_of (dag, child);
    g_qsort_with_data (family.parents, n_parents, sizeof (int), compare_names,
                       dataset->domain->variables);

    CsLocalModel *model = cs_local_model_new (&rule, kind, counter, &family);
    if (model)
      g_ptr_array_add (models, model);
  }
  return models;
}

char *
cs_describe_conditions (const CsDomain *domain, const CsCondition *conditions, int n)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < n; i++) {
    const CsVariable *variable = &domain->variables[conditions[i].var];

    g_string_append_printf (text, "%s%s = %s", i > 0 ? ", " : "", variable->name,
                            variable->states[conditions[i].state]);
  }
  return g_string_free (text, FALSE);
}

int
cs_leaves_share (const CsLeaf *a, const CsLeaf *b)
{
  int n = 0;

  while (n < MIN (a->n_conditions, b->n_conditions) &&
         a->conditions[n].var == b->conditions[n].var &&
         a->conditions[n].state == b->conditions[n].state)
    n++;
  return n;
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
    g_autofree char *context = cs_describe_conditions (model->domain, leaves->conditions, depth);
    g_autofree char *names = cs_describe_variables (model->domain, ignored, n);
    g_autofree char *sentence = depth == 0
        ? g_strdup_printf (_("%s is independent of %s."), child, names)
        : g_strdup_printf (_("When %s, %s is independent of %s."), context, child, names);

    g_strv_builder_add (sentences, sentence);
  }

  for (int first = 0, end; leaves->n_conditions > depth && first < n_leaves; first = end) {
    for (end = first + 1; end < n_leaves && cs_leaves_share (&leaves[first], &leaves[end]) > depth;)
      end++;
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
      cs_describe_conditions (model->domain, g_array_index (model->leaves, CsLeaf, 0).conditions,
                              n_explicit > 0 ? family->n_parents : 0);
  g_autofree char *sentence =
      n_explicit == 0 ? g_strdup_printf (_("%s is independent of %s."), child, names)
                      : n_explicit == 1
      ? g_strdup_printf (_("Except when %s, %s is independent of %s."), context, child, names)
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

GStrv
cs_run_independences (const CsRun *run)
{
  g_autoptr (GPtrArray) models = cs_run_local_models (run, NULL);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  for (guint i = 0; i < models->len; i++) {
    g_auto (GStrv) sentences = cs_local_model_independences (models->pdata[i]);

    g_strv_builder_addv (all, (const char **) sentences);
  }
  return g_strv_builder_end (all);
}
