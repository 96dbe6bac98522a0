/* A row that unfolds into check buttons and names the chosen ones. Signal "changed". */
#pragma once

#include <adwaita.h>

#define CS_TYPE_CHECK_ROW (cs_check_row_get_type ())
G_DECLARE_FINAL_TYPE (CsCheckRow, cs_check_row, CS, CHECK_ROW, AdwExpanderRow)

/* The row owns the button. A value that it already has keeps its button. */
GtkCheckButton *cs_check_row_add (CsCheckRow *self, const char *value, const char *label);

/* Chooses the values in `list` (nullable), which has commas between them. A new value is added. */
void cs_check_row_set_list (CsCheckRow *self, const char *list);
/* The chosen values, in the same form. Caller frees. */
char *cs_check_row_dup_list (CsCheckRow *self);
