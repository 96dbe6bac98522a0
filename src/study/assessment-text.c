#include "study/assessment-text.h"

#include <glib/gi18n.h>
#include <math.h>

static char *
describe_cross_entropy (CsCrossEntropy cross_entropy)
{
  if (isnan (cross_entropy.value))
    return g_strdup (_ ("not known"));
  if (isinf (cross_entropy.value))
    return g_strdup (_ ("infinite"));
  if (cross_entropy.estimated)
    return g_strdup_printf ("≈ %.4g ± %.2g", cross_entropy.value, cross_entropy.error);
  return g_strdup_printf ("%.4g", cross_entropy.value);
}

char *
cs_control_describe (const CsNetwork *control)
{
  int n = control->domain->n_variables;
  g_autoptr (CsGraph) graph = cs_network_plain_graph (control);
  g_autofree char *edges = cs_describe_graph (graph);

  return g_strdup_printf (ngettext ("%d variable · %s", "%d variables · %s", n), n, edges);
}

char *
cs_assessment_verdict (const CsAssessment *assessment)
{
  const CsComparison *comparison = assessment->comparison;
  guint missing = comparison->missing->len;
  guint extra = comparison->extra->len;
  guint turned = comparison->misdirected->len;
  guint unseen = MAX (assessment->n_groups - assessment->n_groups_found, 0);
  GString *text = g_string_new (comparison->distance ? NULL : _ ("The two graphs are the same."));

  if (missing)
    g_string_append_printf (
        text,
        assessment->of_runs ? ngettext ("%u link is only in the second run. ",
                                        "%u links are only in the second run. ", missing)
                            : ngettext ("%u link is missing. ", "%u links are missing. ", missing),
        missing);
  if (extra)
    g_string_append_printf (text,
                            assessment->of_runs
                                ? ngettext ("%u link is only in the first run. ",
                                            "%u links are only in the first run. ", extra)
                                : ngettext ("%u link is extra. ", "%u links are extra. ", extra),
                            extra);
  if (turned)
    g_string_append_printf (
        text, ngettext ("%u link differs in direction. ", "%u links differ in direction. ", turned),
        turned);
  if (unseen)
    g_string_append_printf (
        text,
        ngettext ("%u hidden group was not found.", "%u hidden groups were not found.", unseen),
        unseen);
  return g_strchomp (g_string_free (text, FALSE));
}

static void
figure_clear (gpointer data)
{
  g_free (((CsStatistic *) data)->value);
}

static void
add_figure (GArray *figures, const char *label, const char *help, char *value)
{
  g_array_append_vals (figures, &(CsStatistic){ label, help, value }, 1);
}

static char *
describe_share (double share)
{
  return isnan (share) ? g_strdup (_ ("no links")) : g_strdup_printf (_ ("%.3g%%"), 100 * share);
}

static char *
describe_both (double learned, double control)
{
  /* Translators: a figure of the learned network, then that of the one it is compared with. */
  return g_strdup_printf (_ ("%.7g vs %.7g"), learned, control);
}

GArray *
cs_assessment_figures (const CsAssessment *assessment)
{
  const CsComparison *comparison = assessment->comparison;
  GArray *figures = g_array_new (FALSE, FALSE, sizeof (CsStatistic));

  g_array_set_clear_func (figures, figure_clear);
  add_figure (
      figures, _ ("Cross entropy"),
      _ ("How far the first network’s probabilities are from the second’s, in nats; 0 is alike"),
      describe_cross_entropy (assessment->cross_entropy));
  if (assessment->n_groups > 0)
    add_figure (figures, _ ("Groups found"),
                _ ("Pseudo-independent groups of the control whose members are all linked"),
                g_strdup_printf (_ ("%d of %d"), assessment->n_groups_found, assessment->n_groups));
  add_figure (figures, _ ("Precision"),
              _ ("The share of the first graph’s links that the second has"),
              describe_share (comparison->precision));
  add_figure (figures, _ ("Recall"), _ ("The share of the second graph’s links that the first has"),
              describe_share (comparison->recall));
  add_figure (figures, _ ("Hamming distance"),
              comparison->directed
                  ? _ ("Links to add, remove or turn, between the two equivalence classes")
                  : _ ("Links to add or remove, between the two moral graphs"),
              g_strdup_printf ("%d", comparison->distance));
  add_figure (figures, _ ("I-map"),
              _ ("Whether every independence that the first graph claims holds in the second"),
              g_strdup (comparison->i_map         ? _ ("yes")
                        : assessment->i_map_known ? _ ("no")
                                                  : _ ("not known")));
  add_figure (figures, _ ("Links"), _ ("In the first graph and the second, as compared"),
              describe_both (comparison->learned->n_edges, comparison->control->n_edges));
  add_figure (
      figures, _ ("Largest clique"), _ ("In the first graph and the second"),
      describe_both (assessment->learned.largest_clique, assessment->control.largest_clique));
  add_figure (figures, _ ("Parameters"),
              _ ("Free numbers in the first network’s tables and the second’s"),
              describe_both (assessment->learned.parameters, assessment->control.parameters));
  return figures;
}

