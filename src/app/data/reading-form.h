/* The controls for how a file is read: its sheet, encoding, separator and header.
 *
 * Signal "edited": the user has changed one. */
#pragma once

#include "data/import.h"
#include "data/table.h"

#include <adwaita.h>

#define CS_TYPE_READING_FORM (cs_reading_form_get_type ())
G_DECLARE_FINAL_TYPE (CsReadingForm, cs_reading_form, CS, READING_FORM, AdwBin)

/* `reading` is NULL for a file that could not be read. */
void cs_reading_form_show (CsReadingForm *self, const CsImport *import, const CsReading *reading);
/* Writes the choices that the user has changed since then. */
void cs_reading_form_apply (CsReadingForm *self, CsImport *import);
