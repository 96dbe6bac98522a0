#include "learn/knowledge.h"

#include "base/error.h"
#include "graph/dag.h"

#include <glib/gi18n.h>

/* A span holds up to this many variables, which a search to depth 6 covers in a moment. */
#define SPAN_SIZE 48

static void
subdomain_free (gpointer data)
{
  CsSubdomain *subdomain = data;

  g_free (subdomain->name);
  cs_nodes_clear (&subdomain->members);
  g_free (subdomain);
}

CsKnowledge *
cs_knowledge_new (CsDomain *domain)
{
  CsKnowledge *knowledge = g_new0 (CsKnowledge, 1);

  knowledge->domain = cs_domain_ref (domain);
  knowledge->subdomains = g_ptr_array_new_with_free_func (subdomain_free);
  knowledge->required = cs_graph_new (domain->n_variables);
  knowledge->forbidden = cs_graph_new (domain->n_variables);
  knowledge->tiers = g_new0 (int, domain->n_variables + 1);
  return knowledge;
}

static void
replace_graph (CsGraph **graph, const CsGraph *from, const int *nodes, int n)
{
  cs_graph_free (*graph);
  *graph = from ? cs_graph_induce (from, nodes, n) : NULL;
}

CsKnowledge *
cs_knowledge_copy_for (const CsKnowledge *knowledge, CsDomain *domain)
{
  int n = domain->n_variables;
  CsKnowledge *copy = cs_knowledge_new (domain);
  g_autofree int *old = g_new (int, n + 1);

  for (int v = 0; v < n; v++) {
    old[v] = cs_domain_find (knowledge->domain, domain->variables[v].name);
    copy->tiers[v] = old[v] < 0 ? 0 : knowledge->tiers[old[v]];
  }
  replace_graph (&copy->required, knowledge->required, old, n);
  replace_graph (&copy->forbidden, knowledge->forbidden, old, n);
  replace_graph (&copy->start, knowledge->start, old, n);

  for (guint i = 0; i < knowledge->subdomains->len; i++) {
    const CsSubdomain *subdomain = knowledge->subdomains->pdata[i];
    g_autofree int *members = g_new (int, subdomain->members.n + 1);
    int n_members = 0;

    for (int j = 0; j < subdomain->members.n; j++) {
      int v =
          cs_domain_find (domain, knowledge->domain->variables[subdomain->members.nodes[j]].name);

      if (v >= 0)
        members[n_members++] = v;
    }
    if (n_members > 0)
      cs_knowledge_add_subdomain (copy, subdomain->name, members, n_members);
  }
  return copy;
}

void
cs_knowledge_free (CsKnowledge *knowledge)
{
  if (!knowledge)
    return;
  cs_domain_unref (knowledge->domain);
  g_ptr_array_unref (knowledge->subdomains);
  cs_graph_free (knowledge->required);
  cs_graph_free (knowledge->forbidden);
  cs_graph_free (knowledge->start);
  g_free (knowledge->tiers);
  g_free (knowledge);
}

/* The first of A, B, ... Z, A2, B2, ... that no subdomain has. */
static char *
unused_name (const CsKnowledge *knowledge)
{
  for (int n = 0;; n++) {
    g_autofree char *name = n < 26 ? g_strdup_printf ("%c", 'A' + n)
                                   : g_strdup_printf ("%c%d", 'A' + n % 26, n / 26 + 1);
    gboolean used = FALSE;

    for (guint i = 0; i < knowledge->subdomains->len && !used; i++)
      used = g_str_equal (((CsSubdomain *) knowledge->subdomains->pdata[i])->name, name);
    if (!used)
      return g_steal_pointer (&name);
  }
}

void
cs_knowledge_add_subdomain (CsKnowledge *knowledge, const char *name, const int *members,
                            int n_members)
{
  int n_words = cs_bits_words (knowledge->domain->n_variables);
  g_autofree guint64 *bits = g_new0 (guint64, n_words + 1);
  CsSubdomain *subdomain = g_new (CsSubdomain, 1);

  for (int i = 0; i < n_members; i++)
    cs_bits_add (bits, members[i]);
  *subdomain = (CsSubdomain){ name ? g_strdup (name) : unused_name (knowledge),
                              cs_nodes_from_bits (bits, n_words) };
  g_ptr_array_add (knowledge->subdomains, subdomain);
}

