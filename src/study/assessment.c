#include "study/assessment.h"

#include "base/error.h"
#include "learn/describe.h"
#include "learn/run-network.h"
#include "model/hidden-groups.h"

#include <glib/gi18n.h>
#include <math.h>

/* Points of a trace times variables, for exact and for estimated figures. */
#define EXACT_TRACE_WORK 100000
#define ESTIMATED_TRACE_WORK 5000
#define FEWEST_TRACE_POINTS 8

typedef struct {
  CsDomain *domain;
  const CsGraph *graph;
  gboolean directed;
  const CsRun *run; /* nullable */
  int position;
} Learned;

/* The names of the variables of `domain`, hidden ones apart, that `other` lacks; or NULL. */
static char *
name_unmatched (const CsDomain *domain, const CsDomain *other)
{
  g_auto (CsNodes) lone = { 0, cs_domain_match (domain, other) };

  for (int v = 0; v < domain->n_variables; v++)
    if (lone.nodes[v] < 0 && !domain->variables[v].hidden)
      lone.nodes[lone.n++] = v;
  return lone.n ? cs_describe_variables (domain, lone.nodes, lone.n) : NULL;
}

static char *
explain_infinity (const CsDomain *domain, const CsDomain *control)
{
  g_autofree int *match = cs_domain_match (control, domain);

  for (int v = 0; v < control->n_variables; v++)
    for (int s = 0; match[v] >= 0 && s < control->variables[v].n_states; s++)
      if (cs_variable_find_state (&domain->variables[match[v]], control->variables[v].states[s]) <
          0)
        return g_strdup_printf (
            _("The cross entropy is infinite. The learned network has no state "
                                  "“%s” of “%s”, perhaps because it never occurs in the data."),
               control->variables[v].states[s], control->variables[v].name);
  return g_strdup (_("The cross entropy is infinite, because the learned network rules out a case "
                     "that the control allows."));
}

static void
add_notices (CsAssessment *assessment, const CsDomain *control)
{
  g_autofree char *ours = name_unmatched (assessment->domain, control);
  g_autofree char *theirs = name_unmatched (control, assessment->domain);

  if (ours)
    g_ptr_array_add (assessment->notices,
                     g_strdup_printf (_("Not in the control, and so left out: %s."), ours));
  if (theirs)
    g_ptr_array_add (assessment->notices,
                     g_strdup_printf (_("Only in the control, and so left out: %s."), theirs));
  if (isinf (assessment->cross_entropy.value))
    g_ptr_array_add (assessment->notices, explain_infinity (assessment->domain, control));
}

static GArray *
translate_groups (const GArray *groups, const CsDomain *from, const CsDomain *to)
{
  g_autofree int *match = cs_domain_match (from, to);
  GArray *translated = cs_groups_new ();

  for (guint g = 0; groups && g < groups->len; g++) {
    CsNodes group = g_array_index (groups, CsNodes, g);
    g_auto (CsNodes) members = cs_nodes_new (group.nodes, group.n);

    for (int i = 0; i < group.n; i++)
      members.nodes[i] = match[group.nodes[i]];
    if (!cs_nodes_contain (members, -1))
      cs_groups_add (translated, members.nodes, members.n);
  }
  return translated;
}

