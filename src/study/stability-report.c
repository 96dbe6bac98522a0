#include "study/stability-report.h"

#include "draw/link-probabilities.h"
#include "graph/dag.h"
#include "study/observed-graph.h"

#include <glib/gi18n.h>

static double
share (const CsStability *stability, const double *matrix, int from, int to)
{
  return matrix[(gsize) from * stability->domain->n_variables + to];
}

double
cs_stability_arc_share (const CsStabilityReport *report, const CsRecurrence *link, int from)
{
  return share (report->stability, report->stability->arcs, link->members.nodes[from],
                link->members.nodes[1 - from]);
}

static void
recurrence_clear (gpointer data)
{
  cs_nodes_clear (&((CsRecurrence *) data)->members);
}

static GArray *
recurrences_new (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (CsRecurrence));

  g_array_set_clear_func (list, recurrence_clear);
  return list;
}

static int
compare_frequencies (gconstpointer first, gconstpointer second)
{
  const CsRecurrence *a = first;
  const CsRecurrence *b = second;

  return (a->frequency < b->frequency) - (a->frequency > b->frequency);
}

static GArray *
list_links (const CsStability *stability, const CsGraph *graph)
{
  GArray *links = recurrences_new ();

  for (int a = 0; a < graph->n_nodes; a++)
    for (int b = a + 1; b < graph->n_nodes; b++) {
      CsRecurrence link = { .frequency = share (stability, stability->links, a, b),
                            .learned = cs_graph_adjacent (graph, a, b) };
      gboolean backward;

      if (link.frequency == 0 && !link.learned)
        continue;
      backward =
          share (stability, stability->arcs, b, a) > share (stability, stability->arcs, a, b);
      link.members = cs_nodes_new ((int[]){ backward ? b : a, backward ? a : b }, 2);
      g_array_append_val (links, link);
    }
  g_array_sort (links, compare_frequencies);
  return links;
}

static GArray *
list_cliques (const CsStability *stability, const CsGraph *graph)
{
  g_autoptr (CsGraph) moral = cs_graph_moralise (graph);
  GArray *cliques = recurrences_new ();

  for (guint i = 0; i < stability->cliques->len; i++) {
    const CsStableClique *found = &g_array_index (stability->cliques, CsStableClique, i);
    CsRecurrence clique = { cs_nodes_new (found->members.nodes, found->members.n), found->frequency,
                            cs_graph_is_complete (moral, found->members.nodes, found->members.n) };

    g_array_append_val (cliques, clique);
  }
  return cliques;
}

CsStabilityReport *
cs_stability_report_take (CsRun *run, CsStability *stability, int n_asked, guint64 seed)
{
  CsStabilityReport *report = g_atomic_rc_box_new (CsStabilityReport);

  *report = (CsStabilityReport){ cs_run_ref (run), cs_run_observed_graph (run, cs_run_graph (run)),
                                 stability, n_asked, seed };
  report->links = list_links (stability, report->graph);
  report->cliques = list_cliques (stability, report->graph);
  return report;
}

CsStabilityReport *
cs_stability_report_new (CsRun *run, int n_resamples, guint64 seed, CsJob *job, GError **error)
{
  g_autoptr (CsStability) stability =
      cs_bootstrap (cs_run_get_settings (run), cs_run_get_dataset (run), cs_run_get_knowledge (run),
                    n_resamples, seed, job, error);

  if (!stability || (stability->n_resamples == 0 && !cs_job_check (job, error)))
    return NULL;
  return cs_stability_report_take (run, g_steal_pointer (&stability), n_resamples, seed);
}

CsStabilityReport *
cs_stability_report_ref (CsStabilityReport *report)
{
  return g_atomic_rc_box_acquire (report);
}

static void
report_clear (gpointer data)
{
  CsStabilityReport *report = data;

  cs_run_unref (report->run);
  cs_graph_free (report->graph);
  cs_stability_free (report->stability);
  g_array_unref (report->links);
  g_array_unref (report->cliques);
}

