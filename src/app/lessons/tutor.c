#include "app/lessons/tutor.h"

#include "app/lab/classroom.h"
#include "app/lessons/lessons-page.h"
#include "app/lessons/panel.h"
#include "app/lessons/replay.h"
#include "app/lessons/staging.h"
#include "study/examples.h"
#include "study/lesson/claims.h"

#include <glib/gi18n.h>

/* Work under way is left to finish and then done again, or a fast drag would never be shown. */
typedef struct {
  CsTask *task;
  gboolean stale;
} Follower;

struct _CsTutor {
  GObject parent_instance;

  CsWindow *window;
  CsSession *session;
  CsLessonPanel *panel; /* NULL, like the place's lesson, between lessons */
  CsLessonPlace place;
  CsSetup *setup;   /* the part's, as its slider has changed it */
  gboolean ready;   /* the part is on stage */
  CsSource *source; /* of the last study that was staged */
  char *panes;      /* that were shown before the lesson */
  Follower staging;
  Follower reading;
  CsTask *writing;
  CsReplay *replay;
};

G_DEFINE_FINAL_TYPE (CsTutor, cs_tutor, G_TYPE_OBJECT)

static void go_to (CsTutor *self, CsLessonPlace place);
static void request_stage (CsTutor *self);

/* Bundled lessons last as long as the program, so a worker may borrow from them. */
typedef struct {
  const char *text;
  const GArray *values;
  CsStage *stage;
} Draft;

static void
draft_free (gpointer data)
{
  cs_stage_free (((Draft *) data)->stage);
  g_free (data);
}

static gpointer
fill_work (gpointer data, CsJob *job, GError **error)
{
  const Draft *draft = data;

  return cs_lesson_fill (draft->text, draft->values, draft->stage, job, error);
}

static Draft *
draft_new (CsTutor *self, const char *text)
{
  Draft draft = { text, cs_lesson_place_part (self->place)->values,
                  cs_window_dup_stage (self->window, self->setup) };

  return g_memdup2 (&draft, sizeof draft);
}

static void request_readout (CsTutor *self);

static void
readout_done (gpointer owner, gpointer result, gpointer draft, const GError *error)
{
  CsTutor *self = owner;
  g_autofree char *text = result;

  cs_lesson_panel_set_readout (self->panel, text ? text : error->message);
  if (self->reading.stale)
    request_readout (self);
}

static void
request_readout (CsTutor *self)
{
  static const CsWork work = { fill_work, readout_done, draft_free, g_free };

  if (!self->ready || !cs_lesson_place_part (self->place)->readout)
    return;
  self->reading.stale = cs_task_is_busy (self->reading.task);
  if (!self->reading.stale)
    cs_task_start (self->reading.task, &work,
                   draft_new (self, cs_lesson_place_part (self->place)->readout));
}

static void
text_done (gpointer owner, gpointer result, gpointer draft, const GError *error)
{
  g_autofree char *text = result;

  cs_lesson_panel_set_text (CS_TUTOR (owner)->panel, text ? text : error->message);
}

/* What is done to a lesson's own study is only practice, unless the user has saved it. */
static gboolean
holds_practice (CsTutor *self)
{
  return cs_session_get_study (self->session)->source == self->source &&
         !cs_session_get_file (self->session);
}

/* Whether the window's study may be replaced. */
static gboolean
has_room (CsTutor *self)
{
  return cs_classroom_is_free (self->session) || holds_practice (self);
}

static gpointer
stage_work (gpointer setup, CsJob *job, GError **error)
{
  return cs_stage_new (setup, job, error);
}

static void
stage_done (gpointer owner, gpointer result, gpointer setup, const GError *error)
{
  static const CsWork writing = { fill_work, text_done, draft_free, g_free };
  CsTutor *self = owner;
  g_autoptr (CsStage) stage = result;

  if (!stage) {
    cs_lesson_panel_set_text (self->panel, error->message);
    return;
  }
  if (!has_room (self)) {
    go_to (self, self->place);
    return;
  }

  cs_window_set_stage (self->window, stage);
  if (stage->study) {
    g_clear_pointer (&self->source, cs_source_unref);
    self->source = cs_source_ref (stage->study->source);
  }
  if (!self->ready) {
    cs_task_start (self->writing, &writing,
                   draft_new (self, cs_lesson_place_part (self->place)->text->str));
    cs_window_present_setup (self->window, self->setup);
    self->ready = TRUE;
    cs_replay_start (self->replay, self->setup);
  }
  cs_window_follow_setup (self->window, self->setup, "redo");
  request_readout (self);
  if (self->staging.stale)
    request_stage (self);
}

static void
request_stage (CsTutor *self)
{
  static const CsWork work = { stage_work, stage_done, (GDestroyNotify) g_hash_table_unref,
                               (GDestroyNotify) cs_stage_free };

  self->staging.stale = cs_task_is_busy (self->staging.task);
  if (!self->staging.stale)
    cs_task_start (self->staging.task, &work, cs_setup_copy (self->setup));
}

