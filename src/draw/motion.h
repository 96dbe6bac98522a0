/* How a run is played: for how long each pass is shown, and how its scene comes about. */
#pragma once

#include "draw/scene.h"
#include "learn/run.h"

/* Seconds for each pass at normal speed. A long run hurries, and lingers on its rare events. */
typedef struct {
  double plain;
  double notable;
} CsPace;

CsPace cs_run_pace (const CsRun *run);
/* For how long the graph at `position` is shown. */
double cs_pace_seconds (CsPace pace, const CsRun *run, int position);

/* How long a pass takes to come about when there is no hurry. */
double cs_pass_motion_seconds (const CsPass *pass);

/* Poses the news in a scene from cs_moment_graph() at `phase`, from 0 to 1. First any blocking path
 * lights up, then the move's links grow together, then its fill-in. If `fleeting`, what was refused
 * or removed has faded by the end. */
void cs_scene_pose (CsScene *scene, double phase, gboolean fleeting);
