#include "learn/lab/report.h"

#include "count/chi-square.h"
#include "count/graph-fit.h"
#include "learn/lookahead/lookahead.h"
#include "model/sample.h"

#include <math.h>

const char *const cs_lab_verdict_words[] = { "full",     "partial",     "embedded",
                                             "ordinary", "independent", "undecided" };

typedef struct {
  CsLabReport *report;
  CsCounter *counter;
  int n_variables;
  double log_hurdle;
} Tester;

int
cs_lab_set_members (CsLabSet set, int *vars)
{
  int n = 0;

  for (int v = 0; v < CS_LAB_MAX_VARIABLES; v++)
    if (set >> v & 1)
      vars[n++] = v;
  return n;
}

CsLabSet
cs_lab_report_whole (const CsLabReport *report)
{
  return (1U << report->lab->domain->n_variables) - 1;
}

static gboolean
is_thin (const Tester *tester, const int *vars, int n_vars)
{
  return tester->report->n_cases < pow (cs_counter_cells (tester->counter, vars, n_vars), 1.5);
}

/* G² of the table over `vars` against the graph `null`. G² is too eager on a thin table, so there
 * Pearson's test must agree, as in the search. */
static CsLabTest
test_against (const Tester *tester, const CsGraph *null, const int *vars, int n_vars,
              double information)
{
  CsLabTest test = { .information = fmax (information, 0) };
  double pearson = cs_graph_pearson (tester->counter, null, vars, n_vars, &test.df);
  double statistic = 2.0 * tester->report->n_cases * test.information;

  if (is_thin (tester, vars, n_vars))
    statistic = fmin (statistic, pearson);
  test.log_p = cs_chi_square_log_p (statistic, test.df);
  test.dependent = test.log_p <= tester->log_hurdle;
  return test;
}

static CsLabTest
test_subset (const Tester *tester, CsLabSet set)
{
  g_autoptr (CsGraph) empty = cs_graph_new (tester->n_variables);
  int vars[CS_LAB_MAX_VARIABLES];
  int n_vars = cs_lab_set_members (set, vars);
  double information = -cs_counter_entropy (tester->counter, vars, n_vars);

  for (int i = 0; i < n_vars; i++)
    information += cs_counter_entropy (tester->counter, &vars[i], 1);
  return test_against (tester, empty, vars, n_vars, information);
}

/* The pair, given the other members of `set`. */
static CsLabTest
test_within (const Tester *tester, const CsLabPair *pair, CsLabSet set)
{
  g_autoptr (CsGraph) null = cs_graph_new (tester->n_variables);
  int vars[CS_LAB_MAX_VARIABLES];
  int given[CS_LAB_MAX_VARIABLES];
  int n_vars = cs_lab_set_members (set, vars);
  int n_given = cs_lab_set_members (set & ~cs_lab_pair_set (pair), given);

  cs_graph_complete (null, vars, n_vars);
  cs_graph_remove (null, pair->a, pair->b);
  return test_against (tester, null, vars, n_vars,
                       cs_counter_information (tester->counter, pair->a, pair->b, given, n_given));
}

static void
list_tests (CsLabReport *report)
{
  int n_variables = report->lab->domain->n_variables;

  for (int size = n_variables; size >= 2; size--)
    for (CsLabSet set = 0; set <= cs_lab_report_whole (report); set++)
      if (__builtin_popcount (set) == size)
        report->listed[report->n_listed++] = set;
  for (int a = 0; a < n_variables; a++)
    for (int b = a + 1; b < n_variables; b++)
      report->pairs[report->n_pairs++] = (CsLabPair){ a, b };
}

static void
run_tests (const Tester *tester)
{
  CsLabReport *report = tester->report;

  for (int i = 0; i < report->n_listed; i++)
    report->subsets[report->listed[i]] = test_subset (tester, report->listed[i]);
  for (CsLabPair *pair = report->pairs; pair < report->pairs + report->n_pairs; pair++) {
    pair->alone = report->subsets[cs_lab_pair_set (pair)];
    pair->given_rest = test_within (tester, pair, cs_lab_report_whole (report));
  }
}

static gboolean
is_pseudo_independent (const Tester *tester, CsLabSet set)
{
  const CsLabReport *report = tester->report;
  gboolean hides = FALSE;

  for (const CsLabPair *pair = report->pairs; pair < report->pairs + report->n_pairs; pair++) {
    if (cs_lab_pair_set (pair) & ~set)
      continue;
    if (!test_within (tester, pair, set).dependent)
      return FALSE;
    hides |= !pair->alone.dependent;
  }
  return hides;
}

