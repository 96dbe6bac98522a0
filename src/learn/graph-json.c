#include "learn/graph-json.h"

#include "base/error.h"
#include "learn/methods.h"

#include <glib/gi18n.h>

gboolean
cs_json_fail (GError **error, const char *key)
{
  return cs_fail (error, CS_ERROR_INPUT, _ ("The entry “%s” is absent or malformed"), key);
}

guint64
cs_json_get_count (JsonNode *object, const char *key, double max)
{
  double value = cs_json_as_real (cs_json_member (object, key));

  return value > 0 ? (guint64) MIN (value, max) : 0;
}

int
cs_json_get_word (JsonNode *object, const char *key, const char *const *words, GError **error)
{
  const char *word = cs_json_as_string (cs_json_member (object, key));

  for (int i = 0; words[i]; i++)
    if (g_strcmp0 (words[i], word) == 0)
      return i;
  cs_json_fail (error, key);
  return -1;
}

gboolean
cs_nodes_from_json (JsonNode *node, const CsDomain *domain, CsNodes *nodes, GError **error)
{
  *nodes = (CsNodes){ 0, g_new (int, cs_json_length (node)) };
  for (guint i = 0; i < cs_json_length (node); i++) {
    const char *name = cs_json_as_string (cs_json_element (node, i));
    int var = cs_domain_lookup (domain, name ? name : "", error);

    if (var < 0)
      return FALSE;
    if (cs_nodes_contain (*nodes, var))
      return cs_fail (error, CS_ERROR_INPUT, _ ("“%s” is named twice"),
                      domain->variables[var].name);
    nodes->nodes[nodes->n++] = var;
  }
  return TRUE;
}

void
cs_edge_to_json (CsEdge edge, const CsDomain *domain, JsonBuilder *builder)
{
  cs_json_nodes (builder, NULL, domain, (CsNodes){ 2, (int[]){ edge.a, edge.b } });
}

gboolean
cs_edge_from_json (JsonNode *node, const CsDomain *domain, CsEdge *edge, GError **error)
{
  g_auto (CsNodes) ends = { 0 };

  if (!cs_nodes_from_json (node, domain, &ends, error))
    return FALSE;
  if (ends.n != 2)
    return cs_fail (error, CS_ERROR_INPUT, _ ("A link needs two variables"));
  *edge = (CsEdge){ ends.nodes[0], ends.nodes[1], FALSE };
  return TRUE;
}

void
cs_graph_add_to_json (const CsGraph *graph, const CsDomain *domain, JsonBuilder *builder)
{
  g_autofree CsEdge *edges = cs_graph_edges (graph);

  for (int directed = FALSE; directed <= TRUE; directed++) {
    cs_json_begin_array (builder, directed ? "arcs" : "links");
    for (int i = 0; i < graph->n_edges; i++)
      if (edges[i].directed == directed)
        cs_edge_to_json (edges[i], domain, builder);
    json_builder_end_array (builder);
  }
}

CsGraph *
cs_graph_from_json (JsonNode *node, const CsDomain *domain, GError **error)
{
  g_autoptr (CsGraph) graph = cs_graph_new (domain->n_variables);

  for (int directed = FALSE; directed <= TRUE; directed++) {
    JsonNode *edges = cs_json_member (node, directed ? "arcs" : "links");

    for (guint i = 0; i < cs_json_length (edges); i++) {
      CsEdge edge;

      if (!cs_edge_from_json (cs_json_element (edges, i), domain, &edge, error))
        return NULL;
      edge.directed = directed;
      cs_graph_add (graph, edge);
    }
  }
  return g_steal_pointer (&graph);
}

void
cs_settings_to_json (const CsSettings *settings, gboolean every, JsonBuilder *builder,
                     const char *key)
{
  cs_json_begin_object (builder, key);
  cs_json_string (builder, "method", settings->learner->name);
  for (const CsOption *const *option = settings->learner->options; option && *option; option++)
    if (every || !cs_settings_is_default (settings, (*option)->name))
      cs_json_string (builder, (*option)->name, cs_settings_get (settings, (*option)->name));
  json_builder_end_object (builder);
}

