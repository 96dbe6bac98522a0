#include "app/lab/lab-view.h"

#include "app/canvas/picture-view.h"
#include "app/dialogs.h"
#include "app/lab/bars.h"
#include "app/lab/classroom.h"
#include "app/lab/controls.h"
#include "app/lab/slider.h"
#include "app/lab/table.h"
#include "app/progress-view.h"
#include "draw/lab.h"
#include "learn/lab/words.h"
#include "study/lab-study.h"

#include <glib/gi18n.h>

#define MAX_HISTORY 100

struct _CsLabView {
  AdwBin parent_instance;

  GtkWidget *toolbar;
  GtkMenuButton *presets;
  GtkLabel *summary;
  GtkWidget *sidebar;
  CsLabControls *controls;
  GtkWidget *learning;
  CsSlider *extra;
  CsProgressView *progress;
  GtkWidget *verdict_card;
  GtkLabel *verdict;
  GtkLabel *reason;
  GtkStack *joint_stack;
  GtkToggleButton *table_button;
  GtkCheckButton *keep_pairs;
  CsLabBarView *bars;
  CsLabTable *table;
  GtkWidget *findings;
  GtkWidget *data_note;
  GtkWidget *pairs_card;
  CsPictureView *pairs;
  GtkWidget *subsets_card;
  CsPictureView *subsets;

  CsSession *session;
  char *parts; /* NULL for all */
  CsLab *lab;
  CsLabReport *report; /* NULL until the first is ready */
  GPtrArray *history;  /* of CsLab */
  char *gesture;       /* what was changed last, since one drag is undone as one */
  CsTask *reporting;
  gboolean stale; /* the lab has changed since the report under way began */
  CsTask *errand; /* counting, learning or exporting */
};

G_DEFINE_FINAL_TYPE (CsLabView, cs_lab_view, ADW_TYPE_BIN)

static guint changed_signal;

static void request_report (CsLabView *self);

static gboolean
shows (const CsLabView *self, const char *part)
{
  return !self->parts || strstr (self->parts, part);
}

static void
show_report (CsLabView *self)
{
  CsLabReport *report = self->report;
  g_autoptr (CsPicture) pairs = cs_lab_pairs_picture (report, shows (self, "pairs"));
  g_autoptr (CsPicture) subsets = cs_lab_subsets_picture (report);
  g_autofree char *reason = cs_lab_describe_reason (report);
  g_autofree char *depth = cs_lab_describe_depth (report);
  g_autofree char *sentences = g_strjoin ("\n\n", reason, depth, NULL);

  cs_lab_bar_view_set_report (self->bars, report);
  cs_picture_view_set_picture (self->pairs, pairs);
  cs_picture_view_set_picture (self->subsets, subsets);
  gtk_label_set_text (self->verdict, cs_lab_describe_verdict (report));
  gtk_label_set_text (self->reason, shows (self, "depth") ? sentences : reason);
  if (report->group)
    gtk_widget_add_css_class (self->verdict_card, "hidden-group");
  else
    gtk_widget_remove_css_class (self->verdict_card, "hidden-group");
  g_signal_emit (self, changed_signal, 0);
}

static gpointer
report_work (gpointer lab, CsJob *job, GError **error)
{
  return cs_lab_report_new (lab, job, error);
}

static void
report_done (gpointer owner, gpointer report, gpointer lab, const GError *error)
{
  CsLabView *self = owner;

  g_clear_pointer (&self->report, cs_lab_report_unref);
  self->report = report;
  show_report (self);
  if (self->stale)
    request_report (self);
}

/* A report under way is left to finish, or a fast drag would never be shown. */
static void
request_report (CsLabView *self)
{
  static const CsWork work = { report_work, report_done, (GDestroyNotify) cs_lab_free,
                               (GDestroyNotify) cs_lab_report_unref };

  self->stale = cs_task_is_busy (self->reporting);
  if (!self->stale)
    cs_task_start (self->reporting, &work, cs_lab_copy (self->lab));
}

static char *
summarise (const CsLab *lab)
{
  gulong n_cases = (gulong) cs_lab_total (lab);

  if (lab->edited)
    return g_strdup (lab->preset
                         ? _ ("Edited by hand. The sliders bring the preset back.")
                         : _ ("Edited by hand: these are no longer the counts of your data."));
  if (lab->preset)
    return g_strdup (_ (lab->preset->summary));
  return g_strdup_printf (
      ngettext ("%'lu case, judged by tests.", "%'lu cases, judged by tests.", n_cases), n_cases);
}

