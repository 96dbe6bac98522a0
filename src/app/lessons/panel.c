#include "app/lessons/panel.h"

#include "app/lab/slider.h"
#include "app/progress-view.h"

#include <glib/gi18n.h>

struct _CsLessonPanel {
  AdwBin parent_instance;

  GtkLabel *lesson;
  GtkProgressBar *way;
  GtkScrolledWindow *scroller;
  GtkLabel *title;
  GtkWidget *outcome;
  GtkImage *outcome_icon;
  GtkLabel *outcome_text;
  CsProgressView *progress;
  GtkWidget *body;
  GtkLabel *text;
  GtkLabel *question;
  GtkBox *choices;
  GtkButton *buttons[CS_LESSON_MAX_CHOICES];
  GtkWidget *playground;
  CsSlider *slider;
  GtkLabel *readout;
  GtkLabel *place;
  GtkButton *next;
};

G_DEFINE_FINAL_TYPE (CsLessonPanel, cs_lesson_panel, ADW_TYPE_BIN)

static guint moved_signal;

/* *Stars* make bold, and a line feed parts paragraphs; nothing else is markup. */
static void
set_stressed (GtkLabel *label, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_auto (GStrv) pieces = g_strsplit (escaped, "*", -1);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (int i = 0; pieces[i]; i++)
    g_string_append_printf (markup, i % 2 ? "<b>%s</b>" : "%s", pieces[i]);
  g_string_replace (markup, "\n", "\n<span size=\"45%\">\n</span>", 0);
  gtk_label_set_markup (label, markup->str);
}

static void
show_question (CsLessonPanel *self, const CsLessonStep *step, gboolean asking)
{
  gtk_widget_set_visible (GTK_WIDGET (self->question), asking);
  gtk_widget_set_visible (GTK_WIDGET (self->choices), asking);
  if (!asking)
    return;
  gtk_label_set_text (self->question, step->question);
  for (guint i = 0; i < CS_LESSON_MAX_CHOICES; i++) {
    const char *choice = i < step->choices->len ? step->choices->pdata[i] : "";

    gtk_label_set_text (GTK_LABEL (gtk_button_get_child (self->buttons[i])), choice);
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->buttons[i]),
                                    GTK_ACCESSIBLE_PROPERTY_LABEL, choice, -1);
    gtk_widget_set_visible (GTK_WIDGET (self->buttons[i]), *choice != '\0');
  }
}

static void
show_outcome (CsLessonPanel *self, const CsLessonStep *step, int choice)
{
  const char *answer = step->choices->pdata[step->right];
  gboolean right = choice == step->right;
  g_autofree char *text = right ? g_strdup_printf (_ ("*Right.* %s"), answer)
                          : choice < 0
                              ? g_strdup_printf (_ ("*The answer:* %s"), answer)
                              : g_strdup_printf (_ ("*Not quite. The answer:* %s"), answer);

  set_stressed (self->outcome_text, text);
  gtk_image_set_from_icon_name (self->outcome_icon,
                                right ? "object-select-symbolic" : "dialog-information-symbolic");
  if (right)
    gtk_widget_add_css_class (self->outcome, "right");
  else
    gtk_widget_remove_css_class (self->outcome, "right");
}

static void
show_playground (CsLessonPanel *self, const CsLessonPart *part)
{
  gtk_widget_set_visible (self->playground, part->slider_setting || part->readout);
  gtk_widget_set_visible (GTK_WIDGET (self->slider), part->slider_setting != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->readout), part->readout != NULL);
  gtk_label_set_text (self->readout, "");
  if (!part->slider_setting)
    return;
  cs_slider_set_label (self->slider, part->slider_label);
  cs_slider_set_stops (self->slider, (const double *) part->slider_stops->data,
                       (int) part->slider_stops->len);
  cs_slider_set_value (
      self->slider, g_ascii_strtod (g_hash_table_lookup (part->setup, part->slider_setting), NULL));
}

void
cs_lesson_panel_begin (CsLessonPanel *self, CsLessonPlace place)
{
  const CsLessonStep *step = cs_lesson_place_step (place);
  int n_steps = (int) place.lesson->steps->len;
  gboolean asking = step->question && !place.answered;
  g_autofree char *count = g_strdup_printf (_ ("%1$d of %2$d"), place.step + 1, n_steps);

  gtk_widget_grab_focus (GTK_WIDGET (self->next));
  gtk_label_set_text (self->lesson, place.lesson->title);
  gtk_label_set_text (self->title, step->title);
  gtk_label_set_text (self->place, count);
  gtk_progress_bar_set_fraction (self->way, (place.step + (asking ? 0.5 : 1)) / n_steps);
  gtk_button_set_label (self->next, asking                     ? _ ("_Show Me")
                                    : place.step + 1 < n_steps ? _ ("_Next")
                                                               : _ ("_Finish"));
  if (asking)
    gtk_widget_remove_css_class (GTK_WIDGET (self->next), "suggested-action");
  else
    gtk_widget_add_css_class (GTK_WIDGET (self->next), "suggested-action");

  gtk_widget_set_visible (self->outcome, place.answered);
  if (place.answered)
    show_outcome (self, step, place.choice);
  gtk_widget_set_visible (self->body, FALSE);
  show_question (self, step, asking);
  show_playground (self, cs_lesson_place_part (place));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

void
cs_lesson_panel_set_text (CsLessonPanel *self, const char *text)
{
  set_stressed (self->text, text);
  gtk_widget_set_visible (self->body, TRUE);
}

void
cs_lesson_panel_set_readout (CsLessonPanel *self, const char *text)
{
  set_stressed (self->readout, text);
}

void
cs_lesson_panel_set_slider (CsLessonPanel *self, double value)
{
  cs_slider_set_value (self->slider, value);
}

static void
on_moved (CsLessonPanel *self)
{
  g_signal_emit (self, moved_signal, 0, cs_slider_get_value (self->slider));
}

static void
cs_lesson_panel_class_init (CsLessonPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  moved_signal = g_signal_new ("moved", CS_TYPE_LESSON_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);

  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  g_type_ensure (CS_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/lessons/panel.ui");
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, lesson);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, way);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, title);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, outcome);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, outcome_icon);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, outcome_text);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, body);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, text);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, question);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, choices);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, playground);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, slider);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, readout);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, place);
  gtk_widget_class_bind_template_child (widget_class, CsLessonPanel, next);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
}

static void
cs_lesson_panel_init (CsLessonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < CS_LESSON_MAX_CHOICES; i++) {
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL);

    self->buttons[i] = g_object_new (GTK_TYPE_BUTTON, "child", label, NULL);
    gtk_actionable_set_action_target (GTK_ACTIONABLE (self->buttons[i]), "i", i);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (self->buttons[i]), "win.lesson-answer");
    gtk_box_append (self->choices, GTK_WIDGET (self->buttons[i]));
  }
}

CsLessonPanel *
cs_lesson_panel_new (CsTask *task)
{
  CsLessonPanel *self = g_object_new (CS_TYPE_LESSON_PANEL, NULL);

  cs_progress_view_set_task (self->progress, task);
  return self;
}
