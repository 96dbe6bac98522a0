#include "app/compare/compare-page.h"

#include "app/compare/comparer.h"
#include "app/compare/control-actions.h"
#include "app/compare/lists.h"
#include "app/compare/views.h"
#include "app/progress-view.h"
#include "study/assessment-text.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (CsComparePage, cs_compare_page, CS, COMPARE_PAGE, AdwBin)

struct _CsComparePage {
  AdwBin parent_instance;

  GtkDropDown *run;
  GtkDropDown *other;
  GtkBox *tabs;
  CsViewStack *views;
  CsProgressView *progress;
  GtkWidget *retry_button;
  GtkWidget *foot;
  AdwBin *pass_slot;
  GtkWidget *control_card;
  GtkLabel *control_name;
  GtkLabel *control_detail;
  GtkWidget *with_control;
  GtkWidget *without_control;

  CsSession *session;
  GAction *view; /* the stack's own action, which "win.compare-view" follows */
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (CsComparePage, cs_compare_page, ADW_TYPE_BIN)

/* The networks' tables and answers need a run or a control. */
static gboolean
has_network (CsSession *session)
{
  return cs_session_get_run (session) || cs_session_get_study (session)->control;
}

static const CsView views[] = {
  { "side-by-side", N_ ("Side by Side"), 0, cs_side_by_side_view_new },
  { "overlaid", N_ ("Overlaid"), 10, cs_overlaid_view_new },
  { "query", N_ ("Query"), 20, cs_query_view_new, has_network },
  { "tables", N_ ("Tables"), 30, cs_tables_view_new, has_network },
  { "validation", N_ ("Cross-Validation"), 40, cs_validation_view_new },
};

/* Lists `first` (nullable) and then `n_runs` runs. An open list survives if nothing is new. */
static void
list_runs (CsComparePage *self, GtkDropDown *drop_down, const char *first, int n_runs,
           const CsRun *chosen)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint selected = 0;

  if (first)
    g_ptr_array_add (names, g_strdup (first));
  for (int i = 0; i < n_runs; i++) {
    if (cs_session_nth_run (self->session, i) == chosen)
      selected = names->len;
    g_ptr_array_add (names,
                     cs_session_name_run (self->session, cs_session_nth_run (self->session, i)));
  }
  self->showing = TRUE;
  cs_string_list_update (GTK_STRING_LIST (gtk_drop_down_get_model (drop_down)),
                         (const char *const *) names->pdata);
  gtk_drop_down_set_selected (drop_down, selected);
  gtk_widget_set_sensitive (GTK_WIDGET (drop_down), n_runs > 0);
  self->showing = FALSE;
}

static void
show_pairing (gpointer widget)
{
  CsComparePage *self = widget;
  CsComparer *comparer = cs_comparer_for (self->session);
  const CsStudy *study = cs_session_get_study (self->session);
  int n_runs = cs_session_n_runs (self->session);

  list_runs (self, self->run, n_runs > 0 ? NULL : _ ("No run yet"), n_runs,
             cs_session_get_run (self->session));
  list_runs (self, self->other, study->control ? _ ("The control") : _ ("No control"),
             (int) study->runs->len, cs_comparer_get_rival (comparer));
  gtk_widget_set_visible (self->retry_button, cs_comparer_is_stopped (comparer));
}

static void
on_runs_changed (gpointer owner, CsChange changes)
{
  show_pairing (owner);
}

static void
on_control_changed (gpointer owner, CsChange changes)
{
  CsComparePage *self = owner;
  const CsStudy *study = cs_session_get_study (self->session);
  g_autofree char *detail = study->control ? cs_control_describe (study->control) : NULL;

  gtk_label_set_text (self->control_name, !study->control ? _ ("No Control") : _ ("Control"));
  gtk_label_set_text (
      self->control_detail,
      detail ? detail : _ ("A control is a known network that results can be checked against."));
  gtk_widget_set_visible (self->with_control, study->control != NULL);
  gtk_widget_set_visible (self->without_control, !study->control);
}

static void
on_run_chosen (CsComparePage *self)
{
  if (!self->showing)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.select-run", "i",
                                (int) gtk_drop_down_get_selected (self->run));
}

static void
on_other_chosen (CsComparePage *self)
{
  if (!self->showing)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.compare-with", "i",
                                (int) gtk_drop_down_get_selected (self->other) - 1);
}

