/* Every export of a run, on variables with awkward names. */
#include "base/error.h"
#include "formats/formats.h"
#include "learn/methods.h"
#include "learn/run-json.h"
#include "study/command-line.h"
#include "study/export.h"
#include "study/study-file.h"
#include "support/files.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <locale.h>

#define N_NAMES 8

static const char *const names[N_NAMES] = {
  "=1+1", "<b>", "\\N", "a\"b", "100%s", "温度", "it's $HOME &amp;", "end\\"
};

static CsSource *source;
static CsRun *run;

/* The first three are a parity group, the fourth copies the first, and the rest are independent. */
static void
learn_table (void)
{
  g_autoptr (GString) text =
      g_string_new ("=1+1,<b>,\\N,\"a\"\"b\",100%s,温度,it's $HOME &amp;,end\\\n");
  g_autoptr (CsSettings) settings = cs_settings_new (cs_learners ()[0]);

  for (int row = 0; row < 1280; row++) {
    int a = row & 1;
    int b = row >> 1 & 1;

    g_string_append_printf (text, "%d,%d,%d,%d,%d,%d,%d,%d\n", a, b, a ^ b, a ^ (row < 128),
                            row >> 2 & 1, row >> 3 & 1, row >> 4 & 1, row >> 5 & 1);
  }

  g_autofree char *path = test_scratch_path ("it's a table.csv", text->str);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  source = cs_source_open (file, NULL, NULL, NULL);

  g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (cs_source_get_dataset (source)->domain);
  cs_knowledge_add_subdomain (knowledge, "<i>", (int[]){ 0, 1, 2, 6, 7 }, 5);
  cs_graph_add_link (knowledge->required, 6, 7);
  cs_settings_set_number (settings, "alpha", 0.025);
  run = cs_learn (settings, cs_source_get_dataset (source), knowledge, NULL, NULL);
}

static GFile *export(const char *name, CsFigureKind figure)
{
  g_autofree char *path = test_scratch_path (name, NULL);
  GFile *file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  cs_export_run (&(CsExport){ .run = run, .source = source, .figure = figure }, file, NULL, NULL,
                 &error);
  g_assert_no_error (error);
  return file;
}

