#include "app/canvas/picture-view.h"
#include "app/compare/views.h"
#include "app/progress-view.h"
#include "app/search/widgets.h"
#include "base/random.h"
#include "learn/describe.h"
#include "study/comparison-plots.h"

#include <glib/gi18n.h>

/* Work that takes less than this starts by itself. */
#define QUICK_SECONDS 2.0

G_DECLARE_FINAL_TYPE (CsValidationView, cs_validation_view, CS, VALIDATION_VIEW, AdwBin)

struct _CsValidationView {
  AdwBin parent_instance;

  GtkSpinButton *folds;
  GtkLabel *status;
  GtkWidget *start_button;
  GtkWidget *run_button;
  CsProgressView *progress;
  GtkListBox *list;
  CsPictureView *picture;

  CsSession *session;
  CsTask *task;
  GHashTable *outcomes; /* from a CsRun to its Outcome */
};

G_DEFINE_FINAL_TYPE (CsValidationView, cs_validation_view, ADW_TYPE_BIN)

typedef struct {
  CsRun *run;
  int n_folds;
} Request;

typedef struct {
  CsValidation validation;
  char *problem; /* nullable: why there is none */
} Outcome;

static void
request_free (gpointer data)
{
  cs_run_unref (((Request *) data)->run);
  g_free (data);
}

static void
outcome_free (gpointer data)
{
  g_free (((Outcome *) data)->problem);
  g_free (data);
}

static GPtrArray *
runs_of (CsValidationView *self)
{
  return cs_session_get_study (self->session)->runs;
}

static GtkWidget *
outcome_row_new (const char *name, const Outcome *outcome, gboolean best)
{
  if (outcome->problem)
    return cs_row_new (name, outcome->problem);

  g_autofree char *verdict = cs_validation_verdict (&outcome->validation);
  g_autofree char *figure = cs_validation_describe (&outcome->validation);
  g_autofree char *subtitle = g_strjoin (
      " ", verdict,
      outcome->validation.skipped ? _ ("Missing values were summed out, not scored.") : NULL, NULL);
  g_autofree char *title = best ? g_strdup_printf (_ ("%s (best)"), name) : g_strdup (name);
  GtkWidget *row = cs_row_new (title, subtitle);
  GtkWidget *label = gtk_label_new (figure);

  gtk_widget_set_css_classes (label, (const char *[]){ "numeric", best ? "heading" : NULL, NULL });
  gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (row))), label);
  return row;
}

static void
show_outcomes (CsValidationView *self)
{
  const GPtrArray *runs = runs_of (self);
  g_autoptr (GPtrArray) validations = g_ptr_array_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < runs->len; i++) {
    Outcome *outcome = g_hash_table_lookup (self->outcomes, runs->pdata[i]);

    if (outcome && !outcome->problem) {
      g_ptr_array_add (validations, &outcome->validation);
      g_ptr_array_add (names, cs_session_name_run (self->session, runs->pdata[i]));
    }
  }

  const CsValidation *const *all = (const CsValidation *const *) validations->pdata;
  const CsValidation *best = cs_validations_best (all, (int) validations->len);
  cs_list_clear (self->list);
  for (guint i = 0; i < runs->len; i++) {
    const Outcome *outcome = g_hash_table_lookup (self->outcomes, runs->pdata[i]);
    g_autofree char *name = cs_session_name_run (self->session, runs->pdata[i]);

    gtk_list_box_append (self->list,
                         outcome ? outcome_row_new (name, outcome, &outcome->validation == best)
                                 : cs_row_new (name, _ ("Not tested yet")));
  }

  g_autoptr (CsPicture) picture =
      names->len > 0
          ? cs_validations_picture (all, (const char *const *) names->pdata, (int) names->len)
          : NULL;
  cs_picture_view_set_picture (self->picture, picture);
  gtk_widget_set_visible (GTK_WIDGET (self->picture), picture != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), runs->len > 0);
  gtk_widget_set_visible (self->run_button, runs->len == 0);
}

/* How long the runs without an outcome would take. `next` receives the first of them, or NULL. */
static double
find_pending (CsValidationView *self, CsRun **next)
{
  const GPtrArray *runs = runs_of (self);
  double seconds = 0;

  *next = NULL;
  for (int i = (int) runs->len - 1; i >= 0; i--)
    if (!g_hash_table_contains (self->outcomes, runs->pdata[i])) {
      *next = runs->pdata[i];
      seconds += cs_run_get_result (*next)->seconds * gtk_spin_button_get_value (self->folds);
    }
  return seconds;
}

