/* What the lists of the Compare page share. */
#pragma once

#include "data/domain.h"

#include <adwaita.h>

/* A row whose plain text is never cut short. `subtitle` is nullable. */
GtkWidget *cs_prose_row_new (const char *title, const char *subtitle);

/* These replace the items. The leading ones that stay the same are left alone, and so is whatever
 * is selected among them. */
void cs_string_list_update (GtkStringList *list, const char *const *items);
/* `first` (nullable), and then the variables. */
void cs_string_list_show_domain (GtkStringList *list, const char *first, const CsDomain *domain);