static void
lab_changed (CsLabView *self)
{
  const CsLab *lab = self->lab;
  g_autofree char *summary = summarise (lab);

  request_report (self);
  gtk_menu_button_set_label (self->presets, lab->preset ? _ (lab->preset->title) : _ ("Your Data"));
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), summary);
  gtk_widget_set_visible (GTK_WIDGET (self->controls), lab->preset != NULL);
  gtk_widget_set_visible (self->data_note, !lab->preset);
  if (lab->preset)
    cs_lab_controls_show (self->controls, lab);
  cs_lab_table_set_lab (self->table, lab);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lab.undo", self->history->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lab.resample", lab->n_rows > 0);
}

static void
end_gesture (CsLabView *self)
{
  g_clear_pointer (&self->gesture, g_free);
}

/* Call before a change. A NULL `gesture` is always a step of its own. */
static void
remember (CsLabView *self, const char *gesture)
{
  if (gesture && g_strcmp0 (gesture, self->gesture) == 0)
    return;
  end_gesture (self);
  self->gesture = g_strdup (gesture);
  if (self->history->len == MAX_HISTORY)
    g_ptr_array_remove_index (self->history, 0);
  g_ptr_array_add (self->history, cs_lab_copy (self->lab));
}

void
cs_lab_view_set_lab (CsLabView *self, const CsLab *lab)
{
  remember (self, self->parts ? "lesson" : NULL);
  cs_lab_free (self->lab);
  self->lab = cs_lab_copy (lab);
  lab_changed (self);
}

const CsLab *
cs_lab_view_get_lab (CsLabView *self)
{
  return self->lab;
}

static void
on_set (CsLabView *self, const char *name, double value)
{
  remember (self, name);
  cs_lab_set (self->lab, name, value, NULL);
  lab_changed (self);
}

static void
on_bar_moved (CsLabView *self, int cell, double probability)
{
  if ((gsize) cell >= self->lab->weights->n_cells)
    return;
  remember (self, "bar");
  cs_lab_move_cell (self->lab, cell, probability, gtk_check_button_get_active (self->keep_pairs));
  lab_changed (self);
}

static void
on_typed (CsLabView *self, int cell, double weight)
{
  g_autoptr (CsLab) lab = cs_lab_copy (self->lab);
  g_autoptr (CsFactor) weights = cs_factor_copy (lab->weights);
  g_autoptr (GError) error = NULL;

  weights->values[cell] = weight;
  if (cs_lab_set_weights (lab, weights->values, &error))
    cs_lab_view_set_lab (self, lab);
  else
    cs_session_toast (self->session, "%s", error->message);
}

static void
on_table_toggled (CsLabView *self)
{
  gboolean table = gtk_toggle_button_get_active (self->table_button);

  gtk_stack_set_visible_child_name (self->joint_stack, table ? "table" : "bars");
  gtk_widget_set_sensitive (GTK_WIDGET (self->keep_pairs), !table);
}

static void
choose_preset (GtkWidget *widget, const char *action, GVariant *name)
{
  const CsLabPreset *preset = cs_lab_preset_find (g_variant_get_string (name, NULL), NULL);
  g_autoptr (CsLab) lab = preset ? cs_lab_new (preset) : NULL;

  if (lab)
    cs_lab_view_set_lab (CS_LAB_VIEW (widget), lab);
}

static void
undo (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsLabView *self = CS_LAB_VIEW (widget);

  end_gesture (self);
  cs_lab_free (self->lab);
  self->lab = g_ptr_array_steal_index (self->history, self->history->len - 1);
  lab_changed (self);
}

static void
resample (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CsLabView *self = CS_LAB_VIEW (widget);

  end_gesture (self);
  on_set (self, "seed", (double) self->lab->seed + 1);
}

/* The input of any errand; each kind fills what it needs. */
typedef struct {
  CsDataset *dataset;
  CsNodes vars;
  CsLab *lab;
  int n_variables;
  CsLabReport *report;
  GFile *file;
} Errand;

static void
errand_free (gpointer data)
{
  Errand *errand = data;

  g_clear_pointer (&errand->dataset, cs_dataset_unref);
  cs_nodes_clear (&errand->vars);
  cs_lab_free (errand->lab);
  g_clear_pointer (&errand->report, cs_lab_report_unref);
  g_clear_object (&errand->file);
  g_free (errand);
}

static void
start_errand (CsLabView *self, const CsWork *work, Errand errand)
{
  cs_task_start (self->errand, work, g_memdup2 (&errand, sizeof errand));
}

