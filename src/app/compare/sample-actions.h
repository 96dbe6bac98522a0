/* Replacing the window's data by a sample of a control, in the background. */
#pragma once

#include "app/window.h"

/* The options "rows" and "seed". */
extern const CsLearner cs_sample_form;

/* Opens a new study of a sample of `control`, as settings of cs_sample_form describe it. */
void cs_window_open_sample (CsWindow *window, CsNetwork *control, const CsSettings *settings);
/* Asks for those settings first. A sample of the study's own control keeps the study's settings. */
void cs_window_ask_to_sample (CsWindow *window, CsNetwork *control);
/* Draws as many fresh cases from the study's control, and repeats the selected run on them. */
void cs_window_resample (CsWindow *window);
