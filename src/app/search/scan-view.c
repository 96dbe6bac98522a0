#include "app/search/scan-view.h"

#include "app/progress-view.h"
#include "app/search/widgets.h"
#include "learn/describe.h"
#include "learn/echoes.h"

#include <glib/gi18n.h>

/* A scan that takes less than this starts by itself. */
#define QUICK_SECONDS 1.0
#define ROWS_AT_A_TIME 30

typedef struct {
  GArray *groups; /* of CsGroup */
  int *sources;   /* from cs_find_echoes() */
  guint n_echoes;
  guint n_of_kind[CS_GROUP_ORDINARY + 1]; /* echoes apart */
  gboolean stopped;
} Outcome;

struct _CsScanView {
  AdwBin parent_instance;

  GtkSpinButton *order;
  GtkDropDown *with;
  GtkWidget *scan_button;
  CsProgressView *progress;
  GtkLabel *status;
  GtkCheckButton *only_hidden;
  GtkCheckButton *echoes;
  GtkListBox *list;
  GtkWidget *more_button;
  CsSession *session;
  CsTask *task;
  Outcome *outcome; /* NULL before a scan */
  guint next;       /* the first group that the list has not come to */
};

G_DEFINE_FINAL_TYPE (CsScanView, cs_scan_view, ADW_TYPE_BIN)

typedef struct {
  CsDataset *dataset;
  CsSharedCounter *counter;
  CsScanOptions options;
} Request;

static void
outcome_free (gpointer data)
{
  Outcome *outcome = data;

  g_array_unref (outcome->groups);
  g_free (outcome->sources);
  g_free (outcome);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_dataset_unref (request->dataset);
  cs_shared_counter_unref (request->counter);
  g_free (request);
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

static char *
describe_kind (const CsDomain *domain, const Outcome *outcome, int index)
{
  static const char *const kinds[] = {
    [CS_GROUP_FULL] = N_ ("Fully hidden: no pair is dependent"),
    [CS_GROUP_PARTIAL] = N_ ("Partly hidden: only some pairs are dependent"),
    [CS_GROUP_ORDINARY] = N_ ("Ordinary: every pair is dependent too"),
  };

  if (outcome->sources[index] < 0)
    return g_strdup (_ (kinds[g_array_index (outcome->groups, CsGroup, index).kind]));

  CsNodes source = g_array_index (outcome->groups, CsGroup, outcome->sources[index]).members;
  g_autofree char *names = cs_describe_variables (domain, source.nodes, source.n);
  return g_strdup_printf (_ ("An echo of %s"), names);
}

static GtkWidget *
group_row_new (const CsDomain *domain, const Outcome *outcome, int index)
{
  const CsGroup *group = &g_array_index (outcome->groups, CsGroup, index);
  g_autofree char *names = cs_describe_variables (domain, group->members.nodes, group->members.n);
  g_autofree char *kind = describe_kind (domain, outcome, index);
  g_autofree char *p = cs_describe_probability (group->log_p);
  g_autofree char *hurdle = cs_describe_probability (group->log_hurdle);
  g_autofree char *subtitle = g_strdup_printf ("%s · p = %s", kind, p);
  g_autofree char *test = g_strdup_printf (_ ("G² = %'.1f on %'.0f df. The hurdle for p is %s."),
                                           group->statistic, group->df, hurdle);
  GtkWidget *row = cs_row_new (names, subtitle);

  gtk_widget_set_tooltip_text (row, test);
  cs_row_set_action (row, "scan.select", index);
  cs_row_add_button (row, GTK_TYPE_BUTTON, "cs-experiments-symbolic", _ ("Open in the Lab"),
                     "scan.open-in-lab", index);
  cs_row_add_button (row, GTK_TYPE_BUTTON, "list-add-symbolic", _ ("Make a Subdomain"),
                     "scan.add-subdomain", index);
  return row;
}

static gboolean
is_listed (CsScanView *self, guint index)
{
  if (g_array_index (self->outcome->groups, CsGroup, index).kind == CS_GROUP_ORDINARY &&
      gtk_check_button_get_active (self->only_hidden))
    return FALSE;
  return self->outcome->sources[index] < 0 || gtk_check_button_get_active (self->echoes);
}

static void
show_more (CsScanView *self)
{
  const CsDomain *domain = cs_session_get_dataset (self->session)->domain;
  guint n_groups = self->outcome ? self->outcome->groups->len : 0;
  int n_added = 0;

  for (; self->next < n_groups; self->next++) {
    if (!is_listed (self, self->next))
      continue;
    if (n_added++ == ROWS_AT_A_TIME)
      break;
    gtk_list_box_append (self->list, group_row_new (domain, self->outcome, (int) self->next));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->list),
                          gtk_list_box_get_row_at_index (self->list, 0) != NULL);
  gtk_widget_set_visible (self->more_button, self->next < n_groups);
}

