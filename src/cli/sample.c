#include "model/sample.h"
#include "base/error.h"
#include "base/json.h"
#include "cli/cli.h"
#include "cli/network-files.h"
#include "data/table-writer.h"

#include <glib/gi18n.h>

static gboolean
run_sample (CsCli *cli, GError **error)
{
  int n_rows = CS_DEFAULT_SAMPLE_ROWS;
  const GOptionEntry entries[] = {
    { "rows", 0, 0, G_OPTION_ARG_INT, &n_rows, N_ ("Cases to draw (default 10000)"), "N" },
    { NULL },
  };

  if (!cs_cli_parse (cli, entries, 1, 1, error))
    return FALSE;
  if (n_rows < 1)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--rows must be at least 1"));
  if (!cli->outputs)
    return cs_fail (error, CS_ERROR_USAGE, _ ("Name a file for the sample, as in -o data.csv"));

  g_autoptr (CsNetwork) network = cs_cli_read_network (cli->argv[1], error);
  g_autoptr (CsDataset) sample =
      network ? cs_network_sample (network, n_rows, cli->seed, cli->job, error) : NULL;
  if (!sample)
    return FALSE;
  for (GStrv path = cli->outputs; *path; path++)
    if (!cs_dataset_write (sample, *path, cli->job, error))
      return FALSE;

  for (GStrv path = cli->outputs; *path; path++)
    cs_cli_print (cli, ngettext ("Wrote %d row to %s\n", "Wrote %d rows to %s\n", n_rows), n_rows,
                  *path);
  cs_json_int (cli->builder, "rows", n_rows);
  cs_json_int (cli->builder, "seed", (gint64) cli->seed);
  return TRUE;
}

const CsCommand cs_command_sample = {
  .name = "sample",
  .arguments = N_ ("NETWORK -o DATA"),
  .summary = N_ ("Draw random cases from a network"),
  .writes = TRUE,
  .run = run_sample,
};
