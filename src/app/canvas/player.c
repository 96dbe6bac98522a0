#include "app/canvas/player.h"

#include "app/canvas/style.h"
#include "app/canvas/trace-view.h"
#include "draw/motion.h"

#include <glib/gi18n.h>

#define MAX_ARREARS 0.1 /* seconds of a stall that are made up for */

struct _CsPlayer {
  AdwBin parent_instance;

  GtkButton *play;
  GtkLabel *position;
  GtkLabel *entropy;
  GtkMenuButton *speed;
  CsTraceView *trace;

  CsSession *session;
  gboolean asked; /* the user pressed Play, so passes are stepped even without animation */
  CsPace pace;
  guint tick_id;
  gint64 tick_time;
  double shown_for; /* seconds at normal speed, since the position last changed */
};

G_DEFINE_FINAL_TYPE (CsPlayer, cs_player, ADW_TYPE_BIN)

double
cs_player_speed (GtkWidget *widget)
{
  GtkRoot *window = gtk_widget_get_root (widget);
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (window), "speed");

  return g_variant_get_double (state);
}

static int
last_position (CsPlayer *self)
{
  const CsRun *run = cs_session_get_run (self->session);

  return run ? cs_run_n_passes (run) : 0;
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CsPlayer *self = CS_PLAYER (widget);
  const CsRun *run = cs_session_get_run (self->session);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double elapsed = self->tick_time ? (double) (now - self->tick_time) / G_TIME_SPAN_SECOND : 0;
  int position = cs_session_get_position (self->session);
  gboolean finished = cs_run_get_result (run) != NULL;

  self->tick_time = now;
  self->shown_for += MIN (elapsed, MAX_ARREARS) * cs_player_speed (widget);
  for (double due; self->shown_for >= (due = cs_pace_seconds (self->pace, run, position));) {
    if (position == last_position (self)) {
      self->shown_for = due;
      if (!finished)
        break;
      cs_session_set_playback (self->session, CS_PLAYBACK_LATEST);
      return G_SOURCE_CONTINUE;
    }
    self->shown_for -= due;
    position++;
  }
  cs_session_set_position (self->session, position);
  return G_SOURCE_CONTINUE;
}

static void
follow_playback (CsPlayer *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean playing = cs_session_get_playback (self->session) == CS_PLAYBACK_PLAYING;
  gboolean able = cs_session_get_run (self->session) && gtk_widget_get_mapped (widget) &&
                  (self->asked || cs_widget_animates (widget));
  const char *label = playing ? _ ("Pause") : _ ("Play");

  if (playing && able && !self->tick_id) {
    self->tick_time = 0;
    self->shown_for = 0;
    self->tick_id = gtk_widget_add_tick_callback (widget, on_tick, NULL, NULL);
  } else if (!(playing && able) && self->tick_id) {
    gtk_widget_remove_tick_callback (widget, self->tick_id);
    self->tick_id = 0;
  }
  self->asked &= playing;
  gtk_button_set_icon_name (self->play, playing ? "media-playback-pause-symbolic"
                                                : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  if (playing && !able)
    cs_session_set_playback (self->session, CS_PLAYBACK_LATEST);
}

static void
show_position (CsPlayer *self)
{
  CsTrace *trace = cs_trace_view_get_trace (self->trace);
  int position = cs_session_get_position (self->session);
  g_autofree char *place = g_strdup_printf (_ ("Pass %d of %d"), position, last_position (self));
  g_autofree char *entropy = trace ? cs_trace_describe_entropy (trace, position) : NULL;

  gtk_label_set_text (self->position, !trace ? "" : position > 0 ? place : _ ("Start"));
  gtk_label_set_text (self->entropy, entropy);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsPlayer *self = owner;
  const CsRun *run = cs_session_get_run (self->session);

  if (run && changes & CS_CHANGE_PASSES)
    self->pace = cs_run_pace (run);
  if (changes & CS_CHANGE_RUN) {
    self->shown_for = 0;
    self->asked = FALSE;
  }
  if (changes & (CS_CHANGE_RUN | CS_CHANGE_PLAYBACK))
    follow_playback (self);
  show_position (self);
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer player)
{
  CsPlayer *self = player;
  int position = cs_session_get_position (self->session);

  if (cs_session_get_playback (self->session) == CS_PLAYBACK_PLAYING) {
    cs_session_seek (self->session, position);
    return;
  }
  if (position == last_position (self))
    cs_session_seek (self->session, 0);
  self->asked = TRUE;
  cs_session_set_playback (self->session, CS_PLAYBACK_PLAYING);
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer player)
{
  CsPlayer *self = player;
  const char *name = g_action_get_name (G_ACTION (action));
  int position = cs_session_get_position (self->session);

  if (g_str_equal (name, "step-back"))
    cs_session_seek (self->session, position - 1);
  else if (g_str_equal (name, "first-pass"))
    cs_session_seek (self->session, 0);
  else if (g_str_equal (name, "step-forward") && position < last_position (self))
    cs_session_seek (self->session, position + 1);
  else
    cs_session_set_playback (self->session, CS_PLAYBACK_LATEST);
}

static void
set_speed (GSimpleAction *action, GVariant *state, gpointer player)
{
  double speed = CLAMP (g_variant_get_double (state), 1 / 16.0, 16);
  g_autofree char *label = g_strdup_printf ("%g×", speed);

  g_simple_action_set_state (action, g_variant_new_double (speed));
  gtk_menu_button_set_label (CS_PLAYER (player)->speed, label);
}

static const GActionEntry transport[] = {
  { "play", play },       { "step-back", step }, { "step-forward", step },
  { "first-pass", step }, { "last-pass", step },
};

static void
enable_transport (gpointer window, CsChange changes)
{
  gboolean has_run = cs_session_get_run (cs_window_get_session (window)) != NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (transport); i++)
    cs_window_enable_action (window, transport[i].name, has_run);
}

