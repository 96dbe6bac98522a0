#include "study/advice.h"

#include "count/independence.h"
#include "graph/dag.h"
#include "learn/describe.h"
#include "learn/lookahead/lookahead.h"
#include "learn/scan.h"
#include "model/compare.h"

#include <glib/gi18n.h>

/* Triples are scanned if that takes no longer than the first, larger groups within the second. */
#define TRIPLE_SECONDS 3.0
#define LARGER_SECONDS 0.1
#define LARGEST_ORDER 6
#define CASES_PER_CELL 2

static int
depth_for_group (int size)
{
  return size * (size - 1) / 2;
}

/* 0 for any learner but lookahead. */
static int
depth_of (const CsSettings *settings)
{
  return settings->learner == &cs_learner_lookahead ? cs_settings_get_int (settings, "depth") : 0;
}

int
cs_next_depth (const CsSettings *settings)
{
  return depth_for_group (cs_lookahead_group_size (MAX (depth_of (settings), 1)) + 1);
}

/* 0 when no scan is quick enough. */
static int
quick_order (const CsDataset *dataset)
{
  CsScanOptions options = CS_SCAN_OPTIONS_INIT;
  int order = 0;

  for (; options.order <= MIN (LARGEST_ORDER, dataset->domain->n_variables); options.order++) {
    if (cs_scan_estimate (dataset, &options) > (order ? LARGER_SECONDS : TRIPLE_SECONDS))
      break;
    order = options.order;
  }
  return order;
}

/* The variables given which `moral` says that a is independent of b: a's neighbours, and so the
 * group's other members too. */
static CsNodes
separators (const CsGraph *moral, CsNodes members, int a, int b)
{
  g_autofree guint64 *bits =
      g_memdup2 (cs_graph_neighbours (moral, a), moral->n_words * sizeof (guint64));

  for (int i = 0; i < members.n; i++)
    if (members.nodes[i] != a && members.nodes[i] != b)
      cs_bits_add (bits, members.nodes[i]);
  return cs_nodes_from_bits (bits, moral->n_words);
}

/* Most groups only echo others, through links that the graph has. A group is missed when the data
 * refutes each independence that the graph claims for a pair of its members, as far as there are
 * cases enough to test them. */
static gboolean
is_missed (CsCounter *counter, const CsGraph *moral, const CsGroup *group)
{
  double n_cases = (double) cs_counter_get_dataset (counter)->n_cases;
  CsNodes members = group->members;
  gboolean tested = FALSE;

  for (int pair = 0; pair < members.n * members.n; pair++) {
    int ends[] = { members.nodes[pair / members.n], members.nodes[pair % members.n] };

    if (ends[0] == ends[1] || cs_graph_adjacent (moral, ends[0], ends[1]))
      continue;

    g_auto (CsNodes) given = separators (moral, members, ends[0], ends[1]);
    if (cs_counter_cells (counter, given.nodes, given.n) * cs_counter_cells (counter, ends, 2) *
            CASES_PER_CELL >
        n_cases)
      continue;
    if (cs_independence_test (counter, CS_TEST_G2, ends[0], ends[1], given.nodes, given.n).log_p >
        group->log_hurdle)
      return FALSE;
    tested = TRUE;
  }
  return tested;
}

/* Takes `sentence`. */
static void
append_sentence (char **text, char *sentence)
{
  g_autofree char *old = *text;

  *text = old ? g_strjoin (" ", old, sentence, NULL) : g_strdup (sentence);
  g_free (sentence);
}

static void
offer_group (CsAdvice *advice, const CsRun *run, const CsGroup *group, int order)
{
  g_autofree char *names = cs_describe_variables (cs_run_get_dataset (run)->domain,
                                                  group->members.nodes, group->members.n);
  int depth = depth_for_group (group->members.n);

  advice->offer = g_strdup_printf (
      _ ("A quick scan found what this run missed: %s are dependent as a group."), names);
  advice->depth = depth > depth_of (cs_run_get_settings (run)) ? depth : 0;
  advice->scan_order = MIN (order, group->members.n);
}

/* Returns the order that was scanned, or 0. */
static int
consult_scan (CsAdvice *advice, const CsRun *run, CsCounter *counter, const CsGraph *graph,
              CsJob *job)
{
  CsScanOptions options = CS_SCAN_OPTIONS_INIT;

  options.order = quick_order (cs_run_get_dataset (run));
  if (options.order == 0)
    return 0;

  g_autoptr (GArray) groups = cs_scan (cs_run_get_dataset (run), &options, job);
  g_autoptr (CsGraph) moral = cs_graph_moralise (graph);
  const CsGroup *missed = NULL;

  for (guint i = 0; i < groups->len && !cs_job_stopped (job); i++) {
    const CsGroup *group = &g_array_index (groups, CsGroup, i);

    if ((!missed || group->members.n < missed->members.n) && group->kind != CS_GROUP_ORDINARY &&
        is_missed (counter, moral, group))
      missed = group;
  }
  if (missed)
    offer_group (advice, run, missed, options.order);
  return options.order;
}

static char *
compare_with_control (const CsRun *run, const CsGraph *graph, const CsNetwork *control)
{
  const CsDomain *domain = cs_run_get_dataset (run)->domain;
  gboolean directed =
      cs_run_get_settings (run)->learner->directed && control->kind == CS_NETWORK_BAYES;
  g_autoptr (CsGraph) truth = cs_network_graph (control);
  g_autoptr (CsComparison) comparison =
      cs_compare_graphs (graph, domain, truth, control->domain, directed);
  int n_missing = (int) comparison->missing->len;
  int n_extra = (int) comparison->extra->len;

  if (n_extra > 0)
    return g_strdup_printf (_ ("Against the control’s links: %d missing and %d extra."), n_missing,
                            n_extra);
  if (n_missing > 0)
    return g_strdup_printf (
        ngettext ("It lacks %d link of the control, the network that the data came from.",
                  "It lacks %d links of the control, the network that the data came from.",
                  n_missing),
        n_missing);
  return g_strdup (
      _ ("These are exactly the links of the control, the network that the data came from."));
}

CsAdvice *
cs_advise (const CsRun *run, CsCounter *counter, const CsNetwork *control, CsJob *job)
{
  const CsSettings *settings = cs_run_get_settings (run);
  int n_variables = cs_run_get_dataset (run)->domain->n_variables;
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  CsAdvice *advice = g_new0 (CsAdvice, 1);

  /* A learner's own networks, such as a mixture, say more than its graph does. */
  if (cs_run_get_result (run)->stop == CS_STOP_INTERRUPTED ||
      cs_run_get_result (run)->networks->len > 0)
    return advice;
  if (control)
    advice->findings = compare_with_control (run, graph, control);

  int order = consult_scan (advice, run, counter, graph, job);
  int size = cs_lookahead_group_size (cs_next_depth (settings));
  if (advice->offer)
    return advice;
  if (order > 0)
    append_sentence (
        &advice->findings,
        g_strdup_printf (
            _ ("A quick scan of groups of up to %d variables found no sign of a hidden one that this run missed."),
            order));
  if (depth_of (settings) > 0 && size > order && size <= n_variables &&
      (size == 3 || graph->n_edges == 0)) {
    advice->offer =
        g_strdup_printf (_ ("This depth cannot see a hidden group of %d variables."), size);
    advice->depth = cs_next_depth (settings);
  }
  return advice;
}

void
cs_advice_free (CsAdvice *advice)
{
  g_free (advice->offer);
  g_free (advice->findings);
  g_free (advice);
}
