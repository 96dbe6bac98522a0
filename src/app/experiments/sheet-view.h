/* Shows a sheet as a table with one selected line. Signal "activated": a double click or Enter. */
#pragma once

#include "study/sheet.h"

#include <adwaita.h>

#define CS_TYPE_SHEET_VIEW (cs_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (CsSheetView, cs_sheet_view, CS, SHEET_VIEW, AdwBin)

/* Takes `sheet`. The selection and scrolling stay if it has the shape of the last one. */
void cs_sheet_view_set_sheet (CsSheetView *self, CsSheet *sheet);
/* -1 when there is no line. */
int cs_sheet_view_get_selected (CsSheetView *self);
