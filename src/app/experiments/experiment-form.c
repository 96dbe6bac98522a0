#include "app/experiments/experiment-form.h"

#include "app/dialogs.h"
#include "app/experiments/check-row.h"
#include "base/random.h"
#include "formats/formats.h"
#include "learn/methods.h"
#include "study/examples.h"

#include <glib/gi18n.h>

/* The presets follow these in the list. */
enum {
  KIND_RACE,
  KIND_GRID,
  KIND_FIRST_PRESET
};

struct _CsExperimentForm {
  AdwBin parent_instance;

  GtkDropDown *kind;
  GtkStringList *kinds;
  CsCheckRow *controls;
  GtkEditable *sizes;
  CsCheckRow *methods;
  GtkEditable *depths;
  GtkEditable *alphas;
  CsCheckRow *rules;
  GtkWidget *repeats_row;
  GtkSpinButton *repeats;
  AdwPreferencesRow *seed_row;
  GtkSpinButton *seed;
  GtkCheckButton *study_control;

  gboolean filling;
  guint shown;                                /* the kind whose settings are in the rows */
  CsExperimentChoice kept[KIND_FIRST_PRESET]; /* the user's settings, while another kind is shown */
};

G_DEFINE_FINAL_TYPE (CsExperimentForm, cs_experiment_form, ADW_TYPE_BIN)

static guint changed_signal;

void
cs_experiment_choice_clear (CsExperimentChoice *choice)
{
  const CsGrid *grid = &choice->grid;
  const char *lists[] = { grid->controls, grid->sizes,  grid->methods,
                          grid->depths,   grid->alphas, grid->rules };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_free ((char *) lists[i]);
}

CsExperimentChoice
cs_experiment_form_dup_choice (CsExperimentForm *self)
{
  gtk_spin_button_update (self->repeats);
  gtk_spin_button_update (self->seed);
  return (CsExperimentChoice){
    .preset =
        self->shown >= KIND_FIRST_PRESET ? &cs_presets ()[self->shown - KIND_FIRST_PRESET] : NULL,
    .race = self->shown == KIND_RACE,
    .grid = { cs_check_row_dup_list (self->controls),
              g_strdup (gtk_editable_get_text (self->sizes)), cs_check_row_dup_list (self->methods),
              g_strdup (gtk_editable_get_text (self->depths)),
              g_strdup (gtk_editable_get_text (self->alphas)), cs_check_row_dup_list (self->rules),
              gtk_spin_button_get_value_as_int (self->repeats) },
    .seed = gtk_spin_button_get_value_as_int (self->seed),
  };
}

static void
fill (CsExperimentForm *self, const CsGrid *grid)
{
  gpointer for_grids[] = { self->controls, self->sizes, self->depths,
                           self->alphas,   self->rules, self->repeats_row };

  self->filling = TRUE;
  cs_check_row_set_list (self->controls, grid->controls);
  gtk_editable_set_text (self->sizes, grid->sizes ? grid->sizes : "");
  cs_check_row_set_list (self->methods, grid->methods);
  gtk_editable_set_text (self->depths, grid->depths ? grid->depths : "");
  gtk_editable_set_text (self->alphas, grid->alphas ? grid->alphas : "");
  cs_check_row_set_list (self->rules, grid->rules);
  gtk_spin_button_set_value (self->repeats, grid->n_repeats);
  self->filling = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (for_grids); i++)
    gtk_widget_set_visible (for_grids[i], self->shown != KIND_RACE);
  adw_preferences_row_set_title (self->seed_row,
                                 self->shown == KIND_RACE ? _ ("Seed") : _ ("First Seed"));
  adw_expander_row_set_expanded (ADW_EXPANDER_ROW (self->methods), self->shown == KIND_RACE);
}

static void
kind_changed_cb (CsExperimentForm *self)
{
  guint kind = gtk_drop_down_get_selected (self->kind);

  if (kind == self->shown || kind == GTK_INVALID_LIST_POSITION)
    return;
  if (self->shown < KIND_FIRST_PRESET) {
    cs_experiment_choice_clear (&self->kept[self->shown]);
    self->kept[self->shown] = cs_experiment_form_dup_choice (self);
  }
  self->shown = kind;
  if (kind >= KIND_FIRST_PRESET)
    fill (self, &cs_presets ()[kind - KIND_FIRST_PRESET].grid);
  else
    fill (self, self->kept[kind].grid.methods ? &self->kept[kind].grid : &CS_DEFAULT_GRID);
  g_signal_emit (self, changed_signal, 0);
}

