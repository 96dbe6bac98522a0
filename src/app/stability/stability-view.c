#include "app/stability/stability-view.h"

#include "app/experiments/sheet-view.h"
#include "app/experiments/table-export.h"
#include "app/progress-view.h"
#include "app/stability/probability-view.h"
#include "base/random.h"
#include "learn/describe.h"
#include "study/stability-records.h"

#include <glib/gi18n.h>

/* A bootstrap that takes less than this starts by itself. */
#define QUICK_SECONDS 2.0

struct _CsStabilityView {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *invitation;
  GtkLabel *estimate;
  GtkWidget *results;
  GtkLabel *summary;
  GtkToggleButton *cliques_button;
  GtkToggleButton *table_button;
  GtkSpinButton *resamples;
  GtkSpinButton *seed;
  GtkPopover *settings;
  CsProgressView *progress;
  CsProbabilityView *graph;
  CsSheetView *table;

  CsSession *session;
  CsTask *task;
  CsTask *recalling;
  CsRun *working_on;   /* the run of the latest bootstrap to start */
  GHashTable *reports; /* from a run of the study to its latest CsStabilityReport */
};

G_DEFINE_FINAL_TYPE (CsStabilityView, cs_stability_view, ADW_TYPE_BIN)

static gboolean
has_finished_run (CsSession *session)
{
  const CsRun *run = cs_session_get_run (session);

  return run && cs_run_get_result (run);
}

static CsStabilityReport *
current_report (CsStabilityView *self)
{
  return g_hash_table_lookup (self->reports, cs_session_get_run (self->session));
}

/* Showing a report */

static void
show_table (CsStabilityView *self)
{
  const CsStabilityReport *report = current_report (self);

  if (report && gtk_toggle_button_get_active (self->table_button))
    cs_sheet_view_set_sheet (self->table, gtk_toggle_button_get_active (self->cliques_button)
                                              ? cs_stability_clique_sheet (report, 0)
                                              : cs_stability_link_sheet (report, 0));
}

static void
show_summary (CsStabilityView *self)
{
  const CsStabilityReport *report = current_report (self);
  g_autofree char *text =
      report ? cs_stability_describe (report, cs_probability_view_get_threshold (self->graph))
             : NULL;

  gtk_label_set_text (self->summary, text ? text : "");
}

static void
show_subject (CsStabilityView *self)
{
  const CsStabilityReport *report = current_report (self);

  if (!report)
    return;
  cs_probability_view_set_cliques (self->graph, gtk_toggle_button_get_active (self->cliques_button)
                                                    ? report->stability->cliques
                                                    : NULL);
  show_table (self);
}

static double
estimate_seconds (CsStabilityView *self)
{
  return cs_stability_estimate (cs_session_get_run (self->session),
                                gtk_spin_button_get_value_as_int (self->resamples));
}

static void
show_estimate (CsStabilityView *self)
{
  int n = gtk_spin_button_get_value_as_int (self->resamples);
  g_autofree char *time = NULL;
  g_autofree char *text = NULL;

  if (!self->session || !has_finished_run (self->session))
    return;
  time = cs_describe_duration (estimate_seconds (self));
  text = g_strdup_printf (
      ngettext ("%d resample will take about %s.", "%d resamples will take about %s.", n), n, time);
  gtk_label_set_text (self->estimate, text);
}

static void
show_report (CsStabilityView *self)
{
  const CsStabilityReport *report = current_report (self);

  gtk_stack_set_visible_child (self->stack, report ? self->results : self->invitation);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "stability.export", report != NULL);
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (self->cliques_button)),
                            report != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->table_button), report != NULL);
  if (report)
    cs_probability_view_set_matrix (self->graph, report->stability->domain,
                                    report->stability->links, report->graph,
                                    cs_session_get_study (self->session)->places);
  show_subject (self);
  show_summary (self);
  show_estimate (self);
}

/* Resampling */

typedef struct {
  CsRun *run;
  int n_resamples;
  guint64 seed;
  CsStudy *study;  /* to recall a report from */
  JsonNode *saved; /* a new report, as the study keeps it */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_run_unref (request->run);
  g_clear_pointer (&request->study, cs_study_free);
  g_clear_pointer (&request->saved, json_node_unref);
  g_free (request);
}

