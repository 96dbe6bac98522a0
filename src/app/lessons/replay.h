/* Reveals an answer by walking the run up to the pass that a lesson has staged. Unlike the player
 * it stops there, and it gives way to anything that the user does. */
#pragma once

#include "app/window.h"
#include "study/lesson/lesson.h"

typedef struct _CsReplay CsReplay;

/* It must not outlive `window`. */
CsReplay *cs_replay_new (CsWindow *window);
void cs_replay_free (CsReplay *replay);

/* From the pass that `setup` gives as "play". Does nothing without one, or under reduced motion. */
void cs_replay_start (CsReplay *replay, CsSetup *setup);
void cs_replay_stop (CsReplay *replay);
