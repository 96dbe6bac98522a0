#include "draw/lab.h"
#include "base/error.h"
#include "base/json.h"
#include "base/names.h"
#include "cli/table-options.h"
#include "data/output.h"
#include "data/table-writer.h"
#include "formats/formats.h"
#include "learn/lab/words.h"
#include "study/lab-study.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  gboolean list;
  char *preset;
  char *variables;
  char *size;
  char *q;
  char *inner_q;
  char *marginals;
  char *table;
  char *rows;
  int embed;
} Options;

static void
options_clear (Options *options)
{
  g_free (options->preset);
  g_free (options->variables);
  g_free (options->size);
  g_free (options->q);
  g_free (options->inner_q);
  g_free (options->marginals);
  g_free (options->table);
  g_free (options->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse_options (CsCli *cli, Options *options, GError **error)
{
  const GOptionEntry entries[] = {
    { "list", 0, 0, G_OPTION_ARG_NONE, &options->list, N_ ("List the presets"), NULL },
    { "preset", 0, 0, G_OPTION_ARG_STRING, &options->preset,
      N_ ("The table to start from (default: coins)"), N_ ("NAME") },
    { "variables", 0, 0, G_OPTION_ARG_STRING, &options->variables,
      N_ ("The 3 to 6 variables of DATA to look at (default: all)"), "A,B,C" },
    { "size", 0, 0, G_OPTION_ARG_STRING, &options->size, N_ ("Number of variables of a preset"),
      "N" },
    { "q", 0, 0, G_OPTION_ARG_STRING, &options->q,
      N_ ("Hidden dependence: none at 0.5, most at 0 and 1"), "Q" },
    { "inner-q", 0, 0, G_OPTION_ARG_STRING, &options->inner_q,
      N_ ("Dependence of the visible pair of table-3"), "Q" },
    { "marginals", 0, 0, G_OPTION_ARG_STRING, &options->marginals,
      N_ ("Probability of each variable’s first state"), "P,P,P" },
    { "table", 0, 0, G_OPTION_ARG_STRING, &options->table,
      N_ ("A weight for each cell, the last variable varying fastest"), "W,W,..." },
    { "rows", 0, 0, G_OPTION_ARG_STRING, &options->rows,
      N_ ("Judge a sample of this size (default: infinite data)"), "N" },
    { "embed", 0, 0, G_OPTION_ARG_INT, &options->embed,
      N_ ("Write the network and data with the table embedded among this many variables"), "N" },
    { NULL },
  };

  return cs_cli_parse (cli, entries, 0, 1, error);
}

static void
list_presets (CsCli *cli)
{
  cs_json_begin_array (cli->builder, "presets");
  for (const CsLabPreset *preset = cs_lab_presets (); preset->name; preset++) {
    cs_json_string (cli->builder, NULL, preset->name);
    cs_cli_print (cli, "%-12s%s\n", preset->name, _ (preset->summary));
  }
  json_builder_end_array (cli->builder);
}

static CsLab *
open_data (CsCli *cli, CsTableOptions *table, const char *variables, GError **error)
{
  g_autoptr (CsSource) source = cs_table_options_open (table, cli, cli->argv[1], error);
  if (!source)
    return NULL;

  CsDataset *dataset = cs_source_get_dataset (source);
  g_auto (GStrv) names = variables ? cs_names_split (variables, ',', 0) : NULL;
  int n_vars = names ? (int) g_strv_length (names) : dataset->domain->n_variables;
  g_autofree int *vars = g_new (int, n_vars + 1);
  for (int i = 0; i < n_vars; i++) {
    vars[i] = names ? cs_domain_lookup (dataset->domain, names[i], error) : i;
    if (vars[i] < 0)
      return NULL;
  }
  return cs_lab_new_from_data (dataset, vars, n_vars, cli->job, error);
}

static CsLab *
open_lab (CsCli *cli, CsTableOptions *table, const Options *options, GError **error)
{
  if (cli->argc > 1 ? options->preset != NULL : options->variables != NULL) {
    cs_fail (error, CS_ERROR_USAGE, _ ("Give either --preset, or DATA with --variables"));
    return NULL;
  }
  if (cli->argc > 1)
    return open_data (cli, table, options->variables, error);

  const CsLabPreset *preset =
      options->preset ? cs_lab_preset_find (options->preset, error) : cs_lab_presets ();
  return preset ? cs_lab_new (preset) : NULL;
}

static gboolean
set_marginals (CsLab *lab, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  if ((int) g_strv_length (parts) != lab->domain->n_variables)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--%s takes %d numbers here"), "marginals",
                    lab->domain->n_variables);
  for (int v = 0; parts[v]; v++) {
    g_autofree char *name = g_strdup_printf ("marginal-%d", v + 1);

    if (!cs_lab_parse (lab, name, parts[v], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
set_table (CsLab *lab, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  double weights[CS_LAB_MAX_CELLS];

  if (g_strv_length (parts) != lab->weights->n_cells)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--%s takes %d numbers here"), "table",
                    (int) lab->weights->n_cells);
  for (int cell = 0; parts[cell]; cell++)
    weights[cell] = cs_lab_read_number (parts[cell]);
  return cs_lab_set_weights (lab, weights, error);
}

static gboolean
adjust (CsLab *lab, const CsCli *cli, const Options *options, GError **error)
{
  const char *const settings[][2] = { { "size", options->size },
                                      { "q", options->q },
                                      { "inner-q", options->inner_q },
                                      { "rows", options->rows } };

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    if (settings[i][1] && !cs_lab_parse (lab, settings[i][0], settings[i][1], error))
      return FALSE;
  return cs_lab_set (lab, "seed", (double) cli->seed, error) &&
         (!options->marginals || set_marginals (lab, options->marginals, error)) &&
         (!options->table || set_table (lab, options->table, error));
}

static void
add_names (JsonBuilder *builder, const char *key, const CsLabReport *report, CsLabSet set)
{
  int vars[CS_LAB_MAX_VARIABLES];
  int n_vars = cs_lab_set_members (set, vars);

  cs_json_begin_array (builder, key);
  for (int i = 0; i < n_vars; i++)
    cs_json_string (builder, NULL, report->lab->domain->variables[vars[i]].name);
  json_builder_end_array (builder);
}

static void
add_test (JsonBuilder *builder, const CsLabReport *report, CsLabSet set, const CsLabTest *test)
{
  json_builder_begin_object (builder);
  add_names (builder, "variables", report, set);
  cs_json_real (builder, "information", test->information);
  cs_json_real (builder, "df", test->df);
  cs_json_real (builder, "log_p", cs_lab_is_exact (report->lab) ? NAN : test->log_p);
  cs_json_bool (builder, "dependent", test->dependent);
  json_builder_end_object (builder);
}

static void
add_summary (JsonBuilder *builder, const CsLabReport *report)
{
  add_names (builder, "variables", report, cs_lab_report_whole (report));
  if (cs_lab_is_exact (report->lab))
    cs_json_string (builder, "rows", NULL);
  else
    cs_json_int (builder, "rows", (gint64) report->n_cases);
  cs_json_string (builder, "verdict", cs_lab_verdict_words[report->verdict]);
  add_names (builder, "group", report, report->group);
  cs_json_int (builder, "depth", report->depth);
  cs_json_begin_array (builder, "joint");
  for (gsize cell = 0; cell < report->joint->n_cells; cell++)
    cs_json_real (builder, NULL, report->joint->values[cell]);
  json_builder_end_array (builder);
}

static void
show_test (CsCli *cli, const CsLabReport *report, CsLabSet set, const CsLabTest *test)
{
  g_autofree char *line = cs_lab_describe_test_of (report, set, test);

  cs_cli_print (cli, "  %s\n", line);
  add_test (cli->builder, report, set, test);
}

static void
show_report (CsCli *cli, const CsLabReport *report)
{
  g_autofree char *reason = cs_lab_describe_reason (report);
  g_autofree char *depth = cs_lab_describe_depth (report);

  add_summary (cli->builder, report);
  cs_cli_print (cli, "%s\n%s\n%s\n", cs_lab_describe_verdict (report), reason, depth);

  cs_cli_print (cli, "\n%s\n", _ ("Each subset alone:"));
  cs_json_begin_array (cli->builder, "subsets");
  for (int i = 0; i < report->n_listed; i++)
    show_test (cli, report, report->listed[i], &report->subsets[report->listed[i]]);
  json_builder_end_array (cli->builder);

  cs_cli_print (cli, "\n%s\n", _ ("Each pair given the rest:"));
  cs_json_begin_array (cli->builder, "pairs");
  for (int i = 0; i < report->n_pairs; i++)
    show_test (cli, report, cs_lab_pair_set (&report->pairs[i]), &report->pairs[i].given_rest);
  json_builder_end_array (cli->builder);
}

static gboolean
check_outputs (const CsCli *cli, const Options *options, GError **error)
{
  if (options->embed != 0 && !cli->outputs)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--embed needs a network or a table to write with -o"));
  for (GStrv path = cli->outputs; path && *path; path++) {
    if (!cs_picture_can_export (*path) && !cs_is_network_file (*path) &&
        !cs_path_has_extension (*path, ".csv") && !cs_path_has_extension (*path, ".tsv"))
      return cs_fail (
          error, CS_ERROR_USAGE,
          _ ("Cannot write “%s”: the lab writes SVG, PDF, PNG, CSV, TSV and network files"), *path);
    if (cs_is_network_file (*path) && cli->argc > 1 && options->embed == 0)
      return cs_fail (error, CS_ERROR_USAGE,
                      _ ("Real cases have no control to write without --embed"));
  }
  return TRUE;
}

static gboolean
write_output (CsCli *cli, CsLabReport *report, int embed, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (cs_picture_can_export (path)) {
    g_autoptr (CsPicture) picture = cs_lab_picture (report);

    return cs_picture_export (picture, file, error);
  }

  g_autoptr (CsStudy) study = cs_lab_study_new (report->lab, embed, cli->job, error);
  if (!study)
    return FALSE;
  if (cs_is_network_file (path))
    return cs_network_write (study->control, path, NULL, error);
  return cs_dataset_write (cs_study_dataset (study), path, cli->job, error);
}

static gboolean
run_lab (CsCli *cli, GError **error)
{
  g_auto (Options) options = { 0 };
  CsTableOptions *table = cs_table_options_add (cli);

  if (!parse_options (cli, &options, error) || !check_outputs (cli, &options, error))
    return FALSE;
  if (options.list) {
    list_presets (cli);
    return TRUE;
  }

  g_autoptr (CsLab) lab = open_lab (cli, table, &options, error);
  if (!lab || !adjust (lab, cli, &options, error))
    return FALSE;

  g_autoptr (CsLabReport) report = cs_lab_report_new (lab, cli->job, error);
  if (!report)
    return FALSE;
  for (GStrv path = cli->outputs; path && *path; path++)
    if (!write_output (cli, report, options.embed, *path, error))
      return FALSE;
  show_report (cli, report);
  return TRUE;
}

const CsCommand cs_command_lab = {
  .name = "lab",
  .arguments = N_ ("[DATA]"),
  .summary =
      N_ ("Judge whether a few variables are pseudo-independent, and the depth that they need"),
  .writes = TRUE,
  .run = run_lab,
};
