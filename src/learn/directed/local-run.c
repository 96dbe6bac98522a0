#include "learn/directed/local-run.h"

#include "learn/directed/options.h"
#include "model/fit.h"

#include <glib/gi18n.h>

/* In the order of CsLocalKind. */
static const CsChoice kinds[] = {
  { "table", N_ ("Full tables") },
  { "default", N_ ("Default tables") },
  { "tree", N_ ("Decision trees") },
  { NULL, NULL },
};

const CsOption cs_option_local = {
  .name = "local",
  .type = CS_OPTION_CHOICE,
  .label = N_ ("Local structure"),
  .help = N_ ("Default tables and trees let many rows of a table share their numbers, so that a "
              "variable can afford more parents"),
  .initial = "table",
  .choices = kinds,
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
                    _ ("Parameters: %.0f with local structure, where full tables would take %.0f."),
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
  GPtrArray *models = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_local_model_unref);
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
