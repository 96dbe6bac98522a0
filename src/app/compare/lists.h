/* What the lists of the Compare page share. */
#pragma once

#include "data/domain.h"

#include <adwaita.h>

/* A row whose plain text is never cut short. `subtitle` is nullable. */
GtkWidget *cs_prose_row_new (const char *title, const char *subtitle);

/* These change the items from `first` onwards. Those that already stand in their place are left
 * alone, and so is whatever is selected among them. */
void cs_string_list_update (GtkStringList *list, guint first, const char *const *items);
void cs_string_list_show_domain (GtkStringList *list, guint first, const CsDomain *domain);
