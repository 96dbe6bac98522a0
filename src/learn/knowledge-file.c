#include "learn/knowledge-file.h"

#include "base/error.h"
#include "base/names.h"

#include <glib/gi18n.h>

#define MAX_FILE_BYTES (16 << 20)

const CsStatementInfo cs_statements[CS_N_STATEMENTS] = {
  { "subdomain", N_ ("Look for hidden groups among these variables only") },
  { "require", N_ ("Link these variables") },
  { "forbid", N_ ("Never link these variables") },
  { "require-arc", N_ ("Make the first a parent of the others") },
  { "forbid-arc", N_ ("Never make the first a parent of the others") },
  { "tier", N_ ("The next tier: no arc runs to an earlier one") },
  { "start", N_ ("Begin with these variables linked") },
  { "start-arc", N_ ("Begin with the first as a parent of the others") },
};

static gboolean
parse_names (const CsDomain *domain, const char *list, CsNodes *nodes, GError **error)
{
  g_auto (GStrv) names = cs_names_split (list, ',', 0);

  *nodes = (CsNodes){ 0, g_new (int, g_strv_length (names)) };
  for (char **name = names; *name; name++) {
    if (!*g_strstrip (*name))
      continue;

    int var = cs_domain_lookup (domain, *name, error);
    if (var < 0)
      return FALSE;
    if (!cs_nodes_contain (*nodes, var))
      nodes->nodes[nodes->n++] = var;
  }
  return nodes->n > 0 || cs_fail (error, CS_ERROR_INPUT, _ ("No variable is named"));
}

static gboolean
add_tier (CsKnowledge *knowledge, CsNodes nodes, GError **error)
{
  int last = 0;

  for (int v = 0; v < knowledge->domain->n_variables; v++)
    last = MAX (last, knowledge->tiers[v]);
  for (int i = 0; i < nodes.n; i++) {
    if (knowledge->tiers[nodes.nodes[i]])
      return cs_fail (error, CS_ERROR_INPUT, _ ("“%s” is in two tiers"),
                      knowledge->domain->variables[nodes.nodes[i]].name);
    knowledge->tiers[nodes.nodes[i]] = last + 1;
  }
  return TRUE;
}

static gboolean
add_edge (CsKnowledge *knowledge, CsGraph *graph, CsEdge edge, GError **error)
{
  gboolean opposed = edge.directed && cs_graph_has_arc (graph, edge.b, edge.a);

  /* A forbidden link says more than a forbidden arc, and a required one less. */
  if (graph == knowledge->forbidden)
    edge.directed &= !opposed && !cs_graph_has_link (graph, edge.a, edge.b);
  else if (opposed)
    return cs_fail (
        error, CS_ERROR_INPUT, _ ("Arcs between “%s” and “%s” are asked for in both directions"),
        knowledge->domain->variables[edge.a].name, knowledge->domain->variables[edge.b].name);
  else if (!edge.directed && cs_graph_adjacent (graph, edge.a, edge.b))
    return TRUE;
  cs_graph_add (graph, edge);
  return TRUE;
}

static CsGraph *
graph_of (CsKnowledge *knowledge, CsStatement statement)
{
  if (statement == CS_STATEMENT_REQUIRE || statement == CS_STATEMENT_REQUIRE_ARC)
    return knowledge->required;
  if (statement == CS_STATEMENT_FORBID || statement == CS_STATEMENT_FORBID_ARC)
    return knowledge->forbidden;
  if (!knowledge->start)
    knowledge->start = cs_graph_new (knowledge->domain->n_variables);
  return knowledge->start;
}

gboolean
cs_knowledge_state (CsKnowledge *knowledge, CsStatement statement, const char *names,
                    GError **error)
{
  gboolean directed = g_str_has_suffix (cs_statements[statement].word, "-arc");
  g_auto (CsNodes) nodes = { 0 };

  if (!parse_names (knowledge->domain, names, &nodes, error))
    return FALSE;
  if (statement == CS_STATEMENT_TIER)
    return add_tier (knowledge, nodes, error);
  if (statement == CS_STATEMENT_SUBDOMAIN) {
    cs_knowledge_add_subdomain (knowledge, NULL, nodes.nodes, nodes.n);
    return TRUE;
  }

  if (nodes.n < 2)
    return cs_fail (error, CS_ERROR_INPUT, _ ("A link needs two variables"));
  for (int i = 0; i < (directed ? 1 : nodes.n); i++)
    for (int j = i + 1; j < nodes.n; j++)
      if (!add_edge (knowledge, graph_of (knowledge, statement),
                     (CsEdge){ nodes.nodes[i], nodes.nodes[j], directed }, error))
        return FALSE;
  return TRUE;
}