static void
on_mapping (CsComparePage *self)
{
  cs_comparer_set_active (cs_comparer_for (self->session),
                          gtk_widget_get_mapped (GTK_WIDGET (self)));
}

static void
on_view_shown (CsComparePage *self)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GVariant) name = g_action_get_state (self->view);
  const char *word = g_variant_get_string (name, NULL);
  gboolean of_graphs = g_str_equal (word, "side-by-side") || g_str_equal (word, "overlaid");

  if (!of_graphs && gtk_widget_get_focus_child (self->foot))
    gtk_widget_child_focus (GTK_WIDGET (self->tabs), GTK_DIR_TAB_FORWARD);
  gtk_widget_set_visible (self->foot, !g_str_equal (word, "validation"));
  gtk_widget_set_visible (self->control_card, of_graphs);
  cs_pass_bar_show_plot (adw_bin_get_child (self->pass_slot), of_graphs);
  if (window)
    g_simple_action_set_state (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), "compare-view")), name);
}

GtkWidget *
cs_compare_page_new (CsSession *session)
{
  CsComparePage *self = g_object_new (cs_compare_page_get_type (), NULL);
  CsComparer *comparer = cs_comparer_for (session);

  self->session = g_object_ref (session);
  self->view = cs_view_stack_new_action (self->views, "view");
  cs_view_stack_set_session (self->views, session);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    cs_view_stack_add (self->views, &views[i]);
  cs_view_stack_finish_with_tabs (self->views, self->tabs, "win.compare-view");
  adw_bin_set_child (self->pass_slot, cs_pass_bar_new (session));
  cs_progress_view_set_task (self->progress, cs_comparer_get_task (comparer));

  g_signal_connect_object (self->view, "notify::state", G_CALLBACK (on_view_shown), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->run, "notify::selected", G_CALLBACK (on_run_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->other, "notify::selected", G_CALLBACK (on_other_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (on_mapping), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_mapping), NULL);
  cs_comparer_watch (comparer, show_pairing, self);
  cs_session_watch_mapped (session, CS_CHANGE_RUNS, on_runs_changed, self);
  cs_session_watch_mapped (session, CS_CHANGE_CONTROL, on_control_changed, self);
  return GTK_WIDGET (self);
}

static void
cs_compare_page_finalize (GObject *object)
{
  CsComparePage *self = CS_COMPARE_PAGE (object);

  g_clear_object (&self->view);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (cs_compare_page_parent_class)->finalize (object);
}

static void
cs_compare_page_class_init (CsComparePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_compare_page_finalize;
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  g_type_ensure (CS_TYPE_VIEW_STACK);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/compare-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, run);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, other);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, tabs);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, views);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, progress);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, retry_button);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, foot);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, pass_slot);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, control_card);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, control_name);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, control_detail);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, with_control);
  gtk_widget_class_bind_template_child (widget_class, CsComparePage, without_control);
  gtk_widget_class_bind_template_callback (widget_class, on_mapping);
}

static void
cs_compare_page_init (CsComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Brings the view of that name to the screen, and returns it; NULL if there is none. */
static GtkWidget *
present_view (CsWindow *window, const char *name)
{
  CsComparePage *page = CS_COMPARE_PAGE (cs_window_get_view (window, "compare"));

  g_action_change_state (page->view, g_variant_new_string (name));
  g_action_group_activate_action (G_ACTION_GROUP (window), "page",
                                  g_variant_new_string ("compare"));
  return cs_view_stack_get_view (page->views, name);
}

static void
show_view (GSimpleAction *action, GVariant *name, gpointer window)
{
  present_view (window, g_variant_get_string (name, NULL));
}

static void
compare_with (GSimpleAction *action, GVariant *target, gpointer window)
{
  CsSession *session = cs_window_get_session (window);
  const GPtrArray *runs = cs_session_get_study (session)->runs;
  guint index = g_variant_get_int32 (target);

  cs_comparer_set_rival (cs_comparer_for (session), index < runs->len ? runs->pdata[index] : NULL);
}

static void
observe (GSimpleAction *action, GVariant *assignment, gpointer window)
{
  gtk_widget_activate_action_variant (present_view (window, "query"), "query.observe", assignment);
}

static void
cross_validate (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_activate_action (present_view (window, "validation"), "validation.start", NULL);
}

void
cs_compare_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "compare-view", show_view, "s", "'side-by-side'" },
    { "compare-with", compare_with, "i" },
    { "observe", observe, "s" },
    { "cross-validate", cross_validate },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_control_actions_install (window);
}
