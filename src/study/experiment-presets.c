#include "study/experiment-presets.h"

#include "model/compare.h"

#include <glib/gi18n.h>
#include <math.h>

#define BIT(measure) (1U << CS_MEASURE_##measure)

/* The runs of all entrants and sizes on one control with one seed. */
typedef struct {
  const CsExperiment *experiment;
  int control;
  int repeat;
  int n_runs; /* numbered as the control's rows are */
} Trial;

typedef enum {
  UNTRUE,
  TRUE_HERE,
  TIED,
  NOT_TRIED
} Outcome;

struct _CsClaim {
  const char *name;
  const char *text;
  Outcome (*test) (const Trial *trial);
};

static const CsCell *
trial_cell (const Trial *trial, int run)
{
  return cs_experiment_cell (trial->experiment, trial->control * trial->n_runs + run,
                             trial->repeat);
}

static double
value (const Trial *trial, int run, CsMeasure measure)
{
  return trial_cell (trial, run)->values[measure];
}

static Outcome
outcome (gboolean is_true)
{
  return is_true ? TRUE_HERE : UNTRUE;
}

static Outcome
is_lower (double a, double b)
{
  return a == b ? TIED : outcome (a < b);
}

/* From each run to the next it never rises, and by the last it has fallen. */
static Outcome
falls (const Trial *trial, CsMeasure measure)
{
  for (int run = 1; run < trial->n_runs; run++)
    if (value (trial, run, measure) > value (trial, run - 1, measure))
      return UNTRUE;
  return is_lower (value (trial, trial->n_runs - 1, measure), value (trial, 0, measure));
}

static Outcome
links_fall (const Trial *trial)
{
  return falls (trial, CS_MEASURE_LINKS);
}

static Outcome
cross_entropy_falls (const Trial *trial)
{
  return falls (trial, CS_MEASURE_CROSS_ENTROPY);
}

static Outcome
shallow_searches_miss (const Trial *trial)
{
  return outcome (value (trial, 0, CS_MEASURE_GROUPS) == 0 &&
                  value (trial, 1, CS_MEASURE_GROUPS) == 0);
}

static Outcome
last_is_exact (const Trial *trial)
{
  int last = trial->n_runs - 1;

  return outcome (value (trial, last, CS_MEASURE_MISSING) == 0 &&
                  value (trial, last, CS_MEASURE_EXTRA) == 0);
}

static Outcome
falls_tenfold (const Trial *trial)
{
  return outcome (value (trial, 1, CS_MEASURE_CROSS_ENTROPY) >=
                  10 * value (trial, 2, CS_MEASURE_CROSS_ENTROPY));
}

static Outcome
first_has_extra (const Trial *trial)
{
  return outcome (value (trial, 0, CS_MEASURE_EXTRA) > 0);
}

static Outcome
last_has_missing (const Trial *trial)
{
  return outcome (value (trial, trial->n_runs - 1, CS_MEASURE_MISSING) > 0);
}

static Outcome
middle_is_closest (const Trial *trial)
{
  return is_lower (value (trial, 1, CS_MEASURE_CROSS_ENTROPY),
                   fmin (value (trial, 0, CS_MEASURE_CROSS_ENTROPY),
                         value (trial, 2, CS_MEASURE_CROSS_ENTROPY)));
}

/* The rare state is the first variable's. */
static Outcome
rare_is_unlinked (const Trial *trial)
{
  const CsGraph *graph = trial_cell (trial, trial->n_runs - 1)->graph;

  return outcome (cs_bits_count (cs_graph_neighbours (graph, 0), graph->n_words) == 0);
}

static Outcome
last_finds_groups (const Trial *trial)
{
  const GArray *groups = cs_experiment_control (trial->experiment, trial->control)->groups;

  if (!groups || groups->len == 0)
    return NOT_TRIED;
  return outcome (value (trial, trial->n_runs - 1, CS_MEASURE_GROUPS) == groups->len);
}

