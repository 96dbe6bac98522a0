/* The results of an experiment for programs: CSV and JSON, the same in every locale. */
#include "study/experiment-report.h"

#include "base/json.h"
#include "learn/graph-json.h"

#include <math.h>

static const char *const varied_options[] = { "depth", "alpha", "rules" };
static const char *const trend_words[] = { "holds", "mixed", "fails" };

static gboolean
is_varied (const char *option)
{
  for (gsize i = 0; i < G_N_ELEMENTS (varied_options); i++)
    if (g_str_equal (varied_options[i], option))
      return TRUE;
  return FALSE;
}

/* The chosen options that have no column of their own. */
static char *
list_other_options (const CsSettings *settings)
{
  GString *list = g_string_new (NULL);

  for (const CsOption *const *option = settings->learner->options; option && *option; option++)
    if (!is_varied ((*option)->name) && !cs_settings_is_default (settings, (*option)->name))
      g_string_append_printf (list, "%s%s=%s", list->len ? ":" : "", (*option)->name,
                              cs_settings_get (settings, (*option)->name));
  return g_string_free (list, FALSE);
}

static gboolean
is_published (const CsExperiment *experiment, CsMeasure measure)
{
  return !isnan (cs_experiment_published (experiment, 0, measure));
}

static void
add_csv_line (CsSheet *sheet, const CsExperiment *experiment, int index, int repeat)
{
  CsRow row = cs_experiment_row (experiment, index);
  const CsControl *control = cs_experiment_control (experiment, row.control);
  const CsSettings *settings = experiment->entrants->pdata[row.entrant];
  const CsCell *cell = cs_experiment_cell (experiment, index, repeat);

  if (!cell)
    return;
  cs_sheet_take (sheet, g_strdup (control->name));
  cs_sheet_add_exact (sheet, (double) cs_experiment_size (experiment, row.size));
  cs_sheet_take (sheet, g_strdup (settings->learner->name));
  for (gsize i = 0; i < G_N_ELEMENTS (varied_options); i++)
    cs_sheet_take (sheet, g_strdup (cs_learner_find_option (settings->learner, varied_options[i])
                                        ? cs_settings_get (settings, varied_options[i])
                                        : ""));
  cs_sheet_take (sheet, list_other_options (settings));
  cs_sheet_take (sheet, g_strdup_printf ("%" G_GUINT64_FORMAT, experiment->seed + repeat));
  for (int m = 0; m < CS_N_MEASURES; m++)
    cs_sheet_add_exact (sheet, cell->values[m]);
  cs_sheet_add_exact (sheet, control->groups ? (double) control->groups->len : NAN);
  cs_sheet_take (sheet, g_strdup (cell->estimated ? "yes" : "no"));
  for (int m = 0; m < CS_N_MEASURES; m++)
    if (is_published (experiment, m))
      cs_sheet_add_exact (sheet, cs_experiment_published (experiment, index, m));
}

gboolean
cs_experiment_write_csv (const CsExperiment *experiment, const char *path, GError **error)
{
  static const char *const keys[] = { "control", "rows",  "method",  "depth",
                                      "alpha",   "rules", "options", "seed" };
  g_autoptr (CsSheet) sheet = cs_sheet_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    cs_sheet_add_column (sheet, keys[i], FALSE);
  for (int m = 0; m < CS_N_MEASURES; m++)
    cs_sheet_add_column (sheet, cs_measure_words[m], TRUE);
  cs_sheet_add_column (sheet, "groups", TRUE);
  cs_sheet_add_column (sheet, "estimated", FALSE);
  for (int m = 0; m < CS_N_MEASURES; m++) {
    g_autofree char *title = g_strconcat ("published_", cs_measure_words[m], NULL);

    if (is_published (experiment, m))
      cs_sheet_add_column (sheet, title, TRUE);
  }
  for (int row = 0; row < experiment->n_rows; row++)
    for (int repeat = 0; repeat < experiment->n_repeats; repeat++)
      add_csv_line (sheet, experiment, row, repeat);
  return cs_sheet_write_csv (sheet, path, error);
}

