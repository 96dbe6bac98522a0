#include "study/advice.h"

#include "count/graph-fit.h"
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

/* Most groups of a real network are dependent through other variables, which the graph allows for.
 * A group is missed if the graph has no way to join its members, or if linking them would pass the
 * search's own test. Where chordality rules that test out, a fully hidden group counts too. */
static gboolean
is_missed (const CsRun *run, CsCounter *counter, const CsGraph *moral, const int *component,
           const CsGroup *group)
{
  CsNodes members = group->members;

  if (group->kind == CS_GROUP_ORDINARY || cs_graph_is_complete (moral, members.nodes, members.n))
    return FALSE;
  for (int i = 1; i < members.n; i++)
    if (component[members.nodes[i]] != component[members.nodes[0]])
      return TRUE;
  if (depth_of (cs_run_get_settings (run)) == 0)
    return group->kind == CS_GROUP_FULL;

  g_autoptr (CsPass) trial = cs_lookahead_try (run, counter, moral, members.nodes, members.n);
  return cs_pass_accepted (trial) ||
         (trial->move.verdict == CS_VERDICT_CHORDLESS && group->kind == CS_GROUP_FULL);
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
      _("A quick scan found what this run missed: %s are dependent as a group."), names);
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
  g_autofree int *component = g_new (int, moral->n_nodes);
  const CsGroup *missed = NULL;

  cs_graph_components (moral, component);
  for (guint i = 0; i < groups->len && !cs_job_stopped (job); i++) {
    const CsGroup *group = &g_array_index (groups, CsGroup, i);

    if ((!missed || group->members.n < missed->members.n) &&
        is_missed (run, counter, moral, component, group))
      missed = group;
  }
  if (missed)
    offer_group (advice, run, missed, options.order);
  return options.order;
}

static void
consult_control (CsAdvice *advice, const CsRun *run, const CsGraph *graph, const CsNetwork *control)
{
  const CsDomain *domain = cs_run_get_dataset (run)->domain;
  g_autoptr (CsGraph) truth = cs_network_graph_over (control, domain, TRUE);
  g_autoptr (CsGraph) moral = cs_graph_moralise (graph);
  g_autofree CsEdge *links = cs_graph_edges (truth);
  int n_found = 0;

  for (int i = 0; i < truth->n_edges; i++)
    n_found += cs_graph_adjacent (moral, links[i].a, links[i].b);
  if (n_found == truth->n_edges && n_found == moral->n_edges)
    append_sentence (
        &advice->findings,
        g_strdup (_("These are exactly the links of the control, the network that the data came from.")));
  else
    append_sentence (&advice->findings,
                     g_strdup_printf (_("Links against the control: %d missing, %d extra."),
                                         truth->n_edges - n_found, moral->n_edges - n_found));
}

CsAdvice *
cs_advise (const CsRun *run, CsCounter *counter, const CsNetwork *control, CsJob *job)
{
  const CsSettings *settings = cs_run_get_settings (run);
  int n_variables = cs_run_get_dataset (run)->domain->n_variables;
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  CsAdvice *advice = g_new0 (CsAdvice, 1);

  if (cs_run_get_result (run)->stop == CS_STOP_INTERRUPTED || graph->n_nodes != n_variables)
    return advice;
  if (control)
    consult_control (advice, run, graph, control);

  int order = consult_scan (advice, run, counter, graph, job);
  int size = cs_lookahead_group_size (cs_next_depth (settings));
  if (advice->offer)
    return advice;
  if (order > 0)
    append_sentence (
        &advice->findings,
        g_strdup_printf (_("A scan of all groups of up to %d variables found no hidden one that this run missed."),
            order));
  if (depth_of (settings) > 0 && size > order && size <= n_variables &&
      (size == 3 || graph->n_edges == 0)) {
    advice->offer =
        g_strdup_printf (_("This depth cannot see a hidden group of %d variables."), size);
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
