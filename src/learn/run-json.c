#include "learn/run-json.h"

#include "model/network-json.h"

#include <math.h>

static void
write_edges (const CsEdge *edges, int n_edges, const CsDomain *domain, JsonBuilder *builder,
             const char *key, const char *directed_key)
{
  gboolean any_directed = FALSE;

  cs_json_begin_array (builder, key);
  for (int i = 0; i < n_edges; i++) {
    cs_edge_to_json (edges[i], domain, builder);
    any_directed |= edges[i].directed;
  }
  json_builder_end_array (builder);
  if (!any_directed)
    return;
  cs_json_begin_array (builder, directed_key);
  for (int i = 0; i < n_edges; i++)
    cs_json_bool (builder, NULL, edges[i].directed);
  json_builder_end_array (builder);
}

/* A key that only some learners have is left out where it does not apply. */
static void
write_optional (JsonBuilder *builder, const char *key, double value)
{
  if (!isnan (value))
    cs_json_real (builder, key, value);
}

static void
write_move (const CsMove *move, const CsDomain *domain, JsonBuilder *builder)
{
  write_edges (move->added, move->n_added, domain, builder, "added", "added_directed");
  write_edges (move->removed, move->n_removed, domain, builder, "removed", "removed_directed");
  if (move->n_fill > 0)
    cs_json_int (builder, "fill_in", move->n_fill);
  cs_json_real (builder, "decrement", move->decrement);
  write_optional (builder, "gain", move->gain);
  cs_json_real (builder, "statistic", move->statistic);
  if (move->df == floor (move->df) && fabs (move->df) < 0x1p53)
    cs_json_int (builder, "df", (gint64) move->df);
  else
    cs_json_real (builder, "df", move->df);
  cs_json_real (builder, "log_p", move->log_p);
  cs_json_real (builder, "log_hurdle", move->log_hurdle);
  cs_json_string (builder, "verdict", cs_verdict_words[move->verdict]);
}

static void
write_pass (const CsPass *pass, const CsDomain *domain, CsRunDetail detail, JsonBuilder *builder)
{
  cs_json_begin_object (builder, NULL);
  cs_json_string (builder, "kind", cs_pass_kind_words[pass->kind]);
  cs_json_int (builder, "level", pass->level);
  write_move (&pass->move, domain, builder);
  cs_json_bool (builder, "accepted", cs_pass_accepted (pass));
  cs_json_real (builder, "entropy", pass->entropy);
  write_optional (builder, "fit", pass->fit);
  write_optional (builder, "penalty", pass->penalty);
  cs_json_nodes (builder, "region", domain, pass->region);
  if (pass->path.n > 0)
    cs_json_nodes (builder, "path", domain, pass->path);
  if (pass->note)
    cs_json_string (builder, "note", pass->note);
  if (detail == CS_RUN_JSON_WHOLE) {
    cs_json_int (builder, "scored", (gint64) pass->n_scored);
    cs_json_begin_array (builder, "rivals");
    for (int i = 0; i < pass->n_rivals; i++) {
      cs_json_begin_object (builder, NULL);
      write_move (&pass->rivals[i], domain, builder);
      json_builder_end_object (builder);
    }
    json_builder_end_array (builder);
  }
  json_builder_end_object (builder);
}

static void
write_start (const CsRun *run, JsonBuilder *builder)
{
  const CsStart *start = cs_run_get_start (run);

  cs_json_begin_object (builder, "start");
  cs_graph_add_to_json (start->graph, start->domain, builder);
  cs_json_real (builder, "entropy", start->entropy);
  write_optional (builder, "fit", start->fit);
  write_optional (builder, "penalty", start->penalty);
  json_builder_end_object (builder);

  cs_json_begin_array (builder, "hidden");
  for (int v = cs_run_get_dataset (run)->domain->n_variables; v < start->domain->n_variables; v++) {
    cs_json_begin_object (builder, NULL);
    cs_json_string (builder, "name", start->domain->variables[v].name);
    cs_json_strings (builder, "states", (const char *const *) start->domain->variables[v].states);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
}

static void
write_reals (const GArray *values, JsonBuilder *builder, const char *key)
{
  cs_json_begin_array (builder, key);
  for (guint i = 0; i < values->len; i++)
    cs_json_real (builder, NULL, g_array_index (values, double, i));
  json_builder_end_array (builder);
}

static void
write_link_probabilities (const double *matrix, const CsDomain *domain, JsonBuilder *builder)
{
  gsize n = domain->n_variables;

  cs_json_begin_array (builder, "link_probabilities");
  for (int a = 0; a < domain->n_variables; a++)
    for (int b = a + 1; b < domain->n_variables; b++) {
      if (matrix[a * n + b] == 0)
        continue;
      cs_json_begin_object (builder, NULL);
      cs_edge_to_json ((CsEdge){ a, b, FALSE }, domain,
                       json_builder_set_member_name (builder, "link"));
      cs_json_real (builder, "probability", matrix[a * n + b]);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
write_result (const CsResult *result, const CsDomain *domain, CsRunDetail detail,
              JsonBuilder *builder)
{
  cs_json_string (builder, "stopped", cs_stop_words[result->stop]);
  cs_json_begin_array (builder, "remarks");
  for (guint i = 0; i < result->notices->len; i++)
    cs_json_string (builder, NULL, result->notices->pdata[i]);
  json_builder_end_array (builder);
  cs_json_int (builder, "scored", (gint64) result->n_scored);
  if (result->weights->len > 0)
    write_reals (result->weights, builder, "weights");
  if (result->link_probabilities)
    write_link_probabilities (result->link_probabilities, domain, builder);
  if (detail == CS_RUN_JSON_BRIEF)
    return;

  cs_json_begin_array (builder, "networks");
  for (guint i = 0; i < result->networks->len; i++)
    cs_network_to_json (result->networks->pdata[i], builder, NULL);
  json_builder_end_array (builder);
  cs_json_begin_array (builder, "series");
  for (guint i = 0; i < result->series->len; i++) {
    const CsSeries *series = result->series->pdata[i];

    cs_json_begin_object (builder, NULL);
    cs_json_string (builder, "name", series->name);
    write_reals (series->values, builder, "values");
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
}

void
cs_run_add_to_json (const CsRun *run, CsRunDetail detail, double load_seconds, JsonBuilder *builder)
{
  const CsDomain *domain = cs_run_get_start (run)->domain;
  const CsResult *result = cs_run_get_result (run);
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  int n_passes = cs_run_n_passes (run);

  cs_settings_to_json (cs_run_get_settings (run), TRUE, builder, "settings");
  cs_json_int (builder, "version", cs_run_get_version (run));
  cs_knowledge_to_json (cs_run_get_knowledge (run), builder, "knowledge");
  cs_json_begin_array (builder, "variables");
  for (int v = 0; v < domain->n_variables; v++)
    cs_json_string (builder, NULL, domain->variables[v].name);
  json_builder_end_array (builder);
  cs_json_int (builder, "rows", (gint64) cs_run_get_dataset (run)->n_cases);
  cs_graph_add_to_json (graph, domain, builder);
  cs_json_real (builder, "entropy", cs_run_entropy_at (run, n_passes));
  write_result (result, domain, detail, builder);

  cs_json_begin_object (builder, "seconds");
  write_optional (builder, "load", load_seconds);
  cs_json_real (builder, "learn", result->seconds);
  json_builder_end_object (builder);

  write_start (run, builder);
  cs_json_begin_array (builder, "passes");
  for (int i = 0; i < n_passes; i++)
    write_pass (cs_run_get_pass (run, i), domain, detail, builder);
  json_builder_end_array (builder);
}
