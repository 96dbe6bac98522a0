/* Words for what a pass did, and why. */
#include "learn/describe.h"
#include "learn/lookahead/lookahead.h"

#include <glib/gi18n.h>
#include <math.h>

char *
cs_describe_position (const CsRun *run, int position)
{
  if (position == 0)
    return g_strdup (_ ("Start"));

  const CsPass *pass = cs_run_get_pass (run, position - 1);
  if (pass->level > 0 && pass->kind <= CS_PASS_BRIDGE)
    return g_strdup_printf (_ ("Pass %d · level %d"), position, pass->level);
  return g_strdup_printf (_ ("Pass %d"), position);
}

static gboolean
adds_an_arc (const CsMove *move)
{
  for (int i = 0; i < move->n_added; i++)
    if (move->added[i].directed)
      return TRUE;
  return FALSE;
}

char *
cs_describe_pass (const CsRun *run, const CsPass *pass)
{
  const CsDomain *domain = cs_run_get_start (run)->domain;
  const CsMove *move = &pass->move;
  g_autofree char *added = cs_describe_edges (domain, move->added, move->n_added - move->n_fill);
  g_autofree char *removed = cs_describe_edges (domain, move->removed, move->n_removed);

  if (move->n_added + move->n_removed == 0)
    return g_strdup (pass->kind == CS_PASS_REFIT && cs_pass_accepted (pass)
                         ? _ ("Refitted the parameters")
                         : _ ("Kept the graph"));
  if (!cs_pass_accepted (pass)) {
    if (pass->kind == CS_PASS_REVERSE)
      return g_strdup_printf (_ ("Refused to reverse %s"), removed);
    return move->n_added > 0 ? g_strdup_printf (_ ("Refused %s"), added)
                             : g_strdup_printf (_ ("Refused to remove %s"), removed);
  }
  if (pass->kind == CS_PASS_REVERSE)
    return g_strdup_printf (_ ("Reversed %s"), removed);
  if (pass->kind == CS_PASS_ORIENT && move->n_added > 0)
    return adds_an_arc (move) ? g_strdup_printf (_ ("Directed %s"), added)
                              : g_strdup_printf (_ ("Left the direction open for %s"), added);
  if (move->n_removed == 0 && move->n_fill == move->n_added) {
    g_autofree char *fill = cs_describe_edges (domain, move->added, move->n_added);

    return g_strdup_printf (_ ("Filled in %s"), fill);
  }
  if (move->n_removed == 0)
    return g_strdup_printf (_ ("Added %s"), added);
  if (move->n_added == 0)
    return g_strdup_printf (_ ("Removed %s"), removed);
  if (move->n_added + move->n_removed <= 6)
    return g_strdup_printf (_ ("Replaced %s by %s"), removed, added);
  return g_strdup_printf (_ ("Changed the graph: %d in, %d out"), move->n_added, move->n_removed);
}

static gboolean
neighbours_all (const CsGraph *graph, int node, CsNodes others)
{
  for (int i = 0; i < others.n; i++)
    if (!cs_graph_adjacent (graph, node, others.nodes[i]))
      return FALSE;
  return TRUE;
}

/* The variables that `graph` holds fixed in judging a move over `ends`: the other parents of an
 * arc's child, or else the neighbours that all the ends share. NULL when there are none. */
static char *
describe_given (const CsDomain *domain, const CsGraph *graph, CsEdge first, CsNodes ends)
{
  g_autofree int *given = g_new (int, graph->n_nodes);
  int n_given = 0;

  CS_NEIGHBOURS_FOREACH (other, graph, first.b)
    if (!cs_nodes_contain (ends, other) &&
        (first.directed ? cs_graph_has_arc (graph, other, first.b)
                        : neighbours_all (graph, other, ends)))
      given[n_given++] = other;
  return n_given > 0 ? cs_describe_variables (domain, given, n_given) : NULL;
}

