#include "app/lessons/replay.h"

#include "app/canvas/style.h"

#define LONGEST_STEP_MS 700
#define WHOLE_MS 4000

struct _CsReplay {
  CsWindow *window;
  CsRun *run; /* NULL while nothing plays */
  int position;
  int goal;
  guint timer;
};

void
cs_replay_stop (CsReplay *replay)
{
  g_clear_handle_id (&replay->timer, g_source_remove);
  g_clear_pointer (&replay->run, cs_run_unref);
}

static gboolean
advance (gpointer data)
{
  CsReplay *replay = data;
  CsSession *session = cs_window_get_session (replay->window);

  if (cs_session_get_run (session) == replay->run && replay->position < replay->goal &&
      cs_session_get_position (session) == replay->position &&
      cs_session_get_playback (session) == CS_PLAYBACK_PAUSED)
    cs_session_seek (session, ++replay->position);
  else
    cs_replay_stop (replay);
  return G_SOURCE_CONTINUE;
}

void
cs_replay_start (CsReplay *replay, CsSetup *setup)
{
  CsSession *session = cs_window_get_session (replay->window);
  const char *first = g_hash_table_lookup (setup, "play");

  cs_replay_stop (replay);
  if (!first || !cs_session_get_run (session) || !cs_widget_animates (GTK_WIDGET (replay->window)))
    return;
  replay->position = (int) g_ascii_strtoll (first, NULL, 10);
  replay->goal = cs_session_get_position (session);
  if (replay->position >= replay->goal)
    return;
  replay->run = cs_run_ref (cs_session_get_run (session));
  replay->timer = g_timeout_add (
      MIN (LONGEST_STEP_MS, WHOLE_MS / (replay->goal - replay->position)), advance, replay);
  cs_session_seek (session, replay->position);
}

CsReplay *
cs_replay_new (CsWindow *window)
{
  CsReplay *replay = g_new0 (CsReplay, 1);

  replay->window = window;
  return replay;
}

void
cs_replay_free (CsReplay *replay)
{
  cs_replay_stop (replay);
  g_free (replay);
}
