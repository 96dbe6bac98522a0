#include "app/canvas/picture-view.h"
#include "app/compare/comparer.h"
#include "app/compare/lists.h"
#include "app/compare/scene-pane.h"
#include "app/compare/views.h"
#include "app/progress-view.h"
#include "app/search/widgets.h"
#include "base/names.h"
#include "study/answers.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (CsQueryView, cs_query_view, CS, QUERY_VIEW, GtkBox)

struct _CsQueryView {
  GtkBox parent_instance;

  CsScenePane *pane;
  GtkListBox *list;
  GtkWidget *probe_button;
  GtkWidget *clear_button;
  GtkDropDown *asked;
  GtkStringList *names;
  GtkLabel *verdict;
  CsPictureView *picture;
  CsProgressView *progress;

  CsSession *session;
  CsTask *task;
  CsEvidence *evidence;
  CsAnswers *answers; /* nullable */
};

G_DEFINE_FINAL_TYPE (CsQueryView, cs_query_view, GTK_TYPE_BOX)

static const CsFindings *
findings_of (CsQueryView *self)
{
  return cs_comparer_get_findings (cs_comparer_for (self->session));
}

/* NULL stands for the variable on which the networks differ most. */
static const char *
asked_name (CsQueryView *self)
{
  guint index = gtk_drop_down_get_selected (self->asked);

  return index == 0 ? NULL : gtk_string_list_get_string (self->names, index);
}

static void
show_graph (CsQueryView *self, const CsFindings *findings, const char *name)
{
  g_autoptr (CsScene) scene = cs_answers_scene (self->answers, findings);
  g_autofree char *title = cs_findings_title (findings, cs_findings_sides (findings));
  g_autofree char *problem = cs_answers_problem (self->answers);
  int asked = name ? cs_domain_find (findings->domain, name) : -1;

  if (asked >= 0)
    scene->nodes[asked].emphasis = CS_NODE_EMPHASISED;
  cs_scene_pane_show (self->pane, title, scene, problem);
}

static void
show_answers (CsQueryView *self)
{
  const CsFindings *findings = findings_of (self);

  if (!findings || !self->answers)
    return;

  const char *name =
      asked_name (self) ? asked_name (self) : cs_answers_most_telling (self->answers);
  g_autofree char *verdict = cs_answers_verdict (self->answers, name);
  g_autoptr (CsPicture) picture = name ? cs_answers_picture (self->answers, name) : NULL;

  show_graph (self, findings, name);
  cs_label_show (self->verdict, verdict);
  cs_picture_view_set_picture (self->picture, picture);
  gtk_widget_set_visible (GTK_WIDGET (self->picture), picture != NULL);
}

static gpointer
answer_work (gpointer input, CsJob *job, GError **error)
{
  cs_answers_compute (input, job);
  return cs_answers_ref (input);
}

static void
answer_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsQueryView *self = owner;

  g_clear_pointer (&self->answers, cs_answers_unref);
  self->answers = result;
  show_answers (self);
}

/* Evidence on variables that neither network has any more is dropped. */
static void
show_evidence (CsQueryView *self, const CsDomain *domain)
{
  g_autoptr (CsEvidence) former = self->evidence;

  self->evidence = cs_evidence_new ();
  cs_list_clear (self->list);
  for (int v = 0; v < domain->n_variables; v++) {
    const char *name = domain->variables[v].name;
    const char *state = g_hash_table_lookup (former, name);

    if (!state)
      continue;

    g_autofree char *text = g_strdup_printf ("%s = %s", name, state);
    GtkWidget *row = cs_row_new (text, NULL);
    cs_row_add_button (row, GTK_TYPE_BUTTON, "window-close-symbolic", _ ("Take Back"),
                       "query.retract", v);
    gtk_list_box_append (self->list, row);
    cs_evidence_set (self->evidence, name, state);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->list), g_hash_table_size (self->evidence) > 0);
  gtk_widget_set_visible (self->clear_button, g_hash_table_size (self->evidence) > 0);
}

