/* Pictures of what a finished run has beyond its graph. The caller owns each, and gets NULL when
 * the run has nothing of the kind. */
#pragma once

#include "draw/scene.h"
#include "learn/run.h"

/* The probability of every link. */
CsPicture *cs_run_heat_map (const CsRun *run);
/* Each chain's score by draw, each start's by iteration, or the held-out fit by number of trees. */
CsPicture *cs_run_series_plot (const CsRun *run);

/* One tree of a mixture, not yet placed. */
CsScene *cs_run_tree_scene (const CsRun *run, guint tree);
/* The trees side by side under their weights. Blocks while `engine` lays them out. */
CsPicture *cs_run_trees_picture (const CsRun *run, CsEngine engine, CsJob *job);
/* How many columns suit a grid of so many trees. */
int cs_trees_columns (guint n_trees);
