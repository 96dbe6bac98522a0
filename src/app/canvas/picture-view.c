#include "app/canvas/picture-view.h"

#include "app/canvas/picture-actions.h"
#include "app/canvas/style.h"

#include <math.h>

#define MIN_SIDE 60

struct _CsPictureView {
  GtkWidget parent_instance;
  CsPicture *picture;
  gboolean fit_height;
  char *export_name;
  CsRect hovered;
  CsSize measured; /* the natural size that GTK was last told */
  CsPainting painting;
};

G_DEFINE_FINAL_TYPE (CsPictureView, cs_picture_view, GTK_TYPE_WIDGET)

enum {
  PROP_FIT_HEIGHT = 1,
  PROP_EXPORT_NAME,
};

static guint activated_signal;

static gboolean
probe (CsPictureView *self, double x, double y, CsHit *hit)
{
  GtkWidget *widget = GTK_WIDGET (self);
  CsTheme theme = cs_widget_get_theme (widget);
  CsSize size = cs_widget_get_size (widget);

  *hit = (CsHit){ 0 };
  return self->picture && cs_picture_probe (self->picture, &theme, size, (CsPoint){ x, y }, hit);
}

static void
set_hovered (CsPictureView *self, CsRect area)
{
  if (area.x != self->hovered.x || area.y != self->hovered.y || area.width != self->hovered.width)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = area;
}

static void
on_motion (CsPictureView *self, double x, double y)
{
  CsHit hit;
  gboolean found = probe (self, x, y, &hit);
  gboolean clickable = found && g_signal_has_handler_pending (self, activated_signal, 0, FALSE);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), clickable ? "pointer" : NULL);
  set_hovered (self, hit.area);
  g_free (hit.tooltip);
}

static void
on_leave (CsPictureView *self)
{
  set_hovered (self, (CsRect){ 0 });
}

static void
popup_menu (CsPictureView *self, CsPoint at)
{
  g_autoptr (GMenu) menu = cs_picture_menu_new ();

  if (self->picture)
    cs_widget_popup_menu (GTK_WIDGET (self), G_MENU_MODEL (menu), at);
}

static void
on_released (CsPictureView *self, int n_presses, double x, double y, GtkGestureSingle *click)
{
  guint button = gtk_gesture_single_get_current_button (click);
  CsHit hit;

  if (button == GDK_BUTTON_SECONDARY) {
    popup_menu (self, (CsPoint){ x, y });
  } else if (button == GDK_BUTTON_PRIMARY && probe (self, x, y, &hit)) {
    g_free (hit.tooltip);
    g_signal_emit (self, activated_signal, 0, hit.item, hit.part);
  }
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  CsHit hit;

  if (keyboard || !probe (CS_PICTURE_VIEW (widget), x, y, &hit) || !hit.tooltip)
    return FALSE;
  gtk_tooltip_set_text (tooltip, hit.tooltip);
  g_free (hit.tooltip);
  return TRUE;
}

static void
on_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  CsPictureView *self = CS_PICTURE_VIEW (widget);

  if (!self->picture)
    return;
  if (g_str_equal (name, "picture.export"))
    cs_widget_export_picture (widget, self->picture, self->export_name);
  else if (g_str_equal (name, "picture.copy"))
    cs_widget_copy_picture (widget, self->picture);
  else
    popup_menu (self, (CsPoint){ 12, 12 });
}

static void
paint (gpointer widget, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  cs_picture_paint (CS_PICTURE_VIEW (widget)->picture, cr, theme, size);
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsPictureView *self = CS_PICTURE_VIEW (widget);

  if (self->picture) {
    cs_painting_snapshot (&self->painting, widget, snapshot, paint);
    cs_snapshot_outline (snapshot, &self->painting.theme, self->hovered);
  }
}

static CsSize
natural_size (CsPictureView *self)
{
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (self));

  return self->picture ? cs_picture_measure (self->picture, &theme) : (CsSize){ 0 };
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  CsPictureView *self = CS_PICTURE_VIEW (widget);
  CsSize size = self->measured = natural_size (self);
  gboolean upright = orientation == GTK_ORIENTATION_VERTICAL;

  *natural = (int) ceil (MIN (upright ? size.height : size.width, 8000));
  *minimum = upright && self->fit_height ? *natural : MIN (*natural, MIN_SIDE);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *menu = gtk_widget_get_last_child (widget);

  if (menu)
    gtk_popover_present (GTK_POPOVER (menu));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  CsPictureView *self = CS_PICTURE_VIEW (object);

  if (id == PROP_FIT_HEIGHT)
    g_value_set_boolean (value, self->fit_height);
  else
    g_value_set_string (value, self->export_name);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  CsPictureView *self = CS_PICTURE_VIEW (object);

  if (id == PROP_FIT_HEIGHT) {
    self->fit_height = g_value_get_boolean (value);
    gtk_widget_queue_resize (GTK_WIDGET (self));
  } else {
    g_free (self->export_name);
    self->export_name = g_value_dup_string (value);
  }
}

static void
finalize (GObject *object)
{
  CsPictureView *self = CS_PICTURE_VIEW (object);

  g_clear_pointer (&self->picture, cs_picture_unref);
  cs_painting_clear (&self->painting);
  g_free (self->export_name);
  G_OBJECT_CLASS (cs_picture_view_parent_class)->finalize (object);
}

static void
cs_picture_view_class_init (CsPictureViewClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = finalize;
  widget_class->snapshot = snapshot;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->query_tooltip = query_tooltip;

  g_object_class_install_property (object_class, PROP_FIT_HEIGHT,
                                   g_param_spec_boolean ("fit-height", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_EXPORT_NAME,
                                   g_param_spec_string ("export-name", NULL, NULL, NULL, flags));
  activated_signal = g_signal_new ("activated", CS_TYPE_PICTURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action (widget_class, "picture.export", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "picture.copy", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "menu.popup", NULL, on_action);
  cs_picture_bind_keys (widget_class);
}

static void
cs_picture_view_init (CsPictureView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (widget, motion);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_has_tooltip (widget, TRUE);
  cs_widget_follow_theme (widget);
}

void
cs_picture_view_set_picture (CsPictureView *self, CsPicture *picture)
{
  g_autoptr (CsPicture) former = self->picture;
  g_autofree char *description = picture ? cs_picture_describe (picture) : g_strdup ("");

  self->picture = picture ? cs_picture_ref (picture) : NULL;
  self->hovered = (CsRect){ 0 };
  cs_painting_clear (&self->painting);
  gtk_widget_set_focusable (GTK_WIDGET (self), picture != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  CsSize size = natural_size (self);
  if (size.width != self->measured.width || size.height != self->measured.height)
    gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

CsPicture *
cs_picture_view_get_picture (CsPictureView *self)
{
  return self->picture;
}
