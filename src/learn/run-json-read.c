/* Reads a run back from JSON, checking every name, index and word. */
#include "learn/run-json.h"

#include "model/network-json.h"

#include <math.h>

static double
get_real (JsonNode *object, const char *key)
{
  return cs_json_as_real (cs_json_member (object, key));
}

static gboolean
read_edges (JsonNode *pairs, JsonNode *directed, const CsDomain *domain, CsEdge **edges,
            int *n_edges, GError **error)
{
  *edges = g_new (CsEdge, cs_json_length (pairs));
  for (guint i = 0; i < cs_json_length (pairs); i++) {
    if (!cs_edge_from_json (cs_json_element (pairs, i), domain, *edges + i, error))
      return FALSE;
    (*edges)[(*n_edges)++].directed = cs_json_is_true (cs_json_element (directed, i));
  }
  return TRUE;
}

static gboolean
read_move (JsonNode *node, const CsDomain *domain, CsMove *move, GError **error)
{
  int verdict = cs_json_get_word (node, "verdict", cs_verdict_words, error);

  if (verdict < 0 ||
      !read_edges (cs_json_member (node, "added"), cs_json_member (node, "added_directed"), domain,
                   &move->added, &move->n_added, error) ||
      !read_edges (cs_json_member (node, "removed"), cs_json_member (node, "removed_directed"),
                   domain, &move->removed, &move->n_removed, error))
    return FALSE;
  move->verdict = verdict;
  move->n_fill = (int) cs_json_get_count (node, "fill_in", move->n_added);
  move->decrement = get_real (node, "decrement");
  move->gain = get_real (node, "gain");
  move->statistic = get_real (node, "statistic");
  move->df = get_real (node, "df");
  move->log_p = get_real (node, "log_p");
  move->log_hurdle = get_real (node, "log_hurdle");
  return TRUE;
}

static CsPass *
read_pass (JsonNode *node, const CsDomain *domain, GError **error)
{
  int kind = cs_json_get_word (node, "kind", cs_pass_kind_words, error);
  g_autoptr (CsPass) pass = cs_pass_new (
      MAX (kind, 0), (int) cs_json_get_count (node, "level", G_MAXINT), cs_move_init ());
  JsonNode *rivals = cs_json_member (node, "rivals");

  if (kind < 0 || !read_move (node, domain, &pass->move, error) ||
      !cs_nodes_from_json (cs_json_member (node, "region"), domain, &pass->region, error) ||
      !cs_nodes_from_json (cs_json_member (node, "path"), domain, &pass->path, error))
    return NULL;
  pass->entropy = get_real (node, "entropy");
  pass->fit = get_real (node, "fit");
  pass->penalty = get_real (node, "penalty");
  pass->n_scored = cs_json_get_count (node, "scored", 0x1p62);
  pass->note = g_strdup (cs_json_as_string (cs_json_member (node, "note")));
  for (guint i = 0; i < cs_json_length (rivals); i++) {
    cs_pass_add_rival (pass, cs_move_init ());
    if (!read_move (cs_json_element (rivals, i), domain, &pass->rivals[i], error))
      return NULL;
  }
  return g_steal_pointer (&pass);
}

static gboolean
add_hidden (CsDomain *domain, JsonNode *node)
{
  JsonNode *states = cs_json_member (node, "states");
  guint n_states = cs_json_length (states);
  const char *name = cs_json_as_string (cs_json_member (node, "name"));
  const char *names[CS_MAX_STATES + 1] = { NULL };

  if (!name || cs_domain_find (domain, name) >= 0 || n_states < 1 || n_states > CS_MAX_STATES ||
      domain->n_variables >= CS_MAX_VARIABLES)
    return FALSE;
  for (guint s = 0; s < n_states; s++) {
    names[s] = cs_json_as_string (cs_json_element (states, s));
    if (!names[s])
      return FALSE;
  }

  int var = cs_domain_add (domain, name, names);
  domain->variables[var].hidden = TRUE;
  return TRUE;
}

static CsDomain *
read_domain (JsonNode *hidden, CsDomain *observed, GError **error)
{
  if (cs_json_length (hidden) == 0)
    return cs_domain_ref (observed);

  g_autoptr (CsDomain) domain = cs_domain_new ();
  for (int v = 0; v < observed->n_variables; v++)
    cs_domain_add_copy (domain, &observed->variables[v]);
  for (guint i = 0; i < cs_json_length (hidden); i++)
    if (!add_hidden (domain, cs_json_element (hidden, i))) {
      cs_json_fail (error, "hidden");
      return NULL;
    }
  return g_steal_pointer (&domain);
}

static void
read_reals (JsonNode *node, GArray *values)
{
  for (guint i = 0; i < cs_json_length (node); i++) {
    double value = cs_json_as_real (cs_json_element (node, i));

    g_array_append_val (values, value);
  }
}

