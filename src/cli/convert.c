#include "base/json.h"
#include "cli/cli.h"
#include "formats/formats.h"

#include <glib/gi18n.h>

static gboolean
run_convert (CsCli *cli, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GFile) input = NULL;
  g_autoptr (CsNetwork) network = NULL;
  int n_variables;

  if (!cs_cli_parse (cli, NULL, 2, 2, error) || !cs_network_check_output (cli->argv[2], error))
    return FALSE;
  input = g_file_new_for_path (cli->argv[1]);
  network = cs_network_read (input, notices, error);
  if (!network || !cs_network_write (network, cli->argv[2], notices, error))
    return FALSE;

  n_variables = network->domain->n_variables;
  for (guint i = 0; i < notices->len; i++)
    cs_cli_notice ("%s", (const char *) notices->pdata[i]);
  cs_cli_print (cli,
                ngettext ("Wrote a network of %d variable to %s\n",
                          "Wrote a network of %d variables to %s\n", n_variables),
                n_variables, cli->argv[2]);
  cs_json_begin_array (cli->builder, "variables");
  for (int v = 0; v < n_variables; v++)
    cs_json_string (cli->builder, NULL, network->domain->variables[v].name);
  json_builder_end_array (cli->builder);
  cs_json_strings (cli->builder, "notices", (const char *const *) notices->pdata);
  return TRUE;
}

const CsCommand cs_command_convert = {
  .name = "convert",
  .arguments = N_ ("IN OUT"),
  .summary = N_ ("Write a network in another format: BIF, XMLBIF, Hugin NET, GeNIe XDSL or UAI"),
  .run = run_convert,
};
