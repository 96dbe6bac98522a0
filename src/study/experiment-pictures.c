#include "study/experiment-pictures.h"

#include "draw/plot.h"
#include "draw/scene.h"
#include "graph/dag.h"
#include "study/experiment-report.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_SHADED_GROUPS 12
#define MISSING_WEIGHT 0.7 /* dots of the usual size vanish in a small picture */

CsMeasure
cs_experiment_main_measure (const CsExperiment *experiment)
{
  if (experiment->preset)
    return experiment->preset->plotted;
  return cs_experiment_control (experiment, 0)->network ? CS_MEASURE_CROSS_ENTROPY
                                                        : CS_MEASURE_LINKS;
}

/* The spread is one standard deviation each way, but never beyond what was seen. A share of groups
 * found has its standard error instead. */
static void
add_row_point (CsPlotSeries *series, double x, const CsExperiment *experiment, CsRow row,
               CsMeasure measure)
{
  CsSummary summary =
      cs_experiment_summarise (experiment, cs_experiment_row_index (experiment, row), measure);
  double scale = 1;
  CsPlotPoint *point;

  if (measure == CS_MEASURE_GROUPS && summary.n > 0) {
    scale = 100.0 / cs_experiment_control (experiment, row.control)->groups->len;
    summary.deviation /= sqrt (summary.n);
  }
  point = cs_plot_add_point (series, x, isfinite (summary.mean) ? scale * summary.mean : NAN);
  if (summary.n > 1 && isfinite (summary.mean)) {
    point->low = scale * fmax (summary.mean - summary.deviation, summary.min);
    point->high = scale * fmin (summary.mean + summary.deviation, summary.max);
  }
}

static CsPlot *
plot_new (const char *x_label, CsMeasure measure)
{
  CsPlot *plot =
      cs_plot_new (x_label, measure == CS_MEASURE_GROUPS    ? _ ("Hidden groups found (%)")
                            : measure == CS_MEASURE_SECONDS ? _ ("Seconds")
                                                            : cs_measure_label (measure));

  if (measure == CS_MEASURE_GROUPS) {
    plot->y.min = 0;
    plot->y.max = 100;
  }
  return plot;
}

static CsPicture *
plot_by_size (const CsExperiment *experiment, int control, CsMeasure measure)
{
  CsPlot *plot = plot_new (_ ("Cases"), measure);

  plot->x.log = TRUE;
  plot->y.log = measure == CS_MEASURE_CROSS_ENTROPY;
  for (CsRow row = { control }; row.entrant < (int) experiment->entrants->len; row.entrant++) {
    CsPlotSeries *series = cs_plot_add_series (plot, experiment->labels->pdata[row.entrant]);

    for (row.size = 0; row.size < (int) experiment->sizes->len; row.size++)
      add_row_point (series, (double) cs_experiment_size (experiment, row.size), experiment, row,
                     measure);
  }
  return cs_plot_picture (plot);
}

static CsPicture *
plot_panels (const CsExperiment *experiment, CsMeasure measure)
{
  g_autoptr (GPtrArray) panels = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_picture_unref);
  g_autoptr (GPtrArray) titles = g_ptr_array_new ();

  for (int c = 0; c < (int) experiment->controls->len; c++) {
    g_ptr_array_add (panels, plot_by_size (experiment, c, measure));
    g_ptr_array_add (titles, cs_experiment_control (experiment, c)->label);
  }
  return cs_picture_new_grid ((CsPicture **) panels->pdata, (const char *const *) titles->pdata,
                              (int) panels->len, 2);
}

/* Bars for the rows that lie `step` apart from `first` on, and beside them the paper's. */
static void
add_bars (CsPlot *plot, const char *name, const CsExperiment *experiment, int first, int step,
          CsMeasure measure)
{
  gboolean published = !isnan (cs_experiment_published (experiment, first, measure));
  g_autofree char *paper_name =
      name ? g_strdup_printf (_ ("%s (paper)"), name) : g_strdup (_ ("Paper"));
  CsPlotSeries *ours = cs_plot_add_series (plot, !name && published ? _ ("Measured") : name);
  CsPlotSeries *theirs = published ? cs_plot_add_series (plot, paper_name) : NULL;

  ours->shape = CS_SERIES_BARS;
  if (theirs)
    theirs->shape = CS_SERIES_BARS;
  for (int i = 0; first + i * step < experiment->n_rows; i++) {
    add_row_point (ours, i, experiment, cs_experiment_row (experiment, first + i * step), measure);
    if (theirs)
      cs_plot_add_point (theirs, i,
                         cs_experiment_published (experiment, first + i * step, measure));
  }
}