static gboolean
read_link_probabilities (JsonNode *node, const CsDomain *domain, CsResult *result, GError **error)
{
  gsize n = domain->n_variables;

  if (node)
    result->link_probabilities = g_new0 (double, n *n);
  for (guint i = 0; i < cs_json_length (node); i++) {
    double probability = get_real (cs_json_element (node, i), "probability");
    CsEdge link;

    if (!cs_edge_from_json (cs_json_member (cs_json_element (node, i), "link"), domain, &link,
                            error))
      return FALSE;
    if (!(probability >= 0 && probability <= 1 + 1e-9))
      return cs_json_fail (error, "probability");
    result->link_probabilities[link.a * n + link.b] =
        result->link_probabilities[link.b * n + link.a] = probability;
  }
  return TRUE;
}

/* A learner's network has the run's variables in the run's order, perhaps without missing states.
 */
static gboolean
network_suits (const CsNetwork *network, const CsDomain *domain)
{
  if (network->domain->n_variables != domain->n_variables)
    return FALSE;
  for (int v = 0; v < domain->n_variables; v++)
    if (!g_str_equal (network->domain->variables[v].name, domain->variables[v].name))
      return FALSE;
  return TRUE;
}

static gboolean
read_networks (JsonNode *node, const CsDomain *domain, CsResult *result, GError **error)
{
  JsonNode *networks = cs_json_member (node, "networks");

  read_reals (cs_json_member (node, "weights"), result->weights);
  if (result->weights->len != cs_json_length (networks))
    return cs_json_fail (error, "weights");
  for (guint i = 0; i < cs_json_length (networks); i++) {
    CsNetwork *network = cs_network_from_json (cs_json_element (networks, i), error);

    if (!network)
      return FALSE;
    g_ptr_array_add (result->networks, network);
    if (!network_suits (network, domain) || !(g_array_index (result->weights, double, i) >= 0))
      return cs_json_fail (error, "networks");
  }
  return TRUE;
}

static CsResult *
read_result (JsonNode *node, const CsDomain *domain, GError **error)
{
  int stop = cs_json_get_word (node, "stopped", cs_stop_words, error);
  g_autoptr (CsResult) result = cs_result_new (MAX (stop, 0));
  JsonNode *remarks = cs_json_member (node, "remarks");
  JsonNode *series = cs_json_member (node, "series");

  if (stop < 0 || !read_networks (node, domain, result, error) ||
      !read_link_probabilities (cs_json_member (node, "link_probabilities"), domain, result, error))
    return NULL;
  result->n_scored = cs_json_get_count (node, "scored", 0x1p62);
  result->seconds = fmax (get_real (cs_json_member (node, "seconds"), "learn"), 0);
  for (guint i = 0; i < cs_json_length (remarks); i++)
    if (cs_json_as_string (cs_json_element (remarks, i)))
      g_ptr_array_add (result->notices,
                       g_strdup (cs_json_as_string (cs_json_element (remarks, i))));
  for (guint i = 0; i < cs_json_length (series); i++) {
    const char *name = cs_json_as_string (cs_json_member (cs_json_element (series, i), "name"));

    read_reals (cs_json_member (cs_json_element (series, i), "values"),
                cs_result_add_series (result, name ? name : "")->values);
  }
  return g_steal_pointer (&result);
}

static gboolean
read_record (CsRun *run, JsonNode *node, GError **error)
{
  JsonNode *start = cs_json_member (node, "start");
  JsonNode *passes = cs_json_member (node, "passes");
  g_autoptr (CsDomain) domain =
      read_domain (cs_json_member (node, "hidden"), cs_run_get_dataset (run)->domain, error);
  g_autoptr (CsGraph) graph = domain ? cs_graph_from_json (start, domain, error) : NULL;

  if (!graph)
    return FALSE;
  cs_run_begin (run, &(CsStart){ domain, graph, get_real (start, "entropy"),
                                 get_real (start, "fit"), get_real (start, "penalty") });
  for (guint i = 0; i < cs_json_length (passes); i++) {
    CsPass *pass = read_pass (cs_json_element (passes, i), domain, error);

    if (!pass)
      return FALSE;
    cs_run_append (run, pass);
  }

  g_autoptr (CsGraph) reached = cs_run_graph (run);
  g_autoptr (CsGraph) stated = cs_graph_from_json (node, domain, error);
  if (!stated)
    return FALSE;
  if (!cs_graph_equal (reached, stated))
    return cs_json_fail (error, "passes");

  CsResult *result = read_result (node, domain, error);
  if (result)
    cs_run_finish (run, result);
  return result != NULL;
}

CsRun *
cs_run_from_json (JsonNode *node, CsDataset *dataset, GError **error)
{
  g_autoptr (CsSettings) settings =
      cs_settings_from_json (cs_json_member (node, "settings"), error);
  g_autoptr (CsKnowledge) knowledge =
      settings ? cs_knowledge_from_json (cs_json_member (node, "knowledge"), dataset->domain, error)
               : NULL;
  g_autoptr (CsRun) run =
      knowledge ? cs_run_new_unchecked (settings, dataset, knowledge,
                                        (int) cs_json_get_count (node, "version", G_MAXINT))
                : NULL;

  return run && read_record (run, node, error) ? g_steal_pointer (&run) : NULL;
}
