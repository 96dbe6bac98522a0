#include "study/export.h"

#include "base/error.h"
#include "data/output.h"
#include "draw/result-pictures.h"
#include "draw/run-scene.h"
#include "draw/slides.h"
#include "formats/formats.h"
#include "learn/run-json.h"
#include "learn/run-network.h"
#include "study/export-text.h"
#include "study/study-file.h"

#include <glib/gi18n.h>
#include <math.h>

const char *const cs_figure_words[] = { "graph",    "forest", "trace", "slides",
                                        "heat-map", "curves", "trees", NULL };

typedef struct {
  const CsExport *export;
  CsRun *run;
  int position;
  GFile *file;
  const char *path;
  GPtrArray *notices;
  CsJob *job;
  CsCounter *counter; /* made when first needed */
} Order;

typedef gboolean (*Writer) (Order *order, GError **error);

static CsCounter *
get_counter (Order *order)
{
  if (!order->counter)
    order->counter = cs_counter_new (cs_run_get_dataset (order->run), order->job);
  return order->counter;
}

static void
place (const Order *order, CsScene *scene)
{
  g_autoptr (GError) problem = NULL;

  if (order->export->places && cs_scene_recall_places (scene, order->export->places))
    return;
  cs_job_begin (order->job, _ ("Laying out the graph"), 0);
  cs_scene_arrange (scene, order->export->engine, order->job, &problem);
  if (problem && order->notices)
    g_ptr_array_add (order->notices, g_strdup (problem->message));
}

static CsMoment
moment_of (const Order *order, CsStrengths *strengths)
{
  return (CsMoment){ order->run, order->position,
                     order->export->rewind > 0 ? cs_run_news_at (order->run, order->position)
                                               : NULL,
                     cs_run_get_knowledge (order->run), strengths };
}

/* Laid out for the last graph, so that pictures of different passes agree. */
static CsScene *
graph_scene (const Order *order, CsStrengths *strengths)
{
  CsMoment moment = moment_of (order, strengths);
  CsScene *scene = cs_moment_graph (&moment);

  scene->guide = cs_run_graph (order->run);
  place (order, scene);
  return scene;
}

static CsTrace *
make_trace (Order *order)
{
  const CsExport *export = order->export;
  gboolean directed = cs_run_get_settings (order->run)->learner->directed;

  return cs_trace_new (
      (CsTraceRun){ order->run, export->name }, export->overlays, export->n_overlays,
      export->control ? cs_control_entropy (export->control, get_counter (order), directed) : NAN);
}

static gboolean
write_picture (const Order *order, CsPicture *taken, GError **error)
{
  g_autoptr (CsPicture) picture = taken;

  return cs_job_check (order->job, error) && cs_picture_export (picture, order->file, error);
}

static gboolean
write_graph (Order *order, GError **error)
{
  g_autoptr (CsStrengths) strengths = cs_strengths_new (order->run, get_counter (order));
  g_autoptr (CsScene) scene = graph_scene (order, strengths);

  return write_picture (order, cs_scene_picture (scene), error);
}

static gboolean
write_forest (Order *order, GError **error)
{
  CsMoment moment = moment_of (order, NULL);
  g_autoptr (CsScene) scene = cs_moment_forest (&moment);

  place (order, scene);
  return write_picture (order, cs_scene_picture (scene), error);
}

static gboolean
write_trace (Order *order, GError **error)
{
  g_autoptr (CsTrace) trace = make_trace (order);

  return write_picture (order, cs_trace_picture (trace), error);
}

static gboolean
write_slides (Order *order, GError **error)
{
  g_autoptr (CsStrengths) strengths = cs_strengths_new (order->run, get_counter (order));
  g_autoptr (CsScene) scene = graph_scene (order, strengths);
  g_autoptr (CsTrace) trace = make_trace (order);
  g_autoptr (CsPlaces) places = cs_places_new ();

  cs_scene_store_places (scene, places);
  return cs_slides_export (order->run, trace, strengths, places, order->file, order->job, error);
}

static gboolean
write_result (Order *order, GError **error)
{
  CsFigureKind figure = order->export->figure;
  CsPicture *picture = figure == CS_FIGURE_HEAT_MAP ? cs_run_heat_map (order->run)
                       : figure == CS_FIGURE_CURVES
                           ? cs_run_series_plot (order->run)
                           : cs_run_trees_picture (order->run, order->export->engine, order->job);

  if (!picture)
    return cs_fail (error, CS_ERROR_USAGE, _ ("The method “%s” has no figure “%s”."),
                    cs_run_get_settings (order->run)->learner->name, cs_figure_words[figure]);
  return write_picture (order, picture, error);
}

