#include "app/data/column-panel.h"

#include "app/data/cuts-view.h"
#include "app/search/widgets.h"
#include "data/import-options.h"
#include "data/notices.h"
#include "data/text.h"

#include <glib/gi18n.h>

#define FIRST_STATES 30

struct _CsColumnPanel {
  AdwBin parent_instance;

  GtkDropDown *role;
  GtkLabel *reason;
  GtkWidget *reset;
  GtkWidget *bins_section;
  GtkDropDown *binning;
  GtkSpinButton *n_bins;
  CsCutsView *cuts_view;
  GtkEditable *cuts;
  GtkCheckButton *merge_case;
  GtkWidget *states_section;
  GtkGrid *states;
  GtkWidget *more;

  CsChooser *chooser; /* weak */
  int column;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (CsColumnPanel, cs_column_panel, ADW_TYPE_BIN)

static const CsSource *
source_of (CsColumnPanel *self)
{
  return cs_chooser_get_overview (self->chooser)->source;
}

static void
add_state (GtkGrid *grid, int row, const char *name, gboolean missing, double count, double most)
{
  g_autofree char *excerpt = cs_text_excerpt (missing ? _ ("missing")
                                              : *name ? name
                                                      : _ ("(empty)"));
  g_autofree char *number = g_strdup_printf ("%'.0f", count);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", excerpt, "tooltip-text", excerpt, "xalign", 0.0,
                    "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 14, NULL);
  GtkWidget *bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                    "fraction", count / most, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *value = g_object_new (GTK_TYPE_LABEL, "label", number, "xalign", 1.0, NULL);

  if (missing) {
    gtk_widget_add_css_class (label, "gap");
    gtk_widget_add_css_class (bar, "gap");
  }
  gtk_widget_add_css_class (value, "numeric");
  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid, bar, 1, row, 1, 1);
  gtk_grid_attach (grid, value, 2, row, 1, 1);
}

static void
show_states (CsColumnPanel *self, int limit)
{
  const CsOutcome *outcome = &cs_chooser_get_overview (self->chooser)->outcomes[self->column];
  const CsVariable *variable = outcome->variable;
  int n_states = variable ? variable->n_states : 0;
  guint64 most = 1;

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->states)));)
    gtk_grid_remove (self->states, child);
  for (int s = 0; s < n_states; s++)
    most = MAX (most, outcome->counts[s]);
  for (int s = 0; s < MIN (n_states, limit); s++)
    add_state (self->states, s, variable->states[s], s == variable->missing,
               (double) outcome->counts[s], (double) most);
  gtk_widget_set_visible (self->states_section, variable != NULL);
  gtk_widget_set_visible (self->more, n_states > limit);
}

static void
show_all_states (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (CS_COLUMN_PANEL (widget)->chooser)
    show_states (CS_COLUMN_PANEL (widget), CS_MAX_STATES);
}

static void
show_bins (CsColumnPanel *self, const CsPlan *plan, const CsColumnChoice *choice)
{
  g_autofree char *cuts = cs_cuts_to_text (&plan->cuts);
  g_autoptr (GString) spaced = g_string_new (cuts);

  gtk_widget_set_visible (self->bins_section, plan->role == CS_ROLE_BINS);
  if (plan->role != CS_ROLE_BINS)
    return;
  g_string_replace (spaced, ",", ", ", 0);
  gtk_editable_set_text (self->cuts, spaced->str);
  gtk_drop_down_set_selected (self->binning, choice->binning - CS_BINNING_FREQUENCY);
  gtk_spin_button_set_value (self->n_bins, choice->binning == CS_BINNING_CUTS ? plan->cuts.n + 1
                                                                              : choice->n_bins);
  cs_cuts_view_show (self->cuts_view, cs_chooser_get_overview (self->chooser)->source,
                     self->column);
}

void
cs_column_panel_show (CsColumnPanel *self, CsChooser *chooser, int column)
{
  const CsOverview *overview = cs_chooser_get_overview (chooser);
  const CsImport *import = overview->source->import;
  const CsPlan *plan = &overview->source->plans[column];
  const CsVariable *variable = overview->outcomes[column].variable;
  CsColumnChoice choice =
      cs_import_get_column (import, overview->source->table->columns[column].name);
  int twins[2];

  g_set_weak_pointer (&self->chooser, chooser);
  self->column = column;
  self->showing = TRUE;
  gtk_drop_down_set_selected (self->role, plan->role - CS_ROLE_STATES);
  cs_label_show (self->reason, cs_reason_describe (plan->reason));
  gtk_widget_set_visible (self->reset, plan->reason == CS_REASON_CHOSEN);
  show_bins (self, plan, &choice);
  gtk_check_button_set_active (self->merge_case, choice.merge_case);
  gtk_widget_set_visible (
      GTK_WIDGET (self->merge_case),
      variable && !import->all.merge_case &&
          (choice.merge_case || cs_variable_find_case_twins (variable, &twins[0], &twins[1])));
  show_states (self, FIRST_STATES);
  self->showing = FALSE;
}