static CsLabVerdict
judge (const Tester *tester)
{
  CsLabReport *report = tester->report;
  CsLabSet whole = cs_lab_report_whole (report);
  gboolean any_part = FALSE;
  gboolean any_pair = FALSE;
  gboolean all_show = TRUE;

  for (int i = 0; i < report->n_listed && !report->group; i++)
    if (is_pseudo_independent (tester, report->listed[i]))
      report->group = report->listed[i];
  for (CsLabSet set = 0; set < whole; set++)
    any_part |= report->subsets[set].dependent;
  for (int i = 0; i < report->n_pairs; i++) {
    any_pair |= report->pairs[i].given_rest.dependent;
    all_show &= report->pairs[i].alone.dependent;
  }

  if (report->group == whole)
    return any_part ? CS_LAB_PARTIAL : CS_LAB_FULL;
  if (report->group)
    return CS_LAB_EMBEDDED;
  if (!all_show && is_thin (tester, report->joint->vars, tester->n_variables))
    return CS_LAB_UNDECIDED;
  if (any_part)
    return CS_LAB_ORDINARY;
  /* Something joins them all, but it is too faint to show in every pair. */
  return any_pair || report->subsets[whole].dependent ? CS_LAB_UNDECIDED : CS_LAB_INDEPENDENT;
}

/* The search tries each level only when all below it have failed, so one run tells the depth. */
static gboolean
search (CsLabReport *report, CsDataset *cases, CsJob *job, GError **error)
{
  g_autoptr (CsSettings) settings = cs_settings_new (&cs_learner_lookahead);
  g_autoptr (CsJob) serial = cs_job_new_child (job, 1);
  int easy_position = 0;

  cs_settings_set_number (settings, "depth", report->n_pairs);
  cs_settings_set (settings, "bridge", "no", NULL);
  g_autoptr (CsRun) run = cs_learn (settings, cases, NULL, serial, error);
  if (!run)
    return FALSE;

  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);

    if (cs_pass_accepted (pass))
      report->depth = MAX (report->depth, pass->level);
    if (report->depth <= 1)
      easy_position = i + 1;
  }

  g_autoptr (CsGraph) easy = cs_run_graph_at (run, easy_position);
  report->n_easy = easy->n_edges;
  report->graph = cs_run_graph (run);
  return cs_job_check (job, error);
}

static CsFactor *
observe (CsDataset *cases, const CsFactor *shape)
{
  g_autoptr (CsCounter) counter = cs_counter_new (cases, NULL);
  CsFactor *observed = cs_factor_copy (shape);
  guint32 counts[CS_LAB_MAX_CELLS];

  cs_counter_table (counter, shape->vars, shape->n_vars, counts);
  for (gsize cell = 0; cell < observed->n_cells; cell++)
    observed->values[cell] = counts[cell];
  cs_factor_normalise (observed, observed->n_cells);
  return observed;
}

CsLabReport *
cs_lab_report_new (const CsLab *lab, CsJob *job, GError **error)
{
  g_autoptr (CsDataset) cases = cs_lab_cases (lab, job, error);
  if (!cases)
    return NULL;

  g_autoptr (CsLabReport) report = g_atomic_rc_box_new0 (CsLabReport);
  report->lab = cs_lab_copy (lab);
  report->joint = cs_lab_joint (lab);
  report->observed = observe (cases, report->joint);
  report->n_cases = cases->n_cases;
  list_tests (report);

  /* With one weighted row for each cell, the tests cost the same at any sample size. */
  g_autoptr (CsDataset) table =
      cs_dataset_from_joint (lab->domain, report->observed->values, (guint32) cases->n_cases);
  g_autoptr (CsCounter) counter = cs_counter_new (table, NULL);
  const Tester tester = { report, counter, lab->domain->n_variables,
                          log (CS_LAB_ALPHA / (report->n_listed + report->n_pairs)) };
  run_tests (&tester);
  report->verdict = judge (&tester);
  return search (report, table, job, error) ? g_steal_pointer (&report) : NULL;
}

CsLabReport *
cs_lab_report_ref (CsLabReport *report)
{
  return g_atomic_rc_box_acquire (report);
}

static void
report_clear (gpointer data)
{
  CsLabReport *report = data;

  cs_lab_free (report->lab);
  cs_factor_free (report->joint);
  cs_factor_free (report->observed);
  g_clear_pointer (&report->graph, cs_graph_free);
}

void
cs_lab_report_unref (CsLabReport *report)
{
  g_atomic_rc_box_release_full (report, report_clear);
}
