#include "study/assessment.h"

#include "base/error.h"
#include "learn/describe.h"
#include "learn/run-network.h"
#include "model/hidden-groups.h"
#include "model/mixture.h"

#include <glib/gi18n.h>
#include <math.h>

#define FEWEST_TRACE_POINTS 8
/* A trace that has taken this long is made no finer. */
#define TRACE_PATIENCE (2 * G_TIME_SPAN_SECOND)

/* One of the two things compared. It owns only its graph. */
typedef struct {
  CsDomain *domain;
  CsGraph *graph;
  gboolean directed;
  const CsRun *run; /* nullable */
  int position;
  CsNetwork *network; /* NULL when `problem` says why it could not be fitted */
  const GError *problem;
} Party;

static void
party_clear (Party *party)
{
  cs_graph_free (party->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Party, party_clear)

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
            _ ("The cross entropy is infinite. The learned network has no state "
               "“%s” of “%s”, perhaps because it never occurs in the data."),
            control->variables[v].states[s], control->variables[v].name);
  return g_strdup (_ ("The cross entropy is infinite, because the learned network rules out a case "
                      "that the control allows."));
}

static void
add_notices (CsAssessment *assessment, const CsDomain *control)
{
  g_autofree char *ours = name_unmatched (assessment->domain, control);
  g_autofree char *theirs = name_unmatched (control, assessment->domain);

  if (ours)
    g_ptr_array_add (assessment->notices,
                     g_strdup_printf (_ ("Not in the control, and so left out: %s."), ours));
  if (theirs)
    g_ptr_array_add (assessment->notices,
                     g_strdup_printf (_ ("Only in the control, and so left out: %s."), theirs));
  if (assessment->cross_entropy.estimated)
    g_ptr_array_add (
        assessment->notices,
        g_strdup (_ (
            "The networks are too wide for an exact cross entropy, so it is a Monte Carlo estimate, with its standard error.")));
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

/* Whether a dependence may run through a variable that the other side lacks, such as the selector
 * of a mixture. The graph among the rest then seems to claim more than the network does. */
static gboolean
sums_out (const Party *party, const int *match)
{
  for (int v = 0; v < party->domain->n_variables; v++)
    if (match[v] < 0 &&
        cs_bits_count (cs_graph_neighbours (party->graph, v), party->graph->n_words) > 1)
      return TRUE;
  return party->network && party->network->domain->n_variables > party->domain->n_variables;
}

/* A mixture has the parameters of all its components, and their weights. */
static CsComplexity
measure_party (const Party *party)
{
  g_autoptr (CsComponents) components = party->network ? cs_network_unmix (party->network) : NULL;

  if (!components)
    return cs_graph_complexity (party->graph, party->domain);

  CsComplexity total = { party->graph->n_edges, 0, -1 };
  for (guint k = 0; k < components->networks->len; k++) {
    const CsNetwork *network = components->networks->pdata[k];
    g_autoptr (CsGraph) graph = cs_network_graph (network);
    CsComplexity part = cs_graph_complexity (graph, network->domain);

    total.largest_clique = MAX (total.largest_clique, part.largest_clique);
    total.parameters += part.parameters + 1;
  }
  return total;
}

static CsAssessment *
assess (CsReference *reference, const Party *learned, const Party *other, CsJob *job,
        GError **error)
{
  g_auto (CsNodes) shared = cs_domain_shared (learned->domain, other->domain);
  g_autoptr (GError) problem = learned->problem ? g_error_copy (learned->problem) : NULL;

  if (shared.n == 0) {
    cs_fail (error, CS_ERROR_INPUT, _ ("The two networks have no variable name in common"));
    return NULL;
  }

  g_autoptr (CsAssessment) assessment = g_new0 (CsAssessment, 1);
  assessment->domain = cs_domain_ref (learned->domain);
  assessment->of_runs = other->run != NULL;
  assessment->comparison = cs_compare_graphs (learned->graph, learned->domain, other->graph,
                                              other->domain, learned->directed && other->directed);
  g_autofree int *match = cs_domain_match (learned->domain, other->domain);
  assessment->other = cs_graph_induce (other->graph, match, learned->domain->n_variables);
  assessment->i_map_known = assessment->comparison->i_map || !sums_out (learned, match);
  assessment->learned = measure_party (learned);
  assessment->control = measure_party (other);
  assessment->cross_entropy.value = NAN;
  if (learned->network)
    cs_reference_cross_entropy (reference, learned->network, job, &assessment->cross_entropy,
                                &problem);

  /* Another run is not the truth, so it can neither label links nor name hidden groups. */
  const GArray *groups = other->run ? NULL : cs_reference_get_groups (reference, job);
  assessment->labels = other->run
                           ? g_array_new (FALSE, FALSE, sizeof (CsLinkLabel))
                           : cs_label_links (reference, assessment->comparison, learned->domain,
                                             learned->run, learned->position, job);
  assessment->groups = translate_groups (groups, other->domain, learned->domain);
  assessment->n_groups = groups ? (int) groups->len : -1;
  if (groups)
    assessment->n_groups_found =
        cs_groups_count_found (groups, other->domain, learned->graph, learned->domain);

  assessment->notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  add_notices (assessment, cs_reference_get_control (reference)->domain);
  if (problem)
    g_ptr_array_add (assessment->notices,
                     g_strdup_printf (_ ("There is no cross entropy. %s."), problem->message));
  return cs_job_check (job, error) ? g_steal_pointer (&assessment) : NULL;
}

static Party
describe_network (CsNetwork *network)
{
  return (Party){ network->domain, cs_network_graph (network), network->kind == CS_NETWORK_BAYES,
                  .network = network };
}

static Party
describe_run (const CsRun *run, int position)
{
  return (Party){ cs_run_get_start (run)->domain, cs_run_network_graph_at (run, position),
                  cs_run_get_settings (run)->learner->directed, run, position };
}

CsAssessment *
cs_assess_network (CsReference *reference, CsNetwork *network, gboolean moral, CsJob *job,
                   GError **error)
{
  g_auto (Party) learned = describe_network (network);
  g_auto (Party) control = describe_network (cs_reference_get_control (reference));

  control.directed &= !moral;
  return assess (reference, &learned, &control, job, error);
}

CsAssessment *
cs_assess_fitted (CsReference *reference, const CsRun *rival, const CsRun *run, int position,
                  CsNetwork *fitted, const GError *problem, CsJob *job, GError **error)
{
  g_auto (Party) learned = describe_run (run, position);
  g_auto (Party) other = rival ? describe_run (rival, cs_run_n_passes (rival))
                               : describe_network (cs_reference_get_control (reference));

  learned.network = fitted;
  learned.problem = problem;
  other.network = cs_reference_get_control (reference);
  return assess (reference, &learned, &other, job, error);
}

CsAssessment *
cs_assess_run (CsReference *reference, const CsRun *run, int position, const CsCounter *counter,
               gboolean moral, CsJob *job, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (CsNetwork) fitted = cs_run_network_at (run, position, counter, job, &problem);
  g_auto (Party) learned = describe_run (run, position);
  g_auto (Party) control = describe_network (cs_reference_get_control (reference));

  learned.network = fitted;
  learned.problem = problem;
  control.directed &= !moral;
  return assess (reference, &learned, &control, job, error);
}

void
cs_assessment_free (CsAssessment *assessment)
{
  if (!assessment)
    return;
  cs_domain_unref (assessment->domain);
  cs_comparison_free (assessment->comparison);
  cs_graph_free (assessment->other);
  g_array_unref (assessment->labels);
  g_array_unref (assessment->groups);
  g_ptr_array_unref (assessment->notices);
  g_free (assessment);
}

static int
by_position (gconstpointer a, gconstpointer b)
{
  return ((const CsTracePoint *) a)->position - ((const CsTracePoint *) b)->position;
}

static void
add_point (GArray *trace, CsReference *reference, const CsRun *run, int position,
           const CsCounter *counter, CsJob *job)
{
  g_autoptr (CsJob) quiet = cs_job_new_child (job, cs_job_get_threads (job));
  g_autoptr (CsNetwork) network = cs_run_network_at (run, position, counter, quiet, NULL);
  CsTracePoint point = { position };

  if (network && cs_reference_cross_entropy (reference, network, quiet, &point.cross_entropy, NULL))
    g_array_append_val (trace, point);
  cs_job_advance (job, 1);
}

GArray *
cs_trace_cross_entropy (CsReference *reference, const CsRun *run, const CsCounter *counter,
                        CsJob *job, GError **error)
{
  g_autoptr (GArray) trace = g_array_new (FALSE, FALSE, sizeof (CsTracePoint));
  gint64 deadline = g_get_monotonic_time () + TRACE_PATIENCE;
  int end = cs_run_n_passes (run);
  int widest = 1;

  while (2 * widest * FEWEST_TRACE_POINTS <= end)
    widest *= 2;
  cs_job_begin (job, _ ("Tracing the cross entropy"), end + 1);
  add_point (trace, reference, run, end, counter, job);
  /* Each round fills in the positions halfway between those of the rounds before. */
  for (int step = widest; step == widest || (step > 0 && g_get_monotonic_time () < deadline);
       step /= 2)
    for (int position = 0; position < end && !cs_job_stopped (job); position += step)
      if (step == widest || position / step % 2 == 1)
        add_point (trace, reference, run, position, counter, job);
  g_array_sort (trace, by_position);
  return cs_job_check (job, error) ? g_steal_pointer (&trace) : NULL;
}