CsSettings *
cs_settings_from_json (JsonNode *node, GError **error)
{
  const char *method = cs_json_as_string (cs_json_member (node, "method"));
  g_autoptr (GError) problem = NULL;
  const CsLearner *learner = cs_learner_find (method ? method : "", &problem);
  g_autoptr (CsSettings) settings = learner ? cs_settings_new (learner) : NULL;

  for (int i = 0; !problem && learner->options && learner->options[i]; i++) {
    const char *name = learner->options[i]->name;

    cs_settings_set (settings, name, cs_json_as_string (cs_json_member (node, name)), &problem);
  }
  if (!problem)
    return g_steal_pointer (&settings);
  cs_fail (error, CS_ERROR_INPUT, "%s", problem->message);
  return NULL;
}

static void
graph_to_json (const CsGraph *graph, const CsDomain *domain, JsonBuilder *builder, const char *key)
{
  cs_json_begin_object (builder, key);
  cs_graph_add_to_json (graph, domain, builder);
  json_builder_end_object (builder);
}

void
cs_knowledge_to_json (const CsKnowledge *knowledge, JsonBuilder *builder, const char *key)
{
  const CsDomain *domain = knowledge->domain;

  cs_json_begin_object (builder, key);
  cs_json_begin_array (builder, "subdomains");
  for (guint i = 0; i < knowledge->subdomains->len; i++) {
    const CsSubdomain *subdomain = knowledge->subdomains->pdata[i];

    cs_json_begin_object (builder, NULL);
    cs_json_string (builder, "name", subdomain->name);
    cs_json_nodes (builder, "members", domain, subdomain->members);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
  graph_to_json (knowledge->required, domain, builder, "required");
  graph_to_json (knowledge->forbidden, domain, builder, "forbidden");
  if (knowledge->start)
    graph_to_json (knowledge->start, domain, builder, "start");
  cs_json_begin_object (builder, "tiers");
  for (int v = 0; v < domain->n_variables; v++)
    if (knowledge->tiers[v])
      cs_json_int (builder, domain->variables[v].name, knowledge->tiers[v]);
  json_builder_end_object (builder);
  json_builder_end_object (builder);
}

static gboolean
read_graph (JsonNode *node, const CsDomain *domain, CsGraph **graph, GError **error)
{
  if (!node)
    return TRUE;
  cs_graph_free (*graph);
  *graph = cs_graph_from_json (node, domain, error);
  return *graph != NULL;
}

CsKnowledge *
cs_knowledge_from_json (JsonNode *node, CsDomain *domain, GError **error)
{
  g_autoptr (CsKnowledge) knowledge = cs_knowledge_new (domain);
  JsonNode *subdomains = cs_json_member (node, "subdomains");

  for (guint i = 0; i < cs_json_length (subdomains); i++) {
    JsonNode *subdomain = cs_json_element (subdomains, i);
    g_auto (CsNodes) members = { 0 };

    if (!cs_nodes_from_json (cs_json_member (subdomain, "members"), domain, &members, error))
      return NULL;
    cs_knowledge_add_subdomain (knowledge, cs_json_as_string (cs_json_member (subdomain, "name")),
                                members.nodes, members.n);
  }
  for (int v = 0; v < domain->n_variables; v++) {
    double tier = cs_json_as_real (
        cs_json_member (cs_json_member (node, "tiers"), domain->variables[v].name));

    knowledge->tiers[v] = tier >= 1 && tier <= CS_MAX_VARIABLES ? (int) tier : 0;
  }
  if (!read_graph (cs_json_member (node, "required"), domain, &knowledge->required, error) ||
      !read_graph (cs_json_member (node, "forbidden"), domain, &knowledge->forbidden, error) ||
      !read_graph (cs_json_member (node, "start"), domain, &knowledge->start, error))
    return NULL;
  return g_steal_pointer (&knowledge);
}
