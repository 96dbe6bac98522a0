/* Every page and feature of the window. */
#include "app/canvas/canvas.h"
#include "app/compare/compare-page.h"
#include "app/data/data-page.h"
#include "app/experiments/experiments-page.h"
#include "app/files/files.h"
#include "app/lessons/lessons-page.h"
#include "app/lessons/tutor.h"
#include "app/local/local-view.h"
#include "app/result/result.h"
#include "app/search/search-actions.h"
#include "app/stability/stability-view.h"
#include "app/steer/steering.h"
#include "app/window-private.h"

#include <glib/gi18n.h>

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
    cs_window_add_page (self, &pages[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (features); i++)
    features[i](self);
}
