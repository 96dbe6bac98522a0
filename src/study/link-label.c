#include "study/link-label.h"

#include "learn/describe.h"
#include "model/separation.h"

#include <glib/gi18n.h>

const char *const cs_link_kind_words[] = { "redundant", "false", "fill-in", NULL };

typedef struct {
  CsReference *reference;
  const CsDomain *domain;
  const int *match;      /* from `domain` to the control's */
  CsSeparation *control; /* over the control's own domain */
} Judge;

const char *
cs_link_kind_title (CsLinkKind kind)
{
  const char *const titles[] = { N_ ("Redundant"), N_ ("False"), N_ ("Fill-in") };

  return _ (titles[kind]);
}

static CsNodes
common_neighbours (const CsGraph *graph, CsEdge edge)
{
  int *nodes = g_new (int, graph->n_nodes);

  return (CsNodes){ cs_graph_common_neighbours (graph, edge.a, edge.b, nodes, graph->n_nodes),
                    nodes };
}

/* The learned graph less every extra link that can go while it stays chordal. What is left is a
 * minimal triangulation of the right links. NULL where chordality is not at stake. */
static CsGraph *
strip_extra_links (const CsComparison *comparison)
{
  if (comparison->directed || !cs_graph_is_chordal (comparison->learned))
    return NULL;

  CsGraph *graph = cs_graph_copy (comparison->learned);
  for (int before = -1; before != graph->n_edges;) {
    before = graph->n_edges;
    for (guint i = 0; i < comparison->extra->len; i++) {
      CsEdge edge = g_array_index (comparison->extra, CsEdge, i);
      g_auto (CsNodes) shared = common_neighbours (graph, edge);

      if (cs_graph_adjacent (graph, edge.a, edge.b) &&
          cs_graph_is_complete (graph, shared.nodes, shared.n))
        cs_graph_remove (graph, edge.a, edge.b);
    }
  }
  return graph;
}

static gboolean
any_joins (const CsEdge *edges, int first, int end, CsEdge edge)
{
  for (int i = first; i < end; i++)
    if (cs_edge_joins (edges[i], edge.a, edge.b))
      return TRUE;
  return FALSE;
}

static gboolean
was_fill_in (const CsMove *move, CsEdge edge)
{
  return any_joins (move->added, move->n_added - move->n_fill, move->n_added, edge);
}

/* The pass that joined the ends, not a later one that only changed the direction; or -1. */
static int
find_origin (const CsRun *run, int position, CsEdge edge)
{
  for (int pass = position; (pass = cs_run_find_pass (run, pass, edge.a, edge.b)) >= 0;) {
    const CsMove *move = &cs_run_get_pass (run, pass)->move;

    if (!any_joins (move->removed, 0, move->n_removed, edge))
      return pass;
  }
  return -1;
}

/* The variables given which the settled `graph` would state the ends independent, were it not for
 * the edge. */
static CsNodes
find_given (const Judge *judge, const CsGraph *graph, CsEdge edge)
{
  CsEdge own = cs_graph_edge (graph, edge.a, edge.b);
  CsNodes given = own.directed
                      ? cs_nodes_from_bits (cs_graph_parents (graph, own.b), graph->n_words)
                      : common_neighbours (graph, edge);
  int n = 0;

  for (int i = 0; i < given.n; i++)
    if (given.nodes[i] != edge.a && given.nodes[i] != edge.b && judge->match[given.nodes[i]] >= 0)
      given.nodes[n++] = given.nodes[i];
  given.n = n;
  return given;
}

/* The control's tables decide, since a graph can hide an independence. Its graph alone decides only
 * where it is too wide for them. */
