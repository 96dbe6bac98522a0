#include "study/lesson/measure.h"

#include "base/error.h"
#include "base/random.h"
#include "count/graph-fit.h"
#include "graph/chordal.h"
#include "learn/describe.h"
#include "learn/lab/words.h"
#include "learn/lookahead/lookahead.h"
#include "study/assessment.h"
#include "study/experiment-presets.h"

#include <glib/gi18n.h>
#include <math.h>

/* A stage, with what most measures need of it. */
typedef struct {
  const CsStage *stage;
  const CsDomain *domain;
  CsCounter *counter;
  const CsGraph *graph; /* NULL without a run */
  const char *argument;
  CsJob *job;
  GError **error;
  CsReading *reading; /* a measure that is not a number sets its words */
} Probe;

typedef enum {
  NEEDS_DATA,
  NEEDS_LAB,
  NEEDS_RUN,
  NEEDS_CONTROL, /* and a run */
} Needs;

typedef struct {
  const char *name;
  Needs needs;
  char *(*format) (double number);
  double (*measure) (Probe *probe);
} Measure;

static char *
as_count (double number)
{
  return g_strdup_printf ("%'.*f", number != floor (number), number);
}

static char *
as_percent (double share)
{
  return g_strdup_printf (_ ("%g%%"), round (100 * share));
}

