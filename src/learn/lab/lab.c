#include "learn/lab/lab.h"

#include "base/error.h"
#include "base/random.h"
#include "count/counter.h"
#include "model/sample.h"

#include <glib/gi18n.h>
#include <math.h>

static const int all_variables[CS_LAB_MAX_VARIABLES] = { 0, 1, 2, 3, 4, 5 };

static CsDomain *
number_variables (int n)
{
  CsDomain *domain = cs_domain_new ();

  for (int v = 0; v < n; v++) {
    g_autofree char *name = g_strdup_printf ("x%d", v + 1);

    cs_domain_add_numbered (domain, name, 2);
  }
  return domain;
}

static void
take_domain (CsLab *lab, CsDomain *domain)
{
  g_clear_pointer (&lab->domain, cs_domain_unref);
  cs_factor_free (lab->weights);
  lab->domain = domain;
  lab->weights = cs_factor_new (domain, all_variables, domain->n_variables, NULL);
}

static void
follow_plant (CsLab *lab)
{
  g_autofree double *table = cs_plant_table (&lab->plant, 2);

  if (!lab->domain || lab->domain->n_variables != lab->plant.size)
    take_domain (lab, lab->preset->name_variables ? lab->preset->name_variables ()
                                                  : number_variables (lab->plant.size));
  memcpy (lab->weights->values, table, lab->weights->n_cells * sizeof *table);
  lab->edited = FALSE;
}

CsLab *
cs_lab_new (const CsLabPreset *preset)
{
  CsLab *lab = g_new0 (CsLab, 1);

  lab->preset = preset;
  lab->plant = preset->plant;
  lab->seed = CS_DEFAULT_SEED;
  for (int v = 0; v < CS_LAB_MAX_VARIABLES; v++)
    if (lab->plant.marginals[v] == 0)
      lab->plant.marginals[v] = 0.5;
  follow_plant (lab);
  return lab;
}

static gboolean
check_variables (const CsDomain *domain, const int *vars, int n_vars, GError **error)
{
  if (n_vars < CS_LAB_MIN_VARIABLES || n_vars > CS_LAB_MAX_VARIABLES)
    return cs_fail (error, CS_ERROR_USAGE, _ ("The lab takes %d to %d variables"),
                    CS_LAB_MIN_VARIABLES, CS_LAB_MAX_VARIABLES);
  for (int i = 0; i < n_vars; i++)
    if (cs_nodes_contain ((CsNodes){ i, (int *) vars }, vars[i]))
      return cs_fail (error, CS_ERROR_USAGE, _ ("“%s” is named twice"),
                      domain->variables[vars[i]].name);

  double n_cells = cs_domain_cells (domain, vars, n_vars);
  if (n_cells > CS_LAB_MAX_CELLS)
    return cs_fail (error, CS_ERROR_LIMIT,
                    _ ("These variables have %.0f combinations, and the lab takes %d"), n_cells,
                    CS_LAB_MAX_CELLS);
  return TRUE;
}

CsLab *
cs_lab_new_from_data (CsDataset *dataset, const int *vars, int n_vars, CsJob *job, GError **error)
{
  if (!check_variables (dataset->domain, vars, n_vars, error))
    return NULL;

  g_autoptr (CsDataset) chosen = cs_dataset_select (dataset, vars, n_vars);
  g_autoptr (CsCounter) counter = cs_counter_new (chosen, job);
  guint32 counts[CS_LAB_MAX_CELLS];
  if (!cs_job_check (job, error))
    return NULL;

  CsLab *lab = g_new0 (CsLab, 1);
  lab->seed = CS_DEFAULT_SEED;
  take_domain (lab, cs_domain_ref (chosen->domain));
  cs_counter_table (counter, all_variables, n_vars, counts);
  for (gsize cell = 0; cell < lab->weights->n_cells; cell++)
    lab->weights->values[cell] = counts[cell];
  return lab;
}

CsLab *
cs_lab_copy (const CsLab *lab)
{
  CsLab *copy = g_memdup2 (lab, sizeof *lab);

  cs_domain_ref (copy->domain);
  copy->weights = cs_factor_copy (lab->weights);
  return copy;
}

void
cs_lab_free (CsLab *lab)
{
  if (!lab)
    return;
  cs_domain_unref (lab->domain);
  cs_factor_free (lab->weights);
  g_free (lab);
}