static gpointer
resample_work (gpointer input, CsJob *job, GError **error)
{
  Request *request = input;
  CsStabilityReport *report =
      cs_stability_report_new (request->run, request->n_resamples, request->seed, job, error);
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  if (!report)
    return NULL;
  cs_stability_to_json (report, json_builder_begin_object (builder));
  request->saved = json_builder_get_root (json_builder_end_object (builder));
  return report;
}

/* Takes `report`. */
static void
keep_report (CsStabilityView *self, CsStabilityReport *report)
{
  g_hash_table_replace (self->reports, report->run, report);
  show_report (self);
}

static void
resample_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsStabilityView *self = owner;
  const Request *request = input;
  g_autofree char *name = cs_stability_attachment_name (request->run);

  if (!result) {
    cs_session_report (self->session, _ ("Could Not Resample"), error);
    return;
  }
  keep_report (self, result);
  cs_study_attach (cs_session_get_study (self->session), name, request->saved);
  if (cs_stability_estimate (request->run, request->n_resamples) >= QUICK_SECONDS)
    cs_session_set_dirty (self->session, TRUE);
}

static void
start (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const CsWork work = { resample_work, resample_done, request_free,
                               (GDestroyNotify) cs_stability_report_unref };
  CsStabilityView *self = CS_STABILITY_VIEW (widget);
  Request request;

  if (!has_finished_run (self->session))
    return;
  gtk_popover_popdown (self->settings);
  gtk_spin_button_update (self->resamples);
  gtk_spin_button_update (self->seed);
  self->working_on = cs_session_get_run (self->session);
  request =
      (Request){ cs_run_ref (self->working_on), gtk_spin_button_get_value_as_int (self->resamples),
                 gtk_spin_button_get_value_as_int (self->seed) };
  cs_task_cancel (self->recalling);
  cs_task_start (self->task, &work, g_memdup2 (&request, sizeof request));
}

static gpointer
recall_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  g_autofree char *name = cs_stability_attachment_name (request->run);
  g_autoptr (JsonNode) saved = cs_study_attachment (request->study, name);

  return cs_stability_from_json (saved, request->run);
}

static void
recall_done (gpointer owner, gpointer report, gpointer input, const GError *error)
{
  CsStabilityView *self = owner;

  if (report)
    keep_report (self, report);
  else if (has_finished_run (self->session) && !current_report (self) &&
           !cs_task_is_busy (self->task) && estimate_seconds (self) < QUICK_SECONDS)
    start (owner, NULL, NULL);
}

static void
run_changed (gpointer owner, CsChange changes)
{
  static const CsWork work = { recall_work, recall_done, request_free,
                               (GDestroyNotify) cs_stability_report_unref };
  CsStabilityView *self = owner;
  Request request;

  if (!has_finished_run (self->session))
    return;
  show_report (self);
  if (current_report (self))
    return;
  request = (Request){ cs_run_ref (cs_session_get_run (self->session)),
                       .study = cs_study_copy (cs_session_get_study (self->session)) };
  cs_task_start (self->recalling, &work, g_memdup2 (&request, sizeof request));
}

static gboolean
is_gone (gpointer run, gpointer report, gpointer session)
{
  return !g_ptr_array_find (cs_session_get_study (session)->runs, run, NULL);
}

static void
forget_removed_runs (gpointer owner, CsChange changes)
{
  CsStabilityView *self = owner;

  g_hash_table_foreach_remove (self->reports, is_gone, self->session);
  if (is_gone (self->working_on, NULL, self->session))
    cs_task_cancel (self->task);
}

/* The widget */

static gboolean
write_table (gconstpointer report, const char *path, GError **error)
{
  return cs_stability_write_csv (report, path, error);
}

static void
export_table (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const CsTableExport export = { "stability.csv", write_table,
                                        (GBoxedCopyFunc) cs_stability_report_ref,
                                        (GDestroyNotify) cs_stability_report_unref };
  CsStabilityReport *report = current_report (CS_STABILITY_VIEW (widget));

  if (report)
    cs_widget_export_table (widget, &export, report);
}

