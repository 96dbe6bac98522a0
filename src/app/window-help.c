/* The manual, the list of shortcuts, and About. */
#include "config.h"

#include "app/help-window.h"
#include "app/window-private.h"

#include <glib/gi18n.h>

static GtkWidget *
shortcut_row_new (const CsWindowCommand *command)
{
  g_auto (GStrv) alternatives = g_strsplit (command->keys, "|", -1);
  g_auto (GStrv) pieces = g_regex_split_simple ("_|…", _ (command->label), 0, 0);
  g_autofree char *title = g_strjoinv ("", pieces);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);

  for (char **keys = alternatives; *keys; keys++) {
    guint key;
    GdkModifierType modifiers;

    if (!gtk_accelerator_parse (*keys, &key, &modifiers))
      continue;

    g_autofree char *text = gtk_accelerator_get_label (key, modifiers);
    GtkWidget *label =
        g_object_new (GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class (label, "key");
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), label);
  }
  return row;
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const GArray *groups = CS_WINDOW (window)->command_groups;
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/io/github/cliquescope/Cliquescope/ui/shortcuts.ui");
  g_autoptr (GHashTable) lists = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (gtk_builder_get_object (builder, "page"));

  for (guint g = 0; g < groups->len; g++) {
    const CsCommandGroup *group = &g_array_index (groups, CsCommandGroup, g);

    for (int i = 0; i < group->n_commands; i++) {
      if (!group->commands[i].keys)
        continue;

      AdwPreferencesGroup *list = g_hash_table_lookup (lists, group->heading);
      if (!list) {
        list = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (group->heading), NULL);
        g_hash_table_insert (lists, (gpointer) group->heading, list);
        adw_preferences_page_add (page, list);
      }
      adw_preferences_group_add (list, shortcut_row_new (&group->commands[i]));
    }
  }
  gtk_window_set_transient_for (dialog, window);
  gtk_window_present (dialog);
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_window_present (g_object_new (CS_TYPE_HELP_WINDOW, "transient-for", window, NULL));
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  adw_show_about_window (
      window, "application-name", "Cliquescope", "application-icon", CS_APP_ID, "version",
      CS_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
      _ ("Learns probabilistic networks from discrete data, and finds the dependence that hides from every pair of variables."),
      "destroy-with-parent", TRUE, NULL);
}

void
cs_window_install_help (CsWindow *self)
{
  static const GActionEntry actions[] = {
    { "shortcuts", show_shortcuts },
    { "help", show_help },
    { "about", show_about },
  };
  static const CsWindowCommand commands[] = {
    { "win.help", N_ ("Help"), "F1" },
    { "win.shortcuts", N_ ("Keyboard Shortcuts"), "<Control>question" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  cs_window_add_commands (self, N_ ("Window"), commands, G_N_ELEMENTS (commands));
}
