/* Runs and measures the cells of an experiment. */
#include "study/experiment.h"

#include "base/error.h"
#include "base/names.h"
#include "count/graph-fit.h"
#include "graph/dag.h"
#include "learn/lookahead/lookahead.h"
#include "learn/run-network.h"
#include "learn/scan.h"
#include "model/cross-entropy.h"
#include "model/hidden-groups.h"
#include "model/infer.h"
#include "model/sample.h"
#include "study/observed-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_SCAN_SECONDS 5

/* What a thread keeps from one cell to the next. */
typedef struct {
  CsJob *job;
  const CsControl *control;
  CsReference *reference; /* of `control` */
  int sample_index;
  CsDataset *sample;
} Worker;

typedef struct {
  CsExperiment *experiment;
  CsJob *job;
  Worker *workers;
} Batch;

static GArray *
scan_for_groups (CsDataset *dataset, CsJob *job)
{
  g_autoptr (GArray) found = NULL;
  GArray *groups;

  if (cs_scan_estimate (dataset, &CS_SCAN_OPTIONS_INIT) > MAX_SCAN_SECONDS)
    return NULL;
  found = cs_scan (dataset, &CS_SCAN_OPTIONS_INIT, job);
  groups = cs_groups_new ();
  for (guint i = 0; i < found->len; i++) {
    const CsGroup *group = &g_array_index (found, CsGroup, i);

    if (group->kind != CS_GROUP_ORDINARY)
      cs_groups_add (groups, group->members.nodes, group->members.n);
  }
  return groups;
}

static void
find_groups (CsExperiment *experiment, CsJob *job)
{
  for (guint c = 0; c < experiment->controls->len; c++) {
    CsControl *control = cs_experiment_control (experiment, (int) c);

    control->groups = control->network ? cs_network_hidden_groups (control->network, job, NULL)
                                       : scan_for_groups (cs_study_dataset (experiment->race), job);
  }
}

static CsDataset *
draw_sample (const CsExperiment *experiment, CsRow row, int repeat, CsJob *job, GError **error)
{
  if (experiment->race)
    return cs_dataset_ref (cs_study_dataset (experiment->race));
  return cs_network_sample (cs_experiment_control (experiment, row.control)->network,
                            cs_experiment_size (experiment, row.size), experiment->seed + repeat,
                            job, error);
}

static gboolean
follow_control (CsSettings *settings, CsNetwork *control, const CsDomain *domain, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (CsGraph) graph = NULL;
  g_autofree int *order = NULL;
  g_autofree char *list = NULL;
  g_autoptr (CsNetwork) directed = NULL;

  if (!control)
    return cs_fail (error, CS_ERROR_USAGE, _ ("Without a control there is no true order"));
  directed = cs_network_to_bayes (control, error);
  if (!directed)
    return FALSE;
  graph = cs_network_graph_over (directed, domain, FALSE);
  order = cs_graph_topological_order (graph);
  for (int i = 0; i < graph->n_nodes; i++)
    g_ptr_array_add (names, cs_names_escape (domain->variables[order[i]].name));
  list = g_strjoinv (",", (GStrv) names->pdata);
  return cs_settings_set (settings, "order", list, error);
}

static CsRun *
learn (const CsExperiment *experiment, CsRow row, int repeat, CsDataset *sample, CsJob *job,
       GError **error)
{
  g_autoptr (CsSettings) settings = cs_settings_copy (experiment->entrants->pdata[row.entrant]);

  if (cs_learner_find_option (settings->learner, cs_option_seed.name) &&
      cs_settings_is_default (settings, cs_option_seed.name))
    cs_settings_set_number (settings, cs_option_seed.name, (double) (experiment->seed + repeat));
  if (cs_learner_find_option (settings->learner, "order") &&
      g_str_equal (cs_settings_get (settings, "order"), CS_CONTROL_ORDER) &&
      !follow_control (settings, cs_experiment_control (experiment, row.control)->network,
                       sample->domain, error))
    return NULL;
  return cs_learn (settings, sample, experiment->race ? experiment->race->knowledge : NULL, job,
                   error);
}

