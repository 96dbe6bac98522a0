#include "learn/survey/hidden.h"

#include "base/error.h"
#include "base/names.h"
#include "learn/survey/m-step.h"

#include <glib/gi18n.h>

#define MAX_HIDDEN 16
#define MAX_HIDDEN_STATES 32

const CsOption cs_option_hidden = {
  .name = "hidden",
  .type = CS_OPTION_TEXT,
  .label = N_ ("Hidden variables"),
  .help = N_ ("Names for variables that no column holds, with commas between them; “Cause=3” has "
              "three states, and a bare name two"),
  .initial = "",
};

static gboolean
declare (CsDomain *domain, char *item, GError **error)
{
  char *equals = strrchr (item, '=');
  guint64 n_states = 2;

  if (equals) {
    *equals = '\0';
    if (!g_ascii_string_to_unsigned (g_strstrip (equals + 1), 10, 2, MAX_HIDDEN_STATES, &n_states,
                                     NULL))
      return cs_fail (
          error, CS_ERROR_USAGE,
          _ ("The hidden variable “%s” needs a number of states from 2 to %d after “=”"),
          g_strstrip (item), MAX_HIDDEN_STATES);
  }

  const char *name = g_strstrip (item);
  if (!g_utf8_validate (name, -1, NULL) || !*name ||
      (!equals && g_regex_match_simple ("(^|:)\\s*[0-9]+$", name, 0, 0)))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("Write a hidden variable as its name, or as a name and a number of states, "
                       "such as “Cause=3”"));

  int clash = cs_domain_find (domain, name);
  if (clash >= 0 && domain->variables[clash].hidden)
    return cs_fail (error, CS_ERROR_USAGE, _ ("The hidden variable “%s” is named twice"), name);
  if (clash >= 0)
    return cs_fail (
        error, CS_ERROR_USAGE,
        _ ("“%s” is a column of the data. Give the hidden variable another name, or set "
           "the column aside."),
        name);

  int var = cs_domain_add_numbered (domain, name, (int) n_states);
  domain->variables[var].hidden = TRUE;
  return TRUE;
}

CsDomain *
cs_hidden_declare (const CsSettings *settings, const CsDomain *observed, GError **error)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();
  g_auto (GStrv) items = cs_names_split (cs_settings_get (settings, "hidden"), ',', 0);

  for (int v = 0; v < observed->n_variables; v++)
    cs_domain_add_copy (domain, &observed->variables[v]);
  for (char **item = items; *item; item++)
    if (*g_strstrip (*item) && !declare (domain, *item, error))
      return NULL;
  if (domain->n_variables > observed->n_variables + MAX_HIDDEN) {
    cs_fail (error, CS_ERROR_USAGE, _ ("There may be at most %d hidden variables"), MAX_HIDDEN);
    return NULL;
  }
  return g_steal_pointer (&domain);
}

gboolean
cs_hidden_is_idle (const CsDomain *domain, const CsGraph *dag, int var)
{
  CS_NEIGHBOURS_FOREACH (other, dag, var)
    if (cs_graph_has_arc (dag, var, other))
      return FALSE;
  return domain->variables[var].hidden;
}

/* An arc may be reversed freely when its ends have the same other parents (Chickering 1995). */
static gboolean
reverse_covered_arc (const CsDomain *domain, CsGraph *dag, int hidden)
{
  CsFamily family = cs_family_of (dag, hidden);

  for (int i = 0; i < family.n_parents; i++) {
    int parent = family.parents[i];
    CsFamily others = cs_family_without (&family, parent);
    CsFamily theirs = cs_family_of (dag, parent);

    theirs.child = hidden;
    if (!domain->variables[parent].hidden && cs_family_equal (&others, &theirs)) {
      cs_graph_add_arc (dag, hidden, parent);
      return TRUE;
    }
  }
  return FALSE;
}

void
cs_hidden_lead (const CsDomain *domain, CsGraph *dag)
{
  for (int v = 0; v < domain->n_variables; v++)
    while (domain->variables[v].hidden && reverse_covered_arc (domain, dag, v))
      continue;
}

static void
isolate (CsGraph *dag, int node)
{
  CS_NEIGHBOURS_FOREACH (other, dag, node)
    cs_graph_remove (dag, node, other);
}

static void
adopt (const CsPlacer *placer, int hidden, int child, CsGraph *dag)
{
  const CsDomain *domain = placer->knowledge->domain;
  CsFamily family = cs_family_of (dag, child);
  double cells = cs_domain_cells (domain, family.parents, family.n_parents) *
                 cs_domain_cells (domain, (int[]){ hidden, child }, 2);

  if (!domain->variables[child].hidden && family.n_parents < placer->max_parents &&
      cells <= CS_MAX_EM_FAMILY_CELLS)
    cs_graph_add_arc (dag, hidden, child);
}

void
cs_hidden_place_over_all (const CsPlacer *placer, int hidden, CsGraph *dag)
{
  isolate (dag, hidden);
  for (int child = 0; child < dag->n_nodes; child++)
    adopt (placer, hidden, child, dag);
}

/* The triangles at `node`, and less for its bare edges. */
static double
density (const CsGraph *dag, int node)
{
  double density = 0;

  CS_NEIGHBOURS_FOREACH (a, dag, node) {
    density += 0.25;
    CS_NEIGHBOURS_FOREACH (b, dag, a)
      density += a < b && cs_graph_adjacent (dag, node, b);
  }
  return density;
}

static int
find_tangle (CsPlacer *placer, const CsGraph *dag)
{
  double best = -1;
  int centre = -1;

  for (int node = 0; node < dag->n_nodes; node++) {
    if (placer->knowledge->domain->variables[node].hidden || cs_bits_has (placer->tried, node))
      continue;

    double rating = density (dag, node) * (1 + cs_random_uniform (&placer->random) / 4);
    if (rating > best) {
      best = rating;
      centre = node;
    }
  }
  return centre;
}

void
cs_hidden_place_in_tangle (CsPlacer *placer, int hidden, CsGraph *dag)
{
  isolate (dag, hidden);

  int centre = find_tangle (placer, dag);
  if (centre < 0 || density (dag, centre) < 0.5) {
    memset (placer->tried, 0, dag->n_words * sizeof *placer->tried);
    centre = find_tangle (placer, dag);
  }

  g_autofree guint64 *members =
      g_memdup2 (cs_graph_neighbours (dag, centre), dag->n_words * sizeof *members);
  cs_bits_add (members, centre);
  CS_BITS_FOREACH (member, members, dag->n_words) {
    CS_BITS_FOREACH (parent, cs_graph_parents (dag, member), dag->n_words)
      if (cs_bits_has (members, parent) &&
          !cs_graph_adjacent (placer->knowledge->required, parent, member))
        cs_graph_remove (dag, parent, member);
    adopt (placer, hidden, member, dag);
    cs_bits_add (placer->tried, member);
  }
}
