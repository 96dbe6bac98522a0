/* One task does all the work, because a yardstick serves one thread at a time. Findings come first,
 * and the trace is made when nothing else is wanted. */
#include "app/compare/comparer.h"

struct _CsComparer {
  GObject parent_instance;

  CsSession *session; /* owns the comparer */
  CsTask *task;
  CsYardstick *yardstick;
  CsRun *rival;
  CsFindings *findings;
  GArray *trace;

  gboolean active;
  gboolean outdated; /* the findings, ready or awaited, are not of what the session shows */
  gboolean awaited;
  gboolean stopped;
};

G_DEFINE_FINAL_TYPE (CsComparer, cs_comparer, G_TYPE_OBJECT)

typedef struct {
  CsYardstick *yardstick;
  CsRun *run;
  int position;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_yardstick_unref (request->yardstick);
  g_clear_pointer (&request->run, cs_run_unref);
  g_free (request);
}

static void
start (CsComparer *self, const CsWork *work)
{
  CsRun *run = cs_session_get_run (self->session);
  Request request = { cs_yardstick_ref (self->yardstick), run ? cs_run_ref (run) : NULL,
                      cs_session_get_position (self->session) };

  cs_task_start (self->task, work, g_memdup2 (&request, sizeof request));
}

static gpointer
trace_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  return cs_trace_cross_entropy (cs_yardstick_get_reference (request->yardstick, job, NULL),
                                 request->run, cs_yardstick_get_counter (request->yardstick), job,
                                 error);
}

static void
trace_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsComparer *self = owner;
  g_autoptr (GArray) trace = result;

  /* Without findings, the run or the yardstick has changed meanwhile. */
  if (self->findings)
    self->trace = g_steal_pointer (&trace);
  g_signal_emit_by_name (self, "traced");
}

static gpointer
findings_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  return cs_findings_new (request->yardstick, request->run, request->position, job, error);
}

static void proceed (CsComparer *self);

static void
findings_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsComparer *self = owner;
  g_autoptr (CsFindings) findings = result;

  if (!self->awaited)
    return;
  g_clear_pointer (&self->findings, cs_findings_free);
  self->findings = g_steal_pointer (&findings);
  self->awaited = FALSE;
  self->stopped = !self->findings;
  self->outdated |= self->stopped;
  g_signal_emit_by_name (self, "changed");
  if (!self->stopped)
    proceed (self);
}

/* Awaited findings are let finish, or a stream of passes would never get any. */
static void
proceed (CsComparer *self)
{
  static const CsWork find = { findings_work, findings_done, request_free,
                               (GDestroyNotify) cs_findings_free };
  static const CsWork trace = { trace_work, trace_done, request_free,
                                (GDestroyNotify) g_array_unref };
  const CsRun *run = cs_session_get_run (self->session);

  if (!self->active || self->awaited)
    return;
  if (self->outdated) {
    self->outdated = self->stopped = FALSE;
    self->awaited = TRUE;
    start (self, &find);
  } else if (!self->trace && self->findings->assessment && cs_run_get_result (run)) {
    start (self, &trace);
  }
}

static void
start_over (CsComparer *self)
{
  g_clear_pointer (&self->findings, cs_findings_free);
  g_clear_pointer (&self->trace, g_array_unref);
  cs_task_stop (self->task);
  self->awaited = self->stopped = FALSE;
  self->outdated = TRUE;
  g_signal_emit_by_name (self, "changed");
}

static void
renew_yardstick (CsComparer *self, CsRun *rival)
{
  g_autoptr (CsRun) former = self->rival;

  self->rival = rival ? cs_run_ref (rival) : NULL;
  g_clear_pointer (&self->yardstick, cs_yardstick_unref);
  self->yardstick = cs_yardstick_new (cs_session_get_counter (self->session),
                                      cs_session_get_study (self->session)->control, rival);
  start_over (self);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsComparer *self = owner;
  GPtrArray *runs = cs_session_get_study (self->session)->runs;

  if (changes & (CS_CHANGE_DATA | CS_CHANGE_CONTROL) ||
      (self->rival && !g_ptr_array_find (runs, self->rival, NULL)))
    renew_yardstick (self, NULL);
  else if (changes & CS_CHANGE_RUN)
    start_over (self);
  else if (changes & (CS_CHANGE_PASSES | CS_CHANGE_POSITION))
    self->outdated = TRUE;
  else
    return;
  proceed (self);
}

CsComparer *
cs_comparer_for (CsSession *session)
{
  CsComparer *self = g_object_get_data (G_OBJECT (session), "comparer");

  if (self)
    return self;
  self = g_object_new (CS_TYPE_COMPARER, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), "comparer", self, g_object_unref);
  cs_session_watch (session,
                    CS_CHANGE_DATA | CS_CHANGE_CONTROL | CS_CHANGE_RUNS | CS_CHANGE_RUN |
                        CS_CHANGE_PASSES | CS_CHANGE_POSITION,
                    on_session_changed, self);
  return self;
}

void
cs_comparer_set_active (CsComparer *self, gboolean active)
{
  gboolean resumed = active && self->stopped;

  self->active = active;
  proceed (self);
  if (resumed)
    g_signal_emit_by_name (self, "changed");
}

static void
tell_if_mapped (GtkWidget *widget)
{
  void (*func) (gpointer widget) = g_object_get_data (G_OBJECT (widget), "comparer-watch");

  if (gtk_widget_get_mapped (widget))
    func (widget);
}

void
cs_comparer_watch (CsComparer *self, void (*func) (gpointer widget), gpointer widget)
{
  g_object_set_data (widget, "comparer-watch", func);
  g_signal_connect_object (self, "changed", G_CALLBACK (tell_if_mapped), widget, G_CONNECT_SWAPPED);
  g_signal_connect_after (widget, "map", G_CALLBACK (tell_if_mapped), NULL);
}

void
cs_widget_set_stale (GtkWidget *widget, gboolean stale)
{
  if (stale)
    gtk_widget_add_css_class (widget, "stale");
  else
    gtk_widget_remove_css_class (widget, "stale");
}

CsRun *
cs_comparer_get_rival (CsComparer *self)
{
  return self->rival;
}

void
cs_comparer_set_rival (CsComparer *self, CsRun *rival)
{
  if (rival == self->rival)
    return;
  renew_yardstick (self, rival);
  proceed (self);
}

const CsFindings *
cs_comparer_get_findings (CsComparer *self)
{
  return self->findings;
}

const GArray *
cs_comparer_get_trace (CsComparer *self)
{
  return self->trace;
}

CsTask *
cs_comparer_get_task (CsComparer *self)
{
  return self->task;
}

gboolean
cs_comparer_is_stopped (CsComparer *self)
{
  return self->stopped;
}

static void
cs_comparer_finalize (GObject *object)
{
  CsComparer *self = CS_COMPARER (object);

  cs_task_release (self->task);
  cs_yardstick_unref (self->yardstick);
  g_clear_pointer (&self->rival, cs_run_unref);
  g_clear_pointer (&self->findings, cs_findings_free);
  g_clear_pointer (&self->trace, g_array_unref);
  G_OBJECT_CLASS (cs_comparer_parent_class)->finalize (object);
}

static void
cs_comparer_class_init (CsComparerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cs_comparer_finalize;
  g_signal_new ("changed", CS_TYPE_COMPARER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("traced", CS_TYPE_COMPARER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_comparer_init (CsComparer *self)
{
  self->task = cs_task_new (self);
}
