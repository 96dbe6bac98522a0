#include "app/lab/table.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

struct _CsLabTable {
  AdwBin parent_instance;

  GtkLabel *heading;
  GtkStringList *cells; /* the states of each */
  CsLab *lab;
  CsDomain *listed; /* whose cells those are */
  GPtrArray *bound; /* of GtkListItem */
};

G_DEFINE_FINAL_TYPE (CsLabTable, cs_lab_table, ADW_TYPE_BIN)

static guint typed_signal;

static GtkEditable *
entry_of (GtkListItem *item)
{
  return GTK_EDITABLE (gtk_widget_get_last_child (gtk_list_item_get_child (item)));
}

static char *
format_weight (const CsLab *lab, guint cell)
{
  double weight = lab->weights->values[cell];

  return lab->preset ? g_strdup_printf ("%.4g", weight) : g_strdup_printf ("%.0f", weight);
}

static void
show_weight (GtkListItem *item, CsLabTable *self)
{
  g_autofree char *text = format_weight (self->lab, gtk_list_item_get_position (item));

  gtk_editable_set_text (entry_of (item), text);
}

static void
commit (GtkListItem *item)
{
  GtkEditable *entry = entry_of (item);
  CsLabTable *self = CS_LAB_TABLE (gtk_widget_get_ancestor (GTK_WIDGET (entry), CS_TYPE_LAB_TABLE));
  guint cell = gtk_list_item_get_position (item);

  if (!self || self->listed != self->lab->domain || cell >= self->lab->weights->n_cells)
    return;

  g_autofree char *shown = format_weight (self->lab, cell);
  g_autoptr (GString) text = g_string_new (gtk_editable_get_text (entry));
  if (g_str_equal (shown, text->str))
    return;
  g_string_replace (text, localeconv ()->decimal_point, ".", 0);
  g_signal_emit (self, typed_signal, 0, (int) cell, cs_lab_read_number (text->str));
  show_weight (item, self);
}

static void
on_setup (CsLabTable *self, GtkListItem *item)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "xalign",
                                   1.0, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_object (entry, "activate", G_CALLBACK (commit), item, G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (commit), item, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (entry, focus);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", TRUE,
                                               "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (box), entry);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, box);
}

static void
on_bind (CsLabTable *self, GtkListItem *item)
{
  GtkWidget *label = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  g_autofree char *name = cs_lab_name_cell (self->lab, gtk_list_item_get_position (item));

  gtk_label_set_text (GTK_LABEL (label),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
  gtk_widget_set_tooltip_text (label, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry_of (item)), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  show_weight (item, self);
  g_ptr_array_add (self->bound, item);
}

static void
on_unbind (CsLabTable *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->bound, item);
}

static void
list_cells (CsLabTable *self)
{
  const CsLab *lab = self->lab;
  g_auto (GStrv) names = g_new0 (char *, lab->weights->n_cells + 1);

  for (gsize cell = 0; cell < lab->weights->n_cells; cell++) {
    const char *states[CS_LAB_MAX_VARIABLES + 1] = { NULL };

    for (int v = 0; v < lab->domain->n_variables; v++)
      states[v] = lab->domain->variables[v].states[cs_lab_cell_state (lab, cell, v)];
    names[cell] = g_strjoinv (" ", (char **) states);
  }
  self->listed = cs_domain_ref (lab->domain);
  gtk_string_list_splice (self->cells, 0, 0, (const char *const *) names);
}

static void
show_heading (CsLabTable *self)
{
  const CsLab *lab = self->lab;
  g_autofree char *names =
      cs_domain_join (lab->domain, lab->weights->vars, lab->weights->n_vars, ", ");
  double total = cs_lab_total (lab);
  g_autofree char *text =
      lab->preset && fabs (total - 1) > 1e-6
          ? g_strdup_printf (_ ("%1$s. The cells add up to %2$.4g, and are scaled to 1."), names,
                             total)
          : g_strdup (names);

  gtk_label_set_text (self->heading, text);
}

static void
refresh (CsLabTable *self)
{
  if (!self->lab || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (!self->listed)
    list_cells (self);
  g_ptr_array_foreach (self->bound, (GFunc) show_weight, self);
  show_heading (self);
}

void
cs_lab_table_set_lab (CsLabTable *self, const CsLab *lab)
{
  if (self->listed && self->listed != lab->domain) {
    g_clear_pointer (&self->listed, cs_domain_unref);
    gtk_string_list_splice (self->cells, 0, g_list_model_get_n_items (G_LIST_MODEL (self->cells)),
                            NULL);
  }
  cs_lab_free (self->lab);
  self->lab = cs_lab_copy (lab);
  refresh (self);
}

static void
cs_lab_table_finalize (GObject *object)
{
  CsLabTable *self = CS_LAB_TABLE (object);

  cs_lab_free (self->lab);
  g_clear_pointer (&self->listed, cs_domain_unref);
  g_ptr_array_unref (self->bound);
  G_OBJECT_CLASS (cs_lab_table_parent_class)->finalize (object);
}

static void
cs_lab_table_class_init (CsLabTableClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_lab_table_finalize;
  typed_signal = g_signal_new ("typed", CS_TYPE_LAB_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_DOUBLE);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/lab/table.ui");
  gtk_widget_class_bind_template_child (widget_class, CsLabTable, heading);
  gtk_widget_class_bind_template_child (widget_class, CsLabTable, cells);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
}

static void
cs_lab_table_init (CsLabTable *self)
{
  self->bound = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
}
