#include "app/search/scan-view.h"

#include "app/progress-view.h"
#include "app/search/widgets.h"
#include "learn/describe.h"
#include "learn/scan.h"

#include <glib/gi18n.h>

/* A scan that takes less than this starts by itself. */
#define QUICK_SECONDS 1.0
#define ROWS_AT_A_TIME 30

struct _CsScanView {
  AdwBin parent_instance;

  GtkSpinButton *order;
  GtkDropDown *with;
  GtkWidget *scan_button;
  CsProgressView *progress;
  GtkLabel *status;
  GtkListBox *list;
  GtkWidget *more_button;
  CsSession *session;
  CsTask *task;
  GArray *groups; /* of CsGroup; NULL before a scan */
  guint n_shown;
};

G_DEFINE_FINAL_TYPE (CsScanView, cs_scan_view, ADW_TYPE_BIN)

typedef struct {
  CsDataset *dataset;
  CsScanOptions options;
  gboolean stopped;
} Request;

static void
request_free (gpointer data)
{
  cs_dataset_unref (((Request *) data)->dataset);
  g_free (data);
}

static CsScanOptions
chosen_options (CsScanView *self)
{
  CsScanOptions options = CS_SCAN_OPTIONS_INIT;
  guint with = gtk_drop_down_get_selected (self->with);

  options.order = gtk_spin_button_get_value_as_int (self->order);
  options.with = with == GTK_INVALID_LIST_POSITION ? -1 : (int) with - 1;
  return options;
}

static GtkWidget *
group_row_new (const CsDomain *domain, const CsGroup *group, int index)
{
  static const char *const kinds[] = {
    [CS_GROUP_FULL] = N_("Fully hidden: no pair is dependent"),
                          [CS_GROUP_PARTIAL] = N_("Partly hidden: only some pairs are dependent"),
                                                   [CS_GROUP_ORDINARY] =
                                                       N_("Ordinary: every pair is dependent too"),
                                                   };
  g_autofree char *names = cs_describe_variables (domain, group->members.nodes, group->members.n);
  g_autofree char *p = cs_describe_probability (group->log_p);
  g_autofree char *hurdle = cs_describe_probability (group->log_hurdle);
  g_autofree char *subtitle = g_strdup_printf ("%s · p = %s", _(kinds[group->kind]), p);
  g_autofree char *test = g_strdup_printf (_("G² = %'.1f on %'.0f df. The hurdle for p is %s."),
                                              group->statistic, group->df, hurdle);
  GtkWidget *row = cs_row_new (names, subtitle);

  gtk_widget_set_tooltip_text (row, test);
  cs_row_set_action (row, "scan.select", index);
  cs_row_add_button (row, GTK_TYPE_BUTTON, "cs-experiments-symbolic",
                     _("Open in the Lab"), "scan.open-in-lab", index);
  cs_row_add_button (row, GTK_TYPE_BUTTON, "list-add-symbolic",
                     _("Make a Subdomain"), "scan.add-subdomain", index);
  return row;
}

static void
show_more (CsScanView *self)
{
  const CsDomain *domain = cs_session_get_dataset (self->session)->domain;
  guint n_groups = self->groups ? self->groups->len : 0;

  for (guint end = MIN (self->n_shown + ROWS_AT_A_TIME, n_groups); self->n_shown < end;
       self->n_shown++)
    gtk_list_box_append (
        self->list, group_row_new (domain, &g_array_index (self->groups, CsGroup, self->n_shown),
                                   (int) self->n_shown));
  gtk_widget_set_visible (GTK_WIDGET (self->list), n_groups > 0);
  gtk_widget_set_visible (self->more_button, self->n_shown < n_groups);
}

/* Takes `groups` (nullable). */
static void
set_groups (CsScanView *self, GArray *groups, const char *status)
{
  g_clear_pointer (&self->groups, g_array_unref);
  self->groups = groups;
  self->n_shown = 0;
  cs_list_clear (self->list);
  show_more (self);
  cs_label_show (self->status, status);
  gtk_widget_set_visible (self->scan_button, FALSE);
}

static gpointer
scan_work (gpointer input, CsJob *job, GError **error)
{
  Request *request = input;
  GArray *groups = cs_scan (request->dataset, &request->options, job);

  request->stopped = cs_job_stopped (job);
  return groups;
}

static void
scan_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsScanView *self = owner;
  const Request *request = input;
  guint n = ((GArray *) result)->len;
  g_autofree char *found = g_strdup_printf (
      ngettext (
          "%'u group is dependent in a way that no smaller groups explain.",
          "%'u groups are dependent in a way that no smaller groups explain. Start at the top: weaker groups may only echo a stronger one.",
          n),
      n);

  set_groups (
      self, result,
      request->stopped ? _("The scan was stopped early, so this list is incomplete.")
  : n > 0
      ? found
      : _("Nothing stands out from chance. A larger group, or one too weak for this many cases, could still be hiding."));
  gtk_widget_set_visible (self->scan_button, request->stopped);
}

