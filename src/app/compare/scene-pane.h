/* A graph view under a title, with room for a message on what is wrong. */
#pragma once

#include "app/canvas/graph-view.h"

#define CS_TYPE_SCENE_PANE (cs_scene_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsScenePane, cs_scene_pane, CS, SCENE_PANE, GtkBox)

CsGraphView *cs_scene_pane_get_view (CsScenePane *self);
/* Takes a reference to `scene`. It and `problem` are nullable. */
void cs_scene_pane_show (CsScenePane *self, const char *title, CsScene *scene, const char *problem);