static gboolean
check_real (const char *name, double value, double min, double max, GError **error)
{
  if (value >= min && value <= max)
    return TRUE;
  return cs_fail (error, CS_ERROR_USAGE, _ ("“%s” takes a number from %g to %g"), name, min, max);
}

static gboolean
check_whole (const char *name, double value, int min, int max, GError **error)
{
  if (value >= min && value <= max && value == floor (value))
    return TRUE;
  return cs_fail (error, CS_ERROR_USAGE, _ ("“%s” takes a whole number from %d to %d"), name, min,
                  max);
}

static gboolean
refuse_setting (const char *name, GError **error)
{
  return cs_fail (error, CS_ERROR_USAGE, _ ("This table has no setting “%s”"), name);
}

static gboolean
set_plant (CsLab *lab, const char *name, double value, GError **error)
{
  CsPlant plant = lab->plant;
  guint64 member = 0;
  gboolean valid;

  if (g_str_equal (name, "size") && !lab->preset->name_variables) {
    valid = check_whole (name, value, CS_LAB_MIN_VARIABLES, CS_LAB_MAX_VARIABLES, error);
    plant.size = valid ? (int) value : 0;
  } else if (g_str_equal (name, "q")) {
    valid = check_real (name, plant.q = value, 0, 1, error);
  } else if (g_str_equal (name, "inner-q") && plant.inner > 0) {
    valid = check_real (name, plant.inner_q = value, 0, 1, error);
  } else if (g_str_has_prefix (name, "marginal-") &&
             g_ascii_string_to_unsigned (name + strlen ("marginal-"), 10, 1, plant.size, &member,
                                         NULL)) {
    valid = check_real (name, plant.marginals[member - 1] = value, 0.01, 0.99, error);
  } else {
    valid = refuse_setting (name, error);
  }

  if (valid) {
    lab->plant = plant;
    follow_plant (lab);
  }
  return valid;
}

gboolean
cs_lab_set (CsLab *lab, const char *name, double value, GError **error)
{
  if (g_str_equal (name, "seed")) {
    if (!check_whole (name, value, 0, G_MAXINT, error))
      return FALSE;
    lab->seed = (guint64) value;
    return TRUE;
  }
  if (!lab->preset)
    return refuse_setting (name, error);
  if (!g_str_equal (name, "rows"))
    return set_plant (lab, name, value, error);
  if (!check_whole (name, value, 0, CS_LAB_MAX_ROWS, error))
    return FALSE;
  lab->n_rows = (int) value;
  return TRUE;
}

double
cs_lab_read_number (const char *text)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  char *end;
  double number = g_ascii_strtod (bare, &end);

  if (end == bare)
    return NAN;
  if (g_str_equal (g_strchug (end), "%"))
    return number / 100;
  if (*end == '/')
    number /= g_ascii_strtod (end + 1, &end);
  return *end || !isfinite (number) ? NAN : number;
}

gboolean
cs_lab_parse (CsLab *lab, const char *name, const char *value, GError **error)
{
  return cs_lab_set (lab, name, cs_lab_read_number (value), error);
}

gboolean
cs_lab_set_weights (CsLab *lab, const double *weights, GError **error)
{
  double total = 0;

  for (gsize cell = 0; cell < lab->weights->n_cells; cell++) {
    if (!(weights[cell] >= 0))
      return cs_fail (error, CS_ERROR_USAGE, _ ("Each cell takes a number that is 0 or more"));
    if (!lab->preset && weights[cell] != floor (weights[cell]))
      return cs_fail (error, CS_ERROR_USAGE, _ ("Each cell takes a whole number of cases"));
    total += weights[cell];
  }
  if (total < G_MINDOUBLE || total > CS_MAX_CASES)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("The cells must add up to more than 0 and at most %d"), CS_MAX_CASES);
  memcpy (lab->weights->values, weights, lab->weights->n_cells * sizeof *weights);
  lab->edited = TRUE;
  return TRUE;
}

double
cs_lab_total (const CsLab *lab)
{
  double total = 0;

  for (gsize cell = 0; cell < lab->weights->n_cells; cell++)
    total += lab->weights->values[cell];
  return total;
}

CsFactor *
cs_lab_joint (const CsLab *lab)
{
  CsFactor *joint = cs_factor_copy (lab->weights);

  cs_factor_normalise (joint, joint->n_cells);
  return joint;
}