static gboolean
slides (CsTutor *self, const char *setting)
{
  return g_strcmp0 (cs_lesson_place_part (self->place)->slider_setting, setting) == 0;
}

static void
on_slider_moved (CsTutor *self, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (slides (self, "pass")) {
    cs_session_seek (self->session, (int) value);
    return;
  }
  g_hash_table_insert (self->setup, g_strdup (cs_lesson_place_part (self->place)->slider_setting),
                       g_strdup (g_ascii_formatd (text, sizeof text, "%.10g", value)));
  request_stage (self);
}

static void
follow_session (gpointer owner, CsChange changes)
{
  CsTutor *self = owner;

  if (self->ready && slides (self, "pass"))
    cs_lesson_panel_set_slider (self->panel, cs_session_get_position (self->session));
  request_readout (self);
}

/* Dragging one of the lab's bars changes q. */
static void
follow_lab (CsTutor *self, CsLabView *lab)
{
  if (self->ready && !cs_task_is_busy (self->staging.task) && slides (self, "q"))
    cs_lesson_panel_set_slider (self->panel, cs_lab_view_get_lab (lab)->plant.q);
  request_readout (self);
}

static void
drop_work (CsTutor *self)
{
  self->ready = FALSE;
  cs_replay_stop (self->replay);
  cs_task_cancel (self->staging.task);
  cs_task_cancel (self->reading.task);
  cs_task_cancel (self->writing);
  g_clear_pointer (&self->setup, g_hash_table_unref);
}

static void
enable_actions (CsTutor *self)
{
  cs_window_enable_action (self->window, "lesson-close", self->panel != NULL);
  cs_window_enable_action (self->window, "lesson-answer",
                           self->panel && cs_lesson_place_step (self->place)->question &&
                               !self->place.answered);
}