void
cs_stability_report_unref (CsStabilityReport *report)
{
  g_atomic_rc_box_release_full (report, report_clear);
}

double
cs_stability_estimate (const CsRun *run, int n_resamples)
{
  return cs_run_get_result (run)->seconds * n_resamples;
}

char *
cs_stability_describe (const CsStabilityReport *report, double threshold)
{
  int n_resamples = report->stability->n_resamples;
  int n_links = report->graph->n_edges;
  int counts[2] = { 0, 0 }; /* of the links past the threshold, by whether they were learned */
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < report->links->len; i++) {
    const CsRecurrence *link = &g_array_index (report->links, CsRecurrence, i);

    counts[link->learned] += link->frequency >= threshold;
  }
  if (n_resamples < report->n_asked)
    g_string_append_printf (text,
                            ngettext ("Stopped after %d of %d resample.",
                                      "Stopped after %d of %d resamples.", report->n_asked),
                            n_resamples, report->n_asked);
  else
    g_string_append_printf (text, ngettext ("%d resample.", "%d resamples.", n_resamples),
                            n_resamples);
  g_string_append_c (text, ' ');
  if (n_links == 0)
    g_string_append (text, _ ("The run has no links."));
  else
    g_string_append_printf (text,
                            ngettext ("%d of the run’s %d link recurs in %g%% or more.",
                                      "%d of the run’s %d links recur in %g%% or more.", n_links),
                            counts[TRUE], n_links, 100 * threshold);
  if (counts[FALSE] > 0) {
    g_string_append_c (text, ' ');
    g_string_append_printf (
        text,
        ngettext ("%d other link is that common, but resampling tends to add links.",
                  "%d other links are that common, but resampling tends to add links.",
                  counts[FALSE]),
        counts[FALSE]);
  }
  return g_string_free (text, FALSE);
}

static CsSheet *
reading_sheet_new (const char *subject)
{
  CsSheet *sheet = cs_sheet_new ();

  cs_sheet_add_column (sheet, subject, FALSE);
  cs_sheet_add_column (sheet, _ ("Recurs"), TRUE);
  cs_sheet_add_column (sheet, _ ("In the run"), FALSE);
  return sheet;
}

static void
add_reading_line (CsSheet *sheet, const CsStabilityReport *report, const CsRecurrence *item,
                  const char *separator)
{
  cs_sheet_take (sheet, cs_domain_join (report->stability->domain, item->members.nodes,
                                        item->members.n, separator));
  cs_sheet_take (sheet, cs_describe_share (item->frequency));
  cs_sheet_take (sheet, g_strdup (item->learned ? _ ("yes") : _ ("no")));
}

CsSheet *
cs_stability_link_sheet (const CsStabilityReport *report, double threshold)
{
  CsSheet *sheet = reading_sheet_new (_ ("Link"));
  gboolean directed = cs_run_get_settings (report->run)->learner->directed;

  if (directed) {
    cs_sheet_add_column (sheet, _ ("As →"), TRUE);
    cs_sheet_add_column (sheet, _ ("As ←"), TRUE);
  }
  for (guint i = 0; i < report->links->len; i++) {
    const CsRecurrence *link = &g_array_index (report->links, CsRecurrence, i);

    if (link->frequency < threshold && !link->learned)
      continue;
    add_reading_line (sheet, report, link, " – ");
    for (int from = 0; directed && from < 2; from++)
      cs_sheet_take (sheet, cs_describe_share (cs_stability_arc_share (report, link, from)));
  }
  return sheet;
}

CsSheet *
cs_stability_clique_sheet (const CsStabilityReport *report, double threshold)
{
  CsSheet *sheet = reading_sheet_new (_ ("Clique"));

  for (guint i = 0; i < report->cliques->len; i++)
    if (g_array_index (report->cliques, CsRecurrence, i).frequency >= threshold)
      add_reading_line (sheet, report, &g_array_index (report->cliques, CsRecurrence, i), ", ");
  return sheet;
}