static char *
as_power (double number)
{
  static const char *const digits[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  int power = (int) floor (log10 (number));

  if (power < 6)
    return as_count (number);
  return g_strdup_printf ("%.1f × 10%s%s", number / pow (10, power),
                          power >= 10 ? digits[power / 10 % 10] : "", digits[power % 10]);
}

static double
count_rows (Probe *probe)
{
  return (double) cs_counter_get_dataset (probe->counter)->n_cases;
}

static double
count_variables (Probe *probe)
{
  return probe->domain->n_variables;
}

static double
count_pairs (Probe *probe)
{
  return count_variables (probe) * (count_variables (probe) - 1) / 2;
}

static double
entropy_of (Probe *probe, const char *list)
{
  g_auto (CsNodes) vars = { 0 };

  if (!cs_stage_find_variables (probe->domain, list, &vars, NULL))
    return NAN;
  return cs_counter_entropy (probe->counter, vars.nodes, vars.n);
}

static double
joint_entropy (Probe *probe)
{
  return entropy_of (probe, probe->argument);
}

/* "a|b,c" is what b and c tell about a, and "a|b|c" what b tells about a once c is known. */
static double
measure_information (Probe *probe)
{
  g_auto (GStrv) sets = g_strsplit (probe->argument, "|", 3);

  if (g_strv_length (sets) < 2)
    return NAN;

  g_autofree char *first = g_strjoin (",", sets[0], sets[2], NULL);
  g_autofree char *second = g_strjoin (",", sets[1], sets[2], NULL);
  g_autofree char *all = g_strjoinv (",", sets);
  return entropy_of (probe, first) + entropy_of (probe, second) - entropy_of (probe, all) -
         (sets[2] ? entropy_of (probe, sets[2]) : 0);
}

/* "a,b,c" is the chance that a is in its first state when b and c are in theirs. */
static double
measure_chance (Probe *probe)
{
  g_auto (CsNodes) vars = { 0 };

  if (!cs_stage_find_variables (probe->domain, probe->argument, &vars, NULL) || vars.n == 0)
    return NAN;

  gsize n_cells = (gsize) cs_domain_cells (probe->domain, vars.nodes, vars.n);
  gsize stride = n_cells / probe->domain->variables[vars.nodes[0]].n_states;
  g_autofree guint32 *counts = g_new (guint32, n_cells);
  double given = 0;
  cs_counter_table (probe->counter, vars.nodes, vars.n, counts);
  for (gsize cell = 0; cell < n_cells; cell += stride)
    given += counts[cell];
  return counts[0] / given;
}

static double
lab_verdict (Probe *probe)
{
  g_autoptr (CsLabReport) report = cs_lab_report_new (probe->stage->lab, probe->job, probe->error);

  if (report) {
    probe->reading->text = g_strdup (cs_lab_describe_verdict (report));
    probe->reading->key = cs_lab_verdict_words[report->verdict];
  }
  return NAN;
}

static double
lab_depth (Probe *probe)
{
  g_autoptr (CsLabReport) report = cs_lab_report_new (probe->stage->lab, probe->job, probe->error);

  return report ? (double) report->depth : NAN;
}

static double
count_links (Probe *probe)
{
  return probe->graph->n_edges;
}

static double
has_links (Probe *probe)
{
  return probe->graph->n_edges > 0;
}

static double
is_linked (Probe *probe)
{
  g_auto (CsNodes) vars = { 0 };

  if (!cs_stage_find_variables (probe->domain, probe->argument, &vars, NULL))
    return NAN;
  return cs_graph_is_complete (probe->graph, vars.nodes, vars.n);
}

static double
count_neighbours (Probe *probe)
{
  g_auto (CsNodes) vars = { 0 };

  if (!cs_stage_find_variables (probe->domain, probe->argument, &vars, NULL) || vars.n != 1)
    return NAN;
  return cs_bits_count (cs_graph_neighbours (probe->graph, vars.nodes[0]), probe->graph->n_words);
}

static double
count_cliques (Probe *probe)
{
  g_autoptr (CsJunctionForest) forest = cs_junction_forest_new (probe->graph);

  return forest ? (double) forest->n_cliques : NAN;
}

static double
forest_entropy (const Probe *probe, double per_clique, double per_sepset)
{
  g_autoptr (CsJunctionForest) forest = cs_junction_forest_new (probe->graph);
  double total = 0;

  if (!forest)
    return NAN;
  for (const CsClique *c = forest->cliques; c < forest->cliques + forest->n_cliques; c++)
    total += per_clique * cs_counter_entropy (probe->counter, c->members.nodes, c->members.n) +
             per_sepset * cs_counter_entropy (probe->counter, c->sepset.nodes, c->sepset.n);
  return total;
}

static double
clique_entropy (Probe *probe)
{
  return forest_entropy (probe, 1, 0);
}

static double
sepset_entropy (Probe *probe)
{
  return forest_entropy (probe, 0, 1);
}

static double
cliques_less_sepsets (Probe *probe)
{
  return forest_entropy (probe, 1, -1);
}

static double
measure_entropy (Probe *probe)
{
  return cs_run_entropy_at (probe->stage->run, probe->stage->position);
}

/* The move being tried, or else the last that was made. */
static const CsMove *
current_move (const CsStage *stage)
{
  if (stage->trial)
    return &stage->trial->move;
  for (int i = stage->position - 1; i >= 0; i--)
    if (cs_pass_accepted (cs_run_get_pass (stage->run, i)))
      return &cs_run_get_pass (stage->run, i)->move;
  return NULL;
}

static double
move_decrement (Probe *probe)
{
  const CsMove *move = current_move (probe->stage);

  return move ? move->decrement : NAN;
}

static double
move_links (Probe *probe)
{
  const CsMove *move = current_move (probe->stage);

  if (move && move->n_added > 0)
    probe->reading->text = cs_describe_edges (probe->domain, move->added, move->n_added);
  return NAN;
}

static double
cycle_length (Probe *probe)
{
  return probe->stage->trial ? (double) probe->stage->trial->path.n : NAN;
}

static double
group_size (Probe *probe)
{
  const CsSettings *settings = cs_run_get_settings (probe->stage->run);

  if (settings->learner != &cs_learner_lookahead)
    return NAN;
  return cs_lookahead_group_size (cs_settings_get_int (settings, "depth"));
}

static double
count_groups (Probe *probe)
{
  const CsRun *run = probe->stage->run;

  if (cs_run_get_settings (run)->learner != &cs_learner_lookahead)
    return NAN;
  return cs_lookahead_estimate (cs_run_get_settings (run), cs_run_get_dataset (run),
                                cs_run_get_knowledge (run))
      .moves;
}

/* The order of the steps in section 6 of the paper: the variables of a subdomain to the power 2η,
 * where η is the argument. */
static double
paper_steps (Probe *probe)
{
  guint n_subdomains = cs_run_get_knowledge (probe->stage->run)->subdomains->len;

  return pow (count_variables (probe) / MAX (n_subdomains, 1),
              2 * cs_lab_read_number (probe->argument));
}

static double
control_entropy (Probe *probe)
{
  g_autoptr (CsGraph) graph =
      cs_network_graph_over (probe->stage->study->control, probe->domain, FALSE);

  return cs_graph_entropy (probe->counter, graph);
}

static double
entropy_gap (Probe *probe)
{
  return measure_entropy (probe) - control_entropy (probe);
}

static CsAssessment *
assess (const Probe *probe)
{
  const CsStage *stage = probe->stage;
  g_autoptr (CsReference) reference = cs_reference_new (stage->study->control);

  return cs_assess_run (reference, stage->run, stage->position, probe->counter, TRUE, probe->job,
                        probe->error);
}

static double
count_missing (Probe *probe)
{
  g_autoptr (CsAssessment) assessment = assess (probe);

  return assessment ? (double) assessment->comparison->missing->len : NAN;
}

static double
count_extra (Probe *probe)
{
  g_autoptr (CsAssessment) assessment = assess (probe);

  return assessment ? (double) assessment->comparison->extra->len : NAN;
}

static double
cross_entropy (Probe *probe)
{
  g_autoptr (CsAssessment) assessment = assess (probe);

  return assessment ? assessment->cross_entropy.value : NAN;
}

static double
groups_found (Probe *probe)
{
  g_autoptr (CsAssessment) assessment = assess (probe);

  return assessment ? (double) assessment->n_groups_found : NAN;
}

/* "k2 lookahead": the mean number of hidden groups that one method of a preset experiment finds in
 * samples as large as the stage's. */
static double
preset_found (Probe *probe)
{
  g_auto (GStrv) words = g_strsplit (probe->argument, " ", -1);
  const CsPreset *preset = g_strv_length (words) == 2 ? cs_preset_find (words[0]) : NULL;

  if (!preset)
    return NAN;

  g_autofree char *size = g_strdup_printf ("%.0f", count_rows (probe));
  CsGrid grid = preset->grid;
  grid.methods = words[1];
  grid.sizes = size;
  g_autoptr (CsExperiment) experiment =
      cs_experiment_new (&grid, NULL, CS_DEFAULT_SEED, probe->error);
  if (!experiment)
    return NAN;
  cs_experiment_run (experiment, probe->job);
  return cs_experiment_summarise (experiment, 0, CS_MEASURE_GROUPS).mean;
}

static const Measure measures[] = {
  { "rows", NEEDS_DATA, as_count, count_rows },
  { "variables", NEEDS_DATA, as_count, count_variables },
  { "pairs", NEEDS_DATA, as_count, count_pairs },
  { "entropy-of", NEEDS_DATA, cs_lab_format_nats, joint_entropy },
  { "information", NEEDS_DATA, cs_lab_format_nats, measure_information },
  { "chance", NEEDS_DATA, as_percent, measure_chance },
  { "preset-found", NEEDS_DATA, as_percent, preset_found },
  { "verdict", NEEDS_LAB, NULL, lab_verdict },
  { "depth-needed", NEEDS_LAB, as_count, lab_depth },
  { "links", NEEDS_RUN, as_count, count_links },
  { "any-link", NEEDS_RUN, as_percent, has_links },
  { "linked", NEEDS_RUN, as_percent, is_linked },
  { "degree", NEEDS_RUN, as_count, count_neighbours },
  { "cliques", NEEDS_RUN, as_count, count_cliques },
  { "clique-entropy", NEEDS_RUN, cs_lab_format_nats, clique_entropy },
  { "sepset-entropy", NEEDS_RUN, cs_lab_format_nats, sepset_entropy },
  { "forest-entropy", NEEDS_RUN, cs_lab_format_nats, cliques_less_sepsets },
  { "entropy", NEEDS_RUN, cs_lab_format_nats, measure_entropy },
  { "decrement", NEEDS_RUN, cs_lab_format_nats, move_decrement },
  { "move", NEEDS_RUN, NULL, move_links },
  { "cycle", NEEDS_RUN, as_count, cycle_length },
  { "group-size", NEEDS_RUN, as_count, group_size },
  { "groups", NEEDS_RUN, cs_describe_count, count_groups },
  { "paper-steps", NEEDS_RUN, as_power, paper_steps },
  { "control-entropy", NEEDS_CONTROL, cs_lab_format_nats, control_entropy },
  { "gap", NEEDS_CONTROL, cs_lab_format_nats, entropy_gap },
  { "missing", NEEDS_CONTROL, as_count, count_missing },
  { "extra", NEEDS_CONTROL, as_count, count_extra },
  { "cross-entropy", NEEDS_CONTROL, cs_lab_format_nats, cross_entropy },
  { "groups-found", NEEDS_CONTROL, as_count, groups_found },
};

static const Measure *
find_measure (const char *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (measures); i++)
    if (g_str_equal (measures[i].name, name))
      return &measures[i];
  cs_fail (error, CS_ERROR_INPUT, _ ("There is no measure “%s”"), name);
  return NULL;
}

