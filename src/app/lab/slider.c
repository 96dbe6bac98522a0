#include "app/lab/slider.h"

#include <glib/gi18n.h>
#include <math.h>

struct _CsSlider {
  AdwBin parent_instance;

  GtkLabel *label;
  GtkLabel *value;
  GtkRange *scale; /* its value is an index into `stops` */
  GArray *stops;
  gboolean quiet;
};

G_DEFINE_FINAL_TYPE (CsSlider, cs_slider, ADW_TYPE_BIN)

static guint moved_signal;

double
cs_slider_get_value (CsSlider *self)
{
  return g_array_index (self->stops, double, (guint) round (gtk_range_get_value (self->scale)));
}

static void
show_value (CsSlider *self)
{
  double value = cs_slider_get_value (self);
  g_autofree char *text =
      isinf (value) ? g_strdup (_ ("infinite")) : g_strdup_printf ("%'.7g", value);

  gtk_label_set_text (self->value, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  text, -1);
}

static void
on_value_changed (CsSlider *self)
{
  show_value (self);
  if (!self->quiet)
    g_signal_emit (self, moved_signal, 0);
}

void
cs_slider_set_value (CsSlider *self, double value)
{
  const double *stops = (const double *) self->stops->data;
  guint nearest = 0;

  for (guint i = 1; i < self->stops->len; i++)
    if (value >= (stops[i - 1] + stops[i]) / 2)
      nearest = i;
  self->quiet = TRUE;
  gtk_range_set_value (self->scale, nearest);
  self->quiet = FALSE;
}

void
cs_slider_set_stops (CsSlider *self, const double *stops, int n_stops)
{
  self->quiet = TRUE;
  gtk_range_set_value (self->scale, 0);
  g_array_set_size (self->stops, 0);
  g_array_append_vals (self->stops, stops, n_stops);
  gtk_range_set_range (self->scale, 0, n_stops - 1);
  gtk_range_set_increments (self->scale, 1, MAX (n_stops / 10, 1));
  show_value (self);
  self->quiet = FALSE;
}

void
cs_slider_set_range (CsSlider *self, double min, double max, double step)
{
  int n_stops = (int) round ((max - min) / step) + 1;
  g_autofree double *stops = g_new (double, n_stops);

  for (int i = 0; i < n_stops; i++)
    stops[i] = fmin (min + i * step, max);
  cs_slider_set_stops (self, stops, n_stops);
}

void
cs_slider_set_label (CsSlider *self, const char *label)
{
  gtk_label_set_text (self->label, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
}

static void
cs_slider_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  cs_slider_set_label (CS_SLIDER (object), g_value_get_string (value));
}

static void
cs_slider_finalize (GObject *object)
{
  g_array_unref (CS_SLIDER (object)->stops);
  G_OBJECT_CLASS (cs_slider_parent_class)->finalize (object);
}

static void
cs_slider_class_init (CsSliderClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->set_property = cs_slider_set_property;
  object_class->finalize = cs_slider_finalize;
  g_object_class_install_property (
      object_class, 1,
      g_param_spec_string ("label", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  moved_signal = g_signal_new ("moved", CS_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/lab/slider.ui");
  gtk_widget_class_bind_template_child (widget_class, CsSlider, label);
  gtk_widget_class_bind_template_child (widget_class, CsSlider, value);
  gtk_widget_class_bind_template_child (widget_class, CsSlider, scale);
  gtk_widget_class_bind_template_callback (widget_class, on_value_changed);
}

static void
cs_slider_init (CsSlider *self)
{
  self->stops = g_array_new (FALSE, FALSE, sizeof (double));
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_slider_set_range (self, 0, 1, 0.01);
}