/* NULL unless it is the user who is changing a control. */
static CsColumnChoice *
begin_edit (CsColumnPanel *self)
{
  if (self->showing || !self->chooser)
    return NULL;
  return cs_import_edit_column (cs_chooser_edit (self->chooser),
                                source_of (self)->table->columns[self->column].name);
}

static void
on_role_chosen (CsColumnPanel *self)
{
  CsColumnChoice *choice = begin_edit (self);

  if (!choice)
    return;

  CsRole role = CS_ROLE_STATES + gtk_drop_down_get_selected (self->role);
  GHashTableIter iter;
  gpointer other;
  g_hash_table_iter_init (&iter, cs_chooser_edit (self->chooser)->columns);
  while (role == CS_ROLE_COUNTS && g_hash_table_iter_next (&iter, NULL, &other))
    if (((CsColumnChoice *) other)->role == CS_ROLE_COUNTS)
      ((CsColumnChoice *) other)->role = CS_ROLE_GUESS;
  choice->role = role;
  cs_chooser_apply (self->chooser);
}

static void
reset (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsColumnPanel *self = CS_COLUMN_PANEL (widget);
  CsColumnChoice *choice = begin_edit (self);

  if (!choice)
    return;
  *choice = (CsColumnChoice){ 0 };
  gtk_widget_grab_focus (GTK_WIDGET (self->role));
  cs_chooser_apply (self->chooser);
}

static void
choose_bins (CsColumnPanel *self, CsBinning binning, const CsCuts *cuts)
{
  CsColumnChoice *choice = begin_edit (self);

  if (!choice)
    return;
  choice->role = CS_ROLE_BINS;
  choice->binning = binning;
  choice->n_bins = binning == CS_BINNING_CUTS ? 0 : gtk_spin_button_get_value_as_int (self->n_bins);
  choice->cuts = *cuts;
  cs_chooser_apply (self->chooser);
}

static CsBinning
get_binning (CsColumnPanel *self)
{
  return CS_BINNING_FREQUENCY + gtk_drop_down_get_selected (self->binning);
}

static void
on_binning_chosen (CsColumnPanel *self)
{
  choose_bins (self, get_binning (self), cs_cuts_view_get_cuts (self->cuts_view));
}

static void
on_number_chosen (CsColumnPanel *self)
{
  choose_bins (self,
               get_binning (self) == CS_BINNING_WIDTH ? CS_BINNING_WIDTH : CS_BINNING_FREQUENCY,
               &(CsCuts){ 0 });
}

static void
on_cuts_dragged (CsColumnPanel *self)
{
  choose_bins (self, CS_BINNING_CUTS, cs_cuts_view_get_cuts (self->cuts_view));
}

static void
on_cuts_typed (CsColumnPanel *self)
{
  g_autoptr (GError) error = NULL;
  const CsCuts *shown = cs_cuts_view_get_cuts (self->cuts_view);
  CsCuts cuts;

  if (!self->chooser || self->showing)
    return;
  if (!cs_cuts_parse (&cuts, gtk_editable_get_text (self->cuts), &error))
    cs_session_toast (cs_chooser_get_session (self->chooser), "%s", error->message);
  else if (cuts.n != shown->n || memcmp (cuts.at, shown->at, cuts.n * sizeof *cuts.at) != 0)
    choose_bins (self, CS_BINNING_CUTS, &cuts);
}

static void
on_merge_toggled (CsColumnPanel *self)
{
  CsColumnChoice *choice = begin_edit (self);

  if (!choice)
    return;
  choice->merge_case = gtk_check_button_get_active (self->merge_case);
  cs_chooser_apply (self->chooser);
}

static void
cs_column_panel_dispose (GObject *object)
{
  g_clear_weak_pointer (&CS_COLUMN_PANEL (object)->chooser);
  G_OBJECT_CLASS (cs_column_panel_parent_class)->dispose (object);
}

static void
cs_column_panel_class_init (CsColumnPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_column_panel_dispose;
  g_type_ensure (CS_TYPE_CUTS_VIEW);
  gtk_widget_class_install_action (widget_class, "column.reset", NULL, reset);
  gtk_widget_class_install_action (widget_class, "column.show-all", NULL, show_all_states);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/data/column-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, role);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, reason);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, reset);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, bins_section);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, binning);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, n_bins);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, cuts_view);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, cuts);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, merge_case);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, states_section);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, states);
  gtk_widget_class_bind_template_child (widget_class, CsColumnPanel, more);
  gtk_widget_class_bind_template_callback (widget_class, on_role_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_binning_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_number_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_cuts_dragged);
  gtk_widget_class_bind_template_callback (widget_class, on_cuts_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_merge_toggled);
}

static void
cs_column_panel_init (CsColumnPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
