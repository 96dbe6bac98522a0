#include "study/experiment-report.h"

#include "learn/describe.h"

#include <glib/gi18n.h>
#include <math.h>

#define ABSENT "–"

const char *const cs_measure_words[] = { "graphs_searched", "moves_scored",  "links",
                                         "missing",         "extra",         "distance",
                                         "largest_clique",  "cross_entropy", "bic",
                                         "groups_found",    "seconds",       NULL };

const char *
cs_measure_label (CsMeasure measure)
{
  static const char *const labels[CS_N_MEASURES] = {
    N_ ("Graphs searched"), N_ ("Moves scored"),  N_ ("Links"),
    N_ ("Missing"),         N_ ("Extra"),         N_ ("Distance"),
    N_ ("Largest clique"),  N_ ("Cross entropy"), N_ ("BIC"),
    N_ ("Hidden groups"),   N_ ("Time"),
  };

  return _ (labels[measure]);
}

gboolean
cs_experiment_has_measure (const CsExperiment *experiment, CsMeasure measure)
{
  for (int row = 0; row < experiment->n_rows; row++)
    if (cs_experiment_summarise (experiment, row, measure).n > 0)
      return TRUE;
  return FALSE;
}

const char *
cs_experiment_title (const CsExperiment *experiment)
{
  if (experiment->preset)
    return _ (experiment->preset->title);
  return experiment->race ? _ ("The Race") : _ ("Your Own Grid");
}

const char *
cs_experiment_entrant_heading (const CsExperiment *experiment)
{
  return experiment->entrants->len > 1 && experiment->one_method ? _ ("Settings") : _ ("Method");
}

char *
cs_experiment_describe (const CsExperiment *experiment)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  unsigned long size = cs_experiment_size (experiment, 0);

  if (experiment->preset)
    return g_strdup (_ (experiment->preset->summary));
  if (experiment->controls->len == 1)
    g_ptr_array_add (parts, g_strdup (cs_experiment_control (experiment, 0)->label));
  if (experiment->sizes->len == 1)
    g_ptr_array_add (parts, g_strdup_printf (ngettext ("%'lu case", "%'lu cases", size), size));
  if (*experiment->shared_label)
    g_ptr_array_add (parts, g_strdup (experiment->shared_label));
  return g_strjoinv (" · ", (GStrv) parts->pdata);
}

static void
add_once (GPtrArray *notes, char *note)
{
  if (g_ptr_array_find_with_equal_func (notes, note, g_str_equal, NULL))
    g_free (note);
  else
    g_ptr_array_add (notes, note);
}

static void
note_comparison (const CsExperiment *experiment, int control, GPtrArray *notes)
{
  if (!cs_experiment_control (experiment, control)->network)
    add_once (
        notes,
        g_strdup (_ (
            "There is no control to compare with. BIC weighs each graph’s fit against its size, and higher is better.")));
  else if (cs_experiment_is_directed (experiment, control))
    add_once (
        notes,
        g_strdup (_ (
            "Distance counts the links that are missing, extra or directed otherwise, between equivalence classes.")));
  else if (cs_experiment_count_directed (experiment) > 0)
    add_once (
        notes,
        g_strdup (_ (
            "Missing and extra links are counted on moral graphs, where the parents of a variable are linked too.")));
}

static void
note_unmatched (const CsStudy *study, GPtrArray *notes)
{
  int n_variables = cs_study_dataset (study)->domain->n_variables;
  int n_shared = cs_count_controlled (study);

  if (study->control && n_shared < n_variables)
    add_once (
        notes,
        g_strdup_printf (
            ngettext (
                "The control has %d of the data’s %d variable, and nothing else is compared.",
                "The control has %d of the data’s %d variables, and nothing else is compared.",
                n_variables),
            n_shared, n_variables));
}

static void
note_cells (const CsExperiment *experiment, GPtrArray *notes)
{
  for (int row = 0; row < experiment->n_rows; row++)
    for (int repeat = 0; repeat < experiment->n_repeats; repeat++) {
      const CsCell *cell = cs_experiment_cell (experiment, row, repeat);
      const char *label = experiment->labels->pdata[cs_experiment_row (experiment, row).entrant];

      if (cell && cell->problem)
        add_once (notes, g_strdup_printf (_ ("%s: %s."), label, cell->problem));
      if (cell && cell->estimated)
        add_once (
            notes,
            g_strdup (_ (
                "A cross entropy marked ≈ is a Monte Carlo estimate: the exact one is too large to compute.")));
    }
}