static gboolean
stage_has (const CsStage *stage, Needs needs)
{
  if (needs == NEEDS_DATA || needs == NEEDS_LAB)
    return needs == NEEDS_DATA || stage->lab;
  return stage->run &&
         cs_run_get_start (stage->run)->domain->n_variables ==
             cs_study_dataset (stage->study)->domain->n_variables &&
         (needs == NEEDS_RUN || stage->study->control);
}

/* Adds to `reading`. */
static gboolean
read_stage (const Measure *measure, const CsLessonValue *value, const CsStage *stage,
            CsReading *reading, CsJob *job, GError **error)
{
  g_autoptr (CsDataset) dataset = stage->lab ? cs_lab_cases (stage->lab, job, error)
                                             : cs_dataset_ref (cs_study_dataset (stage->study));
  if (!dataset)
    return FALSE;

  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  g_autoptr (CsGraph) graph = stage->run ? cs_run_graph_at (stage->run, stage->position) : NULL;
  GError *problem = NULL;
  Probe probe = { stage, dataset->domain, counter, graph, value->argument ? value->argument : "",
                  job,   &problem,        reading };

  g_clear_pointer (&reading->text, g_free);
  reading->number += stage_has (stage, measure->needs) ? measure->measure (&probe) : NAN;
  if (!problem)
    return cs_job_check (job, error);
  g_propagate_error (error, problem);
  return FALSE;
}

