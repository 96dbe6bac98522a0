/* Office Open XML workbooks (.xlsx; ECMA-376). */
#pragma once

#include "data/input.h"

typedef struct {
  GStrv names; /* of all the sheets */
  int index;
  GBytes *csv; /* a line for each row of the sheet */
} CsSheet;

/* `choice` is a sheet's name, or its number from 1. NULL picks the first visible sheet that holds a
 * table. */
gboolean cs_workbook_read (CsInput *input, const char *choice, CsSheet *sheet, CsJob *job,
                           GError **error);
void cs_sheet_clear (CsSheet *sheet);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsSheet, cs_sheet_clear)
