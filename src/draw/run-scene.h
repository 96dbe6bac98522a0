/* The scenes of a run: its graph and its junction forest at any pass. */
#pragma once

#include "draw/run-links.h"
#include "draw/scene.h"

/* It owns nothing. Either `run` or `knowledge` may be NULL. */
typedef struct {
  const CsRun *run;
  int position;
  const CsPass *news; /* nullable: the pass to show at work, which is the last made or a trial */
  const CsKnowledge *knowledge;
  CsStrengths *strengths; /* nullable */
} CsMoment;

/* The pass that led to `position`, or NULL at the start. */
const CsPass *cs_run_news_at (const CsRun *run, int position);

/* The caller owns these. Neither is placed, and neither has a guide. */
CsScene *cs_moment_graph (const CsMoment *moment);
/* Of the graph, moralised and triangulated if need be, which may be slow. It needs a run. */
CsScene *cs_moment_forest (const CsMoment *moment);
