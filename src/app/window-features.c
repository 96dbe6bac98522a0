/* Every page and feature of the window. */
#include "app/data/data-page.h"
#include "app/files/files.h"
#include "app/search/search-actions.h"
#include "app/window-private.h"

#include <glib/gi18n.h>

#define WEAK __attribute__ ((weak))
WEAK GtkWidget *cs_compare_page_new (CsSession *session);
WEAK GtkWidget *cs_experiments_page_new (CsSession *session);
WEAK GtkWidget *cs_lessons_page_new (CsSession *session);
WEAK void cs_canvas_install (CsWindow *window);
WEAK void cs_compare_install (CsWindow *window);
WEAK void cs_experiments_install (CsWindow *window);
WEAK void cs_stability_install (CsWindow *window);
WEAK void cs_result_install (CsWindow *window);
WEAK void cs_local_install (CsWindow *window);
WEAK void cs_lab_install (CsWindow *window);
WEAK void cs_steer_install (CsWindow *window);
WEAK void cs_lessons_install (CsWindow *window);

static const CsView pages[] = {
  { "data", N_ ("Data"), 0, cs_data_page_new, .icon = "cs-data-symbolic" },
  { "compare", N_ ("Compare"), 20, cs_compare_page_new, .icon = "cs-compare-symbolic" },
  { "experiments", N_ ("Experiments"), 30, cs_experiments_page_new,
    .icon = "cs-experiments-symbolic" },
  { "lessons", N_ ("Lessons"), 40, cs_lessons_page_new, .icon = "cs-lessons-symbolic" },
};

/* Their commands enter the menus in this order. */
static void (*const features[]) (CsWindow *window) = {
  cs_files_install,       cs_data_install,      cs_search_install,    cs_canvas_install,
  cs_lab_install,         cs_steer_install,     cs_knowledge_install, cs_compare_install,
  cs_experiments_install, cs_stability_install, cs_result_install,    cs_local_install,
  cs_lessons_install,
};

void
cs_window_install_features (CsWindow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    if (pages[i].create)
      cs_window_add_page (self, &pages[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (features); i++)
    if (features[i])
      features[i](self);
}