static gpointer
count_work (gpointer data, CsJob *job, GError **error)
{
  const Errand *errand = data;

  return cs_lab_new_from_data (errand->dataset, errand->vars.nodes, errand->vars.n, job, error);
}

static void
count_done (gpointer owner, gpointer result, gpointer errand, const GError *error)
{
  CsLabView *self = owner;
  g_autoptr (CsLab) lab = result;

  if (!lab) {
    cs_session_toast (self->session, "%s", error->message);
    return;
  }
  cs_lab_view_set_lab (self, lab);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.lab", NULL);
}

void
cs_lab_view_open_selection (CsLabView *self)
{
  static const CsWork work = { count_work, count_done, errand_free, (GDestroyNotify) cs_lab_free };
  CsNodes selection = cs_session_get_selection (self->session);

  start_errand (self, &work,
                (Errand){ cs_dataset_ref (cs_session_get_dataset (self->session)),
                          cs_nodes_new (selection.nodes, selection.n) });
}

static gpointer
learn_work (gpointer data, CsJob *job, GError **error)
{
  const Errand *errand = data;

  return cs_lab_study_new (errand->lab, errand->n_variables, job, error);
}

static void
learn_done (gpointer owner, gpointer study, gpointer errand, const GError *error)
{
  CsLabView *self = owner;

  if (!study) {
    cs_session_report (self->session, _ ("Cannot Learn From This Table"), error);
    return;
  }

  CsWindow *window = cs_classroom_open (CS_WINDOW (gtk_widget_get_root (owner)), study);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "search");
  cs_session_start_run (cs_window_get_session (window), CS_START_PLAY);
}

static void
learn (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const CsWork work = { learn_work, learn_done, errand_free,
                               (GDestroyNotify) cs_study_free };
  CsLabView *self = CS_LAB_VIEW (widget);
  int n_extra = (int) cs_slider_get_value (self->extra);

  start_errand (self, &work,
                (Errand){ .lab = cs_lab_copy (self->lab),
                          .n_variables = n_extra ? self->lab->domain->n_variables + n_extra : 0 });
}

static gpointer
export_work (gpointer data, CsJob *job, GError **error)
{
  const Errand *errand = data;
  g_autoptr (CsPicture) picture = cs_lab_picture (errand->report);

  cs_picture_export (picture, errand->file, error);
  return NULL;
}

static void
export_done (gpointer owner, gpointer result, gpointer errand, const GError *error)
{
  if (error)
    cs_session_report (CS_LAB_VIEW (owner)->session, _ ("Cannot Export the Picture"), error);
}

static void
export_to (gpointer owner, GFile *file, gpointer data)
{
  static const CsWork work = { export_work, export_done, errand_free };
  CsLabView *self = owner;

  start_errand (
      self, &work,
      (Errand){ .report = cs_lab_report_ref (self->report), .file = g_object_ref (file) });
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  const CsFileKind kinds[] = { { _ ("Pictures"), "svg pdf png" }, { NULL } };

  if (CS_LAB_VIEW (widget)->report)
    cs_choose_file (widget, _ ("Export the Lab"), kinds, "lab.svg", export_to, NULL, NULL);
}

void
cs_lab_view_show_parts (CsLabView *self, const char *parts)
{
  g_free (self->parts);
  self->parts = g_strdup (parts);

  gboolean pairs = shows (self, "pairs") || shows (self, "alone");
  gboolean subsets = shows (self, "subsets");
  gtk_widget_set_visible (self->toolbar, !parts);
  gtk_widget_set_visible (self->learning, !parts);
  gtk_widget_set_visible (GTK_WIDGET (self->keep_pairs), !parts);
  gtk_widget_set_visible (GTK_WIDGET (self->table_button), !parts);
  gtk_widget_set_visible (self->sidebar, shows (self, "controls"));
  gtk_widget_set_visible (self->verdict_card, shows (self, "verdict"));
  gtk_widget_set_visible (self->pairs_card, pairs);
  gtk_widget_set_visible (self->subsets_card, subsets);
  gtk_widget_set_visible (self->findings, subsets || shows (self, "verdict"));
  if (parts) {
    gtk_check_button_set_active (self->keep_pairs, TRUE);
    gtk_toggle_button_set_active (self->table_button, FALSE);
  }
  if (self->report)
    show_report (self);
}

static void
cs_lab_view_dispose (GObject *object)
{
  CsLabView *self = CS_LAB_VIEW (object);

  g_clear_pointer (&self->reporting, cs_task_release);
  g_clear_pointer (&self->errand, cs_task_release);
  G_OBJECT_CLASS (cs_lab_view_parent_class)->dispose (object);
}