/* The paper calls its own increases slight, and the largest are 8 links and 2 clique members. */
static Outcome
growth_is_slight (const Trial *trial)
{
  const CsNetwork *control = cs_experiment_control (trial->experiment, trial->control)->network;
  g_autoptr (CsGraph) graph = cs_network_moral_graph (control);
  CsComplexity truth = cs_graph_complexity (graph, control->domain);

  for (int run = 0; run < trial->n_runs; run++)
    if (value (trial, run, CS_MEASURE_LINKS) > truth.n_edges + 8 ||
        value (trial, run, CS_MEASURE_CLIQUE) > truth.largest_clique + 2)
      return UNTRUE;
  return TRUE_HERE;
}

/* At each size the entrants are K2, K2 in the true order, and lookahead. */
static Outcome
k2_misses_with_most_cases (const Trial *trial)
{
  return outcome (value (trial, trial->n_runs - 3, CS_MEASURE_GROUPS) == 0);
}

static Outcome
ordered_k2_misses_with_most_cases (const Trial *trial)
{
  return outcome (value (trial, trial->n_runs - 2, CS_MEASURE_GROUPS) == 0);
}

static const CsClaim figure_7_claims[] = {
  { "shallow-misses", N_ ("Depths 1 and 2 miss the hidden triple."), shallow_searches_miss },
  { "deep-is-exact", N_ ("Depth 3 learns exactly the control’s graph."), last_is_exact },
  { "tenfold", N_ ("Cross entropy falls at least tenfold from depth 2 to depth 3."),
    falls_tenfold },
  { NULL },
};

static const CsClaim figure_8_claims[] = {
  { "simpler", N_ ("A smaller α gives fewer links."), links_fall },
  { "false-links", N_ ("The largest α adds links that the control lacks."), first_has_extra },
  { "missed-links", N_ ("The smallest α misses true links."), last_has_missing },
  { "medium-is-best", N_ ("With few cases, the medium α has the lowest cross entropy."),
    middle_is_closest },
  { NULL },
};

static const CsClaim figure_9_claims[] = {
  { "simpler", N_ ("A smaller α gives fewer links."), links_fall },
  { "closer", N_ ("With more cases, cross entropy falls as α does."), cross_entropy_falls },
  { "rare-unlinked", N_ ("The smallest α leaves the variable with the rare state unlinked."),
    rare_is_unlinked },
  { NULL },
};

static const CsClaim table_4_claims[] = {
  { "simpler", N_ ("The smaller α gives fewer links."), links_fall },
  { "closer", N_ ("The smaller α gives the lower cross entropy."), cross_entropy_falls },
  { "slight", N_ ("Learned graphs exceed their control by at most 8 links and 2 clique members."),
    growth_is_slight },
  { "groups-found", N_ ("The smaller α finds the hidden triples of b and d."), last_finds_groups },
  { NULL },
};

static const CsClaim k2_claims[] = {
  { "k2-misses", N_ ("K2 misses the hidden triple even with the most cases."),
    k2_misses_with_most_cases },
  { "ordered-k2-misses", N_ ("It does so even when it is given the true order."),
    ordered_k2_misses_with_most_cases },
  { "lookahead-finds", N_ ("Lookahead finds it with the most cases."), last_finds_groups },
  { NULL },
};

