/* Remembers the window's size from one start to the next. */
#include "config.h"

#include "app/window-private.h"

static void
save_state (GtkWindow *window, GSettings *settings)
{
  int width;
  int height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}

void
cs_window_install_state (CsWindow *self)
{
  GSettingsSchemaSource *source = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup (source, CS_APP_ID, TRUE) : NULL;
  int width;
  int height;

  /* A program that is not installed may have no schema, and then keeps the template's size. */
  if (!schema)
    return;

  GSettings *settings = g_settings_new_full (schema, NULL, NULL);
  g_object_set_data_full (G_OBJECT (self), "settings", settings, g_object_unref);
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  g_object_set (self, "default-width", MAX (width, 1), "default-height", MAX (height, 1),
                "maximized", g_settings_get_boolean (settings, "window-maximized"), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (save_state), settings);
}
