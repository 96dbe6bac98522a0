#include "app/search/result-view.h"

#include "app/search/widgets.h"
#include "learn/describe.h"
#include "learn/lookahead/lookahead.h"
#include "study/advice.h"

#include <glib/gi18n.h>

#define MOST_ROWS 12

struct _CsResultView {
  AdwBin parent_instance;

  GtkLabel *settings;
  GtkLabel *headline;
  GtkLabel *stop;
  GtkWidget *offer;
  GtkLabel *offer_text;
  GtkButton *deeper_button;
  GtkButton *scan_button;
  GtkWidget *groups_section;
  GtkListBox *groups;
  GtkLabel *more_groups;
  GtkLabel *findings;
  GtkWidget *refused_section;
  GtkListBox *refused;
  GtkLabel *notices;
  GtkLabel *work;
  CsSession *session;
  CsTask *task;
};

G_DEFINE_FINAL_TYPE (CsResultView, cs_result_view, ADW_TYPE_BIN)

typedef struct {
  CsSharedCounter *counter;
  CsRun *run;
  CsNetwork *control;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_shared_counter_unref (request->counter);
  cs_run_unref (request->run);
  g_clear_pointer (&request->control, cs_network_unref);
  g_free (request);
}

static gpointer
advice_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  return cs_advise (request->run, cs_shared_counter_get (request->counter), request->control, job);
}

static void
advice_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsResultView *self = owner;
  g_autoptr (CsAdvice) advice = result;
  const Request *request = input;
  g_autofree char *deeper = cs_run_get_settings (request->run)->learner == &cs_learner_lookahead
                                ? g_strdup_printf (_ ("Look Deeper: Depth %d"), advice->depth)
                                : g_strdup_printf (_ ("Run Lookahead at Depth %d"), advice->depth);

  gtk_widget_set_visible (self->offer, advice->offer != NULL);
  cs_label_show (self->offer_text, advice->offer);
  cs_label_show (self->findings, advice->findings);
  gtk_button_set_label (self->deeper_button, deeper);
  gtk_widget_set_visible (GTK_WIDGET (self->deeper_button), advice->depth > 0);
  cs_row_set_action (self->deeper_button, "win.run-at-depth", advice->depth);
  gtk_widget_set_visible (GTK_WIDGET (self->scan_button), advice->scan_order > 0);
  cs_row_set_action (self->scan_button, "win.scan-to-order", advice->scan_order);
}

static void
ask_for_advice (CsResultView *self, CsRun *run)
{
  static const CsWork work = { advice_work, advice_done, request_free,
                               (GDestroyNotify) cs_advice_free };
  CsNetwork *control = cs_session_get_study (self->session)->control;
  Request request = { cs_shared_counter_ref (cs_session_get_counter (self->session)),
                      cs_run_ref (run), control ? cs_network_ref (control) : NULL };

  cs_task_start (self->task, &work, g_memdup2 (&request, sizeof request));
}

static GtkWidget *
pass_row_new (const char *title, const char *subtitle, int index)
{
  GtkWidget *row = cs_row_new (title, subtitle);

  cs_row_set_action (row, "win.show-pass", index + 1);
  cs_row_add_arrow (row);
  gtk_widget_set_tooltip_text (row, _ ("Go to This Pass"));
  return row;
}

static void
show_groups (CsResultView *self, const CsRun *run)
{
  g_autoptr (GArray) indices = cs_run_hidden_groups (run);
  int n_more = (int) indices->len - MOST_ROWS;
  g_autofree char *more =
      g_strdup_printf (ngettext ("And %'d weaker group", "And %'d weaker groups", n_more), n_more);

  for (guint i = 0; i < MIN (indices->len, MOST_ROWS); i++) {
    int index = g_array_index (indices, int, i);
    const CsMove *move = &cs_run_get_pass (run, index)->move;
    g_autoptr (CsGraph) before = cs_run_graph_at (run, index);
    g_autofree char *names = cs_describe_group (cs_run_get_start (run)->domain, move, before);
    g_autofree char *where = cs_describe_position (run, index + 1);
    g_autofree char *evidence = cs_describe_evidence (move);
    g_autofree char *subtitle = g_strjoin (" · ", where, evidence, NULL);

    gtk_list_box_append (self->groups, pass_row_new (names, subtitle, index));
  }
  cs_label_show (self->more_groups, n_more > 0 ? more : NULL);
  gtk_widget_set_visible (self->groups_section, indices->len > 0);
}

