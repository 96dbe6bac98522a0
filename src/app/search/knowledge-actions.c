/* The commands that edit a study's prior knowledge. */
#include "app/dialogs.h"
#include "app/search/search-actions.h"
#include "app/search/subdomain-dialog.h"

#include <glib/gi18n.h>

static CsKnowledge *
knowledge_of (CsWindow *window)
{
  return cs_session_get_study (cs_window_get_session (window))->knowledge;
}

static CsNodes
selection_of (CsWindow *window)
{
  return cs_session_get_selection (cs_window_get_session (window));
}

static void
edited (CsWindow *window)
{
  cs_session_edited (cs_window_get_session (window), CS_CHANGE_KNOWLEDGE);
}

static void
used_selection (CsWindow *window)
{
  cs_session_set_selection (cs_window_get_session (window), NULL, 0);
  edited (window);
}

static void
edit_subdomain (GSimpleAction *action, GVariant *index, gpointer window)
{
  cs_subdomain_dialog_show (window, index ? g_variant_get_int32 (index) : -1);
}

static void
add_subdomain (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CsNodes selection = selection_of (window);

  /* Fewer variables cannot hold a hidden group, so the list lets the user add more. */
  if (selection.n < 3) {
    cs_subdomain_dialog_show (window, -1);
    return;
  }
  cs_knowledge_add_subdomain (knowledge_of (window), NULL, selection.nodes, selection.n);
  used_selection (window);
}

static void
remove_subdomain (GSimpleAction *action, GVariant *target, gpointer window)
{
  GPtrArray *subdomains = knowledge_of (window)->subdomains;
  guint index = g_variant_get_int32 (target);

  if (index >= subdomains->len)
    return;
  g_ptr_array_remove_index (subdomains, index);
  edited (window);
}

/* The selected run's latest graph, without its hidden variables. */
static CsGraph *
learned_graph (CsSession *session)
{
  int n_variables = cs_session_get_dataset (session)->domain->n_variables;
  g_autoptr (CsGraph) graph = cs_run_graph (cs_session_get_run (session));
  g_autofree int *nodes = g_new (int, n_variables + 1);

  for (int v = 0; v < n_variables; v++)
    nodes[v] = v;
  return cs_graph_induce (graph, nodes, n_variables);
}

static void
add_components (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  g_autoptr (CsGraph) graph = learned_graph (session);

  if (cs_knowledge_add_components (knowledge_of (window), graph) > 0)
    edited (window);
  else
    cs_session_toast (session, _ ("No component of this run has three variables"));
}

static void
add_span (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  g_autoptr (CsGraph) graph = learned_graph (session);

  if (cs_knowledge_add_span (knowledge_of (window), graph))
    edited (window);
  else
    cs_session_toast (session, _ ("This run’s graph is in one piece, so there is no gap to span"));
}

/* The latest word on a pair replaces any earlier one. A NULL `graph` only forgets. */
static void
state_links (CsWindow *window, CsGraph *graph)
{
  CsKnowledge *knowledge = knowledge_of (window);
  CsNodes selection = selection_of (window);

  for (int i = 0; i < selection.n; i++)
    for (int j = 0; j < i; j++) {
      cs_graph_remove (knowledge->required, selection.nodes[j], selection.nodes[i]);
      cs_graph_remove (knowledge->forbidden, selection.nodes[j], selection.nodes[i]);
    }
  if (graph)
    cs_graph_complete (graph, selection.nodes, selection.n);
}

static void
state_fact (GSimpleAction *action, GVariant *backward, gpointer window)
{
  CsKnowledge *knowledge = knowledge_of (window);
  CsGraph *graph = g_str_has_prefix (g_action_get_name (G_ACTION (action)), "require")
                       ? knowledge->required
                       : knowledge->forbidden;
  const int *nodes = selection_of (window).nodes;

  state_links (window, graph);
  if (backward) {
    int from = g_variant_get_int32 (backward) != 0;

    cs_graph_add_arc (graph, nodes[from], nodes[!from]);
  }
  used_selection (window);
}

static void
forget_links (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  state_links (window, NULL);
  used_selection (window);
}

static void
set_tier (GSimpleAction *action, GVariant *tier, gpointer window)
{
  CsNodes selection = selection_of (window);

  for (int i = 0; i < selection.n; i++)
    knowledge_of (window)->tiers[selection.nodes[i]] = MAX (g_variant_get_int32 (tier), 0);
  used_selection (window);
}

