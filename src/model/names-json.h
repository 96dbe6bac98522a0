/* Variables and edges in JSON, by name. A NULL `key` adds an element to an array. */
#pragma once

#include "base/json.h"
#include "data/domain.h"
#include "graph/graph.h"

void cs_json_nodes (JsonBuilder *builder, const char *key, const CsDomain *domain, CsNodes nodes);
/* Each edge as a pair of names. */
void cs_json_edges (JsonBuilder *builder, const char *key, const CsDomain *domain,
                    const CsEdge *edges, int n_edges);