static void
offer_start (CsValidationView *self, gboolean offered)
{
  CsRun *next;
  g_autofree char *time = cs_describe_duration (find_pending (self, &next));
  g_autofree char *status =
      offered && next ? g_strdup_printf (_ ("This will take about %s."), time) : NULL;

  cs_label_show (self->status, status);
  gtk_widget_set_visible (self->start_button, status != NULL);
}

static gpointer
validate_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  const CsRun *run = request->run;
  Outcome outcome = { 0 };
  g_autoptr (GError) problem = NULL;

  cs_validate (cs_run_get_settings (run), cs_run_get_dataset (run), cs_run_get_knowledge (run),
               request->n_folds, CS_DEFAULT_SEED, job, &outcome.validation, &problem);
  if (!cs_job_check (job, error))
    return NULL;
  outcome.problem = problem ? g_strdup (problem->message) : NULL;
  return g_memdup2 (&outcome, sizeof outcome);
}

static void start (CsValidationView *self);

static void
validate_done (gpointer owner, gpointer outcome, gpointer input, const GError *error)
{
  CsValidationView *self = owner;

  if (!outcome) {
    offer_start (self, TRUE);
    return;
  }
  g_hash_table_insert (self->outcomes, cs_run_ref (((Request *) input)->run), outcome);
  show_outcomes (self);
  start (self);
}

static void
start (CsValidationView *self)
{
  static const CsWork work = { validate_work, validate_done, request_free, outcome_free };
  Request request = { .n_folds = gtk_spin_button_get_value_as_int (self->folds) };

  offer_start (self, FALSE);
  find_pending (self, &request.run);
  if (!request.run)
    return;
  cs_run_ref (request.run);
  cs_task_start (self->task, &work, g_memdup2 (&request, sizeof request));
}

static void
on_runs_changed (gpointer owner, CsChange changes)
{
  CsValidationView *self = owner;
  CsRun *next;

  show_outcomes (self);
  if (cs_task_is_busy (self->task))
    return;
  if (find_pending (self, &next) < QUICK_SECONDS)
    start (self);
  else
    offer_start (self, TRUE);
}

static void
forget_outcomes (gpointer owner, CsChange changes)
{
  CsValidationView *self = owner;

  cs_task_cancel (self->task);
  g_hash_table_remove_all (self->outcomes);
}

static void
on_folds_changed (CsValidationView *self)
{
  forget_outcomes (self, 0);
  on_runs_changed (self, 0);
}

static void
on_start (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (!cs_task_is_busy (CS_VALIDATION_VIEW (widget)->task))
    start (CS_VALIDATION_VIEW (widget));
}

GtkWidget *
cs_validation_view_new (CsSession *session)
{
  CsValidationView *self = g_object_new (cs_validation_view_get_type (), NULL);

  self->session = g_object_ref (session);
  g_signal_connect_swapped (self->folds, "value-changed", G_CALLBACK (on_folds_changed), self);
  cs_session_watch (session, CS_CHANGE_DATA, forget_outcomes, self);
  cs_session_watch_mapped (session, CS_CHANGE_DATA | CS_CHANGE_RUNS, on_runs_changed, self);
  return GTK_WIDGET (self);
}

static void
cs_validation_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_VALIDATION_VIEW (object)->task, cs_task_release);
  G_OBJECT_CLASS (cs_validation_view_parent_class)->dispose (object);
}

static void
cs_validation_view_finalize (GObject *object)
{
  CsValidationView *self = CS_VALIDATION_VIEW (object);

  g_clear_object (&self->session);
  g_hash_table_unref (self->outcomes);
  G_OBJECT_CLASS (cs_validation_view_parent_class)->finalize (object);
}

static void
cs_validation_view_class_init (CsValidationViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_validation_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_validation_view_finalize;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/validation-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, folds);
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, status);
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, start_button);
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, run_button);
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, progress);
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, list);
  gtk_widget_class_bind_template_child (widget_class, CsValidationView, picture);
  gtk_widget_class_install_action (widget_class, "validation.start", NULL, on_start);
}

static void
cs_validation_view_init (CsValidationView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->outcomes = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) cs_run_unref, outcome_free);
  self->task = cs_task_new (self);
  cs_progress_view_set_task (self->progress, self->task);
  gtk_spin_button_set_range (self->folds, 2, CS_MAX_FOLDS);
  gtk_spin_button_set_value (self->folds, CS_DEFAULT_FOLDS);
}
