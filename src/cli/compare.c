#include "base/json.h"
#include "cli/cli.h"
#include "cli/network-files.h"
#include "model/names-json.h"
#include "study/assessment-text.h"

#include <glib/gi18n.h>

static void
add_edges (JsonBuilder *builder, const char *key, const CsDomain *domain, const GArray *edges)
{
  cs_json_edges (builder, key, domain, (const CsEdge *) edges->data, (int) edges->len);
}

static void
add_complexity (JsonBuilder *builder, const char *key, CsComplexity complexity)
{
  cs_json_begin_object (builder, key);
  cs_json_int (builder, "edges", complexity.n_edges);
  cs_json_int (builder, "largest_clique", complexity.largest_clique);
  cs_json_real (builder, "parameters", complexity.parameters);
  json_builder_end_object (builder);
}

static void
add_json (JsonBuilder *builder, const CsAssessment *assessment)
{
  const CsComparison *comparison = assessment->comparison;

  cs_json_bool (builder, "directed", comparison->directed);
  add_edges (builder, "missing", assessment->domain, comparison->missing);
  add_edges (builder, "extra", assessment->domain, comparison->extra);
  add_edges (builder, "misdirected", assessment->domain, comparison->misdirected);
  cs_json_begin_array (builder, "labels");
  for (guint i = 0; i < assessment->labels->len; i++) {
    const CsLinkLabel *label = &g_array_index (assessment->labels, CsLinkLabel, i);

    cs_json_begin_object (builder, NULL);
    cs_json_nodes (builder, "link", assessment->domain,
                   (CsNodes){ 2, (int[]){ label->edge.a, label->edge.b } });
    cs_json_string (builder, "kind", cs_link_kind_words[label->kind]);
    cs_json_string (builder, "reason", label->reason);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);

  cs_json_real (builder, "cross_entropy", assessment->cross_entropy.value);
  cs_json_bool (builder, "estimated", assessment->cross_entropy.estimated);
  cs_json_real (builder, "standard_error", assessment->cross_entropy.error);
  cs_json_real (builder, "precision", comparison->precision);
  cs_json_real (builder, "recall", comparison->recall);
  cs_json_int (builder, "shd", comparison->distance);
  if (assessment->i_map_known)
    cs_json_bool (builder, "i_map", comparison->i_map);
  else
    cs_json_string (builder, "i_map", NULL);
  if (assessment->n_groups >= 0) {
    cs_json_int (builder, "hidden_groups", assessment->n_groups);
    cs_json_int (builder, "hidden_groups_found", assessment->n_groups_found);
  }
  add_complexity (builder, "learned", assessment->learned);
  add_complexity (builder, "control", assessment->control);
}

static void
print_summary (const CsCli *cli, const CsAssessment *assessment)
{
  g_autofree char *verdict = cs_assessment_verdict (assessment);
  g_autoptr (GArray) figures = cs_assessment_figures (assessment);
  g_autoptr (GArray) differences = cs_assessment_differences (assessment);

  cs_cli_print (cli, "%s\n\n", verdict);
  for (guint i = 0; i < figures->len; i++) {
    const CsStatistic *figure = &g_array_index (figures, CsStatistic, i);

    cs_cli_print (cli, "%s: %s\n", figure->label, figure->value);
  }
  for (guint i = 0; i < differences->len; i++) {
    const CsDifference *difference = &g_array_index (differences, CsDifference, i);

    cs_cli_print (cli, "%s%s: %s%s%s\n", i ? "" : "\n", difference->kind, difference->name,
                  difference->reason ? ". " : "", difference->reason ? difference->reason : "");
  }
}

static gboolean
run_compare (CsCli *cli, GError **error)
{
  gboolean moral = FALSE;
  const GOptionEntry entries[] = {
    { "moral", 0, 0, G_OPTION_ARG_NONE, &moral,
      N_ ("Compare moral graphs even if both networks are directed"), NULL },
    { NULL },
  };

  if (!cs_cli_parse (cli, entries, 2, 2, error))
    return FALSE;

  g_autoptr (CsNetwork) learned = cs_cli_read_network (cli->argv[1], error);
  g_autoptr (CsNetwork) control = learned ? cs_cli_read_network (cli->argv[2], error) : NULL;
  if (!control)
    return FALSE;

  g_autoptr (CsReference) reference = cs_reference_new (control);
  g_autoptr (CsAssessment) assessment =
      cs_assess_network (reference, learned, moral, cli->job, error);
  if (!assessment)
    return FALSE;

  cs_cli_notices (assessment->notices);
  cs_json_strings (cli->builder, "notices", (const char *const *) assessment->notices->pdata);
  add_json (cli->builder, assessment);
  print_summary (cli, assessment);
  return TRUE;
}

const CsCommand cs_command_compare = {
  .name = "compare",
  .arguments = N_ ("LEARNED CONTROL"),
  .summary = N_ ("Show where and why a learned network differs from a control"),
  .run = run_compare,
};
