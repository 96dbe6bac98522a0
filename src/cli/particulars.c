#include "cli/particulars.h"

#include "base/json.h"
#include "learn/directed/local-text.h"
#include "learn/graph-json.h"
#include "learn/survey/summary.h"

#include <glib/gi18n.h>

#define LEAST_PRINTED 0.05

static void
print_probabilities (const CsCli *cli, const CsRun *run)
{
  const CsVariable *variables = cs_run_get_start (run)->domain->variables;
  g_autoptr (GArray) links = cs_run_likely_links (run, LEAST_PRINTED);

  cs_cli_print (cli, _ ("Link probabilities, from %.2f:\n"), LEAST_PRINTED);
  for (guint i = 0; i < links->len; i++) {
    const CsLikelyLink *likely = &g_array_index (links, CsLikelyLink, i);

    cs_cli_print (cli, "  %.3f  %s – %s\n", likely->probability, variables[likely->link.a].name,
                  variables[likely->link.b].name);
  }
}

static void
report_tree (const CsCli *cli, const CsRun *run, guint k)
{
  const CsResult *result = cs_run_get_result (run);
  const CsNetwork *tree = result->networks->pdata[k];
  g_autoptr (CsGraph) graph = cs_network_moral_graph (tree);
  g_autofree CsEdge *links = cs_graph_edges (graph);
  g_autofree char *title = cs_describe_tree (run, k);

  cs_cli_print (cli, "%s\n", title);
  cs_json_begin_object (cli->builder, NULL);
  cs_json_real (cli->builder, "weight", g_array_index (result->weights, double, k));
  cs_json_begin_array (cli->builder, "links");
  for (int i = 0; i < graph->n_edges; i++) {
    cs_cli_print (cli, "%s%s–%s%s", i == 0 ? "  " : "", tree->domain->variables[links[i].a].name,
                  tree->domain->variables[links[i].b].name, i + 1 < graph->n_edges ? ", " : "\n");
    cs_edge_to_json (links[i], tree->domain, cli->builder);
  }
  json_builder_end_array (cli->builder);
  json_builder_end_object (cli->builder);
}

void
cs_cli_report_particulars (const CsCli *cli, const CsRun *run)
{
  const CsResult *result = cs_run_get_result (run);
  g_autofree char *hidden = cs_describe_hidden (run);
  g_autofree char *local = cli->json ? NULL : cs_local_text (run);

  if (cli->json)
    cs_local_add_json (run, cli->builder);
  if (local)
    cs_cli_print (cli, "%s\n", local);
  if (hidden)
    cs_cli_print (cli, "%s\n", hidden);
  if (result->link_probabilities)
    print_probabilities (cli, run);
  if (!cs_run_has_trees (run))
    return;
  cs_json_begin_array (cli->builder, "components");
  for (guint k = 0; k < result->networks->len; k++)
    report_tree (cli, run, k);
  json_builder_end_array (cli->builder);
}
