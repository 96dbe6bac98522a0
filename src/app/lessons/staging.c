#include "app/lessons/staging.h"

#include "app/lessons/lessons-page.h"
#include "learn/pass-copy.h"
#include "model/compare.h"

/* Whether the variables may stay where they are. */
static gboolean
have_same_control (const CsStudy *a, const CsStudy *b)
{
  const CsDomain *domain = cs_study_dataset (b)->domain;

  if (!a->control || !b->control || a->control->domain->n_variables != domain->n_variables)
    return FALSE;

  g_autoptr (CsGraph) old = cs_network_graph_over (a->control, domain, FALSE);
  g_autoptr (CsGraph) new = cs_network_graph_over (b->control, domain, FALSE);
  return cs_graph_equal (old, new);
}

void
cs_window_set_stage (CsWindow *window, const CsStage *stage)
{
  CsSession *session = cs_window_get_session (window);

  if (stage->lab) {
    cs_lab_view_set_lab (cs_window_get_lab (window), stage->lab);
    return;
  }

  const CsStudy *old = cs_session_get_study (session);
  CsStudy *study = cs_study_copy (stage->study);
  if (!study->arranged && have_same_control (old, study)) {
    g_hash_table_unref (study->places);
    study->places = g_hash_table_ref (old->places);
    study->arranged = old->arranged;
  }
  cs_session_set_study (session, study, NULL);
  cs_session_seek (session, stage->position);
  cs_session_set_selection (session, stage->selection.nodes, stage->selection.n);
  if (stage->trial)
    cs_session_set_trial (session, cs_pass_copy (stage->trial));
}

static const char *
look_up (CsSetup *setup, const char *name, const char *otherwise)
{
  const char *value = g_hash_table_lookup (setup, name);

  return value ? value : otherwise;
}

static const struct {
  const char *name;
  const char *action;
} panes[] = {
  { "pen", "draw" }, /* first, since it brings out the inspector */
  { "sidebar", "show-sidebar" },
  { "inspector", "show-inspector" },
  { "trace", "show-player" },
  { "tabs", "show-tabs" },
};

char *
cs_window_list_panes (CsWindow *window)
{
  GString *names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (panes); i++) {
    g_autoptr (GVariant) shown =
        g_action_group_get_action_state (G_ACTION_GROUP (window), panes[i].action);

    if (g_variant_get_boolean (shown))
      g_string_append_printf (names, "%s ", panes[i].name);
  }
  return g_string_free (names, FALSE);
}

void
cs_window_show_panes (CsWindow *window, const char *names)
{
  for (gsize i = 0; i < G_N_ELEMENTS (panes); i++)
    g_action_group_change_action_state (
        G_ACTION_GROUP (window), panes[i].action,
        g_variant_new_boolean (strstr (names, panes[i].name) != NULL));
}

void
cs_window_present_setup (CsWindow *window, CsSetup *setup)
{
  GtkWidget *widget = GTK_WIDGET (window);
  const char *parts = look_up (setup, "show", "");

  if (cs_setup_is_for_lab (setup)) {
    gtk_widget_activate_action (widget, "win.lab", NULL);
    cs_lab_view_show_parts (cs_window_get_lab (window), parts);
    return;
  }
  cs_window_show_panes (window, parts);
  gtk_widget_activate_action (widget, "win.page", "s", look_up (setup, "page", "search"));
  gtk_widget_activate_action (widget, "win.view", "s", look_up (setup, "view", "graph"));
  cs_window_follow_setup (window, setup, "do");
}

void
cs_window_follow_setup (CsWindow *window, CsSetup *setup, const char *name)
{
  const char *action = g_hash_table_lookup (setup, name);

  if (action)
    g_signal_emit_by_name (cs_window_get_session (window), "activate", action);
}

CsStage *
cs_window_dup_stage (CsWindow *window, CsSetup *setup)
{
  CsSession *session = cs_window_get_session (window);
  CsRun *run = cs_session_get_run (session);
  const CsPass *trial = cs_session_get_trial (session);
  CsStage *stage = g_new0 (CsStage, 1);

  if (cs_setup_is_for_lab (setup)) {
    stage->lab = cs_lab_copy (cs_lab_view_get_lab (cs_window_get_lab (window)));
    return stage;
  }
  stage->study = cs_study_copy (cs_session_get_study (session));
  stage->run = run ? cs_run_ref (run) : NULL;
  stage->position = cs_session_get_position (session);
  stage->trial = trial ? cs_pass_copy (trial) : NULL;
  return stage;
}
