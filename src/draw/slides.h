/* A run as a PDF for a talk: its start, one page for each pass, and its result. */
#pragma once

#include "draw/run-links.h"
#include "draw/trace.h"

/* `places` holds every variable of the run. `strengths` is nullable. Slow. */
gboolean cs_slides_export (const CsRun *run, CsTrace *trace, CsStrengths *strengths,
                           CsPlaces *places, GFile *file, CsJob *job, GError **error);
