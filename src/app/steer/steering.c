#include "app/steer/steering.h"

#include "app/dialogs.h"
#include "app/steer/helm.h"
#include "formats/formats.h"
#include "learn/describe.h"
#include "learn/steer.h"

#include <glib/gi18n.h>

struct _CsSteering {
  AdwBin parent_instance;

  GtkLabel *hint;
  GtkWidget *card;
  GtkLabel *move;
  GtkLabel *verdict;
  GtkLabel *figures;

  CsWindow *window;
  CsSession *session;
  CsHelm *helm;
  gboolean drawing;
  int pen; /* while drawing, the one selected variable, or -1 */
};

G_DEFINE_FINAL_TYPE (CsSteering, cs_steering, ADW_TYPE_BIN)

static void
show_trial (CsSteering *self, const CsPass *trial)
{
  g_autofree char *move = cs_describe_move (cs_session_get_domain (self->session), &trial->move);
  g_autofree char *verdict = cs_steer_describe (cs_session_get_run (self->session), trial);
  g_autoptr (GArray) statistics = cs_describe_statistics (trial);
  g_autoptr (GString) figures = g_string_new (NULL);

  for (guint i = 0; i < statistics->len && cs_steer_is_legal (trial); i++) {
    const CsStatistic *statistic = &g_array_index (statistics, CsStatistic, i);

    g_string_append (figures, i ? "\n" : "");
    g_string_append_printf (figures, _ ("%1$s: %2$s"), statistic->label, statistic->value);
  }
  gtk_label_set_text (self->move, move);
  gtk_label_set_text (self->verdict, verdict);
  gtk_label_set_text (self->figures, figures->str);
  gtk_widget_set_visible (GTK_WIDGET (self->figures), figures->len > 0);
}

static void
refresh (gpointer owner, CsChange changes)
{
  CsSteering *self = owner;
  const CsPass *trial = cs_session_get_trial (self->session);
  gboolean possible = cs_helm_can_steer (self->helm);
  int n_selected = cs_session_get_selection (self->session).n;

  gtk_widget_set_visible (GTK_WIDGET (self),
                          possible && (self->drawing || trial || cs_helm_is_by_hand (self->helm)));
  gtk_widget_set_visible (self->card, trial != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->hint), !trial && self->drawing);
  if (trial)
    show_trial (self, trial);

  cs_window_enable_action (self->window, "try-group", possible && n_selected >= 2);
  cs_window_enable_action (self->window, "try-rival", possible);
  cs_window_enable_action (self->window, "draw", possible);
  cs_window_enable_action (self->window, "apply-trial", trial && cs_steer_is_legal (trial));
  cs_window_enable_action (self->window, "dismiss-trial", trial != NULL);
  cs_window_enable_action (self->window, "undo-move", cs_helm_can_undo (self->helm));
  cs_window_enable_action (self->window, "go-on", possible && cs_session_get_run (self->session));
}

/* Choosing one variable and then another joins or parts them. */
static void
follow_pen (gpointer owner, CsChange changes)
{
  CsSteering *self = owner;
  CsNodes selection = cs_session_get_selection (self->session);
  int ends[] = { changes & CS_CHANGE_DATA ? -1 : self->pen, -1 };

  for (int i = 0; i < selection.n && selection.n <= 2; i++)
    if (selection.nodes[i] != ends[0])
      ends[1] = selection.nodes[i];
  if (self->drawing && ends[0] >= 0 && ends[1] >= 0 && cs_helm_can_steer (self->helm)) {
    self->pen = -1;
    cs_helm_try_group (self->helm, ends, 2, TRUE);
    cs_session_set_selection (self->session, NULL, 0);
  } else {
    self->pen = selection.n == 1 ? selection.nodes[0] : -1;
  }
}

static void
reveal (CsSteering *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "page",
                                  g_variant_new_string ("search"));
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "show-inspector",
                                      g_variant_new_boolean (TRUE));
}

static void
try_group (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CsSteering *self = data;
  CsNodes selection = cs_session_get_selection (self->session);

  reveal (self);
  cs_helm_try_group (self->helm, selection.nodes, selection.n, FALSE);
}

