#include "app/lab/controls.h"

#include "app/lab/slider.h"

#include <glib/gi18n.h>
#include <math.h>

struct _CsLabControls {
  AdwBin parent_instance;

  CsSlider *size;
  CsSlider *q;
  CsSlider *inner_q;
  CsSlider *rows;
  GtkBox *marginal_box;
  CsSlider *marginals[CS_LAB_MAX_VARIABLES];
};

G_DEFINE_FINAL_TYPE (CsLabControls, cs_lab_controls, ADW_TYPE_BIN)

static guint set_signal;

/* Each slider is named after its setting. */
static void
on_moved (CsLabControls *self, CsSlider *slider)
{
  double value = cs_slider_get_value (slider);

  g_signal_emit (self, set_signal, 0, gtk_widget_get_name (GTK_WIDGET (slider)),
                 isinf (value) ? 0.0 : value);
}

void
cs_lab_controls_show (CsLabControls *self, const CsLab *lab)
{
  gtk_widget_set_visible (GTK_WIDGET (self->size), !lab->preset->name_variables);
  gtk_widget_set_visible (GTK_WIDGET (self->inner_q), lab->plant.inner > 0);
  cs_slider_set_value (self->size, lab->plant.size);
  cs_slider_set_value (self->q, lab->plant.q);
  cs_slider_set_value (self->inner_q, lab->plant.inner_q);
  cs_slider_set_value (self->rows, lab->n_rows > 0 ? (double) lab->n_rows : INFINITY);

  for (int v = 0; v < CS_LAB_MAX_VARIABLES; v++)
    gtk_widget_set_visible (GTK_WIDGET (self->marginals[v]), v < lab->plant.size);
  for (int v = 0; v < lab->plant.size; v++) {
    const CsVariable *variable = &lab->domain->variables[v];
    g_autofree char *label = g_strdup_printf ("%s = %s", variable->name, variable->states[0]);

    cs_slider_set_label (self->marginals[v], label);
    cs_slider_set_value (self->marginals[v], lab->plant.marginals[v]);
  }
}

static void
cs_lab_controls_class_init (CsLabControlsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  set_signal = g_signal_new ("set", CS_TYPE_LAB_CONTROLS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_DOUBLE);

  g_type_ensure (CS_TYPE_SLIDER);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/lab/controls.ui");
  gtk_widget_class_bind_template_child (widget_class, CsLabControls, size);
  gtk_widget_class_bind_template_child (widget_class, CsLabControls, q);
  gtk_widget_class_bind_template_child (widget_class, CsLabControls, inner_q);
  gtk_widget_class_bind_template_child (widget_class, CsLabControls, rows);
  gtk_widget_class_bind_template_child (widget_class, CsLabControls, marginal_box);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
}

static void
cs_lab_controls_init (CsLabControls *self)
{
  static const double sizes[] = { 10,   15,   20,    30,    50,    70,     100,     150,
                                  200,  300,  500,   700,   1000,  1500,   2000,    3000,
                                  5000, 7000, 10000, 20000, 50000, 100000, INFINITY };

  gtk_widget_init_template (GTK_WIDGET (self));
  cs_slider_set_range (self->size, CS_LAB_MIN_VARIABLES, CS_LAB_MAX_VARIABLES, 1);
  cs_slider_set_stops (self->rows, sizes, G_N_ELEMENTS (sizes));
  for (int v = 0; v < CS_LAB_MAX_VARIABLES; v++) {
    g_autofree char *name = g_strdup_printf ("marginal-%d", v + 1);
    CsSlider *slider = self->marginals[v] = g_object_new (CS_TYPE_SLIDER, "name", name, NULL);

    cs_slider_set_range (slider, 0.01, 0.99, 0.01);
    g_signal_connect_swapped (slider, "moved", G_CALLBACK (on_moved), self);
    gtk_box_append (self->marginal_box, GTK_WIDGET (slider));
  }
}