static GString *
export_text (const char *name, CsFigureKind figure)
{
  g_autoptr (GFile) file = export(name, figure);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  return g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

/* The text of each node that `xpath` finds in a document, which must be well-formed. */
static GStrv
find_texts (const char *xml, const char *xpath)
{
  xmlDoc *document = xmlReadDoc (BAD_CAST xml, NULL, NULL, XML_PARSE_NONET);
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  g_assert_nonnull (document);
  xmlXPathContext *context = xmlXPathNewContext (document);
  xmlXPathObject *found = xmlXPathEval (BAD_CAST xpath, context);
  for (int i = 0; i < xmlXPathNodeSetGetLength (found->nodesetval); i++) {
    xmlChar *text = xmlNodeGetContent (found->nodesetval->nodeTab[i]);

    g_strv_builder_add (texts, (const char *) text);
    xmlFree (text);
  }
  xmlXPathFreeObject (found);
  xmlXPathFreeContext (context);
  xmlFreeDoc (document);
  return g_strv_builder_end (texts);
}

static void
assert_has_names (const char *xml, const char *xpath)
{
  g_auto (GStrv) texts = find_texts (xml, xpath);

  for (int v = 0; v < N_NAMES; v++)
    g_assert_true (g_strv_contains ((const char *const *) texts, names[v]));
}

static void
test_svg (void)
{
  g_autoptr (GString) graph = export_text ("graph.svg", CS_FIGURE_GRAPH);
  g_autoptr (GString) forest = export_text ("forest.SVG", CS_FIGURE_FOREST);
  g_autoptr (GString) trace = export_text ("trace.svg", CS_FIGURE_TRACE);
  g_auto (GStrv) cliques = find_texts (forest->str, "//*[local-name()='text']");
  g_auto (GStrv) account = find_texts (trace->str, "//*[local-name()='desc']");

  assert_has_names (graph->str, "//*[local-name()='text']");
  g_assert_true (g_strv_contains ((const char *const *) cliques, "=1+1, <b>, \\N"));
  g_assert_nonnull (strstr (account[0], "<b>"));
}

static void
test_png_and_pdf (void)
{
  g_autoptr (GFile) png = export("graph.png", CS_FIGURE_GRAPH);
  g_autoptr (GString) pdf = export_text ("graph.pdf", CS_FIGURE_GRAPH);
  cairo_surface_t *image = cairo_image_surface_create_from_png (g_file_peek_path (png));

  g_assert_cmpint (cairo_image_surface_get_width (image), >=, 600);
  cairo_surface_destroy (image);
  g_assert_true (g_str_has_prefix (pdf->str, "%PDF-"));
}

/* The standard output of another program, or NULL, with the test skipped, if it is not installed.
 */
static char *
ask_tool (const char *const *arguments)
{
  char *output = NULL;
  int status;

  if (!g_spawn_sync (NULL, (GStrv) arguments, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                     &status, NULL)) {
    g_test_skip_printf ("%s is not installed", arguments[0]);
    return NULL;
  }
  g_assert_true (g_spawn_check_wait_status (status, NULL));
  return output;
}

static void
test_slides (void)
{
  g_autoptr (GFile) file = export("slides.pdf", CS_FIGURE_SLIDES);
  g_autofree char *text =
      ask_tool ((const char *[]){ "pdftotext", g_file_peek_path (file), "-", NULL });

  if (!text)
    return;

  g_auto (GStrv) pages = g_strsplit (text, "\f", -1);
  g_assert_cmpint (g_strv_length (pages) - 1, ==, cs_run_n_passes (run) + 2);
  for (int position = 1; position <= cs_run_n_passes (run); position++) {
    g_autofree char *heading = g_strdup_printf ("Pass %d ", position);

    g_assert_nonnull (strstr (pages[position], heading));
    for (int v = 0; v < 5; v++)
      g_assert_nonnull (strstr (pages[position], names[v]));
  }
}

static void
test_dot (void)
{
  g_autoptr (GFile) file = export("graph.dot", CS_FIGURE_GRAPH);
  g_autofree char *svg =
      ask_tool ((const char *[]){ "dot", "-Tsvg", g_file_peek_path (file), NULL });

  if (!svg)
    return;

  g_auto (GStrv) edges = find_texts (svg, "//*[@class='edge']");
  assert_has_names (svg, "//*[local-name()='text']");
  g_assert_cmpint (g_strv_length (edges), ==, 5);
}

static void
test_graphml (void)
{
  g_autoptr (GString) text = export_text ("graph.graphml", CS_FIGURE_GRAPH);
  g_auto (GStrv) origins = find_texts (text->str, "//*[@key='origin']");
  g_auto (GStrv) strengths =
      find_texts (text->str, "//*[@source='n1'][@target='n2']/*[@key='strength']");
  const char *expected[] = { "joint", "joint", "single", "joint", "single", NULL };

  assert_has_names (text->str, "//*[@key='label']");
  g_assert_cmpstrv (origins, expected);
  g_assert_cmpstr (strengths[0], ==, "0.693147");
}

static void
test_passes (void)
{
  g_autoptr (GString) csv = export_text ("passes.csv", CS_FIGURE_GRAPH);
  g_autoptr (GString) json = export_text ("passes.json", CS_FIGURE_GRAPH);
  g_auto (GStrv) rows = g_strsplit (csv->str, "\n", -1);
  g_autoptr (JsonNode) root = json_from_string (json->str, NULL);
  g_autoptr (CsRun) again = cs_run_from_json (root, cs_run_get_dataset (run), NULL);

  g_assert_cmpint (g_strv_length (rows), ==, cs_run_n_passes (run) + 2);
  /* The decrement is ln 2 less the entropy of a coin that falls heads one time in ten. */
  g_assert_true (g_str_has_prefix (rows[1], "1,add,1,true,adopted,\"'=1+1 -- a\"\"b\",,,0.368064"));
  g_assert_null (strstr (csv->str, ",="));
  g_assert_null (strstr (csv->str, ",\"="));
  g_assert_cmpint (cs_run_n_passes (again), ==, cs_run_n_passes (run));
}

static void
test_network_and_study (void)
{
  g_autoptr (GFile) network_file = export("network.xdsl", CS_FIGURE_GRAPH);
  g_autoptr (GFile) study_file = export("work.cliquescope", CS_FIGURE_GRAPH);
  g_autoptr (CsNetwork) network = cs_network_read (network_file, NULL, NULL);
  g_autoptr (CsStudy) study = cs_study_load (study_file, NULL, NULL);

  for (int v = 0; v < N_NAMES; v++)
    g_assert_cmpint (cs_domain_find (network->domain, names[v]), >=, 0);
  g_assert_cmpint (study->runs->len, ==, 1);
  g_assert_cmpstr (cs_settings_get (study->settings, "alpha"), ==, "0.025");
  g_assert_true (cs_graph_adjacent (study->knowledge->required, 6, 7));
}

/* A real shell runs the line. */
static void
test_command_line (void)
{
  g_autofree char *line = cs_command_line (run, source);
  g_autofree char *folder = test_build_path ("src");
  g_autofree char *quoted = g_shell_quote (folder);
  g_autofree char *script = g_strdup_printf ("%s/%s --json", quoted, line);
  g_autofree char *output = ask_tool ((const char *[]){ "sh", "-c", script, NULL });
  g_autoptr (JsonNode) root = json_from_string (output, NULL);
  g_autoptr (CsGraph) again = cs_graph_from_json (root, cs_run_get_dataset (run)->domain, NULL);
  g_autoptr (CsGraph) graph = cs_run_graph (run);

  g_assert_true (cs_graph_equal (again, graph));
  g_assert_cmpint (cs_json_length (cs_json_member (root, "passes")), ==, cs_run_n_passes (run));
  g_assert_cmpstr (cs_json_as_string (cs_json_member (cs_json_member (root, "settings"), "alpha")),
                   ==, "0.025");
}

static gboolean
use_decimal_comma (void)
{
  g_autofree char *definition = test_scratch_path (
      "comma.txt",
      "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  g_autofree char *locale = test_scratch_path ("comma", NULL);
  g_autofree char *folder = g_path_get_dirname (locale);
  const char *arguments[] = { "localedef", "--force", "--quiet", "-i", definition, locale, NULL };

  g_spawn_sync (NULL, (GStrv) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                NULL);
  g_setenv ("LOCPATH", folder, TRUE);
  gboolean found = setlocale (LC_NUMERIC, "comma") != NULL;
  g_unsetenv ("LOCPATH");
  return found;
}

static void
test_decimal_comma (void)
{
  static const char *const files[] = { "same.dot", "same.graphml", "same.csv", "same.json" };
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    g_ptr_array_add (texts, g_string_free (export_text (files[i], CS_FIGURE_GRAPH), FALSE));
  if (!use_decimal_comma ()) {
    g_test_skip ("No locale could be compiled");
    return;
  }
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (GString) text = export_text (files[i], CS_FIGURE_GRAPH);

    g_assert_cmpstr (text->str, ==, texts->pdata[i]);
  }
  setlocale (LC_NUMERIC, "C");
}

static void
test_refusals (void)
{
  g_autofree char *path = test_scratch_path ("kept.pdf", "old");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CsJob) job = cs_job_new (1);
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;

  g_assert_false (cs_export_check ("graph.docx", CS_FIGURE_GRAPH, NULL));
  g_assert_false (cs_export_check ("slides.png", CS_FIGURE_SLIDES, NULL));
  g_assert_false (
      cs_export_run (&(CsExport){ .run = run, .figure = CS_FIGURE_TREES }, file, NULL, NULL, NULL));
  cs_job_stop (job);
  cs_export_run (&(CsExport){ .run = run, .figure = CS_FIGURE_SLIDES }, file, NULL, job, &error);
  g_assert_error (error, CS_ERROR, CS_ERROR_STOPPED);
  g_file_get_contents (path, &contents, NULL, NULL);
  g_assert_cmpstr (contents, ==, "old");
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/svg", test_svg);
  g_test_add_func ("/export/png-and-pdf", test_png_and_pdf);
  g_test_add_func ("/export/slides", test_slides);
  g_test_add_func ("/export/dot", test_dot);
  g_test_add_func ("/export/graphml", test_graphml);
  g_test_add_func ("/export/passes", test_passes);
  g_test_add_func ("/export/network-and-study", test_network_and_study);
  g_test_add_func ("/export/command-line", test_command_line);
  g_test_add_func ("/export/decimal-comma", test_decimal_comma);
  g_test_add_func ("/export/refusals", test_refusals);

  learn_table ();
  int status = g_test_run ();
  cs_run_unref (run);
  cs_source_unref (source);
  return status;
}