GStrv
cs_experiment_notes (const CsExperiment *experiment)
{
  GPtrArray *notes = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  int n_cells = experiment->n_rows * experiment->n_repeats;
  int n_finished = cs_experiment_count_finished (experiment);

  if (n_finished < n_cells)
    add_once (notes, g_strdup_printf (ngettext ("Incomplete: it was stopped after %d of %d run.",
                                                "Incomplete: it was stopped after %d of %d runs.",
                                                n_cells),
                                      n_finished, n_cells));
  if (experiment->preset && experiment->preset->caveat)
    add_once (notes, g_strdup (_ (experiment->preset->caveat)));
  if (experiment->n_repeats > 1)
    add_once (notes, g_strdup_printf (
                         ngettext ("Figures are the mean ± the standard deviation over %d sample.",
                                   "Figures are the mean ± the standard deviation over %d samples.",
                                   experiment->n_repeats),
                         experiment->n_repeats));
  for (guint c = 0; c < experiment->controls->len && n_finished > 0; c++) {
    const CsControl *control = cs_experiment_control (experiment, (int) c);

    note_comparison (experiment, (int) c, notes);
    if (!control->groups)
      add_once (notes, g_strdup_printf (_ ("“%s” is too large to list its hidden groups."),
                                        control->label));
    else if (!control->network)
      add_once (notes,
                g_strdup (control->groups->len > 0
                              ? _ ("The hidden groups are those that the scan finds in the data.")
                              : _ ("The scan finds no hidden group in the data.")));
    else if (experiment->race && control->groups->len == 0)
      add_once (notes, g_strdup (_ ("The control has no hidden group.")));
  }
  if (experiment->race)
    note_unmatched (experiment->race, notes);
  note_cells (experiment, notes);
  return (GStrv) g_ptr_array_free (notes, FALSE);
}

static char *
describe_trend (const CsFinding *finding)
{
  int n = finding->n_tried;

  if (finding->trend == CS_TREND_HOLDS)
    return g_strdup_printf (
        ngettext ("Holds: true in %d of %d trial.", "Holds: true in %d of %d trials.", n),
        finding->n_true, n);
  if (finding->trend == CS_TREND_MIXED)
    return g_strdup_printf (ngettext ("Holds in part: true in %d of %d trial.",
                                      "Holds in part: true in %d of %d trials.", n),
                            finding->n_true, n);
  return g_strdup_printf (ngettext ("Does not hold: true in %d of %d trial.",
                                    "Does not hold: true in %d of %d trials.", n),
                          finding->n_true, n);
}

char *
cs_finding_describe (const CsFinding *finding)
{
  g_autofree char *trend = describe_trend (finding);
  g_autofree char *ties =
      g_strdup_printf (ngettext ("%d is a tie.", "%d are ties.", finding->n_tied), finding->n_tied);

  return g_strjoin (" ", trend, finding->n_tied > 0 ? ties : NULL, NULL);
}

/* Decimals enough for three significant digits. */
static int
decimals_for (double value)
{
  return value > 0 && isfinite (value) ? CLAMP (2 - (int) floor (log10 (value)), 0, 6) : 0;
}

static char *
format_summary (CsSummary summary, CsMeasure measure, guint n_groups)
{
  int decimals = summary.n > 1 && measure > CS_MEASURE_SCORED && measure != CS_MEASURE_BIC;

  if (summary.n == 0)
    return g_strdup (ABSENT);
  if (isinf (summary.mean))
    return g_strdup ("∞");
  if (measure == CS_MEASURE_SECONDS)
    return summary.mean < 0.01 ? g_strdup_printf (_ ("%.1f ms"), 1000 * summary.mean)
                               : cs_describe_duration (summary.mean);
  if (measure == CS_MEASURE_GROUPS)
    return summary.n > 1 ? g_strdup_printf (_ ("%.0f%% found"), 100 * summary.mean / n_groups)
                         : g_strdup_printf (_ ("%.0f of %u"), summary.mean, n_groups);
  if (measure == CS_MEASURE_CROSS_ENTROPY)
    decimals = MAX (decimals_for (summary.mean) - 1, 4);
  if (summary.n > 1)
    return g_strdup_printf ("%'.*f ± %'.*f", decimals, summary.mean, decimals, summary.deviation);
  return g_strdup_printf ("%'.*f", decimals, summary.mean);
}

