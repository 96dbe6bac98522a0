/* The options of the dialog that generates a control. */
#pragma once

#include "learn/learner.h"
#include "model/generate.h"

extern const CsLearner cs_shape_form;
extern const CsLearner cs_group_form;

/* Without any hidden groups. */
CsGenerateOptions cs_shape_form_read (const CsSettings *settings);
/* Fails as cs_plant_parse() does. */
gboolean cs_group_form_read (const CsSettings *settings, CsPlant *plant, GError **error);
