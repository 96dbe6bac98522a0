/* A report on stability for programs: CSV and JSON, the same in every locale. */
#pragma once

#include "study/stability-report.h"

#include <json-glib/json-glib.h>

/* Every link, and then every clique. */
gboolean cs_stability_write_csv (const CsStabilityReport *report, const char *path, GError **error);
/* Adds members to the object that `builder` is in. */
void cs_stability_to_json (const CsStabilityReport *report, JsonBuilder *builder);
/* Reads them back as a report on `run`, which the caller owns. Gives NULL for any other node. */
CsStabilityReport *cs_stability_from_json (JsonNode *object, CsRun *run);

/* The name under which a study keeps that object. Runs that would resample alike share it. Caller
 * frees. */
char *cs_stability_attachment_name (const CsRun *run);
