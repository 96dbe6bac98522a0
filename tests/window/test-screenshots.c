/* Walks to each scene that the manual shows. With $CLIQUESCOPE_SCREENSHOTS set to a folder, as by
 * build-aux/make-screenshots, it also saves them there. */
#include "window/driver/driver.h"

static void
capture (CsWindow *window, const char *name, const char *text)
{
  const char *folder = g_getenv ("CLIQUESCOPE_SCREENSHOTS");

  driver_assert_text (window, text);
  driver_settle ();
  if (folder) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    driver_wait (500);
    driver_screenshot (window, path);
  }
}

static void
run_at_depth (CsWindow *window, int depth)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.run-at-depth", "i", depth);
  driver_settle ();
  cs_session_set_playback (cs_window_get_session (window), CS_PLAYBACK_LATEST);
}

static void
seek_deep_pass (CsSession *session)
{
  const CsRun *run = cs_session_get_run (session);

  for (int i = 0; i < cs_run_n_passes (run); i++)
    if (cs_run_get_pass (run, i)->level == 3 && cs_pass_accepted (cs_run_get_pass (run, i)))
      cs_session_seek (session, i + 1);
}

static void
test_scenes (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-font-name", "Cantarell 11",
                "gtk-decoration-layout", ":close", NULL);

  CsWindow *window = driver_open_window ();
  CsSession *session = cs_window_get_session (window);

  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 840);
  run_at_depth (window, 1);
  run_at_depth (window, 3);
  seek_deep_pass (session);
  capture (window, "search.png", "No pair of");
  driver_do (window, "win.scan");
  capture (window, "scan.png", "Fully hidden");
  driver_close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/manual/scenes", test_scenes);
  return g_test_run ();
}