guint
cs_experiment_count_directed (const CsExperiment *experiment)
{
  guint count = 0;

  for (guint e = 0; e < experiment->entrants->len; e++)
    count += ((const CsSettings *) experiment->entrants->pdata[e])->learner->directed;
  return count;
}

gboolean
cs_experiment_is_directed (const CsExperiment *experiment, int control)
{
  const CsNetwork *network = cs_experiment_control (experiment, control)->network;

  return network && network->kind == CS_NETWORK_BAYES &&
         cs_experiment_count_directed (experiment) == experiment->entrants->len;
}

CsComparison *
cs_experiment_compare (const CsExperiment *experiment, int row, const CsCell *cell)
{
  int index = cs_experiment_row (experiment, row).control;
  const CsNetwork *control = cs_experiment_control (experiment, index)->network;
  g_autoptr (CsGraph) truth = control ? cs_network_graph (control) : NULL;

  if (!control)
    return NULL;
  return cs_compare_graphs (cell->graph, cell->domain, truth, control->domain,
                            cs_experiment_is_directed (experiment, index));
}

static double
choose (int n, int k)
{
  double ways = 1;

  for (int i = 0; i < k; i++)
    ways = ways * MAX (n - i, 0) / (i + 1);
  return ways;
}

/* What the paper calls the graphs searched. Each pass at level i chooses among all sets of i absent
 * links, and so does the one that ends the level. */
static double
count_link_sets (const CsRun *run)
{
  const CsSettings *settings = cs_run_get_settings (run);
  const CsGraph *start = cs_run_get_start (run)->graph;
  int n_absent = start->n_nodes * (start->n_nodes - 1) / 2 - start->n_edges;
  double count = 0;
  int i = 0;

  if (settings->learner != &cs_learner_lookahead ||
      !g_str_equal (cs_settings_get (settings, "rules"), "paper"))
    return NAN;
  for (int level = 1; level <= cs_settings_get_int (settings, "depth"); level++) {
    count += choose (n_absent, level);
    for (; i < cs_run_n_passes (run) && cs_run_get_pass (run, i)->level == level; i++)
      if (cs_pass_accepted (cs_run_get_pass (run, i))) {
        n_absent -= cs_run_get_pass (run, i)->move.n_added;
        count += choose (n_absent, level);
      }
  }
  return count;
}

static gboolean
measure_against (CsCell *cell, const CsRun *run, const CsComparison *comparison, Worker *worker,
                 GError **error)
{
  g_autoptr (CsNetwork) learned =
      cs_run_network_at (run, cs_run_n_passes (run), NULL, worker->job, error);
  CsCrossEntropy cross_entropy;

  cell->values[CS_MEASURE_MISSING] = comparison->missing->len;
  cell->values[CS_MEASURE_EXTRA] = comparison->extra->len;
  if (comparison->directed)
    cell->values[CS_MEASURE_DISTANCE] = comparison->distance;
  if (!worker->reference)
    worker->reference = cs_reference_new (worker->control->network);
  if (!learned ||
      !cs_reference_cross_entropy (worker->reference, learned, worker->job, &cross_entropy, error))
    return FALSE;
  cell->values[CS_MEASURE_CROSS_ENTROPY] = cross_entropy.value;
  cell->estimated = cross_entropy.estimated;
  return TRUE;
}

/* Schwarz's criterion. A graph alone does not give that of a mixture or of hidden variables. */
static double
score_graph (const CsRun *run, const CsGraph *graph)
{
  CsDataset *dataset = cs_run_get_dataset (run);
  g_autoptr (CsCounter) counter = NULL;
  double n = (double) dataset->n_cases;

  if (cs_run_get_result (run)->networks->len > 1 ||
      cs_run_get_start (run)->domain->n_variables > graph->n_nodes)
    return NAN;
  counter = cs_counter_new (dataset, NULL);
  return -n * cs_graph_entropy (counter, graph) -
         cs_graph_parameters (counter, graph) * log (n) / 2;
}