static const CsPreset presets[] = {
  {
    .name = "figure-7",
    .title = N_("Figure 7: Looking Deeper"),
    .summary = N_("Depths 1 to 3 on a control with a hidden triple, with 10,000 cases and α 0.001."),
    .caveat = N_("The paper’s control is lost. Ours matches only its counts of variables, links and "
                  "largest clique, so compare trends and not digits."),
    .grid = { "table-4b", "10000", "lookahead", "1,2,3", "0.001", "paper", 20 },
    .measures = BIT (LINKS) | BIT (MISSING) | BIT (EXTRA) | BIT (CROSS_ENTROPY) | BIT (GROUPS),
    .plotted = CS_MEASURE_CROSS_ENTROPY,
    .published = { { CS_MEASURE_CROSS_ENTROPY, (const double[]){ 0.02173, 0.02173, 0.00088 } } },
    .claims = figure_7_claims,
  },
  {
    .name = "figure-8",
    .title = N_("Figure 8: α with Few Cases"),
    .summary = N_("Three levels of α with 250 cases, on a control with a rare state."),
    .caveat = N_("The paper’s control is lost. Ours matches only its count of variables and its rare "
                  "state, so compare trends and not digits. The paper states no depth; this uses 1."),
    .grid = { "rare-state", "250", "lookahead", "1", "0.3,0.001,0.0001", "paper", 20 },
    .measures = BIT (LINKS) | BIT (MISSING) | BIT (EXTRA) | BIT (CLIQUE) | BIT (CROSS_ENTROPY),
    .plotted = CS_MEASURE_CROSS_ENTROPY,
    .published = { { CS_MEASURE_CROSS_ENTROPY, (const double[]){ 0.1444, 0.0649, 0.2027 } } },
    .claims = figure_8_claims,
  },
  {
    .name = "figure-9",
    .title = N_("Figure 9: α with More Cases"),
    .summary = N_("Four levels of α with 1,000 cases, on a control with a rare state."),
    .caveat = N_("The paper’s control is lost. Ours matches only its count of variables and its rare "
                  "state, so compare trends and not digits. The paper states no depth; this uses 1."),
    .grid = { "rare-state", "1000", "lookahead", "1", "0.3,0.2,0.001,0.00001", "paper", 20 },
    .measures = BIT (LINKS) | BIT (MISSING) | BIT (EXTRA) | BIT (CLIQUE) | BIT (CROSS_ENTROPY),
    .plotted = CS_MEASURE_CROSS_ENTROPY,
    .published = { { CS_MEASURE_CROSS_ENTROPY, (const double[]){ 0.4885, 0.1158, 0.0805, 0.0381 } } },
    .claims = figure_9_claims,
  },
  {
    .name = "table-4",
    .title = N_("Table 4: Ten Controls"),
    .summary = N_("Ten controls at depth 3, with 10,000 cases and two levels of α."),
    .caveat = N_("The paper’s controls are lost. Ours match only their counts of links and largest "
                  "clique, shown in brackets, so compare trends and not digits. Graphs searched "
 "counts every set of links that each pass chooses among, as the paper does; our "
 "search needs to score only a few of them."),
    .grid = { "table-4a,table-4b,table-4c,table-4d,table-4e,table-4f,table-4g,table-4h,table-4i,table-4j",
              "10000", "lookahead", "3", "0.1,0.001", "paper", 1 },
    .measures = BIT (SEARCHED) | BIT (LINKS) | BIT (CLIQUE) | BIT (CROSS_ENTROPY),
    .plotted = CS_MEASURE_LINKS,
    .control_labels = (const char *const[]){ "a (12, 3)", "b (12, 3)", "c (20, 5)", "d (18, 5)", "e (14, 4)", "f (18, 4)", "g (20, 4)", "h (15, 3)", "i (15, 4)", "j (21, 4)" },
    .published = {
      { CS_MEASURE_SEARCHED, (const double[]){ 5530, 6491, 7423, 13631, 11374, 10044, 5730, 4311, 4310, 5560, 3709, 4338, 3128, 3479, 3059, 5123, 4310, 4689, 3128, 4038 } },
      { CS_MEASURE_LINKS, (const double[]){ 14, 12, 20, 12, 24, 21, 22, 18, 17, 16, 22, 19, 24, 24, 21, 17, 17, 16, 24, 21 } },
      { CS_MEASURE_CLIQUE, (const double[]){ 4, 3, 5, 3, 6, 6, 5, 5, 4, 4, 5, 4, 5, 5, 5, 4, 4, 4, 5, 4 } },
      { CS_MEASURE_CROSS_ENTROPY, (const double[]){ 0.0145, 0.0137, 0.0215, 0.0009, 0.1967, 0.1942, 0.0283, 0.0070, 0.0048, 0.0042, 0.0037, 0.0021, 0.0044, 0.0044, 0.0038, 0.0020, 0.0037, 0.0033, 0.0053, 0.0024 } },
    },
    .claims = table_4_claims,
  },
  {
    .name = "k2",
    .title = N_("Does K2 Miss Hidden Groups?"),
    .summary = N_("The paper leaves this open. K2 and lookahead meet a full hidden "
 "triple in samples of 100 to 100,000 cases."),
    .grid = { "hidden-triple", "100,300,1000,3000,10000,30000,100000", "k2,k2:order=" CS_CONTROL_ORDER ",lookahead", .n_repeats = 100 },
    .measures = BIT (LINKS) | BIT (MISSING) | BIT (EXTRA) | BIT (CROSS_ENTROPY) | BIT (GROUPS),
    .plotted = CS_MEASURE_GROUPS,
    .claims = k2_claims,
  },
  { NULL },
};

