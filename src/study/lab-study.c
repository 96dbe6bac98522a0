#include "study/lab-study.h"

#include "base/error.h"
#include "learn/lab/report.h"
#include "model/fit.h"
#include "model/generate.h"
#include "model/sample.h"

#include <glib/gi18n.h>

#define MAX_EXACT_CELLS 65536

CsDataset *
cs_control_cases (CsNetwork *control, gsize n_rows, guint64 seed, CsJob *job, GError **error)
{
  if (n_rows > 0)
    return cs_network_sample (control, n_rows, seed, job, error);

  int n_variables = control->domain->n_variables;
  g_autofree int *vars = g_new (int, n_variables);
  for (int v = 0; v < n_variables; v++)
    vars[v] = v;
  if (cs_domain_cells (control->domain, vars, n_variables) > MAX_EXACT_CELLS) {
    cs_fail (
        error, CS_ERROR_LIMIT,
        _ ("Infinite data is limited to %d combinations: choose a sample size, or fewer variables"),
        MAX_EXACT_CELLS);
    return NULL;
  }

  g_autoptr (CsFactor) joint =
      cs_factor_combine (control->domain, (const CsFactor *const *) control->factors->pdata,
                         (int) control->factors->len, vars, n_variables, error);
  cs_factor_normalise (joint, joint->n_cells);
  return cs_dataset_from_joint (control->domain, joint->values, CS_LAB_EXACT_CASES);
}

/* The table with just the links that it needs, which infinite data reveals. */
static CsNetwork *
own_control (const CsLab *lab, CsJob *job, GError **error)
{
  g_autoptr (CsLab) exact = cs_lab_copy (lab);

  exact->n_rows = 0;
  g_autoptr (CsLabReport) report = cs_lab_report_new (exact, job, error);
  if (!report)
    return NULL;

  g_autoptr (CsDataset) cases = cs_lab_cases (exact, NULL, NULL);
  g_autoptr (CsCounter) counter = cs_counter_new (cases, NULL);
  CsNetwork *control = cs_network_fit (counter, report->graph, 0, error);
  if (control)
    control->kind = CS_NETWORK_MARKOV;
  return control;
}

static CsNetwork *
embedding_control (const CsLab *lab, int n_variables, CsJob *job, GError **error)
{
  g_autoptr (CsFactor) joint = cs_lab_joint (lab);
  CsPlant plant = CS_PLANT (lab->domain->n_variables);
  CsGenerateOptions options = CS_GENERATE_OPTIONS_INIT;

  if (n_variables <= plant.size || n_variables > CS_LAB_MAX_EMBEDDING) {
    cs_fail (error, CS_ERROR_USAGE, _ ("The larger network must have %d to %d variables"),
             plant.size + 1, CS_LAB_MAX_EMBEDDING);
    return NULL;
  }
  plant.domain = lab->domain;
  plant.joint = joint->values;
  options.n_variables = n_variables;
  options.plants = &plant;
  options.n_plants = 1;
  options.seed = lab->seed;
  return cs_network_generate (&options, NULL, job, error);
}

CsStudy *
cs_lab_study_new (const CsLab *lab, int n_variables, CsJob *job, GError **error)
{
  g_autoptr (CsNetwork) control = NULL;
  gsize n_rows = lab->preset ? (gsize) lab->n_rows : (gsize) cs_lab_total (lab);

  /* Nobody knows the truth behind real cases, so by themselves they have no control. */
  if (n_variables != 0 || lab->preset) {
    control = n_variables != 0 ? embedding_control (lab, n_variables, job, error)
                               : own_control (lab, job, error);
    if (!control)
      return NULL;
  }

  g_autoptr (CsDataset) cases = n_variables != 0
                                    ? cs_control_cases (control, n_rows, lab->seed, job, error)
                                    : cs_lab_cases (lab, job, error);
  if (!cases)
    return NULL;

  g_autoptr (CsSource) source = cs_source_new_from_dataset (
      cases, lab->preset && !lab->edited ? _ (lab->preset->title) : _ ("Table from the Lab"));
  CsStudy *study = cs_study_new (source);
  cs_study_set_control (study, control);
  cs_settings_set_number (study->settings, "depth", 1);
  study->example = TRUE;
  study->description = g_strdup (
      cs_lab_is_exact (lab) ? _ ("Infinite data from the lab: a billion cases in exact proportion.")
                            : _ ("Cases from the lab’s table."));
  return study;
}