void
cs_player_install (CsWindow *window)
{
  static const GActionEntry speed = { "speed", NULL, "d", "1.0", set_speed };
  static const CsWindowCommand commands[] = {
    { "win.play", N_ ("Play or Pause"), "<Control>p" },
    { "win.step-back", N_ ("Previous Pass"), "<Alt>Left" },
    { "win.step-forward", N_ ("Next Pass"), "<Alt>Right" },
    { "win.first-pass", N_ ("Go to the Start"), "<Alt>Home" },
    { "win.last-pass", N_ ("Go to the Result"), "<Alt>End" },
  };
  CsPlayer *self = g_object_new (CS_TYPE_PLAYER, NULL);

  self->session = g_object_ref (cs_window_get_session (window));
  g_action_map_add_action_entries (G_ACTION_MAP (window), transport, G_N_ELEMENTS (transport),
                                   self);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &speed, 1, self);
  cs_window_add_commands (window, N_ ("Player"), commands, G_N_ELEMENTS (commands));
  cs_window_set_slot (window, CS_SLOT_PLAYER, GTK_WIDGET (self));

  cs_trace_view_set_session (self->trace, self->session);
  cs_session_watch (self->session, CS_CHANGE_RUN, enable_transport, window);
  cs_session_watch (self->session,
                    CS_CHANGE_RUN | CS_CHANGE_PASSES | CS_CHANGE_POSITION | CS_CHANGE_PLAYBACK,
                    on_session_changed, self);
  g_signal_connect_swapped (self->trace, "changed", G_CALLBACK (show_position), self);
}

static void
unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_player_parent_class)->unmap (widget);
  if (CS_PLAYER (widget)->tick_id)
    follow_playback (CS_PLAYER (widget));
}

static void
finalize (GObject *object)
{
  g_clear_object (&CS_PLAYER (object)->session);
  G_OBJECT_CLASS (cs_player_parent_class)->finalize (object);
}

static void
cs_player_class_init (CsPlayerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->unmap = unmap;
  g_type_ensure (CS_TYPE_TRACE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/canvas/player.ui");
  gtk_widget_class_bind_template_child (widget_class, CsPlayer, play);
  gtk_widget_class_bind_template_child (widget_class, CsPlayer, position);
  gtk_widget_class_bind_template_child (widget_class, CsPlayer, entropy);
  gtk_widget_class_bind_template_child (widget_class, CsPlayer, speed);
  gtk_widget_class_bind_template_child (widget_class, CsPlayer, trace);
}

static void
cs_player_init (CsPlayer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