const CsPreset *
cs_presets (void)
{
  return presets;
}

const CsPreset *
cs_preset_find (const char *name)
{
  for (const CsPreset *preset = presets; preset->name; preset++)
    if (g_str_equal (preset->name, name))
      return preset;
  return NULL;
}

CsExperiment *
cs_preset_plan (const CsPreset *preset, int n_repeats, guint64 seed, GError **error)
{
  CsGrid grid = preset->grid;
  CsExperiment *experiment;

  if (n_repeats != 0)
    grid.n_repeats = n_repeats;
  experiment = cs_experiment_new (&grid, NULL, seed, error);
  if (!experiment)
    return NULL;
  experiment->preset = preset;
  for (guint c = 0; preset->control_labels && c < experiment->controls->len; c++) {
    CsControl *control = cs_experiment_control (experiment, (int) c);

    g_free (control->label);
    control->label = g_strdup (preset->control_labels[c]);
  }
  return experiment;
}

double
cs_experiment_published (const CsExperiment *experiment, int row, CsMeasure measure)
{
  if (experiment->preset)
    for (const CsPublished *published = experiment->preset->published; published->values;
         published++)
      if (published->measure == measure)
        return published->values[row];
  return NAN;
}

static gboolean
is_finished (const Trial *trial)
{
  for (int run = 0; run < trial->n_runs; run++)
    if (!trial_cell (trial, run) || trial_cell (trial, run)->problem)
      return FALSE;
  return TRUE;
}

static CsFinding
try_claim (const CsExperiment *experiment, const CsClaim *claim)
{
  CsFinding finding = { claim->name, _ (claim->text) };
  Trial trial = { experiment, .n_runs = experiment->n_rows / (int) experiment->controls->len };

  for (trial.control = 0; trial.control < (int) experiment->controls->len; trial.control++)
    for (trial.repeat = 0; trial.repeat < experiment->n_repeats; trial.repeat++) {
      Outcome result = is_finished (&trial) ? claim->test (&trial) : NOT_TRIED;

      finding.n_tried += result != NOT_TRIED;
      finding.n_true += result == TRUE_HERE;
      finding.n_tied += result == TIED;
    }
  if (5 * finding.n_true >= 4 * finding.n_tried)
    finding.trend = CS_TREND_HOLDS;
  else
    finding.trend = 2 * finding.n_true >= finding.n_tried ? CS_TREND_MIXED : CS_TREND_FAILS;
  return finding;
}

GArray *
cs_experiment_findings (const CsExperiment *experiment)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (CsFinding));

  for (const CsClaim *claim = experiment->preset ? experiment->preset->claims : NULL;
       claim && claim->name; claim++) {
    CsFinding finding = try_claim (experiment, claim);

    if (finding.n_tried > 0)
      g_array_append_val (findings, finding);
  }
  return findings;
}
