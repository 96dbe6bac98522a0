/* The window's commands that export and copy the selected run. */
#include "app/canvas/canvas.h"
#include "app/canvas/graph-view.h"
#include "app/canvas/picture-actions.h"
#include "app/canvas/trace-view.h"
#include "app/dialogs.h"
#include "study/command-line.h"
#include "study/export.h"

#include <glib/gi18n.h>

#define MAX_KINDS 6

typedef struct {
  const char *word;
  const char *title;
  const char *name; /* of the file to suggest */
  CsFigureKind figure;
  const CsFileKind *kinds; /* with untranslated labels */
} Target;

typedef struct {
  CsExport export;
  GArray *traced;
  GFile *file;
  GPtrArray *notices;
} Order;

static const CsFileKind picture_kinds[] = {
  { N_ ("PDF document"), "pdf" },
  { N_ ("SVG drawing"), "svg" },
  { N_ ("PNG image"), "png" },
  { NULL },
};
static const CsFileKind slide_kinds[] = { { N_ ("PDF document"), "pdf" }, { NULL } };
static const CsFileKind structure_kinds[] = {
  { N_ ("Graphviz DOT"), "dot gv" },
  { N_ ("GraphML"), "graphml" },
  { NULL },
};
static const CsFileKind network_kinds[] = {
  { N_ ("BIF"), "bif" },       { N_ ("XMLBIF"), "xml xmlbif bifxml" },
  { N_ ("Hugin NET"), "net" }, { N_ ("GeNIe XDSL"), "xdsl" },
  { N_ ("UAI"), "uai" },       { NULL },
};
static const CsFileKind pass_kinds[] = { { N_ ("CSV table"), "csv" },
                                         { N_ ("JSON"), "json" },
                                         { NULL } };

static const Target targets[] = {
  { "graph", N_ ("Export the Graph"), N_ ("graph"), CS_FIGURE_GRAPH, picture_kinds },
  { "forest", N_ ("Export the Junction Forest"), N_ ("junction-forest"), CS_FIGURE_FOREST,
    picture_kinds },
  { "trace", N_ ("Export the Entropy Trace"), N_ ("trace"), CS_FIGURE_TRACE, picture_kinds },
  { "slides", N_ ("Export Slides"), N_ ("slides"), CS_FIGURE_SLIDES, slide_kinds },
  { "structure", N_ ("Export the Graph"), N_ ("graph"), CS_FIGURE_GRAPH, structure_kinds },
  { "network", N_ ("Export the Network"), N_ ("network"), CS_FIGURE_GRAPH, network_kinds },
  { "passes", N_ ("Export the Passes"), N_ ("passes"), CS_FIGURE_GRAPH, pass_kinds },
};

static const Target *
find_target (const char *word)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    if (g_str_equal (word, targets[i].word))
      return &targets[i];
  return NULL;
}

static gpointer
write_file (gpointer input, CsJob *job, GError **error)
{
  Order *order = input;

  cs_export_run (&order->export, order->file, order->notices, job, error);
  return NULL;
}

static void
on_written (gpointer window, gpointer result, gpointer input, const GError *error)
{
  Order *order = input;

  g_ptr_array_add (order->notices, NULL);
  g_autofree char *notices = g_strjoinv ("\n\n", (GStrv) order->notices->pdata);
  if (!error && *notices)
    cs_alert (window, _ ("Exported With Changes"), notices);
  else
    cs_widget_report_export (cs_window_get_view (window, "search"), order->file, error);
}

static void
order_free (gpointer data)
{
  Order *order = data;

  cs_source_unref (order->export.source);
  g_clear_pointer (&order->export.control, cs_network_unref);
  g_hash_table_unref (order->export.places);
  g_array_unref (order->traced);
  g_object_unref (order->file);
  g_ptr_array_unref (order->notices);
  g_free (order);
}

static CsGraphView *
graph_view_of (CsWindow *window, const char *view)
{
  return CS_GRAPH_VIEW (adw_bin_get_child (ADW_BIN (cs_window_get_view (window, view))));
}

/* The nodes go where the user last saw them. */
static CsPlaces *
copy_places (CsWindow *window, CsFigureKind figure)
{
  const CsScene *scene = cs_graph_view_get_scene (
      graph_view_of (window, figure == CS_FIGURE_FOREST ? "forest" : "graph"));
  CsPlaces *places = cs_places_new ();

  if (scene && scene->placed)
    cs_scene_store_places (scene, places);
  return places;
}

