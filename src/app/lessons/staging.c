#include "app/lessons/staging.h"

#include "app/lessons/lessons-page.h"
#include "learn/pass-copy.h"

static gboolean
have_same_subject (const CsStudy *a, const CsStudy *b)
{
  return g_str_equal (cs_source_get_title (a->source), cs_source_get_title (b->source)) &&
         cs_study_dataset (a)->domain->n_variables == cs_study_dataset (b)->domain->n_variables;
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
  if (have_same_subject (old, study)) {
    g_hash_table_unref (study->places);
    study->places = g_hash_table_ref (old->places);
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

void
cs_window_present_setup (CsWindow *window, CsSetup *setup)
{
  GtkWidget *widget = GTK_WIDGET (window);
  CsSession *session = cs_window_get_session (window);
  const char *parts = look_up (setup, "show", "");

  if (cs_setup_is_for_lab (setup)) {
    gtk_widget_activate_action (widget, "win.lab", NULL);
    cs_lab_view_show_parts (cs_window_get_lab (window), parts);
    return;
  }
  g_action_group_change_action_state (G_ACTION_GROUP (window), "show-sidebar",
                                      g_variant_new_boolean (strstr (parts, "sidebar") != NULL));
  g_action_group_change_action_state (G_ACTION_GROUP (window), "show-inspector",
                                      g_variant_new_boolean (strstr (parts, "inspector") != NULL));
  gtk_widget_activate_action (widget, "win.page", "s", look_up (setup, "page", "search"));
  gtk_widget_activate_action (widget, "win.view", "s", look_up (setup, "view", "graph"));
  if (g_hash_table_contains (setup, "play")) {
    cs_session_set_playback (session, CS_PLAYBACK_PLAYING);
    cs_session_set_position (session, 0);
  }
  if (g_hash_table_contains (setup, "do"))
    g_signal_emit_by_name (session, "activate", look_up (setup, "do", NULL));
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