static void
try_rival (GSimpleAction *action, GVariant *rival, gpointer data)
{
  cs_helm_try_rival (CS_STEERING (data)->helm, g_variant_get_int32 (rival));
}

static void
apply_trial (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_helm_apply (CS_STEERING (data)->helm);
}

static void
dismiss_trial (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_helm_dismiss (CS_STEERING (data)->helm);
}

static void
undo_move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cs_helm_undo (CS_STEERING (data)->helm);
}

static void
go_on (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CsSteering *self = data;

  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "draw",
                                      g_variant_new_boolean (FALSE));
  cs_helm_go_on (self->helm);
}

static void
set_drawing (GSimpleAction *action, GVariant *state, gpointer data)
{
  CsSteering *self = data;

  self->drawing = g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
  if (self->drawing) {
    reveal (self);
    cs_session_set_selection (self->session, NULL, 0);
  }
  refresh (self, 0);
}

static void
load_start (gpointer window, GFile *file, gpointer data)
{
  reveal (data);
  cs_helm_load (CS_STEERING (data)->helm, file);
}

static void
start_from (GSimpleAction *action, GVariant *name, gpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (name, NULL));

  load_start (NULL, file, data);
}

static void
choose_start (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_auto (GStrv) extensions = cs_network_extensions ();
  g_autofree char *joined = g_strjoinv (" ", extensions);
  const CsFileKind kinds[] = { { _ ("Networks"), joined }, { NULL } };

  cs_choose_file (CS_STEERING (data)->window, _ ("Start From a Network"), kinds, NULL, load_start,
                  data, NULL);
}

static void
cs_steering_dispose (GObject *object)
{
  g_clear_pointer (&CS_STEERING (object)->helm, cs_helm_free);
  G_OBJECT_CLASS (cs_steering_parent_class)->dispose (object);
}

static void
cs_steering_class_init (CsSteeringClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_steering_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/steer/steering.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSteering, hint);
  gtk_widget_class_bind_template_child (widget_class, CsSteering, card);
  gtk_widget_class_bind_template_child (widget_class, CsSteering, move);
  gtk_widget_class_bind_template_child (widget_class, CsSteering, verdict);
  gtk_widget_class_bind_template_child (widget_class, CsSteering, figures);
}

static void
cs_steering_init (CsSteering *self)
{
  self->pen = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_steer_install (CsWindow *window)
{
  static const GActionEntry actions[] = {
    { "try-group", try_group },
    { "try-rival", try_rival, "i" },
    { "apply-trial", apply_trial },
    { "dismiss-trial", dismiss_trial },
    { "undo-move", undo_move },
    { "go-on", go_on },
    { "draw", NULL, NULL, "false", set_drawing },
    { "choose-start", choose_start },
    { "start-from", start_from, "s" },
  };
  static const CsWindowCommand commands[] = {
    { "win.try-group", N_ ("_Try as a Group"), "<Control>t", CS_MENU_SELECTION },
    { "win.apply-trial", N_ ("Apply the Move Being Tried"), "<Control><Shift>t", CS_MENU_NONE },
    { "win.undo-move", N_ ("Undo a Move by Hand"), "<Control>z", CS_MENU_NONE },
    { "win.draw", N_ ("_Draw Links"), "<Control>d", CS_MENU_TOOLS },
    { "win.go-on", N_ ("Search From This _Graph"), "<Control><Shift>g", CS_MENU_TOOLS },
    { "win.choose-start", N_ ("Start _From a Network…"), NULL, CS_MENU_TOOLS },
  };
  CsSteering *self = g_object_new (CS_TYPE_STEERING, NULL);

  self->window = window;
  self->session = cs_window_get_session (window);
  self->helm = cs_helm_new (self->session);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  cs_window_add_commands (window, N_ ("Steering"), commands, G_N_ELEMENTS (commands));
  cs_window_set_slot (window, CS_SLOT_STEERING, GTK_WIDGET (self));
  cs_session_watch (self->session,
                    CS_CHANGE_RUN | CS_CHANGE_RUNS | CS_CHANGE_SELECTION | CS_CHANGE_TRIAL, refresh,
                    self);
  cs_session_watch (self->session, CS_CHANGE_SELECTION | CS_CHANGE_DATA, follow_pen, self);
}
