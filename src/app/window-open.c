/* Opening files and examples: by dialog, drop or action. */
#include "app/dialogs.h"
#include "app/window-private.h"
#include "study/examples.h"
#include "study/open.h"

#include <glib/gi18n.h>

typedef struct {
  GFile *file;
  CsImport *import;
  CsDomain *domain;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->file);
  g_clear_pointer (&request->import, cs_import_free);
  g_clear_pointer (&request->domain, cs_domain_unref);
  g_free (request);
}

static gpointer
open_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  return cs_open (request->file, request->import, request->domain, job, error);
}

static void
open_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsWindow *self = owner;
  const Request *request = input;
  g_autoptr (CsOpened) opened = result;
  gboolean handled = FALSE;

  if (!opened) {
    g_signal_emit_by_name (self, "open-failed", request->file, error, &handled);
    if (!handled)
      cs_session_report (self->session, _ ("Cannot Open the File"), error);
    return;
  }

  if (opened->kind == CS_OPENED_CONTROL) {
    cs_session_set_control (self->session, opened->control);
    cs_session_toast_action (self->session, _ ("The network is now the control for this data"),
                             _ ("_Compare"), "win.page::compare");
  } else {
    cs_session_offer_study (self->session, g_steal_pointer (&opened->study),
                            opened->kind == CS_OPENED_STUDY ? request->file : NULL,
                            "win.page::search");
  }
  if (opened->notices->len > 0)
    cs_session_toast (self->session, "%s", (const char *) opened->notices->pdata[0]);
  g_signal_emit_by_name (self, "opened", request->file);
}

void
cs_window_open (CsWindow *self, GFile *file, CsImport *import)
{
  static const CsWork work = { open_work, open_done, request_free,
                               (GDestroyNotify) cs_opened_free };
  const CsStudy *study = cs_session_get_study (self->session);
  Request *request = g_new (Request, 1);

  /* Generated variables share their names by accident, so a sample takes no other control. */
  *request = (Request){ g_object_ref (file), import,
                        study->example ? NULL : cs_domain_ref (cs_study_dataset (study)->domain) };
  cs_task_cancel (self->task);
  cs_task_start (self->task, &work, request);
}

static void
on_file_chosen (gpointer window, GFile *file, gpointer data)
{
  cs_window_open (window, file, NULL);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const CsFileKind kinds[] = {
    { _ ("Tables, Networks and Studies"),
      "csv tsv tab txt dat data arff xlsx gz bif xml xmlbif net xdsl uai cliquescope" },
    { _ ("All Files") },
    { NULL },
  };

  cs_choose_file (window, _ ("Open"), kinds, NULL, on_file_chosen, NULL, NULL);
}

static void
open_file (GSimpleAction *action, GVariant *path, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (path, NULL));

  cs_window_open (window, file, NULL);
}

static void
open_example (GSimpleAction *action, GVariant *name, gpointer window)
{
  CsWindow *self = window;
  g_autoptr (GError) error = NULL;
  const CsExample *example = cs_example_find (g_variant_get_string (name, NULL), &error);
  CsStudy *study = example ? cs_example_study (example, &error) : NULL;

  cs_task_cancel (self->task);
  if (study)
    cs_session_offer_study (self->session, study, NULL, "win.page::search");
  else
    cs_session_report (self->session, _ ("Cannot Open the Example"), error);
}

static gboolean
on_drop (CsWindow *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed (value);

  if (files)
    cs_window_open (self, files->data, NULL);
  return files != NULL;
}

/* The first section's examples stand in the menu itself, and each other section is a submenu. */
static GMenu *
examples_menu_new (void)
{
  const CsExample *first = cs_examples ();
  GMenu *menu = g_menu_new ();
  GMenu *section = menu;

  for (const CsExample *example = first; example->name; example++) {
    g_autofree char *action = g_strconcat ("win.open-example::", example->name, NULL);

    if (example > first && !g_str_equal (example->section, example[-1].section)) {
      g_autoptr (GMenu) submenu = g_menu_new ();

      g_menu_append_submenu (menu, _ (example->section), G_MENU_MODEL (submenu));
      section = submenu;
    }
    g_menu_append (section, _ (example->title), action);
  }
  return menu;
}

void
cs_window_install_opening (CsWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", choose_file },
    { "open-file", open_file, "s" },
    { "open-example", open_example, "s" },
  };
  static const CsWindowCommand commands[] = {
    { "win.open", N_ ("Open a Table, Network or Study"), "<Control>o" },
  };
  g_autoptr (GMenu) examples = examples_menu_new ();
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  cs_window_add_commands (self, N_ ("Files"), commands, G_N_ELEMENTS (commands));
  g_menu_append_section (self->menus[CS_MENU_OPEN], _ ("Examples"), G_MENU_MODEL (examples));
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (drop));
}