void
cs_scan_view_start (CsScanView *self, int order)
{
  static const CsWork work = { scan_work, scan_done, request_free, (GDestroyNotify) g_array_unref };

  if (order > 0)
    gtk_spin_button_set_value (self->order, order);

  Request request = { cs_dataset_ref (cs_session_get_dataset (self->session)),
                      chosen_options (self) };
  set_groups (self, NULL, NULL);
  cs_task_start (self->task, &work, g_memdup2 (&request, sizeof request));
}

static void
on_options_changed (CsScanView *self)
{
  CsScanOptions options = chosen_options (self);
  double seconds = cs_scan_estimate (cs_session_get_dataset (self->session), &options);

  if (seconds < QUICK_SECONDS) {
    cs_scan_view_start (self, 0);
    return;
  }

  g_autofree char *time = cs_describe_duration (seconds);
  g_autofree char *status = g_strdup_printf (_("This scan will take about %s."), time);
  cs_task_cancel (self->task);
  set_groups (self, NULL, status);
  gtk_widget_set_visible (self->scan_button, TRUE);
}

static void
on_data_changed (gpointer owner, CsChange changes)
{
  CsScanView *self = owner;
  const CsDomain *domain = cs_session_get_dataset (self->session)->domain;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_string_list_append (names, _("Any variable"));
  for (int v = 0; v < domain->n_variables; v++)
    gtk_string_list_append (names, domain->variables[v].name);
  g_signal_handlers_block_by_func (self->with, on_options_changed, self);
  gtk_drop_down_set_model (self->with, G_LIST_MODEL (names));
  g_signal_handlers_unblock_by_func (self->with, on_options_changed, self);
  on_options_changed (self);
}

/* Groups of other data must go at once, even while the view is hidden. */
static void
forget_groups (gpointer owner, CsChange changes)
{
  CsScanView *self = owner;

  cs_task_cancel (self->task);
  set_groups (self, NULL, NULL);
}

static void
act_on_group (GtkWidget *widget, const char *name, GVariant *target)
{
  CsScanView *self = CS_SCAN_VIEW (widget);
  guint index = g_variant_get_int32 (target);

  if (!self->groups || index >= self->groups->len)
    return;

  CsNodes members = g_array_index (self->groups, CsGroup, index).members;
  cs_session_set_selection (self->session, members.nodes, members.n);
  if (g_str_equal (name, "scan.open-in-lab"))
    gtk_widget_activate_action (widget, "win.open-in-lab", NULL);
  else if (g_str_equal (name, "scan.add-subdomain"))
    gtk_widget_activate_action (widget, "win.add-subdomain", NULL);
  else
    gtk_widget_activate_action (widget, "win.view", "s", "graph");
}

GtkWidget *
cs_scan_view_new (CsSession *session)
{
  CsScanView *self = g_object_new (CS_TYPE_SCAN_VIEW, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_swapped (self->order, "value-changed", G_CALLBACK (on_options_changed), self);
  g_signal_connect_object (self->with, "notify::selected", G_CALLBACK (on_options_changed), self,
                           G_CONNECT_SWAPPED);
  cs_session_watch (session, CS_CHANGE_DATA, forget_groups, self);
  cs_session_watch_mapped (session, CS_CHANGE_DATA, on_data_changed, self);
  return GTK_WIDGET (self);
}

static void
cs_scan_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_SCAN_VIEW (object)->task, cs_task_release);
  G_OBJECT_CLASS (cs_scan_view_parent_class)->dispose (object);
}

static void
cs_scan_view_finalize (GObject *object)
{
  CsScanView *self = CS_SCAN_VIEW (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->groups, g_array_unref);
  G_OBJECT_CLASS (cs_scan_view_parent_class)->finalize (object);
}

static void
cs_scan_view_class_init (CsScanViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_scan_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_scan_view_finalize;
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/scan-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsScanView, order);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, with);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, scan_button);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, progress);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, status);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, list);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, more_button);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
  gtk_widget_class_install_action (widget_class, "scan.select", "i", act_on_group);
  gtk_widget_class_install_action (widget_class, "scan.open-in-lab", "i", act_on_group);
  gtk_widget_class_install_action (widget_class, "scan.add-subdomain", "i", act_on_group);
}

static void
cs_scan_view_init (CsScanView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->task = cs_task_new (self);
  cs_progress_view_set_task (self->progress, self->task);
  gtk_spin_button_set_range (self->order, 3, CS_SCAN_MAX_ORDER);
}
