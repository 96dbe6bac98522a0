#include "layout/layout.h"

#include "base/error.h"
#include "config.h"
#include "layout/protocol.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>
#include <signal.h>

#define PROGRAM "cliquescope-layout"
#define USUAL_GAP 46.0
#define USUAL_SECONDS 20.0
#define POLL_MILLISECONDS 20
#define MAX_LAYERED_NODES 32
#define MAX_COORDINATE 1e7

const char *const cs_engine_words[] = { "auto", "neato", "fdp", "sfdp", "dot", "circo", NULL };

typedef struct {
  gboolean finished;
  GBytes *output;
  GError *error;
} Exchange;

static char *
find_program (void)
{
  g_autofree char *self = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (self ? self : CS_LIBEXECDIR "/");
  g_autofree char *beside = g_build_filename (folder, PROGRAM, NULL);

  if (g_getenv ("CLIQUESCOPE_LAYOUT"))
    return g_strdup (g_getenv ("CLIQUESCOPE_LAYOUT"));
  if (g_file_test (beside, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&beside);
  return g_build_filename (CS_LIBEXECDIR, PROGRAM, NULL);
}

/* Layers show direction best, but grow too wide for many nodes, and would lend one to links.
 * Otherwise the program chooses for each component by its size. */
CsEngine
cs_engine_for (const CsGraph *graph, CsEngine engine)
{
  if (engine != CS_ENGINE_AUTOMATIC || graph->n_nodes > MAX_LAYERED_NODES)
    return engine;

  int n_arcs = cs_bits_count (graph->parents, graph->n_nodes * graph->n_words);
  return 4 * n_arcs > 3 * graph->n_edges ? CS_ENGINE_DOT : CS_ENGINE_AUTOMATIC;
}

static GBytes *
encode (const CsLayoutRequest *request)
{
  const CsGraph *graph = request->graph;
  g_autofree int *component = g_new (int, graph->n_nodes);
  g_autofree CsLayoutNode *nodes = g_new (CsLayoutNode, graph->n_nodes);
  g_autofree CsEdge *edges = cs_graph_edges (graph);

  cs_graph_components (graph, component);
  for (int v = 0; v < graph->n_nodes; v++)
    nodes[v] = (CsLayoutNode){ request->from ? request->from[v] : (CsPoint){ 0 },
                               request->sizes[v].width, request->sizes[v].height, component[v] };

  g_autoptr (GVariant) message = g_variant_ref_sink (g_variant_new (
      "(sdb@*@*)", cs_engine_words[cs_engine_for (graph, request->engine)],
      request->gap > 0 ? request->gap : USUAL_GAP, request->from != NULL,
      g_variant_new_fixed_array (G_VARIANT_TYPE ("((dd)ddx)"), nodes, graph->n_nodes,
                                 sizeof *nodes),
      g_variant_new_fixed_array (G_VARIANT_TYPE ("(iii)"), edges, graph->n_edges, sizeof *edges)));
  return g_variant_get_data_as_bytes (message);
}

static CsPoint *
decode (GBytes *output, int n_nodes)
{
  g_autoptr (GVariant) reply = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (CS_LAYOUT_REPLY_TYPE), output, FALSE));
  gsize n;
  const CsPoint *points = g_variant_get_fixed_array (reply, &n, sizeof *points);

  if (n != (gsize) n_nodes)
    return NULL;
  for (gsize v = 0; v < n; v++)
    if (!(fabs (points[v].x) < MAX_COORDINATE && fabs (points[v].y) < MAX_COORDINATE))
      return NULL;
  return g_memdup2 (points, n * sizeof *points);
}

static void
on_finished (GObject *child, GAsyncResult *result, gpointer data)
{
  Exchange *exchange = data;

  g_subprocess_communicate_finish (G_SUBPROCESS (child), result, &exchange->output, NULL,
                                   &exchange->error);
  exchange->finished = TRUE;
}

static gboolean
wake (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

/* Returns the child's output, or NULL if it failed or had to be killed. */
static GBytes *
converse (GSubprocess *child, GBytes *input, gint64 deadline, CsJob *job)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) timer = g_timeout_source_new (POLL_MILLISECONDS);
  Exchange exchange = { 0 };

  g_main_context_push_thread_default (context);
  g_source_set_callback (timer, wake, NULL, NULL);
  g_source_attach (timer, context);
  g_subprocess_communicate_async (child, input, NULL, on_finished, &exchange);
  while (!exchange.finished) {
    if (cs_job_stopped (job) || g_get_monotonic_time () > deadline)
      g_subprocess_force_exit (child);
    g_main_context_iteration (context, TRUE);
  }
  g_source_destroy (timer);
  while (g_main_context_iteration (context, FALSE))
    continue;
  g_main_context_pop_thread_default (context);

  if (exchange.error) {
    g_subprocess_force_exit (child);
    g_error_free (exchange.error);
  } else if (!g_subprocess_get_successful (child)) {
    g_clear_pointer (&exchange.output, g_bytes_unref);
  }
  return exchange.output;
}

static CsPoint *
ask_graphviz (const CsLayoutRequest *request, CsJob *job, GError **error)
{
  double seconds = request->seconds > 0 ? request->seconds : USUAL_SECONDS;
  gint64 deadline = g_get_monotonic_time () + (gint64) (seconds * G_TIME_SPAN_SECOND);
  g_autofree char *program = find_program ();
  g_autoptr (GBytes) input = encode (request);
  g_autoptr (GSubprocess) child =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                        error, program, NULL);

  if (!child)
    return NULL;

  /* Writing to a child that has died must fail, and not end this process. */
  signal (SIGPIPE, SIG_IGN);

  g_autoptr (GBytes) output = converse (child, input, deadline, job);
  CsPoint *points = output ? decode (output, request->graph->n_nodes) : NULL;
  if (points || !cs_job_check (job, error))
    return points;
  if (g_get_monotonic_time () > deadline)
    cs_fail (error, CS_ERROR_LIMIT, _ ("The layout took too long. Try another layout engine."));
  else
    cs_fail (error, CS_ERROR_INPUT, _ ("Graphviz could not lay out this graph."));
  return NULL;
}

static CsPoint *
plain_grid (const CsLayoutRequest *request)
{
  int n = request->graph->n_nodes;
  CsPoint *points = g_new (CsPoint, n + 1);
  CsSize cell = { 1, 1 };

  for (int v = 0; v < n; v++)
    cell = (CsSize){ MAX (cell.width, request->sizes[v].width + USUAL_GAP),
                     MAX (cell.height, request->sizes[v].height + USUAL_GAP) };

  int n_columns = (int) ceil (sqrt (n * cell.height / cell.width));
  for (int v = 0; v < n; v++) {
    int row = v / n_columns;

    points[v] = (CsPoint){ v % n_columns * cell.width, row * cell.height };
  }
  return points;
}

CsPoint *
cs_layout_compute (const CsLayoutRequest *request, CsJob *job, GError **problem)
{
  int n = request->graph->n_nodes;
  CsPoint *points = n > 1 ? ask_graphviz (request, job, problem) : NULL;

  if (points)
    return points;
  return request->from && n > 0 ? g_memdup2 (request->from, n * sizeof *points)
                                : plain_grid (request);
}