static gboolean
write_text (const Order *order, char *taken, GError **error)
{
  g_autofree char *text = taken;

  return cs_job_check (order->job, error) &&
         cs_output_write_contents (order->path, text, -1, error);
}

static gboolean
write_structure (Order *order, GError **error)
{
  g_autoptr (CsStrengths) strengths = cs_strengths_new (order->run, get_counter (order));
  g_autoptr (CsScene) scene = graph_scene (order, strengths);
  g_autoptr (CsGraph) graph = cs_run_graph_at (order->run, order->position);
  g_autoptr (GArray) links = cs_run_links (order->run, order->position, graph, strengths);

  return write_text (order,
                     cs_path_has_extension (order->path, ".graphml")
                         ? cs_links_to_graphml (links, scene)
                         : cs_links_to_dot (links, scene),
                     error);
}

static gboolean
write_csv (Order *order, GError **error)
{
  return write_text (order, cs_run_to_csv (order->run), error);
}

static gboolean
write_json (Order *order, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  cs_json_begin_object (builder, NULL);
  cs_run_add_to_json (order->run, CS_RUN_JSON_WHOLE, NAN, builder);
  json_builder_end_object (builder);

  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autofree char *text = json_to_string (root, TRUE);
  return write_text (order, g_strconcat (text, "\n", NULL), error);
}

static gboolean
write_network (Order *order, GError **error)
{
  g_autoptr (CsNetwork) network =
      cs_run_network_at (order->run, order->position, get_counter (order), order->job, error);

  return network && cs_network_write (network, order->path, order->notices, error);
}

static gboolean
write_study (Order *order, GError **error)
{
  const CsExport *export = order->export;
  g_autoptr (CsStudy) study =
      export->study ? cs_study_copy (export->study) : cs_study_new (export->source);

  cs_study_set_source (study, export->source);
  if (export->control)
    cs_study_set_control (study, export->control);
  cs_settings_free (study->settings);
  cs_knowledge_free (study->knowledge);
  study->settings = cs_settings_copy (cs_run_get_settings (order->run));
  study->knowledge =
      cs_knowledge_copy_for (cs_run_get_knowledge (order->run), cs_study_dataset (study)->domain);
  if (!g_ptr_array_find (study->runs, order->run, NULL))
    g_ptr_array_add (study->runs, cs_run_ref (order->run));
  return cs_study_save (study, order->path, order->job, error);
}

static Writer
find_writer (const char *name, CsFigureKind figure, GError **error)
{
  static const Writer figures[] = { write_graph,  write_forest, write_trace, write_slides,
                                    write_result, write_result, write_result };
  static const struct {
    const char *extension;
    Writer writer;
  } formats[] = {
    { ".dot", write_structure }, { ".gv", write_structure }, { ".graphml", write_structure },
    { ".csv", write_csv },       { ".json", write_json },
  };

  if (cs_picture_can_export (name)) {
    if (figure != CS_FIGURE_SLIDES || cs_path_has_extension (name, ".pdf"))
      return figures[figure];
    cs_fail (error, CS_ERROR_USAGE, _ ("Slides are a PDF, so “%s” should end in .pdf."), name);
    return NULL;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (cs_path_has_extension (name, formats[i].extension))
      return formats[i].writer;
  if (cs_is_study_file (name))
    return write_study;
  if (cs_is_network_file (name))
    return write_network;

  g_auto (GStrv) extensions = cs_network_extensions ();
  g_autofree char *networks = g_strjoinv (", .", extensions);
  cs_fail (
      error, CS_ERROR_USAGE,
      _ ("The name “%s” does not say what to write. End it in .svg, .pdf or .png for a picture, .dot or .graphml for the graph, .csv or .json for the passes, .cliquescope for a study, or .%s for a network."),
      name, networks);
  return NULL;
}

gboolean
cs_export_check (const char *name, CsFigureKind figure, GError **error)
{
  return find_writer (name, figure, error) != NULL;
}

gboolean
cs_export_run (const CsExport *export, GFile *file, GPtrArray *notices, CsJob *job, GError **error)
{
  int n_passes = cs_run_n_passes (export->run);
  Order order = { export,
                  export->run,
                  CLAMP (n_passes - export->rewind, 0, n_passes),
                  file,
                  g_file_peek_path (file),
                  notices,
                  job };

  if (!order.path)
    return cs_fail (error, CS_ERROR_USAGE, _ ("Choose a folder on this computer."));

  Writer writer = find_writer (order.path, export->figure, error);
  cs_job_begin (job, _ ("Exporting"), 0);
  gboolean written = writer && writer (&order, error);
  g_clear_pointer (&order.counter, cs_counter_free);
  return written;
}
