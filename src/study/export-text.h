/* The text formats of a run. They are the same in every locale. The caller frees each result. */
#pragma once

#include "draw/run-links.h"
#include "draw/scene.h"

/* `links` is from cs_run_links(), and `scene` gives the nodes' names and places. */
char *cs_links_to_dot (const GArray *links, const CsScene *scene);
char *cs_links_to_graphml (const GArray *links, const CsScene *scene);

/* One row for each pass. */
char *cs_run_to_csv (const CsRun *run);