static void
heed_stop (CsStabilityView *self)
{
  GActionMap *window = G_ACTION_MAP (gtk_widget_get_root (GTK_WIDGET (self)));

  g_signal_connect_object (g_action_map_lookup_action (window, "stop"), "activate",
                           G_CALLBACK (cs_task_stop), self->task, G_CONNECT_SWAPPED);
}

static void
cs_stability_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_STABILITY_VIEW (object)->task, cs_task_release);
  g_clear_pointer (&CS_STABILITY_VIEW (object)->recalling, cs_task_release);
  G_OBJECT_CLASS (cs_stability_view_parent_class)->dispose (object);
}

static void
cs_stability_view_finalize (GObject *object)
{
  g_hash_table_unref (CS_STABILITY_VIEW (object)->reports);
  g_clear_object (&CS_STABILITY_VIEW (object)->session);
  G_OBJECT_CLASS (cs_stability_view_parent_class)->finalize (object);
}

static void
cs_stability_view_class_init (CsStabilityViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_stability_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_stability_view_finalize;
  g_type_ensure (CS_TYPE_PROBABILITY_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  g_type_ensure (CS_TYPE_SHEET_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/stability/stability-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, stack);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, invitation);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, estimate);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, results);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, summary);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, cliques_button);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, table_button);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, resamples);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, seed);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, settings);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, progress);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, graph);
  gtk_widget_class_bind_template_child (widget_class, CsStabilityView, table);
  gtk_widget_class_bind_template_callback (widget_class, show_estimate);
  gtk_widget_class_bind_template_callback (widget_class, show_subject);
  gtk_widget_class_bind_template_callback (widget_class, show_summary);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
  gtk_widget_class_install_action (widget_class, "stability.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "stability.export", NULL, export_table);
}

static void
add_toggle (GSimpleActionGroup *actions, const char *name, GtkToggleButton *button)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, button, "active");

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
}

static void
cs_stability_view_init (CsStabilityView *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->reports =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cs_stability_report_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->task = cs_task_new (self);
  self->recalling = cs_task_new (self);
  cs_progress_view_set_task (self->progress, self->task);
  g_signal_connect (self, "realize", G_CALLBACK (heed_stop), NULL);
  gtk_spin_button_set_range (self->resamples, 1, CS_MAX_RESAMPLES);
  gtk_spin_button_set_value (self->resamples, CS_DEFAULT_RESAMPLES);
  gtk_spin_button_set_value (self->seed, CS_DEFAULT_SEED);
  add_toggle (actions, "cliques", self->cliques_button);
  add_toggle (actions, "table", self->table_button);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "stability", G_ACTION_GROUP (actions));
}

static GtkWidget *
stability_view_new (CsSession *session)
{
  CsStabilityView *self = g_object_new (CS_TYPE_STABILITY_VIEW, NULL);

  self->session = g_object_ref (session);
  cs_session_watch (session, CS_CHANGE_RUNS, forget_removed_runs, self);
  cs_session_watch_mapped (session, CS_CHANGE_RUN | CS_CHANGE_PASSES, run_changed, self);
  return GTK_WIDGET (self);
}

/* The window's action */

static void
bootstrap_activated (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_activate_action (window, "win.page", "s", "search");
  gtk_widget_activate_action (window, "win.view", "s", "stability");
  start (cs_window_get_view (window, "stability"), NULL, NULL);
}

static void
offer_bootstrap (gpointer window, CsChange changes)
{
  cs_window_enable_action (window, "bootstrap", has_finished_run (cs_window_get_session (window)));
}

void
cs_stability_install (CsWindow *window)
{
  static const GActionEntry actions[] = { { "bootstrap", bootstrap_activated } };
  static const CsWindowCommand commands[] = {
    { "win.bootstrap", N_ ("Measure Sta_bility"), "<Control>b", CS_MENU_TOOLS },
  };
  static const CsView view = { "stability", N_ ("Stability"), 50, stability_view_new,
                               has_finished_run };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Experiments"), commands, G_N_ELEMENTS (commands));
  cs_window_add_view (window, &view);
  cs_session_watch (cs_window_get_session (window), CS_CHANGE_RUN | CS_CHANGE_PASSES,
                    offer_bootstrap, window);
}
