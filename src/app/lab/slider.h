/* A labelled slider that shows its value. It emits "moved" when the user changes that. */
#pragma once

#include <adwaita.h>

#define CS_TYPE_SLIDER (cs_slider_get_type ())
G_DECLARE_FINAL_TYPE (CsSlider, cs_slider, CS, SLIDER, AdwBin)

/* Also the property "label". The text is plain. */
void cs_slider_set_label (CsSlider *self, const char *label);
void cs_slider_set_range (CsSlider *self, double min, double max, double step);
/* In place of a range: the only values that it takes, ascending and evenly spaced on the track.
 * Copies them. The last may be INFINITY. */
void cs_slider_set_stops (CsSlider *self, const double *stops, int n_stops);

double cs_slider_get_value (CsSlider *self);
/* Moves to the nearest value that it takes, without emitting "moved". */
void cs_slider_set_value (CsSlider *self, double value);