static void
difference_clear (gpointer data)
{
  CsDifference *difference = data;

  g_free (difference->name);
  g_free (difference->reason);
}

static void
add_difference (GArray *differences, const CsDomain *domain, CsEdge edge, const char *kind,
                char *reason)
{
  g_array_append_vals (
      differences, &(CsDifference){ edge, cs_describe_edges (domain, &edge, 1), kind, reason }, 1);
}

static char *
explain_missing (const CsAssessment *assessment, CsEdge edge)
{
  for (guint g = 0; g < assessment->groups->len; g++) {
    CsNodes group = g_array_index (assessment->groups, CsNodes, g);

    if (cs_nodes_contain (group, edge.a) && cs_nodes_contain (group, edge.b)) {
      g_autofree char *names = cs_describe_variables (assessment->domain, group.nodes, group.n);

      return g_strdup_printf (_ ("It belongs to the hidden group of %s."), names);
    }
  }
  if (cs_graph_adjacent (assessment->other, edge.a, edge.b))
    return NULL;
  CS_NEIGHBOURS_FOREACH (child, assessment->other, edge.a)
    if (cs_graph_has_arc (assessment->other, edge.a, child) &&
        cs_graph_has_arc (assessment->other, edge.b, child))
      return g_strdup_printf (_ ("Both are parents of %s."),
                              assessment->domain->variables[child].name);
  return NULL;
}

GArray *
cs_assessment_differences (const CsAssessment *assessment)
{
  const CsComparison *comparison = assessment->comparison;
  const CsDomain *domain = assessment->domain;
  GArray *differences = g_array_new (FALSE, FALSE, sizeof (CsDifference));

  g_array_set_clear_func (differences, difference_clear);
  for (guint i = 0; i < comparison->missing->len; i++) {
    CsEdge edge = g_array_index (comparison->missing, CsEdge, i);

    add_difference (differences, domain, edge,
                    assessment->of_runs ? _ ("Only in the second run") : _ ("Missing"),
                    explain_missing (assessment, edge));
  }
  for (guint i = 0; assessment->of_runs && i < comparison->extra->len; i++)
    add_difference (differences, domain, g_array_index (comparison->extra, CsEdge, i),
                    _ ("Only in the first run"), NULL);
  for (guint i = 0; i < assessment->labels->len; i++) {
    const CsLinkLabel *label = &g_array_index (assessment->labels, CsLinkLabel, i);

    add_difference (differences, domain, label->edge, cs_link_kind_title (label->kind),
                    label->pass < 0 ? g_strdup (label->reason)
                                    : g_strdup_printf (_ ("Added in pass %d. %s"), label->pass + 1,
                                                       label->reason));
  }
  for (guint i = 0; i < comparison->misdirected->len; i++) {
    CsEdge edge = g_array_index (comparison->misdirected, CsEdge, i);
    CsEdge right = cs_graph_edge (comparison->control, edge.a, edge.b);
    g_autofree char *name = cs_describe_edges (domain, &right, 1);

    add_difference (differences, domain, edge, _ ("Direction"),
                    g_strdup_printf (_ ("The other equivalence class has %s."), name));
  }
  return differences;
}
