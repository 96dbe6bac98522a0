/* Variables, edges, settings and knowledge as JSON. Variables go by name. The readers accept NULL
 * and any node, and fail with CS_ERROR_INPUT. */
#pragma once

#include "learn/learner.h"
#include "model/names-json.h"

/* Reads an array of names and keeps their order. `nodes` must be cleared even after a failure. */
gboolean cs_nodes_from_json (JsonNode *node, const CsDomain *domain, CsNodes *nodes,
                             GError **error);

/* An array of two names. */
void cs_edge_to_json (CsEdge edge, const CsDomain *domain, JsonBuilder *builder);
gboolean cs_edge_from_json (JsonNode *node, const CsDomain *domain, CsEdge *edge, GError **error);

/* Adds the members "links" and "arcs" to the open object, and reads them from an object. */
void cs_graph_add_to_json (const CsGraph *graph, const CsDomain *domain, JsonBuilder *builder);
CsGraph *cs_graph_from_json (JsonNode *node, const CsDomain *domain, GError **error);

/* With `every` option, or just those that are not at their default. */
void cs_settings_to_json (const CsSettings *settings, gboolean every, JsonBuilder *builder,
                          const char *key);
CsSettings *cs_settings_from_json (JsonNode *node, GError **error);

void cs_knowledge_to_json (const CsKnowledge *knowledge, JsonBuilder *builder, const char *key);
CsKnowledge *cs_knowledge_from_json (JsonNode *node, CsDomain *domain, GError **error);

/* Fails, saying that `key` is absent or not what it should be. */
gboolean cs_json_fail (GError **error, const char *key);
/* A member that is a whole number from 0 to `max`; 0 when absent. */
guint64 cs_json_get_count (JsonNode *object, const char *key, double max);
/* The place of a member's value in `words`, or -1 with an error. */
int cs_json_get_word (JsonNode *object, const char *key, const char *const *words, GError **error);