char *
cs_describe_group (const CsDomain *domain, const CsMove *move, const CsGraph *before)
{
  g_auto (CsNodes) ends = cs_move_ends (move);
  g_autofree int *members = g_new (int, before->n_nodes);
  int n_members = 0;

  for (int v = 0; v < before->n_nodes; v++)
    if (cs_nodes_contain (ends, v) || neighbours_all (before, v, ends))
      members[n_members++] = v;
  return cs_describe_variables (domain, members, n_members);
}

static char *
explain_one_edge (const CsDomain *domain, const CsMove *move, const char *given)
{
  CsEdge edge = *move->added;
  const char *a = domain->variables[edge.directed ? edge.a : MIN (edge.a, edge.b)].name;
  const char *b = domain->variables[edge.directed ? edge.b : MAX (edge.a, edge.b)].name;

  if (isnan (move->log_p) && isnan (move->gain))
    return g_strdup_printf (
        _ ("Of the pairs that may still be joined, %s and %s tell most about each other."), a, b);
  if (move->added->directed && given)
    return g_strdup_printf (
        _ ("%s helps to predict %s, even given %s. The graph had treated it as adding nothing."), a,
        b, given);
  if (move->added->directed)
    return g_strdup_printf (
        _ ("%s helps to predict %s. The graph had treated it as adding nothing."), a, b);
  if (given)
    return g_strdup_printf (
        _ ("%s and %s depend on each other, even given %s. The graph had treated them as independent once that is known."),
        a, b, given);
  return g_strdup_printf (
      _ ("%s and %s depend on each other. The graph had treated them as independent."), a, b);
}

static char *
explain_parents (const CsDomain *domain, const CsMove *move)
{
  g_autofree int *parents = g_new (int, move->n_added);
  int child = move->added->b;

  for (int i = 0; i < move->n_added; i++) {
    if (move->added[i].b != child)
      return g_strdup (_ ("These arcs improve the graph as one move."));
    parents[i] = move->added[i].a;
  }

  g_autofree char *names = cs_describe_variables (domain, parents, move->n_added);
  return g_strdup_printf (
      _ ("Taken together, %s help to predict %s. The graph had treated them as adding nothing."),
      names, domain->variables[child].name);
}

static char *
explain_addition (const CsDomain *domain, const CsMove *move, const CsGraph *before)
{
  g_auto (CsNodes) ends = cs_move_ends (move);
  g_autofree char *group = cs_describe_variables (domain, ends.nodes, ends.n);
  g_autofree char *given = describe_given (domain, before, *move->added, ends);
  g_autofree char *whole = cs_describe_group (domain, move, before);

  if (move->n_added == 1)
    return explain_one_edge (domain, move, given);
  if (adds_an_arc (move))
    return explain_parents (domain, move);
  if (move->n_added < ends.n * (ends.n - 1) / 2)
    return g_strdup_printf (
        _ ("Taken together, %s are more dependent than their links allowed. None of the new links was worth adding alone, so the group was partly hidden."),
        whole);
  if (given)
    return g_strdup_printf (
        _ ("No pair of %s was worth a link, yet together they are dependent, even given %s. The graph had treated this hidden group as independent."),
        group, given);
  return g_strdup_printf (
      _ ("No pair of %s was worth a link, yet together they are dependent. The graph had treated this hidden group as independent."),
      group);
}

static char *
explain_bridge (const CsDomain *domain, const CsPass *pass)
{
  const CsMove *move = &pass->move;
  g_auto (CsNodes) ends = cs_move_ends (move);
  g_autofree char *group = cs_describe_variables (domain, ends.nodes, ends.n);
  g_autofree char *path = cs_domain_join (domain, pass->path.nodes, pass->path.n, " – ");
  g_autofree char *fill =
      cs_describe_edges (domain, move->added + move->n_added - move->n_fill, move->n_fill);

  if (move->n_fill == 0 || pass->path.n == 0)
    return g_strdup_printf (
        _ ("The scan found %s in a group that is dependent in a way that no smaller groups explain."),
        group);
  return g_strdup_printf (
      _ ("The scan found %s in a hidden group, but the path %s stood in the way: the new links would close a cycle without a chord. The fill-in %s mends that, and is no evidence of dependence."),
      group, path, fill);
}

