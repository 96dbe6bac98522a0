#include "model/names-json.h"

void
cs_json_nodes (JsonBuilder *builder, const char *key, const CsDomain *domain, CsNodes nodes)
{
  cs_json_begin_array (builder, key);
  for (int i = 0; i < nodes.n; i++)
    cs_json_string (builder, NULL, domain->variables[nodes.nodes[i]].name);
  json_builder_end_array (builder);
}

void
cs_json_edges (JsonBuilder *builder, const char *key, const CsDomain *domain, const CsEdge *edges,
               int n_edges)
{
  cs_json_begin_array (builder, key);
  for (int e = 0; e < n_edges; e++)
    cs_json_nodes (builder, NULL, domain, (CsNodes){ 2, (int[]){ edges[e].a, edges[e].b } });
  json_builder_end_array (builder);
}