static gboolean
read_repeats (const Measure *measure, const CsLessonValue *value, CsReading *reading, CsJob *job,
              GError **error)
{
  g_autoptr (GHashTable) setup = cs_setup_copy (value->setup);

  for (int repeat = 0; repeat < value->n_repeats; repeat++) {
    if (value->n_repeats > 1)
      g_hash_table_insert (setup, g_strdup ("seed"), g_strdup_printf ("%d", repeat + 1));

    g_autoptr (CsStage) stage = cs_stage_new (setup, job, error);
    if (!stage || !read_stage (measure, value, stage, reading, job, error))
      return FALSE;
  }
  reading->number /= value->n_repeats;
  return TRUE;
}

CsReading *
cs_reading_new (const CsLessonValue *value, const CsStage *stage, CsJob *job, GError **error)
{
  g_autoptr (CsReading) reading = g_new0 (CsReading, 1);
  const Measure *measure = find_measure (value->measure, error);

  if (!measure || (value->setup ? !read_repeats (measure, value, reading, job, error)
                                : !read_stage (measure, value, stage, reading, job, error)))
    return NULL;
  if (!reading->text)
    reading->text = isnan (reading->number) ? g_strdup ("–") : measure->format (reading->number);
  return g_steal_pointer (&reading);
}

void
cs_reading_free (CsReading *reading)
{
  g_free (reading->text);
  g_free (reading);
}
