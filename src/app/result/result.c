#include "app/result/result.h"

#include "app/dialogs.h"
#include "learn/survey/learners.h"
#include "learn/survey/summary.h"
#include "study/complete.h"

#include <glib/gi18n.h>

CsRun *
cs_session_get_finished_run (CsSession *session)
{
  CsRun *run = cs_session_get_run (session);

  return run && cs_run_get_result (run) ? run : NULL;
}

static gboolean
has_probabilities (CsSession *session)
{
  const CsRun *run = cs_session_get_finished_run (session);

  return run && cs_run_get_result (run)->link_probabilities;
}

static gboolean
has_trees (CsSession *session)
{
  const CsRun *run = cs_session_get_finished_run (session);

  return run && cs_run_has_trees (run);
}

static gboolean
has_iterations (CsSession *session)
{
  const CsRun *run = cs_session_get_finished_run (session);

  return run && cs_run_get_settings (run)->learner == &cs_learner_structural_em &&
         cs_run_has_series (run);
}

void
cs_result_add_form_action (gpointer view, GtkStack *forms)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) form = g_property_action_new ("form", forms, "visible-child-name");

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (form));
  gtk_widget_insert_action_group (view, "result", G_ACTION_GROUP (actions));
}

typedef struct {
  CsSource *source;
  CsRun *run;
  GFile *file;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_source_unref (request->source);
  cs_run_unref (request->run);
  g_object_unref (request->file);
  g_free (request);
}

static gpointer
complete_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  g_autoptr (CsCompletion) completion = cs_run_complete (request->run, job, error);

  if (!completion || !cs_source_write_completed (request->source, completion->dataset,
                                                 g_file_peek_path (request->file), job, error))
    return NULL;
  return cs_describe_completion (completion);
}

static void
complete_done (gpointer window, gpointer result, gpointer input, const GError *error)
{
  g_autofree char *summary = result;

  if (summary)
    cs_session_toast (cs_window_get_session (window), "%s", summary);
  else
    cs_session_report (cs_window_get_session (window), _ ("Could Not Export"), error);
}

static void
export_to (gpointer window, GFile *file, gpointer data)
{
  static const CsWork work = { complete_work, complete_done, request_free, g_free };
  CsSession *session = cs_window_get_session (window);
  CsRun *run = cs_session_get_finished_run (session);

  if (!g_file_peek_path (file))
    cs_alert (window, _ ("Could Not Export"), _ ("Choose a folder on this computer."));
  if (!run || !g_file_peek_path (file))
    return;

  Request request = { cs_source_ref (cs_session_get_study (session)->source), cs_run_ref (run),
                      g_object_ref (file) };
  cs_task_start (cs_window_get_task (window), &work, g_memdup2 (&request, sizeof request));
}

static void
export_completed (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const CsFileKind kinds[] = { { _ ("CSV table"), "csv" }, { _ ("TSV table"), "tsv" }, { NULL } };

  cs_choose_file (window, _ ("Export Completed Table"), kinds, _ ("completed"), export_to, NULL,
                  NULL);
}

static void
export_completed_to (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_path (g_variant_get_string (path, NULL));

  export_to (window, file, NULL);
}

static void
enable_export (gpointer window, CsChange changes)
{
  const CsRun *run = cs_session_get_finished_run (cs_window_get_session (window));
  gboolean enabled = run && cs_run_has_gaps (run);

  cs_window_enable_action (window, "export-completed", enabled);
  cs_window_enable_action (window, "export-completed-to", enabled);
}

void
cs_result_install (CsWindow *window)
{
  static const CsView views[] = {
    { "probabilities", N_ ("Probabilities"), 4, cs_posterior_view_new, has_probabilities },
    { "iterations", N_ ("Iterations"), 5, cs_series_view_new, has_iterations },
    { "trees", N_ ("Trees"), 4, cs_trees_view_new, has_trees },
  };
  static const GActionEntry actions[] = {
    { "export-completed", export_completed },
    { "export-completed-to", export_completed_to, "s" },
  };
  static const CsWindowCommand commands[] = {
    { "win.export-completed", N_ ("C_ompleted Table…"), NULL, CS_MENU_EXPORT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    cs_window_add_view (window, &views[i]);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Files"), commands, G_N_ELEMENTS (commands));
  cs_session_watch (cs_window_get_session (window), CS_CHANGE_PASSES, enable_export, window);
}
