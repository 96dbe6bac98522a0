/* The junction forest of the session's graph at its position. */
#include "app/canvas/canvas.h"
#include "app/canvas/graph-view.h"
#include "app/canvas/style.h"
#include "draw/run-scene.h"
#include "draw/scene-geometry.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (CsForestPane, cs_forest_pane, CS, FOREST_PANE, AdwBin)

struct _CsForestPane {
  AdwBin parent_instance;

  CsSession *session;
  CsGraphView *view;
  CsTask *building;
  gboolean outdated; /* whether another forest is wanted after the one under way */
};

G_DEFINE_FINAL_TYPE (CsForestPane, cs_forest_pane, ADW_TYPE_BIN)

typedef struct {
  CsMoment moment;
  CsTheme theme;
} Order;

static void on_session_changed (gpointer owner, CsChange changes);

static gpointer
build (gpointer input, CsJob *job, GError **error)
{
  const Order *order = input;
  CsScene *scene = cs_moment_forest (&order->moment);

  cs_scene_measure (scene, &order->theme);
  return scene;
}

static void
on_built (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  CsForestPane *self = owner;
  g_autoptr (CsScene) scene = result;

  cs_graph_view_set_scene (self->view, scene);
  if (self->outdated)
    on_session_changed (self, 0);
}

static void
order_free (gpointer order)
{
  cs_run_unref ((CsRun *) ((Order *) order)->moment.run);
  g_free (order);
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  static const CsWork work = { build, on_built, order_free, (GDestroyNotify) cs_scene_unref };
  CsForestPane *self = owner;
  CsRun *run = cs_session_get_run (self->session);

  if (changes & CS_CHANGE_STUDY || !run) {
    cs_task_cancel (self->building);
    cs_graph_view_set_scene (self->view, NULL);
  }
  /* A forest under way is let finish, or a stream of passes would never get one. */
  self->outdated = changes && !(changes & CS_CHANGE_RUN) && cs_task_is_busy (self->building);
  if (!run || self->outdated)
    return;

  Order order = { { cs_run_ref (run), cs_session_get_position (self->session) },
                  cs_widget_get_theme (owner) };
  if (!cs_session_get_trial (self->session))
    order.moment.news = cs_session_get_news (self->session);
  cs_task_start (self->building, &work, g_memdup2 (&order, sizeof order));
}

GtkWidget *
cs_forest_pane_new (CsSession *session)
{
  CsForestPane *self = g_object_new (cs_forest_pane_get_type (), NULL);

  self->session = g_object_ref (session);
  cs_session_watch_mapped (
      session, CS_CHANGE_STUDY | CS_CHANGE_RUN | CS_CHANGE_POSITION | CS_CHANGE_PLAYBACK,
      on_session_changed, self);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  CsForestPane *self = CS_FOREST_PANE (object);

  g_clear_pointer (&self->building, cs_task_release);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (cs_forest_pane_parent_class)->dispose (object);
}

static void
cs_forest_pane_class_init (CsForestPaneClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
}

static void
cs_forest_pane_init (CsForestPane *self)
{
  self->view = g_object_new (CS_TYPE_GRAPH_VIEW, "export-name", _ ("junction-forest"), NULL);
  self->building = cs_task_new (self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Junction Forest"), -1);
}
