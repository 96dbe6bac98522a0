#include "app/data/grid.h"

#include "app/canvas/style.h"
#include "draw/spread.h"

#include <math.h>

struct _CsGrid {
  GtkWidget parent_instance;

  CsSpread spread;
  CsPainting painting;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation, in the units of the spread */
};

G_DEFINE_FINAL_TYPE_WITH_CODE (CsGrid, cs_grid, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint column_chosen_signal;

static void
repaint (CsGrid *self)
{
  cs_painting_clear (&self->painting);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
get_scale (CsGrid *self)
{
  return cs_widget_get_theme (GTK_WIDGET (self)).text_scale;
}

static void
on_scrolled (CsGrid *self)
{
  if (!self->adjustments[0] || !self->adjustments[1])
    return;
  self->spread.scroll = (CsPoint){ gtk_adjustment_get_value (self->adjustments[0]),
                                   gtk_adjustment_get_value (self->adjustments[1]) };
  repaint (self);
}

static void
configure (GtkAdjustment *adjustment, double extent, double page)
{
  page = MAX (page, 1);
  if (adjustment)
    gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0,
                              MAX (extent, page), CS_SPREAD_ROW_HEIGHT, page, page);
}

static void
cs_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsGrid *self = CS_GRID (widget);
  double scale = get_scale (self);

  if (!self->spread.overview)
    return;

  const CsTable *table = self->spread.overview->source->table;
  configure (self->adjustments[0], self->spread.edges[table->n_columns],
             width / scale - self->spread.gutter);
  configure (self->adjustments[1], (double) table->n_rows * CS_SPREAD_ROW_HEIGHT,
             height / scale - CS_SPREAD_HEADING_HEIGHT);
}

static void
paint (gpointer widget, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  double scale = theme->text_scale;

  cairo_scale (cr, scale, scale);
  cs_spread_paint (&CS_GRID (widget)->spread, cr, theme,
                   (CsSize){ size.width / scale, size.height / scale },
                   gtk_widget_is_focus (widget));
}

static void
cs_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  if (CS_GRID (widget)->spread.overview)
    cs_painting_snapshot (&CS_GRID (widget)->painting, widget, snapshot, paint);
}

static void
announce (CsGrid *self)
{
  g_autofree char *text = cs_spread_describe (&self->spread, self->spread.column, self->spread.row);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  repaint (self);
}

void
cs_grid_set_overview (CsGrid *self, CsOverview *overview)
{
  if (self->spread.overview && self->spread.overview->source->table != overview->source->table) {
    self->spread.row = 0;
    gtk_adjustment_set_value (self->adjustments[0], 0);
    gtk_adjustment_set_value (self->adjustments[1], 0);
  }
  cs_spread_set_overview (&self->spread, overview);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  announce (self);
}

void
cs_grid_set_column (CsGrid *self, int column)
{
  self->spread.column = column;
  gtk_adjustment_clamp_page (self->adjustments[0], self->spread.edges[column],
                             self->spread.edges[column + 1]);
  announce (self);
}

/* The place may lie outside the table. */
static void
move_cursor (CsGrid *self, int column, double row)
{
  const CsTable *table = self->spread.overview->source->table;
  gboolean chosen = CLAMP (column, 0, table->n_columns - 1) != self->spread.column;

  row = CLAMP (row, 0, (double) table->n_rows - 1);
  if ((gsize) row != self->spread.row)
    gtk_adjustment_clamp_page (self->adjustments[1], row * CS_SPREAD_ROW_HEIGHT,
                               (row + 1) * CS_SPREAD_ROW_HEIGHT);
  self->spread.row = (gsize) row;
  cs_grid_set_column (self, CLAMP (column, 0, table->n_columns - 1));
  if (chosen)
    g_signal_emit (self, column_chosen_signal, 0, self->spread.column);
}

/* The target is the columns, rows and pages to move by. */
static void
move (GtkWidget *widget, const char *name, GVariant *target)
{
  CsGrid *self = CS_GRID (widget);
  double page = floor (gtk_adjustment_get_page_size (self->adjustments[1]) / CS_SPREAD_ROW_HEIGHT);
  int columns = 0;
  int rows = 0;
  int pages = 0;

  g_variant_get (target, "(iii)", &columns, &rows, &pages);
  if (self->spread.overview)
    move_cursor (self, self->spread.column + CLAMP (columns, -CS_MAX_VARIABLES, CS_MAX_VARIABLES),
                 (double) self->spread.row + rows + pages * page);
}

static void
on_pressed (CsGrid *self, int n_presses, double x, double y)
{
  const CsSpread *spread = &self->spread;
  double scale = get_scale (self);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (spread->overview)
    move_cursor (self, cs_spread_column_at (spread, x / scale),
                 (double) (y / scale < CS_SPREAD_HEADING_HEIGHT
                               ? spread->row
                               : cs_spread_row_at (spread, y / scale)));
}

static gboolean
cs_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const CsSpread *spread = &CS_GRID (widget)->spread;
  double scale = get_scale (CS_GRID (widget));

  if (!spread->overview || keyboard || x / scale < spread->gutter)
    return FALSE;

  int column = cs_spread_column_at (spread, x / scale);
  g_autofree char *text =
      y / scale < CS_SPREAD_HEADING_HEIGHT
          ? cs_overview_describe_states (spread->overview, column)
          : cs_spread_describe (spread, column, cs_spread_row_at (spread, y / scale));
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
set_adjustment (CsGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation])
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_set_object (&self->adjustments[orientation], adjustment);
  if (adjustment)
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_scrolled), self);
}

static void
cs_grid_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    set_adjustment (CS_GRID (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
cs_grid_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, CS_GRID (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
cs_grid_dispose (GObject *object)
{
  CsGrid *self = CS_GRID (object);

  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  cs_spread_clear (&self->spread);
  cs_painting_clear (&self->painting);
  G_OBJECT_CLASS (cs_grid_parent_class)->dispose (object);
}

static void
cs_grid_class_init (CsGridClass *class)
{
  static const struct {
    guint key;
    GdkModifierType modifiers;
    int columns;
    int rows;
    int pages;
  } keys[] = {
    { GDK_KEY_Left, 0, -1 },
    { GDK_KEY_Right, 0, 1 },
    { GDK_KEY_Up, 0, 0, -1 },
    { GDK_KEY_Down, 0, 0, 1 },
    { GDK_KEY_Page_Up, 0, 0, 0, -1 },
    { GDK_KEY_Page_Down, 0, 0, 0, 1 },
    { GDK_KEY_Home, 0, G_MININT },
    { GDK_KEY_End, 0, G_MAXINT },
    { GDK_KEY_Home, GDK_CONTROL_MASK, 0, G_MININT },
    { GDK_KEY_End, GDK_CONTROL_MASK, 0, G_MAXINT },
  };
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->dispose = cs_grid_dispose;
  object_class->set_property = cs_grid_set_property;
  object_class->get_property = cs_grid_get_property;
  widget_class->size_allocate = cs_grid_size_allocate;
  widget_class->snapshot = cs_grid_snapshot;
  widget_class->query_tooltip = cs_grid_query_tooltip;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  column_chosen_signal = g_signal_new ("column-chosen", CS_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action (widget_class, "grid.move", "(iii)", move);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding_action (widget_class, keys[i].key, keys[i].modifiers, "grid.move",
                                         "(iii)", keys[i].columns, keys[i].rows, keys[i].pages);
}

static void
cs_grid_init (CsGrid *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (repaint), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  cs_widget_follow_theme (GTK_WIDGET (self));
}
