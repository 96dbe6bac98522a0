#include "app/compare/generate-window.h"

#include "app/compare/generate-form.h"
#include "app/compare/sample-actions.h"
#include "app/compare/scene-pane.h"
#include "app/options-view.h"
#include "app/progress-view.h"
#include "draw/comparison.h"
#include "study/assessment-text.h"

#include <glib/gi18n.h>

/* A larger control is not drawn until it has been opened. */
#define MOST_PREVIEWED 1000

G_DECLARE_FINAL_TYPE (CsGenerateWindow, cs_generate_window, CS, GENERATE_WINDOW, AdwWindow)

struct _CsGenerateWindow {
  AdwWindow parent_instance;

  CsOptionsView *shape;
  GtkBox *groups;
  CsOptionsView *sample;
  CsScenePane *preview;
  CsProgressView *progress;

  CsTask *task;
  CsNetwork *control; /* NULL unless it is what the form describes */
  gboolean accepted;  /* before the control was ready */
};

G_DEFINE_FINAL_TYPE (CsGenerateWindow, cs_generate_window, ADW_TYPE_WINDOW)

typedef struct {
  CsGenerateOptions options;
  GArray *plants;  /* of CsPlant */
  GArray *planted; /* of CsNodes, from the worker */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_array_unref (request->plants);
  g_clear_pointer (&request->planted, g_array_unref);
  g_free (request);
}

/* Takes `control` (nullable). */
static void
set_control (CsGenerateWindow *self, CsNetwork *control)
{
  g_clear_pointer (&self->control, cs_network_unref);
  self->control = control;
}

static void
open_sample (CsGenerateWindow *self)
{
  cs_window_open_sample (CS_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))),
                         self->control, cs_options_view_get_settings (self->sample));
  gtk_window_close (GTK_WINDOW (self));
}

static gpointer
generate_work (gpointer input, CsJob *job, GError **error)
{
  Request *request = input;

  request->options.plants = (const CsPlant *) request->plants->data;
  request->options.n_plants = (int) request->plants->len;
  return cs_network_generate (&request->options, &request->planted, job, error);
}

static void
generate_done (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsGenerateWindow *self = owner;
  const Request *request = input;

  set_control (self, result);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "generate.accept", result != NULL);
  self->accepted &= result != NULL;
  if (self->accepted) {
    open_sample (self);
    return;
  }
  if (!self->control) {
    cs_scene_pane_show (self->preview, _ ("These settings give no control"), NULL, error->message);
    return;
  }

  const CsDomain *domain = self->control->domain;
  g_autoptr (CsGraph) graph =
      domain->n_variables <= MOST_PREVIEWED ? cs_network_graph (self->control) : NULL;
  g_autoptr (CsScene) scene = graph ? cs_scene_new (domain, graph) : NULL;
  g_autofree char *title = cs_control_describe (self->control);
  if (scene)
    cs_scene_mark_groups (scene, request->planted);
  cs_scene_pane_show (self->preview, title, scene, NULL);
}

static CsOptionsView *
form_of (GtkWidget *card)
{
  return CS_OPTIONS_VIEW (gtk_widget_get_first_child (card));
}

static void
regenerate (CsGenerateWindow *self)
{
  static const CsWork work = { generate_work, generate_done, request_free,
                               (GDestroyNotify) cs_network_unref };
  Request *request = g_new0 (Request, 1);
  g_autoptr (GError) error = NULL;

  request->options = cs_shape_form_read (cs_options_view_get_settings (self->shape));
  request->plants = g_array_new (FALSE, FALSE, sizeof (CsPlant));
  for (GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->groups)); card && !error;
       card = gtk_widget_get_next_sibling (card)) {
    CsPlant plant;

    if (cs_group_form_read (cs_options_view_get_settings (form_of (card)), &plant, &error))
      g_array_append_val (request->plants, plant);
  }
  set_control (self, NULL);
  if (error) {
    cs_task_cancel (self->task);
    generate_done (self, NULL, request, error);
    request_free (request);
  } else {
    cs_task_start (self->task, &work, request);
  }
}

static void
show_form (CsOptionsView *view, const CsLearner *form)
{
  g_autoptr (CsSettings) settings = cs_settings_new (form);

  cs_options_view_set_settings (view, settings, NULL);
}

static void
remove_group (CsGenerateWindow *self, GtkWidget *button)
{
  gtk_box_remove (self->groups, gtk_widget_get_parent (button));
  regenerate (self);
}

static void
add_group (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsGenerateWindow *self = CS_GENERATE_WINDOW (widget);
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *button = gtk_button_new_with_label (_ ("Remove This Group"));

  gtk_widget_add_css_class (card, "card");
  gtk_widget_add_css_class (card, "statistics");
  gtk_widget_add_css_class (button, "flat");
  gtk_box_append (GTK_BOX (card), g_object_new (CS_TYPE_OPTIONS_VIEW, NULL));
  gtk_box_append (GTK_BOX (card), button);
  gtk_box_append (self->groups, card);
  show_form (form_of (card), &cs_group_form);
  g_signal_connect_object (form_of (card), "changed", G_CALLBACK (regenerate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (remove_group), self);
  regenerate (self);
}

/* A click here is often what commits a number that was being typed. */
static void
on_accept (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsGenerateWindow *self = CS_GENERATE_WINDOW (widget);

  self->accepted = TRUE;
  if (self->control)
    open_sample (self);
}

void
cs_generate_window_present (CsWindow *parent)
{
  gtk_window_present (g_object_new (cs_generate_window_get_type (), "transient-for", parent, NULL));
}

static void
cs_generate_window_dispose (GObject *object)
{
  CsGenerateWindow *self = CS_GENERATE_WINDOW (object);

  g_clear_pointer (&self->task, cs_task_release);
  g_clear_pointer (&self->control, cs_network_unref);
  G_OBJECT_CLASS (cs_generate_window_parent_class)->dispose (object);
}

static void
cs_generate_window_class_init (CsGenerateWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_generate_window_dispose;
  g_type_ensure (CS_TYPE_SCENE_PANE);
  g_type_ensure (CS_TYPE_OPTIONS_VIEW);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/generate-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CsGenerateWindow, shape);
  gtk_widget_class_bind_template_child (widget_class, CsGenerateWindow, groups);
  gtk_widget_class_bind_template_child (widget_class, CsGenerateWindow, sample);
  gtk_widget_class_bind_template_child (widget_class, CsGenerateWindow, preview);
  gtk_widget_class_bind_template_child (widget_class, CsGenerateWindow, progress);
  gtk_widget_class_install_action (widget_class, "generate.add-group", NULL, add_group);
  gtk_widget_class_install_action (widget_class, "generate.accept", NULL, on_accept);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
cs_generate_window_init (CsGenerateWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->task = cs_task_new (self);
  cs_progress_view_set_task (self->progress, self->task);
  show_form (self->shape, &cs_shape_form);
  show_form (self->sample, &cs_sample_form);
  g_signal_connect_object (self->shape, "changed", G_CALLBACK (regenerate), self,
                           G_CONNECT_SWAPPED);
  add_group (GTK_WIDGET (self), NULL, NULL);
}