static char *
explain_removal (const CsDomain *domain, const CsMove *move, const CsGraph *before)
{
  if (move->n_removed > 1)
    return g_strdup (_ (
        "The data shows no dependence between the ends of these links that other variables do not explain."));

  g_auto (CsNodes) ends = cs_move_ends (move);
  g_autofree char *given = describe_given (domain, before, *move->removed, ends);
  const char *a = domain->variables[move->removed->a].name;
  const char *b = domain->variables[move->removed->b].name;

  if (move->gain > 0)
    return g_strdup_printf (
        _ ("What %s tells about %s is no longer worth the parameters that it costs."), a, b);
  if (move->gain <= 0)
    return g_strdup (_ (
        "No move raises the score, so the search takes the least harmful one to get off this peak."));
  if (given)
    return g_strdup_printf (
        _ ("Given %s, the data shows no dependence between %s and %s, so their link is not needed."),
        given, a, b);
  return g_strdup_printf (
      _ ("The data shows no dependence between %s and %s, so their link is not needed."), a, b);
}

static const char *
explain_refusal (const CsMove *move)
{
  switch (move->verdict) {
  case CS_VERDICT_OUTRANKED:
    return _ ("This move is good enough, but another is better.");
  case CS_VERDICT_THIN:
    return _ (
        "There are too few cases to tell: the table has so many cells that its test cannot be trusted.");
  case CS_VERDICT_TOO_LARGE:
    return _ ("This move would make a clique past the limit. Raise the limit to let it in.");
  case CS_VERDICT_CHORDLESS:
    return _ ("This move would leave a cycle of four or more variables without a chord.");
  case CS_VERDICT_FORBIDDEN:
    return _ ("Your prior knowledge rules this move out.");
  default:
    return isnan (move->gain)
               ? _ ("Chance alone could account for what this move gains, so the graph stays as it is.")
               : _ ("This move does not raise the score, so the graph stays as it is.");
  }
}

static char *
explain_pass (const CsDomain *domain, const CsPass *pass, const CsGraph *before)
{
  const CsMove *move = &pass->move;

  if (!cs_pass_accepted (pass))
    return g_strdup (explain_refusal (move));
  if (pass->kind == CS_PASS_BRIDGE)
    return explain_bridge (domain, pass);
  if (pass->kind == CS_PASS_ADD && move->n_added > move->n_fill)
    return explain_addition (domain, move, before);
  if (pass->kind == CS_PASS_PRUNE && move->n_removed > 0)
    return explain_removal (domain, move, before);
  if (pass->kind == CS_PASS_REVERSE)
    return g_strdup (
        move->gain > 0
            ? _ ("The score is higher with this arc the other way round.")
            : _ ("Turning this arc gains nothing yet, but may open the way to a better graph."));
  if (pass->kind == CS_PASS_ORIENT)
    return g_strdup (adds_an_arc (move)
                         ? _ ("Only these directions agree with the independences that were found.")
                         : _ ("The data fits either direction equally well."));
  if (pass->kind == CS_PASS_REFIT)
    return g_strdup (_ ("The parameters were estimated again from the last round’s model."));
  return g_strdup (_ ("The search jumped to another graph."));
}

char *
cs_describe_reason (const CsRun *run, const CsPass *pass, const CsGraph *before)
{
  /* The lookahead search's notes add to the explanation; those of other learners are the whole. */
  if (pass->note && cs_run_get_settings (run)->learner != &cs_learner_lookahead)
    return g_strdup (pass->note);

  g_autofree char *reason = explain_pass (cs_run_get_start (run)->domain, pass, before);
  return g_strjoin (" ", reason, pass->note, NULL);
}

char *
cs_describe_start (const CsRun *run)
{
  const CsGraph *graph = cs_run_get_start (run)->graph;

  if (graph->n_edges == 0)
    return g_strdup (
        _ ("The search starts by treating every variable as independent of the rest."));
  if (graph->n_edges == graph->n_nodes * (graph->n_nodes - 1) / 2)
    return g_strdup (_ ("The search starts with every pair of variables joined."));
  return g_strdup (_ ("The search starts from this graph."));
}
