#include "model/generate.h"
#include "base/error.h"
#include "base/json.h"
#include "cli/cli.h"
#include "cli/network-files.h"
#include "formats/formats.h"
#include "model/compare.h"
#include "model/names-json.h"

#include <glib/gi18n.h>

static void
report (CsCli *cli, const CsNetwork *network, const GArray *planted)
{
  const CsDomain *domain = network->domain;
  g_autoptr (CsGraph) graph = cs_network_graph (network);
  g_autofree CsEdge *links = cs_graph_edges (graph);
  CsComplexity complexity = cs_graph_complexity (graph, domain);

  cs_cli_print (cli, _ ("Variables: %d\nLinks: %d\nLargest clique: %d\nParameters: %.0f\n"),
                domain->n_variables, graph->n_edges, complexity.largest_clique,
                complexity.parameters);
  cs_json_begin_array (cli->builder, "variables");
  for (int v = 0; v < domain->n_variables; v++)
    cs_json_string (cli->builder, NULL, domain->variables[v].name);
  json_builder_end_array (cli->builder);
  cs_json_edges (cli->builder, "links", domain, links, graph->n_edges);
  cs_json_int (cli->builder, "largest_clique", complexity.largest_clique);
  cs_json_real (cli->builder, "parameters", complexity.parameters);

  cs_json_begin_array (cli->builder, "planted");
  for (guint g = 0; g < planted->len; g++) {
    CsNodes group = g_array_index (planted, CsNodes, g);
    g_autofree char *names = cs_domain_join (domain, group.nodes, group.n, ", ");

    cs_cli_print (cli, _ ("Hidden group: %s\n"), names);
    cs_json_nodes (cli->builder, NULL, domain, group);
  }
  json_builder_end_array (cli->builder);
}

static gboolean
run_generate (CsCli *cli, GError **error)
{
  CsGenerateOptions options = CS_GENERATE_OPTIONS_INIT;
  g_auto (GStrv) texts = NULL;
  const GOptionEntry entries[] = {
    { "variables", 0, 0, G_OPTION_ARG_INT, &options.n_variables,
      N_ ("Number of variables (default 10)"), "N" },
    { "states", 0, 0, G_OPTION_ARG_INT, &options.n_states, N_ ("States of each (default 2)"), "N" },
    { "links", 0, 0, G_OPTION_ARG_INT, &options.n_links,
      N_ ("Number of links, those of hidden groups included (default: a sparse graph)"), "N" },
    { "max-clique", 0, 0, G_OPTION_ARG_INT, &options.max_clique, N_ ("Size of the largest clique"),
      "N" },
    { "plant", 0, 0, G_OPTION_ARG_STRING_ARRAY, &texts,
      N_ ("Embed a hidden group; may be repeated. Settings follow commas: partial, q=0.8, inner=3, "
          "inner-q=0.7, marginals=0.6/0.4/0.2, at=5/6/9"),
      N_ ("SIZE") },
    { "rare", 0, 0, G_OPTION_ARG_DOUBLE, &options.rare,
      N_ ("Give the first state of x1 this probability"), "P" },
    { NULL },
  };

  if (!cs_cli_parse (cli, entries, 0, 0, error))
    return FALSE;
  for (GStrv path = cli->outputs; path && *path; path++)
    if (!cs_network_check_output (*path, error))
      return FALSE;

  g_autofree CsPlant *plants = g_new (CsPlant, texts ? g_strv_length (texts) : 0);
  for (; texts && texts[options.n_plants]; options.n_plants++)
    if (!cs_plant_parse (texts[options.n_plants], &plants[options.n_plants], error))
      return FALSE;
  options.plants = plants;
  options.seed = cli->seed;

  g_autoptr (GArray) planted = NULL;
  g_autoptr (CsNetwork) network = cs_network_generate (&options, &planted, cli->job, error);
  if (!network)
    return FALSE;
  for (GStrv path = cli->outputs; path && *path; path++)
    if (!cs_cli_write_network (network, *path, error))
      return FALSE;
  if (!cli->outputs)
    cs_cli_notice (_ ("Nothing was saved. Add -o control.bif to keep this network."));
  report (cli, network, planted);
  return TRUE;
}

const CsCommand cs_command_generate = {
  .name = "generate",
  .arguments = N_ ("-o NETWORK"),
  .summary = N_ ("Make a random control network, with hidden groups if you like"),
  .writes = TRUE,
  .run = run_generate,
};
