#include "app/compare/control-actions.h"

#include "app/canvas/picture-actions.h"
#include "app/compare/generate-window.h"
#include "app/compare/sample-actions.h"
#include "app/dialogs.h"
#include "base/error.h"
#include "data/table-writer.h"
#include "formats/formats.h"
#include "model/compare.h"

#include <glib/gi18n.h>

typedef struct {
  GFile *file;
  CsNetwork *control; /* nullable: the study's, as are the cases */
  CsDataset *cases;
  GPtrArray *notices;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->file);
  g_clear_pointer (&request->control, cs_network_unref);
  cs_dataset_unref (request->cases);
  g_ptr_array_unref (request->notices);
  g_free (request);
}

/* `work` is a CsWork on a Request. */
static void
start (gpointer window, GFile *file, gpointer work)
{
  const CsStudy *study = cs_session_get_study (cs_window_get_session (window));
  Request request = { g_object_ref (file), study->control ? cs_network_ref (study->control) : NULL,
                      cs_dataset_ref (cs_study_dataset (study)),
                      g_ptr_array_new_null_terminated (1, g_free, TRUE) };

  cs_task_start (cs_window_get_task (window), work, g_memdup2 (&request, sizeof request));
}

static CsNetwork *
control_of (CsWindow *window)
{
  return cs_session_get_study (cs_window_get_session (window))->control;
}

static void
tell_notices (CsWindow *window, const char *heading, const Request *request)
{
  g_autofree char *text = g_strjoinv ("\n\n", (GStrv) request->notices->pdata);

  if (*text)
    cs_alert (window, heading, text);
}

static gpointer
open_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  g_autoptr (CsNetwork) network = cs_network_read (request->file, request->notices, error);

  return network && cs_job_check (job, error) ? g_steal_pointer (&network) : NULL;
}

/* A network over other variables can only be the control of its own sample. */
static void
open_done (gpointer window, gpointer result, gpointer input, const GError *error)
{
  CsSession *session = cs_window_get_session (window);
  g_autoptr (CsNetwork) network = result;

  if (!network) {
    cs_session_report (session, _ ("Cannot Open the Control"), error);
    return;
  }

  g_auto (CsNodes) shared =
      cs_domain_shared (network->domain, cs_session_get_dataset (session)->domain);
  if (shared.n > 0)
    cs_session_set_control (session, network);
  else
    cs_window_ask_to_sample (window, network);
  tell_notices (window, _ ("Notes on the Control"), input);
}

static const char *
path_of (const Request *request, GError **error)
{
  const char *path = g_file_peek_path (request->file);

  if (!path)
    cs_fail (error, CS_ERROR_INPUT, _ ("It can only be saved in a folder of this computer"));
  return path;
}

static gpointer
save_control_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  const char *path = path_of (request, error);

  if (path)
    cs_network_write (request->control, path, request->notices, error);
  return NULL;
}

static gpointer
save_cases_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  const char *path = path_of (request, error);

  if (path)
    cs_dataset_write (request->cases, path, job, error);
  return NULL;
}

static void
save_done (gpointer window, gpointer result, gpointer input, const GError *error)
{
  cs_widget_report_export (cs_window_get_view (window, "search"), ((Request *) input)->file, error);
  if (!error)
    tell_notices (window, _ ("The Control Was Saved with Changes"), input);
}

static const CsWork opening = { open_work, open_done, request_free,
                                (GDestroyNotify) cs_network_unref };
static const CsWork saving_control = { save_control_work, save_done, request_free };
static const CsWork saving_cases = { save_cases_work, save_done, request_free };

static void
save_control_as (gpointer window, GFile *file, gpointer data)
{
  if (control_of (window))
    start (window, file, (gpointer) &saving_control);
}

static void
act_on_file (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));
  const char *name = g_action_get_name (G_ACTION (action));

  if (g_str_equal (name, "save-control-file"))
    save_control_as (window, file, NULL);
  else
    start (window, file,
           (gpointer) (g_str_equal (name, "save-cases-file") ? &saving_cases : &opening));
}

static void
save_cases (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const CsFileKind kinds[] = { { "CSV", "csv" }, { "TSV", "tsv" }, { NULL } };

  cs_choose_file (window, _ ("Save the Cases"), kinds, _ ("sample"), start,
                  (gpointer) &saving_cases, NULL);
}

static void
open_control (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_auto (GStrv) extensions = cs_network_extensions ();
  g_autofree char *list = g_strjoinv (" ", extensions);
  const CsFileKind kinds[] = { { _ ("Networks"), list }, { NULL } };

  cs_choose_file (window, _ ("Open a Control"), kinds, NULL, start, (gpointer) &opening, NULL);
}

static void
save_control (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const CsFileKind kinds[] = {
    { "BIF", "bif" },         { "XMLBIF", "xmlbif xml" }, { "Hugin NET", "net" },
    { "GeNIe XDSL", "xdsl" }, { "UAI", "uai" },           { NULL },
  };

  cs_choose_file (window, _ ("Save the Control"), kinds, _ ("control"), save_control_as, NULL,
                  NULL);
}

/* The window keeps the control that was removed, until it is put back or the study changes. */
static void
remove_control (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  CsNetwork *control = cs_network_ref (control_of (window));

  cs_session_set_control (session, NULL);
  g_object_set_data_full (window, "removed-control", control, (GDestroyNotify) cs_network_unref);
  cs_session_toast_action (session, _ ("The control was removed"), _ ("_Undo"),
                           "win.restore-control");
}

static void
restore_control (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (CsNetwork) control = g_object_steal_data (window, "removed-control");

  if (control)
    cs_session_set_control (cs_window_get_session (window), control);
}

static void
generate_control (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_generate_window_present (window);
}

static void
sample (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_window_ask_to_sample (window, control_of (window));
}

static void
resample (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_window_resample (window);
}

static void
on_control_changed (gpointer window, CsChange changes)
{
  static const char *const actions[] = { "save-control", "save-control-file", "remove-control",
                                         "sample", "resample" };

  g_object_set_data (window, "removed-control", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    cs_window_enable_action (window, actions[i], control_of (window) != NULL);
}

void
cs_control_actions_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "generate-control", generate_control },
    { "open-control", open_control },
    { "open-control-file", act_on_file, "s" },
    { "save-control", save_control },
    { "save-control-file", act_on_file, "s" },
    { "save-cases", save_cases },
    { "save-cases-file", act_on_file, "s" },
    { "remove-control", remove_control },
    { "restore-control", restore_control },
    { "sample", sample },
    { "resample", resample },
  };
  static const CsWindowCommand commands[] = {
    { "win.generate-control", N_ ("_Generate a Control…"), "<Control>n", CS_MENU_OPEN },
    { "win.open-control", N_ ("Open a _Control…"), NULL, CS_MENU_OPEN },
    { "win.save-control", N_ ("Control Net_work…"), NULL, CS_MENU_EXPORT },
    { "win.save-cases", N_ ("C_ases as CSV…"), NULL, CS_MENU_EXPORT },
    { "win.resample", N_ ("_Resample"), "<Control><Shift>n", CS_MENU_TOOLS },
    { "win.cross-validate", N_ ("Cross-_Validate"), NULL, CS_MENU_TOOLS },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Controls"), commands, G_N_ELEMENTS (commands));
  cs_session_watch (cs_window_get_session (window), CS_CHANGE_CONTROL, on_control_changed, window);
}