static gboolean
read_line (CsKnowledge *knowledge, const char *line, GError **error)
{
  gsize length = strcspn (line, " \t,:");
  g_autoptr (GString) words = g_string_new (NULL);

  if (*line == '#' || !line[strspn (line, " \t,")])
    return TRUE;
  for (CsStatement statement = 0; statement < CS_N_STATEMENTS; statement++) {
    const char *word = cs_statements[statement].word;

    if (strlen (word) == length && g_ascii_strncasecmp (word, line, length) == 0)
      return cs_knowledge_state (knowledge, statement, line + length + (line[length] == ':'),
                                 error);
    g_string_append_printf (words, "%s%s", statement ? ", " : "", word);
  }
  return cs_fail (error, CS_ERROR_INPUT,
                  _ ("A line is one of the words %s, and then names with commas between them"),
                  words->str);
}

gboolean
cs_knowledge_read (CsKnowledge *knowledge, GFile *file, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *name = g_file_get_parse_name (file);
  g_autofree char *text = g_malloc0 (MAX_FILE_BYTES + 2);
  gsize size;

  if (!stream || !g_input_stream_read_all (G_INPUT_STREAM (stream), text, MAX_FILE_BYTES + 1, &size,
                                           NULL, error))
    return FALSE;
  if (size > MAX_FILE_BYTES)
    return cs_fail (error, CS_ERROR_LIMIT, _ ("%s is too large for a knowledge file"), name);
  if (!g_utf8_validate_len (text, size, NULL))
    return cs_fail (error, CS_ERROR_INPUT, _ ("%s is not UTF-8 text"), name);

  g_auto (GStrv) lines = g_regex_split_simple (
      "\r\n|\r|\n", text + (g_str_has_prefix (text, "\uFEFF") ? 3 : 0), G_REGEX_RAW, 0);
  for (int i = 0; lines[i]; i++)
    if (!read_line (knowledge, g_strstrip (lines[i]), error)) {
      g_prefix_error (error, _ ("%s, line %d: "), name, i + 1);
      return FALSE;
    }
  return TRUE;
}

static void
add_argument (GStrvBuilder *arguments, CsStatement statement, const CsDomain *domain,
              const int *vars, int n_vars)
{
  g_autoptr (GString) text = g_string_new ("--");

  g_string_append (text, cs_statements[statement].word);
  for (int i = 0; i < n_vars; i++) {
    g_autofree char *name = cs_names_escape (domain->variables[vars[i]].name);

    g_string_append_printf (text, "%c%s", i ? ',' : '=', name);
  }
  if (n_vars > 0)
    g_strv_builder_add (arguments, text->str);
}

static void
add_edge_arguments (GStrvBuilder *arguments, const CsGraph *graph, const CsDomain *domain,
                    CsStatement of_link, CsStatement of_arc)
{
  g_autofree CsEdge *edges = cs_graph_edges (graph);

  for (int i = 0; i < graph->n_edges; i++)
    add_argument (arguments, edges[i].directed ? of_arc : of_link, domain,
                  (int[]){ edges[i].a, edges[i].b }, 2);
}

void
cs_knowledge_to_arguments (const CsKnowledge *knowledge, GStrvBuilder *arguments)
{
  const CsDomain *domain = knowledge->domain;
  g_autofree int *members = g_new (int, domain->n_variables);

  for (guint i = 0; i < knowledge->subdomains->len; i++) {
    const CsSubdomain *subdomain = knowledge->subdomains->pdata[i];

    add_argument (arguments, CS_STATEMENT_SUBDOMAIN, domain, subdomain->members.nodes,
                  subdomain->members.n);
  }
  add_edge_arguments (arguments, knowledge->required, domain, CS_STATEMENT_REQUIRE,
                      CS_STATEMENT_REQUIRE_ARC);
  add_edge_arguments (arguments, knowledge->forbidden, domain, CS_STATEMENT_FORBID,
                      CS_STATEMENT_FORBID_ARC);
  if (knowledge->start)
    add_edge_arguments (arguments, knowledge->start, domain, CS_STATEMENT_START,
                        CS_STATEMENT_START_ARC);
  for (int tier = 1, last = 1; tier <= last; tier++) {
    int n_members = 0;

    for (int v = 0; v < domain->n_variables; v++) {
      last = MAX (last, knowledge->tiers[v]);
      if (knowledge->tiers[v] == tier)
        members[n_members++] = v;
    }
    add_argument (arguments, CS_STATEMENT_TIER, domain, members, n_members);
  }
}
