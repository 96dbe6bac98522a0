#include "draw/comparison.h"

#include <glib/gi18n.h>

/* More regions than this would hide the graph. */
#define MOST_GROUPS 12

static void
add_edges (CsScene *scene, const GArray *edges, CsEdgeStyle style)
{
  for (guint i = 0; i < edges->len; i++)
    cs_scene_add_edge (scene, g_array_index (edges, CsEdge, i), style);
}

CsScene *
cs_scene_new_comparison (const CsDomain *domain, const CsComparison *comparison, CsSide side)
{
  const CsGraph *shown = side & CS_SIDE_LEARNED ? comparison->learned : comparison->control;
  const CsGraph *other = side & CS_SIDE_LEARNED ? comparison->control : comparison->learned;
  g_autofree CsEdge *edges = cs_graph_edges (shown);
  CsScene *scene = cs_scene_new (domain, NULL);

  for (int e = 0; e < shown->n_edges; e++)
    if (cs_graph_adjacent (other, edges[e].a, edges[e].b))
      cs_scene_add_edge (scene, edges[e],
                         cs_graph_has_edge (other, edges[e]) ? CS_EDGE_PLAIN : CS_EDGE_REVERSED);
  if (side & CS_SIDE_CONTROL)
    add_edges (scene, comparison->missing, CS_EDGE_MISSING);
  if (side & CS_SIDE_LEARNED)
    add_edges (scene, comparison->extra, CS_EDGE_EXTRA);

  scene->legend[CS_EDGE_MISSING] = g_strdup (_ ("Missing"));
  scene->legend[CS_EDGE_EXTRA] = g_strdup (_ ("Extra"));
  scene->legend[CS_EDGE_REVERSED] = g_strdup (_ ("Other direction"));
  return scene;
}

void
cs_scene_mark_groups (CsScene *scene, const GArray *groups)
{
  for (guint g = 0; groups->len <= MOST_GROUPS && g < groups->len; g++)
    cs_scene_add_region (scene, _ ("Hidden group"), g_array_index (groups, CsNodes, g),
                         CS_INK_ACCENT);
}
