/* Carries out moves by hand on a session, in the background, and remembers how to undo them. */
#pragma once

#include "app/session.h"

typedef struct _CsHelm CsHelm;

/* Takes a reference to `session`. */
CsHelm *cs_helm_new (CsSession *session);
void cs_helm_free (CsHelm *helm);

/* Whether the selected run is one graph over the data's variables, or there is no run. */
gboolean cs_helm_can_steer (const CsHelm *helm);

/* Sets the session's trial, and with `at_once` applies it if it is legal. Without a run, an empty
 * one is made first. */
void cs_helm_try_group (CsHelm *helm, const int *nodes, int n_nodes, gboolean at_once);
/* Steps back before the current pass, and tries one of its rivals. */
void cs_helm_try_rival (CsHelm *helm, int rival);
/* Drops the trial, and returns to the pass whose rival it was. */
void cs_helm_dismiss (CsHelm *helm);
/* The session's trial must be legal. */
void cs_helm_apply (CsHelm *helm);

/* Whether the selected run was made or loaded by hand here. */
gboolean cs_helm_is_by_hand (const CsHelm *helm);
/* Whether the selected run is the one that the last move made. */
gboolean cs_helm_can_undo (const CsHelm *helm);
void cs_helm_undo (CsHelm *helm);

/* Starts a new run from the graph on screen. */
void cs_helm_go_on (CsHelm *helm);
/* Shows the graph of a network file as a run of no passes. */
void cs_helm_load (CsHelm *helm, GFile *file);
