#include "app/search/search-actions.h"

#include "app/search/scan-view.h"
#include "base/names.h"
#include "learn/lookahead/lookahead.h"
#include "learn/methods.h"
#include "study/advice.h"

#include <glib/gi18n.h>

static CsStudy *
study_of (CsWindow *window)
{
  return cs_session_get_study (cs_window_get_session (window));
}

static void
show (CsWindow *window, const char *action, const char *name)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, g_variant_new_string (name));
}

static gboolean
is_shown (CsWindow *window, const char *action, const char *name)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), action);

  return g_str_equal (g_variant_get_string (state, NULL), name);
}

static void
start_run (CsWindow *window, CsStartMode mode)
{
  if (is_shown (window, "page", "data") || is_shown (window, "page", "experiments"))
    show (window, "page", "search");
  if (is_shown (window, "view", "scan"))
    show (window, "view", "graph");
  cs_session_start_run (cs_window_get_session (window), mode);
}

static void
run (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  start_run (window, CS_START_PLAY);
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_task_stop (cs_session_get_search (cs_window_get_session (window)));
  cs_task_stop (cs_window_get_task (window));
}

static void
use_learner (CsWindow *window, const CsLearner *learner)
{
  CsStudy *study = study_of (window);

  if (learner == study->settings->learner)
    return;
  cs_settings_free (study->settings);
  study->settings = cs_settings_new (learner);
  cs_session_edited (cs_window_get_session (window), CS_CHANGE_SETTINGS);
}

static void
choose_method (GSimpleAction *action, GVariant *name, gpointer window)
{
  g_autoptr (GError) error = NULL;
  const CsLearner *learner = cs_learner_find (g_variant_get_string (name, NULL), &error);

  if (learner)
    use_learner (window, learner);
  else
    cs_session_toast (cs_window_get_session (window), "%s", error->message);
}

static void
set_option (GSimpleAction *action, GVariant *assignment, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  g_auto (GStrv) parts = g_strsplit (g_variant_get_string (assignment, NULL), "=", 2);
  g_autoptr (GError) error = NULL;

  if (!parts[0])
    return;
  if (cs_settings_set (study_of (window)->settings, parts[0], parts[1], &error))
    cs_session_edited (session, CS_CHANGE_SETTINGS);
  else
    cs_session_toast (session, "%s", error->message);
}

static void
look_ahead (CsWindow *window, int depth)
{
  use_learner (window, &cs_learner_lookahead);
  cs_settings_set_number (study_of (window)->settings, "depth", depth);
  cs_session_edited (cs_window_get_session (window), CS_CHANGE_SETTINGS);
  start_run (window, CS_START_RESUME);
}

static void
run_at_depth (GSimpleAction *action, GVariant *depth, gpointer window)
{
  look_ahead (window, g_variant_get_int32 (depth));
}

static void
look_deeper (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  look_ahead (window, cs_next_depth (study_of (window)->settings));
}

static void
select_variables (GSimpleAction *action, GVariant *list, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  g_auto (GStrv) names = cs_names_split (g_variant_get_string (list, NULL), ',', 0);
  g_autofree int *nodes = g_new (int, g_strv_length (names) + 1);
  int n_nodes = 0;

  for (char **name = names; *name; name++) {
    nodes[n_nodes] = cs_domain_find (cs_session_get_dataset (session)->domain, *name);
    n_nodes += nodes[n_nodes] >= 0;
  }
  cs_session_set_selection (session, nodes, n_nodes);
}

static void
act_on_run (GSimpleAction *action, GVariant *target, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  const char *name = g_action_get_name (G_ACTION (action));
  int index = g_variant_get_int32 (target);

  if (index < 0 || index >= cs_session_n_runs (session))
    return;

  CsRun *chosen = cs_session_nth_run (session, index);
  if (g_str_equal (name, "remove-run"))
    cs_session_remove_run (session, chosen);
  else if (g_str_equal (name, "overlay-run"))
    cs_session_set_overlaid (session, chosen, !cs_session_is_overlaid (session, chosen));
  else
    cs_session_select_run (session, chosen);
}

static void
show_pass (GSimpleAction *action, GVariant *position, gpointer window)
{
  cs_session_seek (cs_window_get_session (window), g_variant_get_int32 (position));
}

static void
scan (GSimpleAction *action, GVariant *order, gpointer window)
{
  show (window, "page", "search");
  show (window, "view", "scan");
  cs_scan_view_start (CS_SCAN_VIEW (cs_window_get_view (window, "scan")),
                      order ? g_variant_get_int32 (order) : 0);
}

static void
show_method (gpointer window, CsChange changes)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (window, "method")),
                             g_variant_new_string (study_of (window)->settings->learner->name));
}

void
cs_search_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "run", run },
    { "stop", stop },
    { "method", choose_method, "s", "''" },
    { "set-option", set_option, "s" },
    { "look-deeper", look_deeper },
    { "run-at-depth", run_at_depth, "i" },
    { "select", select_variables, "s" },
    { "select-run", act_on_run, "i" },
    { "overlay-run", act_on_run, "i" },
    { "remove-run", act_on_run, "i" },
    { "show-pass", show_pass, "i" },
    { "scan", scan },
    { "scan-to-order", scan, "i" },
  };
  static const CsWindowCommand commands[] = {
    { "win.run", N_ ("Run"), "<Control>r|<Control>Return" },
    { "win.look-deeper", N_ ("Look Deeper"), "<Control><Shift>r" },
    { "win.stop", N_ ("Stop"), "<Control>period" },
    { "win.scan", N_ ("Scan for Hidden Groups"), "<Control>h" },
  };
  static const CsView scan_view = { "scan", N_ ("Scan"), 40, cs_scan_view_new };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Search"), commands, G_N_ELEMENTS (commands));
  cs_window_add_view (window, &scan_view);
  cs_session_watch (cs_window_get_session (window), CS_CHANGE_SETTINGS, show_method, window);
}