/* `network` is NULL when `problem` says why it could not be fitted. Takes `problem`. */
static CsAssessment *
assess (CsReference *reference, const Learned *learned, CsNetwork *network, GError *problem,
        CsJob *job, GError **error)
{
  const CsNetwork *control = cs_reference_get_control (reference);
  g_auto (CsNodes) shared = cs_domain_shared (learned->domain, control->domain);
  CsCrossEntropy cross_entropy = { NAN };
  g_autoptr (GError) failure = problem;

  if (shared.n == 0) {
    cs_fail (error, CS_ERROR_INPUT, _("The two networks have no variable name in common"));
    return NULL;
  }
  if (network)
    cs_reference_cross_entropy (reference, network, job, &cross_entropy, &failure);

  g_autoptr (CsAssessment) assessment = g_new0 (CsAssessment, 1);
  g_autoptr (CsGraph) control_graph = cs_network_graph (control);
  const GArray *groups = cs_reference_get_groups (reference, job);
  assessment->domain = cs_domain_ref (learned->domain);
  assessment->comparison =
      cs_compare_graphs (learned->graph, learned->domain, control_graph, control->domain,
                         learned->directed && control->kind == CS_NETWORK_BAYES);
  assessment->learned = cs_graph_complexity (learned->graph, learned->domain);
  assessment->control = cs_graph_complexity (control_graph, control->domain);
  assessment->cross_entropy = cross_entropy;
  assessment->labels = cs_label_links (reference, assessment->comparison, learned->domain,
                                       learned->run, learned->position, job);
  assessment->groups = translate_groups (groups, control->domain, learned->domain);
  assessment->n_groups = groups ? (int) groups->len : -1;
  if (groups)
    assessment->n_groups_found =
        cs_groups_count_found (groups, control->domain, learned->graph, learned->domain);

  assessment->notices = g_ptr_array_new_with_free_func (g_free);
  add_notices (assessment, control->domain);
  if (failure)
    g_ptr_array_add (assessment->notices,
                     g_strdup_printf (_("There is no cross entropy. %s."), failure->message));
  return cs_job_check (job, error) ? g_steal_pointer (&assessment) : NULL;
}

CsAssessment *
cs_assess_network (CsReference *reference, CsNetwork *learned, gboolean moral, CsJob *job,
                   GError **error)
{
  g_autoptr (CsGraph) graph = cs_network_graph (learned);
  gboolean directed = !moral && learned->kind == CS_NETWORK_BAYES;

  return assess (reference, &(Learned){ learned->domain, graph, directed }, learned, NULL, job,
                 error);
}

CsAssessment *
cs_assess_run (CsReference *reference, const CsRun *run, int position, const CsCounter *counter,
               gboolean moral, CsJob *job, GError **error)
{
  GError *problem = NULL;
  g_autoptr (CsNetwork) network = cs_run_network_at (run, position, counter, job, &problem);
  g_autoptr (CsGraph) graph = cs_run_network_graph_at (run, position);
  const Learned learned = { cs_run_get_start (run)->domain, graph,
                            !moral && cs_run_get_settings (run)->learner->directed, run, position };

  return assess (reference, &learned, network, problem, job, error);
}

void
cs_assessment_free (CsAssessment *assessment)
{
  if (!assessment)
    return;
  cs_domain_unref (assessment->domain);
  cs_comparison_free (assessment->comparison);
  g_array_unref (assessment->labels);
  g_array_unref (assessment->groups);
  g_ptr_array_unref (assessment->notices);
  g_free (assessment);
}

GArray *
cs_trace_cross_entropy (CsReference *reference, const CsRun *run, const CsCounter *counter,
                        CsJob *job, GError **error)
{
  g_autoptr (GArray) trace = g_array_new (FALSE, FALSE, sizeof (CsTracePoint));
  int n_variables = cs_run_get_start (run)->domain->n_variables;
  int end = cs_run_n_passes (run);

  cs_job_begin (job, _("Tracing the cross entropy"), end);
  for (int position = 0;;) {
    g_autoptr (CsNetwork) network = cs_run_network_at (run, position, counter, job, NULL);
    CsTracePoint point = { position };

    if (network && cs_reference_cross_entropy (reference, network, job, &point.cross_entropy, NULL))
      g_array_append_val (trace, point);
    if (!cs_job_check (job, error))
      return NULL;
    if (position == end)
      return g_steal_pointer (&trace);

    int work = point.cross_entropy.estimated ? ESTIMATED_TRACE_WORK : EXACT_TRACE_WORK;
    int step = MIN (1 + end / MAX (work / n_variables, FEWEST_TRACE_POINTS), end - position);
    position += step;
    cs_job_advance (job, step);
  }
}
