/* The lab's joint table as entries. It changes nothing itself, but emits "typed" (int cell, double
 * weight), where the weight is NAN if the text was no number. */
#pragma once

#include "learn/lab/lab.h"

#include <adwaita.h>

#define CS_TYPE_LAB_TABLE (cs_lab_table_get_type ())
G_DECLARE_FINAL_TYPE (CsLabTable, cs_lab_table, CS, LAB_TABLE, AdwBin)

/* Shows a copy of `lab`. */
void cs_lab_table_set_lab (CsLabTable *self, const CsLab *lab);
