#include "app/data/data-page.h"

#include "app/data/column-panel.h"
#include "app/data/grid.h"
#include "app/data/table-panel.h"
#include "app/progress-view.h"
#include "data/text.h"

#include <glib/gi18n.h>

struct _CsDataPage {
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *size;
  GtkExpander *notices;
  GtkScrolledWindow *notice_view;
  GtkBox *notice_list;
  CsGrid *grid;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkStack *panels;
  GtkDropDown *column_menu;
  CsColumnPanel *column_panel;
  CsTablePanel *table_panel;
  CsProgressView *progress;

  CsChooser *chooser;
  CsOverview *overview;
  int column;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (CsDataPage, cs_data_page, ADW_TYPE_BIN)

static void
show_column (CsDataPage *self, int column)
{
  self->showing = TRUE;
  self->column = column;
  gtk_single_selection_set_selected (self->selection, column);
  gtk_drop_down_set_selected (self->column_menu, column);
  cs_grid_set_column (self->grid, column);
  cs_column_panel_show (self->column_panel, self->chooser, column);
  self->showing = FALSE;
}

static void
choose_column (CsDataPage *self, int column)
{
  if (self->showing || !self->chooser || !self->overview || column < 0)
    return;
  show_column (self, column);
  gtk_stack_set_visible_child_name (self->panels, "column");
}

static void
on_selected (CsDataPage *self, const GParamSpec *pspec, GObject *control)
{
  guint selected = 0;

  g_object_get (control, "selected", &selected, NULL);
  choose_column (self, selected == GTK_INVALID_LIST_POSITION ? -1 : (int) selected);
}

void
cs_data_page_show_column (CsDataPage *self, const char *name)
{
  if (self->overview)
    choose_column (self, cs_table_find (self->overview->source->table, name));
}

static void
show_size (CsDataPage *self, const CsSource *source)
{
  const CsDataset *dataset = source->dataset;
  int n_variables = dataset->domain->n_variables;
  g_autoptr (GString) text = g_string_new (NULL);
  int n_ignored = 0;

  for (int c = 0; c < source->table->n_columns; c++)
    n_ignored += source->plans[c].role == CS_ROLE_IGNORED;
  g_string_append_printf (text, ngettext ("%'.0f case", "%'.0f cases", dataset->n_cases),
                          (double) dataset->n_cases);
  g_string_append (text, " · ");
  g_string_append_printf (text, ngettext ("%'d variable", "%'d variables", n_variables),
                          n_variables);
  if (n_ignored > 0) {
    g_string_append (text, " · ");
    g_string_append_printf (
        text, ngettext ("%'d column set aside", "%'d columns set aside", n_ignored), n_ignored);
  }
  gtk_label_set_text (self->title, source->title);
  gtk_label_set_text (self->size, text->str);
}

static void
show_notices (CsDataPage *self, GStrv notices)
{
  guint n_notices = g_strv_length (notices);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("%u note on how the table was read",
                                 "%u notes on how the table was read", n_notices),
                       n_notices);

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->notice_list)));)
    gtk_box_remove (self->notice_list, child);
  for (guint i = 0; i < n_notices; i++)
    gtk_box_append (self->notice_list,
                    g_object_new (GTK_TYPE_LABEL, "label", notices[i], "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 72,
                                  "halign", GTK_ALIGN_START, NULL));
  /* A scrollbar would ask for more height than one or two notes need. */
  gtk_scrolled_window_set_policy (self->notice_view, GTK_POLICY_NEVER,
                                  n_notices > 2 ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL);
  gtk_expander_set_label (self->notices, heading);
  gtk_widget_set_visible (GTK_WIDGET (self->notices), n_notices > 0);
}

static void
list_columns (CsDataPage *self, const CsTable *table)
{
  g_auto (GStrv) names = g_new0 (char *, table->n_columns + 1);

  for (int c = 0; c < table->n_columns; c++)
    names[c] = cs_text_excerpt (table->columns[c].name);

  g_autoptr (GtkStringList) model = gtk_string_list_new ((const char *const *) names);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (model));
  gtk_drop_down_set_model (self->column_menu, G_LIST_MODEL (model));
}

