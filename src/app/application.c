#include "config.h"

#include "app/application.h"
#include "study/examples.h"

#include <glib/gi18n.h>

#define RESOURCES "/io/github/cliquescope/Cliquescope/"
#define STYLE_FOLDER RESOURCES "css/"

struct _CsApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (CsApplication, cs_application, ADW_TYPE_APPLICATION)

CsApplication *
cs_application_new (void)
{
  return g_object_new (CS_TYPE_APPLICATION, "application-id", CS_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}

CsWindow *
cs_application_new_window (CsApplication *self)
{
  g_autoptr (GError) error = NULL;
  CsStudy *study = cs_example_study (cs_examples (), &error);

  g_assert_no_error (error);
  return cs_window_new (GTK_APPLICATION (self), study);
}

static void
cs_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (cs_application_new_window (CS_APPLICATION (application))));
}

static void
cs_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++) {
    CsWindow *window = cs_application_new_window (CS_APPLICATION (application));

    cs_window_open (window, files[i], NULL);
    gtk_window_present (GTK_WINDOW (window));
  }
}

/* The display owns the result. */
static GtkCssProvider *
add_style (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  return provider;
}

/* Old GTK has no media queries, and new libadwaita no longer loads a sheet for high contrast. */
static void
follow_contrast (GtkCssProvider *provider)
{
  if (adw_style_manager_get_high_contrast (adw_style_manager_get_default ()))
    gtk_css_provider_load_from_resource (provider, RESOURCES "high-contrast.css");
  else
    gtk_css_provider_load_from_data (provider, "", -1);
}

/* libadwaita loads style.css itself. */
static void
load_feature_styles (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (STYLE_FOLDER, 0, NULL);

  for (char **name = names; name && *name; name++) {
    g_autofree char *path = g_strconcat (STYLE_FOLDER, *name, NULL);

    gtk_css_provider_load_from_resource (add_style (), path);
  }

  GtkCssProvider *contrast = add_style ();
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (follow_contrast), contrast, G_CONNECT_SWAPPED);
  follow_contrast (contrast);
}

/* Closes each window in turn, so that each can ask about its unsaved work. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (application),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (GList *window = windows; window; window = window->next)
    gtk_window_close (window->data);
}

static void
cs_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", quit } };

  G_APPLICATION_CLASS (cs_application_parent_class)->startup (application);
  g_set_application_name ("Cliquescope");
  gtk_window_set_default_icon_name (CS_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  load_feature_styles ();
}

static int
cs_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("Cliquescope %s\n", CS_VERSION);
  return EXIT_SUCCESS;
}

static void
cs_application_class_init (CsApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (class);

  application_class->startup = cs_application_startup;
  application_class->activate = cs_application_activate;
  application_class->open = cs_application_open;
  application_class->handle_local_options = cs_application_handle_local_options;
}

static void
cs_application_init (CsApplication *self)
{
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}
