#include "app/experiments/sheet-view.h"

#define MAX_TEXT_CHARS 48

struct _CsSheetView {
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  GtkStringList *lines; /* blank: only its length matters */
  CsSheet *sheet;
  GHashTable *bound; /* from each list item on show to its column */
};

G_DEFINE_FINAL_TYPE (CsSheetView, cs_sheet_view, ADW_TYPE_BIN)

static guint activated_signal;

static guint
factory_column (GtkListItemFactory *factory)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (factory), "column"));
}

static void
setup_cb (CsSheetView *self, GtkListItem *item, GtkListItemFactory *factory)
{
  gboolean numeric = cs_sheet_column (self->sheet, factory_column (factory))->numeric;
  GtkWidget *label = gtk_label_new (NULL);

  gtk_label_set_xalign (GTK_LABEL (label), numeric ? 1 : 0);
  if (numeric)
    gtk_widget_add_css_class (label, "numeric");
  gtk_list_item_set_child (item, label);
}

static void
fill_cell (gpointer item, gpointer column, gpointer data)
{
  const CsSheet *sheet = CS_SHEET_VIEW (data)->sheet;
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  const char *text =
      cs_sheet_cell (sheet, gtk_list_item_get_position (item), GPOINTER_TO_UINT (column));
  gboolean cut = g_utf8_strlen (text, -1) > MAX_TEXT_CHARS;

  gtk_label_set_text (label, text);
  gtk_label_set_ellipsize (label, cut ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_max_width_chars (label, cut ? MAX_TEXT_CHARS : -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), cut ? text : NULL);
}

static void
bind_cb (CsSheetView *self, GtkListItem *item, GtkListItemFactory *factory)
{
  gpointer column = GUINT_TO_POINTER (factory_column (factory));

  g_hash_table_insert (self->bound, item, column);
  fill_cell (item, column, self);
}

static void
unbind_cb (CsSheetView *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

static void
add_column (CsSheetView *self, guint index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column =
      gtk_column_view_column_new (cs_sheet_column (self->sheet, index)->title, factory);

  g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (index));
  g_signal_connect_object (factory, "setup", G_CALLBACK (setup_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cb), self, G_CONNECT_SWAPPED);
  gtk_column_view_column_set_expand (column, !cs_sheet_column (self->sheet, index)->numeric);
  gtk_column_view_append_column (self->view, column);
}

static gboolean
same_shape (const CsSheet *a, const CsSheet *b)
{
  if (a->columns->len != b->columns->len || a->cells->len != b->cells->len)
    return FALSE;
  for (guint c = 0; c < a->columns->len; c++)
    if (!g_str_equal (cs_sheet_column (a, c)->title, cs_sheet_column (b, c)->title))
      return FALSE;
  return TRUE;
}

static void
remove_all (CsSheetView *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  gtk_string_list_splice (self->lines, 0, g_list_model_get_n_items (G_LIST_MODEL (self->lines)),
                          NULL);
  while (g_list_model_get_n_items (columns) > 0) {
    g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

    gtk_column_view_remove_column (self->view, column);
  }
}

void
cs_sheet_view_set_sheet (CsSheetView *self, CsSheet *sheet)
{
  g_autoptr (CsSheet) old = self->sheet;
  g_autofree const char **blanks = NULL;

  if (old && same_shape (old, sheet)) {
    self->sheet = sheet;
    g_hash_table_foreach (self->bound, fill_cell, self);
    return;
  }
  remove_all (self);
  self->sheet = sheet;
  for (guint c = 0; c < sheet->columns->len; c++)
    add_column (self, c);
  blanks = g_new0 (const char *, cs_sheet_n_rows (sheet) + 1);
  for (guint row = 0; row < cs_sheet_n_rows (sheet); row++)
    blanks[row] = "";
  gtk_string_list_splice (self->lines, 0, 0, blanks);
}

int
cs_sheet_view_get_selected (CsSheetView *self)
{
  guint line = gtk_single_selection_get_selected (self->selection);

  return line == GTK_INVALID_LIST_POSITION ? -1 : (int) line;
}

static void
activate_cb (CsSheetView *self, guint line)
{
  gtk_single_selection_set_selected (self->selection, line);
  g_signal_emit (self, activated_signal, 0);
}

static void
cs_sheet_view_finalize (GObject *object)
{
  CsSheetView *self = CS_SHEET_VIEW (object);

  g_clear_pointer (&self->sheet, cs_sheet_free);
  g_hash_table_unref (self->bound);
  G_OBJECT_CLASS (cs_sheet_view_parent_class)->finalize (object);
}

static void
cs_sheet_view_class_init (CsSheetViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_sheet_view_finalize;
  activated_signal = g_signal_new ("activated", CS_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/experiments/sheet-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSheetView, view);
  gtk_widget_class_bind_template_child (widget_class, CsSheetView, selection);
  gtk_widget_class_bind_template_child (widget_class, CsSheetView, lines);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
cs_sheet_view_init (CsSheetView *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