/* The best refused move, and every group that only the clique limit kept out. */
static void
show_refused (CsResultView *self, const CsRun *run, const CsGraph *graph)
{
  const CsPass *best = cs_run_best_refused (run);

  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);

    if (pass != best &&
        (pass->move.verdict != CS_VERDICT_TOO_LARGE || cs_move_is_made (&pass->move, graph)))
      continue;

    g_autofree char *move = cs_describe_move (cs_run_get_start (run)->domain, &pass->move);
    g_autofree char *verdict = cs_describe_judgement (&pass->move);
    gtk_list_box_insert (self->refused, pass_row_new (move, verdict, i), pass == best ? 0 : -1);
  }
  gtk_widget_set_visible (self->refused_section, best != NULL);
}

static char *
join_notices (const CsRun *run, const CsSource *source)
{
  const GPtrArray *notices = cs_run_get_result (run)->notices;
  g_autofree char *knowledge = cs_describe_knowledge (cs_run_get_knowledge (run));
  g_autoptr (GPtrArray) all = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  g_ptr_array_extend (all, (GPtrArray *) notices, NULL, NULL);
  if (knowledge)
    g_ptr_array_add (all, knowledge);
  if (cs_source_get_missing_notice (source))
    g_ptr_array_add (all, (gpointer) cs_source_get_missing_notice (source));
  return g_strjoinv ("\n\n", (GStrv) all->pdata);
}

static char *
describe_work (const CsRun *run)
{
  const CsResult *result = cs_run_get_result (run);
  int n_passes = cs_run_n_passes (run);
  g_autofree char *passes =
      g_strdup_printf (ngettext ("%'d pass", "%'d passes", n_passes), n_passes);
  g_autofree char *count = cs_describe_count ((double) result->n_scored);
  g_autofree char *moves =
      g_strdup_printf (ngettext ("%s move scored", "%s moves scored", result->n_scored), count);
  g_autofree char *time = cs_describe_duration (result->seconds);

  return g_strjoin (" · ", passes, time, result->n_scored > 0 ? moves : NULL, NULL);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsResultView *self = owner;
  CsRun *run = cs_session_get_run (self->session);

  cs_task_cancel (self->task);
  cs_list_clear (self->groups);
  cs_list_clear (self->refused);
  gtk_widget_set_visible (self->groups_section, FALSE);
  gtk_widget_set_visible (self->offer, FALSE);
  gtk_widget_set_visible (self->refused_section, FALSE);
  cs_label_show (self->findings, NULL);
  if (!run)
    return;

  gboolean finished = cs_run_get_result (run) != NULL;
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  g_autofree char *settings = cs_describe_settings (cs_run_get_settings (run));
  g_autofree char *headline = cs_describe_graph (graph);
  g_autofree char *stop =
      finished ? cs_describe_stop (run) : g_strdup (_ ("The search is still running."));
  g_autofree char *notices =
      finished ? join_notices (run, cs_session_get_study (self->session)->source) : NULL;
  g_autofree char *work = finished ? describe_work (run) : NULL;

  gtk_label_set_text (self->settings, settings);
  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->stop, stop);
  cs_label_show (self->notices, notices);
  cs_label_show (self->work, work);
  if (finished) {
    show_groups (self, run);
    show_refused (self, run, graph);
    ask_for_advice (self, run);
  }
}

void
cs_result_view_set_session (CsResultView *self, CsSession *session)
{
  self->session = g_object_ref (session);
  cs_session_watch_mapped (session, CS_CHANGE_PASSES | CS_CHANGE_CONTROL, on_session_changed, self);
}

static void
cs_result_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_RESULT_VIEW (object)->task, cs_task_release);
  G_OBJECT_CLASS (cs_result_view_parent_class)->dispose (object);
}

static void
cs_result_view_finalize (GObject *object)
{
  g_clear_object (&CS_RESULT_VIEW (object)->session);
  G_OBJECT_CLASS (cs_result_view_parent_class)->finalize (object);
}

static void
cs_result_view_class_init (CsResultViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_result_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_result_view_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/result-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsResultView, settings);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, headline);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, stop);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, offer);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, offer_text);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, deeper_button);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, scan_button);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, findings);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, groups_section);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, groups);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, more_groups);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, refused_section);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, refused);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, notices);
  gtk_widget_class_bind_template_child (widget_class, CsResultView, work);
}

static void
cs_result_view_init (CsResultView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->task = cs_task_new (self);
}