static gboolean
is_dependent (const Judge *judge, CsEdge edge, CsNodes given)
{
  g_autofree int *vars = g_new (int, given.n + 2);

  vars[0] = judge->match[edge.a];
  vars[1] = judge->match[edge.b];
  for (int i = 0; i < given.n; i++)
    vars[i + 2] = judge->match[given.nodes[i]];
  if (!cs_bits_has (cs_separation_reach (judge->control, vars[0], vars + 2, given.n), vars[1]))
    return FALSE;

  const CsFactor *joint =
      cs_marginals_get (cs_reference_get_marginals (judge->reference), vars, given.n + 2);
  const CsDomain *domain = cs_reference_get_control (judge->reference)->domain;
  return !joint || cs_factor_information (joint, domain, vars[0], vars[1]) > CS_NO_INFORMATION;
}

static void
judge_link (const Judge *judge, const CsGraph *graph, CsLinkLabel *label)
{
  g_auto (CsNodes) given = find_given (judge, graph, label->edge);
  g_autofree char *names = cs_describe_variables (judge->domain, given.nodes, given.n);
  const char *a = judge->domain->variables[label->edge.a].name;
  const char *b = judge->domain->variables[label->edge.b].name;

  label->kind = is_dependent (judge, label->edge, given) ? CS_LINK_REDUNDANT : CS_LINK_FALSE;
  if (label->kind == CS_LINK_REDUNDANT && given.n)
    label->reason =
        g_strdup_printf (_ ("In the control, %s and %s are dependent given %s, but only "
                            "through other variables. The link repaired that "
                            "indirectly."),
                         a, b, names);
  else if (label->kind == CS_LINK_REDUNDANT)
    label->reason = g_strdup_printf (_ ("In the control, %s and %s are dependent, but only through "
                                        "other variables. The link repaired that indirectly."),
                                     a, b);
  else if (given.n)
    label->reason =
        g_strdup_printf (_ ("In the control, %s and %s are independent given %s, so the "
                            "link is uncalled-for: only the sample supports it."),
                         a, b, names);
  else
    label->reason = g_strdup_printf (
        _ ("In the control, %s and %s are independent. Only the sample supports the link."), a, b);
}

static void
label_clear (gpointer data)
{
  g_free (((CsLinkLabel *) data)->reason);
}

GArray *
cs_label_links (CsReference *reference, const CsComparison *comparison, const CsDomain *domain,
                const CsRun *run, int position, CsJob *job)
{
  const CsNetwork *control = cs_reference_get_control (reference);
  g_autofree int *match = cs_domain_match (domain, control->domain);
  g_autoptr (CsGraph) control_graph = cs_network_graph (control);
  g_autoptr (CsSeparation) separation = cs_separation_new (control_graph);
  g_autoptr (CsGraph) stripped = strip_extra_links (comparison);
  g_autoptr (CsGraph) last = cs_graph_settle (comparison->learned, comparison->directed);
  const Judge judge = { reference, domain, match, separation };
  GArray *labels = g_array_new (FALSE, FALSE, sizeof (CsLinkLabel));

  g_array_set_clear_func (labels, label_clear);
  for (guint i = 0; i < comparison->extra->len && !cs_job_stopped (job); i++) {
    CsEdge edge = g_array_index (comparison->extra, CsEdge, i);
    CsLinkLabel label = { edge, CS_LINK_FILL_IN, run ? find_origin (run, position, edge) : -1 };

    if (stripped && cs_graph_adjacent (stripped, edge.a, edge.b)) {
      label.reason = g_strdup (_ ("Without it, the right links would form a cycle with no chord, "
                                  "which a decomposable network cannot have."));
    } else if (label.pass >= 0 && was_fill_in (&cs_run_get_pass (run, label.pass)->move, edge)) {
      label.reason = g_strdup (_ ("It came with a hidden group, only to keep the graph chordal."));
    } else {
      g_autoptr (CsGraph) then = label.pass >= 0 ? cs_run_graph_at (run, label.pass + 1) : NULL;
      g_autoptr (CsGraph) settled = then ? cs_graph_settle (then, comparison->directed) : NULL;

      judge_link (&judge, settled ? settled : last, &label);
    }
    g_array_append_val (labels, label);
  }
  return labels;
}
