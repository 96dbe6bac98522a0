/* The frame that features plug into. Its own actions, all under "win.":
 *
 *   page (s)  view (s)  show-sidebar  show-inspector  show-player  show-tabs  presentation
 *   run  stop  method (s)  set-option (s: "depth=3")  look-deeper
 *   open  open-file (s: a path or URI)  open-example (s)
 *   select (s: "a,b,c")  add-subdomain  require-links  forbid-links  scan
 *
 * Signals: "opened" (GFile), and "open-failed" (GFile, GError), whose handler returns TRUE if it
 * has dealt with the failure. */
#pragma once

#include "app/view-stack.h"

#include <adwaita.h>

#define CS_TYPE_WINDOW (cs_window_get_type ())
G_DECLARE_FINAL_TYPE (CsWindow, cs_window, CS, WINDOW, AdwApplicationWindow)

/* Takes `study`. */
CsWindow *cs_window_new (GtkApplication *application, CsStudy *study);
CsSession *cs_window_get_session (CsWindow *self);

/* Opens a table, a network or a study in the background. Takes `import` (nullable). */
void cs_window_open (CsWindow *self, GFile *file, CsImport *import);
/* The task whose progress the window itself shows, for opening and the like. */
CsTask *cs_window_get_task (CsWindow *self);

/* `page` and `view` must be static. */
void cs_window_add_page (CsWindow *self, const CsView *page);
void cs_window_add_view (CsWindow *self, const CsView *view);
/* The page or view of that name, which is built if need be. */
GtkWidget *cs_window_get_view (CsWindow *self, const char *name);

typedef enum {
  CS_SLOT_PLAYER,   /* below the views of the Search page */
  CS_SLOT_STEERING, /* in the inspector */
  CS_SLOT_PANEL,    /* beside every page, for a lesson */
} CsSlot;

/* NULL empties the slot. */
void cs_window_set_slot (CsWindow *self, CsSlot slot, GtkWidget *widget);

typedef enum {
  CS_MENU_NONE,
  CS_MENU_OPEN,      /* beside the Open button */
  CS_MENU_FILE,      /* the main menu's first section */
  CS_MENU_EXPORT,    /* its Export submenu */
  CS_MENU_TOOLS,     /* its second section */
  CS_MENU_SELECTION, /* what can be done with the selected variables */
} CsMenu;

typedef struct {
  const char *action; /* detailed, as "win.export::svg"; NULL lists a key that a widget handles */
  const char *label;  /* marked with N_(); may hold a mnemonic */
  const char *keys;   /* nullable, as "<Control>s". The focused widget sees the key first */
  CsMenu menu;
} CsWindowCommand;

/* Puts commands in their menus, as one section of each, binds their keys and lists those under
 * `heading`, which is marked with N_(). `commands` must be static. Add the actions themselves with
 * g_action_map_add_action_entries(). */
void cs_window_add_commands (CsWindow *self, const char *heading, const CsWindowCommand *commands,
                             int n_commands);
/* For items that come and go: append a section or submenu of your own. */
GMenu *cs_window_get_menu (CsWindow *self, CsMenu menu);
void cs_window_enable_action (CsWindow *self, const char *name, gboolean enabled);