static void
show_first (CsScanView *self)
{
  self->next = 0;
  cs_list_clear (self->list);
  show_more (self);
}

/* Takes `outcome` (nullable). */
static void
set_outcome (CsScanView *self, Outcome *outcome, const char *status)
{
  guint n_echoes = outcome ? outcome->n_echoes : 0;
  g_autofree char *offer =
      g_strdup_printf (ngettext ("Show %'u echo", "Show %'u echoes", n_echoes), n_echoes);

  g_clear_pointer (&self->outcome, outcome_free);
  self->outcome = outcome;
  show_first (self);
  cs_label_show (self->status, status);
  gtk_check_button_set_label (self->echoes, offer);
  gtk_widget_set_visible (GTK_WIDGET (self->only_hidden),
                          outcome && outcome->n_of_kind[CS_GROUP_ORDINARY] > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->echoes), n_echoes > 0);
  gtk_widget_set_visible (self->scan_button, outcome && outcome->stopped);
}

static gpointer
scan_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  Outcome *outcome = g_new0 (Outcome, 1);

  outcome->groups = cs_scan (request->dataset, &request->options, job);
  outcome->sources =
      cs_find_echoes (cs_shared_counter_get (request->counter), outcome->groups, job);
  outcome->stopped = cs_job_stopped (job);
  for (guint i = 0; i < outcome->groups->len; i++)
    if (outcome->sources[i] >= 0)
      outcome->n_echoes++;
    else
      outcome->n_of_kind[g_array_index (outcome->groups, CsGroup, i).kind]++;
  return outcome;
}

static char *
describe_outcome (const Outcome *outcome)
{
  guint n = outcome->groups->len - outcome->n_echoes;

  if (outcome->stopped)
    return g_strdup (_ ("The scan was stopped early, so this list is incomplete."));
  if (n == 0)
    return g_strdup (_ (
        "Nothing stands out from chance. A larger group, or one too weak for this many cases, could still be hiding."));
  if (n == 1)
    return g_strdup (_ ("One group is dependent in a way that no smaller groups explain."));
  return g_strdup_printf (
      ngettext (
          "%'u group is dependent in a way that no smaller groups explain: %'u fully hidden, %'u partly hidden and %'u ordinary.",
          "%'u groups are dependent in a way that no smaller groups explain: %'u fully hidden, %'u partly hidden and %'u ordinary.",
          n),
      n, outcome->n_of_kind[CS_GROUP_FULL], outcome->n_of_kind[CS_GROUP_PARTIAL],
      outcome->n_of_kind[CS_GROUP_ORDINARY]);
}

static void
scan_done (gpointer owner, gpointer outcome, gpointer input, const GError *error)
{
  g_autofree char *status = describe_outcome (outcome);

  set_outcome (owner, outcome, status);
}

void
cs_scan_view_start (CsScanView *self, int order)
{
  static const CsWork work = { scan_work, scan_done, request_free, outcome_free };

  if (order > 0)
    gtk_spin_button_set_value (self->order, order);

  Request request = { cs_dataset_ref (cs_session_get_dataset (self->session)),
                      cs_shared_counter_ref (cs_session_get_counter (self->session)),
                      chosen_options (self) };
  set_outcome (self, NULL, NULL);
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
  g_autofree char *status = g_strdup_printf (_ ("This scan will take about %s."), time);
  cs_task_cancel (self->task);
  set_outcome (self, NULL, status);
  gtk_widget_set_visible (self->scan_button, TRUE);
}

static void
on_data_changed (gpointer owner, CsChange changes)
{
  CsScanView *self = owner;
  const CsDomain *domain = cs_session_get_dataset (self->session)->domain;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_string_list_append (names, _ ("Any variable"));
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
  set_outcome (self, NULL, NULL);
}

static void
act_on_group (GtkWidget *widget, const char *name, GVariant *target)
{
  CsScanView *self = CS_SCAN_VIEW (widget);
  guint index = g_variant_get_int32 (target);

  if (!self->outcome || index >= self->outcome->groups->len)
    return;

  CsNodes members = g_array_index (self->outcome->groups, CsGroup, index).members;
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
  g_clear_pointer (&self->outcome, outcome_free);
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
  gtk_widget_class_bind_template_child (widget_class, CsScanView, only_hidden);
  gtk_widget_class_bind_template_child (widget_class, CsScanView, echoes);
  gtk_widget_class_bind_template_callback (widget_class, show_first);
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
