#include "app/options-view.h"

#include "app/option-row.h"

struct _CsOptionsView {
  AdwBin parent_instance;

  GtkBox *basic;
  GtkWidget *expander;
  GtkBox *advanced;
  CsSettings *settings;
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (CsOptionsView, cs_options_view, ADW_TYPE_BIN)

static guint changed_signal;

/* All of them, because the default of one option may follow another. */
static void
show_values (CsOptionsView *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    cs_option_row_show (self->rows->pdata[i], self->settings);
}

static void
on_row_changed (CsOptionsView *self)
{
  show_values (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
remove_rows (CsOptionsView *self)
{
  while (self->rows->len > 0) {
    GtkWidget *row = g_ptr_array_steal_index (self->rows, self->rows->len - 1);

    g_signal_handlers_disconnect_by_data (row, self);
    gtk_box_remove (GTK_BOX (gtk_widget_get_parent (row)), row);
  }
}

static void
add_rows (CsOptionsView *self, const char *const *left_out)
{
  for (const CsOption *const *option = self->settings->learner->options; *option; option++) {
    if (left_out && g_strv_contains (left_out, (*option)->name))
      continue;

    CsOptionRow *row = cs_option_row_new (*option);
    g_signal_connect_swapped (row, "changed", G_CALLBACK (on_row_changed), self);
    gtk_box_append ((*option)->advanced ? self->advanced : self->basic, GTK_WIDGET (row));
    g_ptr_array_add (self->rows, row);
  }
  gtk_widget_set_visible (self->expander,
                          gtk_widget_get_first_child (GTK_WIDGET (self->advanced)) != NULL);
}

void
cs_options_view_set_settings (CsOptionsView *self, const CsSettings *settings,
                              const char *const *left_out)
{
  g_autoptr (CsSettings) old = self->settings;

  self->settings = cs_settings_copy (settings);
  if (!old || old->learner != settings->learner) {
    remove_rows (self);
    add_rows (self, left_out);
  }
  show_values (self);
}

const CsSettings *
cs_options_view_get_settings (CsOptionsView *self)
{
  return self->settings;
}

static void
cs_options_view_dispose (GObject *object)
{
  remove_rows (CS_OPTIONS_VIEW (object));
  G_OBJECT_CLASS (cs_options_view_parent_class)->dispose (object);
}

static void
cs_options_view_finalize (GObject *object)
{
  CsOptionsView *self = CS_OPTIONS_VIEW (object);

  g_clear_pointer (&self->settings, cs_settings_free);
  g_ptr_array_unref (self->rows);
  G_OBJECT_CLASS (cs_options_view_parent_class)->finalize (object);
}

static void
cs_options_view_class_init (CsOptionsViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_options_view_dispose;
  G_OBJECT_CLASS (class)->finalize = cs_options_view_finalize;
  changed_signal = g_signal_new ("changed", CS_TYPE_OPTIONS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/options-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsOptionsView, basic);
  gtk_widget_class_bind_template_child (widget_class, CsOptionsView, expander);
  gtk_widget_class_bind_template_child (widget_class, CsOptionsView, advanced);
}

static void
cs_options_view_init (CsOptionsView *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
