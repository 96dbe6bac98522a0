#include "model/query.h"
#include "base/error.h"
#include "base/json.h"
#include "base/names.h"
#include "cli/cli.h"
#include "cli/network-files.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
read_evidence (GStrv texts, CsEvidence *evidence, GError **error)
{
  for (; texts && *texts; texts++) {
    g_auto (GStrv) parts = cs_names_split (*texts, '=', 2);

    if (!parts[1])
      return cs_fail (error, CS_ERROR_USAGE,
                      _ ("--given takes VARIABLE=STATE, and “%s” is not that"), *texts);

    const char *earlier = g_hash_table_lookup (evidence, parts[0]);
    if (earlier && !g_str_equal (earlier, parts[1]))
      return cs_fail (error, CS_ERROR_INPUT,
                      _ ("The evidence is impossible: it gives “%s” two states"), parts[0]);
    cs_evidence_set (evidence, parts[0], parts[1]);
  }
  return TRUE;
}

static gboolean
run_query (CsCli *cli, GError **error)
{
  g_auto (GStrv) given = NULL;
  g_autoptr (CsEvidence) evidence = cs_evidence_new ();
  const GOptionEntry entries[] = {
    { "given", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given, N_ ("An observed state; may be repeated"),
      N_ ("VARIABLE=STATE") },
    { NULL },
  };

  if (!cs_cli_parse (cli, entries, 2, 2, error) || !read_evidence (given, evidence, error))
    return FALSE;

  g_autoptr (CsNetwork) network = cs_cli_read_network (cli->argv[1], error);
  g_auto (GStrv) name = cs_names_split (cli->argv[2], ',', 1);
  int v = network ? cs_domain_lookup (network->domain, name[0], error) : -1;
  g_autoptr (CsPosterior) posterior =
      v >= 0 ? cs_network_query_one (network, v, evidence, error) : NULL;
  if (!posterior)
    return FALSE;

  const CsVariable *variable = &network->domain->variables[v];
  const double *probabilities =
      posterior->marginals->pdata[cs_domain_find (posterior->domain, variable->name)];
  cs_json_string (cli->builder, "variable", variable->name);
  cs_json_begin_object (cli->builder, "probabilities");
  for (int s = 0; s < variable->n_states; s++) {
    cs_cli_print (cli, "%.6f  %s = %s\n", probabilities[s], variable->name, variable->states[s]);
    cs_json_real (cli->builder, variable->states[s], probabilities[s]);
  }
  json_builder_end_object (cli->builder);
  cs_json_real (cli->builder, "log_evidence", posterior->log_probability);
  if (given)
    cs_cli_print (cli, _ ("The evidence has probability %.6g\n"), exp (posterior->log_probability));
  return TRUE;
}

const CsCommand cs_command_query = {
  .name = "query",
  .arguments = N_ ("NETWORK VARIABLE"),
  .summary = N_ ("Give the exact probabilities of a variable’s states, given evidence"),
  .run = run_query,
};
