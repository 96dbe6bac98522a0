#include "app/search/sidebar.h"

#include "app/options-view.h"
#include "app/progress-view.h"
#include "app/search/knowledge-list.h"
#include "app/search/run-list.h"
#include "app/search/widgets.h"
#include "learn/describe.h"
#include "learn/lookahead/lookahead.h"
#include "learn/methods.h"

#include <glib/gi18n.h>
#include <math.h>

/* A search that takes less than this runs again as a setting changes. */
#define LIVE_SECONDS 0.25

struct _CsSidebar {
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *size;
  GtkMenuButton *method_button;
  GtkLabel *method;
  GtkLabel *method_summary;
  CsOptionsView *options;
  CsKnowledgeList *knowledge;
  CsRunList *runs;
  GtkLabel *problem;
  GtkLabel *estimate;
  CsProgressView *progress;
  GtkWidget *run_button;
  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsSidebar, cs_sidebar, ADW_TYPE_BIN)

static CsEstimate
estimate_of (const CsStudy *study)
{
  return cs_lookahead_estimate (study->settings, cs_study_dataset (study), study->knowledge);
}

static gboolean
is_quick (CsSidebar *self)
{
  const CsStudy *study = cs_session_get_study (self->session);
  const CsRun *run = cs_session_get_run (self->session);
  const CsResult *result = run ? cs_run_get_result (run) : NULL;

  if (study->settings->learner == &cs_learner_lookahead)
    return estimate_of (study).seconds < LIVE_SECONDS;
  return result && cs_run_get_settings (run)->learner == study->settings->learner &&
         result->stop != CS_STOP_INTERRUPTED && result->seconds < LIVE_SECONDS;
}

static void
on_options_changed (CsSidebar *self)
{
  CsStudy *study = cs_session_get_study (self->session);

  cs_settings_free (study->settings);
  study->settings = cs_settings_copy (cs_options_view_get_settings (self->options));
  cs_session_edited (self->session, CS_CHANGE_SETTINGS);
  if (is_quick (self))
    cs_session_start_run (self->session, CS_START_DRAFT);
}

static void
show_data (CsSidebar *self, const CsStudy *study)
{
  const CsDataset *dataset = cs_study_dataset (study);
  int n_variables = dataset->domain->n_variables;
  g_autofree char *count = cs_describe_count ((double) dataset->n_cases);
  g_autofree char *variables =
      g_strdup_printf (ngettext ("%'d variable", "%'d variables", n_variables), n_variables);
  g_autofree char *cases =
      g_strdup_printf (ngettext ("%s case", "%s cases", dataset->n_cases), count);
  g_autofree char *size = g_strjoin (" · ", variables, cases, NULL);

  gtk_label_set_text (self->title, cs_source_get_title (study->source));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), cs_source_get_title (study->source));
  gtk_label_set_text (self->size, size);
}

static void
show_settings (CsSidebar *self, const CsSettings *settings)
{
  const CsLearner *learner = settings->learner;

  gtk_label_set_text (self->method, _ (learner->label));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->method_button), _ (learner->summary));
  cs_label_show (self->method_summary, learner == cs_learners ()[0] ? NULL : _ (learner->summary));
  cs_options_view_set_settings (self->options, settings, NULL);
}

static char *
describe_work (const CsStudy *study)
{
  CsEstimate estimate = estimate_of (study);
  double unit = pow (10, floor (log10 (fmax (estimate.moves, 10))) - 1);
  g_autofree char *moves = cs_describe_count (round (estimate.moves / unit) * unit);
  g_autofree char *time = cs_describe_duration (estimate.seconds);

  if (estimate.seconds < 1)
    return g_strdup_printf (_ ("About %s moves · under 1 s"), moves);
  return g_strdup_printf (_ ("About %s moves · %s"), moves, time);
}

static void
show_outlook (CsSidebar *self, const CsStudy *study)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsRun) run =
      cs_run_new (study->settings, cs_study_dataset (study), study->knowledge, &error);
  g_autofree char *work =
      run && study->settings->learner == &cs_learner_lookahead ? describe_work (study) : NULL;

  cs_label_show (self->problem, error ? error->message : NULL);
  cs_label_show (self->estimate, work);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsSidebar *self = owner;
  const CsStudy *study = cs_session_get_study (self->session);

  if (changes & CS_CHANGE_DATA)
    show_data (self, study);
  if (changes & CS_CHANGE_SETTINGS)
    show_settings (self, study->settings);
  show_outlook (self, study);
}

static void
show_pass_under_way (CsSidebar *self)
{
  int n_runs = cs_session_n_runs (self->session);
  const CsRun *last = n_runs > 0 ? cs_session_nth_run (self->session, n_runs - 1) : NULL;

  cs_progress_view_set_pass (self->progress,
                             last && !cs_run_get_result (last) ? cs_run_n_passes (last) + 1 : 0);
}

static void
append_methods (GMenu *menu, const char *heading, gboolean directed)
{
  g_autoptr (GMenu) section = g_menu_new ();

  for (const CsLearner *const *each = cs_learners (); *each; each++) {
    const CsLearner *learner = *each;
    g_autofree char *action = g_strconcat ("win.method::", learner->name, NULL);
    g_autofree char *recommended = g_strdup_printf (_ ("%s (recommended)"), _ (learner->label));

    if (learner->directed != directed)
      continue;
    if (each == cs_learners () || g_str_equal (learner->name, "order-search"))
      g_menu_prepend (section, recommended, action);
    else
      g_menu_append (section, _ (learner->label), action);
  }
  g_menu_append_section (menu, heading, G_MENU_MODEL (section));
}

void
cs_sidebar_set_session (CsSidebar *self, CsSession *session)
{
  g_autoptr (GMenu) methods = g_menu_new ();

  self->session = g_object_ref (session);
  append_methods (methods, _ ("Undirected Networks"), FALSE);
  append_methods (methods, _ ("Directed Networks"), TRUE);
  gtk_menu_button_set_menu_model (self->method_button, G_MENU_MODEL (methods));
  cs_knowledge_list_set_session (self->knowledge, session);
  cs_run_list_set_session (self->runs, session);
  g_signal_connect_object (cs_session_get_search (session), "tick",
                           G_CALLBACK (show_pass_under_way), self, G_CONNECT_SWAPPED);
  cs_progress_view_set_task (self->progress, cs_session_get_search (session));
  cs_session_watch (session, CS_CHANGE_DATA | CS_CHANGE_SETTINGS | CS_CHANGE_KNOWLEDGE,
                    on_session_changed, self);
}

GtkWidget *
cs_sidebar_get_run_button (CsSidebar *self)
{
  return self->run_button;
}

static void
cs_sidebar_finalize (GObject *object)
{
  g_clear_object (&CS_SIDEBAR (object)->session);
  G_OBJECT_CLASS (cs_sidebar_parent_class)->finalize (object);
}

static void
cs_sidebar_class_init (CsSidebarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_sidebar_finalize;
  g_type_ensure (CS_TYPE_KNOWLEDGE_LIST);
  g_type_ensure (CS_TYPE_OPTIONS_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  g_type_ensure (CS_TYPE_RUN_LIST);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, title);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, size);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, method_button);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, method);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, method_summary);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, options);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, knowledge);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, runs);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, problem);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, estimate);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, progress);
  gtk_widget_class_bind_template_child (widget_class, CsSidebar, run_button);
  gtk_widget_class_bind_template_callback (widget_class, on_options_changed);
}

static void
cs_sidebar_init (CsSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
