#include "app/local/local-view.h"

#include "app/canvas/picture-view.h"
#include "app/canvas/style.h"
#include "app/progress-view.h"
#include "app/search/widgets.h"
#include "draw/local-tree.h"
#include "learn/directed/local-run.h"
#include "learn/directed/local-text.h"

#include <glib/gi18n.h>

/* A wide tree shrinks this far to fit, and then scrolls. */
#define LEAST_SCALE 0.8

#define CS_TYPE_LOCAL_VIEW (cs_local_view_get_type ())
G_DECLARE_FINAL_TYPE (CsLocalView, cs_local_view, CS, LOCAL_VIEW, AdwBin)

struct _CsLocalView {
  AdwBin parent_instance;

  GtkStack *stack;
  CsProgressView *progress;
  GtkDropDown *variable;
  GtkLabel *summary;
  CsPictureView *picture;
  GtkLabel *independences;
  CsSession *session;
  CsTask *task;
  CsRun *run;        /* whose models are shown or on their way; nullable */
  GPtrArray *models; /* of CsLocalModel; NULL until they have come */
};

G_DEFINE_FINAL_TYPE (CsLocalView, cs_local_view, ADW_TYPE_BIN)

static gboolean
has_local_structure (CsSession *session)
{
  const CsRun *run = cs_session_get_run (session);

  return run && cs_run_get_result (run) &&
         cs_local_kind (cs_run_get_settings (run)) != CS_LOCAL_TABLE;
}

static void
show_model (CsLocalView *self)
{
  guint index = gtk_drop_down_get_selected (self->variable);

  if (!self->models || index >= self->models->len)
    return;

  CsLocalModel *model = self->models->pdata[index];
  g_autoptr (CsPicture) picture = cs_local_tree_picture (model);
  g_autofree char *summary = cs_local_model_summary (model);
  g_auto (GStrv) sentences = cs_local_model_independences (model);
  g_autofree char *lines = g_strjoinv ("\n", sentences);
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (self));

  gtk_widget_set_size_request (GTK_WIDGET (self->picture),
                               (int) (LEAST_SCALE * cs_picture_measure (picture, &theme).width),
                               -1);
  cs_picture_view_set_picture (self->picture, picture);
  cs_label_show (self->summary, summary);
  cs_label_show (self->independences,
                 *lines ? lines : _ ("None: every parent matters in every case."));
}

/* A variable selected in the graph comes first, and then the one that saves most parameters. */
static void
choose_variable (CsLocalView *self)
{
  CsNodes selection = cs_session_get_selection (self->session);
  double most = -1;
  guint chosen = 0;

  for (guint i = 0; i < self->models->len; i++) {
    const CsLocalModel *model = self->models->pdata[i];
    double saved = cs_nodes_contain (selection, model->family.child)
                       ? G_MAXDOUBLE
                       : model->full_parameters - model->family.score.parameters;

    if (saved > most) {
      most = saved;
      chosen = i;
    }
  }
  gtk_drop_down_set_selected (self->variable, chosen);
}

static gpointer
find_models (gpointer run, CsJob *job, GError **error)
{
  return cs_run_local_models (run, job);
}

static void
take_models (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsLocalView *self = owner;
  GPtrArray *models = result;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < models->len; i++) {
    const CsLocalModel *model = models->pdata[i];

    gtk_string_list_append (names, model->domain->variables[model->family.child].name);
  }
  gtk_drop_down_set_model (self->variable, G_LIST_MODEL (names));
  self->models = models;
  choose_variable (self);
  show_model (self);
  gtk_stack_set_visible_child_name (self->stack, models->len > 0 ? "model" : "empty");
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  static const CsWork work = { find_models, take_models, (GDestroyNotify) cs_run_unref,
                               (GDestroyNotify) g_ptr_array_unref };
  CsLocalView *self = owner;
  CsRun *run = has_local_structure (self->session) ? cs_session_get_run (self->session) : NULL;

  if (run == self->run) {
    if (self->models && changes & CS_CHANGE_SELECTION &&
        cs_session_get_selection (self->session).n > 0)
      choose_variable (self);
    return;
  }
  g_clear_pointer (&self->models, g_ptr_array_unref);
  g_clear_pointer (&self->run, cs_run_unref);
  gtk_stack_set_visible_child_name (self->stack, "busy");
  cs_task_cancel (self->task);
  if (run) {
    self->run = cs_run_ref (run);
    cs_task_start (self->task, &work, cs_run_ref (run));
  }
}

static GtkWidget *
cs_local_view_new (CsSession *session)
{
  CsLocalView *self = g_object_new (CS_TYPE_LOCAL_VIEW, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (self->variable, "notify::selected", G_CALLBACK (show_model), self,
                           G_CONNECT_SWAPPED);
  cs_session_watch_mapped (session, CS_CHANGE_RUN | CS_CHANGE_PASSES | CS_CHANGE_SELECTION,
                           on_session_changed, self);
  return GTK_WIDGET (self);
}

static void
cs_local_view_dispose (GObject *object)
{
  g_clear_pointer (&CS_LOCAL_VIEW (object)->task, cs_task_release);
  g_clear_pointer (&CS_LOCAL_VIEW (object)->models, g_ptr_array_unref);
  G_OBJECT_CLASS (cs_local_view_parent_class)->dispose (object);
}

static void
cs_local_view_finalize (GObject *object)
{
  CsLocalView *self = CS_LOCAL_VIEW (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->run, cs_run_unref);
  G_OBJECT_CLASS (cs_local_view_parent_class)->finalize (object);
}

static void
cs_local_view_class_init (CsLocalViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_local_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_local_view_finalize;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/local/local-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsLocalView, stack);
  gtk_widget_class_bind_template_child (widget_class, CsLocalView, progress);
  gtk_widget_class_bind_template_child (widget_class, CsLocalView, variable);
  gtk_widget_class_bind_template_child (widget_class, CsLocalView, summary);
  gtk_widget_class_bind_template_child (widget_class, CsLocalView, picture);
  gtk_widget_class_bind_template_child (widget_class, CsLocalView, independences);
}

static void
cs_local_view_init (CsLocalView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->task = cs_task_new (self);
  cs_progress_view_set_task (self->progress, self->task);
}

void
cs_local_install (CsWindow *window)
{
  static const CsView view = { "local", N_ ("Rules"), 35, cs_local_view_new, has_local_structure };

  cs_window_add_view (window, &view);
}
