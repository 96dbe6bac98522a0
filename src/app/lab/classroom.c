#include "app/lab/classroom.h"

#define SECOND_WINDOW "cs-classroom"

gboolean
cs_classroom_is_free (CsSession *session)
{
  return cs_session_get_study (session)->example && !cs_session_is_dirty (session) &&
         !cs_session_get_file (session);
}

static CsWindow *
find_free_window (CsWindow *window)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));
  guint id = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (window), SECOND_WINDOW));
  CsWindow *second = id ? CS_WINDOW (gtk_application_get_window_by_id (application, id)) : NULL;

  if (cs_classroom_is_free (cs_window_get_session (window)))
    return window;
  return second && cs_classroom_is_free (cs_window_get_session (second)) ? second : NULL;
}

CsWindow *
cs_classroom_open (CsWindow *window, CsStudy *study)
{
  CsWindow *room = find_free_window (window);

  if (room) {
    cs_session_set_study (cs_window_get_session (room), study, NULL);
  } else {
    room = cs_window_new (gtk_window_get_application (GTK_WINDOW (window)), study);
    g_object_set_data (
        G_OBJECT (window), SECOND_WINDOW,
        GUINT_TO_POINTER (gtk_application_window_get_id (GTK_APPLICATION_WINDOW (room))));
  }
  if (room != window)
    gtk_window_present (GTK_WINDOW (room));
  return room;
}
