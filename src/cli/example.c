#include "base/error.h"
#include "base/json.h"
#include "cli/cli.h"
#include "cli/network-files.h"
#include "data/table-writer.h"
#include "formats/formats.h"
#include "study/examples.h"
#include "study/study-file.h"

#include <glib/gi18n.h>

static void
list_examples (const CsCli *cli)
{
  cs_json_begin_array (cli->builder, "examples");
  for (const CsExample *example = cs_examples (); example->name; example++) {
    cs_cli_print (cli, "%-14s %s\n", example->name, _ (example->title));
    cs_json_string (cli->builder, NULL, example->name);
  }
  json_builder_end_array (cli->builder);
}

static gboolean
write_example (const CsCli *cli, const CsStudy *study, const char *path, GError **error)
{
  if (cs_is_study_file (path))
    return cs_study_save (study, path, cli->job, error);
  if (!cs_is_network_file (path))
    return cs_dataset_write (cs_study_dataset (study), path, cli->job, error);
  if (!study->control)
    return cs_fail (error, CS_ERROR_USAGE, _ ("This example has no control network"));
  return cs_cli_write_network (study->control, path, error);
}

static gboolean
run_example (CsCli *cli, GError **error)
{
  if (!cs_cli_parse (cli, NULL, 0, 1, error))
    return FALSE;
  if (cli->argc < 2 && cli->outputs)
    return cs_fail (error, CS_ERROR_USAGE, _ ("Name the example to write"));
  if (cli->argc < 2) {
    list_examples (cli);
    return TRUE;
  }

  const CsExample *example = cs_example_find (cli->argv[1], error);
  g_autoptr (CsStudy) study = example ? cs_example_study (example, error) : NULL;
  if (!study)
    return FALSE;
  for (GStrv path = cli->outputs; path && *path; path++)
    if (!write_example (cli, study, *path, error))
      return FALSE;
  cs_cli_print (cli, "%s\n", study->description);
  cs_json_string (cli->builder, "description", study->description);
  return TRUE;
}

const CsCommand cs_command_example = {
  .name = "example",
  .arguments = N_ ("[NAME] [-o FILE]"),
  .summary = N_ ("List the bundled examples, or write one’s table, control network or study"),
  .writes = TRUE,
  .run = run_example,
};