static void
update (gpointer widget)
{
  static const CsWork work = { answer_work, answer_done, (GDestroyNotify) cs_answers_unref,
                               (GDestroyNotify) cs_answers_unref };
  CsQueryView *self = widget;
  const CsFindings *findings = findings_of (self);

  g_clear_pointer (&self->answers, cs_answers_unref);
  cs_widget_set_stale (widget, !findings);
  if (!findings)
    return;

  g_autofree char *asked = g_strdup (asked_name (self));
  const char *first = cs_findings_sides (findings) == CS_SIDE_BOTH ? _ ("Where they differ most")
                                                                   : _ ("Choose a variable");
  cs_string_list_show_domain (self->names, first, findings->domain);
  gtk_drop_down_set_selected (self->asked,
                              asked ? cs_domain_find (findings->domain, asked) + 1 : 0);
  show_evidence (self, findings->domain);
  gtk_widget_set_visible (self->probe_button,
                          findings->assessment && findings->assessment->groups->len > 0);
  cs_task_start (self->task, &work, cs_answers_new (findings, self->evidence));
}

static void
on_asked (CsQueryView *self)
{
  CsGraphView *view = cs_scene_pane_get_view (self->pane);
  int node = (int) gtk_drop_down_get_selected (self->asked) - 1;

  show_answers (self);

  const CsScene *scene = cs_graph_view_get_scene (view);
  if (scene && scene->placed && node >= 0 && node < scene->n_nodes)
    cs_graph_view_reveal (view, node, TRUE);
}

static void
on_node_activated (CsQueryView *self, int v, int bar, CsGraphView *view)
{
  const CsSceneNode *node = &cs_graph_view_get_scene (view)->nodes[v];

  if (bar < 0) {
    gtk_drop_down_set_selected (self->asked, v + 1);
    return;
  }

  gboolean again =
      g_strcmp0 (g_hash_table_lookup (self->evidence, node->label), node->bar_labels[bar]) == 0;
  cs_evidence_set (self->evidence, node->label, again ? NULL : node->bar_labels[bar]);
  update (self);
}

static void
observe (GtkWidget *widget, const char *name, GVariant *assignment)
{
  g_auto (GStrv) parts = cs_names_split (g_variant_get_string (assignment, NULL), '=', 2);

  if (parts[0])
    cs_evidence_set (CS_QUERY_VIEW (widget)->evidence, parts[0], parts[1]);
  update (widget);
}

static void
retract (GtkWidget *widget, const char *name, GVariant *variable)
{
  CsQueryView *self = CS_QUERY_VIEW (widget);
  const char *observed =
      gtk_string_list_get_string (self->names, g_variant_get_int32 (variable) + 1U);

  if (observed)
    cs_evidence_set (self->evidence, observed, NULL);
  update (self);
}

static void
replace_evidence (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsQueryView *self = CS_QUERY_VIEW (widget);

  g_hash_table_remove_all (self->evidence);
  if (g_str_equal (name, "query.probe") && findings_of (self))
    gtk_drop_down_set_selected (self->asked,
                                cs_findings_probe_group (findings_of (self), self->evidence) + 1);
  update (self);
}

GtkWidget *
cs_query_view_new (CsSession *session)
{
  CsQueryView *self = g_object_new (cs_query_view_get_type (), NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (self->asked, "notify::selected", G_CALLBACK (on_asked), self,
                           G_CONNECT_SWAPPED);
  cs_comparer_watch (cs_comparer_for (session), update, self);
  return GTK_WIDGET (self);
}

static void
cs_query_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_QUERY_VIEW (object)->task, cs_task_release);
  G_OBJECT_CLASS (cs_query_view_parent_class)->dispose (object);
}

static void
cs_query_view_finalize (GObject *object)
{
  CsQueryView *self = CS_QUERY_VIEW (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->answers, cs_answers_unref);
  g_hash_table_unref (self->evidence);
  G_OBJECT_CLASS (cs_query_view_parent_class)->finalize (object);
}

static void
cs_query_view_class_init (CsQueryViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_query_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_query_view_finalize;
  g_type_ensure (CS_TYPE_SCENE_PANE);
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/query-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, pane);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, list);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, probe_button);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, clear_button);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, asked);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, names);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, verdict);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, picture);
  gtk_widget_class_bind_template_child (widget_class, CsQueryView, progress);
  gtk_widget_class_install_action (widget_class, "query.observe", "s", observe);
  gtk_widget_class_install_action (widget_class, "query.retract", "i", retract);
  gtk_widget_class_install_action (widget_class, "query.clear", NULL, replace_evidence);
  gtk_widget_class_install_action (widget_class, "query.probe", NULL, replace_evidence);
}

static void
cs_query_view_init (CsQueryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->evidence = cs_evidence_new ();
  self->task = cs_task_new (self);
  cs_progress_view_set_task (self->progress, self->task);
  g_signal_connect_swapped (cs_scene_pane_get_view (self->pane), "node-activated",
                            G_CALLBACK (on_node_activated), self);
}
