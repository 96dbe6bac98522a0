#include "study/findings.h"

#include "graph/dag.h"
#include "learn/run-network.h"
#include "study/assessment-text.h"

#include <glib/gi18n.h>

static CsDomain *
join_domains (const CsDomain *first, const CsDomain *second)
{
  CsDomain *domain = cs_domain_new ();

  for (int v = 0; v < first->n_variables; v++)
    cs_domain_add_copy (domain, &first->variables[v]);
  for (int v = 0; second && v < second->n_variables; v++)
    if (cs_domain_find (domain, second->variables[v].name) < 0)
      cs_domain_add_copy (domain, &second->variables[v]);
  return domain;
}

/* Takes `graph`, which is over `from`. */
static CsGraph *
carry_over (CsGraph *graph, const CsDomain *from, const CsDomain *to)
{
  g_autoptr (CsGraph) taken = graph;
  g_autofree int *nodes = g_new (int, to->n_variables);

  for (int v = 0; v < to->n_variables; v++)
    nodes[v] = cs_domain_find (from, to->variables[v].name);
  return cs_graph_induce (taken, nodes, to->n_variables);
}

static CsGraph *
run_graph (const CsRun *run, int position, const CsDomain *domain)
{
  return carry_over (cs_run_network_graph_at (run, position), cs_run_get_start (run)->domain,
                     domain);
}

static void
add_links (CsGraph *guide, const CsGraph *graph)
{
  for (int a = 0; graph && a < graph->n_nodes; a++)
    CS_NEIGHBOURS_FOREACH (b, graph, a)
      cs_graph_add_link (guide, a, b);
}

static void
set_network (CsContender *contender, CsNetwork *network)
{
  if (!network)
    return;
  contender->network = cs_network_ref (network);
  contender->conditional = cs_network_is_conditional (network);
  contender->components = cs_network_unmix (network);
}

static void
add_other (CsFindings *findings, const CsRun *rival, CsNetwork *other)
{
  set_network (&findings->other, other);
  if (rival)
    findings->other.graph = run_graph (rival, cs_run_n_passes (rival), findings->domain);
  else if (other)
    findings->other.graph =
        carry_over (cs_network_plain_graph (other), other->domain, findings->domain);
  add_links (findings->guide, findings->other.graph);
}

static void
add_learned (CsFindings *findings, CsYardstick *yardstick, const CsRun *run, CsJob *job)
{
  g_autoptr (CsGraph) last = run_graph (run, cs_run_n_passes (run), findings->domain);
  g_autoptr (GError) unfitted = NULL;
  g_autoptr (GError) unrelated = NULL;

  add_links (findings->guide, last);
  findings->learned.graph = run_graph (run, findings->position, findings->domain);
  g_autoptr (CsNetwork) fitted = cs_run_network_at (
      run, findings->position, cs_yardstick_get_counter (yardstick), job, &unfitted);
  set_network (&findings->learned, fitted);
  if (unfitted)
    findings->learned.problem = g_strdup (unfitted->message);
  if (findings->other.network)
    findings->assessment = cs_assess_fitted (
        cs_yardstick_get_reference (yardstick, job, NULL), cs_yardstick_get_rival (yardstick), run,
        findings->position, findings->learned.network, unfitted, job, &unrelated);
  if (unrelated)
    findings->other.problem = g_strdup (unrelated->message);
}

CsFindings *
cs_findings_new (CsYardstick *yardstick, const CsRun *run, int position, CsJob *job, GError **error)
{
  g_autoptr (CsFindings) findings = g_new0 (CsFindings, 1);
  g_autoptr (GError) problem = NULL;
  const CsRun *rival = cs_yardstick_get_rival (yardstick);

  cs_job_begin (job, _ ("Comparing"), 0);

  CsReference *reference = cs_yardstick_get_reference (yardstick, job, &problem);
  CsNetwork *other = reference ? cs_reference_get_control (reference) : NULL;
  const CsDomain *data = cs_counter_get_dataset (cs_yardstick_get_counter (yardstick))->domain;

  findings->position = position;
  findings->of_runs = rival != NULL;
  findings->domain =
      join_domains (run ? cs_run_get_start (run)->domain : data, other ? other->domain : NULL);
  findings->guide = cs_graph_new (findings->domain->n_variables);
  findings->other.problem = problem ? g_strdup (problem->message) : NULL;
  add_other (findings, rival, other);
  if (run)
    add_learned (findings, yardstick, run, job);
  return cs_job_check (job, error) ? g_steal_pointer (&findings) : NULL;
}

static void
contender_clear (CsContender *contender)
{
  g_clear_pointer (&contender->network, cs_network_unref);
  g_clear_pointer (&contender->graph, cs_graph_free);
  g_clear_pointer (&contender->components, cs_components_free);
  g_free (contender->problem);
}

void
cs_findings_free (CsFindings *findings)
{
  contender_clear (&findings->learned);
  contender_clear (&findings->other);
  cs_assessment_free (findings->assessment);
  cs_graph_free (findings->guide);
  cs_domain_unref (findings->domain);
  g_free (findings);
}

CsSide
cs_findings_sides (const CsFindings *findings)
{
  if (!findings->other.graph)
    return CS_SIDE_LEARNED;
  return findings->learned.graph ? CS_SIDE_BOTH : CS_SIDE_CONTROL;
}