/* The paper gives a cross entropy four decimals, or five. */
static char *
format_published (double value, CsMeasure measure)
{
  int decimals = llround (value * 1e5) % 10 == 0 ? 4 : 5;

  return g_strdup_printf ("%'.*f", measure == CS_MEASURE_CROSS_ENTROPY ? decimals : 0, value);
}

/* `repeat` -1 stands for all the seeds. */
static char *
format_measure (const CsExperiment *experiment, int row, int repeat, CsMeasure measure)
{
  const CsCell *cell = cs_experiment_cell (experiment, row, MAX (repeat, 0));
  CsSummary summary = { 0 };
  const CsControl *control =
      cs_experiment_control (experiment, cs_experiment_row (experiment, row).control);
  g_autofree char *text = NULL;

  if (repeat < 0)
    summary = cs_experiment_summarise (experiment, row, measure);
  else if (cell && !isnan (cell->values[measure]))
    summary = (CsSummary){ .n = 1, .mean = cell->values[measure] };
  text = format_summary (summary, measure,
                         summary.n > 0 && control->groups ? control->groups->len : 0);
  return g_strconcat (measure == CS_MEASURE_CROSS_ENTROPY && cell && cell->estimated ? "≈ " : "",
                      text, NULL);
}

static guint
shown_measures (const CsExperiment *experiment)
{
  guint measures = 0;

  if (experiment->preset)
    return experiment->preset->measures;
  for (int m = CS_MEASURE_LINKS; m < CS_N_MEASURES; m++)
    if (cs_experiment_has_measure (experiment, m))
      measures |= 1U << m;
  return measures;
}

static void
add_line (CsSheet *sheet, const CsExperiment *experiment, int index, int repeat, guint measures)
{
  CsRow row = cs_experiment_row (experiment, index);

  if (experiment->controls->len > 1)
    cs_sheet_take (sheet, g_strdup (cs_experiment_control (experiment, row.control)->label));
  if (experiment->sizes->len > 1)
    cs_sheet_take (
        sheet, g_strdup_printf ("%'" G_GUINT64_FORMAT, cs_experiment_size (experiment, row.size)));
  cs_sheet_take (sheet, g_strdup (experiment->labels->pdata[row.entrant]));
  if (repeat >= 0)
    cs_sheet_take (sheet, g_strdup_printf ("%" G_GUINT64_FORMAT, experiment->seed + repeat));
  for (int m = 0; m < CS_N_MEASURES; m++) {
    double published = cs_experiment_published (experiment, index, m);

    if (measures >> m & 1)
      cs_sheet_take (sheet, format_measure (experiment, index, repeat, m));
    if (!isnan (published))
      cs_sheet_take (sheet, format_published (published, m));
  }
}

CsSheet *
cs_experiment_sheet (const CsExperiment *experiment, gboolean each_cell)
{
  CsSheet *sheet = cs_sheet_new ();
  guint measures = shown_measures (experiment);

  if (experiment->controls->len > 1)
    cs_sheet_add_column (sheet, _ ("Control"), FALSE);
  if (experiment->sizes->len > 1)
    cs_sheet_add_column (sheet, _ ("Cases"), TRUE);
  cs_sheet_add_column (sheet, cs_experiment_entrant_heading (experiment), FALSE);
  if (each_cell)
    cs_sheet_add_column (sheet, _ ("Seed"), TRUE);
  for (int m = 0; m < CS_N_MEASURES; m++) {
    if (measures >> m & 1)
      cs_sheet_add_column (sheet, cs_measure_label (m), TRUE);
    if (!isnan (cs_experiment_published (experiment, 0, m)))
      cs_sheet_add_column (sheet, _ ("Paper"), TRUE);
  }
  for (int row = 0; row < experiment->n_rows; row++)
    for (int repeat = 0; repeat < (each_cell ? experiment->n_repeats : 1); repeat++)
      add_line (sheet, experiment, row, each_cell ? repeat : -1, measures);
  return sheet;
}
