#include "app/compare/sample-actions.h"

#include "app/dialogs.h"
#include "app/options-view.h"
#include "model/sample.h"
#include "study/sampling.h"

#include <glib/gi18n.h>

static const CsOption rows_option = {
  "rows",
  CS_OPTION_INT,
  N_ ("Cases"),
  N_ ("How many cases to draw from the control"),
  G_STRINGIFY (CS_DEFAULT_SAMPLE_ROWS),
  .min = 1,
  .max = 1e8,
};

const CsLearner cs_sample_form = {
  .options = (const CsOption *const[]){ &rows_option, &cs_option_seed, NULL },
};

typedef struct {
  CsNetwork *control;
  CsStudy *former; /* nullable: the study whose settings and knowledge are kept */
  gsize n_rows;
  guint64 seed;
  gboolean again;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_network_unref (request->control);
  g_clear_pointer (&request->former, cs_study_free);
  g_free (request);
}

static gpointer
sample_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  if (request->former)
    return cs_study_resample (request->former, request->n_rows, request->seed, request->again, job,
                              error);
  return cs_study_new_sample (request->control, request->n_rows, request->seed, job, error);
}

/* One sample follows another without a question, and what was unsaved stays so. A user's own data
 * or a saved study is never replaced: the sample is another study. */
static void
sample_done (gpointer window, gpointer study, gpointer input, const GError *error)
{
  CsSession *session = cs_window_get_session (window);
  const CsStudy *current = cs_session_get_study (session);
  const Request *request = input;
  gboolean dirty = cs_session_is_dirty (session);

  if (!study) {
    cs_session_report (session, _ ("Cannot Draw the Sample"), error);
  } else if (request->former && current->example && current->source == request->former->source &&
             !cs_session_get_file (session)) {
    cs_session_set_study (session, study, NULL);
    cs_session_set_dirty (session, dirty);
    if (request->again)
      cs_session_start_run (session, CS_START_QUIET);
  } else {
    cs_session_offer_study (session, study, NULL, request->again ? "win.run" : "win.page::search");
  }
}

static void
start (CsWindow *window, Request request)
{
  static const CsWork work = { sample_work, sample_done, request_free,
                               (GDestroyNotify) cs_study_free };
  const CsStudy *study = cs_session_get_study (cs_window_get_session (window));

  cs_network_ref (request.control);
  if (request.control == study->control && !request.former)
    request.former = cs_study_copy (study);
  cs_task_start (cs_window_get_task (window), &work, g_memdup2 (&request, sizeof request));
}

void
cs_window_open_sample (CsWindow *window, CsNetwork *control, const CsSettings *settings)
{
  start (window, (Request){ control, NULL, cs_settings_get_int (settings, "rows"),
                            (guint64) cs_settings_get_real (settings, "seed") });
}

static void
on_answered (gpointer window, CsAnswer answer, gpointer form)
{
  if (answer == CS_ANSWER_ACCEPT)
    cs_window_open_sample (window, g_object_get_data (form, "control"),
                           cs_options_view_get_settings (form));
}

void
cs_window_ask_to_sample (CsWindow *window, CsNetwork *control)
{
  const CsStudy *study = cs_session_get_study (cs_window_get_session (window));
  g_autoptr (CsSettings) settings = cs_settings_new (&cs_sample_form);
  CsOptionsView *form = g_object_ref_sink (g_object_new (CS_TYPE_OPTIONS_VIEW, NULL));
  CsQuestion question = { .heading = _ ("Draw a Sample"),
                          .extra = GTK_WIDGET (form),
                          .accept = _ ("_Sample") };

  if (control == study->control) {
    question.body = _ (
        "Random cases from the control take the place of the data. The same seed gives the same cases.");
    cs_settings_set_number (settings, "rows", (double) cs_study_dataset (study)->n_cases);
  } else {
    question.body = _ (
        "This network has no variable of the data that is open, so it can only be the control of cases drawn from it.");
  }
  cs_options_view_set_settings (form, settings, NULL);
  g_object_set_data_full (G_OBJECT (form), "control", cs_network_ref (control),
                          (GDestroyNotify) cs_network_unref);
  cs_ask (window, &question, on_answered, form, g_object_unref);
}

void
cs_window_resample (CsWindow *window)
{
  CsSession *session = cs_window_get_session (window);
  CsStudy *study = cs_study_copy (cs_session_get_study (session));
  const CsRun *run = cs_session_get_run (session);

  if (run) {
    cs_settings_free (study->settings);
    study->settings = cs_settings_copy (cs_run_get_settings (run));
  }
  start (window, (Request){ study->control, study, cs_study_dataset (study)->n_cases,
                            cs_study_next_seed (study), TRUE });
}