static void
cs_lab_view_finalize (GObject *object)
{
  CsLabView *self = CS_LAB_VIEW (object);

  g_object_unref (self->session);
  cs_lab_free (self->lab);
  g_clear_pointer (&self->report, cs_lab_report_unref);
  g_ptr_array_unref (self->history);
  g_free (self->gesture);
  g_free (self->parts);
  G_OBJECT_CLASS (cs_lab_view_parent_class)->finalize (object);
}

static void
bind_template (GtkWidgetClass *class)
{
  g_type_ensure (CS_TYPE_LAB_BAR_VIEW);
  g_type_ensure (CS_TYPE_LAB_CONTROLS);
  g_type_ensure (CS_TYPE_LAB_TABLE);
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  g_type_ensure (CS_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (
      class, "/io/github/cliquescope/Cliquescope/ui/lab/lab-view.ui");
  gtk_widget_class_bind_template_child (class, CsLabView, toolbar);
  gtk_widget_class_bind_template_child (class, CsLabView, presets);
  gtk_widget_class_bind_template_child (class, CsLabView, summary);
  gtk_widget_class_bind_template_child (class, CsLabView, sidebar);
  gtk_widget_class_bind_template_child (class, CsLabView, controls);
  gtk_widget_class_bind_template_child (class, CsLabView, learning);
  gtk_widget_class_bind_template_child (class, CsLabView, extra);
  gtk_widget_class_bind_template_child (class, CsLabView, progress);
  gtk_widget_class_bind_template_child (class, CsLabView, verdict_card);
  gtk_widget_class_bind_template_child (class, CsLabView, verdict);
  gtk_widget_class_bind_template_child (class, CsLabView, reason);
  gtk_widget_class_bind_template_child (class, CsLabView, joint_stack);
  gtk_widget_class_bind_template_child (class, CsLabView, table_button);
  gtk_widget_class_bind_template_child (class, CsLabView, keep_pairs);
  gtk_widget_class_bind_template_child (class, CsLabView, bars);
  gtk_widget_class_bind_template_child (class, CsLabView, table);
  gtk_widget_class_bind_template_child (class, CsLabView, findings);
  gtk_widget_class_bind_template_child (class, CsLabView, data_note);
  gtk_widget_class_bind_template_child (class, CsLabView, pairs_card);
  gtk_widget_class_bind_template_child (class, CsLabView, pairs);
  gtk_widget_class_bind_template_child (class, CsLabView, subsets_card);
  gtk_widget_class_bind_template_child (class, CsLabView, subsets);
  gtk_widget_class_bind_template_callback (class, on_set);
  gtk_widget_class_bind_template_callback (class, on_bar_moved);
  gtk_widget_class_bind_template_callback (class, on_typed);
  gtk_widget_class_bind_template_callback (class, on_table_toggled);
  gtk_widget_class_bind_template_callback (class, end_gesture);
}

static void
cs_lab_view_class_init (CsLabViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_lab_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_lab_view_finalize;
  changed_signal = g_signal_new ("changed", CS_TYPE_LAB_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  bind_template (widget_class);

  gtk_widget_class_install_action (widget_class, "lab.preset", "s", choose_preset);
  gtk_widget_class_install_action (widget_class, "lab.undo", NULL, undo);
  gtk_widget_class_install_action (widget_class, "lab.resample", NULL, resample);
  gtk_widget_class_install_action (widget_class, "lab.learn", NULL, learn);
  gtk_widget_class_install_action (widget_class, "lab.export", NULL, export);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "lab.undo", NULL);
}

static void
list_presets (CsLabView *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (const CsLabPreset *preset = cs_lab_presets (); preset->name; preset++) {
    g_autofree char *action = g_strconcat ("lab.preset::", preset->name, NULL);

    g_menu_append (menu, _ (preset->title), action);
  }
  gtk_menu_button_set_menu_model (self->presets, G_MENU_MODEL (menu));
}

static void
cs_lab_view_init (CsLabView *self)
{
  static const double extras[] = { 0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100 };

  self->lab = cs_lab_new (cs_lab_presets ());
  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_lab_free);
  self->reporting = cs_task_new (self);
  self->errand = cs_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_progress_view_set_task (self->progress, self->errand);
  cs_slider_set_stops (self->extra, extras, G_N_ELEMENTS (extras));
  list_presets (self);
  lab_changed (self);
}

CsLabView *
cs_lab_view_new (CsSession *session)
{
  CsLabView *self = g_object_new (CS_TYPE_LAB_VIEW, NULL);

  self->session = g_object_ref (session);
  return self;
}