static gboolean
measure (const CsExperiment *experiment, int row, CsCell *cell, const CsRun *run, Worker *worker,
         GError **error)
{
  const CsControl *control = worker->control;
  const CsResult *result = cs_run_get_result (run);
  g_autoptr (CsComparison) comparison = NULL;

  cell->domain = cs_domain_ref (cs_run_get_dataset (run)->domain);
  cell->graph = cs_run_observed_graph (run, cs_run_network_graph_at (run, cs_run_n_passes (run)));
  cell->values[CS_MEASURE_SEARCHED] = experiment->race ? NAN : count_link_sets (run);
  cell->values[CS_MEASURE_SCORED] = (double) result->n_scored;
  cell->values[CS_MEASURE_SECONDS] = result->seconds;
  cell->values[CS_MEASURE_LINKS] = cell->graph->n_edges;
  cell->values[CS_MEASURE_CLIQUE] = cs_graph_complexity (cell->graph, cell->domain).largest_clique;
  if (control->groups && control->groups->len > 0)
    cell->values[CS_MEASURE_GROUPS] = cs_groups_count_found (
        control->groups, control->network ? control->network->domain : cell->domain, cell->graph,
        cell->domain);
  comparison = cs_experiment_compare (experiment, row, cell);
  if (comparison)
    return measure_against (cell, run, comparison, worker, error);
  cell->values[CS_MEASURE_BIC] = score_graph (run, cell->graph);
  return TRUE;
}

/* Items run through the entrants fastest, so a worker can often keep its sample. */
static void
run_cell (gsize item, int worker_index, gpointer data)
{
  const Batch *batch = data;
  CsExperiment *experiment = batch->experiment;
  Worker *worker = &batch->workers[worker_index];
  int n_entrants = (int) experiment->entrants->len;
  int sample_index = (int) item / n_entrants;
  int repeat = sample_index % experiment->n_repeats;
  int row_index = sample_index / experiment->n_repeats * n_entrants + (int) item % n_entrants;
  CsRow row = cs_experiment_row (experiment, row_index);
  CsCell *cell = &experiment->cells[row_index * experiment->n_repeats + repeat];
  g_autoptr (GError) error = NULL;
  g_autoptr (CsRun) run = NULL;

  if (worker->control != cs_experiment_control (experiment, row.control)) {
    worker->control = cs_experiment_control (experiment, row.control);
    g_clear_pointer (&worker->reference, cs_reference_unref);
  }
  if (!worker->sample || worker->sample_index != sample_index) {
    g_clear_pointer (&worker->sample, cs_dataset_unref);
    worker->sample = draw_sample (experiment, row, repeat, worker->job, &error);
    worker->sample_index = sample_index;
  }
  for (int m = 0; m < CS_N_MEASURES; m++)
    cell->values[m] = NAN;
  run =
      worker->sample ? learn (experiment, row, repeat, worker->sample, worker->job, &error) : NULL;
  if (!run ||
      (!cs_job_stopped (batch->job) && !measure (experiment, row_index, cell, run, worker, &error)))
    cell->problem = g_strdup (error->message);
  if (cs_job_stopped (batch->job))
    return;

  if (experiment->race)
    cell->run = g_steal_pointer (&run);
  if (repeat > 0 && !experiment->preset) {
    g_clear_pointer (&cell->graph, cs_graph_free);
    g_clear_pointer (&cell->domain, cs_domain_unref);
  }
  g_atomic_int_set (&cell->finished, TRUE);
  cs_job_advance (batch->job, 1);
}