static void
add_json_cells (JsonBuilder *builder, const CsExperiment *experiment, int row)
{
  cs_json_begin_array (builder, "runs");
  for (int repeat = 0; repeat < experiment->n_repeats; repeat++) {
    const CsCell *cell = cs_experiment_cell (experiment, row, repeat);

    if (!cell)
      continue;
    cs_json_begin_object (builder, NULL);
    cs_json_int (builder, "seed", (gint64) (experiment->seed + repeat));
    for (int m = 0; m < CS_N_MEASURES; m++)
      cs_json_real (builder, cs_measure_words[m], cell->values[m]);
    cs_json_bool (builder, "estimated", cell->estimated);
    cs_json_string (builder, "problem", cell->problem);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
}

static void
add_json_row (JsonBuilder *builder, const CsExperiment *experiment, int index)
{
  CsRow row = cs_experiment_row (experiment, index);
  const CsControl *control = cs_experiment_control (experiment, row.control);
  const CsSettings *settings = experiment->entrants->pdata[row.entrant];

  cs_json_begin_object (builder, NULL);
  cs_json_string (builder, "control", control->name);
  cs_json_int (builder, "rows", (gint64) cs_experiment_size (experiment, row.size));
  cs_json_string (builder, "method", settings->learner->name);
  cs_settings_to_json (settings, TRUE, builder, "settings");
  cs_json_real (builder, "groups", control->groups ? (double) control->groups->len : NAN);
  cs_json_begin_object (builder, "mean");
  for (int m = 0; m < CS_N_MEASURES; m++)
    cs_json_real (builder, cs_measure_words[m],
                  cs_experiment_summarise (experiment, index, m).mean);
  json_builder_end_object (builder);
  cs_json_begin_object (builder, "deviation");
  for (int m = 0; m < CS_N_MEASURES; m++)
    cs_json_real (builder, cs_measure_words[m],
                  cs_experiment_summarise (experiment, index, m).deviation);
  json_builder_end_object (builder);
  cs_json_begin_object (builder, "published");
  for (int m = 0; m < CS_N_MEASURES; m++)
    if (is_published (experiment, m))
      cs_json_real (builder, cs_measure_words[m], cs_experiment_published (experiment, index, m));
  json_builder_end_object (builder);
  add_json_cells (builder, experiment, index);
  json_builder_end_object (builder);
}

void
cs_experiment_to_json (const CsExperiment *experiment, JsonBuilder *builder)
{
  g_autoptr (GArray) findings = cs_experiment_findings (experiment);
  g_auto (GStrv) notes = cs_experiment_notes (experiment);

  cs_json_string (builder, "experiment",
                  experiment->preset ? experiment->preset->name
                  : experiment->race ? "race"
                                     : "grid");
  cs_json_bool (builder, "complete",
                cs_experiment_count_finished (experiment) ==
                    experiment->n_rows * experiment->n_repeats);
  cs_json_begin_array (builder, "results");
  for (int row = 0; row < experiment->n_rows; row++)
    add_json_row (builder, experiment, row);
  json_builder_end_array (builder);
  cs_json_begin_array (builder, "findings");
  for (guint i = 0; i < findings->len; i++) {
    const CsFinding *finding = &g_array_index (findings, CsFinding, i);

    cs_json_begin_object (builder, NULL);
    cs_json_string (builder, "name", finding->name);
    cs_json_string (builder, "claim", finding->claim);
    cs_json_string (builder, "verdict", trend_words[finding->trend]);
    cs_json_int (builder, "true", finding->n_true);
    cs_json_int (builder, "tied", finding->n_tied);
    cs_json_int (builder, "trials", finding->n_tried);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
  cs_json_strings (builder, "notes", (const char *const *) notes);
}
