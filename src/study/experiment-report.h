/* The results of an experiment as words, tables and JSON. The caller owns every result that is not
 * const. */
#pragma once

#include "study/experiment-presets.h"
#include "study/sheet.h"

#include <json-glib/json-glib.h>

/* The untranslated words of files and options, indexed by CsMeasure and NULL-terminated. */
extern const char *const cs_measure_words[];

const char *cs_measure_label (CsMeasure measure);
/* Whether any finished cell has a value for it. */
gboolean cs_experiment_has_measure (const CsExperiment *experiment, CsMeasure measure);

const char *cs_experiment_title (const CsExperiment *experiment);
/* What the entrants' labels are: "Method" or "Settings". */
const char *cs_experiment_entrant_heading (const CsExperiment *experiment);
/* What was run, in a line. */
char *cs_experiment_describe (const CsExperiment *experiment);
/* Sentences that belong beside the table: what its figures mean, and what is absent and why. */
GStrv cs_experiment_notes (const CsExperiment *experiment);
/* "Holds: true in 19 of 20 trials.". */
char *cs_finding_describe (const CsFinding *finding);

/* For reading: a line for each row, with the mean and deviation over its seeds and the published
 * figures; or, with `each_cell`, a line for each seed of each row. */
CsSheet *cs_experiment_sheet (const CsExperiment *experiment, gboolean each_cell);

/* One line for each finished cell, with every measure. */
gboolean cs_experiment_write_csv (const CsExperiment *experiment, const char *path, GError **error);
/* Adds members to the object that `builder` is in. */
void cs_experiment_to_json (const CsExperiment *experiment, JsonBuilder *builder);
