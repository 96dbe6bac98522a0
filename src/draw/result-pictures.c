#include "draw/result-pictures.h"

#include "draw/heat-map.h"
#include "draw/plot.h"
#include "learn/survey/learners.h"
#include "learn/survey/summary.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LEGEND 12

CsPicture *
cs_run_heat_map (const CsRun *run)
{
  const CsDomain *domain = cs_run_get_start (run)->domain;
  const double *probabilities = cs_run_get_result (run)->link_probabilities;
  gsize n = domain->n_variables;

  if (!probabilities)
    return NULL;

  g_autofree double *values = g_memdup2 (probabilities, n * n * sizeof *values);
  g_autofree const char **names = g_new (const char *, n);
  for (gsize v = 0; v < n; v++) {
    names[v] = domain->variables[v].name;
    values[v * n + v] = NAN;
  }
  return cs_heat_map_picture (
      &(CsHeatMap){ (int) n, (int) n, names, names, values, _ ("Probability of the link"), 0, 1 });
}

/* The first value of a series stands at `first_x`. */
static CsPlot *
plot_series (const GPtrArray *all, const char *x_label, const char *y_label, int first_x, int step)
{
  CsPlot *plot = cs_plot_new (x_label, y_label);

  plot->x.integer = TRUE;
  plot->no_legend = all->len == 1 || all->len > MAX_LEGEND;
  for (guint s = 0; s < all->len; s++) {
    const CsSeries *series = all->pdata[s];
    CsPlotSeries *line = cs_plot_add_series (plot, series->name);

    for (guint i = 0; i < series->values->len; i++)
      cs_plot_add_point (line, first_x + (double) i * step,
                         g_array_index (series->values, double, i));
  }
  return plot;
}

static CsPlot *
plot_chains (const CsRun *run)
{
  CsPlot *plot =
      plot_series (cs_run_get_result (run)->series, _ ("Sweep"), _ ("Log score of the ordering"), 1,
                   cs_mcmc_thinning (cs_run_get_settings (run)));

  for (guint s = 0; s < plot->series->len; s++) {
    CsPlotSeries *line = plot->series->pdata[s];

    line->width = 1;
  }
  return plot;
}

CsPicture *
cs_run_series_plot (const CsRun *run)
{
  const CsLearner *learner = cs_run_get_settings (run)->learner;
  const CsResult *result = cs_run_get_result (run);

  if (!cs_run_has_series (run))
    return NULL;
  if (learner == &cs_learner_mcmc)
    return cs_plot_picture (plot_chains (run));
  if (learner == &cs_learner_structural_em)
    return cs_plot_picture (
        plot_series (result->series, _ ("Iteration"), _ ("Score of the observed values"), 0, 1));

  CsPlot *plot =
      plot_series (result->series, _ ("Trees"), _ ("Log-likelihood of a held-out case"), 1, 1);
  cs_plot_add_mark (plot, result->networks->len, _ ("Chosen"));
  return cs_plot_picture (plot);
}

static gboolean
is_in_every_tree (const GPtrArray *trees, CsEdge link)
{
  for (guint k = 0; k < trees->len; k++)
    if (cs_factor_find (cs_network_factor (trees->pdata[k], link.a), link.b) < 0 &&
        cs_factor_find (cs_network_factor (trees->pdata[k], link.b), link.a) < 0)
      return FALSE;
  return TRUE;
}

CsScene *
cs_run_tree_scene (const CsRun *run, guint tree)
{
  const GPtrArray *trees = cs_run_get_result (run)->networks;
  const CsNetwork *network = trees->pdata[tree];
  g_autoptr (CsGraph) graph = cs_network_moral_graph (network);
  CsScene *scene = cs_scene_new (network->domain, graph);

  for (guint i = 0; i < scene->edges->len; i++) {
    CsSceneEdge *link = &g_array_index (scene->edges, CsSceneEdge, i);

    if (is_in_every_tree (trees, link->edge))
      continue;
    link->ink = cs_ink_nth ((int) tree);
    link->weight = 0.8;
  }
  return scene;
}

int
cs_trees_columns (guint n_trees)
{
  return n_trees <= 3 ? (int) n_trees : (int) ceil (sqrt (n_trees));
}

CsPicture *
cs_run_trees_picture (const CsRun *run, CsEngine engine, CsJob *job)
{
  if (!cs_run_has_trees (run))
    return NULL;

  guint n = cs_run_get_result (run)->networks->len;
  g_autoptr (GPtrArray) pictures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cs_picture_unref);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);

  for (guint k = 0; k < n; k++) {
    g_autoptr (CsScene) scene = cs_run_tree_scene (run, k);

    cs_scene_arrange (scene, engine, job, NULL);
    g_ptr_array_add (pictures, cs_scene_picture (scene));
    g_ptr_array_add (titles, cs_describe_tree (run, k));
  }
  return cs_picture_new_grid ((CsPicture *const *) pictures->pdata,
                              (const char *const *) titles->pdata, (int) n, cs_trees_columns (n));
}
