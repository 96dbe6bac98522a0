#include "study/lesson/stage.h"

#include "base/error.h"
#include "base/names.h"
#include "learn/methods.h"
#include "learn/steer.h"
#include "model/generate.h"
#include "study/examples.h"
#include "study/lab-study.h"

#include <glib/gi18n.h>
#include <math.h>

#define RING_SPACING 50.0
#define MIN_RADIUS 110.0

/* Each setting is struck off as it is used, so that a misspelt one is noticed. */
typedef struct {
  CsSetup *setup;
  CsSetup *unused;
  CsJob *job;
} Builder;

static const char *
take (const Builder *builder, const char *name)
{
  g_hash_table_remove (builder->unused, name);
  return g_hash_table_lookup (builder->setup, name);
}

/* "inf" reads as 0, which means infinite data. Anything else but a count is not struck off. */
static int
take_int (const Builder *builder, const char *name, int otherwise)
{
  const char *text = g_hash_table_lookup (builder->setup, name);
  guint64 number = 0;

  if (!text || !(g_str_equal (text, "inf") ||
                 g_ascii_string_to_unsigned (text, 10, 0, CS_LAB_MAX_ROWS, &number, NULL)))
    return otherwise;
  take (builder, name);
  return (int) number;
}

gboolean
cs_stage_find_variables (const CsDomain *domain, const char *list, CsNodes *nodes, GError **error)
{
  g_auto (GStrv) names = cs_names_split (list, ',', 0);

  *nodes = (CsNodes){ 0, g_new (int, g_strv_length (names) + 1) };
  for (GStrv name = names; *name; name++) {
    guint64 place = 0;
    int var = **name == '#' && g_ascii_string_to_unsigned (*name + 1, 10, 1, domain->n_variables,
                                                           &place, NULL)
                  ? (int) place - 1
                  : cs_domain_lookup (domain, *name, error);

    if (var < 0)
      return FALSE;
    if (cs_nodes_contain (*nodes, var))
      return cs_fail (error, CS_ERROR_INPUT, _ ("“%s” is named twice"), *name);
    nodes->nodes[nodes->n++] = var;
  }
  return TRUE;
}

static CsLab *
build_lab (const Builder *builder, GError **error)
{
  static const char *const names[] = { "size",       "q",          "inner-q",    "marginal-1",
                                       "marginal-2", "marginal-3", "marginal-4", "marginal-5",
                                       "marginal-6", "seed" };
  const CsLabPreset *preset = cs_lab_preset_find (take (builder, "lab"), error);
  g_autoptr (CsLab) lab = preset ? cs_lab_new (preset) : NULL;

  if (!lab || !cs_lab_set (lab, "rows", take_int (builder, "rows", 0), error))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    const char *value = take (builder, names[i]);

    if (value && !cs_lab_parse (lab, names[i], value, error))
      return NULL;
  }
  return g_steal_pointer (&lab);
}

static CsNetwork *
generate_control (const Builder *builder, GError **error)
{
  CsGenerateOptions options = CS_GENERATE_OPTIONS_INIT;
  const char *group = take (builder, "plant");
  CsPlant plant;

  if (group && !cs_plant_parse (group, &plant, error))
    return NULL;
  options.n_variables = take_int (builder, "variables", options.n_variables);
  options.n_links = take_int (builder, "links", options.n_links);
  options.plants = &plant;
  options.n_plants = group != NULL;
  return cs_network_generate (&options, NULL, builder->job, error);
}

static CsStudy *
build_data (const Builder *builder, GError **error)
{
  const char *name = take (builder, "example");
  const CsExample *example = name ? cs_example_find (name, error) : NULL;
  gboolean own_rows = name && !g_hash_table_contains (builder->setup, "rows");
  g_autoptr (CsNetwork) control = name ? NULL : generate_control (builder, error);
  g_autoptr (CsSource) source = NULL;

  if (name ? !example || !cs_example_load (example, own_rows ? &source : NULL, &control, error)
           : !control)
    return NULL;
  if (!own_rows) {
    g_autoptr (CsDataset) cases =
        cs_control_cases (control, take_int (builder, "rows", 0),
                          take_int (builder, "seed", CS_DEFAULT_SEED), builder->job, error);

    if (!cases)
      return NULL;
    source = cs_source_new_from_dataset (cases, name ? _ (example->title) : _ ("A random network"));
  }

  CsStudy *study = cs_study_new (source);
  cs_study_set_control (study, control);
  study->example = TRUE;
  return study;
}

