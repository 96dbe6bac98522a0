#include "app/search/pass-view.h"

#include "app/canvas/picture-view.h"
#include "app/search/widgets.h"
#include "learn/describe.h"
#include "study/evidence.h"

#include <glib/gi18n.h>

/* Nobody reads faster, and the graph needs the time while the position races. */
#define REST_MILLISECONDS 100

struct _CsPassView {
  AdwBin parent_instance;

  GtkLabel *position;
  GtkLabel *headline;
  GtkLabel *reason;
  GtkGrid *statistics;
  GtkWidget *counts_section;
  CsPictureView *counts;
  GtkExpander *rivals_section;
  GtkListBox *rivals;
  CsSession *session;
  CsTask *task;
  guint rest_id;
  gboolean stale;
};

G_DEFINE_FINAL_TYPE (CsPassView, cs_pass_view, ADW_TYPE_BIN)

typedef struct {
  CsSharedCounter *counter;
  CsRun *run;
  int index;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_shared_counter_unref (request->counter);
  cs_run_unref (request->run);
  g_free (request);
}

static gpointer
counts_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  return cs_evidence_picture (cs_shared_counter_get (request->counter), request->run,
                              request->index);
}

static void
counts_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsPassView *self = owner;
  g_autoptr (CsPicture) picture = result;

  cs_picture_view_set_picture (self->counts, picture);
  gtk_widget_set_visible (self->counts_section, picture != NULL);
}

static void
ask_for_counts (CsPassView *self, CsRun *run, int index)
{
  static const CsWork work = { counts_work, counts_done, request_free,
                               (GDestroyNotify) cs_picture_unref };
  Request request = { cs_shared_counter_ref (cs_session_get_counter (self->session)),
                      cs_run_ref (run), index };

  cs_task_start (self->task, &work, g_memdup2 (&request, sizeof request));
}

/* NULL at the start of a run. */
static const CsPass *
current_pass (CsPassView *self)
{
  int position = cs_session_get_position (self->session);

  return position > 0 ? cs_run_get_pass (cs_session_get_run (self->session), position - 1) : NULL;
}

static void
show_rivals (CsPassView *self)
{
  const CsPass *pass = current_pass (self);
  int n_rivals = pass ? pass->n_rivals : 0;

  cs_list_clear (self->rivals);
  gtk_widget_set_visible (GTK_WIDGET (self->rivals_section), n_rivals > 0);
  for (int i = 0; i < n_rivals && gtk_expander_get_expanded (self->rivals_section); i++) {
    const CsMove *rival = &pass->rivals[i];
    g_autofree char *move = cs_describe_move (cs_session_get_domain (self->session), rival);
    g_autofree char *verdict = cs_describe_judgement (rival);
    GtkWidget *row = cs_row_new (move, verdict);

    cs_row_set_action (row, "win.try-rival", i);
    gtk_widget_set_tooltip_text (row, _ ("Try This Move Instead"));
    gtk_list_box_append (self->rivals, row);
  }
}

static void
show_pass (CsPassView *self)
{
  CsRun *run = cs_session_get_run (self->session);
  int position = cs_session_get_position (self->session);

  if (!run)
    return;

  const CsPass *pass = current_pass (self);
  g_autoptr (CsGraph) before = cs_run_graph_at (run, MAX (position - 1, 0));
  g_autofree char *where = cs_describe_position (run, position);
  g_autofree char *headline = pass ? cs_describe_pass (run, pass) : cs_describe_graph (before);
  g_autofree char *reason = pass ? cs_describe_reason (run, pass, before) : cs_describe_start (run);
  g_autoptr (GArray) statistics = pass ? cs_describe_statistics (pass) : NULL;

  gtk_label_set_text (self->position, where);
  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->reason, reason);
  cs_grid_show_statistics (self->statistics, statistics);
  show_rivals (self);
  if (pass) {
    ask_for_counts (self, run, position - 1);
  } else {
    cs_task_cancel (self->task);
    gtk_widget_set_visible (self->counts_section, FALSE);
  }
}

static gboolean
on_rested (gpointer data)
{
  CsPassView *self = data;

  if (!self->stale) {
    self->rest_id = 0;
    return G_SOURCE_REMOVE;
  }
  self->stale = FALSE;
  show_pass (self);
  return G_SOURCE_CONTINUE;
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsPassView *self = owner;

  self->stale = self->rest_id != 0;
  if (self->stale)
    return;
  self->rest_id = g_timeout_add (REST_MILLISECONDS, on_rested, self);
  show_pass (self);
}

void
cs_pass_view_set_session (CsPassView *self, CsSession *session)
{
  self->session = g_object_ref (session);
  cs_session_watch_mapped (session, CS_CHANGE_POSITION, on_session_changed, self);
}

static void
cs_pass_view_dispose (GObject *object)
{
  CsPassView *self = CS_PASS_VIEW (object);

  g_clear_handle_id (&self->rest_id, g_source_remove);
  g_clear_pointer (&self->task, cs_task_release);
  G_OBJECT_CLASS (cs_pass_view_parent_class)->dispose (object);
}

static void
cs_pass_view_finalize (GObject *object)
{
  g_clear_object (&CS_PASS_VIEW (object)->session);
  G_OBJECT_CLASS (cs_pass_view_parent_class)->finalize (object);
}

static void
cs_pass_view_class_init (CsPassViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_pass_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_pass_view_finalize;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/pass-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPassView, position);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, headline);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, reason);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, statistics);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, counts_section);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, counts);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, rivals_section);
  gtk_widget_class_bind_template_child (widget_class, CsPassView, rivals);
  gtk_widget_class_bind_template_callback (widget_class, show_rivals);
}

static void
cs_pass_view_init (CsPassView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->task = cs_task_new (self);
}