static void
fill_row (CsDataPage *self, GtkListItem *item)
{
  guint column = gtk_list_item_get_position (item);

  if (!self->overview || column >= (guint) self->overview->source->table->n_columns)
    return;

  g_autofree char *role = cs_overview_describe_role (self->overview, (int) column);
  g_autofree char *states = cs_overview_describe_states (self->overview, (int) column);
  const char *const texts[] = { gtk_string_object_get_string (gtk_list_item_get_item (item)), role,
                                states };
  GtkWidget *label = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++, label = gtk_widget_get_next_sibling (label))
    gtk_label_set_text (GTK_LABEL (label), texts[i] ? texts[i] : "");
}

static void
set_up_row (CsDataPage *self, GtkListItem *item)
{
  static const struct {
    int width;
    const char *style;
  } parts[] = { { 15, "heading" }, { 10, "dim-label" }, { 0, "body" } };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    GtkWidget *label = g_object_new (
        GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
        parts[i].width, "max-width-chars", parts[i].width, "hexpand", parts[i].width == 0, NULL);

    gtk_widget_add_css_class (label, parts[i].style);
    gtk_box_append (GTK_BOX (row), label);
  }
  gtk_list_item_set_child (item, row);
}

/* A list builds some 200 rows whether or not it is in view, so it has a factory only while it is.
 */
static void
refill_list (CsDataPage *self)
{
  g_autoptr (GtkListItemFactory) factory = NULL;

  if (gtk_widget_get_mapped (GTK_WIDGET (self->list))) {
    factory = gtk_signal_list_item_factory_new ();
    g_signal_connect_object (factory, "setup", G_CALLBACK (set_up_row), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (factory, "bind", G_CALLBACK (fill_row), self, G_CONNECT_SWAPPED);
  }
  gtk_list_view_set_factory (self->list, factory);
}

static void
on_changed (CsDataPage *self)
{
  g_autoptr (CsOverview) old = self->overview;

  self->overview = cs_overview_ref (cs_chooser_get_overview (self->chooser));

  const CsSource *source = self->overview->source;
  self->showing = TRUE;
  if (!old || old->source->table != source->table) {
    self->column = 0;
    list_columns (self, source->table);
  }
  show_size (self, source);
  show_notices (self, source->notices);
  refill_list (self);
  cs_grid_set_overview (self->grid, self->overview);
  show_column (self, self->column);
}

CsChooser *
cs_data_page_get_chooser (CsDataPage *self)
{
  return self->chooser;
}

GtkWidget *
cs_data_page_new (CsSession *session)
{
  CsDataPage *self = g_object_new (CS_TYPE_DATA_PAGE, NULL);

  self->chooser = cs_chooser_new (session);
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  cs_table_panel_set_chooser (self->table_panel, self->chooser);
  cs_progress_view_set_task (self->progress, cs_chooser_get_task (self->chooser));
  return GTK_WIDGET (self);
}

static void
cs_data_page_dispose (GObject *object)
{
  CsDataPage *self = CS_DATA_PAGE (object);

  g_clear_object (&self->chooser);
  g_clear_pointer (&self->overview, cs_overview_unref);
  G_OBJECT_CLASS (cs_data_page_parent_class)->dispose (object);
}

static void
cs_data_page_class_init (CsDataPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = cs_data_page_dispose;
  g_type_ensure (CS_TYPE_COLUMN_PANEL);
  g_type_ensure (CS_TYPE_GRID);
  g_type_ensure (CS_TYPE_PROGRESS_VIEW);
  g_type_ensure (CS_TYPE_TABLE_PANEL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/data/data-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, title);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, size);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, notices);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, notice_view);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, notice_list);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, grid);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, list);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, selection);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, panels);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, column_menu);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, column_panel);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, table_panel);
  gtk_widget_class_bind_template_child (widget_class, CsDataPage, progress);
  gtk_widget_class_bind_template_callback (widget_class, choose_column);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, refill_list);
}

static void
cs_data_page_init (CsDataPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