void
cs_experiment_run (CsExperiment *experiment, CsJob *job)
{
  int n_cells = experiment->n_rows * experiment->n_repeats;
  int n_threads = cs_job_get_threads (job);
  int n_workers = experiment->race ? 1 : MIN (n_threads, n_cells);
  g_autoptr (CsJob) team = cs_job_new_child (job, n_workers);
  g_autofree Worker *workers = g_new0 (Worker, n_workers);
  Batch batch = { experiment, job, workers };

  find_groups (experiment, job);
  for (int w = 0; w < n_workers; w++)
    workers[w].job = cs_job_new_child (job, n_threads / n_workers);
  cs_job_begin (job, _ ("Learning networks"), n_cells);
  cs_job_parallel (team, n_cells, run_cell, &batch);
  for (int w = 0; w < n_workers; w++) {
    cs_job_unref (workers[w].job);
    g_clear_pointer (&workers[w].reference, cs_reference_unref);
    g_clear_pointer (&workers[w].sample, cs_dataset_unref);
  }
}

const CsCell *
cs_experiment_cell (const CsExperiment *experiment, int row, int repeat)
{
  const CsCell *cell = &experiment->cells[row * experiment->n_repeats + repeat];

  return g_atomic_int_get (&cell->finished) ? cell : NULL;
}

int
cs_experiment_count_finished (const CsExperiment *experiment)
{
  int count = 0;

  for (int i = 0; i < experiment->n_rows * experiment->n_repeats; i++)
    count += g_atomic_int_get (&experiment->cells[i].finished);
  return count;
}

CsSummary
cs_experiment_summarise (const CsExperiment *experiment, int row, CsMeasure measure)
{
  CsSummary summary = { 0, NAN, NAN, NAN, NAN };
  double sum = 0;
  double squares = 0;

  for (int repeat = 0; repeat < experiment->n_repeats; repeat++) {
    const CsCell *cell = cs_experiment_cell (experiment, row, repeat);
    double value = cell ? cell->values[measure] : NAN;

    if (isnan (value))
      continue;
    sum += value;
    summary.n++;
    /* Welford's update. */
    if (summary.n > 1)
      squares += (value - summary.mean) * (value - sum / summary.n);
    summary.mean = sum / summary.n;
    summary.min = fmin (summary.min, value);
    summary.max = fmax (summary.max, value);
  }
  if (summary.n > 0)
    summary.deviation = sqrt (MAX (squares, 0) / MAX (summary.n - 1, 1));
  return summary;
}

static CsStudy *
study_of_sample (const CsExperiment *experiment, CsRow row, int repeat, CsDataset *sample)
{
  const CsControl *control = cs_experiment_control (experiment, row.control);
  g_autofree char *title = g_strdup_printf (_ ("%s, seed %llu"), control->label,
                                            (unsigned long long) experiment->seed + repeat);
  g_autoptr (CsSource) source = cs_source_new_from_dataset (sample, title);
  CsStudy *study = cs_study_new (source);

  study->example = TRUE;
  cs_study_set_control (study, control->network);
  return study;
}

CsStudy *
cs_experiment_open (const CsExperiment *experiment, int row_index, int repeat, CsJob *job,
                    GError **error)
{
  CsRow row = cs_experiment_row (experiment, row_index);
  g_autoptr (CsDataset) sample = draw_sample (experiment, row, repeat, job, error);
  g_autoptr (CsRun) run = sample ? learn (experiment, row, repeat, sample, job, error) : NULL;
  CsStudy *study;

  if (!run || !cs_job_check (job, error))
    return NULL;
  study = experiment->race ? cs_study_copy (experiment->race)
                           : study_of_sample (experiment, row, repeat, sample);
  cs_settings_free (study->settings);
  study->settings = cs_settings_copy (cs_run_get_settings (run));
  g_ptr_array_add (study->runs, g_steal_pointer (&run));
  return study;
}