static gboolean
choose_method (const Builder *builder, CsStudy *study, GError **error)
{
  const char *method = take (builder, "method");
  const CsLearner *learner = method ? cs_learner_find (method, error) : cs_learners ()[0];

  if (!learner)
    return FALSE;
  cs_settings_free (study->settings);
  study->settings = cs_settings_new (learner);
  for (const CsOption *const *option = learner->options; *option; option++)
    if (!cs_settings_set (study->settings, (*option)->name, take (builder, (*option)->name), error))
      return FALSE;
  return TRUE;
}

static CsNodes
count_to (int n)
{
  CsNodes nodes = { n, g_new (int, n) };

  for (int v = 0; v < n; v++)
    nodes.nodes[v] = v;
  return nodes;
}

/* Into runs of consecutive variables, as equal as can be. */
static void
split_domain (CsKnowledge *knowledge, int n_subdomains)
{
  int n_variables = knowledge->domain->n_variables;
  g_auto (CsNodes) all = count_to (n_variables);

  n_subdomains = MIN (n_subdomains, n_variables);
  for (int i = 0; i < n_subdomains && n_subdomains > 1; i++) {
    int first = i * n_variables / n_subdomains;

    cs_knowledge_add_subdomain (knowledge, NULL, all.nodes + first,
                                (i + 1) * n_variables / n_subdomains - first);
  }
}

/* The graph in which each group of "a,b;b,c,d" is complete. */
static CsGraph *
read_graph (const CsDomain *domain, const char *text, GError **error)
{
  g_autoptr (CsGraph) graph = cs_graph_new (domain->n_variables);
  g_auto (GStrv) groups = g_strsplit (text, ";", -1);

  for (GStrv group = groups; *group; group++) {
    g_auto (CsNodes) nodes = { 0 };

    if (!cs_stage_find_variables (domain, *group, &nodes, error))
      return NULL;
    cs_graph_complete (graph, nodes.nodes, nodes.n);
  }
  return g_steal_pointer (&graph);
}

static CsRun *
build_run (const Builder *builder, CsStudy *study, CsCounter *counter, GError **error)
{
  CsDataset *dataset = cs_study_dataset (study);
  const char *start = take (builder, "start");
  g_autoptr (CsGraph) graph = read_graph (dataset->domain, start ? start : "", error);

  if (!graph || !choose_method (builder, study, error))
    return NULL;
  split_domain (study->knowledge, take_int (builder, "subdomains", 1));

  g_autoptr (CsRun) bare = cs_steer_begin (study->settings, study->knowledge, counter, graph);
  if (g_strcmp0 (take (builder, "run"), "no") == 0)
    return g_steal_pointer (&bare);

  g_autoptr (CsRun) run = start ? cs_steer_go_on (bare, 0, study->settings, study->knowledge, error)
                                : cs_run_new (study->settings, dataset, study->knowledge, error);
  if (!run)
    return NULL;
  cs_run_execute (run, builder->job);
  if (!cs_job_check (builder->job, error))
    return NULL;

  int until = take_int (builder, "until", G_MAXINT);
  return until < cs_run_n_passes (run) ? cs_steer_cut (run, until) : g_steal_pointer (&run);
}

static void
place_ring (CsStudy *study, CsNodes members, CsPoint centre, double radius)
{
  for (int i = 0; i < members.n; i++) {
    double angle = 2 * G_PI * i / members.n;

    cs_places_set (study->places, study->knowledge->domain->variables[members.nodes[i]].name,
                   (CsPoint){ centre.x + radius * sin (angle), centre.y - radius * cos (angle) });
  }
}