const char *
cs_findings_name (const CsFindings *findings, CsSide side)
{
  if (findings->of_runs)
    return side == CS_SIDE_LEARNED ? _ ("First run") : _ ("Second run");
  return side == CS_SIDE_LEARNED ? _ ("Learned") : _ ("Control");
}

char *
cs_findings_title (const CsFindings *findings, CsSide side)
{
  const char *name = side != CS_SIDE_BOTH ? cs_findings_name (findings, side)
                     : findings->of_runs  ? _ ("First run over the second")
                                          : _ ("Learned over the control");

  if (side == CS_SIDE_CONTROL)
    return g_strdup (name);
  if (!findings->learned.graph)
    return g_strdup (_ ("Nothing learned yet"));
  if (findings->position == 0)
    return g_strdup_printf (_ ("%s, at the start"), name);
  return g_strdup_printf (_ ("%s, after pass %d"), name, findings->position);
}

char *
cs_findings_verdict (const CsFindings *findings)
{
  if (findings->assessment)
    return cs_assessment_verdict (findings->assessment);
  if (findings->other.problem)
    return g_strdup (findings->other.problem);
  if (!findings->learned.graph)
    return g_strdup (_ ("Run a search, and its result is compared here."));
  return g_strdup (_ (
      "There is no control to compare with. Choose a second run instead, or see by cross-validation how well this one predicts."));
}

static gboolean
is_compared (const CsFindings *findings, int v)
{
  const CsVariable *variable = &findings->domain->variables[v];
  const CsDomain *other = findings->other.network->domain;
  int match = cs_domain_find (other, variable->name);

  return v < findings->assessment->domain->n_variables && !variable->hidden && match >= 0 &&
         !other->variables[match].hidden;
}

/* Variables that one side lacks are left out of the comparison, but are drawn faintly. */
static void
add_uncompared (CsScene *scene, const CsFindings *findings, const CsGraph *graph)
{
  for (int v = 0; v < scene->n_nodes; v++) {
    if (is_compared (findings, v))
      continue;
    scene->nodes[v].emphasis = CS_NODE_DIMMED;
    CS_NEIGHBOURS_FOREACH (w, graph, v)
      if (w < v || is_compared (findings, w))
        cs_scene_add_edge (scene, cs_graph_edge (graph, v, w), CS_EDGE_PLAIN)->opacity = 0.4;
  }
}

static void
label_differences (CsScene *scene, const CsAssessment *assessment)
{
  for (guint i = 0; i < scene->edges->len; i++) {
    CsSceneEdge *edge = &g_array_index (scene->edges, CsSceneEdge, i);

    for (guint j = 0; edge->style == CS_EDGE_EXTRA && j < assessment->labels->len; j++) {
      const CsLinkLabel *label = &g_array_index (assessment->labels, CsLinkLabel, j);

      if (label->edge.a == edge->edge.a && label->edge.b == edge->edge.b)
        edge->tooltip = g_strdup_printf ("%s\n%s", cs_link_kind_title (label->kind), label->reason);
    }
  }
  if (assessment->of_runs) {
    g_free (scene->legend[CS_EDGE_MISSING]);
    g_free (scene->legend[CS_EDGE_EXTRA]);
    scene->legend[CS_EDGE_MISSING] = g_strdup (_ ("Only in the second run"));
    scene->legend[CS_EDGE_EXTRA] = g_strdup (_ ("Only in the first run"));
  }
}

static CsScene *
plain_scene (const CsFindings *findings, CsSide side)
{
  gboolean learned =
      side == CS_SIDE_BOTH ? findings->learned.graph != NULL : side == CS_SIDE_LEARNED;
  CsScene *scene =
      cs_scene_new (findings->domain, learned ? findings->learned.graph : findings->other.graph);

  scene->guide = cs_graph_copy (findings->guide);
  return scene;
}

CsScene *
cs_findings_scene (const CsFindings *findings, CsSide side)
{
  const CsAssessment *assessment = findings->assessment;

  if (!assessment)
    return plain_scene (findings, side);

  CsScene *scene = cs_scene_new_comparison (findings->domain, assessment->comparison, side);
  scene->guide = cs_graph_copy (findings->guide);
  label_differences (scene, assessment);
  if (side & CS_SIDE_LEARNED)
    add_uncompared (scene, findings, findings->learned.graph);
  if (side & CS_SIDE_CONTROL)
    add_uncompared (scene, findings, findings->other.graph);
  if (side & CS_SIDE_CONTROL)
    cs_scene_mark_groups (scene, assessment->groups);
  return scene;
}

int
cs_findings_probe_group (const CsFindings *findings, CsEvidence *evidence)
{
  const CsAssessment *assessment = findings->assessment;

  if (!assessment || assessment->groups->len == 0)
    return -1;

  g_autoptr (CsGraph) learned = cs_graph_moralise (findings->learned.graph);
  CsNodes group = g_array_index (assessment->groups, CsNodes, 0);

  for (guint g = 1; g < assessment->groups->len; g++)
    if (cs_graph_is_complete (learned, group.nodes, group.n))
      group = g_array_index (assessment->groups, CsNodes, g);

  for (int i = 0; i < group.n - 1; i++) {
    const CsVariable *variable = &findings->domain->variables[group.nodes[i]];

    cs_evidence_set (evidence, variable->name, variable->states[0]);
  }
  return group.nodes[group.n - 1];
}
