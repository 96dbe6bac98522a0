/* Controls made from a table of options, with the advanced ones folded away. It emits "changed"
 * when the user sets a value. Anything can have such a table: give a CsLearner only `options`. */
#pragma once

#include "learn/learner.h"

#include <adwaita.h>

#define CS_TYPE_OPTIONS_VIEW (cs_options_view_get_type ())
G_DECLARE_FINAL_TYPE (CsOptionsView, cs_options_view, CS, OPTIONS_VIEW, AdwBin)

/* Shows a copy of `settings`, without the options named in `left_out` (nullable). */
void cs_options_view_set_settings (CsOptionsView *self, const CsSettings *settings,
                                   const char *const *left_out);
/* The view owns the result. */
const CsSettings *cs_options_view_get_settings (CsOptionsView *self);
