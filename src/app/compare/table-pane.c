#include "app/compare/table-pane.h"

#include "app/canvas/picture-view.h"
#include "draw/factor-table.h"

#include <glib/gi18n.h>

typedef struct {
  guint factor;
  int page;
} Sheet;

struct _CsTablePane {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *caption;
  CsPictureView *picture;
  GtkWidget *pager;
  GtkSpinButton *page;
  GtkLabel *n_pages;

  CsNetwork *network; /* nullable */
  gboolean conditional;
  GArray *sheets; /* of Sheet */
};

G_DEFINE_FINAL_TYPE (CsTablePane, cs_table_pane, GTK_TYPE_BOX)

static void
show_sheet (CsTablePane *self)
{
  guint index = gtk_spin_button_get_value_as_int (self->page) - 1;

  if (index >= self->sheets->len)
    return;

  Sheet sheet = g_array_index (self->sheets, Sheet, index);
  g_autoptr (CsPicture) picture = cs_factor_picture (self->network, sheet.factor, sheet.page);
  g_autofree char *caption = cs_factor_title (cs_network_factor (self->network, sheet.factor),
                                              self->network->domain, self->conditional);
  gtk_label_set_text (self->caption, caption);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->picture), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  caption, -1);
  cs_picture_view_set_picture (self->picture, picture);
}

/* A variable's own conditional table or, where it has none, every factor that holds it. */
static void
list_sheets (CsTablePane *self, int v)
{
  for (guint f = 0; f < self->network->factors->len; f++) {
    const CsFactor *factor = cs_network_factor (self->network, f);

    if (self->conditional ? (int) f != v : cs_factor_find (factor, v) < 0)
      continue;
    for (int page = 0; page < cs_factor_n_pages (factor, self->network->domain); page++)
      g_array_append_vals (self->sheets, &(Sheet){ f, page }, 1);
  }
}

void
cs_table_pane_show (CsTablePane *self, const CsFindings *findings, CsSide side,
                    const char *variable)
{
  const CsContender *contender = side == CS_SIDE_LEARNED ? &findings->learned : &findings->other;
  g_autofree char *title = cs_findings_title (findings, side);

  g_clear_pointer (&self->network, cs_network_unref);
  g_array_set_size (self->sheets, 0);
  self->network = contender->network ? cs_network_ref (contender->network) : NULL;
  self->conditional = contender->conditional;
  if (self->network && variable)
    list_sheets (self, cs_domain_find (self->network->domain, variable));

  g_autofree char *n_pages =
      g_strdup_printf (C_ ("after a page number", "of %u"), self->sheets->len);
  gtk_widget_set_visible (GTK_WIDGET (self), contender->graph != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->picture), self->sheets->len > 0);
  gtk_widget_set_visible (self->pager, self->sheets->len > 1);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->n_pages, n_pages);
  gtk_label_set_text (self->caption, !self->network && contender->problem ? contender->problem
                                     : variable ? _ ("This network has no table for the variable.")
                                                : "");
  gtk_spin_button_set_range (self->page, 1, MAX (self->sheets->len, 1));
  gtk_spin_button_set_value (self->page, 1);
  show_sheet (self);
}

static void
cs_table_pane_finalize (GObject *object)
{
  CsTablePane *self = CS_TABLE_PANE (object);

  g_clear_pointer (&self->network, cs_network_unref);
  g_array_unref (self->sheets);
  G_OBJECT_CLASS (cs_table_pane_parent_class)->finalize (object);
}

static void
cs_table_pane_class_init (CsTablePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_table_pane_finalize;
  g_type_ensure (CS_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/compare/table-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTablePane, title);
  gtk_widget_class_bind_template_child (widget_class, CsTablePane, caption);
  gtk_widget_class_bind_template_child (widget_class, CsTablePane, picture);
  gtk_widget_class_bind_template_child (widget_class, CsTablePane, pager);
  gtk_widget_class_bind_template_child (widget_class, CsTablePane, page);
  gtk_widget_class_bind_template_child (widget_class, CsTablePane, n_pages);
  gtk_widget_class_bind_template_callback (widget_class, show_sheet);
}

static void
cs_table_pane_init (CsTablePane *self)
{
  self->sheets = g_array_new (FALSE, FALSE, sizeof (Sheet));
  gtk_widget_init_template (GTK_WIDGET (self));
}
