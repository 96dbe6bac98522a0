/* A finished run as JSON: the report of the command line, and the record in a study file. */
#pragma once

#include "learn/graph-json.h"
#include "learn/run.h"

typedef enum {
  CS_RUN_JSON_BRIEF, /* without rival moves and parameters */
  CS_RUN_JSON_WHOLE, /* all that cs_run_from_json() needs; every number comes back exactly */
} CsRunDetail;

/* Adds the run's members to the open object. The time goes under "seconds", as an object that also
 * has `load_seconds` unless that is NAN. */
void cs_run_add_to_json (const CsRun *run, CsRunDetail detail, double load_seconds,
                         JsonBuilder *builder);

/* Accepts NULL and any node, and fails with CS_ERROR_INPUT unless it is a sound run over `dataset`.
 */
CsRun *cs_run_from_json (JsonNode *node, CsDataset *dataset, GError **error);
