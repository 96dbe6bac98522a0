#include "app/search/inspector.h"

#include "app/search/pass-view.h"
#include "app/search/result-view.h"
#include "app/search/widgets.h"

struct _CsInspector {
  AdwBin parent_instance;

  GtkWidget *switcher;
  AdwBin *steering;
  GtkWidget *welcome;
  GtkLabel *description;
  GtkWidget *review_button;
  GtkStack *stack;
  CsPassView *pass;
  CsResultView *result;
  CsSession *session;
  gboolean was_playing;
};

G_DEFINE_FINAL_TYPE (CsInspector, cs_inspector, ADW_TYPE_BIN)

static void
show_description (CsInspector *self)
{
  const CsStudy *study = cs_session_get_study (self->session);
  g_autofree char *notices = g_strjoinv ("\n\n", (GStrv) cs_source_get_notices (study->source));

  cs_label_show (self->description, study->description ? study->description : notices);
  gtk_widget_set_visible (self->review_button, !study->description && *notices);
}

/* The result is shown when a run has played to its end, and the pass whenever one is sought. */
static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsInspector *self = owner;
  const CsRun *run = cs_session_get_run (self->session);
  CsPlayback playback = cs_session_get_playback (self->session);
  gboolean at_end = run && cs_run_get_result (run) &&
                    cs_session_get_position (self->session) == cs_run_n_passes (run);
  gboolean arrived =
      playback == CS_PLAYBACK_LATEST || (playback == CS_PLAYBACK_PAUSED && self->was_playing);

  if (changes & CS_CHANGE_DATA)
    show_description (self);
  gtk_widget_set_visible (self->welcome, !run);
  gtk_widget_set_visible (self->switcher, run != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->stack), run != NULL);
  gtk_stack_set_visible_child_name (self->stack, at_end && arrived ? "result" : "pass");
  self->was_playing = playback == CS_PLAYBACK_PLAYING;
}

void
cs_inspector_set_session (CsInspector *self, CsSession *session)
{
  self->session = g_object_ref (session);
  cs_pass_view_set_session (self->pass, session);
  cs_result_view_set_session (self->result, session);
  cs_session_watch (session,
                    CS_CHANGE_DATA | CS_CHANGE_PASSES | CS_CHANGE_POSITION | CS_CHANGE_PLAYBACK,
                    on_session_changed, self);
}

AdwBin *
cs_inspector_get_steering (CsInspector *self)
{
  return self->steering;
}

static void
cs_inspector_finalize (GObject *object)
{
  g_clear_object (&CS_INSPECTOR (object)->session);
  G_OBJECT_CLASS (cs_inspector_parent_class)->finalize (object);
}

static void
cs_inspector_class_init (CsInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_inspector_finalize;
  g_type_ensure (CS_TYPE_PASS_VIEW);
  g_type_ensure (CS_TYPE_RESULT_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, CsInspector, switcher);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, steering);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, welcome);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, description);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, review_button);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, pass);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, result);
}

static void
cs_inspector_init (CsInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
