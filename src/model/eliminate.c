#include "model/eliminate.h"

#include <math.h>

/* In all the tables of one elimination, which then takes a few hundredths of a second. */
#define MAX_CELLS (1 << 23)

CsNodes
cs_network_relevant (const CsNetwork *network, const int *vars, int n_vars)
{
  int n = network->domain->n_variables;
  g_autofree guint64 *seen = g_new0 (guint64, cs_bits_words (n) + 1);
  g_autofree int *stack = g_new (int, n + n_vars);
  int n_waiting = 0;

  for (int v = 0; network->kind == CS_NETWORK_MARKOV && v < n; v++)
    cs_bits_add (seen, v);
  for (int i = 0; network->kind == CS_NETWORK_BAYES && i < n_vars; i++)
    cs_bits_add (seen, stack[n_waiting++] = vars[i]);
  while (n_waiting > 0) {
    const CsFactor *family = cs_network_factor (network, stack[--n_waiting]);

    for (int i = 0; i < family->n_vars; i++)
      if (!cs_bits_has (seen, family->vars[i]))
        cs_bits_add (seen, stack[n_waiting++] = family->vars[i]);
  }
  return cs_nodes_from_bits (seen, cs_bits_words (n));
}

/* The relevant variables, numbered from 0, and which of them share a factor. */
typedef struct {
  const CsDomain *domain;
  CsNodes vars;
  CsGraph *graph;
  double *costs; /* of summing each out next; INFINITY once it is gone, or if it is to stay */
} Plan;

static double
cells_around (const Plan *plan, int node)
{
  double cells = plan->domain->variables[plan->vars.nodes[node]].n_states;

  CS_NEIGHBOURS_FOREACH (other, plan->graph, node)
    cells *= plan->domain->variables[plan->vars.nodes[other]].n_states;
  return cells;
}

/* The least fill-in comes first, and the smallest table among equals. */
static double
cost_of (const Plan *plan, int node)
{
  const guint64 *around = cs_graph_neighbours (plan->graph, node);
  double cells = cells_around (plan, node);
  double fill = 0;

  if (cells > MAX_CELLS)
    return G_MAXDOUBLE;
  CS_NEIGHBOURS_FOREACH (a, plan->graph, node)
    for (int w = 0; w < plan->graph->n_words; w++) {
      guint64 apart = around[w] & ~cs_graph_neighbours (plan->graph, a)[w];

      fill += cs_bits_count (&apart, 1) - (w == a / 64);
    }
  return fill * MAX_CELLS + cells;
}

/* Appends the variables to sum out, in their order. FALSE if their tables are too large. */
static gboolean
plan_order (Plan *plan, GArray *order)
{
  for (double cells = 0; cells <= MAX_CELLS;) {
    int next = 0;

    for (int node = 1; node < plan->vars.n; node++)
      if (plan->costs[node] < plan->costs[next])
        next = node;
    if (plan->costs[next] >= G_MAXDOUBLE)
      return isinf (plan->costs[next]);

    g_auto (CsNodes) rest =
        cs_nodes_from_bits (cs_graph_neighbours (plan->graph, next), plan->graph->n_words);
    g_array_append_val (order, plan->vars.nodes[next]);
    cells += cells_around (plan, next);
    plan->costs[next] = INFINITY;
    cs_graph_complete (plan->graph, rest.nodes, rest.n);
    for (int i = 0; i < rest.n; i++)
      cs_graph_remove (plan->graph, next, rest.nodes[i]);
    for (int i = 0; i < rest.n; i++)
      if (!isinf (plan->costs[rest.nodes[i]]))
        plan->costs[rest.nodes[i]] = cost_of (plan, rest.nodes[i]);
  }
  return FALSE;
}

static gboolean
choose_order (const CsDomain *domain, const GPtrArray *factors, CsNodes relevant, CsNodes kept,
              GArray *order)
{
  g_autofree int *node_of = g_new (int, domain->n_variables);
  g_autofree double *costs = g_new0 (double, relevant.n + 1);
  g_autoptr (CsGraph) graph = cs_graph_new (relevant.n);
  Plan plan = { domain, relevant, graph, costs };

  for (int node = 0; node < relevant.n; node++)
    node_of[relevant.nodes[node]] = node;
  for (guint f = 0; f < factors->len; f++) {
    const CsFactor *factor = factors->pdata[f];

    for (int i = 0; i < factor->n_vars; i++)
      for (int j = 0; j < i; j++)
        cs_graph_add_link (graph, node_of[factor->vars[i]], node_of[factor->vars[j]]);
  }
  for (int i = 0; i < kept.n; i++)
    costs[node_of[kept.nodes[i]]] = INFINITY;
  for (int node = 0; node < relevant.n; node++)
    if (costs[node] == 0)
      costs[node] = cost_of (&plan, node);
  return plan_order (&plan, order);
}

static void
sum_out (GPtrArray *factors, const CsDomain *domain, int v)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  int n_words = cs_bits_words (domain->n_variables);
  g_autofree guint64 *scope = g_new0 (guint64, n_words);

  for (int f = (int) factors->len - 1; f >= 0; f--) {
    const CsFactor *factor = factors->pdata[f];

    if (cs_factor_find (factor, v) < 0)
      continue;
    for (int i = 0; i < factor->n_vars; i++)
      cs_bits_add (scope, factor->vars[i]);
    g_ptr_array_add (taken, g_ptr_array_steal_index_fast (factors, f));
  }
  cs_bits_remove (scope, v);

  g_auto (CsNodes) rest = cs_nodes_from_bits (scope, n_words);
  g_ptr_array_add (factors, cs_factor_combine (domain, (const CsFactor *const *) taken->pdata,
                                               (int) taken->len, rest.nodes, rest.n, NULL));
}

GPtrArray *
cs_network_eliminate (const CsNetwork *network, const int *vars, int n_vars)
{
  g_auto (CsNodes) relevant = cs_network_relevant (network, vars, n_vars);
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (int));
  gboolean bayes = network->kind == CS_NETWORK_BAYES;

  for (int i = 0; i < (bayes ? relevant.n : (int) network->factors->len); i++)
    g_ptr_array_add (factors,
                     cs_factor_copy (cs_network_factor (network, bayes ? relevant.nodes[i] : i)));
  if (relevant.n > n_vars &&
      !choose_order (network->domain, factors, relevant, (CsNodes){ n_vars, (int *) vars }, order))
    return NULL;
  for (guint i = 0; i < order->len; i++)
    sum_out (factors, network->domain, g_array_index (order, int, i));
  return g_steal_pointer (&factors);
}
