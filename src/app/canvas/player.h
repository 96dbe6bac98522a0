/* The transport controls and the trace, which step the session's position through its run. */
#pragma once

#include "app/window.h"

#define CS_TYPE_PLAYER (cs_player_get_type ())
G_DECLARE_FINAL_TYPE (CsPlayer, cs_player, CS, PLAYER, AdwBin)

/* Puts a player in the window's slot, and adds its actions. */
void cs_player_install (CsWindow *window);

/* The speed chosen in the window of `widget`; 1 is normal. */
double cs_player_speed (GtkWidget *widget);
