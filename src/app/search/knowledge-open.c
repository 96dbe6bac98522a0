/* Reading prior knowledge from a file. */
#include "app/dialogs.h"
#include "app/search/search-actions.h"
#include "learn/describe.h"
#include "learn/knowledge-file.h"

#include <glib/gi18n.h>

typedef struct {
  GFile *file;
  CsKnowledge *knowledge; /* a copy of the study's, so that a bad file changes nothing */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->file);
  g_clear_pointer (&request->knowledge, cs_knowledge_free);
  g_free (request);
}

static gpointer
read_work (gpointer input, CsJob *job, GError **error)
{
  Request *request = input;

  if (!cs_knowledge_read (request->knowledge, request->file, error) || !cs_job_check (job, error))
    return NULL;
  return g_steal_pointer (&request->knowledge);
}

static void
read_done (gpointer window, gpointer result, gpointer input, const GError *error)
{
  CsSession *session = cs_window_get_session (window);
  CsStudy *study = cs_session_get_study (session);
  g_autoptr (CsKnowledge) knowledge = result;

  if (!knowledge) {
    cs_session_report (session, _ ("Cannot Read the Prior Knowledge"), error);
    return;
  }
  if (knowledge->domain != study->knowledge->domain)
    return;

  g_autofree char *summary = cs_describe_knowledge (knowledge);
  cs_knowledge_free (study->knowledge);
  study->knowledge = g_steal_pointer (&knowledge);
  cs_session_edited (session, CS_CHANGE_KNOWLEDGE);
  cs_session_toast (session, "%s", summary ? summary : _ ("The file states nothing"));
}

static void
read_knowledge (gpointer window, GFile *file, gpointer data)
{
  static const CsWork work = { read_work, read_done, request_free,
                               (GDestroyNotify) cs_knowledge_free };
  const CsKnowledge *known = cs_session_get_study (cs_window_get_session (window))->knowledge;
  Request request = { g_object_ref (file), cs_knowledge_copy_for (known, known->domain) };

  cs_task_start (cs_window_get_task (window), &work, g_memdup2 (&request, sizeof request));
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_choose_file (window, _ ("Read Prior Knowledge"), NULL, NULL, read_knowledge, NULL, NULL);
}

static void
read_file (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  read_knowledge (window, file, NULL);
}

void
cs_knowledge_open_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "read-knowledge", choose_file },
    { "read-knowledge-file", read_file, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