CsPicture *
cs_experiment_plot (const CsExperiment *experiment, CsMeasure measure)
{
  int n_entrants = (int) experiment->entrants->len;
  int n_controls = (int) experiment->controls->len;
  CsPlot *plot;

  if (experiment->sizes->len > 1)
    return n_controls > 1 ? plot_panels (experiment, measure)
                          : plot_by_size (experiment, 0, measure);
  plot = plot_new (n_controls > 1 ? _ ("Control") : cs_experiment_entrant_heading (experiment),
                   measure);
  if (n_controls == 1) {
    plot->x.categories = g_strdupv ((GStrv) experiment->labels->pdata);
    add_bars (plot, NULL, experiment, 0, 1, measure);
    return cs_plot_picture (plot);
  }
  plot->x.categories = g_new0 (char *, n_controls + 1);
  for (int c = 0; c < n_controls; c++)
    plot->x.categories[c] = g_strdup (cs_experiment_control (experiment, c)->label);
  for (int e = 0; e < n_entrants; e++)
    add_bars (plot, experiment->labels->pdata[e], experiment, e, n_entrants, measure);
  return cs_plot_picture (plot);
}

/* `graph` with the links that only `compared`, its moral graph, has. */
static CsScene *
moral_scene (const CsDomain *domain, const CsGraph *graph, const CsGraph *compared)
{
  CsScene *scene = cs_scene_new (domain, graph);
  g_autofree CsEdge *edges = cs_graph_edges (compared);

  for (int i = 0; i < compared->n_edges; i++)
    if (!cs_graph_adjacent (graph, edges[i].a, edges[i].b))
      cs_scene_add_edge (scene, edges[i], CS_EDGE_FILL_IN);
  return scene;
}

static void
restyle (CsScene *scene, const GArray *edges, CsEdgeStyle style)
{
  for (guint i = 0; i < edges->len; i++) {
    CsEdge edge = g_array_index (edges, CsEdge, i);

    cs_scene_find_edge (scene, edge.a, edge.b)->style = style;
  }
}

static CsScene *
cell_scene (const CsExperiment *experiment, int row, const CsCell *cell)
{
  g_autoptr (CsComparison) comparison = cs_experiment_compare (experiment, row, cell);
  CsScene *scene;

  if (!comparison)
    return cs_scene_new (cell->domain, cell->graph);
  scene = comparison->directed ? cs_scene_new (cell->domain, comparison->learned)
                               : moral_scene (cell->domain, cell->graph, comparison->learned);
  restyle (scene, comparison->extra, CS_EDGE_EXTRA);
  restyle (scene, comparison->misdirected, CS_EDGE_REVERSED);
  for (guint i = 0; i < comparison->missing->len; i++)
    cs_scene_add_edge (scene, g_array_index (comparison->missing, CsEdge, i), CS_EDGE_MISSING)
        ->weight = MISSING_WEIGHT;
  return scene;
}

static CsScene *
control_scene (const CsExperiment *experiment, const CsDomain *domain)
{
  const CsNetwork *control = cs_experiment_control (experiment, 0)->network;
  g_autoptr (CsGraph) graph = cs_network_graph_over (control, domain, FALSE);
  g_autoptr (CsGraph) moral = cs_network_graph_over (control, domain, TRUE);

  if (cs_experiment_is_directed (experiment, 0))
    return cs_scene_new (domain, graph);
  /* Where no parents are unlinked, the directions say nothing. */
  return moral_scene (domain, moral->n_edges > graph->n_edges ? graph : moral, moral);
}

/* A link that any of the graphs has, without its direction. */
static CsGraph *
unite_graphs (const CsExperiment *experiment, const CsDomain *domain)
{
  CsGraph *all = cs_graph_new (domain->n_variables);

  for (int row = 0; row < experiment->n_rows; row++) {
    const CsCell *cell = cs_experiment_cell (experiment, row, 0);

    for (int a = 0; cell && cell->graph && a < all->n_nodes; a++)
      CS_NEIGHBOURS_FOREACH (b, cell->graph, a)
        cs_graph_add_link (all, a, b);
  }
  return all;
}

static CsPlaces *
arrange (const CsExperiment *experiment, const CsDomain *domain, CsJob *job)
{
  const CsNetwork *control = cs_experiment_control (experiment, 0)->network;
  g_autoptr (CsGraph) guide =
      control ? cs_network_graph_over (control, domain, TRUE) : unite_graphs (experiment, domain);
  g_autoptr (CsScene) scene = cs_scene_new (domain, guide);
  CsPlaces *places = cs_places_new ();

  if (!experiment->race || !cs_scene_recall_places (scene, experiment->race->places))
    cs_scene_arrange (scene, CS_ENGINE_AUTOMATIC, job, NULL);
  cs_scene_store_places (scene, places);
  return places;
}

