#include "app/canvas/canvas.h"

#include "app/canvas/player.h"
#include "draw/run-scene.h"

#include <glib/gi18n.h>

const CsPass *
cs_session_get_news (CsSession *session)
{
  const CsRun *run = cs_session_get_run (session);

  if (!run)
    return NULL;
  if (cs_session_get_trial (session))
    return cs_session_get_trial (session);
  if (cs_session_get_playback (session) == CS_PLAYBACK_LATEST && cs_run_get_result (run))
    return NULL;
  return cs_run_news_at (run, cs_session_get_position (session));
}

static gboolean
has_run (CsSession *session)
{
  return cs_session_get_run (session) != NULL;
}

void
cs_canvas_install (CsWindow *window)
{
  static const CsView graph = { "graph", N_ ("Graph"), 0, cs_graph_pane_new };
  static const CsView forest = { "forest", N_ ("Junction Forest"), 10, cs_forest_pane_new,
                                 has_run };
  static const CsWindowCommand keys[] = {
    { NULL, N_ ("Go to a Neighbouring Variable"), "Left|Right|Up|Down" },
    { NULL, N_ ("Select the Variable"), "space" },
    { NULL, N_ ("Go to the Pass That Linked Two Selected Variables"), "Return" },
    { NULL, N_ ("Move the Variable"), "<Shift>Left|<Shift>Right" },
    { NULL, N_ ("Pan"), "<Control>Left|<Control>Right" },
    { NULL, N_ ("Zoom In"), "plus" },
    { NULL, N_ ("Zoom Out"), "minus" },
    { NULL, N_ ("Fit the Graph"), "0" },
    { NULL, N_ ("Find a Variable"), "<Control>f" },
    { NULL, N_ ("Copy the Picture"), "<Control>c" },
    { NULL, N_ ("Open the Picture’s Menu"), "<Shift>F10" },
  };

  cs_window_add_view (window, &graph);
  cs_window_add_view (window, &forest);
  cs_player_install (window);
  cs_window_add_commands (window, N_ ("In a Graph"), keys, G_N_ELEMENTS (keys));
  cs_exports_install (window);
}