int
cs_lab_cell_state (const CsLab *lab, gsize cell, int var)
{
  return (int) (cell / cs_factor_stride (lab->weights, lab->domain, var) %
                lab->domain->variables[var].n_states);
}

char *
cs_lab_name_cell (const CsLab *lab, gsize cell)
{
  GString *name = g_string_new (NULL);

  for (int v = 0; v < lab->domain->n_variables; v++) {
    const CsVariable *variable = &lab->domain->variables[v];

    g_string_append_printf (name, "%s%s = %s", v ? ", " : "", variable->name,
                            variable->states[cs_lab_cell_state (lab, cell, v)]);
  }
  return g_string_free (name, FALSE);
}

/* Takes the q, in hundredths, that brings the cell nearest. */
static void
move_q (CsLab *lab, gsize cell, double probability)
{
  CsPlant plant = lab->plant;
  double least_miss = fabs (lab->weights->values[cell] - probability);

  for (int step = 0; step <= 100; step++) {
    plant.q = step / 100.0;
    g_autofree double *table = cs_plant_table (&plant, 2);
    double miss = fabs (table[cell] - probability);

    if (miss < least_miss) {
      least_miss = miss;
      lab->plant.q = plant.q;
    }
  }
  follow_plant (lab);
}

/* How far `other` moves when `cell` rises by 1, such that it sums to 0 over any one variable. */
static double
leverage (const CsLab *lab, gsize cell, gsize other)
{
  double product = 1;

  for (int v = 0; v < lab->domain->n_variables; v++)
    if (cs_lab_cell_state (lab, cell, v) != cs_lab_cell_state (lab, other, v))
      product /= 1 - lab->domain->variables[v].n_states;
  return product;
}

static void
move_keeping_margins (CsLab *lab, gsize cell, double weight)
{
  double *values = lab->weights->values;
  double rise = weight - values[cell];

  for (gsize other = 0; other < lab->weights->n_cells; other++)
    if (values[other] + rise * leverage (lab, cell, other) < 0)
      rise = -values[other] / leverage (lab, cell, other);
  for (gsize other = 0; other < lab->weights->n_cells; other++)
    values[other] = fmax (values[other] + rise * leverage (lab, cell, other), 0);
}

static void
move_in_proportion (CsLab *lab, gsize cell, double weight, double total)
{
  double *values = lab->weights->values;
  gsize n_cells = lab->weights->n_cells;

  values[cell] = 0;
  double rest = cs_lab_total (lab);
  for (gsize other = 0; other < n_cells; other++)
    values[other] = (total - weight) * (rest > 0 ? values[other] / rest : 1.0 / (n_cells - 1));
  values[cell] = weight;
}

/* Rounding the running sum keeps the number of cases. */
static void
round_counts (CsFactor *counts)
{
  double sum = 0;

  for (gsize cell = 0; cell < counts->n_cells; cell++) {
    double before = round (sum);

    sum += counts->values[cell];
    counts->values[cell] = round (sum) - before;
  }
}

void
cs_lab_move_cell (CsLab *lab, gsize cell, double probability, gboolean keep_margins)
{
  double total = cs_lab_total (lab);
  double weight = total * fmin (fmax (probability, 0), 1);

  if (keep_margins && lab->preset && !lab->edited) {
    move_q (lab, cell, probability);
    return;
  }
  if (keep_margins)
    move_keeping_margins (lab, cell, weight);
  else
    move_in_proportion (lab, cell, weight, total);
  if (!lab->preset)
    round_counts (lab->weights);
  lab->edited = TRUE;
}

CsDataset *
cs_lab_cases (const CsLab *lab, CsJob *job, GError **error)
{
  g_autoptr (CsFactor) joint = cs_lab_joint (lab);

  if (!lab->preset)
    return cs_dataset_from_joint (lab->domain, joint->values, (guint32) cs_lab_total (lab));
  if (lab->n_rows == 0)
    return cs_dataset_from_joint (lab->domain, joint->values, CS_LAB_EXACT_CASES);

  g_autoptr (CsNetwork) network = cs_network_new (CS_NETWORK_MARKOV, NULL, lab->domain);
  g_ptr_array_add (network->factors, g_steal_pointer (&joint));
  return cs_network_sample (network, lab->n_rows, lab->seed, job, error);
}