static void
open_panel (CsTutor *self)
{
  self->panel = cs_lesson_panel_new (self->writing);
  g_signal_connect_object (self->panel, "moved", G_CALLBACK (on_slider_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_window_get_lab (self->window), "changed", G_CALLBACK (follow_lab),
                           self, G_CONNECT_SWAPPED);
  self->panes = cs_window_list_panes (self->window);
  cs_window_set_slot (self->window, CS_SLOT_PANEL, GTK_WIDGET (self->panel));
}

static void
close_panel (CsTutor *self)
{
  CsLabView *lab = cs_window_get_lab (self->window);

  drop_work (self);
  g_signal_handlers_disconnect_by_data (lab, self);
  cs_lab_view_show_parts (lab, NULL);
  cs_window_show_panes (self->window, self->panes);
  g_clear_pointer (&self->panes, g_free);
  if (holds_practice (self))
    cs_session_set_dirty (self->session, FALSE);
  /* From here on, work on that study is the user's own. */
  g_clear_pointer (&self->source, cs_source_unref);
  self->panel = NULL;
  self->place = (CsLessonPlace){ 0 };
  cs_window_set_slot (self->window, CS_SLOT_PANEL, NULL);
  enable_actions (self);
}

static void
move_to_second_window (CsTutor *self, CsLessonPlace place)
{
  g_autofree char *target = g_strdup_printf ("%s/%d", place.lesson->name, place.step + 1);
  CsWindow *room = cs_classroom_open (self->window, cs_example_study (cs_examples (), NULL));

  if (self->panel)
    close_panel (self);
  gtk_widget_activate_action (GTK_WIDGET (room), "win.lesson", "s", target);
}

static void
go_to (CsTutor *self, CsLessonPlace place)
{
  if (!has_room (self)) {
    move_to_second_window (self, place);
    return;
  }
  drop_work (self);
  if (!self->panel)
    open_panel (self);
  self->place = place;
  self->setup = cs_setup_copy (cs_lesson_place_part (place)->setup);
  enable_actions (self);
  cs_lesson_panel_begin (self->panel, place);
  request_stage (self);
}

static void
start_lesson (GSimpleAction *action, GVariant *target, gpointer tutor)
{
  const GPtrArray *lessons = cs_bundled_lessons ();
  const char *text = g_variant_get_string (target, NULL);
  g_autofree char *name = g_strndup (text, strcspn (text, "/"));
  gint64 step = text[strlen (name)] ? g_ascii_strtoll (text + strlen (name) + 1, NULL, 10) : 1;

  for (guint i = 0; i < lessons->len; i++) {
    CsLesson *lesson = lessons->pdata[i];

    if (g_str_equal (lesson->name, name) && step >= 1 && step <= lesson->steps->len)
      go_to (tutor, (CsLessonPlace){ lesson, (int) step - 1 });
  }
}

static void
close_lesson (GSimpleAction *action, GVariant *parameter, gpointer tutor)
{
  close_panel (tutor);
}

static void
answer (GSimpleAction *action, GVariant *target, gpointer tutor)
{
  CsLessonPlace place = CS_TUTOR (tutor)->place;

  place.answered = TRUE;
  place.choice = g_variant_get_int32 (target);
  if (place.choice >= 0 && place.choice < (int) cs_lesson_place_step (place)->choices->len)
    go_to (tutor, place);
}

static void
next (GSimpleAction *action, GVariant *parameter, gpointer tutor)
{
  CsTutor *self = tutor;
  CsLessonPlace place = self->place;

  if (!self->panel) {
    cs_session_seek (self->session, cs_session_get_position (self->session) + 1);
  } else if (cs_lesson_place_step (place)->question && !place.answered) {
    go_to (self, (CsLessonPlace){ place.lesson, place.step, TRUE, -1 });
  } else if (place.step + 1 < (int) place.lesson->steps->len) {
    go_to (self, (CsLessonPlace){ place.lesson, place.step + 1 });
  } else {
    close_panel (self);
    gtk_widget_activate_action (GTK_WIDGET (self->window), "win.lesson-list", NULL);
  }
}

static void
previous (GSimpleAction *action, GVariant *parameter, gpointer tutor)
{
  CsTutor *self = tutor;
  CsLessonPlace place = self->place;

  if (!self->panel) {
    cs_session_seek (self->session, cs_session_get_position (self->session) - 1);
  } else if (place.answered) {
    go_to (self, (CsLessonPlace){ place.lesson, place.step });
  } else if (place.step > 0) {
    place.step--;
    go_to (self, (CsLessonPlace){ place.lesson, place.step,
                                  cs_lesson_place_step (place)->question != NULL, -1 });
  } else {
    close_panel (self);
    gtk_widget_activate_action (GTK_WIDGET (self->window), "win.lesson-list", NULL);
  }
}

static void
cs_tutor_dispose (GObject *object)
{
  CsTutor *self = CS_TUTOR (object);

  g_clear_pointer (&self->staging.task, cs_task_release);
  g_clear_pointer (&self->reading.task, cs_task_release);
  g_clear_pointer (&self->writing, cs_task_release);
  g_clear_pointer (&self->replay, cs_replay_free);
  g_clear_pointer (&self->setup, g_hash_table_unref);
  g_clear_pointer (&self->source, cs_source_unref);
  g_clear_pointer (&self->panes, g_free);
  G_OBJECT_CLASS (cs_tutor_parent_class)->dispose (object);
}

static void
cs_tutor_class_init (CsTutorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = cs_tutor_dispose;
}

static void
cs_tutor_init (CsTutor *self)
{
  self->staging.task = cs_task_new (self);
  self->reading.task = cs_task_new (self);
  self->writing = cs_task_new (self);
}

/* A presenter's remote control must go on working when a slider or a list has the focus. */
static gboolean
seize_page_keys (CsTutor *self, guint key, guint code, GdkModifierType modifiers)
{
  g_autoptr (GVariant) presenting =
      g_action_group_get_action_state (G_ACTION_GROUP (self->window), "presentation");

  if ((key != GDK_KEY_Page_Down && key != GDK_KEY_Page_Up) ||
      (modifiers & gtk_accelerator_get_default_mod_mask ()) ||
      !(self->panel || g_variant_get_boolean (presenting)))
    return FALSE;
  g_action_group_activate_action (G_ACTION_GROUP (self->window),
                                  key == GDK_KEY_Page_Down ? "next" : "previous", NULL);
  return TRUE;
}

void
cs_lessons_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "lesson", start_lesson, "s" },  { "lesson-answer", answer, "i" },
    { "lesson-close", close_lesson }, { "next", next },
    { "previous", previous },
  };
  static const CsWindowCommand commands[] = {
    { "win.next", N_ ("Next Step, or Next Pass"), "Page_Down" },
    { "win.previous", N_ ("Previous Step, or Previous Pass"), "Page_Up" },
    { "win.lesson-answer(0)", N_ ("First Answer"), "<Control>1" },
    { "win.lesson-answer(1)", N_ ("Second Answer"), "<Control>2" },
    { "win.lesson-answer(2)", N_ ("Third Answer"), "<Control>3" },
  };
  CsTutor *self = g_object_new (CS_TYPE_TUTOR, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->window = window;
  self->session = cs_window_get_session (window);
  self->replay = cs_replay_new (window);
  g_signal_connect_swapped (window, "destroy", G_CALLBACK (g_object_unref), self);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  cs_window_add_commands (window, N_ ("Lessons"), commands, G_N_ELEMENTS (commands));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (seize_page_keys), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  cs_session_watch (self->session, CS_CHANGE_POSITION | CS_CHANGE_TRIAL, follow_session, self);
  enable_actions (self);
}
