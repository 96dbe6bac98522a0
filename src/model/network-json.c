#include "model/network-json.h"

#include "base/error.h"
#include "base/json.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *const kind_words[] = { "bayes", "markov" };

/* One string, because a JSON node for each cell would take twenty times the memory. */
static void
add_values (JsonBuilder *builder, const CsFactor *factor)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize cell = 0; cell < factor->n_cells; cell++) {
    g_string_append (text, cell ? " " : "");
    g_string_append (text, g_ascii_dtostr (number, sizeof number, factor->values[cell]));
  }
  cs_json_string (builder, "values", text->str);
}

void
cs_network_to_json (const CsNetwork *network, JsonBuilder *builder, const char *key)
{
  cs_json_begin_object (builder, key);
  cs_json_string (builder, "kind", kind_words[network->kind]);
  cs_json_string (builder, "name", network->name);

  cs_json_begin_array (builder, "variables");
  for (int v = 0; v < network->domain->n_variables; v++) {
    const CsVariable *variable = &network->domain->variables[v];

    cs_json_begin_object (builder, NULL);
    cs_json_string (builder, "name", variable->name);
    cs_json_strings (builder, "states", (const char *const *) variable->states);
    cs_json_int (builder, "missing", variable->missing);
    cs_json_bool (builder, "hidden", variable->hidden);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);

  cs_json_begin_array (builder, "factors");
  for (guint f = 0; f < network->factors->len; f++) {
    const CsFactor *factor = cs_network_factor (network, f);

    cs_json_begin_object (builder, NULL);
    cs_json_begin_array (builder, "variables");
    for (int i = 0; i < factor->n_vars; i++)
      cs_json_int (builder, NULL, factor->vars[i]);
    json_builder_end_array (builder);
    add_values (builder, factor);
    json_builder_end_object (builder);
  }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

/* These accept any node, or NULL, and answer with NULL or NAN when it is not what is asked for. */

static JsonNode *
member (JsonNode *node, const char *key)
{
  return node && JSON_NODE_HOLDS_OBJECT (node)
             ? json_object_get_member (json_node_get_object (node), key)
             : NULL;
}

static JsonArray *
as_array (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node && json_node_get_value_type (node) == type;
}

static const char *
as_text (JsonNode *node)
{
  const char *text = holds (node, G_TYPE_STRING) ? json_node_get_string (node) : NULL;

  return text && g_utf8_validate (text, -1, NULL) ? text : NULL;
}

static double
as_number (JsonNode *node)
{
  return holds (node, G_TYPE_DOUBLE) || holds (node, G_TYPE_INT64) ? json_node_get_double (node)
                                                                   : NAN;
}

static gboolean
read_variable (JsonNode *node, CsDomain *domain)
{
  const char *name = as_text (member (node, "name"));
  JsonArray *states = as_array (member (node, "states"));
  int n_states = states ? (int) json_array_get_length (states) : 0;
  double missing = as_number (member (node, "missing"));
  const char *names[CS_MAX_STATES + 1] = { NULL };

  if (!name || cs_domain_find (domain, name) >= 0 || n_states < 1 || n_states > CS_MAX_STATES ||
      !(missing >= -1 && missing < n_states) || !holds (member (node, "hidden"), G_TYPE_BOOLEAN))
    return FALSE;
  for (int s = 0; s < n_states; s++) {
    const char *state = as_text (json_array_get_element (states, s));

    if (!state || g_strv_contains (names, state))
      return FALSE;
    names[s] = state;
  }
  cs_domain_add_copy (domain, &(CsVariable){ (char *) name, n_states, (GStrv) names, (int) missing,
                                             json_node_get_boolean (member (node, "hidden")) });
  return TRUE;
}

static CsFactor *
read_factor (JsonNode *node, const CsDomain *domain)
{
  JsonArray *scope = as_array (member (node, "variables"));
  const char *values = as_text (member (node, "values"));

  if (!scope || !values)
    return NULL;

  g_autofree int *vars = g_new (int, json_array_get_length (scope));
  CsNodes seen = { 0, vars };
  for (; seen.n < (int) json_array_get_length (scope); seen.n++) {
    double v = as_number (json_array_get_element (scope, seen.n));

    if (!(v >= 0 && v < domain->n_variables) || cs_nodes_contain (seen, (int) v))
      return NULL;
    vars[seen.n] = (int) v;
  }
  if (cs_domain_cells (domain, vars, seen.n) > strlen (values))
    return NULL;

  g_autoptr (CsFactor) factor = cs_factor_new (domain, vars, seen.n, NULL);
  for (gsize cell = 0; factor && cell < factor->n_cells; cell++) {
    char *end;

    factor->values[cell] = g_ascii_strtod (values, &end);
    if (end == values || !isfinite (factor->values[cell]) || factor->values[cell] < 0)
      return NULL;
    values = end;
  }
  return *values ? NULL : g_steal_pointer (&factor);
}

static CsNetwork *
damaged (GError **error, const char *part)
{
  cs_fail (error, CS_ERROR_INPUT, _ ("A saved network is damaged in its “%s”"), part);
  return NULL;
}

CsNetwork *
cs_network_from_json (JsonNode *node, GError **error)
{
  const char *word = as_text (member (node, "kind"));
  CsNetworkKind kind =
      g_strcmp0 (word, kind_words[CS_NETWORK_BAYES]) == 0 ? CS_NETWORK_BAYES : CS_NETWORK_MARKOV;
  JsonArray *variables = as_array (member (node, "variables"));
  JsonArray *factors = as_array (member (node, "factors"));
  guint n_variables = variables ? json_array_get_length (variables) : 0;
  g_autoptr (CsDomain) domain = cs_domain_new ();

  if (g_strcmp0 (word, kind_words[kind]) != 0)
    return damaged (error, "kind");
  /* Twice the limit leaves room for the hidden variables of a learner. */
  if (n_variables < 1 || n_variables > 2 * CS_MAX_VARIABLES)
    return damaged (error, "variables");
  for (guint v = 0; v < n_variables; v++)
    if (!read_variable (json_array_get_element (variables, v), domain))
      return damaged (error, "variables");

  g_autoptr (CsNetwork) network = cs_network_new (kind, as_text (member (node, "name")), domain);
  for (guint f = 0; factors && f < json_array_get_length (factors); f++) {
    CsFactor *factor = read_factor (json_array_get_element (factors, f), domain);

    if (!factor)
      return damaged (error, "factors");
    g_ptr_array_add (network->factors, factor);
  }
  if (!factors || (kind == CS_NETWORK_BAYES && !cs_network_is_conditional (network)))
    return damaged (error, "factors");
  return g_steal_pointer (&network);
}