static void
start_export (gpointer window, GFile *file, gpointer target)
{
  static const CsWork work = { write_file, on_written, order_free };
  CsSession *session = cs_window_get_session (window);
  const CsStudy *study = cs_session_get_study (session);
  CsFigureKind figure = ((const Target *) target)->figure;
  CsRun *run = cs_session_get_run (session);

  if (!run)
    return;
  if (!cs_run_get_result (run) || cs_task_is_busy (cs_window_get_task (window))) {
    cs_session_toast (session, _ ("Let the work under way end, or stop it, and then export"));
    return;
  }

  Order *order = g_new (Order, 1);
  order->traced = cs_session_traced_runs (session);
  order->file = g_object_ref (file);
  order->notices = g_ptr_array_new_with_free_func (g_free);

  const CsTraceRun *traced = (const CsTraceRun *) order->traced->data;
  order->export = (CsExport){
    .run = run,
    .source = cs_source_ref (study->source),
    .control = study->control ? cs_network_ref (study->control) : NULL,
    .figure = figure,
    .rewind = cs_session_get_playback (session) == CS_PLAYBACK_PAUSED
                  ? cs_run_n_passes (run) - cs_session_get_position (session)
                  : 0,
    .places = copy_places (window, figure),
    .engine = study->engine,
    .overlays = traced + 1,
    .n_overlays = (int) order->traced->len - 1,
    .name = traced->name,
  };
  cs_task_start (cs_window_get_task (window), &work, order);
}

static void export(GSimpleAction *action, GVariant *word, gpointer window)
{
  const Target *target = find_target (g_variant_get_string (word, NULL));
  CsFileKind kinds[MAX_KINDS] = { { NULL } };

  if (!target)
    return;
  for (int i = 0; target->kinds[i].label; i++)
    kinds[i] = (CsFileKind){ _ (target->kinds[i].label), target->kinds[i].extensions };
  cs_choose_file (window, _ (target->title), kinds, _ (target->name), start_export,
                  (gpointer) target, NULL);
}

static void
export_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *word;
  const char *path;

  g_variant_get (parameter, "(&s&s)", &word, &path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  if (find_target (word))
    start_export (window, file, (gpointer) find_target (word));
}

static void
copy_picture (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GVariant) view = g_action_group_get_action_state (window, "view");
  gboolean forest = g_str_equal (g_variant_get_string (view, NULL), "forest");

  gtk_widget_activate_action (GTK_WIDGET (graph_view_of (window, forest ? "forest" : "graph")),
                              "picture.copy", NULL);
}

static void
copy_command (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  const CsSource *source = cs_session_get_study (session)->source;
  g_autofree char *line = cs_command_line (cs_session_get_run (session), source);
  g_autofree char *text = g_utf8_make_valid (line, -1);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), text);
  if (cs_source_get_file (source))
    cs_session_toast (session, _ ("Copied the command"));
  else
    cs_session_toast (session, _ ("Copied the command. Export the data as “%s” to run it."),
                      CS_STAND_IN_TABLE);
}

static const GActionEntry actions[] = {
  { "export", export, "s" },
  { "export-file", export_file, "(ss)" },
  { "copy-picture", copy_picture },
  { "copy-command", copy_command },
};

static void
enable_actions (gpointer window, CsChange changes)
{
  const CsRun *run = cs_session_get_run (cs_window_get_session (window));

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    cs_window_enable_action (window, actions[i].name, run && cs_run_get_result (run));
}

void
cs_exports_install (CsWindow *window)
{
  static const CsWindowCommand pictures[] = {
    { "win.export::graph", N_ ("Picture of the _Graph…"), "<Control>e", CS_MENU_EXPORT },
    { "win.export::forest", N_ ("Picture of the _Junction Forest…"), NULL, CS_MENU_EXPORT },
    { "win.export::trace", N_ ("Picture of the _Entropy Trace…"), NULL, CS_MENU_EXPORT },
    { "win.export::slides", N_ ("_Slides, One for Each Pass…"), NULL, CS_MENU_EXPORT },
  };
  static const CsWindowCommand files[] = {
    { "win.export::structure", N_ ("Graph as DOT or Graph_ML…"), NULL, CS_MENU_EXPORT },
    { "win.export::network", N_ ("_Network With Probabilities…"), NULL, CS_MENU_EXPORT },
    { "win.export::passes", N_ ("_Passes as CSV or JSON…"), NULL, CS_MENU_EXPORT },
  };
  static const CsWindowCommand copies[] = {
    { "win.copy-picture", N_ ("_Copy Picture"), "<Control><Shift>c", CS_MENU_EXPORT },
    { "win.copy-command", N_ ("Copy Command _Line"), NULL, CS_MENU_EXPORT },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Files"), pictures, G_N_ELEMENTS (pictures));
  cs_window_add_commands (window, N_ ("Files"), files, G_N_ELEMENTS (files));
  cs_window_add_commands (window, N_ ("Files"), copies, G_N_ELEMENTS (copies));
  cs_session_watch (cs_window_get_session (window), CS_CHANGE_PASSES, enable_actions, window);
}
