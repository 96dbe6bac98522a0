#include "app/lessons/lessons-page.h"

#include "study/lesson/lesson.h"

#include <glib/gi18n.h>

#define N_COLUMNS 2

struct _CsLessonsPage {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkGrid *cards;
  CsLabView *lab;
};

G_DEFINE_FINAL_TYPE (CsLessonsPage, cs_lessons_page, ADW_TYPE_BIN)

const GPtrArray *
cs_bundled_lessons (void)
{
  static GPtrArray *lessons;
  g_autoptr (GError) error = NULL;

  if (!lessons)
    lessons = cs_lessons_load ("/io/github/cliquescope/Cliquescope/lessons/", &error);
  if (!lessons)
    g_error ("%s", error->message);
  return lessons;
}

static void
add_card (CsLessonsPage *self, const CsLesson *lesson, int index)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/io/github/cliquescope/Cliquescope/ui/lessons/card.ui");
  GObject *card = gtk_builder_get_object (builder, "card");
  g_autofree char *number = g_strdup_printf ("%d", index + 1);

  g_object_set (gtk_builder_get_object (builder, "number"), "label", number, NULL);
  g_object_set (gtk_builder_get_object (builder, "title"), "label", lesson->title, NULL);
  g_object_set (gtk_builder_get_object (builder, "summary"), "label", lesson->summary, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (card), "s", lesson->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (card), "win.lesson");
  gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  lesson->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  lesson->summary, -1);
  gtk_grid_attach (self->cards, GTK_WIDGET (card), index % N_COLUMNS, index / N_COLUMNS, 1, 1);
}

static void
cs_lessons_page_class_init (CsLessonsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/lessons/lessons-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsLessonsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, CsLessonsPage, cards);
}

static void
cs_lessons_page_init (CsLessonsPage *self)
{
  const GPtrArray *lessons = cs_bundled_lessons ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < lessons->len; i++)
    add_card (self, lessons->pdata[i], (int) i);
}

GtkWidget *
cs_lessons_page_new (CsSession *session)
{
  CsLessonsPage *self = g_object_new (CS_TYPE_LESSONS_PAGE, NULL);

  self->lab = cs_lab_view_new (session);
  gtk_stack_add_named (self->stack, GTK_WIDGET (self->lab), "lab");
  return GTK_WIDGET (self);
}

CsLabView *
cs_window_get_lab (CsWindow *window)
{
  return CS_LESSONS_PAGE (cs_window_get_view (window, "lessons"))->lab;
}

static void
show_child (CsWindow *window, const char *name)
{
  gtk_stack_set_visible_child_name (CS_LESSONS_PAGE (cs_window_get_view (window, "lessons"))->stack,
                                    name);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "lessons");
}

static void
show_list (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  show_child (window, "list");
}

static void
show_lab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_lab_view_show_parts (cs_window_get_lab (window), NULL);
  show_child (window, "lab");
}

static void
open_in_lab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cs_lab_view_open_selection (cs_window_get_lab (window));
}

void
cs_lab_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "lesson-list", show_list },
    { "lab", show_lab },
    { "open-in-lab", open_in_lab },
  };
  static const CsWindowCommand commands[] = {
    { "win.open-in-lab", N_ ("Open in the _Lab"), "<Control>l", CS_MENU_SELECTION },
    { NULL, N_ ("Choose a Bar"), "Left Right" },
    { NULL, N_ ("Raise or Lower It"), "Up Down" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  cs_window_add_commands (window, N_ ("Lab"), commands, G_N_ELEMENTS (commands));
}
