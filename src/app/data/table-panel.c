#include "app/data/table-panel.h"

#include "app/data/reading-form.h"
#include "data/import-options.h"

#include <glib/gi18n.h>

struct _CsTablePanel {
  AdwBin parent_instance;

  GtkCheckButton *keep;
  GtkCheckButton *drop;
  GtkCheckButton *estimate;
  GtkEditable *markers;
  GtkCheckButton *empty;
  GtkLabel *gaps;
  GtkDropDown *binning;
  GtkSpinButton *n_bins;
  GtkDropDown *decimal_mark;
  GtkCheckButton *merge_case;
  GtkWidget *file_section;
  CsReadingForm *form;

  CsChooser *chooser; /* weak */
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (CsTablePanel, cs_table_panel, ADW_TYPE_BIN)

/* In the order of the template's list. */
static const char decimal_marks[] = { '\0', '.', ',' };

static void
show_markers (CsTablePanel *self, const char *const *markers)
{
  g_autoptr (GString) list = g_string_new (NULL);

  gtk_check_button_set_active (self->empty, g_strv_contains (markers, ""));
  for (; *markers; markers++) {
    g_autofree char *escaped = cs_import_join_list ((const char *[]){ *markers, NULL });

    if (*escaped)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", escaped);
  }
  gtk_editable_set_text (self->markers, list->str);
}

static void
show (CsTablePanel *self)
{
  const CsSource *source = cs_chooser_get_overview (self->chooser)->source;
  const CsImport *import = source->import;
  GtkCheckButton *const policies[] = { self->keep, self->drop, self->estimate };

  self->showing = TRUE;
  gtk_check_button_set_active (policies[import->policy], TRUE);
  show_markers (self, cs_import_get_missing (import));
  gtk_label_set_text (self->gaps,
                      source->missing_notice ? source->missing_notice : _ ("No value is missing."));
  gtk_drop_down_set_selected (self->binning, import->all.binning == CS_BINNING_WIDTH);
  gtk_spin_button_set_value (self->n_bins,
                             import->all.n_bins ? import->all.n_bins : CS_DEFAULT_BINS);
  gtk_drop_down_set_selected (self->decimal_mark, !import->decimal_mark         ? 0
                                                  : import->decimal_mark == '.' ? 1
                                                                                : 2);
  gtk_check_button_set_active (self->merge_case, import->all.merge_case);
  gtk_widget_set_visible (self->file_section, source->file || source->bytes);
  cs_reading_form_show (self->form, import, &source->table->reading);
  self->showing = FALSE;
}

static void
read_markers (CsTablePanel *self, CsImport *import)
{
  g_auto (GStrv) typed = cs_import_split_list (gtk_editable_get_text (self->markers));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (gtk_check_button_get_active (self->empty))
    g_strv_builder_add (builder, "");
  for (GStrv marker = typed; *marker; marker++)
    if (**marker)
      g_strv_builder_add (builder, *marker);

  g_auto (GStrv) markers = g_strv_builder_end (builder);
  if (!g_strv_equal ((const char *const *) markers, cs_import_get_missing (import))) {
    g_strfreev (import->missing);
    import->missing = g_steal_pointer (&markers);
  }
}

static void
on_edited (CsTablePanel *self)
{
  if (self->showing || !self->chooser || !cs_chooser_get_overview (self->chooser))
    return;

  CsImport *import = cs_chooser_edit (self->chooser);
  int n_bins = gtk_spin_button_get_value_as_int (self->n_bins);

  import->policy = gtk_check_button_get_active (self->drop)       ? CS_MISSING_DROP
                   : gtk_check_button_get_active (self->estimate) ? CS_MISSING_ESTIMATE
                                                                  : CS_MISSING_STATE;
  read_markers (self, import);
  import->all.binning =
      gtk_drop_down_get_selected (self->binning) ? CS_BINNING_WIDTH : CS_BINNING_DEFAULT;
  import->all.n_bins = n_bins == CS_DEFAULT_BINS ? 0 : n_bins;
  import->all.merge_case = gtk_check_button_get_active (self->merge_case);
  import->decimal_mark = decimal_marks[gtk_drop_down_get_selected (self->decimal_mark)];
  cs_reading_form_apply (self->form, import);
  cs_chooser_apply (self->chooser);
}

void
cs_table_panel_set_chooser (CsTablePanel *self, CsChooser *chooser)
{
  g_set_weak_pointer (&self->chooser, chooser);
  g_signal_connect_object (chooser, "changed", G_CALLBACK (show), self, G_CONNECT_SWAPPED);
}

static void
cs_table_panel_dispose (GObject *object)
{
  g_clear_weak_pointer (&CS_TABLE_PANEL (object)->chooser);
  G_OBJECT_CLASS (cs_table_panel_parent_class)->dispose (object);
}

static void
cs_table_panel_class_init (CsTablePanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_table_panel_dispose;
  g_type_ensure (CS_TYPE_READING_FORM);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/data/table-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, keep);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, drop);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, estimate);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, markers);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, empty);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, gaps);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, binning);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, n_bins);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, decimal_mark);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, merge_case);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, file_section);
  gtk_widget_class_bind_template_child (widget_class, CsTablePanel, form);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
}

static void
cs_table_panel_init (CsTablePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