/* One ring for each subdomain, in rows. Without any, one ring of all the variables. */
static void
place_in_rings (CsStudy *study)
{
  const GPtrArray *subdomains = study->knowledge->subdomains;
  int n_variables = study->knowledge->domain->n_variables;
  int n_columns = (int) ceil (sqrt (subdomains->len));
  double radius = fmax (subdomains->len ? RING_SPACING : MIN_RADIUS,
                        RING_SPACING * n_variables / MAX (subdomains->len, 1) / (2 * G_PI));
  double pitch = 2 * radius + 1.5 * RING_SPACING;
  g_auto (CsNodes) all = count_to (n_variables);

  for (int i = 0; i < (int) subdomains->len; i++) {
    div_t cell = div (i, n_columns);

    place_ring (study, ((CsSubdomain *) subdomains->pdata[i])->members,
                (CsPoint){ cell.rem * pitch, cell.quot * pitch }, radius);
  }
  if (subdomains->len == 0)
    place_ring (study, all, (CsPoint){ 0 }, radius);
  study->arranged = TRUE;
}

/* Refused moves at the end of a run would only distract, as would the undoing of directions. */
static int
last_change (const CsRun *run)
{
  int position = cs_run_n_passes (run);

  for (; position > 0; position--) {
    const CsPass *pass = cs_run_get_pass (run, position - 1);

    if (cs_pass_accepted (pass) && pass->kind != CS_PASS_ORIENT)
      break;
  }
  return position;
}

static gboolean
build_search (const Builder *builder, CsStage *stage, GError **error)
{
  CsDataset *dataset = cs_study_dataset (stage->study);
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  const char *tried = take (builder, "try");
  const char *selected = tried ? tried : take (builder, "select");

  stage->run = build_run (builder, stage->study, counter, error);
  if (!stage->run)
    return FALSE;
  g_ptr_array_add (stage->study->runs, cs_run_ref (stage->run));

  if (g_strcmp0 (take (builder, "rings"), "yes") == 0)
    place_in_rings (stage->study);

  int position = take_int (builder, "pass", last_change (stage->run));
  stage->position = MIN (position, cs_run_n_passes (stage->run));
  if (selected && !cs_stage_find_variables (dataset->domain, selected, &stage->selection, error))
    return FALSE;
  if (tried)
    stage->trial = cs_steer_try_group (stage->run, stage->position, counter, stage->selection.nodes,
                                       stage->selection.n, error);
  return !tried || stage->trial;
}

static gboolean
build (const Builder *builder, CsStage *stage, GError **error)
{
  if (!take (builder, "lab")) {
    stage->study = build_data (builder, error);
    return stage->study && build_search (builder, stage, error);
  }

  g_autoptr (CsLab) lab = build_lab (builder, error);
  if (!lab || cs_setup_is_for_lab (builder->setup)) {
    stage->lab = g_steal_pointer (&lab);
    return stage->lab != NULL;
  }
  stage->study = cs_lab_study_new (lab, take_int (builder, "variables", 0), builder->job, error);
  return stage->study && build_search (builder, stage, error);
}

static gboolean
check_all_used (const Builder *builder, GError **error)
{
  static const char *const for_the_window[] = { "page", "view", "show", "play", "do", "redo" };
  GHashTableIter iter;
  gpointer name;
  gpointer value;

  for (gsize i = 0; i < G_N_ELEMENTS (for_the_window); i++)
    take (builder, for_the_window[i]);
  g_hash_table_iter_init (&iter, builder->unused);
  return !g_hash_table_iter_next (&iter, &name, &value) ||
         cs_fail (error, CS_ERROR_INPUT, _ ("The setting %1$s=\"%2$s\" means nothing here"),
                  (char *) name, (char *) value);
}

CsStage *
cs_stage_new (CsSetup *setup, CsJob *job, GError **error)
{
  g_autoptr (GHashTable) unused = cs_setup_copy (setup);
  g_autoptr (CsStage) stage = g_new0 (CsStage, 1);
  const Builder builder = { setup, unused, job };

  if (!build (&builder, stage, error) || !check_all_used (&builder, error))
    return NULL;
  return g_steal_pointer (&stage);
}

void
cs_stage_free (CsStage *stage)
{
  if (!stage)
    return;
  cs_lab_free (stage->lab);
  g_clear_pointer (&stage->study, cs_study_free);
  g_clear_pointer (&stage->run, cs_run_unref);
  cs_nodes_clear (&stage->selection);
  g_clear_pointer (&stage->trial, cs_pass_free);
  g_free (stage);
}
