#include "app/experiments/check-row.h"

#include "base/names.h"

#include <glib/gi18n.h>

#define MAX_NAMED 2

struct _CsCheckRow {
  AdwExpanderRow parent_instance;

  GtkBox *box;
  GPtrArray *values;
  GPtrArray *buttons;
};

G_DEFINE_FINAL_TYPE (CsCheckRow, cs_check_row, ADW_TYPE_EXPANDER_ROW)

static guint changed_signal;

static GtkLabel *
button_label (GtkCheckButton *button)
{
  return GTK_LABEL (gtk_check_button_get_child (button));
}

static void
toggled_cb (CsCheckRow *self)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *summary = NULL;
  g_autofree char *markup = NULL;

  for (guint i = 0; i < self->buttons->len; i++)
    if (gtk_check_button_get_active (self->buttons->pdata[i]))
      g_ptr_array_add (labels,
                       (gpointer) gtk_label_get_text (button_label (self->buttons->pdata[i])));
  if (labels->len > MAX_NAMED)
    summary = g_strdup_printf (ngettext ("%u chosen", "%u chosen", labels->len), labels->len);
  else
    summary = g_strjoinv ("; ", (GStrv) labels->pdata);
  markup = g_markup_escape_text (summary, -1);
  adw_expander_row_set_subtitle (ADW_EXPANDER_ROW (self), markup);
  g_signal_emit (self, changed_signal, 0);
}

GtkCheckButton *
cs_check_row_add (CsCheckRow *self, const char *value, const char *label)
{
  GtkCheckButton *button;
  guint index;

  if (g_ptr_array_find_with_equal_func (self->values, value, g_str_equal, &index))
    return self->buttons->pdata[index];
  button = GTK_CHECK_BUTTON (gtk_check_button_new ());
  gtk_check_button_set_child (button,
                              g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0,
                                            "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                            "hexpand", TRUE, "margin-start", 4, NULL));
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  g_signal_connect_object (button, "toggled", G_CALLBACK (toggled_cb), self, G_CONNECT_SWAPPED);
  gtk_box_append (self->box, GTK_WIDGET (button));
  g_ptr_array_add (self->values, g_strdup (value));
  g_ptr_array_add (self->buttons, button);
  return button;
}

void
cs_check_row_set_list (CsCheckRow *self, const char *list)
{
  g_auto (GStrv) values = cs_names_split (list ? list : "", ',', 0);

  for (GStrv value = values; *value; value++)
    if (**value)
      cs_check_row_add (self, *value, *value);
  for (guint i = 0; i < self->values->len; i++)
    gtk_check_button_set_active (
        self->buttons->pdata[i],
        g_strv_contains ((const char *const *) values, self->values->pdata[i]));
}

char *
cs_check_row_dup_list (CsCheckRow *self)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < self->values->len; i++)
    if (gtk_check_button_get_active (self->buttons->pdata[i]))
      g_ptr_array_add (chosen, cs_names_escape (self->values->pdata[i]));
  return g_strjoinv (",", (GStrv) chosen->pdata);
}

static void
cs_check_row_finalize (GObject *object)
{
  g_ptr_array_unref (CS_CHECK_ROW (object)->values);
  g_ptr_array_unref (CS_CHECK_ROW (object)->buttons);
  G_OBJECT_CLASS (cs_check_row_parent_class)->finalize (object);
}

static void
cs_check_row_class_init (CsCheckRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cs_check_row_finalize;
  changed_signal = g_signal_new ("changed", CS_TYPE_CHECK_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cs_check_row_init (CsCheckRow *self)
{
  self->values = g_ptr_array_new_with_free_func (g_free);
  self->buttons = g_ptr_array_new ();
  self->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start",
                            6, "margin-end", 6, "margin-top", 6, "margin-bottom", 6, NULL);
  adw_expander_row_add_row (ADW_EXPANDER_ROW (self),
                            g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", self->box, "activatable",
                                          FALSE, "focusable", FALSE, NULL));
}
