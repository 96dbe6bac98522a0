#include "app/search/run-list.h"

#include "app/search/widgets.h"
#include "learn/describe.h"

#include <glib/gi18n.h>

struct _CsRunList {
  AdwBin parent_instance;

  GtkListBox *list;
  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsRunList, cs_run_list, ADW_TYPE_BIN)

static char *
describe_outcome (const CsRun *run)
{
  const CsResult *result = cs_run_get_result (run);

  if (!result)
    return g_strdup (_ ("Running…"));

  g_autoptr (CsGraph) graph = cs_run_graph (run);
  g_autofree char *size = cs_describe_graph (graph);
  g_autofree char *time = cs_describe_duration (result->seconds);
  return g_strjoin (" · ", size, result->stop == CS_STOP_INTERRUPTED ? _ ("incomplete") : time,
                    NULL);
}

static GtkWidget *
run_row_new (CsRun *run, int index, const char *name)
{
  g_autofree char *outcome = describe_outcome (run);
  GtkWidget *row = cs_row_new (name, outcome);

  cs_row_set_action (row, "win.select-run", index);
  gtk_widget_set_tooltip_text (row, name);
  g_object_set_data_full (G_OBJECT (row), "run", cs_run_ref (run), (GDestroyNotify) cs_run_unref);
  g_object_set_data (G_OBJECT (row), "result", (gpointer) cs_run_get_result (run));
  g_object_set_data (G_OBJECT (row), "overlay",
                     cs_row_add_button (row, GTK_TYPE_TOGGLE_BUTTON, "cs-overlay-symbolic",
                                        _ ("Overlay Its Trace"), "win.overlay-run", index));
  cs_row_add_button (row, GTK_TYPE_BUTTON, "window-close-symbolic", _ ("Remove the Run"),
                     "win.remove-run", index);
  return row;
}

static gboolean
row_shows (GtkListBoxRow *row, const CsRun *run)
{
  return row && g_object_get_data (G_OBJECT (row), "run") == run &&
         g_object_get_data (G_OBJECT (row), "result") == cs_run_get_result (run);
}

/* Rows that are still right stay, and keep the keyboard focus. */
static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsRunList *self = owner;
  int n_runs = cs_session_n_runs (self->session);
  int n_kept = 0;

  while (n_kept < n_runs && row_shows (gtk_list_box_get_row_at_index (self->list, n_kept),
                                       cs_session_nth_run (self->session, n_kept)))
    n_kept++;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, n_kept));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (int i = 0; i < n_runs; i++) {
    CsRun *run = cs_session_nth_run (self->session, i);

    if (i >= n_kept) {
      g_autofree char *name = cs_session_name_run (self->session, run);

      gtk_list_box_append (self->list, run_row_new (run, i, name));
    }

    GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, i);
    gtk_toggle_button_set_active (g_object_get_data (G_OBJECT (row), "overlay"),
                                  cs_session_is_overlaid (self->session, run));
    if (run == cs_session_get_run (self->session))
      gtk_list_box_select_row (self->list, row);
  }
  if (!cs_session_get_run (self->session))
    gtk_list_box_unselect_all (self->list);
  gtk_widget_set_visible (GTK_WIDGET (self), n_runs > 0);
}

static void
on_row_selected (CsRunList *self, GtkListBoxRow *row)
{
  CsRun *run = row ? g_object_get_data (G_OBJECT (row), "run") : NULL;

  if (run && run != cs_session_get_run (self->session))
    cs_session_select_run (self->session, run);
}

void
cs_run_list_set_session (CsRunList *self, CsSession *session)
{
  self->session = g_object_ref (session);
  cs_session_watch (session, CS_CHANGE_RUNS | CS_CHANGE_RUN, on_session_changed, self);
}

static void
cs_run_list_finalize (GObject *object)
{
  g_clear_object (&CS_RUN_LIST (object)->session);
  G_OBJECT_CLASS (cs_run_list_parent_class)->finalize (object);
}

static void
cs_run_list_class_init (CsRunListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_run_list_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/run-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CsRunList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
cs_run_list_init (CsRunList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
