/* Commands in the window's menus, and their keys. */
#include "app/window-private.h"

#include <glib/gi18n.h>

static void
bind_keys (CsWindow *self, const CsWindowCommand *command)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (!g_action_parse_detailed_name (command->action, &name, &target, NULL))
    g_return_if_reached ();

  GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (command->keys),
                                            gtk_named_action_new (name));
  gtk_shortcut_set_arguments (shortcut, target);
  gtk_shortcut_controller_add_shortcut (self->keys, shortcut);
}

static void
append_item (GMenu *section, const CsWindowCommand *command)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (_ (command->label), command->action);

  if (command->keys) {
    g_autofree char *first = g_strndup (command->keys, strcspn (command->keys, "|"));

    g_menu_item_set_attribute (item, "accel", "s", first);
  }
  g_menu_append_item (section, item);
}

void
cs_window_add_commands (CsWindow *self, const char *heading, const CsWindowCommand *commands,
                        int n_commands)
{
  CsCommandGroup group = { heading, commands, n_commands };

  g_array_append_val (self->command_groups, group);
  for (int i = 0; i < n_commands; i++)
    if (commands[i].action && commands[i].keys)
      bind_keys (self, &commands[i]);

  for (CsMenu menu = CS_MENU_OPEN; menu < CS_N_MENUS; menu++) {
    g_autoptr (GMenu) section = g_menu_new ();

    for (int i = 0; i < n_commands; i++)
      if (commands[i].menu == menu)
        append_item (menu == CS_MENU_TOOLS ? self->menus[menu] : section, &commands[i]);
    if (g_menu_model_get_n_items (G_MENU_MODEL (section)) > 0)
      g_menu_append_section (self->menus[menu], NULL, G_MENU_MODEL (section));
  }
}

GMenu *
cs_window_get_menu (CsWindow *self, CsMenu menu)
{
  return self->menus[menu];
}

void
cs_window_enable_action (CsWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}