/* Shades the hidden groups whose members `graph`, or else the control, joins. */
static void
shade_groups (CsScene *scene, const CsControl *control, const CsDomain *domain,
              const CsGraph *graph)
{
  const CsDomain *source = control->network ? control->network->domain : domain;
  g_autofree int *match = cs_domain_match (source, domain);
  g_autoptr (CsGraph) moral =
      graph ? cs_graph_moralise (graph) : cs_network_graph_over (control->network, domain, TRUE);

  for (guint g = 0; control->groups && g < MIN (control->groups->len, MAX_SHADED_GROUPS); g++) {
    CsNodes group = g_array_index (control->groups, CsNodes, g);
    g_auto (CsNodes) members = cs_nodes_new (group.nodes, group.n);

    for (int i = 0; i < members.n; i++)
      members.nodes[i] = match[group.nodes[i]];
    cs_sort_nodes (members.nodes, members.n);
    if (members.nodes[0] >= 0 && cs_graph_is_complete (moral, members.nodes, members.n))
      cs_scene_add_region (scene, NULL, members, CS_INK_ACCENT);
  }
}

/* Takes `scene` and `title`. */
static void
hang (CsGallery *gallery, CsScene *scene, CsPlaces *places, char *title, int row)
{
  cs_scene_recall_places (scene, places);
  g_ptr_array_add (gallery->pictures, cs_scene_picture (scene));
  g_ptr_array_add (gallery->titles, title);
  g_array_append_val (gallery->rows, row);
  cs_scene_unref (scene);
}

static char *
name_row (const CsExperiment *experiment, int index)
{
  CsRow row = cs_experiment_row (experiment, index);
  unsigned long size = cs_experiment_size (experiment, row.size);
  const char *label = experiment->labels->pdata[row.entrant];

  if (experiment->sizes->len == 1)
    return g_strdup (label);
  return g_strdup_printf (ngettext ("%s, %'lu case", "%s, %'lu cases", size), label, size);
}

static const CsDomain *
find_domain (const CsExperiment *experiment)
{
  for (int row = 0; row < experiment->n_rows; row++) {
    const CsCell *cell = cs_experiment_cell (experiment, row, 0);

    if (cell && cell->graph)
      return cell->domain;
  }
  return NULL;
}

CsGallery *
cs_gallery_new (const CsExperiment *experiment, CsJob *job)
{
  const CsControl *control = cs_experiment_control (experiment, 0);
  const CsDomain *domain = find_domain (experiment);
  g_autoptr (CsPlaces) places = NULL;
  CsGallery *gallery;

  if (!domain || experiment->controls->len > 1 || experiment->n_rows > CS_MAX_GALLERY_GRAPHS)
    return NULL;
  places = arrange (experiment, domain, job);
  gallery = g_new (CsGallery, 1);
  gallery->n_nodes = domain->n_variables;
  gallery->pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_picture_unref);
  gallery->titles = g_ptr_array_new_with_free_func (g_free);
  gallery->rows = g_array_new (FALSE, FALSE, sizeof (int));
  if (control->network) {
    CsScene *scene = control_scene (experiment, domain);

    shade_groups (scene, control, domain, NULL);
    hang (gallery, scene, places, g_strdup (_ ("Control")), -1);
  }
  for (int row = 0; row < experiment->n_rows; row++) {
    const CsCell *cell = cs_experiment_cell (experiment, row, 0);
    CsScene *scene;

    if (!cell || !cell->graph)
      continue;
    scene = cell_scene (experiment, row, cell);
    shade_groups (scene, control, domain, cell->graph);
    hang (gallery, scene, places, name_row (experiment, row), row);
  }
  return gallery;
}

char *
cs_gallery_key (const CsExperiment *experiment)
{
  const CsControl *control = cs_experiment_control (experiment, 0);
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_null_terminated (3, NULL, TRUE);

  if (control->groups && control->groups->len > 0)
    g_ptr_array_add (sentences, _ ("A hidden group is shaded where it was found."));
  if (control->network)
    g_ptr_array_add (sentences, _ ("Missing links are dotted and extra ones heavy."));
  if (cs_experiment_is_directed (experiment, 0))
    g_ptr_array_add (sentences, _ ("Dashes and dots mark another direction."));
  else if (control->network && cs_experiment_count_directed (experiment) > 0)
    g_ptr_array_add (sentences, _ ("Thin dashes join the parents of one variable."));
  return g_strjoinv (" ", (GStrv) sentences->pdata);
}

void
cs_gallery_free (CsGallery *gallery)
{
  g_ptr_array_unref (gallery->pictures);
  g_ptr_array_unref (gallery->titles);
  g_array_unref (gallery->rows);
  g_free (gallery);
}

CsPicture *
cs_gallery_picture (const CsGallery *gallery)
{
  int n = (int) gallery->pictures->len;

  return cs_picture_new_grid ((CsPicture **) gallery->pictures->pdata,
                              (const char *const *) gallery->titles->pdata, n, n <= 5 ? n : 4);
}
