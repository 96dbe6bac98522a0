#include "draw/link-probabilities.h"

#include "learn/bootstrap.h"

#include <glib/gi18n.h>
#include <math.h>

#define LAID_OUT_FROM 0.3
#define MAX_LABELLED_NODES 40
#define MAX_SHADED_CLIQUES 24

char *
cs_describe_share (double share)
{
  double percent = floor (100 * share + 1e-9);

  return share > 0 && percent == 0 ? g_strdup (_ ("< 1%"))
                                   : g_strdup_printf (_ ("%.0f%%"), percent);
}

static void
add_link (CsScene *scene, int a, int b, double probability, gboolean known)
{
  CsSceneEdge *link =
      cs_scene_add_edge (scene, (CsEdge){ a, b, FALSE }, known ? CS_EDGE_PLAIN : CS_EDGE_MISSING);

  link->weight = 0.7 * probability;
  link->opacity = 0.4 + 0.6 * probability;
  link->tooltip = g_strdup_printf (_ ("%s – %s: %.1f%%"), scene->nodes[a].label,
                                   scene->nodes[b].label, 100 * probability);
  if (probability < 1 && scene->n_nodes <= MAX_LABELLED_NODES)
    link->label = cs_describe_share (probability);
}

CsScene *
cs_scene_new_probabilities (const CsDomain *domain, const double *probabilities, double threshold,
                            const CsGraph *known)
{
  CsScene *scene = cs_scene_new (domain, NULL);
  int n = domain->n_variables;

  scene->guide = cs_graph_new (n);
  scene->legend[CS_EDGE_MISSING] = g_strdup (_ ("Not in the learned graph"));
  for (int a = 0; a < n; a++)
    for (int b = a + 1; b < n; b++) {
      double probability = probabilities[(gsize) a * n + b];

      if (probability >= LAID_OUT_FROM)
        cs_graph_add_link (scene->guide, a, b);
      if (probability > 0 && probability >= threshold)
        add_link (scene, a, b, probability, !known || cs_graph_adjacent (known, a, b));
    }
  return scene;
}

static gboolean
lies_inside (CsNodes inner, CsNodes outer)
{
  for (int i = 0; i < inner.n; i++)
    if (inner.n >= outer.n || !cs_nodes_contain (outer, inner.nodes[i]))
      return FALSE;
  return TRUE;
}

int
cs_scene_add_cliques (CsScene *scene, const GArray *cliques, double threshold)
{
  const CsStableClique *all = (const CsStableClique *) cliques->data;
  int n_common = 0;
  int n_shaded = 0;

  while (n_common < (int) cliques->len && all[n_common].frequency >= threshold)
    n_common++;
  for (int i = 0; i < n_common && n_shaded < MAX_SHADED_CLIQUES; i++) {
    g_autofree char *name = all[i].frequency < 1 ? cs_describe_share (all[i].frequency) : NULL;
    int outer = 0;

    while (outer < n_common && !lies_inside (all[i].members, all[outer].members))
      outer++;
    if (outer < n_common)
      continue;
    cs_scene_add_region (scene, name, all[i].members, cs_ink_nth (i));
    n_shaded++;
  }
  return n_common;
}
