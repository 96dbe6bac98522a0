#include "learn/directed/spanning-tree.h"

#include "base/error.h"
#include "learn/directed/dag-passes.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  int a; /* the lower end */
  int b;
  double weight;
} Offer;

static Offer
make_offer (const double *weights, const CsKnowledge *knowledge, int a, int b)
{
  Offer offer = { MIN (a, b), MAX (a, b), weights[(gsize) a * knowledge->domain->n_variables + b] };

  if (cs_graph_adjacent (knowledge->required, a, b))
    offer.weight = INFINITY;
  return offer;
}

static int
compare_offers (const void *a, const void *b)
{
  const Offer *one = a;
  const Offer *other = b;

  if (one->weight != other->weight)
    return one->weight > other->weight ? -1 : 1;
  return one->a != other->a ? one->a - other->a : one->b - other->b;
}

int
cs_spanning_tree (const double *weights, const CsKnowledge *knowledge, CsEdge *links)
{
  int n = knowledge->domain->n_variables;
  g_autofree Offer *best = g_new (Offer, n);
  g_autofree Offer *taken = g_new (Offer, n);
  g_autofree gboolean *joined = g_new0 (gboolean, n);
  int n_links = 0;

  for (int v = 0; v < n; v++)
    best[v] = (Offer){ v, v, -INFINITY };

  for (int node = 0, next; node >= 0 && node < n; node = next) {
    joined[node] = TRUE;
    if (best[node].weight > -INFINITY)
      taken[n_links++] = best[node];

    next = -1;
    for (int v = 0; v < n; v++) {
      if (joined[v])
        continue;

      Offer offer = make_offer (weights, knowledge, node, v);
      if (compare_offers (&offer, &best[v]) < 0 && cs_dag_allows_link (knowledge, node, v))
        best[v] = offer;
      if (next < 0 || compare_offers (&best[v], &best[next]) < 0)
        next = v;
    }
  }

  if (n_links > 0)
    qsort (taken, n_links, sizeof *taken, compare_offers);
  for (int i = 0; i < n_links; i++)
    links[i] = (CsEdge){ taken[i].a, taken[i].b, FALSE };
  return n_links;
}

gboolean
cs_spanning_tree_check (const CsKnowledge *knowledge, GError **error)
{
  const CsGraph *required = knowledge->required;
  g_autofree int *component = g_new (int, required->n_nodes);

  return required->n_edges == required->n_nodes - cs_graph_components (required, component) ||
         cs_fail (error, CS_ERROR_INPUT,
                  _ ("The required links form a loop, which no tree can hold. Require fewer links, "
                     "or choose another method."));
}