int
cs_knowledge_add_components (CsKnowledge *knowledge, const CsGraph *graph)
{
  g_autofree int *component = g_new (int, graph->n_nodes + 1);
  g_autofree int *members = g_new (int, graph->n_nodes + 1);
  int n_components = cs_graph_components (graph, component);
  int n_added = 0;

  for (int c = 0; c < n_components; c++) {
    int n_members = 0;

    for (int v = 0; v < knowledge->domain->n_variables; v++)
      if (component[v] == c)
        members[n_members++] = v;
    if (n_members >= 3) {
      cs_knowledge_add_subdomain (knowledge, NULL, members, n_members);
      n_added++;
    }
  }
  return n_added;
}

/* Takes variables from each component in turn, the least linked first: a member of a hidden group
 * lacks the links of that group. */
gboolean
cs_knowledge_add_span (CsKnowledge *knowledge, const CsGraph *graph)
{
  int n = knowledge->domain->n_variables;
  g_autofree int *component = g_new (int, graph->n_nodes + 1);
  int n_components = cs_graph_components (graph, component);
  g_autofree int *taken = g_new0 (int, n_components + 1);
  g_autofree int *members = g_new (int, n + 1);
  g_autofree int *degree = g_new (int, n + 1);
  int n_members = 0;

  if (n_components < 2)
    return FALSE;
  for (int v = 0; v < n; v++)
    degree[v] = cs_bits_count (cs_graph_neighbours (graph, v), graph->n_words);
  while (n_members < MIN (n, MAX (SPAN_SIZE, n_components))) {
    int best = -1;

    for (int v = 0; v < n; v++)
      if (degree[v] >= 0 &&
          (best < 0 || taken[component[v]] < taken[component[best]] ||
           (taken[component[v]] == taken[component[best]] && degree[v] < degree[best])))
        best = v;
    members[n_members++] = best;
    taken[component[best]]++;
    degree[best] = -1;
  }
  cs_knowledge_add_subdomain (knowledge, NULL, members, n_members);
  return TRUE;
}

gboolean
cs_knowledge_allows_arc (const CsKnowledge *knowledge, int from, int to)
{
  return !cs_graph_has_link (knowledge->forbidden, from, to) &&
         !cs_graph_has_arc (knowledge->forbidden, from, to) &&
         !cs_graph_has_arc (knowledge->required, to, from) &&
         !(knowledge->tiers[to] && knowledge->tiers[from] > knowledge->tiers[to]);
}

gboolean
cs_knowledge_check (const CsKnowledge *knowledge, GError **error)
{
  g_autofree CsEdge *edges = cs_graph_edges (knowledge->required);
  g_autofree int *order = cs_graph_topological_order (knowledge->required);

  for (int i = 0; i < knowledge->required->n_edges; i++) {
    CsEdge edge = edges[i];
    const char *a = knowledge->domain->variables[edge.a].name;
    const char *b = knowledge->domain->variables[edge.b].name;

    if (cs_knowledge_allows_arc (knowledge, edge.a, edge.b) ||
        (!edge.directed && cs_knowledge_allows_arc (knowledge, edge.b, edge.a)))
      continue;
    if (!edge.directed)
      return cs_fail (error, CS_ERROR_INPUT,
                      _ ("The link between “%s” and “%s” is both required and forbidden"), a, b);
    if (knowledge->tiers[edge.b] && knowledge->tiers[edge.a] > knowledge->tiers[edge.b])
      return cs_fail (error, CS_ERROR_INPUT,
                      _ ("The required arc from “%s” to “%s” runs to an earlier tier"), a, b);
    return cs_fail (error, CS_ERROR_INPUT,
                    _ ("The arc from “%s” to “%s” is both required and forbidden"), a, b);
  }
  return order || cs_fail (error, CS_ERROR_INPUT, _ ("The required arcs form a cycle"));
}
