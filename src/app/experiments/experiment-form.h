/* The choice of an experiment and its settings. Changing a preset's settings turns it into a grid
 * of the user's own. Signal "changed": another experiment was chosen. */
#pragma once

#include "study/experiment-presets.h"

#include <adwaita.h>

#define CS_TYPE_EXPERIMENT_FORM (cs_experiment_form_get_type ())
G_DECLARE_FINAL_TYPE (CsExperimentForm, cs_experiment_form, CS, EXPERIMENT_FORM, AdwBin)

/* What the form held at one moment. It owns the grid's strings. */
typedef struct {
  const CsPreset *preset; /* nullable */
  gboolean race;
  CsGrid grid;
  guint64 seed;
} CsExperimentChoice;

CsExperimentChoice cs_experiment_form_dup_choice (CsExperimentForm *self);
void cs_experiment_choice_clear (CsExperimentChoice *choice);

void cs_experiment_form_choose_preset (CsExperimentForm *self, const CsPreset *preset);
/* An empty list leaves the methods as they are. */
void cs_experiment_form_choose_race (CsExperimentForm *self, const char *methods);
/* Whether the open study has a control to offer. */
void cs_experiment_form_offer_control (CsExperimentForm *self, gboolean offered);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsExperimentChoice, cs_experiment_choice_clear)
