/* The findings, graphs, table and plot of one experiment.
 * Signal "open-cell" (int row, int repeat). Actions: results.open, results.export-table,
 * results.export-plot, results.export-graphs. */
#pragma once

#include "study/experiment-pictures.h"

#include <adwaita.h>

#define CS_TYPE_EXPERIMENT_RESULTS (cs_experiment_results_get_type ())
G_DECLARE_FINAL_TYPE (CsExperimentResults, cs_experiment_results, CS, EXPERIMENT_RESULTS, AdwBin)

/* Shows the table of an experiment that is about to run. Takes a reference. */
void cs_experiment_results_begin (CsExperimentResults *self, CsExperiment *experiment);
/* Adds the cells that have finished since. */
void cs_experiment_results_update (CsExperimentResults *self);
/* Shows everything. Takes `gallery` (nullable). */
void cs_experiment_results_finish (CsExperimentResults *self, CsGallery *gallery);