static void
forget (GSimpleAction *action, GVariant *target, gpointer window)
{
  CsKnowledge *knowledge = knowledge_of (window);
  int n_variables = knowledge->domain->n_variables;
  int fact = g_variant_get_int32 (target);

  if (fact == CS_FACT_START) {
    g_clear_pointer (&knowledge->start, cs_graph_free);
  } else if (fact < 0) {
    CsGraph **graph = fact == CS_FACT_REQUIRED ? &knowledge->required : &knowledge->forbidden;

    cs_graph_free (*graph);
    *graph = cs_graph_new (n_variables);
  }
  for (int v = 0; v < n_variables; v++)
    if (knowledge->tiers[v] == fact)
      knowledge->tiers[v] = 0;
  edited (window);
}

int
cs_next_tier (const CsKnowledge *knowledge, int tier)
{
  int next = 0;

  for (int v = 0; v < knowledge->domain->n_variables; v++)
    if (knowledge->tiers[v] > tier && (next == 0 || knowledge->tiers[v] < next))
      next = knowledge->tiers[v];
  return next;
}

/* Takes `text`, in which an underscore is no mnemonic. */
static void
append_item (GMenu *menu, char *text, const char *action, int target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autofree char *detailed = g_strdup_printf ("%s(%d)", action, target);

  g_string_replace (label, "_", "__", 0);
  g_menu_append (menu, label->str, detailed);
  g_free (text);
}

static void
fill_directions (GMenu *menu, const CsKnowledge *knowledge, CsNodes selection)
{
  int last = 0;

  g_menu_remove_all (menu);
  for (int from = 0; selection.n == 2 && from < 2; from++) {
    const char *a = knowledge->domain->variables[selection.nodes[from]].name;
    const char *b = knowledge->domain->variables[selection.nodes[!from]].name;

    append_item (menu, g_strdup_printf (_ ("Require %s → %s"), a, b), "win.require-arc", from);
    append_item (menu, g_strdup_printf (_ ("Forbid %s → %s"), a, b), "win.forbid-arc", from);
  }
  for (int tier = 0; (tier = cs_next_tier (knowledge, tier)) > 0; last = tier)
    append_item (menu, g_strdup_printf (_ ("Put in Tier %d"), tier), "win.set-tier", tier);
  append_item (menu, g_strdup_printf (_ ("Put in Tier %d"), last + 1), "win.set-tier", last + 1);
  append_item (menu, g_strdup (_ ("Put in No Tier")), "win.set-tier", 0);
}

static void
on_session_changed (gpointer window, CsChange changes)
{
  CsNodes selection = selection_of (window);
  gboolean has_run = cs_session_get_run (cs_window_get_session (window)) != NULL;

  cs_window_enable_action (window, "add-components", has_run);
  cs_window_enable_action (window, "add-span", has_run);
  cs_window_enable_action (window, "require-links", selection.n >= 2);
  cs_window_enable_action (window, "forbid-links", selection.n >= 2);
  cs_window_enable_action (window, "forget-links", selection.n >= 2);
  cs_window_enable_action (window, "require-arc", selection.n == 2);
  cs_window_enable_action (window, "forbid-arc", selection.n == 2);
  cs_window_enable_action (window, "set-tier", selection.n > 0);
  if (changes & (CS_CHANGE_SELECTION | CS_CHANGE_KNOWLEDGE))
    fill_directions (g_object_get_data (window, "directions"), knowledge_of (window), selection);
}

void
cs_knowledge_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "add-subdomain", add_subdomain },
    { "new-subdomain", edit_subdomain },
    { "edit-subdomain", edit_subdomain, "i" },
    { "remove-subdomain", remove_subdomain, "i" },
    { "add-components", add_components },
    { "add-span", add_span },
    { "require-links", state_fact },
    { "forbid-links", state_fact },
    { "require-arc", state_fact, "i" },
    { "forbid-arc", state_fact, "i" },
    { "forget-links", forget_links },
    { "set-tier", set_tier, "i" },
    { "forget", forget, "i" },
  };
  static const CsWindowCommand commands[] = {
    { "win.add-subdomain", N_ ("Make a _Subdomain"), "<Control>g", CS_MENU_SELECTION },
    { "win.require-links", N_ ("_Require Their Links"), NULL, CS_MENU_SELECTION },
    { "win.forbid-links", N_ ("_Forbid Their Links"), NULL, CS_MENU_SELECTION },
    { "win.forget-links", N_ ("_Leave Their Links to the Search"), NULL, CS_MENU_SELECTION },
  };
  GMenu *directions = g_menu_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Search"), commands, G_N_ELEMENTS (commands));
  cs_knowledge_open_install (window);
  g_object_set_data_full (G_OBJECT (window), "directions", directions, g_object_unref);
  g_menu_append_submenu (cs_window_get_menu (window, CS_MENU_SELECTION),
                         _ ("_Directions and Tiers"), G_MENU_MODEL (directions));
  cs_session_watch (cs_window_get_session (window),
                    CS_CHANGE_SELECTION | CS_CHANGE_KNOWLEDGE | CS_CHANGE_RUN, on_session_changed,
                    window);
}
