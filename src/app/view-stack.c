#include "app/view-stack.h"

#include "app/wrap-box.h"

#include <glib/gi18n.h>

struct _CsViewStack {
  AdwBin parent_instance;

  CsSession *session;
  AdwViewStack *stack;
  GPtrArray *views; /* of CsView */
};

G_DEFINE_FINAL_TYPE (CsViewStack, cs_view_stack, ADW_TYPE_BIN)

static GtkWidget *
find_holder (CsViewStack *self, const char *name)
{
  return adw_view_stack_get_child_by_name (self->stack, name);
}

GtkWidget *
cs_view_stack_get_view (CsViewStack *self, const char *name)
{
  AdwBin *holder = ADW_BIN (find_holder (self, name));

  if (!holder)
    return NULL;

  const CsView *view = g_object_get_data (G_OBJECT (holder), "view");
  if (!adw_bin_get_child (holder))
    adw_bin_set_child (holder, view->create (self->session));
  return adw_bin_get_child (holder);
}

static void
on_holder_mapped (CsViewStack *self, GObject *holder)
{
  const CsView *view = g_object_get_data (holder, "view");

  cs_view_stack_get_view (self, view->name);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsViewStack *self = owner;

  for (guint i = 0; i < self->views->len; i++) {
    const CsView *view = self->views->pdata[i];
    GtkWidget *holder = find_holder (self, view->name);
    gboolean offered = !view->applies || view->applies (self->session);

    /* Left to move on by itself, the stack makes GTK 4.8 leak a view that has the focus. */
    if (!offered && holder == adw_view_stack_get_visible_child (self->stack))
      adw_view_stack_set_visible_child (self->stack,
                                        gtk_widget_get_first_child (GTK_WIDGET (self->stack)));
    gtk_widget_set_visible (holder, offered);
  }
}

void
cs_view_stack_set_session (CsViewStack *self, CsSession *session)
{
  self->session = g_object_ref (session);
}

void
cs_view_stack_add (CsViewStack *self, const CsView *view)
{
  guint at = self->views->len;

  while (at > 0 && ((const CsView *) self->views->pdata[at - 1])->order > view->order)
    at--;
  g_ptr_array_insert (self->views, (int) at, (gpointer) view);
}

AdwViewStack *
cs_view_stack_finish (CsViewStack *self)
{
  for (guint i = 0; i < self->views->len; i++) {
    const CsView *view = self->views->pdata[i];
    GtkWidget *holder = adw_bin_new ();

    g_object_set_data (G_OBJECT (holder), "view", (gpointer) view);
    g_signal_connect_swapped (holder, "map", G_CALLBACK (on_holder_mapped), self);
    adw_view_stack_add_titled_with_icon (self->stack, holder, view->name, _ (view->title),
                                         view->icon ? view->icon : "");
  }
  cs_session_watch (self->session, CS_CHANGE_DATA | CS_CHANGE_CONTROL | CS_CHANGE_PASSES,
                    on_session_changed, self);
  return self->stack;
}

void
cs_view_stack_finish_with_tabs (CsViewStack *self, GtkBox *tabs, const char *action)
{
  GtkWidget *line = g_object_new (CS_TYPE_WRAP_BOX, "valign", GTK_ALIGN_CENTER, NULL);

  cs_view_stack_finish (self);
  gtk_box_append (tabs, line);
  for (guint i = 0; i < self->views->len; i++) {
    const CsView *view = self->views->pdata[i];
    GtkWidget *tab = gtk_toggle_button_new_with_label (_ (view->title));

    gtk_widget_add_css_class (tab, "flat");
    gtk_actionable_set_action_target (GTK_ACTIONABLE (tab), "s", view->name);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (tab), action);
    g_object_bind_property (find_holder (self, view->name), "visible", tab, "visible",
                            G_BINDING_SYNC_CREATE);
    gtk_widget_set_parent (tab, line);
  }
}

static void
on_view_asked (CsViewStack *self, GVariant *name)
{
  GtkWidget *holder = find_holder (self, g_variant_get_string (name, NULL));

  if (holder && gtk_widget_get_visible (holder))
    adw_view_stack_set_visible_child (self->stack, holder);
}

static void
on_view_shown (GSimpleAction *action, GParamSpec *pspec, AdwViewStack *stack)
{
  const char *name = adw_view_stack_get_visible_child_name (stack);

  if (name)
    g_simple_action_set_state (action, g_variant_new_string (name));
}

GAction *
cs_view_stack_new_action (CsViewStack *self, const char *name)
{
  GSimpleAction *action =
      g_simple_action_new_stateful (name, G_VARIANT_TYPE_STRING, g_variant_new_string (""));

  g_signal_connect_object (action, "change-state", G_CALLBACK (on_view_asked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->stack, "notify::visible-child-name", G_CALLBACK (on_view_shown),
                           action, G_CONNECT_SWAPPED);
  return G_ACTION (action);
}

static void
cs_view_stack_finalize (GObject *object)
{
  CsViewStack *self = CS_VIEW_STACK (object);

  g_clear_object (&self->session);
  g_ptr_array_unref (self->views);
  G_OBJECT_CLASS (cs_view_stack_parent_class)->finalize (object);
}

static void
cs_view_stack_class_init (CsViewStackClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cs_view_stack_finalize;
}

static void
cs_view_stack_init (CsViewStack *self)
{
  self->views = g_ptr_array_new ();
  self->stack =
      g_object_new (ADW_TYPE_VIEW_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}
