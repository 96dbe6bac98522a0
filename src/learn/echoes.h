/* A variable that follows a member of a hidden group can stand in for it, and so makes weaker
 * groups that the scan finds too. These are echoes: they vanish once the members themselves are
 * known. */
#pragma once

#include "learn/scan.h"

/* For each of `groups`, which cs_scan() ranked, the index of the stronger group that it echoes, or
 * -1. Only the strongest thousand are examined, and fewer if `job` is stopped. Caller frees. */
int *cs_find_echoes (CsCounter *counter, const GArray *groups, CsJob *job);
