/* Words for how a run ended. */
#include "learn/describe.h"
#include "learn/lookahead/lookahead.h"

#include <glib/gi18n.h>
#include <math.h>

/* With fewer cases than this to a cell of a pair's table, only a very strong link can show. */
#define FEW_CASES_PER_CELL 10

char *
cs_describe_graph (const CsGraph *graph)
{
  g_autofree CsEdge *edges = cs_graph_edges (graph);
  int n_arcs = 0;

  for (int i = 0; i < graph->n_edges; i++)
    n_arcs += edges[i].directed;

  int n_links = graph->n_edges - n_arcs;
  g_autofree char *links = g_strdup_printf (ngettext ("%'d link", "%'d links", n_links), n_links);
  g_autofree char *arcs = g_strdup_printf (ngettext ("%'d arc", "%'d arcs", n_arcs), n_arcs);
  if (graph->n_edges == 0)
    return g_strdup (_ ("No links"));
  if (n_arcs > 0 && n_links > 0)
    return g_strdup_printf (C_ ("end of a list", "%s and %s"), arcs, links);
  return g_strdup (n_arcs > 0 ? arcs : links);
}

gboolean
cs_move_is_made (const CsMove *move, const CsGraph *graph)
{
  for (int i = 0; i < move->n_added - move->n_fill; i++)
    if (!cs_graph_adjacent (graph, move->added[i].a, move->added[i].b))
      return FALSE;
  return move->n_added > 0 && move->n_removed == 0;
}

static double
merit (const CsMove *move)
{
  if (!isnan (move->gain))
    return move->gain;
  return isnan (move->log_p - move->log_hurdle) ? -INFINITY : move->log_hurdle - move->log_p;
}

const CsPass *
cs_run_best_refused (const CsRun *run)
{
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  const CsPass *best = NULL;

  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);
    const CsMove *move = &pass->move;

    if (!cs_pass_accepted (pass) && move->n_added + move->n_removed > 0 &&
        !cs_move_is_made (move, graph) && (!best || merit (move) >= merit (&best->move)))
      best = pass;
  }
  return best;
}

static int
compare_merit (gconstpointer a, gconstpointer b, gpointer run)
{
  double x = merit (&cs_run_get_pass (run, *(const int *) a)->move);
  double y = merit (&cs_run_get_pass (run, *(const int *) b)->move);

  return (x < y) - (x > y);
}

GArray *
cs_run_hidden_groups (const CsRun *run)
{
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);
    gboolean joint =
        pass->kind == CS_PASS_ADD && pass->level > 1 && pass->move.n_added - pass->move.n_fill > 1;

    if ((joint || pass->kind == CS_PASS_BRIDGE) && cs_pass_accepted (pass) &&
        cs_move_is_made (&pass->move, graph))
      g_array_append_val (indices, i);
  }
  g_array_sort_with_data (indices, compare_merit, (gpointer) run);
  return indices;
}

static const char *
explain_stop (const CsRun *run)
{
  switch (cs_run_get_result (run)->stop) {
  case CS_STOP_INTERRUPTED:
    return _ ("The search was stopped early, so this result is incomplete.");
  case CS_STOP_LIMIT:
    return _ ("The search ended after its set number of rounds.");
  case CS_STOP_COMPLETE:
    return _ ("The search ended because no move was left to try.");
  default:
    return _ ("The search ended because no move that was left was good enough.");
  }
}

static const char *
explain_empty_graph (const CsRun *run)
{
  const CsDataset *dataset = cs_run_get_dataset (run);
  const CsPass *refused = cs_run_best_refused (run);
  double n_states = 0;
  int n_varying = 0;

  for (int v = 0; v < dataset->domain->n_variables; v++)
    if (dataset->domain->variables[v].n_states > 1) {
      n_states += dataset->domain->variables[v].n_states;
      n_varying++;
    }
  if (n_varying < 2)
    return _ ("A link needs two variables that vary, and this data has fewer.");
  if ((refused && refused->move.verdict == CS_VERDICT_THIN) ||
      (double) dataset->n_cases < FEW_CASES_PER_CELL * pow (n_states / n_varying, 2))
    return _ (
        "There are too few cases to tell whether the variables are dependent. Gather more rows, or use fewer states.");
  if (cs_run_get_settings (run)->learner == &cs_learner_lookahead)
    return _ (
        "That does not show the variables to be independent: a group too large for this depth, or a dependence too weak for this many cases, would look the same.");
  return _ (
      "That does not show the variables to be independent: a group that is dependent only as a whole would look the same.");
}

char *
cs_describe_stop (const CsRun *run)
{
  g_autoptr (CsGraph) graph = cs_run_graph (run);

  if (graph->n_edges > 0 || cs_run_get_result (run)->stop == CS_STOP_INTERRUPTED)
    return g_strdup (explain_stop (run));
  return g_strjoin (" ", _ ("The search found no link worth adding."), explain_empty_graph (run),
                    NULL);
}

char *
cs_describe_knowledge (const CsKnowledge *knowledge)
{
  int n_subdomains = (int) knowledge->subdomains->len;
  int n_required = knowledge->required->n_edges;
  int n_forbidden = knowledge->forbidden->n_edges;
  gboolean tiers = FALSE;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (int v = 0; v < knowledge->domain->n_variables; v++)
    tiers |= knowledge->tiers[v] > 0;
  if (n_subdomains > 0)
    g_ptr_array_add (
        parts,
        g_strdup_printf (ngettext ("%d subdomain", "%d subdomains", n_subdomains), n_subdomains));
  if (n_required > 0)
    g_ptr_array_add (
        parts, g_strdup_printf (ngettext ("%d required link", "%d required links", n_required),
                                n_required));
  if (n_forbidden > 0)
    g_ptr_array_add (
        parts, g_strdup_printf (ngettext ("%d forbidden link", "%d forbidden links", n_forbidden),
                                n_forbidden));
  if (tiers)
    g_ptr_array_add (parts, g_strdup (_ ("tiers")));
  if (knowledge->start)
    g_ptr_array_add (parts, g_strdup (_ ("a start graph")));
  if (parts->len == 0)
    return NULL;

  g_autofree char *list = g_strjoinv (", ", (GStrv) parts->pdata);
  return g_strdup_printf (_ ("Prior knowledge: %s."), list);
}