/* A long title must not widen the form. */
static void
setup_kind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (
      item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static void
bind_kind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
edited_cb (CsExperimentForm *self)
{
  if (self->filling || self->shown < KIND_FIRST_PRESET)
    return;
  self->shown = KIND_GRID;
  gtk_drop_down_set_selected (self->kind, KIND_GRID);
  g_signal_emit (self, changed_signal, 0);
}

static void
run_cb (GtkWidget *self)
{
  gtk_widget_activate_action (self, "experiment.run", NULL);
}

void
cs_experiment_form_choose_preset (CsExperimentForm *self, const CsPreset *preset)
{
  gtk_drop_down_set_selected (self->kind, KIND_FIRST_PRESET + (guint) (preset - cs_presets ()));
}

void
cs_experiment_form_choose_race (CsExperimentForm *self, const char *methods)
{
  gtk_drop_down_set_selected (self->kind, KIND_RACE);
  if (*methods)
    cs_check_row_set_list (self->methods, methods);
}

void
cs_experiment_form_offer_control (CsExperimentForm *self, gboolean offered)
{
  gtk_widget_set_visible (GTK_WIDGET (self->study_control), offered);
  if (!offered)
    gtk_check_button_set_active (self->study_control, FALSE);
}

static void
control_chosen (gpointer owner, GFile *file, gpointer data)
{
  CsExperimentForm *self = owner;
  g_autofree char *path = g_file_get_path (file);
  g_autofree char *label = path ? g_filename_display_basename (path) : NULL;

  if (path)
    gtk_check_button_set_active (cs_check_row_add (self->controls, path, label), TRUE);
}

static void
add_control (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_auto (GStrv) extensions = cs_network_extensions ();
  g_autofree char *list = g_strjoinv (" ", extensions);
  const CsFileKind kinds[] = { { _ ("Networks"), list }, { NULL } };

  cs_choose_file (widget, _ ("Add a Network File"), kinds, NULL, control_chosen, NULL, NULL);
}

/* Some methods are also offered with an option that shows them in another light. */
static void
add_methods (CsExperimentForm *self)
{
  static const CsChoice variants[] = {
    { "lookahead:depth=1", N_ ("Lookahead, depth 1") },
    { "k2:order=" CS_CONTROL_ORDER, N_ ("K2, true order") },
    { "hill-climb:depth=2", N_ ("Hill climbing, depth 2") },
  };

  for (const CsLearner *const *learner = cs_learners (); *learner; learner++) {
    g_autofree char *prefix = g_strconcat ((*learner)->name, ":", NULL);

    cs_check_row_add (self->methods, (*learner)->name, _ ((*learner)->label));
    for (gsize i = 0; i < G_N_ELEMENTS (variants); i++)
      if (g_str_has_prefix (variants[i].value, prefix))
        cs_check_row_add (self->methods, variants[i].value, _ (variants[i].label));
  }
}

static void
cs_experiment_form_finalize (GObject *object)
{
  for (int kind = 0; kind < KIND_FIRST_PRESET; kind++)
    cs_experiment_choice_clear (&CS_EXPERIMENT_FORM (object)->kept[kind]);
  G_OBJECT_CLASS (cs_experiment_form_parent_class)->finalize (object);
}

static void
cs_experiment_form_class_init (CsExperimentFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_experiment_form_finalize;
  changed_signal = g_signal_new ("changed", CS_TYPE_EXPERIMENT_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (CS_TYPE_CHECK_ROW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/experiments/experiment-form.ui");
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, kind);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, kinds);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, controls);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, sizes);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, methods);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, depths);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, alphas);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, rules);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, repeats_row);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, repeats);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, seed_row);
  gtk_widget_class_bind_template_child (widget_class, CsExperimentForm, seed);
  gtk_widget_class_bind_template_callback (widget_class, kind_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_kind_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_kind_cb);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, run_cb);
  gtk_widget_class_install_action (widget_class, "form.add-control", NULL, add_control);
}

static void
cs_experiment_form_init (CsExperimentForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_string_list_append (self->kinds, _ ("The Race"));
  gtk_string_list_append (self->kinds, _ ("Your Own Grid"));
  for (const CsPreset *preset = cs_presets (); preset->name; preset++)
    gtk_string_list_append (self->kinds, _ (preset->title));

  self->study_control =
      cs_check_row_add (self->controls, CS_STUDY_CONTROL, _ ("This study’s control"));
  for (const CsExample *example = cs_examples (); example->name; example++)
    if (example->control)
      cs_check_row_add (self->controls, example->name, _ (example->title));
  add_methods (self);
  for (const CsChoice *choice = cs_learner_find_option (cs_learners ()[0], "rules")->choices;
       choice->value; choice++)
    cs_check_row_add (self->rules, choice->value, _ (choice->label));
  gtk_spin_button_set_value (self->seed, CS_DEFAULT_SEED);
  fill (self, &(CsGrid){ .methods = CS_DEFAULT_RACE });
}
